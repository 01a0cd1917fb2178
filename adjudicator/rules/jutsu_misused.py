"""A jutsu is used within its categories, and by a character who has its element."""

from adjudicator.faults import Fault, Found, Rule, lacks_sheet, tag_mark, unlisted
from adjudicator.replay.moves import GUARDS, Move
from adjudicator.replay.trace import Trace
from adjudicator.replay.uses import ELEMENTS


def check(trace: Trace) -> Found:
    yield from unlisted(trace.moves, "categories")
    flagged: set[tuple[str, str]] = set()
    for move in trace.moves:
        jutsu, sheet = move.jutsu, trace.sheet(move.actor)
        if jutsu is None:
            continue
        elements = [kind for kind in jutsu.types if kind in ELEMENTS]
        if elements and not (sheet and sheet.types):
            yield lacks_sheet(move.actor, "types")
        elif (
            sheet
            and elements
            and not set(elements) & set(sheet.types)
            and (move.actor, move.name) not in flagged
        ):
            flagged.add((move.actor, move.name))
            yield _fault(
                move,
                f"it is a {elements[0]} jutsu and their sheet lists only {', '.join(sheet.types)}",
                sheet=True,
            )
        needed = "defensive" if move.kind in GUARDS else "offensive" if move.kind == "attack" else None
        if needed and jutsu.categories and needed not in jutsu.categories and move.throws and not move.repeat:
            verb = "defended" if move.kind in GUARDS else "attacked"
            yield _fault(
                move, f"they {verb} with it and it is only {' and '.join(jutsu.categories)}", sheet=False
            )


def _fault(move: Move, why: str, sheet: bool) -> Fault:
    return Fault(
        actor=move.actor,
        event=move.event,
        evidence=[throw.event for throw in move.throws[:1]],
        moves=[move],
        jutsu=[move.use],
        sheet=sheet,
        marks=tag_mark(move),
        message=f"{move.actor} used {move.name}, but {why}.",
    )


RULE = Rule("jutsu-misused", check)
