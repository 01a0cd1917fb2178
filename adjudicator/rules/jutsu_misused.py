"""A jutsu is used within its categories, and by a character who has its element."""

from adjudicator.rules.kit import Fault, Found, Move, Trace, gaps, rule
from adjudicator.rules.kit.play import first_roll, was_made
from adjudicator.rules.kit.premises import entry_says_all, sheet_is_current
from adjudicator.scoresheet import GUARDS

_ELEMENTS = ("earth", "wind", "fire", "lightning", "water")


@rule("jutsu-misused", by_name=True)
def check(trace: Trace) -> Found:
    yield from gaps.unlisted(trace.moves, "categories")
    flagged: set[tuple[str, str]] = set()
    for move in trace.moves:
        if move.jutsu is None or not was_made(move):
            continue
        types = move.sheet.types if move.sheet else ()
        elements = [kind for kind in move.jutsu.types if kind in _ELEMENTS]
        foreign = elements and set(elements).isdisjoint(types)
        if foreign and not types and move.actor in trace.players:
            yield gaps.lacks_sheet(move.actor, "types")
        elif foreign and types and (move.actor, move.name) not in flagged:
            flagged.add((move.actor, move.name))
            fault = _fault(move, f"it is a {elements[0]} jutsu and their sheet lists only {', '.join(types)}")
            fault.assume(sheet_is_current(trace, move.actor), entry_says_all(move))
            yield fault
        yield from _category(move, move.jutsu.categories)


def _category(move: Move, categories: tuple[str, ...]) -> Found:
    needed, verb = ("defensive", "defended") if move.kind in GUARDS else ("offensive", "attacked")
    if move.kind in (*GUARDS, "attack") and move.throws and categories and needed not in categories:
        fault = _fault(move, f"they {verb} with it and it is only {' and '.join(categories)}")
        fault.cite(move.answers[0].declared if move.answers else None)
        fault.assume(entry_says_all(move))
        yield fault


def _fault(move: Move, why: str) -> Fault:
    fault = Fault(move, move.declared, f"{move.actor} used {move.name}, but {why}.")
    fault.cite(*move.facts)
    fault.show(first_roll(move))
    return fault
