"""One thing that somebody did: said something, or rolled."""

import math

from msgspec import Struct

from parser.language.tags import Named
from parser.language.utterance import Utterance
from parser.messages import Message, Roll

HIDE_SKILLS = ("hide", "stealth", "move silently", "concealment")
SPOT_SKILLS = ("spot", "search", "listen", "perception")
SAVES = ("will", "reflex", "fortitude")


class Event(Struct, eq=False):
    index: int
    message: Message
    who: str
    dm: bool
    said: Utterance
    # For a roll, `said` is its label.
    roll: Roll | None = None
    # The names that this message puts forward as its own action, if the fight leaves room for one.
    tags: tuple[Named, ...] = ()
    # What it said before each edit.
    earlier: tuple[Utterance, ...] = ()
    # The bag rolled a skill by itself, on a word in an emote.
    accident: bool = False
    # Tags that the roster does not list, but that this player's habit makes sure.
    habitual: tuple[Named, ...] = ()
    # Worked out once, since the replay asks at every step.
    emoted: bool = False
    is_d20: bool = False
    declares: bool = False
    out_of_character: bool = False

    def __post_init__(self) -> None:
        if self.roll is not None:
            self.is_d20 = not self.accident and is_d20(self.roll)
            return
        said = self.said
        self.emoted = said.narration > 0
        self.declares = bool(self.tags) or (
            self.emoted and "basic" in said.said and "defend" not in said.said
        )
        self.out_of_character = said.aside or self.message.channel == "party"


def is_d20(roll: Roll) -> bool:
    """A sum typed by hand may not name its die."""
    return bool(roll.dice) and roll.dice[0].sides in (20, 0)


def seconds_between(earlier: Event, later: Event) -> tuple[float, float]:
    """The least and the most that the log's clock allows."""
    start, end = earlier.message.time, later.message.time
    if start is None or end is None:
        return 0, math.inf
    slack = later.message.time_step - 1
    return max(end - start - slack, 0), end - start + slack
