"""Tells two fights in one chat apart when nobody names their opponent, by how their exchanges overlap."""

import math
from collections.abc import Iterator, Sequence, Set
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

from adjudicator.reader.lines.line import Line

_MOST_ROLLERS = 8
# A reading is clear if any other has this much more than half again its misfit.
_MARGIN = 2
_D20S_IN_A_ROUND = 4


class Elsewhere(NamedTuple):
    people: frozenset[str] = frozenset()
    # Some other reading of who fights whom fits nearly as well.
    is_close: bool = False


def fighting_elsewhere(who: str, lines: Sequence[Line], links: Set[frozenset[str]]) -> Elsewhere:
    """One fight plays an exchange at a time. A pair whose exchanges cut across the others' is a duel."""
    rollers = frozenset(line.who for line in lines if line.is_d20)
    if not 4 <= len(rollers) <= _MOST_ROLLERS or who not in rollers:
        return Elsewhere()
    play = [line for line in lines if line.who in rollers and (line.roll or line.emoted or line.declares)]
    misfits = {
        theirs: _misfit(play, theirs) + _misfit(play, rollers - theirs)
        for theirs in _other_sides(who, rollers, links)
    }
    if not misfits:
        return Elsewhere()
    theirs = min(misfits, key=misfits.__getitem__)
    least = misfits.pop(theirs)
    gain = _misfit(play, rollers) - least
    if gain < _gain_needed(play, theirs):
        return Elsewhere(is_close=gain > 0)
    further = fighting_elsewhere(who, [line for line in play if line.who not in theirs], links)
    is_close = min(misfits.values(), default=math.inf) < 1.5 * least + _MARGIN and _overlap(play, theirs)
    return Elsewhere(further.people | theirs, is_close or further.is_close)


def _other_sides(who: str, rollers: frozenset[str], links: Set[frozenset[str]]) -> Iterator[frozenset[str]]:
    """For each pair that names nobody outside it and is not named, the side that this person is not on."""
    for pair in map(frozenset, combinations(sorted(rollers), 2)):
        if not any(link <= rollers and len(link & pair) == 1 for link in links):
            yield rollers - pair if who in pair else pair


def _overlap(play: list[Line], theirs: frozenset[str]) -> bool:
    """Fights that only follow one another leave no doubt who is in each."""
    return len(list(groupby(line.who in theirs for line in play if line.is_d20))) > 2


def _gain_needed(play: list[Line], theirs: frozenset[str]) -> int:
    """Where one side has fought a whole round alone, two fights are the likelier."""
    sides = [line.who in theirs for line in play if line.is_d20]
    return -1 if len(set(sides[:_D20S_IN_A_ROUND])) == 1 else 1


def _misfit(play: list[Line], people: frozenset[str]) -> float:
    """Read as one fight, with each d20 set against a neighbour: the fewest lines that are out of place."""
    lines = [line for line in play if line.who in people]
    d20s = [at for at, line in enumerate(lines) if line.is_d20]
    # The least misfit of the d20s so far, without the last one and with it.
    shorter, best = 0.0, 1.0
    for before, (first, second) in zip([-1, *d20s], pairwise(d20s), strict=False):
        options = [best + 1]
        if lines[first].who != lines[second].who:
            options.append(shorter + _out_of_place(lines[before + 1 : first], lines[first : second + 1]))
        shorter, best = best, min(options)
    return best


def _out_of_place(lead: list[Line], contest: list[Line]) -> float:
    """From an exchange's first emote to its second d20, the pair emote and then roll, and others wait."""
    first, second = contest[0].who, contest[-1].who
    start = next(
        (at for at, one in enumerate(lead) if one.who in (first, second) and not one.roll), len(lead)
    )
    amiss = sum(one.who not in (first, second) or bool(one.roll) for one in lead[start:])
    amiss += sum(one.who != second or bool(one.roll) for one in contest[1:-1])
    # These are usual, but no more than that: the attacker rolls first, and straight after the last exchange.
    odd = sum(not one.roll for one in lead[:start]) + any(one.who != first for one in lead[start : start + 1])
    return amiss + odd / 2
