"""Plays a scoresheet through, action by action. It follows what the players did, legal or not."""

from operator import attrgetter

from adjudicator.replay.allowances import allowance_of
from adjudicator.replay.bonuses import bonuses_of
from adjudicator.replay.changes import changes_of
from adjudicator.replay.clashes import Clash, clashes_of
from adjudicator.replay.damage import breakdown_of, damage_sources
from adjudicator.replay.moves import Move
from adjudicator.replay.pools import Change, Pool
from adjudicator.replay.trace import Trace
from adjudicator.rosters.index import Sheets
from adjudicator.rulesets.model import Ruleset
from adjudicator.scoresheet import GUARDS, STRIKES, Scoresheet, Stated

# Whoever is not heard of again for this many actions has left the fight.
_GONE_AFTER = 5


def replay(scoresheet: Scoresheet, sheets: Sheets, ruleset: Ruleset) -> Trace:
    trace = Trace(scoresheet, sheets, ruleset)
    last_seen = {one.actor: at for at, action in enumerate(trace.actions) for one in action.exchange}
    for at, action in enumerate(trace.actions):

        def sits_out(who: str, at: int = at, index: int = action.index) -> bool:
            out = trace.out_since.get(who)
            gone = last_seen.get(who, 0) < min(at, len(trace.actions) - _GONE_AFTER)
            return who in trace.effects.held or gone or (out is not None and out.index < index)

        if trace.order.is_new(action, trace.actions[at + 1 : at + 4], sits_out):
            skipped = trace.order.begin(action, sits_out)
            trace.effects.start_turn(trace.turns[-1], skipped)
        trace.order.add(action)
        _play(trace, action)
    starts = [*trace.order.starts[1:], scoresheet.facts[-1].index + 1]
    for turn, following in zip(trace.turns, starts, strict=True):
        turn.end = max(following - 1, turn.start)
    _count(trace)
    _knock_out(trace)
    return trace


def _play(trace: Trace, action: Move) -> None:
    moves, effects = action.exchange, trace.effects
    for move in moves:
        trace.turn_of[move] = trace.turns[-1]
        effects.act(move)
        allowance = trace.allowances[move] = allowance_of(move, effects)
        trace.bonuses[move] = bonuses_of(move, allowance)
        if move.deals or move.jutsu:
            sources = damage_sources(move, allowance, trace.ruleset.rules)
            trace.breakdowns[move] = breakdown_of(move, sources, trace.options)
    for answer in action.answers:
        trace.order.pay_for(answer)
        trace.foes.setdefault(action.actor, set()).add(answer.actor)
        trace.foes.setdefault(answer.actor, set()).add(action.actor)
    if clashes := clashes_of(action, trace.allowances, trace.options):
        trace.clashes[action] = clashes
        for clash in clashes:
            trace.clashes[clash.answer] = [clash]
    for move in moves:
        trace.victims[move] = {} if move.void else _victims(trace, move)
        if move.kind not in GUARDS:
            for victim, sure in trace.victims[move].items():
                effects.land(move, victim, sure)
    if action.kind == "hide" and has_hidden(trace, action):
        effects.hidden.add(action.actor)
    trace.conditions[action] = effects.describe(action.index + 1)


def has_hidden(trace: Trace, move: Move) -> bool:
    return not move.void and (move.claim("hidden") is not None or not trace.was_beaten(move))


def _victims(trace: Trace, move: Move) -> dict[str, bool]:
    dealt = move.deals or bool(move.taken)
    if move.kind in GUARDS:
        return {move.root.actor: True} if dealt else {}
    if move.kind not in STRIKES:
        hindered = move.declared.targets or trace.foes.get(move.actor, ())
        return dict.fromkeys(hindered, False) if move.jutsu and move.jutsu.penalty else {}
    if move in trace.clashes:
        return {} if trace.was_countered(move) else _beaten_by(move, trace.clashes[move])
    if dealt or _may_have_landed(move):
        return dict.fromkeys(_aimed_at(trace, move), dealt or move.claim("hit") is not None)
    return {}


def _beaten_by(move: Move, clashes: list[Clash]) -> dict[str, bool]:
    defended, found = {clash.answer.actor for clash in clashes}, {}
    for clash in clashes:
        ally = clash.answer.declared.ally if clash.answer.kind == "cover" else None
        # If a cover fails and the ally then defends, it is their roll that counts.
        if clash.winner is move and ally not in defended:
            found[ally or clash.other(move).actor] = clash.shown or clash.surely_wins(move)
    return found


def _may_have_landed(move: Move) -> bool:
    rolled = any(one.throws for one in (move, *move.answers))
    return move.claim("miss") is None and (rolled or bool(move.claims or move.lasts))


def _aimed_at(trace: Trace, move: Move) -> list[str]:
    """Whom a strike that met no roll was for."""
    if move.against:
        return [move.against.actor]
    if named := [one.victim for one in (*move.damages, *move.taken) if one.victim]:
        return named
    beside = (one for one in trace.turns[-1].moves if one.actor == move.actor)
    if answers := move.answers or [answer for one in beside for answer in one.answers]:
        return [answer.actor for answer in answers]
    others = [who for who in trace.fighters if who not in (move.actor, move.player)]
    return others if len(others) == 1 else [who for who in move.declared.targets if who in others][:1]


def _count(trace: Trace) -> None:
    fresh = not trace.scoresheet.resumed
    for who in trace.fighters:
        sheet = trace.sheets.characters.get(who)
        trace.pools[who, "hp"] = Pool(sheet.hp if sheet else None, fresh)
        trace.pools[who, "cp"] = Pool(sheet.cp if sheet else None, fresh)
    steps: list[Change | Stated] = [*changes_of(trace), *trace.facts(Stated)]
    for step in sorted(steps, key=attrgetter("index")):
        if isinstance(step, Stated):
            if step.what in ("hp", "cp") and step.about in trace.fighters:
                trace.pools[step.about, step.what].state(step)
        elif step.who in trace.fighters:
            trace.pools[step.who, step.gauge].change(step)
            if step.gauge == "hp":
                trace.wounds.setdefault(step.move, []).append(step)


def _knock_out(trace: Trace) -> None:
    """Whoever says that they are out, and moves no more, has no HP left, unless it was CP that ran out."""
    last_moves = {move.actor: move.index for move in trace.moves}
    for who, said in trace.out_since.items():
        stopped = who in last_moves and said.index >= last_moves[who]
        if said.how == "knock-out" and said.who == who and stopped and trace.pools[who, "cp"].value != 0:
            trace.pools[who, "hp"].empty(said.index)
