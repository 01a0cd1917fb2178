"""What each move takes from or gives to HP and CP."""

from collections.abc import Iterator

from msgspec.structs import replace

from adjudicator.replay.damage import is_crit
from adjudicator.replay.effects import Dot
from adjudicator.replay.moves import Move
from adjudicator.replay.pools import Change
from adjudicator.replay.trace import Trace
from adjudicator.rosters.amounts import dice_of
from adjudicator.rosters.index import is_full
from adjudicator.scoresheet import STRIKES, Fact, Stated

# More than any pool holds: what an unknown healing may have given.
_ANYTHING = 10_000


def changes_of(trace: Trace) -> Iterator[Change]:
    for move in trace.moves:
        if move.named and not move.ability and not move.void:
            yield _cost(trace, move)
        elif move.named and move.void:
            yield _refund(trace, move)
        if move.kind == "support" and not move.void:
            yield from _healing(trace, move)
        for victim, sure in trace.victims.get(move, {}).items():
            yield from _wound(trace, move, victim, sure)
    for dot in trace.effects.dots:
        yield from _ticks(trace, dot)
    for move, turn in trace.effects.upkeep:
        entry = move.jutsu or move.ability
        cost = -entry.upkeep if entry else 0
        label = f"upkeep of {move.name}"
        yield Change(
            who=move.actor,
            gauge="cp",
            index=turn.start,
            move=move,
            label=label,
            amount=cost,
            kindest=cost,
            facts=tuple(move.facts),
            may_lag=True,
            upkeep=True,
        )


def least_cost(trace: Trace, move: Move) -> int:
    """The least that the rules let anybody pay."""
    options, listed = trace.options, move.listed_cost
    if listed is None:
        return options.min_cp_cost if move.kind in STRIKES else 0
    return max(listed - options.max_cp_discount, min(options.min_cp_cost, listed))


def _cost(trace: Trace, move: Move) -> Change:
    listed, least = move.listed_cost, least_cost(trace, move)
    amount, kindest = listed, least
    if move.paid:
        amount = kindest = move.paid[-1].value
    elif listed is not None and move.sheet:
        covering = {one.name for one in trace.allowances[move].sources if one.kind != "jutsu"}
        amount = max(listed + sum(one.cp for one in move.sheet.abilities if one.name in covering), least)
        kindest = amount if is_full(move.sheet) and not trace.allowances[move].unlisted else least
    if move.claim("unpaid"):
        amount = kindest = 0
    return Change(
        who=move.actor if move.sheet is None or move.sheet.cp is not None else move.player,
        gauge="cp",
        index=move.index,
        move=move,
        label=move.name,
        amount=None if amount is None else -amount,
        kindest=-kindest,
        facts=(*move.facts, *move.paid[-1:]),
        may_lag=True,
    )


def _refund(trace: Trace, move: Move) -> Change:
    """A move that is taken back may already have been paid for."""
    cost = _cost(trace, move)
    swapped = (one.index for one in trace.moves if one.replaces is move)
    index = next(swapped, withdrawn.index if (withdrawn := move.claim("withdrawn")) else move.index)
    counted = any(
        one.about == cost.who and one.what == "cp" for one in trace.facts(Stated, move.index, index)
    )
    kindest = (move.listed_cost or _ANYTHING) * counted
    return replace(
        cost, index=index, label=f"{move.name} taken back", amount=0, kindest=kindest, may_lag=False
    )


def dealt_by(trace: Trace, move: Move) -> tuple[int | None, int, tuple[Fact, ...]]:
    """Its damage or healing, the least that this can be, and the facts that say so."""
    jutsu, found = move.jutsu, trace.breakdowns.get(move)
    said = [one for one in move.taken if one.who in trace.scoresheet.dms] or move.damages or move.taken
    if said:
        return said[-1].value, min(one.value for one in (said[-1], *move.taken[-1:])), (said[-1],)
    listed = dice_of(jutsu.damage or jutsu.heal) if jutsu else None
    if not move.dice or found is None:
        flat = listed.flat if listed and not listed.sides else None
        return (flat + found.likely if flat and found else flat), flat or 0, ()
    rolled, proved = sum(one.value for one in move.dice), tuple(one for one in move.dice if one.hard)
    least = sum(one.value for one in proved)
    if is_crit(move, trace.options) or 0 < len(proved) < len(move.dice):
        return None, least, proved
    whole = any(one.shares or one.source == "bot" for one in move.dice)
    return (rolled if whole else max(rolled, found.own + found.likely)), least, proved


def _settled_at(move: Move) -> int:
    rolls = [throw.rolled.index for one in (move.root, *move.root.answers) for throw in one.throws]
    told = min((fact.index for fact in (*move.dice, *move.damages, *move.taken)), default=0)
    return max(move.index, *rolls, told)


def _wound(trace: Trace, move: Move, victim: str, sure: bool) -> Iterator[Change]:
    amount, least, facts = dealt_by(trace, move)
    jutsu = move.jutsu
    if amount == 0 or (jutsu and jutsu.dot and not jutsu.damage and jutsu.dot.pool == "cp"):
        return
    own = next((one for one in reversed(move.taken + move.damages) if one.victim == victim), None)
    sheet = trace.sheets.characters.get(victim)
    reduction = sheet.dr if sheet else 0
    # Unless they rolled against it, who it was for is a guess.
    met = own is not None or any(
        one.actor == victim and one.throws for one in (move.root, *move.root.answers)
    )
    if own and (own.who != victim or (not move.damages and not move.dice)):
        amount, least, facts = own.value, own.value, (own,)
        reduction *= own.who != victim
    yield Change(
        who=victim,
        gauge="hp",
        index=_settled_at(move),
        move=move,
        label=move.title,
        amount=-max(amount - max(reduction - (jutsu.pierce if jutsu else 0), 0), 0)
        if amount is not None and sure
        else None,
        kindest=-max(least - reduction, 0) * (sure and met),
        facts=facts,
    )


def _healing(trace: Trace, move: Move) -> Iterator[Change]:
    heals = move.jutsu.heal is not None if move.jutsu else move.is_unlisted
    if not heals:
        return
    amount, least, facts = dealt_by(trace, move)
    unsure = move.jutsu is None and not (move.dice or move.damages)
    patients = [who for who in move.declared.targets if who in trace.scoresheet.fighters and move.jutsu]
    hostile = trace.foes.get(move.actor, set())
    patient = next((who for who in patients if who not in hostile), move.actor)
    lasting = move.jutsu is not None and (move.jutsu.rounds or 0) > 1
    kindest = amount if amount is not None and move.damages and not lasting else _ANYTHING
    yield Change(
        who=patient,
        gauge="hp",
        index=_settled_at(move),
        move=move,
        label=move.name,
        amount=0 if unsure else amount if move.jutsu else None,
        kindest=kindest
        if kindest < _ANYTHING or not least or lasting
        else least + trace.breakdowns[move].allowed + 4,
        facts=facts,
    )
    for tick in move.ticks if lasting else ():
        yield Change(
            who=patient,
            gauge="hp",
            index=tick.index,
            move=move,
            label=move.name,
            amount=tick.value,
            kindest=_ANYTHING,
        )


def _ticks(trace: Trace, dot: Dot) -> Iterator[Change]:
    move = dot.move
    landing = trace.turn_of[move]
    alone = not (move.jutsu and move.jutsu.damage) and bool(move.damages or move.dice) and dot.gauge == "hp"
    turns = [landing] * (trace.options.landing_counts_as_round and not alone) + dot.due
    said = {trace.turn_at(tick.index): tick for tick in move.ticks}
    extra = [turn for turn in said if turn and turn not in turns and turn is not landing]
    # A tick that is given out in the next player's turn is the one that was due, not one more.
    for turn in extra:
        if turn.previous in turns and turn.previous not in said and turn.actor != move.player:
            said[turn.previous] = said.pop(turn)
        else:
            turns.append(turn)
    for turn in turns:
        tick = said.get(turn)
        if tick is None and turn is trace.turns[-1] and turn is not landing and not trace.scoresheet.closed:
            continue
        amount = tick.value if tick else dot.amount
        sheet = trace.sheets.characters.get(dot.victim)
        reduction = sheet.dr if sheet and dot.gauge == "hp" else 0
        yield Change(
            who=dot.victim,
            gauge=dot.gauge,
            index=tick.index
            if tick
            else _settled_at(move)
            if turn is landing
            else _last_roll(turn.moves, turn.start),
            move=move,
            label=f"{move.actor}'s {move.name}, a tick",
            amount=None if amount is None else -amount,
            kindest=-max(min(amount or 0, dot.amount or amount or 0) - reduction, 0),
            tick=True,
            facts=(tick,) if tick else tuple(move.facts),
            may_lag=tick is None or (turn is landing and bool(move.damages or move.dice)),
        )


def _last_roll(moves: list[Move], start: int) -> int:
    return max((_settled_at(move) for move in moves), default=start)
