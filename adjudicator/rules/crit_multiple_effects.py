"""One crit raises one effect."""

from adjudicator.replay.damage import is_crit
from adjudicator.replay.effects import listed_rounds
from adjudicator.replay.impact import Impact
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Fault, Found, Rule
from adjudicator.rules.kit.premises import damage_is_listed, entry_says_all, unlisted
from adjudicator.scoresheet import STRIKES, Fact


def check(trace: Trace) -> Found:
    for move in trace.moves:
        if move.kind not in STRIKES or not (move.claim("crit") or is_crit(move, trace.options)):
            continue
        yield from unlisted([move], "stun")
        found = trace.breakdowns.get(move)
        carried = trace.effects.landed_on_another(move)
        claims: dict[str, list[tuple[Fact, bool]]] = {
            "damage": [(one.fact, one.critical) for one in found.blows] if found else []
        }
        for effect, listed in listed_rounds(move).items() if not carried else ():
            claims["DoT" if effect == "dot" else effect] = [
                (one, one.value > listed) for one in move.rounds_said(effect)
            ]
        raised = {name: fact for name, said in claims.items() for fact, grown in reversed(said) if grown}
        if len(raised) > 1:
            undone = [said[-1][0] for name, said in claims.items() if name in raised and not said[-1][1]]
            first, second = list(raised)[:2]
            yield Fault(
                actor=move.player,
                at=max(raised.values(), key=lambda fact: fact.index),
                facts=[*move.facts, *raised.values()],
                context=[move.throw.rolled if move.throw else None],
                premises=[
                    entry_says_all(move, about=["damage", "effect"]),
                    damage_is_listed(move)
                    if "damage" in raised and not any(one.multiplied for one in move.damages)
                    else None,
                ],
                move=move,
                corrected=next(iter(undone), None),
                impact=Impact(f"{move.actor} has to choose one of them.", uncounted=True),
                message=f"{move.actor}'s crit raised both the {first} and the {second}. It may raise one.",
            )


RULE = Rule("crit-multiple-effects", check, topics=("crit",), yields_to=("false-crit",))
