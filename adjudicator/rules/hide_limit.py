"""Hiding by skill succeeds once in a fight unless the sheet gives more, and by any means three times."""

from adjudicator.replay.moves import Move
from adjudicator.replay.playing import has_hidden
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule
from adjudicator.rules.kit.premises import sheet_is_current, sheet_lists_all
from adjudicator.scoresheet import Fact


def check(trace: Trace) -> Found:
    options = trace.options
    successes: dict[str, list[Move]] = {}
    for move in trace.actions:
        if move.kind != "hide" or not (move.named or move.throws):
            continue
        earlier = successes.setdefault(move.actor, [])
        by_skill = [one for one in earlier if not one.named]
        listed = move.sheet.hides if move.sheet else None
        allowed = options.skill_hides if listed is None else listed
        if len(earlier) >= options.max_hides:
            yield _fault(
                trace,
                move,
                earlier,
                f"after {len(earlier)} successful hides, the most that anyone gets",
                None,
            )
        elif not move.named and len(by_skill) >= allowed:
            sheet = (
                sheet_lists_all(trace, move.actor, "an ability may give more hides")
                if listed is None
                else sheet_is_current(trace, move.actor, ["uses", "action"])
            )
            yield _fault(
                trace,
                move,
                by_skill,
                f"by skill after using up their {allowed} successful skill hide{'s' * (allowed != 1)}",
                sheet,
            )
        if has_hidden(trace, move):
            earlier.append(move)


def _is_shown(trace: Trace, move: Move) -> bool:
    clashes = trace.clashes.get(move, [])
    spotters = len(trace.foes.get(move.actor, ())) - len(clashes)
    clear = (
        bool(clashes)
        and spotters <= 0
        and all(one.scores[move].likely > one.scores[one.answer].likely for one in clashes)
    )
    return (
        clear
        or move.claim("hidden") is not None
        or (move.named is not None and not move.throws and not move.answers)
    )


def _showing(trace: Trace, move: Move) -> list[Fact]:
    """Its roll, and any total without which it would have failed."""
    if move.throw is None:
        return [move.declared]
    spotted = any(
        move.throw.rolled.value <= one.scores[one.answer].likely for one in trace.clashes.get(move, ())
    )
    return [move.throw.rolled, *[move.throw.last] * spotted]


def _fault(trace: Trace, move: Move, earlier: list[Move], what: str, sheet: Premise | None) -> Fault:
    return Fault(
        actor=move.player,
        at=move.throw.rolled if move.throw else move.declared,
        facts=[fact for one in earlier for fact in _showing(trace, one)],
        context=[move.declared],
        premises=[
            sheet,
            Premise(
                "the log does not show that the earlier hide succeeded",
                all(_is_shown(trace, one) for one in earlier),
            ),
        ],
        absences=[
            Absence(
                min((move.index, *(place.index for place in move.declared.emotes))), move.index, [move.player]
            )
        ],
        move=move,
        message=f"{move.actor} tried to hide {what}.",
    )


RULE = Rule("hide-limit", check, topics=("hide",))
