"""Logs of odd shapes, each made at any size. None may take more than linear time."""

from collections.abc import Callable
from random import Random

from benchmarks.nights import made_up_word

_OPENING = """Ren: ((init 14))
Mai: ((init 9))
Ren: *lunges at Mai* [Iron Knee]
Ren: Strength Check, Roll 1d20: 14 + Modifier: 3 = Total: 17
Mai: *dodges*
Mai: Dexterity Check, Roll 1d20: 4 + Modifier: 3 = Total: 7
"""
_NAMES = ("Ren", "Mai")
_TALK = (
    *("crit", "hit", "miss", "stunned for 2 rounds", "ticks for 3", "8 dmg", "I stack", "can I reroll?"),
    *("sure", "oops", "30 hp", "4 cp", "+12", "I hide", "counter", "free action", "my turn"),
)
Piece = Callable[[int, Random], str]


def _d20(who: str, dice: Random) -> str:
    face = dice.randint(1, 20)
    return f"{who}: Dexterity Check, Roll 1d20: {face} + Modifier: 3 = Total: {face + 3}\n"


def _sum(dice: Random) -> str:
    first, added = dice.randint(1, 30), dice.randint(1, 9)
    return f"{first} + {added} = {first + added}"


def _jutsu(dice: Random) -> str:
    return f"[{made_up_word(dice).title()} {made_up_word(dice).title()}]"


def _talk(dice: Random) -> str:
    return ", ".join(dice.sample(_TALK, 2))


def _exchange(number: int, dice: Random, tag: str, after: str = "") -> str:
    one, other = _NAMES[number % 2], _NAMES[1 - number % 2]
    return (
        f"{one}: *strikes at {other}* {tag}\n{_d20(one, dice)}{other}: *dodges*\n{_d20(other, dice)}{after}"
    )


# The lines that follow the opening of a fight, by their number.
LINES: dict[str, Piece] = {
    "d20s with no emotes": lambda n, dice: _d20(_NAMES[n % 2], dice),
    "one player's d20s": lambda n, dice: _d20("Ren", dice),
    "damage dice": lambda n, dice: f"Ren: Roll 1d6: {n % 6 + 1} = Total: {n % 6 + 1}\n",
    "loose sums": lambda n, dice: f"{_NAMES[n % 2]}: (({_sum(dice)}))\n",
    "stated HP": lambda n, dice: f"{_NAMES[n % 2]}: (({dice.randint(1, 90)} hp))\n",
    "ever-new jutsu": lambda n, dice: _exchange(n, dice, _jutsu(dice)),
    "jutsu with no rolls": lambda n, dice: f"{_NAMES[n % 2]}: *strikes* {_jutsu(dice)}\n",
    "a fault in each turn": lambda n, dice: _exchange(n, dice, "[Iron Knee]", f"{_NAMES[n % 2]}: ((+15))\n"),
    "natural 20s": lambda n, dice: f"{_NAMES[n % 2]}: *hits* [Iron Knee]\n{_NAMES[n % 2]}: d20: 20\n",
    "claims and talk": lambda n, dice: _exchange(
        n, dice, "[Iron Knee]", f"{dice.choice(_NAMES)}: (({_talk(dice)}))\n"
    ),
    "plain moves": lambda n, dice: f"{_NAMES[n % 2]}: (({dice.choice(('I stack', 'I hide', 'I pass'))}))\n",
    "many jutsu at once": lambda n, dice: _exchange(n, dice, " ".join(_jutsu(dice) for _ in range(8))),
    "chat": lambda n, dice: f"{_NAMES[n % 2]}: ok {made_up_word(dice)}\n",
    "ever-new speakers": lambda n, dice: f"{made_up_word(dice).title()}: *waves*\n{_d20('Ren', dice)}",
}
# The pieces of one long message.
WORDS: dict[str, Piece] = {
    "numbers": lambda n, dice: f"{dice.randint(1, 99)} ",
    "sums": lambda n, dice: f"{_sum(dice)}, ",
    "terms": lambda n, dice: f"+{n % 9} +1 +2 hp, ",
    "typed rolls": lambda n, dice: f"1d20+2 = {dice.randint(3, 22)} ",
    "bracketed names": lambda n, dice: f"{_jutsu(dice)} ",
    "emotes and tags": lambda n, dice: f"*kicks* {_jutsu(dice)} ",
    "questions": lambda n, dice: "is that so, is that all? ",
}


def many_lines(shape: str, count: int, *, rolling: bool = False) -> str:
    """With `rolling`, dice keep coming, so that no line is too far from them to be read."""
    dice = Random(1)
    return _OPENING + "".join(
        LINES[shape](number, dice) + (_d20("Mai", dice) if rolling and not number % 400 else "")
        for number in range(count)
    )


def long_messages(shape: str, characters: int) -> str:
    dice = Random(1)
    text = "".join(WORDS[shape](number, dice) for number in range(characters // 2))[:characters]
    return f"{_OPENING}Ren: {text}\n{_d20('Ren', dice)}Mai: *strikes* {text[:-10]}\n{_d20('Mai', dice)}"
