"""Turns messages into lines, each with what it says or its roll."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache, partial

from adjudicator.reader.lines.budget import Budget
from adjudicator.reader.lines.line import HIDE_SKILLS, SPOT_SKILLS, Line
from adjudicator.reader.lines.own_words import own_words
from adjudicator.reader.lines.tags import firm_tags, learn_habits
from adjudicator.reader.people.speakers import Cast
from parser.language.lexicon import Lexicon
from parser.language.utterance import SILENCE, Utterance, Voice, read_utterance
from parser.language.vocabulary import STATS
from parser.messages import Message, Roll

# In messages: how far from the nearest roll a fight may reach.
_DICE_REACH = 500
_SAVES = ("will", "reflex", "fortitude")
_ROLLED_ON_PURPOSE = (None, *STATS, *HIDE_SKILLS, *SPOT_SKILLS, "initiative")


# Status lines recur, and a live fight is read again at each new message.
# An utterance is therefore shared, and must not be changed.
@lru_cache(maxsize=8192)
def _read(lexicon: Lexicon, people: frozenset[str], text: str, voice: Voice) -> Utterance:
    return read_utterance(text, lexicon, people, voice)


def read_lines(
    messages: Sequence[Message], cast: Cast, talk: Set[str] = frozenset(), *, near_dice_only: bool = False
) -> list[Line]:
    """`talk` holds the keys of the messages that a DM has marked as no part of play."""
    reader = _LineReader(messages, cast)
    for at in _near_dice(messages) if near_dice_only else range(len(messages)):
        reader.take(at, messages[at].key not in talk)
    learn_habits(reader.lines)
    return reader.lines


class _LineReader:
    def __init__(self, messages: Sequence[Message], cast: Cast) -> None:
        self.messages = messages
        self.cast = cast
        self.read = partial(_read, cast.names.lexicon, cast.words)
        self.budget = Budget()
        self.starred = _who_uses_stars(messages)
        # The character that each account last spoke as.
        self.playing: dict[str, str] = {}
        self.lines: list[Line] = []

    def take(self, at: int, in_play: bool) -> None:
        message, cast = self.messages[at], self.cast
        speaker = cast.character(message.speaker) if message.speaker and not message.bot else None
        if speaker and message.account and not message.rolls:
            self.playing[cast.character(message.account)] = speaker
        before = self.messages[at - 1]
        doubled = at > 0 and before.text == message.text and _is_doubled(before, message)
        if speaker and (text := own_words(self.messages, at) if in_play else "") is not None:
            self._add_words(message, speaker, text, doubled)
        for roll in message.rolls:
            if in_play and (who := _roller(cast, message, roll, self.playing) or speaker):
                self._add_roll(message, who, roll, doubled)

    def _add_words(self, message: Message, who: str, text: str, doubled: bool) -> None:
        voice = self._voice(message, who)
        said = self.read(text, voice) if text and not doubled else SILENCE
        self.budget.spend(said)
        line = Line(
            len(self.lines),
            message,
            who,
            who in self.cast.dms,
            said,
            None,
            firm_tags(said) if said.named else (),
        )
        if message.earlier:
            line.earlier = tuple(self.read(old, voice) for old in message.earlier)
        self.lines.append(line)

    def _voice(self, message: Message, who: str) -> Voice:
        if message.channel in ("party", "dm"):
            return "aside"
        return "narrator" if who in self.cast.dms else "stars" if message.speaker in self.starred else "prose"

    def _add_roll(self, message: Message, who: str, roll: Roll, doubled: bool) -> None:
        label = self.read(roll.label, "aside") if roll.label else SILENCE
        self.budget.spend(label, roll)
        accident = (doubled and any(die.sides in (20, 0) for die in roll.dice)) or _is_accident(
            roll, self.lines
        )
        at, dm = len(self.lines), who in self.cast.dms
        self.lines.append(Line(at, message, who, dm, label, roll, accident=accident, doubled=doubled))


def _near_dice(messages: Sequence[Message]) -> Iterator[int]:
    """The places of the messages that may be part of a fight. Most of a long log needs no reading."""
    heard = [at for at, message in enumerate(messages) if message.speaker or message.rolls]
    done = 0
    for count, at in enumerate(heard):
        if messages[at].rolls:
            start, done = max(count - _DICE_REACH, done), count + _DICE_REACH + 1
            yield from heard[start:done]


def _roller(cast: Cast, message: Message, roll: Roll, playing: dict[str, str]) -> str | None:
    roller = cast.character(roll.roller) if roll.roller else None
    return playing.get(roller, roller) if roller and message.bot and roller not in cast.dms else roller


def _is_doubled(before: Message, message: Message) -> bool:
    same = (before.speaker, before.rolls) == (message.speaker, message.rolls)
    return same and bool(message.text) and not before.deleted


def _is_accident(roll: Roll, before: list[Line]) -> bool:
    if roll.stat in _SAVES:
        return any(roll.stat in clause.words for line in before[-1:] for clause in line.said.clauses)
    return roll.source == "bag" and roll.stat not in _ROLLED_ON_PURPOSE


def _who_uses_stars(messages: Sequence[Message]) -> set[str | None]:
    """For them, words outside asterisks are speech. For others they may be prose."""
    starred: Counter[str | None] = Counter()
    for message in messages:
        text = message.text
        if not message.rolls and message.channel != "party":
            if "*" in text and _longest_starred(text) * 4 > len(text):
                starred[message.speaker] += 2
            elif len(text) > 100:
                starred[message.speaker] -= 1
    return {speaker for speaker, count in starred.items() if count > 0}


def _longest_starred(text: str) -> int:
    return max(map(len, text.replace("**", "").split("*")[1::2]), default=0)
