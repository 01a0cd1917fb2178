"""A jutsu or ability is used no more often in one fight than its entry allows."""

from collections.abc import Iterator

from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Fault, Found, Rule
from adjudicator.rules.kit.premises import entry_says_all, unlisted
from adjudicator.scoresheet import Fact


def check(trace: Trace) -> Found:
    yield from unlisted(trace.moves, "uses")
    uses: dict[tuple[str, str], list[tuple[Move, Fact]]] = {}
    for move in trace.moves:
        for name, limit, fact in _limited(trace, move):
            earlier = uses.setdefault((move.actor, name), [])
            if len(earlier) >= limit:
                yield Fault(
                    actor=move.player,
                    at=fact,
                    facts=[*move.facts, *(one for old, used in earlier for one in (used, *old.facts))],
                    premises=[entry_says_all(move, about=["uses"])],
                    move=move,
                    message=f"{move.actor} used {name} {len(earlier) + 1} times in one fight. "
                    f"The limit is {limit}.",
                )
            earlier += [(move, fact)] * (not move.void)


def _limited(trace: Trace, move: Move) -> Iterator[tuple[str, int, Fact]]:
    """What the move uses that has a limit: its jutsu or Active, and passives that its sums credit."""
    entry = move.jutsu or move.ability
    if entry and entry.uses is not None and (not move.void or move.claim("withdrawn")):
        yield entry.name, entry.uses, move.declared
    found = trace.breakdowns.get(move)
    sums = [*trace.bonuses[move][-1:], *(found.blows[-1:] if found else ())]
    for ability in move.sheet.abilities if move.sheet else ():
        credited = [one.fact for one in sums if any(share.source == ability.name for share in one.shares)]
        if credited and ability.uses is not None and not ability.active:
            yield ability.name, ability.uses, credited[0]


RULE = Rule("jutsu-overused", check)
