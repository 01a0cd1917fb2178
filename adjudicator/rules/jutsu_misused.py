"""A jutsu is used within its categories, and by a character who has its element."""

from adjudicator.rules.kit import Fault, Found, Move, Trace, gaps, rule
from adjudicator.rules.kit.matters import Doubt
from adjudicator.rules.kit.play import first_roll, was_made
from adjudicator.rules.kit.premises import sheet_is_current
from adjudicator.scoresheet import GUARDS

_ELEMENTS = {"earth", "wind", "fire", "lightning", "water"}


@rule("jutsu-misused", by_name=True)
def check(trace: Trace) -> Found:
    yield from gaps.unlisted(trace.unlisted, "categories")
    flagged: set[tuple[str, str]] = set()
    for move in trace.moves:
        if move.jutsu is None or not was_made(move):
            continue
        types = move.sheet.types if move.sheet else ()
        own = _ELEMENTS.intersection(move.jutsu.types)
        if own and not types and move.actor in trace.players:
            yield gaps.lacks_sheet(move.actor, "types")
        elif own and types and own.isdisjoint(types) and (move.actor, move.name) not in flagged:
            flagged.add((move.actor, move.name))
            element = min(own, key=move.jutsu.types.index)
            why = f"it is a {element} jutsu and their sheet lists only {', '.join(types)}"
            yield _fault(move, why, sheet_is_current(trace, move.actor))
        needed, verb = ("defensive", "defended") if move.kind in GUARDS else ("offensive", "attacked")
        categories = move.jutsu.categories
        if categories and needed not in categories and move.throws and move.kind in (*GUARDS, "attack"):
            fault = _fault(move, f"they {verb} with it and it is only {' and '.join(categories)}")
            fault.cite(move.answers[0].declared if move.answers else None)
            yield fault


def _fault(move: Move, why: str, sheet: Doubt | None = None) -> Fault:
    fault = Fault(move, move.declared, f"{move.actor} used {move.name}, but {why}.")
    fault.assume(sheet)
    fault.go_by(move)
    fault.show(first_roll(move))
    return fault
