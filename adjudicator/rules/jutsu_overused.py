"""A jutsu or ability is used no more often in one fight than its entry allows."""

from collections.abc import Iterator

from adjudicator.rules.kit import Fault, Found, Move, Trace, gaps, rule
from adjudicator.rules.kit.play import was_made
from adjudicator.scoresheet import Fact


@rule("jutsu-overused")
def check(trace: Trace) -> Found:
    yield from gaps.unlisted(trace.unlisted, "uses")
    uses: dict[tuple[str, str], list[tuple[Move, Fact]]] = {}
    sheets = filter(None, map(trace.sheets.characters.get, trace.fighters))
    rationed = {sheet.name for sheet in sheets for one in sheet.abilities if one.uses is not None}
    for move in trace.moves:
        if move.actor not in rationed and (move.jutsu is None or move.jutsu.uses is None):
            continue
        for name, limit, fact in _limited(trace, move):
            earlier = uses.setdefault((move.actor, name), [])
            if len(earlier) >= limit:
                used = f"{move.actor} used {name} {len(earlier) + 1} times in one fight"
                fault = Fault(move, fact, f"{used}. The limit is {limit}.")
                fault.go_by(move, about=["uses"])
                fault.cite(*(one for old, use in earlier for one in (use, *old.facts)))
                yield fault
            if not move.void:
                earlier.append((move, fact))


def _limited(trace: Trace, move: Move) -> Iterator[tuple[str, int, Fact]]:
    """What the move uses that has a limit: its jutsu or Active, and passives that its sums credit."""
    entry = move.jutsu or move.ability
    if entry and entry.uses is not None and was_made(move):
        yield entry.name, entry.uses, move.declared
    found = trace.breakdowns.get(move)
    sums = [*trace.bonuses[move][-1:], *(found.blows[-1:] if found else ())]
    for ability in move.abilities:
        credited = [one.fact for one in sums if any(share.source == ability.name for share in one.shares)]
        if credited and ability.uses is not None and not ability.active:
            yield ability.name, ability.uses, credited[0]
