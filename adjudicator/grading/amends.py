"""Whether the maker of a fault put it right, or may have."""

from collections.abc import Iterator

from adjudicator.grading.doubts import Graded
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Fault, Rule
from adjudicator.rules.kit.matters import Doubt, Matter, MatterKind
from adjudicator.scoresheet import (
    Damage,
    Fact,
    Figure,
    Lasts,
    Mentioned,
    MoveFact,
    Paid,
    Rolled,
    Said,
    Stated,
    Ticked,
    Total,
    Unread,
)

# In lines: how soon an apology or a new figure follows the fault.
_AMEND_REACH = 4


def put_right(trace: Trace, graded: Graded) -> str | None:
    """The excuse, if something undoes the fault before the next turn is under way."""
    fault, at, corrected = graded.fault, graded.fault.at.index, graded.fault.corrected
    if isinstance(corrected, (Total, Damage)) and corrected.value == getattr(fault.at, "value", None):
        # The same figure without its parts breaks no rule, and mends nothing either.
        corrected = corrected if corrected.shares else None
    fixes = [corrected if corrected and (corrected.index != at or _apologies(trace, at, at)) else None]
    if graded.rule.correctable:
        fixes.append(fault.move.claim("withdrawn") if fault.move else None)
        next_words = trace.facts(Said, at + 1, at + 2)
        fixes += [one for one in next_words if one.who == fault.actor and one.act == "retracts"]
    for fix in fixes:
        if fix and fix.index <= trace.turn_near(at).end + 1:
            graded.evidence.append(fix)
            return "It was put right before the next turn."
    return None


def _apologies(trace: Trace, start: int, end: int) -> list[Said]:
    return [one for one in trace.facts(Said, start, end) if one.act in ("amends", "retracts")]


def second_thoughts(trace: Trace, rule: Rule, fault: Fault) -> Iterator[Doubt]:
    """Signs that its maker did not mean it, or took it back in words that were not understood."""
    at = fault.at.index
    turn = trace.turn_near(at)
    until = max(turn.end, at + 2)
    if fault.legal is not None:
        yield from _legal_values(trace, fault, turn.start, min(at + _AMEND_REACH, until) + _AMEND_REACH)
    if fault.corrected and fault.corrected.index == at:
        yield Doubt("talk", f"line {fault.at.place.line} also gives a number that is legal")
    if isinstance(fault.at, (Figure, Stated)):
        for other in _loose_numbers(trace, fault.at):
            words = f"another number of {other.who}'s on line {other.place.line} may put it right"
            yield _amend(words, "other-number", other, "the other number")
    if rule.by_name and fault.move and fault.move.named:
        yield from _stray_answers(trace, fault.move.named.index + 1, at - 1)
    if trace.apologised:
        for oops in _apologies(trace, at + 1, until):
            if rule.correctable and oops.who == fault.actor:
                yield _amend(f"{oops.who} may have put it right on line {oops.place.line}", "put-right", oops)
        yield from _slips(trace, fault)


def _legal_values(trace: Trace, fault: Fault, start: int, end: int) -> Iterator[Doubt]:
    figure, legal = fault.at, fault.legal
    for said in trace.facts(Mentioned, figure.index, end):
        given = legal in said.values and said.who == fault.actor
        if given and not (_is_part(fault, said) or _is_about_another(trace, fault, said)):
            words = f"{said.who} also gives the legal {legal} on line {said.place.line}"
            yield _amend(words, "other-number", said, f"the {legal}")
    if isinstance(figure, (Total, Damage)):
        # A second figure is often only an account of the first.
        for one in trace.facts(type(figure), start, figure.index - 1):
            if (one.who, one.move, one.value) == (figure.who, figure.move, legal):
                words = f"{one.who} first gave the legal {legal}, on line {one.place.line}"
                yield _amend(words, "other-number", one, f"the {legal}")


def _stray_answers(trace: Trace, start: int, end: int) -> Iterator[Doubt]:
    """Between a name and its dice, a yes or no on nothing in particular may be to a change of jutsu."""
    for one in trace.facts(Said, start, end):
        if one.act in ("agrees", "refuses") and one.hard and not one.topics:
            yield Doubt("talk", f"{one.who} may be answering a change of jutsu on line {one.place.line}")


def _slips(trace: Trace, fault: Fault) -> Iterator[Doubt]:
    """A number is no proof once its author has called it a slip, unless they gave it anew."""
    given = [one for one in fault.facts if isinstance(one, Rolled | Figure)]
    for fact in {one.who: one for one in sorted(given, key=lambda one: one.index)}.values():
        for oops in _apologies(trace, fact.index + 1, min(fact.index + _AMEND_REACH, fault.at.index - 1)):
            if oops.who == fact.who:
                words = f"{oops.who} may have changed their {fact.value} on line {oops.place.line}"
                yield Doubt("talk", words)


def _amend(words: str, kind: MatterKind, fact: Fact, what: str = "") -> Doubt:
    return Doubt("talk", words, Matter(kind, fact.who, what, fact.place.line))


def _loose_numbers(trace: Trace, at: Fact) -> list[Unread]:
    """Their numbers straight afterwards that were not understood."""
    loose = [one for one in trace.facts(Unread, at.index, at.index + 2) if one.what == "number"]
    if loose and at.hard and sum(one.index == at.index for one in loose) == 1:
        # Several such beside it make the message an argument, but one may be anything.
        del loose[0]
    return [one for one in loose if one.who == at.who]


def _is_about_another(trace: Trace, fault: Fault, said: Mentioned) -> bool:
    """Whether the legal value is there only in the sum for another roll, or surely as something else."""
    own, at = fault.at.move if isinstance(fault.at, MoveFact) else None, said.index
    totals = trace.facts(Total, at, at)
    worked_out = totals and all(one.move != own and one.hard and one.shares for one in totals)
    if worked_out and not any(trace.facts(kind, at, at) for kind in (Unread, Stated, Damage)):
        return True
    kinds = (kind for kind in (Paid, Lasts, Ticked) if kind is not type(fault.at))
    others = [one for kind in kinds for one in trace.facts(kind, at, at) if one.hard]
    return any(one.value == fault.legal for one in (*others, *(one for one in totals if one.move != own)))


def _is_part(fault: Fault, said: Mentioned) -> bool:
    """Whether the legal value is there only as the faulty figure itself, or a part that it is made of."""
    facts = (fault.at, *fault.facts)
    parts = {getattr(fact, name, None) for fact in facts for name in ("value", "before_crit", "out_of")}
    parts |= {share.value for fact in facts for share in getattr(fact, "shares", ())}
    return said.index == fault.at.index and fault.legal in parts
