"""What the rules on padded rolls, damage and ticks have in common."""

from collections.abc import Sequence

from adjudicator.replay.allowances import Allowance, Source
from adjudicator.replay.bonuses import Bonus
from adjudicator.replay.damage import Blow
from adjudicator.replay.impact import of_damage, of_roll
from adjudicator.report import Arithmetic, Part
from adjudicator.rules.kit import Fault, Impact, Move, Trace
from adjudicator.scoresheet import STRIKES, Share, Ticked


def bonuses_over(trace: Trace, limit: int) -> list[tuple[Move, list[Bonus]]]:
    """The moves for which so much was ever claimed, each with all its claims."""
    return [*{move: own for move, own in trace.bonuses.items() for one in own if one.amount > limit}.items()]


def padded_roll(
    trace: Trace, move: Move, bonus: Bonus, fixed: Bonus | None, excess: int, message: str
) -> Fault:
    legal = bonus.total - excess
    fault = Fault(
        move, bonus.fact, message, legal, fixed.fact if fixed else None, facts=[move.throws[0].rolled]
    )
    fault.impact = of_roll(trace, move, legal)
    return fault


def padded_blow(trace: Trace, move: Move, blow: Blow, fixed: Blow | None, excess: int, message: str) -> Fault:
    legal = blow.base - excess
    fault = Fault(
        move, blow.fact, message, legal, fixed.fact if fixed else None, facts=[*move.dice, *move.facts]
    )
    fault.impact = of_damage(trace, move, blow.base, legal)
    return fault


def padded_tick(trace: Trace, move: Move, tick: Ticked, legal: int, message: str) -> Fault:
    kept = dict.fromkeys(trace.victims[move], tick.value - legal)
    return Fault(move.player, tick, message, impact=Impact(f"The tick is {legal}, not {tick.value}.", kept))


def put_down_to_passives(shares: Sequence[Share], allowance: Allowance) -> int:
    passives = {one.name for one in allowance.sources if one.kind == "passive"}
    return sum([one.value for one in shares if one.credit == "passives" or one.source in passives])


def could_give(sources: Sequence[Source], damage: int) -> bool:
    """Whether it is the damage bonus of one of them, or of all together."""
    alone = any(one.damage.least <= damage <= one.damage.most for one in sources)
    return alone or damage == sum(one.damage.flat for one in sources)


def kind_of_roll(move: Move) -> str:
    return "attack" if move.kind in STRIKES else "defense"


def one_figure(label: str, value: int, limit: int, limit_label: str) -> Arithmetic:
    return Arithmetic([Part(label, value)], value, limit, limit_label)


def laid_out(shares: Sequence[Share], total: int, label: str, limit: int, limit_label: str) -> Arithmetic:
    """The player's own parts where they add up to the total, and otherwise the total alone."""
    parts = [Part(share.source or share.label or label, share.value) for share in shares if share.value > 0]
    adds_up = sum([part.value for part in parts]) == total
    return Arithmetic(parts if adds_up else [Part(label, total)], total, limit, limit_label)


def spelt_out(parts: Sequence[Part], least: int = 2) -> str:
    return f" ({', '.join(f'{part.value:+} {part.label}' for part in parts)})" if len(parts) >= least else ""
