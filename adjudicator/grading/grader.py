"""Runs the rules, and convicts only on proof."""

import logging
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Container, Iterator

from msgspec import Struct

from adjudicator.grading.amends import put_right, second_thoughts
from adjudicator.grading.cracks import Cracks
from adjudicator.grading.doubts import Graded
from adjudicator.grading.leave import agreed, allowed, unclear_ruling
from adjudicator.grading.rails import derailed_turns, onlookers_in, other_game
from adjudicator.grading.windows import holes_in
from adjudicator.grading.witnesses import Witnesses
from adjudicator.replay.trace import Trace
from adjudicator.replay.turns import Turn
from adjudicator.report import Unchecked
from adjudicator.rules import RULES
from adjudicator.rules.kit.faults import Gap
from adjudicator.rules.kit.matters import Doubt, Matter
from adjudicator.wording.sentences import guess

_log = logging.getLogger(__name__)


class Verdict(Struct):
    findings: list[Graded]
    unchecked: list[Unchecked]
    # What could not be followed: whole turns, and faults that are likelier to be misreadings.
    derailed: list[Turn]
    far_fetched: list[Graded]


def grade(trace: Trace) -> Verdict:
    found, unchecked = _run_rules(trace)
    found = _one_for_each_fault(found)
    for one in found:
        one.excuse = one.fault.harmless or put_right(trace, one) or agreed(trace, one) or allowed(trace, one)
    accusations = [one for one in found if not one.excuse]
    if not accusations:
        return Verdict(found, unchecked, [], [])
    witnesses, cracks = Witnesses(trace), Cracks(trace)
    for one in accusations:
        one.doubts += _doubts(trace, witnesses, cracks, one)
    _doubt_together(trace, cracks, accusations, found)
    derailed = derailed_turns(trace, [one.fault for one in accusations])
    if lost := set(derailed):
        found = [one for one in found if trace.turn_at(one.fault.at.index) not in lost]
    far_fetched = {one: None for one in found if one.doubts and one.is_far_fetched()}
    _doubt_after_misreadings(found, far_fetched)
    kept = _each_question_once([one for one in found if one not in far_fetched])
    return Verdict(kept, unchecked, derailed, list(far_fetched))


def _run_rules(trace: Trace) -> tuple[list[Graded], list[Unchecked]]:
    found: list[Graded] = []
    unchecked: dict[Unchecked, None] = {}
    for rule in map(RULES.__getitem__, trace.ruleset.rules):
        try:
            results = [*rule.check(trace)]
        except MemoryError:
            raise
        except Exception:
            _log.exception("The rule %s failed", rule.id)
            results = [Gap("This rule failed on this fight. That is a bug in Dicefight, not in the log.")]
        for result in results:
            if isinstance(result, Gap):
                unchecked[Unchecked(rule.id, result.reason, result.missing)] = None
            # An NPC is never at fault.
            elif result.actor in trace.players:
                found.append(Graded(rule, result))
    return found, list(unchecked)


def _doubts(trace: Trace, witnesses: Witnesses, cracks: Cracks, graded: Graded) -> Iterator[Doubt]:
    """Everything that keeps a fault from being proved. The first is the one that the DM is told."""
    rule, fault = graded.rule, graded.fault
    facts = dict.fromkeys((fault.at, *fault.facts))
    for fact in facts:
        if not (fact.hard or witnesses.bear_out(fact)):
            yield Doubt("guess", f"it rests on a guess: that {guess(fact, trace.numbered)}", fact=fact)
    yield from fault.premises
    yield from second_thoughts(trace, rule, fault)
    # A refusal is not undone by what went unseen.
    if not graded.refused:
        for absence in fault.absences:
            yield from holes_in(trace, cracks, rule, fault, absence)
    if trace.dms and (ruling := unclear_ruling(trace, rule, fault)):
        graded.evidence.append(ruling)
        who, line = ruling.who, ruling.place.line
        words = f"what {who} said on line {line} may have allowed it"
        yield Doubt("talk", words, Matter("allowed", who, line=line))
    if cracks.by_turn:
        for turn in filter(None, dict.fromkeys([trace.turn_at(fact.index) for fact in facts])):
            yield from cracks.in_turn(turn, fault)


def _one_for_each_fault(found: list[Graded]) -> list[Graded]:
    """Drops what a more specific rule has flagged on the same move or message."""
    flagged: dict[object, set[str]] = defaultdict(set)
    for one in found:
        flagged[one.fault.actor, one.fault.at.index].add(one.rule.id)
        flagged[one.fault.move or one].add(one.rule.id)
    return [
        one
        for one in found
        if flagged[one.fault.actor, one.fault.at.index].isdisjoint(one.rule.yields_to)
        and flagged[one.fault.move or one].isdisjoint(one.rule.yields_to)
    ]


def _doubt_together(trace: Trace, cracks: Cracks, found: list[Graded], every: list[Graded]) -> None:
    """Doubts that only show when the faults are set side by side."""
    lost, onlookers = other_game(trace, cracks), onlookers_in(trace)
    at_issue = {one.fault.at for one in found}
    uses = Counter([one.fault.move for one in every if one.rule.by_name])
    for one in found:
        move, who = one.fault.move, one.fault.actor
        if who in onlookers:
            one.doubt("premise", f"{who} does nothing else in this fight, and may only be watching")
        if lost:
            one.doubt("crack", lost)
        if move and one.rule.by_name and uses[move] > 1:
            one.doubt("premise", f"so little of this move fits {move.name} that the name may be misread")
        if any(doubt.fact in at_issue and doubt.fact is not one.fault.at for doubt in one.doubts):
            one.doubt("crack", "it follows from a number that is itself in question")


def _doubt_after_misreadings(found: list[Graded], far_fetched: Container[Graded]) -> None:
    """A window is not wholly read if the turns in it made no sense."""
    of_turns = [one for one in found if "turn" in one.rule.topics]
    facts = [one.fault.at for one in of_turns if one in far_fetched or one.doubted_for("unremarked")]
    misread = sorted([(fact.index, fact.place.line) for fact in facts])
    for one in [one for one in found if misread and one.level == "violation"]:
        for absence in one.fault.absences:
            at = bisect_left(misread, (absence.start, 0))
            if at < len(misread) and misread[at][0] <= absence.end:
                one.doubt("crack", f"the turns around line {misread[at][1]} could not be followed")


def _each_question_once(found: list[Graded]) -> list[Graded]:
    """Where one missing roster entry would settle several reviews, the first stands for them all."""
    asked: dict[object, Graded] = {}
    for one in found:
        lacking = one.doubted_for("roster")
        asked.setdefault((one.rule.id, one.fault.actor, lacking) if lacking else one, one)
    return list(asked.values())
