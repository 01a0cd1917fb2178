"""The logs and rosters that the engine's benchmarks judge. Each comes from a fixed seed."""

import re
from datetime import datetime, timedelta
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
_DUO = """
characters:
  - {name: Ren, level: 15, hp: 40, cp: 40, mods: {str: 10, dex: 10}}
  - {name: Mai, level: 15, hp: 40, cp: 40, mods: {str: 10, dex: 10}}
jutsu:
  - {name: Iron Knee, branch: taijutsu, categories: [offensive], cp: 4, damage: 1d6}
"""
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


def short_fights(messages: int) -> tuple[str, str]:
    """A log and its roster: a fight of two turns every two hours, each with one bonus over the cap."""
    dice = Random(1)
    lines: list[str] = []
    moment = datetime(2025, 1, 1)
    while len(lines) < messages:
        moment += timedelta(hours=2)
        for line in _short_fight(dice):
            moment += timedelta(seconds=20)
            lines.append(f"[CHAT WINDOW TEXT] [{moment:%a %b %d %H:%M:%S}] {line}\n")
    return "".join(lines), _DUO


def _short_fight(dice: Random) -> list[str]:
    def d20(who: str, stat: str, face: int) -> str:
        return f"{who}: {stat} Check, Roll 1d20: {face} + Modifier: 10 = Total: {face + 10}"

    high, low, damage = dice.randint(10, 18), dice.randint(2, 9), dice.randint(1, 6)
    return [
        f"Ren: ((init {high + 10}))",
        f"Mai: ((init {low + 10}))",
        f"Ren: *drives a knee at Mai by the {made_up_word(dice)}* [Iron Knee]",
        d20("Ren", "Strength", high),
        f"Ren: (({high + 10} + 14 = {high + 24}))",
        f"Mai: *dodges behind the {made_up_word(dice)}*",
        d20("Mai", "Dexterity", low),
        f"Ren: Roll 1d6: {damage} = Total: {damage}",
        f"Mai: (({40 - damage} hp))",
        f"Mai: *kicks at Ren over the {made_up_word(dice)}* [Iron Knee]",
        d20("Mai", "Strength", low),
        f"Ren: *ducks under the {made_up_word(dice)}*",
        d20("Ren", "Dexterity", high),
        "Mai: ((I yield))",
    ]
