"""Who is fighting whom, judged from who names whom and who rolls against whom."""

import math
from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from adjudicator.reader.fights.overlaps import fighting_elsewhere
from adjudicator.reader.lines.line import Line
from adjudicator.reader.people.speakers import Cast

_VERSUS = ("v", "vs", "versus", "against")


class Party(NamedTuple):
    members: set[str]
    may_be_two: bool
    # Those who are fighting each other at the same time.
    next_door: frozenset[str]


def party_of(who: str, ahead: list[Line], cast: Cast, busy: set[str], *, is_newest: bool) -> Party:
    """Those in this person's fight. The `busy` are in one already.

    With `is_newest`, the log ends with these lines and no other fight is in full swing.
    """
    movers = {line.who for line in ahead if line.is_d20 or line.declares}
    if is_newest:
        movers |= _yet_to_answer(ahead, cast)
    next_door, may_be_two = fighting_elsewhere(who, ahead, named := _named_pairs(ahead, movers, cast))
    if next_door:
        ahead, movers = [line for line in ahead if line.who not in next_door], movers - next_door
        named = _named_pairs(ahead, movers, cast)
    links = _links(ahead, movers.difference(busy, *named), named)
    party, rest = _reach(who, links), movers
    while len(party) > 1 and (rest := rest - party):
        other = _reach(min(rest), links)
        rest = rest - other
        if len(other) > 1 and not _are_apart(party, other, ahead):
            party |= other
    return Party(party, may_be_two, next_door)


def tells_of_two_fights(line: Line) -> bool:
    """In so many words, or by pairing people off: "Mako vs Goro, Ren vs Chiyo"."""
    if not line.dm:
        return "separate" in line.shows
    pairings = (
        clause is other and later == at + 2 and clause.words[at + 1] in _VERSUS
        for (_, clause, at), (_, other, later) in pairwise(line.said.people)
    )
    return "separate" in line.shows or sum(pairings) > 1


def _yet_to_answer(ahead: list[Line], cast: Cast) -> set[str]:
    """In the first exchange, whoever is attacked by name is in the fight before they have moved."""
    rolled = next((line.index for line in ahead if line.is_d20), math.inf)
    declared = [line for line in ahead if line.declares]
    if any(line.index > rolled for line in declared):
        return set()
    named = {name for line in declared for name in _named_in(line, cast)} - cast.dms
    return {name for name in named if not cast.names.sheets.owner(name)}


def _reach(who: str, links: set[frozenset[str]]) -> set[str]:
    party = {who}
    while grown := {name for link in links if not party.isdisjoint(link) for name in link} - party:
        party |= grown
    return party


def _links(ahead: list[Line], unnamed: set[str], named: set[frozenset[str]]) -> set[frozenset[str]]:
    links = set(named)
    pairs = _opposed_rolls(ahead) if unnamed else Counter()
    for name in unnamed:
        mine = {pair: count for pair, count in pairs.items() if name in pair}
        links.update(pair for pair, count in mine.items() if count * 4 >= sum(mine.values()))
    return links


def _named_pairs(ahead: list[Line], movers: set[str], cast: Cast) -> set[frozenset[str]]:
    pairs: set[frozenset[str]] = set()
    fighting = set(movers)
    for line in ahead:
        if line.who in fighting and (line.emoted or line.declares):
            for word, _, _ in line.said.people:
                for name in fighting.intersection(cast.called(word)) - {line.who}:
                    pairs.add(frozenset((line.who, name)))
        if "end" in line.says or "yield" in line.shows:
            fighting.discard(line.who)
    return pairs


def _named_in(line: Line, cast: Cast) -> set[str]:
    return {name for word, _, _ in line.said.people for name in cast.called(word)}


def _opposed_rolls(lines: list[Line]) -> Counter[frozenset[str]]:
    pairs: Counter[frozenset[str]] = Counter()
    declared: list[str] = []
    for line in lines:
        if line.declares and line.who not in declared and "counter" not in line.says:
            declared = [*declared[-1:], line.who]
        elif line.is_d20 and declared and line.who != declared[0]:
            pairs[frozenset((declared[0], line.who))] += 1
            declared = [name for name in declared[1:] if name != line.who]
    return pairs


def _are_apart(ours: set[str], theirs: set[str], ahead: list[Line]) -> bool:
    """Somebody says so, or one fight only follows the other."""
    sides = [line.who in ours for line in ahead if line.is_d20 and (line.who in ours or line.who in theirs)]
    return len(list(groupby(sides))) <= 2 or any(map(tells_of_two_fights, ahead))
