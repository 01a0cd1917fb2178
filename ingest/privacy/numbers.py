"""Covers the numbers of withheld lines in the findings, rolls, damage, HP and CP that come of them."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from itertools import pairwise

import regex
from msgspec.structs import replace

from adjudicator.report import Fight, Finding, Standing, Step, StepRoll
from parser.language.vocabulary import NUMBERS

NOT_SHOWN = "The numbers behind this were not said in the open, so only DMs see them."
_NOT_WEIGHED = "Only DMs see that."

_WORD = regex.compile(r"\d{1,6}|\p{L}+")
_DIGIT = regex.compile(r"\d")
_AMOUNT = regex.compile(r"(?<= takes )-?\d+(?=\.)")


@dataclass
class _Told:
    """The numbers in the messages of one action, or in those before the first."""

    private: set[int] = field(default_factory=set)
    open: set[int] = field(default_factory=set)
    # Without those of dice, which may be anybody's HP by chance.
    spoken: set[int] = field(default_factory=set)

    def gives_away(self, roll: StepRoll) -> bool:
        return roll.total in self.private or (roll.bonus in self.private and roll.total not in self.spoken)


def without_private_numbers(fight: Fight, withheld: Set[int]) -> Fight:
    quotes = (quote for quote in fight.transcript if quote.line in withheld)
    private = {quote.line: numbers for quote in quotes if (numbers := _numbers(quote.text))}
    if not private:
        return fight
    opening, *told = _told(fight, withheld)
    pools = _Pools()
    start, trace = pools.shown(fight.start, opening), []
    for step, said in zip(fight.trace, told, strict=True):
        covered = step if private.keys().isdisjoint(step.lines) else _covered_step(step, said, withheld)
        state = pools.shown(step.state, said, wounds_hidden=covered.summary != step.summary)
        trace.append(replace(covered, state=state))
    veiled = {
        line
        for old, new in zip(fight.trace, trace, strict=True)
        if _is_veiled(old, new)
        for line in old.lines
    }
    findings = [_covered_finding(one, private.keys(), veiled) for one in fight.findings]
    undone = fight.undone if not veiled and findings == fight.findings else None
    combatants = trace[-1].state
    return replace(fight, start=start, trace=trace, combatants=combatants, findings=findings, undone=undone)


def _is_veiled(step: Step, shown: Step) -> bool:
    """Whether players lack any of the totals and HP in which a fault's effect is told."""
    hp_covered = any(one.hp != other.hp for one, other in zip(step.state, shown.state, strict=True))
    return hp_covered or (step.rolls, step.summary) != (shown.rolls, shown.summary)


def _numbers(text: str) -> set[int]:
    """Of "twenty-six" also the 26."""
    words = _WORD.findall(text.casefold())
    spelt = [NUMBERS[word] for word in words if word in NUMBERS]
    joined = (tens + ones for tens, ones in pairwise(spelt) if tens >= 20)
    return {*spelt, *joined, *(int(word) for word in words if word.isdecimal())}


def _told(fight: Fight, withheld: Set[int]) -> list[_Told]:
    told = [_Told() for _ in range(len(fight.trace) + 1)]
    dice = {roll.line for step in fight.trace for roll in step.rolls}
    for line, numbers, places in _placed(fight):
        for at in places:
            (told[at].private if line in withheld else told[at].open).update(numbers)
            if line not in withheld and line not in dice:
                told[at].spoken.update(numbers)
    return told


def _placed(fight: Fight) -> Iterator[tuple[int, set[int], set[int]]]:
    """Each message with its numbers, and the actions, counted from 1, that use it or are under way."""
    begun: dict[int, set[int]] = {}
    users: dict[int, set[int]] = {}
    for at, step in enumerate(fight.trace, 1):
        begun.setdefault(step.line, set()).add(at)
        for line in step.lines:
            users.setdefault(line, set()).add(at)
    now = {0}
    for quote in fight.transcript:
        now = begun.get(quote.line, now)
        yield quote.line, _numbers(quote.text), now | users.get(quote.line, set())


def _covered_step(step: Step, told: _Told, withheld: Set[int]) -> Step:
    rolls = [roll for roll in step.rolls if roll.line not in withheld and not told.gives_away(roll)]
    amounts = {abs(int(amount)) for amount in _AMOUNT.findall(step.summary)}
    hidden_dice = any(roll.purpose == "damage" for roll in step.rolls if roll not in rolls)
    if amounts <= (told.spoken if hidden_dice or amounts & told.private else told.open):
        return replace(step, rolls=rolls)
    return replace(step, rolls=rolls, damage=None, summary=_AMOUNT.sub("damage", step.summary))


class _Pools:
    """HP or CP that a private number has moved is unknown to players until a new value is said aloud."""

    def __init__(self) -> None:
        self._last: dict[tuple[str, str], int | None] = {}
        self._covered: set[tuple[str, str]] = set()

    def shown(self, state: list[Standing], told: _Told, *, wounds_hidden: bool = False) -> list[Standing]:
        return [
            replace(
                one,
                hp=self._left((one.name, "hp"), one.hp, told, wounds_hidden),
                cp=self._left((one.name, "cp"), one.cp, told, False),
            )
            for one in state
        ]

    def _left(self, pool: tuple[str, str], left: int | None, told: _Told, by_secret: bool) -> int | None:
        before, self._last[pool] = self._last.get(pool), left
        if left is not None and left != before:
            change = None if before is None else abs(left - before)
            if left in told.spoken:
                self._covered.discard(pool)
            elif by_secret or left in told.private or change in told.private - told.spoken:
                self._covered.add(pool)
        return None if pool in self._covered else left


def _covered_finding(finding: Finding, private: Set[int], veiled: Set[int]) -> Finding:
    lines = (finding.line, *finding.evidence)
    cites = not private.isdisjoint(lines)
    if (cites or not veiled.isdisjoint(lines)) and _DIGIT.search(finding.impact or ""):
        finding = replace(finding, impact=_NOT_WEIGHED)
    if not cites:
        return finding
    message = NOT_SHOWN if _DIGIT.search(finding.message) else finding.message
    reason = None if _DIGIT.search(finding.reason or "") else finding.reason
    return replace(finding, message=message, reason=reason, arithmetic=None)
