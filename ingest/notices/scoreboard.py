"""How a fight stands, for the chat. It is made from the players' view alone."""

from adjudicator.report import Ending, Standing
from ingest.notices.wording import Notice, plain
from ingest.public import PublicFight

_ENDINGS = {"knock-out": "was knocked out", "escape": "escaped", "surrender": "gave up"}
_MOST_FIGHTERS = 12
# A hit still waits for its damage.
_UNDECIDED = (None, "tie", "hit")


def scoreboard(title: str, fight: PublicFight, link: str | None, *, is_over: bool = False) -> Notice:
    lines = [how_it_ended(fight.ending, fight.rounds) if is_over else f"Round {fight.rounds}. {_turn(fight)}"]
    lines += map(_standing, fight.combatants[:_MOST_FIGHTERS])
    if rest := fight.combatants[_MOST_FIGHTERS:]:
        lines.append(f"… and {len(rest)} more, on the fight's page.")
    return Notice(f"📋 **{plain(title, 200)}**", "\n".join(lines), link=link)


def how_it_ended(ending: Ending, rounds: int) -> str:
    won = f"{plain(' and '.join(ending.winners), 200)} won. " if ending.winners else ""
    who, what = plain(ending.who or "Someone", 80), _ENDINGS.get(ending.kind)
    return won + (f"{who} {what} in round {rounds}." if what else f"Stopped in round {rounds}.")


def whose_turn(fight: PublicFight) -> tuple[str | None, str | None]:
    """Whose turn it is, and who comes next if that turn is still being rolled."""
    last = fight.trace[-1]
    is_rolling = last.kind in ("attack", "escape") and last.damage is None and last.outcome in _UNDECIDED
    has_only_begun = all(step.free for step in fight.trace if step.turn == last.turn)
    if not (is_rolling or has_only_begun):
        return fight.next_up, None
    return last.actor, fight.next_up if fight.next_up != last.actor else None


def _turn(fight: PublicFight) -> str:
    if fight.ending.kind != "unfinished":
        return "The fight may be over."
    now, then = whose_turn(fight)
    if now is None:
        return "Turn: unknown."
    return f"Turn: **{plain(now, 80)}**{f', then {plain(then, 80)}' if then else ''}."


def _standing(one: Standing) -> str:
    pools = [
        f"{name} unknown" if left is None else f"{left} {name}"
        for name, left in (("HP", one.hp), ("CP", one.cp))
    ]
    effects = [plain(effect, 60) for effect in one.effects]
    return f"- **{plain(one.name, 80)}**: {', '.join([*pools, *effects])}"
