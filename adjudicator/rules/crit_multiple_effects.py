"""One crit raises one effect."""

from adjudicator.amounts import dice_of
from adjudicator.events import Event
from adjudicator.faults import Fault, Found, Rule, lacks_jutsu
from adjudicator.replay.effects import effect_rounds, stated
from adjudicator.replay.harm import breakdown_of, crit_claim, damage_sources
from adjudicator.replay.moves import STRIKES, Tally
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    for move in trace.moves:
        if move.kind not in STRIKES or not move.throws or crit_claim(move) is None:
            continue
        if move.use and not move.jutsu:
            yield lacks_jutsu(move.use, "stun")
        raised: list[tuple[str, Event]] = []
        last = move.damage.tallies[-1] if move.damage and move.damage.tallies else None
        own = breakdown_of(trace, move).own
        most = (own or 0) + sum(dice_of(source.damage).most for source in damage_sources(trace.boosts[move]))
        if last and (
            last.sum.factor
            or last.before_crit
            or (own is not None and (last.total > most or _follows_crit(last, own)))
        ):
            raised.append(("damage", last.event))
        carried = any(dot.move is move and dot.over for dot in trace.effects.all_dots)
        for topic, name, listed in effect_rounds(move):
            claim = stated(move, "rounds", topic)
            if claim and claim.sum.value > listed and not carried:
                raised.append((name, claim.event))
        if len(raised) > 1:
            events = [event for _, event in raised]
            yield Fault(
                actor=move.actor,
                event=max(events, key=lambda event: event.index),
                evidence=[move.throws[0].event, *events],
                moves=[move],
                jutsu=[move.use],
                impact=f"{move.actor} has to choose one of them.",
                message=(
                    f"{move.actor}'s crit raised both the {raised[0][0]} and the {raised[1][0]}. "
                    "It may raise one."
                ),
            )


def _follows_crit(tally: Tally, own: int) -> bool:
    """ "Crit, so 12": the crit is given as the reason for a number that is half as much again."""
    return (
        "crit" in tally.event.said.said
        and tally.sum.totalled
        and not tally.terms
        and tally.total >= 1.5 * own
    )


RULE = Rule("crit-multiple-effects", check, topics=("crit",), yields_to=("false-crit",))
