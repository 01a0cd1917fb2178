"""A lasting effect applies once in a round, and only while it lasts."""

from adjudicator.faults import Fault, Found, Rule, lacks_jutsu
from adjudicator.impact import impact_of_roll
from adjudicator.replay.bonuses import bonuses_of, source_of
from adjudicator.replay.effects import Dot, Tick
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    for dot in trace.effects.all_dots:
        yield from _ticks(trace, dot)
    for move in trace.moves:
        if trace.boosts[move].lapsed:
            yield from _buff(trace, move)
    for stun in trace.effects.all_stuns:
        shook_off = (
            stun.overstayed is not None
            and len(stun.lost_turns) <= (stun.rounds or 0)
            and any(check.event is stun.overstayed for check in stun.checks)
        )
        if stun.overstayed and stun.rounds and not stun.over and not shook_off:
            said = [
                event
                for event in trace.between(stun.lost_turns[stun.rounds - 1].index + 1, stun.overstayed.index)
                if event.who == stun.move.actor and "stun" in event.said.said
            ]
            yield Fault(
                actor=stun.move.actor,
                event=said[-1] if said else stun.overstayed,
                evidence=[stun.move.event, stun.overstayed],
                order=True,
                jutsu=[stun.move.use] if stun.move.jutsu else [],
                impact=f"{stun.victim} lost a turn that was theirs.",
                doubt=None if said else f"{stun.victim} may have miscounted it themselves",
                message=(
                    f"The stun of {stun.move.name} was kept up after its {stun.rounds} "
                    f"round{'s' * (stun.rounds != 1)}."
                ),
            )


def _ticks(trace: Trace, dot: Dot) -> Found:
    move = dot.move
    if move.use and dot.rounds is None:
        yield lacks_jutsu(move.use, "dot")
    own = [tick for tick in dot.ticks if tick.statement.event.who == move.actor and tick.turn > 0]
    later: list[Tick] = list({tick.statement.event: tick for tick in reversed(own)}.values())[::-1]
    allowed = None if dot.rounds is None else dot.rounds - trace.options.landing_counts_as_round
    for count, tick in enumerate(later, 1):
        event = tick.statement.event
        if allowed is not None and tick.turn > allowed:
            message = (
                f"{move.actor} applied {move.name} in round "
                f"{tick.turn + dot.rounds - allowed if dot.rounds else 0}, though it lasts {dot.rounds}."
            )
            doubt = (
                None
                if count > allowed
                or (
                    trace.is_steady(move.event, event)
                    and (
                        later[count - 2].turn == allowed
                        if count > 1
                        else "last" not in tick.statement.sum.clause.words
                    )
                )
                else "it may make up for a tick that was forgotten"
            )
        elif count > tick.turn and not dot.over and later[count - 2].turn == tick.turn:
            message = f"{move.actor} applied {move.name} twice in one round."
            doubt = (
                "one of the two may only repeat the other, or come early"
                if {"again", "second", "another", "twice"}.isdisjoint(tick.statement.sum.clause.words)
                else None
            )
        else:
            continue
        yield Fault(
            actor=move.actor,
            event=event,
            evidence=[move.event, *(one.statement.event for one in later[: count - 1])],
            order=True,
            jutsu=[move.use] if move.jutsu else [],
            marks=[(event, tick.statement.sum.span)],
            doubt=doubt,
            message=message,
            impact=f"{dot.victim} keeps {tick.statement.sum.value} {dot.pool.upper()}.",
        )
        return


def _buff(trace: Trace, move: Move) -> Found:
    boosts = trace.boosts[move]
    bonuses = bonuses_of(trace, move)
    for running, source in boosts.lapsed:
        if not bonuses or not source.roll or running.move.jutsu is None or not running.move.jutsu.active:
            continue
        bonus = bonuses[-1]
        named = any(
            source_of(term.label, [source]) and not source_of(term.label, [*boosts.passives, *boosts.others])
            for term in bonus.terms
        )
        named |= (
            any(source.name in one.names for one in bonus.event.said.named)
            and bonus.amount > boosts.likely + boosts.penalty
        )
        implied = (
            boosts.has_sheet
            and not boosts.unlisted
            and bonus.amount == boosts.likely + boosts.penalty + source.roll
        )
        if (running.dropped and running.dropped.index >= move.event.index) or not (named or implied):
            continue
        if not named and any(one.roll == source.roll for one in boosts.unlit):
            continue
        if not named and not trace.is_steady(running.move.event, bonus.event):
            continue
        ended = "it was dropped" if running.dropped else f"its {running.move.jutsu.rounds} rounds"
        yield Fault(
            actor=move.actor,
            event=bonus.event,
            evidence=[running.move.event, running.dropped],
            moves=[move],
            jutsu=[running.move.use],
            marks=[(bonus.event, bonus.span)],
            order=True,
            sheet=not named,
            impact=impact_of_roll(trace, move, bonus.total - source.roll),
            doubt=bonus.doubt
            or (f"{source.name} may not have been dropped" if running.dropped and not named else None),
            message=f"{move.actor} added the +{source.roll} of {source.name} after {ended}.",
        )


RULE = Rule("effect-timing", check, topics=("tick", "stun"), yields_to=("total-bonus-cap",))
