"""Whether a stretch of the log was read well enough to say that something did not happen in it."""

from collections.abc import Iterator

from adjudicator.grading.cracks import Cracks, is_overfull
from adjudicator.grading.leave import is_on_topic
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Rule
from adjudicator.rules.kit.matters import LOST_MESSAGE, Doubt, Matter
from adjudicator.scoresheet import Claimed, Declared, Said, Unread

# In lines: how long before a window a Tell may bear on it, and how long after a fault an objection may come.
_TELL_REACH = 2
_OBJECTION_REACH = 12
_CUT_START = "the log does not show the start of the fight, and something before it may explain this"
_HOLES = {
    "tell": "{who} sent a Tell, which may have settled it",
    "name": "{who}'s emote on line {line} may name a jutsu in words that were not recognised",
    "emote": "{who}'s emote on line {line} has no roll, and may have been a move",
    "number": "a number of {who}'s on line {line} was not understood",
    "remark": "what {who} said on line {line} was not understood",
}


def holes_in(trace: Trace, cracks: Cracks, rule: Rule, fault: Fault, absence: Absence) -> Iterator[Doubt]:
    sheet = trace.scoresheet
    if absence.ever and not sheet.opened:
        yield Doubt("talk", _CUT_START, Matter("cut-start"))
    for who in sorted(sheet.unheard.intersection(absence.speakers)) if sheet.unheard else ():
        yield Doubt("talk", f"none of {who}'s out-of-character talk is in the log")
    for unread in trace.facts(Unread, absence.start - _TELL_REACH, absence.end):
        if _could_hold_it(trace, absence, unread) and _bears(trace, rule, absence, unread, fault.at.index):
            hole = _HOLES[unread.what].format(who=unread.who, line=unread.place.line)
            matter = Matter("settled-by-tell", unread.who) if unread.what == "tell" else None
            yield Doubt("emote" if unread.what == "emote" else "talk", hole, matter, unread)
    yield from _broken_play(trace, cracks, fault, absence)
    if absence.turn and not _is_witnessed(trace, rule, fault):
        words = "nobody remarked on it, so a message may only be missing from the log"
        yield Doubt("unremarked", words, LOST_MESSAGE)


def _could_hold_it(trace: Trace, absence: Absence, unread: Unread) -> bool:
    """Whether it came from somebody, and at a time, that could have supplied what is absent."""
    who = unread.who
    if unread.what == "tell":
        return who in trace.fighters or who in trace.dms
    if unread.index < absence.start:
        return False
    return who in absence.speakers or (absence.turn and who in trace.dms and unread.what != "remark")


def _bears(trace: Trace, rule: Rule, absence: Absence, unread: Unread, at: int) -> bool:
    turn = trace.turn_at(unread.index)
    match unread.what:
        case "name":
            return rule.by_name or "hide" in rule.topics
        case "emote":
            return unread.index != at
        case "number":
            return unread.index != at and turn is trace.turn_at(absence.end)
        case "remark" if unread.topics:
            return is_on_topic(rule, unread)
        case "remark":
            # A remark on nothing in particular may be a move in its speaker's turn, or lead up to the fault.
            own = turn is None or turn.actor == unread.who or turn.end == unread.index
            return absence.turn or own or at - unread.index <= _TELL_REACH
    return unread.what == "tell"


def _broken_play(trace: Trace, cracks: Cracks, fault: Fault, absence: Absence) -> Iterator[Doubt]:
    turn, start = trace.turn_at(absence.end), absence.start
    while turn and turn.end >= start:
        if turn in cracks.by_turn:
            yield from cracks.in_turn(turn, fault)
        irregular = turn.passed_over or is_overfull(turn)
        if irregular and turn.start >= start and turn is not trace.turn_at(fault.at.index):
            line = turn.moves[0].declared.place.line
            yield Doubt("crack", f"a turn seems to be missing around line {line}", LOST_MESSAGE)
        turn = turn.previous


def _is_witnessed(trace: Trace, rule: Rule, fault: Fault) -> bool:
    """Whether its maker presents it as one more move, or somebody else speaks up about it."""
    move, at = fault.move, fault.at.index
    # Once the next turn is under way, talk of turns is about that.
    end = min(at + _OBJECTION_REACH, trace.turn_near(at).end + 1)
    if move and (further := move.claim("follow-up")) and further.hard:
        return True
    remarks: tuple[Said | Unread, ...] = (*trace.facts(Said, at, end), *trace.facts(Unread, at, end))
    others = {*trace.fighters, *trace.dms} - {fault.actor}
    # A player who passes or hands the turn over speaks of turns without objecting to anything.
    routine = {one.index for one in trace.facts(Said, at, end) if one.act == "cedes"}
    routine |= {one.index for one in trace.facts(Declared, at + 1, end) if one.kind in ("skip", "stack")}
    routine |= {one.index for one in trace.facts(Claimed, at + 1, end) if one.claim == "stack-spent"}
    return any(is_on_topic(rule, one) and one.index not in routine and one.who in others for one in remarks)
