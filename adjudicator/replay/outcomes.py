"""Who won each clash: by the dice, and as the players took it."""

from typing import Literal

from msgspec import Struct

from adjudicator.amounts import dice_of
from adjudicator.events import Event
from adjudicator.replay.boosts import Boosts
from adjudicator.replay.moves import Move, Throw
from adjudicator.rulesets.model import Options

Side = Literal["action", "answer", "tie"]


class Clash(Struct, eq=False):
    action: Move
    answer: Move
    # The totals that decide it, as far as they are known.
    totals: tuple[int, int]
    # None where bonuses that nobody stated could turn it.
    by_dice: Side | None
    played: Side
    # Whether the players showed how they took it, or the dice leave no doubt.
    sure: bool

    @property
    def winner(self) -> Move | None:
        return {"action": self.action, "answer": self.answer}.get(self.played)

    @property
    def loser(self) -> Move | None:
        return {"action": self.answer, "answer": self.action}.get(self.played)

    @property
    def rerolls(self) -> list[tuple[Throw, Throw]]:
        ours, theirs = (
            [throw for throw in move.throws if throw.role == "tie"] for move in (self.action, self.answer)
        )
        return list(zip(ours, theirs, strict=False))

    def side(self, move: Move) -> Side:
        return "action" if move is self.action else "answer"

    def other(self, move: Move) -> Move:
        return self.answer if move is self.action else self.action


def settle(action: Move, answer: Move, boosts: dict[Move, Boosts], options: Options) -> Clash | None:
    if action.throw is None or answer.throw is None:
        return None
    ours, theirs = _range(action, answer, boosts, options), _range(answer, action, boosts, options)
    by_dice: Side | None = None
    if ours[0] > theirs[2]:
        by_dice = "action"
    elif ours[2] < theirs[0]:
        by_dice = "answer"
    elif ours[0] == ours[2] == theirs[0] == theirs[2]:
        by_dice = "tie"
    shown = _as_shown(action, answer)
    if (
        shown == "answer"
        and by_dice == "action"
        and all(one.event.who == action.actor for one in action.verdicts)
        and action.stun_claim
    ):
        shown = None
    likely: Side = "action" if ours[1] > theirs[1] else "answer" if ours[1] < theirs[1] else "tie"
    rolls_damage = (
        action.basic or action.use is None or bool(action.jutsu and dice_of(action.jutsu.damage).sides)
    )
    if action.kind == "attack" and rolls_damage and not action.damage and likely == "action":
        likely = "answer"
    played = shown or by_dice or likely
    if played == "tie":
        winners = [move for move in (action, answer) if boosts[move].wins_ties]
        played = played if len(winners) != 1 else "action" if winners[0] is action else "answer"
    return Clash(action, answer, (ours[1], theirs[1]), by_dice, played, sure=bool(shown or by_dice))


def _range(move: Move, other: Move, boosts: dict[Move, Boosts], options: Options) -> tuple[int, int, int]:
    """The least, the likeliest and the most that the deciding roll can be."""
    first = move.throw
    assert first
    ties = [throw for throw in move.throws if throw.role == "tie"]
    if ties and any(throw.role == "tie" for throw in other.throws):
        last = ties[-1]
        if not options.reroll_keeps_bonuses:
            return last.natural, last.natural, last.natural
        if last.complete:
            return last.total, last.total, last.total
        if first.complete:
            total = last.natural + first.total - first.natural
            return total, total, total
        first = last
    boost = boosts[move]
    if first.tallies and not first.tallies[-1].sure:
        return min(first.roll.total, first.total) - boost.penalty, first.total, first.total + boost.most
    if first.tallies or first.heard is not None or len(first.roll.terms) > 1:
        return first.total, first.total, first.total
    total = first.total
    if first.roll.modifier is None and not first.roll.terms:
        # A bare d20, to which the player adds even the stat in their head.
        return total, total + boost.likely, total + 40
    likely = 0 if first.roll.terms else boost.likely
    return total - boost.penalty, total + likely, total + boost.most


def _as_shown(action: Move, answer: Move) -> Side | None:
    if answer.kind == "spot":
        found, hidden = action.remarked("found"), action.remarked("hidden")
        return None if bool(found) == bool(hidden) else "answer" if found else "action"
    if answer.kind in ("counter", "stop") and bool(answer.damage) != bool(action.damage):
        return "answer" if answer.damage else "action" if len(action.answers) == 1 else None
    if answer.kind == "cover":
        later = action.answers[action.answers.index(answer) + 1 :]
        if any(other.throws for other in later):
            return "action"
    if answer.kind in ("counter", "stop") or sum(other.kind != "cover" for other in action.answers) > 1:
        return None
    damage = action.damage
    last = action.verdicts[-1] if action.verdicts else None
    if (
        damage
        and damage.events
        and not (last and not last.hit and last.event.index > damage.events[-1].index)
        # Some roll damage together with the attack, before anyone knows whether it hits.
        and (damage.events[-1].index > answer.throws[0].event.index or damage.taken)
    ):
        return "action"
    if last and last.event.index > answer.throws[0].event.index:
        return "action" if last.hit else "answer"
    return None


def claim_of(clash: Clash) -> Event | None:
    """The message with which the winner took the win: their word, or their damage."""
    winner = clash.winner
    if winner is None:
        return None
    after = max(move.throws[-1].event.index for move in (clash.action, clash.answer))
    hit = winner is clash.action
    claims = [verdict.event for verdict in clash.action.verdicts if verdict.hit == hit]
    claims += winner.damage.events if winner.damage else []
    claims = [event for event in claims if event.index > after]
    own = [event for event in claims if event.who == winner.actor]
    return min(own or claims, key=lambda event: event.index, default=None)


def own_claim(clash: Clash) -> Event | None:
    """The winner's own claim. After a second try it is the reroll that is in question, so there is none."""
    claim, winner = claim_of(clash), clash.winner
    if claim is None or winner is None or claim.who != winner.actor:
        return None
    return None if any(throw.role == "again" for throw in winner.throws) else claim


def evidence_of(clash: Clash) -> list[Event]:
    """Every roll and stated total of both sides."""
    throws = (*clash.action.throws, *clash.answer.throws)
    return [event for throw in throws for event in (throw.event, *(tally.event for tally in throw.tallies))]
