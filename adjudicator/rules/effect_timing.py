"""A lasting effect applies once in a round, and only while it lasts."""

from adjudicator.replay.allowances import Source
from adjudicator.replay.bonuses import Bonus
from adjudicator.replay.effects import Dot, Running, Stun, listed_rounds
from adjudicator.rules.kit import Fault, Found, Impact, Move, Trace, breach, gaps, rule
from adjudicator.rules.kit.premises import buffs_are_listed, sheet_lists_all
from adjudicator.rules.kit.sums import padded_roll
from adjudicator.scoresheet import Said, Stated, Ticked

# In turns: how far after its landing a DoT is followed.
_REACH = 40


@rule("effect-timing", topics=["tick", "stun"], yields_to=["total-bonus-cap"])
def check(trace: Trace) -> Found:
    for dot in trace.effects.dots:
        yield from gaps.unlisted([dot.move], "dot")
        if dot.move.ticks:
            yield from _extra_tick(trace, dot, _later_ticks(trace, dot.move))
    for move, allowance in trace.allowances.items() if trace.effects.running else ():
        for running, source in allowance.lapsed:
            if source.roll > 0:
                yield from _lapsed_buff(trace, move, running, source)
    for stun in trace.effects.stuns:
        yield from _overstayed(stun)


def _later_ticks(trace: Trace, move: Move) -> list[Ticked]:
    """Those after the turn of its landing, one to a message, and none that only amends another."""
    landed = trace.turn_of[move].end
    said = trace.facts(Said, landed, max(one.index for one in move.ticks))
    amended = {one.index for one in said if one.act == "amends"}
    later = [one for one in move.ticks if one.index > landed and one.index not in amended]
    return list({one.index: one for one in reversed(later)}.values())[::-1]


def _extra_tick(trace: Trace, dot: Dot, ticks: list[Ticked]) -> Found:
    move, landing = dot.move, trace.turn_of[dot.move].number
    since = [turn for turn in trace.turns[landing : landing + _REACH] if turn.actor == move.player]
    for count, tick in enumerate(ticks, 1):
        turns, last = sum(turn.start <= tick.index for turn in since), ticks[count - 2]
        same_turn = trace.turn_at(last.index) is trace.turn_at(tick.index)
        if dot.later is not None and turns > dot.later and not dot.ended:
            rounds = dot.later + trace.options.landing_counts_as_round
            fault = Fault(move.player, tick, f"{move.actor} applied {move.name} after its {rounds} rounds.")
            fault.doubt("it may make up for a tick that was forgotten", unless=count > dot.later)
            if (listed := listed_rounds(move).get("dot", 0)) > rounds:
                fault.doubt(f"the roster gives it {listed} rounds")
        elif count > max(turns, 1) and same_turn and not dot.over:
            fault = Fault(move.player, tick, f"{move.actor} applied {move.name} twice in one round.")
            counted = any(one.about == dot.victim for one in trace.facts(Stated, last.index, tick.index))
            fault.doubt("one of the two may only repeat the other, or come early", unless=counted)
        else:
            continue
        kept = {dot.victim: tick.value if dot.gauge == "hp" else 0}
        fault.impact = Impact(f"{dot.victim} keeps {tick.value} {dot.gauge.upper()}.", kept)
        fault.go_by(move, may="last longer", about=["effect"])
        fault.cite(*ticks[: count - 1])
        fault.needs_window(move.index, tick.index)
        yield fault
        return


def _lapsed_buff(trace: Trace, move: Move, running: Running, source: Source) -> Found:
    allowance, cast = trace.allowances[move], running.move

    def names_it(bonus: Bonus) -> bool:
        return any(share.source == source.name for share in bonus.shares)

    def adds_it(bonus: Bonus) -> bool:
        return names_it(bonus) or allowance.most < bonus.amount == allowance.likely + source.roll

    for bonus, fixed in breach(trace.bonuses[move], adds_it):
        dropped = cast.claim("dropped")
        ended = "it was dropped" if dropped and dropped.index < move.index else f"its {running.rounds} rounds"
        message = f"{move.actor} added the +{source.roll} of {source.name} after {ended}."
        fault = padded_roll(trace, move, bonus, fixed, source.roll, message)
        fault.show(dropped)
        fault.go_by(cast, about=["effect"])
        if not names_it(bonus):
            fault.assume(sheet_lists_all(trace, move.actor, "the bonus may come from something else"))
            fault.assume(buffs_are_listed(trace, move))
        fault.needs_window(cast.index, move.index, turn=not names_it(bonus))
        yield fault


def _overstayed(stun: Stun) -> Found:
    turn, move = stun.overstayed, stun.move
    if turn is None or stun.over or not turn.previous or turn.actions():
        return
    since, lost = min(turn.previous.start, turn.start), turn.moves[0]
    claims = [one for one in move.claims if one.claim == "stunned" and one.who == move.player]
    said = [one for one in claims if since <= one.index <= turn.end]
    if said or lost.kind == "stun-check":
        rounds = "1 round" if stun.rounds == 1 else f"{stun.rounds} rounds"
        message = f"The stun of {move.name} was kept up after its {rounds}."
        fault = Fault(move.player, said[-1] if said else lost.declared, message)
        fault.impact = Impact(f"{stun.victim} lost a turn that was theirs.", uncounted=True)
        fault.show(lost.declared)
        fault.go_by(move, may="last longer", about=["effect"])
        fault.doubt(f"{stun.victim} may have miscounted it themselves", unless=said)
        fault.needs_window(move.index, turn.start - 1)
        yield fault
