"""Turns messages into events."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial

import regex

from adjudicator.cast import Cast
from adjudicator.corrections import Correction, JustTalk
from adjudicator.events import HIDE_SKILLS, SAVES, SPOT_SKILLS, Event
from adjudicator.habits import firm_tags, learn_habits
from adjudicator.sheets import Sheets
from parser.language.lexicon import Lexicon
from parser.language.utterance import SILENCE, Utterance, read_utterance
from parser.language.vocabulary import STATS
from parser.messages import Message, Roll

# A line typed for a dice bot. Its numbers are in the bot's answer.
_COMMAND = regex.compile(
    r"^ {0,3}(?:[!/.?$](?:r|rr|roll) |[r&]?\d{0,3}d\d{1,3}\b).*+", regex.MULTILINE | regex.IGNORECASE
)


# Status lines recur, and a live fight is read again at each new message.
# An utterance is therefore shared, and must not be changed.
@lru_cache(maxsize=8192)
def _read(lexicon: Lexicon, people: frozenset[str], text: str, aside: bool, stars: bool) -> Utterance:
    return read_utterance(text, lexicon, people, aside=aside, stars=stars)


def read_events(
    messages: Sequence[Message], sheets: Sheets, cast: Cast, corrections: Sequence[Correction]
) -> list[Event]:
    read = partial(_read, sheets.lexicon, cast.words)
    talk = {correction.message for correction in corrections if isinstance(correction, JustTalk)}
    starred = _who_uses_stars(messages)
    playing: dict[str, str] = {}
    events: list[Event] = []
    for message in messages:
        speaker = cast.character(message.speaker) if message.speaker and not message.bot else None
        if speaker and message.account and not message.rolls:
            playing[cast.character(message.account)] = speaker
        if message.key in talk:
            if speaker:
                events.append(Event(len(events), message, speaker, speaker in cast.dms, SILENCE))
            continue
        if speaker and (text := _own_words(message)) is not None:
            aside, stars = message.channel in ("party", "dm"), message.speaker in starred
            said = read(text, aside, stars) if text else SILENCE
            event = Event(len(events), message, speaker, speaker in cast.dms, said, tags=firm_tags(said))
            if message.earlier:
                event.earlier = tuple(read(old, aside, stars) for old in message.earlier)
            events.append(event)
        for roll in message.rolls:
            roller = cast.character(roll.roller) if roll.roller else speaker
            if roller:
                roller = playing.get(roller, roller) if message.bot and roller not in cast.dms else roller
                label = read(roll.label, True, True) if roll.label else SILENCE
                events.append(
                    Event(
                        len(events),
                        message,
                        roller,
                        roller in cast.dms,
                        label,
                        roll,
                        accident=_is_accident(roll, events),
                    )
                )
    learn_habits(events)
    return events


def _is_accident(roll: Roll, before: list[Event]) -> bool:
    stat = roll.stat
    if stat in SAVES:
        return any(stat in clause.words for event in before[-1:] for clause in event.said.clauses)
    return (
        roll.source == "bag"
        and stat is not None
        and stat not in (*STATS, *HIDE_SKILLS, *SPOT_SKILLS, "initiative")
    )


def _own_words(message: Message) -> str | None:
    """The text with its rolls blanked out, or None if that leaves nothing to read."""
    text = message.text
    if not message.rolls:
        if "d" not in text or not _COMMAND.search(text):
            return text
        text = _COMMAND.sub(lambda command: " " * len(command[0]), text)
        return text if text.strip() else None
    if message.rolls[0].source == "bag":
        return None
    for roll in message.rolls:
        start, end = roll.span
        text = text[:start] + " " * (end - start) + text[end:]
    return text if any(letter.isalnum() for letter in text) else None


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
