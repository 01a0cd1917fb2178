"""A character whose sheet lists their jutsu uses no other."""

from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Fault, Found, Premise, Rule
from adjudicator.rules.kit.premises import sheet_is_current


def check(trace: Trace) -> Found:
    flagged: set[tuple[str, str]] = set()
    for move in trace.moves:
        known = trace.sheets.known_to(move.actor)
        if (
            known is None
            or move.name not in trace.sheets.costs
            or (move.void and not move.claim("withdrawn"))
        ):
            continue
        if move.name not in known and (move.actor, move.name) not in flagged:
            flagged.add((move.actor, move.name))
            strays = sorted(known - trace.sheets.costs.keys())
            yield Fault(
                actor=move.player,
                at=move.declared,
                facts=move.facts,
                premises=[
                    sheet_is_current(trace, move.actor),
                    Premise(f"the sheet's {strays[0]} is in no entry of the roster, and may mean it")
                    if strays
                    else None,
                ],
                move=move,
                message=f"{move.actor} used {move.name}, which is not among the jutsu on their sheet.",
            )


RULE = Rule("jutsu-not-known", check, yields_to=("jutsu-misused",), by_name=True)
