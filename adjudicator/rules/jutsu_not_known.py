"""A character whose sheet lists their jutsu uses no other."""

from adjudicator.rules.kit import Fault, Found, Trace, rule
from adjudicator.rules.kit.play import was_made
from adjudicator.rules.kit.premises import sheet_is_current


@rule("jutsu-not-known", yields_to=["jutsu-misused"], by_name=True)
def check(trace: Trace) -> Found:
    flagged: set[tuple[str, str]] = set()
    for move in [one for one in trace.moves if one.named and one.sheet and one.sheet.knows is not None]:
        known = trace.sheets.known_to(move.actor)
        if known is None or move.name not in trace.sheets.costs or not was_made(move):
            continue
        if move.name not in known and (move.actor, move.name) not in flagged:
            flagged.add((move.actor, move.name))
            message = f"{move.actor} used {move.name}, which is not among the jutsu on their sheet."
            fault = Fault(move, move.declared, message)
            fault.cite(*move.facts)
            fault.assume(sheet_is_current(trace, move.actor))
            if strays := known - trace.sheets.costs.keys():
                fault.doubt(f"the sheet's {min(strays)} is in no entry of the roster, and may mean it")
            yield fault
