"""The logs and rosters that the engine's benchmarks judge. Each comes from a fixed seed."""

import re
from random import Random

from tests.adjudicator.generator import legal_fights

_STAMP = "[CHAT WINDOW TEXT] [Sat Apr 03 20:00:20] "
_NOISE = (
    "Bandit attacks {name} : *hit* : ({low} + 9 = {high})",
    "{name} damages Bandit: {low} ({low} Physical)",
    "{name} : Fortitude Save : *success* : ({low} + 9 = {high} vs. DC: 12)",
    "Experience Points Gained:  {high}",
    "Acquired Item: {name}",
    "{name} uses item's special power.",
    "[Server] You are now in a No PVP area.",
    "{name} has joined as a player..",
)
# As in a real client log of an evening's play, about one line in six is chat.
_CHAT_SHARE = 0.16


def made_up_word(dice: Random) -> str:
    return "".join(dice.choice("bdgkmnprstvz") + dice.choice("aeiou") for _ in range(4))


def fights(count: int, rounds: int = 8) -> tuple[str, str]:
    """A log and its roster. No two emotes are alike, so that no cache makes them cheap."""
    dice = Random(1)
    made = legal_fights(1, fights=count, rounds=rounds)
    return re.sub(r"\*(?=\s|$)", lambda _: f" by the {made_up_word(dice)}*", made.log), made.roster


def with_more_jutsu(roster: str, count: int) -> str:
    """The roster, with its list of jutsu filled up to `count`."""
    dice = Random(1)
    listed = roster.partition("\njutsu:")[2].count("\n- name:")
    return roster + "".join(
        f"- {{name: {made_up_word(dice).title()} {dice.choice(['Palm', 'Kick', 'Wall', 'Storm'])}, "
        "categories: [offensive], damage: 1d6, cp: 4}\n"
        for _ in range(count - listed)
    )


def noisy_evening(size: int) -> str:
    """A client log of about `size` bytes, mostly the game's own messages, with no fight in it."""
    dice = Random(1)
    lines: list[str] = []
    while size > 0:
        name, low = dice.choice(["Akane", "Botan", "Chie", "Daiki"]), dice.randint(1, 20)
        if dice.random() < _CHAT_SHARE:
            text = f"{name}: I think the {made_up_word(dice)} is over that way."
        else:
            text = dice.choice(_NOISE).format(name=name, low=low, high=low + 9)
        lines.append(f"{_STAMP}{text}\n")
        size -= len(lines[-1])
    return "".join(lines)
