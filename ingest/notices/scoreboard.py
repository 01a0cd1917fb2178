"""How a fight stands, for the chat. It is made from the players' view alone."""

from typing import NamedTuple

from adjudicator.report import Ending, Fight, Standing
from ingest.notices.wording import Notice, plain
from ingest.public import PublicFight

_ENDINGS = {"knock-out": "was knocked out", "escape": "escaped", "surrender": "gave up"}
_MOST_FIGHTERS = 12
# A hit still waits for its damage.
_UNDECIDED = (None, "tie", "hit")


class Turn(NamedTuple):
    round: int
    who: str | None
    # Who comes next, if this turn is still being rolled.
    then: str | None = None


def scoreboard(title: str, fight: PublicFight, link: str | None, *, is_over: bool = False) -> Notice:
    lines = [how_it_ended(fight.ending, fight.rounds) if is_over else _turn(fight)]
    lines += map(_standing, fight.combatants[:_MOST_FIGHTERS])
    if rest := fight.combatants[_MOST_FIGHTERS:]:
        lines.append(f"… and {len(rest)} more, on the fight's page.")
    return Notice(f"📋 **{plain(title, 200)}**", "\n".join(lines), link=link)


def how_it_ended(ending: Ending, rounds: int) -> str:
    won = f"{plain(' and '.join(ending.winners), 200)} won. " if ending.winners else ""
    who, what = plain(ending.who or "Someone", 80), _ENDINGS.get(ending.kind)
    return won + (f"{who} {what} in round {rounds}." if what else f"Stopped in round {rounds}.")


def is_contested(fight: Fight) -> bool:
    """Who is in a fight is not sure before both sides have rolled, so until then the chat is not told."""
    return any(step.outcome for step in fight.trace)


def whose_turn(fight: PublicFight) -> Turn:
    last = fight.trace[-1]
    is_rolling = last.kind in ("attack", "escape") and last.damage is None and last.outcome in _UNDECIDED
    has_only_begun = all(step.free for step in fight.trace if step.turn == last.turn)
    if is_rolling or has_only_begun:
        return Turn(fight.rounds, last.actor, fight.next_up if fight.next_up != last.actor else None)
    is_round_over = len(fight.order) > 1 and fight.next_up == fight.order[0]
    return Turn(fight.rounds + is_round_over, fight.next_up)


def _turn(fight: PublicFight) -> str:
    if fight.ending.kind != "unfinished":
        return f"Round {fight.rounds}. The fight may be over."
    turn = whose_turn(fight)
    if turn.who is None:
        return f"Round {turn.round}. Turn: unknown."
    then = f", then {plain(turn.then, 80)}" if turn.then else ""
    return f"Round {turn.round}. Turn: **{plain(turn.who, 80)}**{then}."


def _standing(one: Standing) -> str:
    pools = [
        f"{name} unknown" if left is None else f"{left} {name}"
        for name, left in (("HP", one.hp), ("CP", one.cp))
    ]
    effects = [plain(effect, 60) for effect in one.effects]
    return f"- **{plain(one.name, 80)}**: {', '.join([*pools, *effects])}"
