"""Plays a scoresheet through, action by action. It follows what the players did, legal or not."""

from adjudicator.replay.allowances import allowance_of
from adjudicator.replay.bonuses import bonuses_of
from adjudicator.replay.changes import changes_of
from adjudicator.replay.clashes import clashes_of
from adjudicator.replay.damage import breakdown_of, damage_sources
from adjudicator.replay.moves import Move
from adjudicator.replay.pools import Change, Pool
from adjudicator.replay.trace import Trace
from adjudicator.rosters.index import Sheets
from adjudicator.rulesets.model import Ruleset
from adjudicator.scoresheet import GUARDS, STRIKES, Gauge, Scoresheet, Stated

# Whoever is not heard of again for this many actions has left the fight.
_GONE_AFTER = 5


def replay(scoresheet: Scoresheet, sheets: Sheets, ruleset: Ruleset) -> Trace:
    trace = Trace(scoresheet, sheets, ruleset)
    last_seen = {
        one.actor: at for at, action in enumerate(trace.actions) for one in (action, *action.answers)
    }
    for at, action in enumerate(trace.actions):

        def sits_out(who: str, at: int = at, index: int = action.index) -> bool:
            out = trace.out_since.get(who)
            gone = last_seen.get(who, 0) < min(at, len(trace.actions) - _GONE_AFTER)
            return who in trace.effects.held or gone or (out is not None and out.index < index)

        following = next((one for one in trace.actions[at : at + 4] if not (one.free or one.ability)), None)
        if trace.order.is_new(action, following, sits_out):
            skipped = trace.order.begin(action, sits_out)
            trace.effects.start_turn(trace.turns[-1], skipped)
        trace.order.add(action)
        _play(trace, action)
    ends = [turn.start - 1 for turn in trace.turns[1:]] + [scoresheet.facts[-1].index]
    for turn, end in zip(trace.turns, ends, strict=True):
        turn.end = max(end, turn.start)
    _count(trace)
    return trace


def _play(trace: Trace, action: Move) -> None:
    moves, effects = (action, *action.answers), trace.effects
    in_force = frozenset(trace.ruleset.rules)
    for move in moves:
        trace.turn_of[move] = trace.turns[-1]
        effects.act(move)
        allowance = trace.allowances[move] = allowance_of(move, effects)
        trace.bonuses[move] = bonuses_of(move, allowance)
        if move.dice or move.damages or move.jutsu:
            trace.breakdowns[move] = breakdown_of(
                move, damage_sources(move, allowance, in_force), trace.options
            )
    for answer in action.answers:
        trace.order.pay_for(answer)
        trace.foes.setdefault(action.actor, set()).add(answer.actor)
        trace.foes.setdefault(answer.actor, set()).add(action.actor)
    for clash in clashes_of(action, trace.allowances, trace.options):
        for move in (action, clash.answer):
            trace.clashes.setdefault(move, []).append(clash)
    for move in moves:
        trace.victims[move] = {} if move.void else _victims(trace, move)
        for victim, sure in trace.victims[move].items() if move.kind not in GUARDS else ():
            effects.land(move, victim, sure)
    if action.kind == "hide" and has_hidden(trace, action):
        effects.hidden.add(action.actor)
    trace.conditions[action] = {
        who: effects.describe(who, action.index + 1) for who in trace.scoresheet.fighters
    }


def has_hidden(trace: Trace, move: Move) -> bool:
    beaten = any(clash.winner is not move for clash in trace.clashes.get(move, ()))
    return not move.void and (move.claim("hidden") is not None or not beaten)


def _victims(trace: Trace, move: Move) -> dict[str, bool]:
    dealt = bool(move.dice or move.damages or move.taken)
    if move.kind in GUARDS:
        return {move.root.actor: True} if dealt else {}
    if move.kind not in STRIKES:
        hinders = move.jutsu is not None and move.jutsu.penalty is not None
        return (
            dict.fromkeys(move.declared.targets or trace.foes.get(move.actor, ()), False) if hinders else {}
        )
    clashes = trace.clashes.get(move, [])
    if any(one.answer.kind == "counter" and one.winner is one.answer is not move for one in clashes):
        return {}
    won = [one for one in clashes if one.winner is move]
    # If a cover fails and the ally then defends, it is their roll that counts.
    defended = {one.answer.actor for one in clashes}
    won = [one for one in won if one.answer.kind != "cover" or one.answer.declared.ally not in defended]
    found = {
        (one.answer.kind == "cover" and one.answer.declared.ally) or one.other(move).actor: one.shown
        or one.surely_wins(move)
        for one in won
    }
    if clashes:
        return found
    return (
        dict.fromkeys(_aimed_at(trace, move), dealt or move.claim("hit") is not None)
        if dealt or _may_have_landed(move)
        else {}
    )


def _may_have_landed(move: Move) -> bool:
    rolled = bool(move.throws) or any(answer.throws for answer in move.answers)
    return move.claim("miss") is None and (rolled or bool(move.claims or move.lasts))


def _aimed_at(trace: Trace, move: Move) -> list[str]:
    """Whom a strike that met no roll was for."""
    if move.against:
        return [move.against.actor]
    beside = [one for one in trace.turns[-1].moves if one.actor == move.actor]
    named = [one.victim for one in (*move.damages, *move.taken) if one.victim]
    answered = [one.actor for one in move.answers] or [one.actor for other in beside for one in other.answers]
    others = [who for who in trace.scoresheet.fighters if who not in (move.actor, move.player)]
    targets = [who for who in move.declared.targets if who in others]
    return list(dict.fromkeys(named or answered or targets[:1] or others[:1] * (len(others) == 1)))


def _count(trace: Trace) -> None:
    gauges: tuple[Gauge, ...] = ("hp", "cp")
    for who in trace.scoresheet.fighters:
        sheet = trace.sheets.characters.get(who)
        for gauge in gauges:
            full = (sheet.hp if gauge == "hp" else sheet.cp) if sheet else None
            trace.pools[who, gauge] = Pool(full, fresh=not trace.scoresheet.resumed)
    steps: list[Change | Stated] = [*changes_of(trace), *trace.facts(Stated)]
    for step in sorted(steps, key=lambda step: step.index):
        if isinstance(step, Change) and (pool := trace.pools.get((step.who, step.gauge))):
            pool.change(step)
            if step.gauge == "hp":
                trace.wounds.setdefault(step.move, []).append(step)
        elif (
            isinstance(step, Stated) and step.what in ("hp", "cp") and step.about in trace.scoresheet.fighters
        ):
            trace.pools[step.about, step.what].state(step)
    last_moves = {move.actor: move.index for move in trace.moves}
    for who, said in trace.out_since.items():
        own = (
            said.how == "knock-out" and said.who == who and said.index >= last_moves.get(who, said.index + 1)
        )
        if own and trace.pools[who, "cp"].value != 0:
            trace.pools[who, "hp"].empty(said.index)
