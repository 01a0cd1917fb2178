"""Hiding by skill succeeds once in a fight unless the sheet gives more, and by any means three times."""

from adjudicator.faults import Fault, Found, Rule
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    options = trace.options
    successes: dict[str, list[tuple[Move, bool]]] = {}
    for move in trace.actions:
        if move.kind != "hide" or (move.use is None and not move.throws and move.actor not in successes):
            continue
        who, sheet = move.actor, trace.sheet(move.actor)
        earlier = successes.setdefault(who, [])
        by_skill = [entry for entry in earlier if entry[0].use is None]
        allowed = sheet.hides if sheet and sheet.hides is not None else options.skill_hides
        if len(earlier) >= options.max_hides:
            yield _fault(
                move,
                earlier,
                f"after {len(earlier)} successful hides, the most that anyone gets",
                None,
                sheet=False,
            )
        elif move.use is None and move.throws and len(by_skill) >= allowed:
            doubt = (
                None
                if trace.full_sheet(who) or (sheet and sheet.hides is not None)
                else f"an ability may give {who} more hides; their sheet would settle it"
            )
            yield _fault(
                move,
                by_skill,
                f"by skill after using up their {allowed} successful skill hide{'s' * (allowed != 1)}",
                doubt,
                sheet=True,
            )
        clashes = trace.clashes.get(move, [])
        if not move.withdrawn and all(clash.played == "action" for clash in clashes):
            shown = move.remarked("hidden") is not None or (move.use is not None and not move.throws)
            clear = all(clash.sure or clash.totals[0] > clash.totals[1] + 2 for clash in clashes)
            spots = [answer.throws[-1].total for answer in move.answers if answer.throws]
            if shown or not move.throws or move.throws[-1].total >= max(spots, default=0):
                earlier.append((move, shown or (bool(clashes) and clear)))


def _fault(move: Move, earlier: list[tuple[Move, bool]], what: str, doubt: str | None, sheet: bool) -> Fault:
    if not all(sure for _, sure in earlier):
        doubt = doubt or "the log does not show that the earlier hide succeeded"
    return Fault(
        actor=move.actor,
        event=move.throws[0].event if move.throws else move.event,
        moves=[move],
        sheet=sheet,
        doubt=doubt,
        evidence=[move.event, *(old.throws[0].event if old.throws else old.event for old, _ in earlier)],
        message=f"{move.actor} tried to hide {what}.",
    )


RULE = Rule("hide-limit", check, topics=("hide",))
