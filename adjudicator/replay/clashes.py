"""Sets an action's roll against each answer's: who won by the dice, and who won as it was played."""

from msgspec import Struct

from adjudicator.replay.allowances import Allowance
from adjudicator.replay.moves import Move, Throw
from adjudicator.rosters.index import is_full
from adjudicator.rulesets.model import Options
from adjudicator.scoresheet import STRIKES, Fact, Rolled

# What a modifier may be, for somebody with no sheet who rolls a bare die.
_ANY_MODIFIER = 20


class Score(Struct, frozen=True, gc=False):
    """What a roll comes to. Bonuses often go unsaid, so the log may only bound it."""

    least: int
    likely: int
    most: int
    throw: Throw


class Clash(Struct, eq=False):
    action: Move
    answer: Move
    scores: dict[Move, Score]
    rerolled: bool
    # Whom the dice favour. None is a tie.
    favourite: Move | None
    # As played, and the winner's own word or deed that shows it.
    winner: Move | None = None
    claim: Fact | None = None
    shown: bool = False

    def other(self, move: Move) -> Move:
        return self.answer if move is self.action else self.action

    def surely_wins(self, move: Move) -> bool:
        return self.scores[move].least > self.scores[self.other(move)].most

    def is_played_for(self, move: Move) -> bool:
        """Whether the damage that followed, or did not, shows this side taking the win."""
        other = self.other(move)
        if move.kind in STRIKES:
            return bool(move.dice or move.lasts or move.claim("stunned")) and not other.dice
        return not other.deals

    def proof_for(self, winner: Move, most_added: int) -> list[Fact]:
        """The rolls, with only those totals that the result depends on."""
        won, lost = self.scores[winner].throw, self.scores[self.other(winner)].throw
        proof: list[Fact] = [won.rolled, lost.rolled]
        if (
            won.rolled.value <= max(lost.rolled.value + most_added, lost.total)
            or lost.rolled.modifier is None
        ):
            proof.append(lost.last)
            if won.rolled.value <= self.scores[self.other(winner)].most:
                proof.append(won.last)
        return proof

    @property
    def rolls(self) -> list[Fact]:
        return [fact for score in self.scores.values() for fact in (score.throw.rolled, score.throw.last)]


def _score(move: Move, throw: Throw, allowance: Allowance, options: Options) -> Score:
    rolled, total, first = throw.rolled, throw.total, move.throws[0]
    if rolled.role == "tie" and not options.reroll_keeps_bonuses and not throw.totals:
        return Score(throw.natural, throw.natural, throw.natural, throw)
    if throw.totals or len(rolled.shares) > 1:
        return Score(total, total, total, throw)
    bare = rolled.modifier is None and not rolled.shares
    base = total + (allowance.fair or 0) if bare else total
    if throw.echoes:
        likely = throw.echoes[-1].value
    elif first.totals and not bare:
        likely = total + first.total - first.rolled.value
    elif rolled.shares:
        likely = total
    else:
        likely = base + min(allowance.likely, options.total_cap) + allowance.penalty
    most = base + _unsaid(move, rolled, allowance, options)
    return Score(min(total + allowance.penalty, likely), likely, max(most, likely), throw)


def _unsaid(move: Move, rolled: Rolled, allowance: Allowance, options: Options) -> int:
    """The most that its player may have added without saying so."""
    fair = allowance.fair
    unmodified = fair is None and rolled.modifier is None and not rolled.shares
    if is_full(move.sheet) and not (allowance.unlisted or unmodified):
        folded = max(rolled.shares[0].value - fair, 0) if rolled.shares and fair is not None else 0
        return allowance.shown - folded
    return options.total_cap + _ANY_MODIFIER if unmodified else options.total_cap


def clashes_of(action: Move, allowances: dict[Move, Allowance], options: Options) -> list[Clash]:
    clashes = [
        _clash(action, answer, allowances, options)
        for answer in action.answers
        if action.throws and answer.throws and not answer.void
    ]
    for clash in clashes:
        _follow_play(clash, clashes)
    return clashes


def _clash(action: Move, answer: Move, allowances: dict[Move, Allowance], options: Options) -> Clash:
    ties = {move: throw for move in (action, answer) for throw in move.throws if throw.rolled.role == "tie"}
    rerolled = len(ties) == 2
    ours = _score(action, ties[action] if rerolled else action.throws[0], allowances[action], options)
    theirs = _score(answer, ties[answer] if rerolled else answer.throws[0], allowances[answer], options)
    favourite = None if ours.likely == theirs.likely else action if ours.likely > theirs.likely else answer
    return Clash(action, answer, {action: ours, answer: theirs}, rerolled, favourite, winner=favourite)


def _follow_play(clash: Clash, beside: list[Clash]) -> None:
    """The dice decide, unless what followed shows that the players went another way."""
    favourite, (ours, theirs) = clash.favourite, clash.scores.values()
    rolled = max(ours.throw.rolled.index, theirs.throw.rolled.index)
    signs = {move: sign for move in clash.scores if (sign := _sign_of_winning(clash, move, rolled))}
    if len(beside) > 1 and any(one.favourite is clash.action for one in beside):
        # It beat somebody, which explains its damage.
        clash.shown = favourite is clash.answer or clash.action in signs
    elif signs and (winner := _played_as_winner(list(signs), favourite)):
        clash.winner, clash.shown = winner, True
        clash.claim = signs[winner] if signs[winner].who in (winner.player, winner.actor) else None


def _played_as_winner(claimants: list[Move], favourite: Move | None) -> Move | None:
    if len(claimants) == 1:
        return claimants[0]
    dealt = [move for move in claimants if move.kind in STRIKES and move.deals]
    return dealt[0] if len(dealt) == 1 else favourite


def _sign_of_winning(clash: Clash, move: Move, rolled: int) -> Fact | None:
    """The winner's own claim if there is one, or else anybody's."""
    calls = _calls(move, clash.other(move), rolled) if clash.action.claims or clash.answer.claims else {}
    if not calls and move.kind not in STRIKES:
        return None
    own = [call for call in calls if call.who == move.player]
    if own and not calls[own[-1]]:
        return None
    signs: list[Fact] = [call for call in own if calls[call]]
    if move.kind in STRIKES:
        signs += _effects_said(move, rolled)
        # Some roll their damage whether they hit or not.
        if all(calls.values()) and not clash.surely_wins(clash.other(move)):
            signs += [fact for fact in move.dice if fact.index > rolled]
        signs += [fact for fact in move.taken if fact.hard and not move.claim("miss", fact.who)]
    return signs[0] if signs else next(filter(calls.get, calls), None)


def _calls(move: Move, other: Move, rolled: int) -> dict[Fact, bool]:
    """Each "hit" or "miss" after the rolls, in order, and whether it gives this move the win."""
    calls = [
        one for one in (*move.claims, *other.claims) if one.claim in ("hit", "miss") and one.index > rolled
    ]
    calls.sort(key=lambda one: one.index)
    return {one: one.claim == ("hit" if one in move.claims else "miss") for one in calls}


def _effects_said(move: Move, rolled: int) -> list[Fact]:
    stuns = [one for one in move.claims if one.claim == "stunned"]
    # Damage that was rolled in advance is spoken of whether it lands or not.
    damages = () if move.dice and move.dice[0].index < rolled else move.damages
    said = (*damages, *move.lasts, *move.ticks[:1], *stuns)
    return [fact for fact in said if fact.index > rolled and (fact.hard or move.dice)]
