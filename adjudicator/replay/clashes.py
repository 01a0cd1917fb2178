"""Sets an action's roll against each answer's: who won by the dice, and who won as it was played."""

from typing import NamedTuple

from msgspec import Struct

from adjudicator.replay.allowances import Allowance
from adjudicator.replay.bonuses import fair_modifier
from adjudicator.replay.moves import Move, Throw
from adjudicator.rosters.index import is_full
from adjudicator.rulesets.model import Options
from adjudicator.scoresheet import STRIKES, Fact

# What a modifier may be, for somebody with no sheet who rolls a bare die.
_ANY_MODIFIER = 20


class Score(NamedTuple):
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
    # As played, and the winner's own word or deed that shows it.
    winner: Move | None = None
    claim: Fact | None = None
    shown: bool = False

    def other(self, move: Move) -> Move:
        return self.answer if move is self.action else self.action

    @property
    def favourite(self) -> Move | None:
        """Whom the dice favour. None is a tie."""
        gap = self.scores[self.action].likely - self.scores[self.answer].likely
        return self.action if gap > 0 else self.answer if gap < 0 else None

    def surely_wins(self, move: Move) -> bool:
        return self.scores[move].least > self.scores[self.other(move)].most

    def is_played_for(self, move: Move) -> bool:
        """Whether the damage that followed, or did not, shows this side taking the win."""
        other = self.other(move)
        if move.kind in STRIKES:
            return bool(move.dice or move.lasts or move.claim("stunned")) and not other.dice
        return not (other.dice or other.damages)

    def proof_for(self, winner: Move, most_added: int) -> list[Fact]:
        """The rolls, with only those totals that the result depends on."""
        won, lost = self.scores[winner], self.scores[self.other(winner)]
        dice: list[Fact] = [won.throw.rolled, lost.throw.rolled]
        if (
            won.throw.rolled.value > lost.throw.rolled.value + most_added
            and lost.throw.rolled.modifier is not None
        ):
            return dice
        return [*dice, lost.throw.last, *[won.throw.last] * (won.throw.rolled.value <= lost.most)]

    @property
    def rolls(self) -> list[Fact]:
        return [fact for score in self.scores.values() for fact in (score.throw.rolled, score.throw.last)]


def score_of(move: Move, throw: Throw, allowance: Allowance, options: Options) -> Score:
    rolled, total = throw.rolled, throw.total
    if rolled.role == "tie" and not options.reroll_keeps_bonuses and not throw.totals:
        return Score(throw.natural, throw.natural, throw.natural, throw)
    if throw.totals or len(rolled.shares) > 1:
        return Score(total, total, total, throw)
    fair = fair_modifier(move, allowance)
    bare = rolled.modifier is None and not rolled.shares
    base = total + (fair or 0) * bare
    folded = max(rolled.shares[0].value - fair, 0) if rolled.shares and fair is not None else 0
    known = is_full(move.sheet) and not allowance.unlisted
    room = allowance.shown - folded if known else options.total_cap + _ANY_MODIFIER * (bare and fair is None)
    likely = base + (0 if rolled.shares else min(allowance.likely, options.total_cap) + allowance.penalty)
    first = move.throws[0]
    if throw is not first and first.totals and not bare:
        likely = total + first.total - first.rolled.value
    likely = throw.echoes[-1].value if throw.echoes else likely
    return Score(min(total + allowance.penalty, likely), likely, max(base + room, likely), throw)


def clashes_of(action: Move, allowances: dict[Move, Allowance], options: Options) -> list[Clash]:
    clashes = []
    for answer in action.answers if action.throws else ():
        if answer.throws and not answer.void:
            throws = {move: _deciding(move) for move in (action, answer)}
            rerolled = all(throw.rolled.role == "tie" for throw in throws.values())
            throws = throws if rerolled else {move: move.throws[0] for move in throws}
            scores = {
                move: score_of(move, throw, allowances[move], options) for move, throw in throws.items()
            }
            clashes.append(Clash(action, answer, scores, rerolled))
    for clash in clashes:
        _follow_play(clash, clashes)
    return clashes


def _deciding(move: Move) -> Throw:
    return next((throw for throw in reversed(move.throws) if throw.rolled.role == "tie"), move.throws[0])


def _follow_play(clash: Clash, beside: list[Clash]) -> None:
    """The dice decide, unless what followed shows that the players went another way."""
    clash.winner = favourite = clash.favourite
    explained = any(one is not clash and one.favourite is clash.action for one in beside)
    signs = {move: _sign_of_winning(clash, move) for move in (clash.action, clash.answer)}
    if explained or (len(beside) > 1 and favourite is clash.action):
        clash.shown = favourite is clash.answer or signs[clash.action] is not None
        return
    shown = [move for move, sign in signs.items() if sign]
    dealt = [move for move in shown if move.kind in STRIKES and (move.damages or move.dice or move.taken)]
    chosen = (
        shown if len(shown) == 1 else dealt if len(dealt) == 1 else [one for one in shown if one is favourite]
    )
    if chosen:
        sign = signs[chosen[0]]
        clash.winner, clash.shown = chosen[0], True
        clash.claim = sign if sign and sign.who in (chosen[0].player, chosen[0].actor) else None


def _sign_of_winning(clash: Clash, move: Move) -> Fact | None:
    """The winner's own claim if there is one, or else anybody's."""
    other = clash.other(move)
    rolled = max(score.throw.rolled.index for score in clash.scores.values())
    words = [(one, one.claim == "hit") for one in move.claims if one.claim in ("hit", "miss")]
    words += [(one, one.claim == "miss") for one in other.claims if one.claim in ("hit", "miss")]
    words = sorted((one for one in words if one[0].index > rolled), key=lambda one: one[0].index)
    own = [(fact, won) for fact, won in words if fact.who == move.player]
    if own and not own[-1][1]:
        return None
    deeds: list[Fact] = [fact for fact, won in own if won]
    if move.kind in STRIKES:
        said = (
            *move.damages,
            *move.lasts,
            *move.ticks[:1],
            *(one for one in move.claims if one.claim == "stunned"),
        )
        # A DM gives an NPC's damage as a bare number, and only if it hits.
        bare = move.player != move.actor and move.sheet is None and not clash.surely_wins(other)
        deeds += [fact for fact in said if fact.index > rolled and (fact.hard or move.dice or bare)]
        # Some roll their damage whether they hit or not.
        if not clash.surely_wins(other) and not any(not won for _, won in words):
            deeds += [fact for fact in move.dice if fact.index > rolled]
        taken = (fact for fact in move.taken if fact.hard or (move.sheet is None and fact.lone))
        deeds += [fact for fact in taken if not move.claim("miss", fact.who)]
    return next(iter(deeds or [fact for fact, won in words if won]), None)
