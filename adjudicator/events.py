"""Turns messages into events: who did it, what they said, and what they rolled."""

import math
from collections import Counter
from collections.abc import Sequence

import regex
from msgspec import Struct

from adjudicator.cast import Cast
from adjudicator.corrections import Correction, JustTalk
from adjudicator.sheets import Sheets
from parser.language.clauses import Zone
from parser.language.lexicon import Fit
from parser.language.tags import Named
from parser.language.utterance import SILENCE, Utterance, read_utterance
from parser.language.vocabulary import STATS
from parser.messages import Message, Roll

HIDE_SKILLS = ("hide", "stealth", "move silently", "concealment")
SPOT_SKILLS = ("spot", "search", "listen", "perception")
SAVES = ("will", "reflex", "fortitude")
# A line typed for a dice bot. Its numbers are in the bot's answer.
_COMMAND = regex.compile(
    r"^ {0,3}(?:[!/.?$](?:r|rr|roll) |[r&]?\d{0,3}d\d{1,3}\b).*+", regex.MULTILINE | regex.IGNORECASE
)
_WEAK_LEADS = frozenset(
    ("(", "((", "[[", "//", "-#", "-", ",", ")", ".", "!", "?", "*", "\n", "**", '"', ";")
)
_CACHED_LENGTH = 40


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

    @property
    def emoted(self) -> bool:
        return self.said.narration > 0 and self.roll is None

    @property
    def is_d20(self) -> bool:
        return self.roll is not None and not self.accident and is_d20(self.roll)

    @property
    def declares(self) -> bool:
        return self.roll is None and (
            bool(self.tags) or ("basic" in self.said.said and self.emoted and "defend" not in self.said.said)
        )

    @property
    def out_of_character(self) -> bool:
        return self.roll is None and (self.said.aside or self.message.channel == "party")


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


def firm_tags(said: Utterance) -> tuple[Named, ...]:
    tags = [named for named in said.named if _is_firm(named, said)]
    if len(tags) > 1 and any(named.names for named in tags):
        # Beside a listed jutsu, only a capital makes more words a second one.
        tags = [named for named in tags if named.names or (named.evident and named.text[0].isupper())]
    return tuple(tags)


def _is_firm(named: Named, said: Utterance) -> bool:
    clause = named.clause
    if clause.question or clause.musing or named.theirs:
        return False
    if not named.tagged:
        closes = clause.zone is Zone.NARRATION and said.narration_after(named.span[1]) <= 2
        return (
            named.fit is Fit.EXACT
            and closes
            and not any(other.tagged and other.names for other in said.named)
        )
    if (
        clause.lead in ('"', ".", "!", ",")
        and not named.free
        and said.narration_after(named.span[1])
        and any(
            other.tagged and other.span > named.span and not said.narration_after(other.span[1])
            for other in said.named
        )
    ):
        # Spoken of in an emote that has a tag of its own.
        return False
    if named.fit is Fit.EXACT or named.evident:
        return True
    set_off = clause.lead not in _WEAK_LEADS
    if named.names:
        wordy = " " in named.text
        return set_off or (
            said.narration > 0 and (wordy or clause.zone is not Zone.CHAT or clause.lead == "-")
        )
    return (set_off and clause.lead != ">" and said.narration > 0) or (named.free and said.narration > 0)


class _Reader:
    def __init__(self, sheets: Sheets, cast: Cast) -> None:
        self._lexicon = sheets.lexicon
        self._people = cast.words
        self._seen: dict[tuple[str, bool, bool], Utterance] = {}

    def read(self, text: str, aside: bool, stars: bool) -> Utterance:
        if len(text) > _CACHED_LENGTH:
            return read_utterance(text, self._lexicon, self._people, aside=aside, stars=stars)
        key = (text, aside, stars)
        if key not in self._seen:
            self._seen[key] = read_utterance(text, self._lexicon, self._people, aside=aside, stars=stars)
        return self._seen[key]


def read_events(
    messages: Sequence[Message], sheets: Sheets, cast: Cast, corrections: Sequence[Correction]
) -> list[Event]:
    reader = _Reader(sheets, cast)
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
            said = reader.read(text, aside, stars) if text else SILENCE
            event = Event(len(events), message, speaker, speaker in cast.dms, said, tags=firm_tags(said))
            if message.earlier:
                event.earlier = tuple(reader.read(old, aside, stars) for old in message.earlier)
            events.append(event)
        for roll in message.rolls:
            roller = cast.character(roll.roller) if roll.roller else speaker
            if roller:
                roller = playing.get(roller, roller) if message.bot and roller not in cast.dms else roller
                label = reader.read(roll.label, True, True) if roll.label else SILENCE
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
    _learn_habits(events)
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


def _learn_habits(events: list[Event]) -> None:
    """Words set off after an emote are a tag, if this player rolls after setting words off in that way."""
    faint = [
        (event, found)
        for event in events
        if event.said.named and event.emoted and (found := _faint_tags(event))
    ]
    rolled: Counter[tuple[str, str]] = Counter()
    names: set[tuple[str, str]] = set()
    for event, found in faint:
        following = next(
            (
                later
                for later in events[event.index + 1 : event.index + 8]
                if later.who == event.who and (later.roll or later.emoted)
            ),
            None,
        )
        if following and following.is_d20:
            rolled[event.who, _habit(event, found[0])] += 1
            names.add((event.who, found[-1].text.lower()))
    for event, found in faint:
        count = rolled[event.who, _habit(event, found[0])]
        marked = _habit(event, found[0]) not in ("*", ".", '"', "")
        kept = [
            named
            for named in found
            if (count and (marked or " " in named.text)) or (event.who, named.text.lower()) in names
        ]
        kept = [
            named for named in kept if named.names or named.text[0].isupper() or _opens_stretch(event, named)
        ]
        kept = [
            named
            for named in kept
            if named.tagged or (named.clause.zone is Zone.NARRATION and named.text[0].isupper())
        ]
        if kept and (marked or count > 1) and not any(named.names for named in event.tags):
            for named in kept:
                named.evident |= (
                    count > 1
                    and not named.names
                    and len(event.said.clauses) - event.said.clauses.index(named.clause) <= 3
                )
            event.tags = tuple(sorted((*event.tags, *kept), key=lambda named: named.span))


def _faint_tags(event: Event) -> list[Named]:
    said = event.said
    return [
        named
        for named in said.named
        if named not in event.tags
        and not named.theirs
        and not named.clause.question
        and not named.clause.musing
        if (named.tagged or not named.names) and not said.narration_after(named.span[1])
        if named.tagged or named.clause.zone is Zone.NARRATION
    ]


def _opens_stretch(event: Event, named: Named) -> bool:
    """Whether no other sentence comes between the opening mark and this name."""
    clause = named.clause
    return clause.lead == "-" or all(
        one.sentence >= clause.sentence for one in event.said.clauses if one.stretch == clause.stretch
    )


def _habit(event: Event, named: Named) -> str:
    """The mark that opens the stretch of text in which a name stands."""
    if named.clause.lead == "-":
        return "-"
    if named.clause.zone is Zone.NARRATION and not named.tagged:
        return ""
    opening = [clause for clause in event.said.clauses if clause.stretch == named.clause.stretch]
    return (
        "-"
        if opening[0].lead == "-"
        else opening[0].lead
        if opening[0] is named.clause or named.clause.zone is not Zone.CHAT
        else "."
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
            if "*" in text and max(map(len, text.replace("**", "").split("*")[1::2]), default=0) * 4 > len(
                text
            ):
                starred[message.speaker] += 2
            elif len(text) > 100:
                starred[message.speaker] -= 1
    return {speaker for speaker, count in starred.items() if count > 0}
