"""A hit, a defense or a check is claimed only when the rolls give it."""

from adjudicator.events import Event
from adjudicator.faults import Fault, Found, Rule
from adjudicator.impact import impact_of_outcome
from adjudicator.replay.moves import STRIKES, Move
from adjudicator.replay.outcomes import Clash, evidence_of, own_claim
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    for clash in trace.all_clashes():
        winner, loser = clash.winner, clash.loser
        if (
            winner is None
            or loser is None
            or clash.answer.kind in ("spot", "stop")
            or clash.by_dice in ("tie", clash.played)
        ):
            continue
        mine, theirs = clash.totals if winner is clash.action else clash.totals[::-1]
        claim = own_claim(clash)
        if claim is None:
            continue
        stated = winner.throw is not None and winner.throw.complete
        if clash.by_dice is None and not (stated and loser.throw and mine < min(theirs, loser.throw.total)):
            continue
        several = (
            len(trace.scene.exchange_of(clash.action)) > 1
            and sum(bool(move.throws) for move in trace.scene.exchange_of(clash.action)) > 1
        )
        doubt = "not every bonus was stated" if clash.by_dice is None else None
        if _gave_more(trace, winner, claim, theirs):
            doubt = f"{winner.actor} also gave a higher number, which could not be placed"
        if several and any(
            one.played != clash.played or one.by_dice == clash.played
            for move in trace.scene.exchange_of(clash.action)
            for one in trace.clashes.get(move, ())
            if one is not clash
        ):
            doubt = "there were several attacks, and the claim may be about another"
        yield Fault(
            actor=winner.actor,
            event=claim,
            evidence=evidence_of(clash),
            moves=[winner, loser],
            doubt=doubt,
            sheet=not stated,
            order=True,
            impact=impact_of_outcome(trace, winner, loser),
            message=(
                f"{winner.actor} claimed {'a hit' if winner.kind in STRIKES else 'a successful defense'} "
                f"with {mine} against {theirs}."
            ),
        )
    for clash in trace.all_clashes():
        yield from _taken_back(clash)
    for stun in trace.effects.all_stuns:
        for move in stun.checks:
            passed = move.remarked("passed", move.actor) or move.remarked("freed", move.actor)
            throw = move.throw
            if (
                passed
                and throw
                and stun.dc is not None
                and throw.total < stun.dc
                and not move.remarked("failed")
            ):
                short = stun.dc - throw.total
                yield Fault(
                    actor=move.actor,
                    event=passed,
                    evidence=[throw.event],
                    moves=[move],
                    jutsu=[stun.move.use] if stun.move.jutsu else [],
                    doubt="a bonus that was not stated may make up the difference"
                    if not throw.complete and short <= trace.boosts[move].most
                    else None,
                    impact=f"{move.actor} stays stunned.",
                    message=f"{move.actor} claimed a passed check with {throw.total} against DC {stun.dc}.",
                )


def _gave_more(trace: Trace, winner: Move, claim: Event, needed: int) -> bool:
    placed = {tally.sum for throw in winner.throws for tally in throw.tallies}
    return any(
        needed < found.value <= needed + trace.options.total_cap and not found.unit and found not in placed
        for event in trace.between(winner.throws[0].event.index, claim.index)
        if event.who == winner.actor and event.roll is None
        for found in event.said.sums
    )


def _taken_back(clash: Clash) -> Found:
    loser, verdicts = clash.loser, clash.action.verdicts
    if loser is None or clash.by_dice != clash.played or len(verdicts) < 2:
        return
    first, last = verdicts[0], verdicts[-1]
    if first.event.who == loser.actor and first.hit == (loser is clash.action) != last.hit:
        yield Fault(
            actor=loser.actor,
            event=first.event,
            evidence=evidence_of(clash),
            moves=[loser],
            corrected=last.event,
            message=f"{loser.actor} claimed a result that the rolls did not give.",
        )


RULE = Rule("wrong-outcome", check, yields_to=("reroll-bonus", "unearned-reroll"))
