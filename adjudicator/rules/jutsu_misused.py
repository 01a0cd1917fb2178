"""A jutsu is used within its categories, and by a character who has its element."""

from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Fault, Found, Premise, Rule
from adjudicator.rules.kit.premises import entry_says_all, lacks_sheet, sheet_is_current, unlisted
from adjudicator.scoresheet import GUARDS

_ELEMENTS = ("earth", "wind", "fire", "lightning", "water")


def check(trace: Trace) -> Found:
    yield from unlisted(trace.moves, "categories")
    flagged: set[tuple[str, str]] = set()
    for move in trace.moves:
        jutsu, types = move.jutsu, move.sheet.types if move.sheet else ()
        if jutsu is None or (move.void and not move.claim("withdrawn")):
            continue
        elements = [kind for kind in jutsu.types if kind in _ELEMENTS]
        if elements and not types and move.actor in trace.players:
            yield lacks_sheet(move.actor, "types")
        elif (
            types and elements and set(elements).isdisjoint(types) and (move.actor, move.name) not in flagged
        ):
            flagged.add((move.actor, move.name))
            why = f"it is a {elements[0]} jutsu and their sheet lists only {', '.join(types)}"
            yield _fault(move, why, sheet_is_current(trace, move.actor))
        needed = "defensive" if move.kind in GUARDS else "offensive" if move.kind == "attack" else None
        if needed and jutsu.categories and needed not in jutsu.categories and move.throws:
            verb = "defended" if move.kind in GUARDS else "attacked"
            yield _fault(move, f"they {verb} with it and it is only {' and '.join(jutsu.categories)}", None)


def _fault(move: Move, why: str, sheet: Premise | None) -> Fault:
    return Fault(
        actor=move.player,
        at=move.declared,
        facts=[*move.facts, *(one.declared for one in move.answers[: sheet is None])],
        context=[move.throw.rolled if move.throw else None],
        premises=[sheet, entry_says_all(move)],
        move=move,
        message=f"{move.actor} used {move.name}, but {why}.",
    )


RULE = Rule("jutsu-misused", check, by_name=True)
