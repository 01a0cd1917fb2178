"""What each move takes from or gives to HP and CP."""

from collections.abc import Iterator

from adjudicator.replay.damage import is_crit
from adjudicator.replay.effects import Dot
from adjudicator.replay.moves import Move
from adjudicator.replay.pools import Change
from adjudicator.replay.trace import Trace
from adjudicator.replay.turns import Turn
from adjudicator.rosters.amounts import dice_of
from adjudicator.rosters.index import is_full
from adjudicator.scoresheet import STRIKES, Fact, Ticked

# More than any pool holds: what an unknown healing may have given.
_ANYTHING = 10_000
# What a healing may gain beyond its dice and its sheet, where nobody adds it up.
_UNSAID_HEALING = 4


def changes_of(trace: Trace) -> Iterator[Change]:
    for move in trace.moves:
        if move.named and move.void:
            yield _refund(trace, move)
        elif move.named and not move.ability:
            yield _cost(trace, move)
        if move.kind == "support" and not move.void:
            yield from _healing(trace, move)
        for victim, sure in trace.victims.get(move, {}).items():
            yield from _wound(trace, move, victim, sure)
    for dot in trace.effects.dots:
        yield from (_tick(trace, dot, turn, said) for turn, said in _ticks_due(trace, dot))
    for move, turn, cost in trace.effects.upkeep:
        label, facts = f"upkeep of {move.name}", tuple(move.facts)
        yield Change(
            move.actor, "cp", turn.start, move, label, -cost, -cost, facts, may_lag=True, upkeep=True
        )


def least_cost(trace: Trace, move: Move) -> int:
    """The least that the rules let anybody pay."""
    options, listed = trace.options, move.listed_cost
    if listed is None:
        return options.min_cp_cost if move.kind in STRIKES else 0
    return max(listed - options.max_cp_discount, min(options.min_cp_cost, listed))


def _cost(trace: Trace, move: Move) -> Change:
    payer = move.actor if move.sheet is None or move.sheet.cp is not None else move.player
    likely, least = _price(trace, move)
    amount, facts = None if likely is None else -likely, (*move.facts, *move.paid[-1:])
    return Change(payer, "cp", move.index, move, move.name, amount, -least, facts, may_lag=True)


def _price(trace: Trace, move: Move) -> tuple[int | None, int]:
    """What was probably paid for it, and the least that can have been."""
    if move.claim("unpaid"):
        return 0, 0
    if move.paid:
        return move.paid[-1].value, move.paid[-1].value
    listed, least, allowance = move.listed_cost, least_cost(trace, move), trace.allowances[move]
    if listed is None or move.sheet is None:
        return listed, least
    likely = max(listed + sum(one.cp for one in allowance.sources), least)
    return likely, likely if is_full(move.sheet) and not allowance.unlisted else least


def _refund(trace: Trace, move: Move) -> Change:
    """A move that is taken back may already have been paid for."""
    cost = _cost(trace, move)
    swapped = (one.index for one in trace.moves if one.replaces is move)
    index = next(swapped, (move.claim("withdrawn") or move).index)
    kindest = move.listed_cost or _ANYTHING
    return Change(cost.who, "cp", index, move, f"{move.name} taken back", 0, kindest, cost.facts)


def dealt_by(trace: Trace, move: Move) -> tuple[int | None, int, tuple[Fact, ...]]:
    """Its damage or healing, the least that this can be, and the facts that say so."""
    said = [one for one in move.taken if one.who in trace.dms] or move.damages or move.taken
    if said:
        return said[-1].value, min(one.value for one in (said[-1], *move.taken[-1:])), (said[-1],)
    if move.dice:
        proved = tuple(one for one in move.dice if one.hard)
        mixed = 0 < len(proved) < len(move.dice)
        return None if mixed else _rolled(trace, move), sum(one.value for one in proved), proved
    listed = dice_of(move.jutsu.damage or move.jutsu.heal) if move.jutsu else None
    if listed is None or listed.sides:
        return None, 0, ()
    return listed.flat + trace.breakdowns[move].likely if listed.flat else 0, listed.flat, ()


def _rolled(trace: Trace, move: Move) -> int | None:
    """What its dice come to, where nobody added them up."""
    if is_crit(move, trace.options):
        return None
    rolled, found = sum(one.value for one in move.dice), trace.breakdowns[move]
    whole = any(one.shares or one.source == "bot" for one in move.dice)
    return rolled if whole else max(rolled, found.own + found.likely)


def _settled_at(move: Move) -> int:
    rolls = [throw.rolled.index for one in move.exchange for throw in one.throws]
    told = min([facts[0].index for facts in (move.dice, move.damages, move.taken) if facts], default=0)
    return max(move.index, *rolls, told)


def _reduction(trace: Trace, victim: str) -> int:
    sheet = trace.sheets.characters.get(victim)
    return sheet.dr if sheet else 0


def _wound(trace: Trace, move: Move, victim: str, sure: bool) -> Iterator[Change]:
    amount, least, facts = dealt_by(trace, move)
    if amount == 0 or move.only_drains:
        return
    reduction, pierce = _reduction(trace, victim), move.jutsu.pierce if move.jutsu else 0
    own = next((one for one in reversed(move.taken + move.damages) if one.victim == victim), None)
    if own and (own.who != victim or not move.deals):
        amount, least, facts = own.value, own.value, (own,)
        # What the victim says they took is already reduced.
        reduction = 0 if own.who == victim else reduction
    # Unless they rolled against it, who it was for is a guess.
    met = own is not None or any(one.actor == victim and one.throws for one in move.exchange)
    likely = -max(amount - max(reduction - pierce, 0), 0) if sure and amount is not None else None
    kindest = -max(least - reduction, 0) if sure and met else 0
    yield Change(victim, "hp", _settled_at(move), move, move.title, likely, kindest, facts)


def _healing(trace: Trace, move: Move) -> Iterator[Change]:
    jutsu = move.jutsu
    if not (move.is_unlisted or (jutsu and jutsu.heal is not None)):
        return
    amount, least, facts = dealt_by(trace, move)
    patient, lasting = _patient(trace, move), jutsu is not None and (jutsu.rounds or 0) > 1
    most = _ANYTHING
    if lasting:
        yield from (Change(patient, "hp", one.index, move, move.name, one.value, most) for one in move.ticks)
    elif amount is not None and move.damages:
        most = amount
    elif least:
        most = least + trace.breakdowns[move].allowed + _UNSAID_HEALING
    if jutsu is None:
        # An unlisted jutsu with no figure probably healed nothing.
        amount = None if move.deals else 0
    yield Change(patient, "hp", _settled_at(move), move, move.name, amount, most, facts)


def _patient(trace: Trace, move: Move) -> str:
    friends = set(trace.fighters) - trace.foes.get(move.actor, set())
    return next((who for who in move.declared.targets if move.jutsu and who in friends), move.actor)


def _ticks_due(trace: Trace, dot: Dot) -> list[tuple[Turn, Ticked | None]]:
    """Each turn in which it ticked, with the figure that was given."""
    move, landing = dot.move, trace.turn_of[dot.move]
    turns = [landing, *dot.due] if _ticks_on_landing(trace, dot) else [*dot.due]
    said = {trace.turn_at(tick.index): tick for tick in move.ticks}
    for turn in [turn for turn in said if turn and turn not in (landing, *turns)]:
        # A tick that is given out in the next player's turn is the one that was due, not one more.
        if turn.previous in turns and turn.previous not in said and turn.actor != move.player:
            said[turn.previous] = said.pop(turn)
        else:
            turns.append(turn)
    unfinished = None if trace.scoresheet.closed else trace.turns[-1]
    return [
        (turn, said.get(turn)) for turn in turns if turn in said or turn is landing or turn is not unfinished
    ]


def _ticks_on_landing(trace: Trace, dot: Dot) -> bool:
    """Where the jutsu has no damage but its ticks, the figure for its hit is the first of them."""
    move = dot.move
    counted = move.deals and dot.gauge == "hp" and not (move.jutsu and move.jutsu.damage)
    return trace.options.landing_counts_as_round and not counted


def _tick(trace: Trace, dot: Dot, turn: Turn, said: Ticked | None) -> Change:
    move, landing = dot.move, turn is trace.turn_of[dot.move]
    amount = said.value if said else dot.amount
    least = min(amount, dot.amount or amount) if amount else 0
    settled = _settled_at(move) if landing else max(map(_settled_at, turn.moves))
    return Change(
        who=dot.victim,
        gauge=dot.gauge,
        index=said.index if said else settled,
        move=move,
        label=f"{move.actor}'s {move.name}, a tick",
        amount=None if amount is None else -amount,
        kindest=-max(least - (_reduction(trace, dot.victim) if dot.gauge == "hp" else 0), 0),
        facts=(said,) if said else tuple(move.facts),
        may_lag=said is None or (landing and move.deals),
        tick=True,
    )
