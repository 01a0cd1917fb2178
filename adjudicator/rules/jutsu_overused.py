"""A jutsu or ability is used no more often in one fight than its entry allows."""

from collections.abc import Iterator

from adjudicator.rules.kit import Fault, Found, Move, Trace, gaps, rule
from adjudicator.rules.kit.play import was_made
from adjudicator.rules.kit.premises import entry_says_all
from adjudicator.scoresheet import Fact


@rule("jutsu-overused")
def check(trace: Trace) -> Found:
    yield from gaps.unlisted(trace.moves, "uses")
    uses: dict[tuple[str, str], list[tuple[Move, Fact]]] = {}
    for move in trace.moves:
        for name, limit, fact in _limited(trace, move):
            earlier = uses.setdefault((move.actor, name), [])
            if len(earlier) >= limit:
                used = f"{move.actor} used {name} {len(earlier) + 1} times in one fight"
                fault = Fault(move, fact, f"{used}. The limit is {limit}.")
                fault.cite(*move.facts, *(one for old, use in earlier for one in (use, *old.facts)))
                fault.assume(entry_says_all(move, about=["uses"]))
                yield fault
            if not move.void:
                earlier.append((move, fact))


def _limited(trace: Trace, move: Move) -> Iterator[tuple[str, int, Fact]]:
    """What the move uses that has a limit: its jutsu or Active, and passives that its sums credit."""
    entry = move.jutsu or move.ability
    if entry and entry.uses is not None and was_made(move):
        yield entry.name, entry.uses, move.declared
    if move.sheet is None:
        return
    found = trace.breakdowns.get(move)
    sums = [*trace.bonuses[move][-1:], *(found.blows[-1:] if found else ())]
    for ability in move.sheet.abilities:
        credited = [one.fact for one in sums if any(share.source == ability.name for share in one.shares)]
        if credited and ability.uses is not None and not ability.active:
            yield ability.name, ability.uses, credited[0]
