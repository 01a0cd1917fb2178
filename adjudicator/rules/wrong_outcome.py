"""A hit, a defense or a check is claimed only when the rolls give it."""

from adjudicator.replay.clashes import Clash, Score
from adjudicator.replay.effects import Stun
from adjudicator.replay.impact import Impact, of_outcome
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule
from adjudicator.rules.kit.premises import entry_says_all, sheet_is_current
from adjudicator.scoresheet import STRIKES, Fact, Mentioned


def check(trace: Trace) -> Found:
    for clash in trace.all_clashes():
        loser = clash.other(clash.favourite) if clash.favourite else None
        if (
            loser
            and clash.answer.kind not in ("spot", "stop")
            and len(clash.action.throws) == len(clash.answer.throws)
        ):
            yield from _claimed(trace, clash, loser)
    for stun in trace.effects.stuns:
        for move in stun.checks:
            yield from _passed(trace, stun, move)


def _claimed(trace: Trace, clash: Clash, loser: Move) -> Found:
    winner = clash.other(loser)
    mine, theirs = clash.scores[loser], clash.scores[winner]
    won, lost = ("hit", "miss") if loser.kind in STRIKES else ("miss", "hit")
    words = [one for one in (loser if loser.kind in STRIKES else winner).claims if one.who == loser.player]
    claim = clash.claim if clash.winner is loser else next((one for one in words if one.claim == won), None)
    taken_back = next(
        (one for one in reversed(words) if one.claim == lost and claim and one.index > claim.index), None
    )
    # Where bonuses went unsaid, the players know the totals better than the log does.
    if (
        claim is None
        or not (clash.winner is loser or taken_back)
        or mine.most > min(theirs.likely, max(theirs.throw.total, theirs.least))
        or len(trace.clashes[clash.action]) > 1
    ):
        return
    beside = [one for one in trace.turn_of[loser].moves if one.kind == "attack" and one.throws]
    yield Fault(
        actor=loser.player,
        at=claim,
        facts=[*clash.proof_for(winner, trace.options.total_cap), *loser.dice[:1], clash.action.declared],
        context=clash.rolls,
        premises=[
            Premise("not every bonus was stated", clash.surely_wins(winner)),
            Premise(
                "they also give a number that would have won", not _names_more(trace, mine, theirs, claim)
            ),
            Premise(
                "it may have hit somebody else",
                not clash.action.has_trait("area") or len(trace.scoresheet.fighters) == 2,
            ),
            Premise("nothing that followed shows it played that way", clash.is_played_for(loser)),
            None
            if mine.throw.totals or mine.throw.rolled.shares
            else sheet_is_current(trace, loser.actor, ["roll"]),
            Premise(
                "there were several attacks, and the claim may be about another",
                not any(one.index == clash.action.index for one in beside if one is not clash.action),
            ),
        ],
        absences=[Absence(clash.action.index, claim.index, [loser.player])],
        move=loser,
        corrected=taken_back,
        impact=of_outcome(trace, loser, winner),
        message=f"{loser.actor} claimed {'a hit' if loser.kind in STRIKES else 'a successful defense'} "
        f"with {mine.likely} against {theirs.likely}.",
    )


def _names_more(trace: Trace, mine: Score, theirs: Score, claim: Fact) -> bool:
    if mine.throw.last.hard and mine.throw.totals:
        return False
    rolled = mine.throw.rolled
    said = (one for one in trace.facts(Mentioned, rolled.index + 1, claim.index - 1) if one.who == rolled.who)
    return any(
        theirs.likely < value <= rolled.value + trace.options.total_cap
        for one in said
        for value in one.values
    )


def _passed(trace: Trace, stun: Stun, move: Move) -> Found:
    claim, throw = move.claim("passed", move.player), move.throws[-1] if move.throws else None
    if claim and throw and stun.dc is not None and throw.total < stun.dc:
        unsaid = 0 if throw.totals else trace.allowances[move].most
        yield Fault(
            actor=move.player,
            at=claim,
            facts=[throw.rolled, throw.last, *stun.move.facts],
            premises=[
                entry_says_all(stun.move, "have another DC", about=["roll", "effect"]),
                Premise(
                    "a bonus that was not stated may make up the difference", throw.total + unsaid < stun.dc
                ),
            ],
            move=move,
            corrected=move.claim("failed", move.player),
            impact=Impact(f"{move.actor} stays stunned.", uncounted=True),
            message=f"{move.actor} claimed a passed check with {throw.total} against DC {stun.dc}.",
        )


RULE = Rule("wrong-outcome", check, yields_to=("reroll-bonus", "unearned-reroll"))
