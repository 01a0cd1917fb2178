"""What a fight shows of the roster: modifiers, costs and spellings, and which entries are drafts."""

from collections.abc import Iterator

from msgspec.structs import replace

from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.report import Sighting, Unchecked


def sightings_of(trace: Trace) -> list[Sighting]:
    """The first of each. Those that agree with the roster count too, since they speak against changing it."""
    first: dict[tuple[str, str, str, str], Sighting] = {}
    for move in trace.moves:
        for seen in () if move.void else _in_move(trace, move):
            first.setdefault((seen.name, seen.field, seen.value, seen.by), seen)
    return list(first.values())


def _in_move(trace: Trace, move: Move) -> Iterator[Sighting]:
    who = move.actor
    if move.sheet is None:
        yield Sighting("character", who, "name", who, who, move.declared.place.line)
    for throw in move.throws:
        rolled = throw.rolled
        # A modifier that a player typed for a bot may have bonuses in it.
        if rolled.source == "bag" and rolled.stat and rolled.modifier is not None and rolled.who == who:
            yield Sighting(
                "character", who, f"mods.{rolled.stat}", str(rolled.modifier), who, rolled.place.line
            )
    if move.named is None or move.ability:
        return
    if move.named.written.casefold() != move.name.casefold():
        yield Sighting("jutsu", move.name, "aliases", move.named.written, who, move.named.place.line)
    if move.paid and move.paid[-1].hard and (discount := _discount(trace, move)) is not None:
        paid = move.paid[-1]
        yield Sighting("jutsu", move.name, "cp", str(paid.value - discount), who, paid.place.line)


def _discount(trace: Trace, move: Move) -> int | None:
    """What the sheet takes off its cost, unless that hangs on a condition or on what kind of jutsu it is."""
    discounts = [one for one in trace.allowances[move].sources if one.cp]
    unsure = any(one.optional or (one.tied and not move.jutsu) for one in discounts)
    return None if unsure else sum(one.cp for one in discounts)


def with_drafts_marked(trace: Trace, unchecked: list[Unchecked]) -> list[Unchecked]:
    drafts = trace.sheets.drafts
    return [
        replace(
            one, reason=f"{one.reason} Its entry is an unconfirmed draft.", missing=replace(fact, draft=True)
        )
        if (fact := one.missing) and (fact.about, fact.name.casefold()) in drafts
        else one
        for one in unchecked
    ]
