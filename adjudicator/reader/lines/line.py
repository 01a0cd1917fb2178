"""One thing that somebody did in a log: said something, or rolled."""

from msgspec import Struct

from adjudicator.scoresheet import Place
from parser.language.tags import Named
from parser.language.utterance import Utterance
from parser.messages import Message, Roll

HIDE_SKILLS = ("hide", "stealth", "move silently", "concealment")
SPOT_SKILLS = ("spot", "search", "listen", "perception")
_NOWHERE = Place(0, "", 0, None, 1)


class Line(Struct, eq=False, gc=False):
    index: int
    message: Message
    who: str
    dm: bool
    # For a roll, this is its label.
    said: Utterance
    roll: Roll | None = None
    # The names that this message puts forward as its own action, if the fight leaves room for one.
    tags: tuple[Named, ...] = ()
    # Tags that the roster does not list, but that this player's habit makes sure.
    habitual: tuple[Named, ...] = ()
    # What it said before each edit.
    earlier: tuple[Utterance, ...] = ()
    # The bag rolled by itself on a word in an emote, or the log holds the same d20 twice.
    accident: bool = False
    doubled: bool = False
    # The DM who typed it, if it tells of an NPC that rolls under its own name.
    narrator: str | None = None
    # Worked out once, since the reader asks at every step.
    place: Place = _NOWHERE
    # The cues that are stated outside the story, and those that are stated or told in it.
    says: frozenset[str] = frozenset()
    shows: frozenset[str] = frozenset()
    emoted: bool = False
    is_d20: bool = False
    declares: bool = False
    aside: bool = False

    def __post_init__(self) -> None:
        said, message = self.said, self.message
        self.place = Place(self.index, message.key, message.line, message.time, message.time_step)
        self.says, self.shows = said.said, said.shown
        if self.roll is not None:
            # A sum typed by hand may not name its die.
            dice = () if self.accident or self.roll.summed else self.roll.dice
            self.is_d20 = bool(dice) and dice[0].sides in (20, 0)
            return
        self.emoted = said.narration > 0
        attacks = ("basic" in said.said and "defend" not in said.said) or "counter" in said.asked
        self.declares = bool(self.tags) or (self.emoted and attacks)
        self.aside = said.aside or message.channel == "party"

    @property
    def words(self) -> set[str]:
        return {word for clause in self.said.clauses for word in clause.words}

    @property
    def rolls_skill(self) -> bool:
        return self.roll is not None and self.roll.stat in (*HIDE_SKILLS, *SPOT_SKILLS)

    def says_any(self, *cues: str) -> bool:
        return not self.says.isdisjoint(cues)

    def shows_any(self, *cues: str) -> bool:
        return not self.shows.isdisjoint(cues)

    def mentions(self, name: str | None) -> bool:
        return bool(self.said.named) and any(name in one.names and not one.theirs for one in self.said.named)


def seconds_between(earlier: Line, later: Line) -> float:
    start, end = earlier.message.time, later.message.time
    return 0 if start is None or end is None else end - start
