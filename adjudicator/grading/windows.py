"""Whether a stretch of the log was read well enough to say that something did not happen in it."""

from collections.abc import Iterator

from adjudicator.grading.cracks import cracks_in, is_irregular
from adjudicator.grading.doubts import Doubt
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Rule
from adjudicator.scoresheet import GUARDS, Claimed, Declared, Said, Unread

# In lines: how long before a window a Tell may bear on it, and how long after a fault an objection may come.
_TELL_REACH = 2
_OBJECTION_REACH = 12


def holes_in(trace: Trace, rule: Rule, fault: Fault, absence: Absence) -> Iterator[Doubt]:
    sheet = trace.scoresheet
    if absence.ever and not sheet.opened:
        yield Doubt(
            "talk", "the log does not show the start of the fight, and something before it may explain this"
        )
    if sheet.tangled:
        yield Doubt("talk", "these may be two fights side by side")
    for who in sorted(sheet.unheard.intersection(absence.speakers)):
        yield Doubt("talk", f"none of {who}'s out-of-character talk is in the log")
    for unread in trace.facts(Unread, absence.start - _TELL_REACH, absence.end):
        if hole := _hole(trace, rule, absence, unread, fault.at.index):
            yield Doubt("emote" if unread.what == "emote" else "talk", hole, unread)
    yield from (Doubt("crack", words) for words in _broken_play(trace, fault, absence))
    if absence.turn and not _is_witnessed(trace, rule, fault):
        yield Doubt("unremarked", "nobody remarked on it, so a message may only be missing from the log")


def _hole(trace: Trace, rule: Rule, absence: Absence, unread: Unread, at: int) -> str | None:
    who, line = unread.who, unread.place.line
    inside = who in trace.scoresheet.fighters or who in trace.scoresheet.dms
    if unread.what == "tell":
        return f"{who} sent a Tell, which may have settled it" if inside and absence.speakers else None
    if unread.index < absence.start or (absence.figure and unread.what != "number"):
        return None
    if who not in absence.speakers and not (absence.turn and who in trace.scoresheet.dms):
        return None
    if unread.what == "name" and (rule.by_name or "hide" in rule.topics):
        return f"{who}'s emote on line {line} may name a jutsu in words that were not recognised"
    if unread.what == "emote" and unread.index != at:
        return f"{who}'s emote on line {line} has no roll, and may have been a move"
    if (
        unread.what == "number"
        and unread.index != at
        and trace.turn_at(unread.index) is trace.turn_at(absence.end)
    ):
        return f"a number of {who}'s on line {line} was not understood"
    bears = unread.what == "remark" and who in absence.speakers and _bears(trace, rule, absence, unread, at)
    return f"what {who} said on line {line} was not understood" if bears else None


def _bears(trace: Trace, rule: Rule, absence: Absence, remark: Unread, at: int) -> bool:
    """A remark on nothing in particular may be a move in its speaker's turn, or lead up to the fault."""
    if remark.topics:
        return not remark.topics.isdisjoint(rule.topics)
    turn = trace.turn_at(remark.index)
    own = turn is None or turn.actor == remark.who or turn.end == remark.index
    return absence.turn or own or at - remark.index <= _TELL_REACH


def _broken_play(trace: Trace, fault: Fault, absence: Absence) -> Iterator[str]:
    turn, own = trace.turn_at(absence.end), trace.turn_at(fault.at.index)
    while turn and turn.end >= absence.start:
        yield from cracks_in(trace, turn, fault)
        if turn.start >= absence.start and turn is not own and is_irregular(turn):
            yield f"a turn seems to be missing around line {turn.moves[0].declared.place.line}"
        turn = turn.previous


def _is_witnessed(trace: Trace, rule: Rule, fault: Fault) -> bool:
    """Whether its maker presents it as one more move, or somebody else speaks up about it."""
    move, at = fault.move, fault.at.index
    if move and move.kind not in GUARDS and move.claim("follow-up"):
        return True
    remarks: tuple[Said | Unread, ...] = (
        *trace.facts(Said, at, at + _OBJECTION_REACH),
        *trace.facts(Unread, at, at + _OBJECTION_REACH),
    )
    routine_claims = trace.facts(Claimed, at + 1, at + _OBJECTION_REACH)
    others = {*trace.scoresheet.fighters, *trace.scoresheet.dms} - {fault.actor}
    # A player who passes or hands the turn over speaks of turns without objecting to anything.
    routine = {one.index for one in remarks if isinstance(one, Said) and one.act == "cedes"}
    routine.update(
        one.index
        for one in trace.facts(Declared, at + 1, at + _OBJECTION_REACH)
        if one.kind in ("skip", "stack")
    )
    routine.update(one.index for one in routine_claims if one.claim == "stack-spent")
    return any(
        not one.topics.isdisjoint(rule.topics) and one.index not in routine and one.who in others
        for one in remarks
    )
