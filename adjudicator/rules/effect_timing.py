"""A lasting effect applies once in a round, and only while it lasts."""

from adjudicator.replay.bonuses import Bonus
from adjudicator.replay.effects import Dot, Stun
from adjudicator.replay.impact import Impact, of_roll
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule, breach
from adjudicator.rules.kit.premises import buffs_are_listed, entry_says_all, sheet_lists_all, unlisted
from adjudicator.scoresheet import Said, Stated


def check(trace: Trace) -> Found:
    for dot in trace.effects.dots:
        yield from unlisted([dot.move], "dot")
        yield from _ticks(trace, dot)
    for move in trace.moves:
        yield from _buff(trace, move)
    for stun in trace.effects.stuns:
        yield from _stun(trace, stun)


def _ticks(trace: Trace, dot: Dot) -> Found:
    move, landing = dot.move, trace.turn_of[dot.move]
    said = trace.facts(Said, landing.end, max(one.index for one in move.ticks)) if move.ticks else ()
    amended = {one.index for one in said if one.act == "amends"}
    later = [one for one in move.ticks if one.index > landing.end and one.index not in amended]
    ticks = list({one.index: one for one in reversed(later)}.values())[::-1]
    since = [
        turn
        for turn in trace.turns[landing.number : landing.number + 40 * bool(ticks)]
        if turn.actor == move.player
    ]
    for count, tick in enumerate(ticks, 1):
        turns = sum(turn.start <= tick.index for turn in since)
        if dot.later is not None and turns > dot.later and not dot.ended:
            rounds = dot.later + trace.options.landing_counts_as_round
            message = f"{move.actor} applied {move.name} after its {rounds} rounds."
            premise = Premise("it may make up for a tick that was forgotten", count > dot.later)
        elif (
            count > max(turns, 1)
            and not dot.over
            and trace.turn_at(ticks[count - 2].index) is trace.turn_at(tick.index)
        ):
            message = f"{move.actor} applied {move.name} twice in one round."
            counted = any(
                one.about == dot.victim for one in trace.facts(Stated, ticks[count - 2].index, tick.index)
            )
            premise = Premise("one of the two may only repeat the other, or come early", counted)
        else:
            continue
        yield Fault(
            actor=move.player,
            at=tick,
            facts=[*move.facts, *ticks[: count - 1]],
            premises=[premise, entry_says_all(move, "last longer", about=["effect"])],
            absences=[Absence(move.index, tick.index, [])],
            impact=Impact(
                f"{dot.victim} keeps {tick.value} {dot.gauge.upper()}.",
                {dot.victim: tick.value * (dot.gauge == "hp")},
            ),
            message=message,
        )
        return


def _buff(trace: Trace, move: Move) -> Found:
    allowance, bonuses = trace.allowances[move], trace.bonuses[move]
    for running, source in allowance.lapsed:

        def uses(bonus: Bonus) -> bool:
            named = any(share.source == source.name for share in bonus.shares)
            return source.roll > 0 and (
                named or allowance.most < bonus.amount == allowance.likely + source.roll
            )

        for bonus, fixed in breach(bonuses, uses):
            dropped, named = (
                running.move.claim("dropped"),
                any(one.source == source.name for one in bonus.shares),
            )
            ended = (
                "it was dropped" if dropped and dropped.index < move.index else f"its {running.rounds} rounds"
            )
            yield Fault(
                actor=move.player,
                at=bonus.fact,
                facts=[*running.move.facts, move.throws[0].rolled],
                context=[dropped],
                premises=[
                    entry_says_all(running.move, about=["effect"]),
                    None
                    if named
                    else sheet_lists_all(trace, move.actor, "the bonus may come from something else"),
                    None if named else buffs_are_listed(trace, move),
                ],
                absences=[Absence(running.move.index, move.index, [], turn=not named)],
                move=move,
                legal=bonus.total - source.roll,
                corrected=fixed.fact if fixed else None,
                impact=of_roll(trace, move, bonus.total - source.roll),
                message=f"{move.actor} added the +{source.roll} of {source.name} after {ended}.",
            )


def _stun(trace: Trace, stun: Stun) -> Found:
    turn, move = stun.overstayed, stun.move
    if turn is None or stun.over or not turn.previous or turn.actions():
        return
    since = min(turn.previous.start, turn.start)
    said = [
        one
        for one in move.claims
        if one.claim == "stunned" and one.who == move.player and since <= one.index <= turn.end
    ]
    if said or turn.moves[0].kind == "stun-check":
        yield Fault(
            actor=move.player,
            at=said[-1] if said else turn.moves[0].declared,
            facts=move.facts,
            context=[turn.moves[0].declared],
            premises=[
                entry_says_all(move, "last longer", about=["effect"]),
                Premise(f"{stun.victim} may have miscounted it themselves", bool(said)),
            ],
            absences=[Absence(move.index, turn.start - 1, [])],
            impact=Impact(f"{stun.victim} lost a turn that was theirs.", uncounted=True),
            message=f"The stun of {move.name} was kept up after its {stun.rounds} "
            f"round{'s' * (stun.rounds != 1)}.",
        )


RULE = Rule("effect-timing", check, topics=("tick", "stun"), yields_to=("total-bonus-cap",))
