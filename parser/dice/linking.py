"""Finds the rolls in a run of messages, and says whose each is and what vouches for it."""

import re
from collections import deque
from collections.abc import Mapping, Sequence, Set

from msgspec.structs import replace

from parser.dice.bags import read_bag
from parser.dice.mentions import name_mentions
from parser.limits import MAX_DICE, too_many_dice
from parser.messages import Message, Roll

_TOOLS = frozenset({"avrae", "dice maiden", "dicemaiden", "rollem", "rollem-next", "tupperbox", "pluralkit"})
# Every roll of every dialect has one of these. Each begins with a plain character, for a search to skip to.
_MAY_ROLL = re.compile(r"d[\d%]|D[\d%]|= ?\**-?\d|Result: ")
_AVRAE_TOTAL = re.compile(r"\btotal\**:| = `", re.IGNORECASE)
COMMAND = re.compile(r"[!/.$?]{1,2}(?:r|rr|rrr|roll|multiroll|iterroll)\s", re.IGNORECASE)
_REQUEST = re.compile(r"(?:[&r]|\d+#)? ?\d*d\d|.*\[\d*d\d", re.IGNORECASE)
# Discord's quotes: `> ` for one line, and `>>> ` for the rest of the message.
_QUOTED = re.compile(r"^ {0,3}(?:>>> (?s:.*)|> .*)", re.MULTILINE)
# How many messages later a player may still be repeating a roll, or a bot answering a request.
_REACH = 8
_DIE = re.compile(r"[dD][\d%]")
_NAMES_DICE = re.compile(r"[dD]\d")
_BRACKETED_FACE = re.compile(r"\[\d*d\d+=\d")
_TOOL_SAMPLE = 20


def link_rolls(
    messages: Sequence[Message], asked_by: Mapping[str, str], people: Set[str], names: Mapping[str, str]
) -> list[Message]:
    """The messages with their rolls.

    `asked_by` names whom a message answers, `people` holds the keys of messages known not to be
    an app's, and `names` gives the name for an account's id.
    """
    linker = _Linker(messages, asked_by, people, names)
    # Most of a game's log is its own combat, which is full of sums, none of them a dicefight's.
    linked = [
        message
        if message.channel == "system" and not _may_be_private_roll(message.text)
        else linker.link(at, message)
        for at, message in enumerate(messages)
    ]
    if not linker.vouched:
        _read_asides(linked)
    _read_unmarked(linked, linker.vouched.keys())
    return linked


def _may_be_private_roll(text: str) -> bool:
    if " : " in text:
        return False
    lowered = text.lower()
    return "roll" in lowered or "(dice)" in lowered or "= d" in lowered


class _Linker:
    def __init__(
        self,
        messages: Sequence[Message],
        asked_by: Mapping[str, str],
        people: Set[str],
        names: Mapping[str, str],
    ) -> None:
        self._asked_by, self._people, self._names = asked_by, people, names
        replied = {message.reply_to for message in messages} - {None}
        self._authors = {m.key: m.speaker for m in messages if m.key in replied} if replied else {}
        speakers = {message.speaker for message in messages}
        self._speakers = {name.lower(): name for name in sorted(filter(None, speakers))}
        self._tools = {name for name in speakers if name and name.lower() in _TOOLS}
        self._tools |= _unlisted_tools(
            [m for m in messages if m.speaker and m.speaker not in self._tools], people
        )
        self._requests: deque[tuple[int, Message]] = deque(maxlen=_REACH)
        # Each roller's latest rolls from a bag or a bot, and where they stood.
        self.vouched: dict[str | None, tuple[int, list[Roll]]] = {}

    def link(self, index: int, message: Message) -> Message:
        if "<@" in message.text:
            message = replace(message, text=name_mentions(message.text, self._names))
        if message.speaker in self._tools and message.key not in self._people:
            message = replace(message, bot=True)
        text = own_text(message)
        if message.channel == "tell" or not (message.channel == "system" or _MAY_ROLL.search(text)):
            return message
        rolls = _bag_rolls(message, text)
        if not rolls and message.speaker:
            rolls = self._bot_rolls(index, message, text) or self._hand_rolls(index, message, text)
        if not rolls:
            if COMMAND.match(text) or _REQUEST.match(text):
                self._requests.append((index, message))
            return message
        for roll in rolls:
            self._note(index, message, roll)
        first = rolls[0]
        spoken_by_bag = first.source == "bag" and message.speaker not in (None, first.roller)
        return replace(message, rolls=tuple(rolls), bot=message.bot or first.source == "bot" or spoken_by_bag)

    def _note(self, index: int, message: Message, roll: Roll) -> None:
        if len(roll.dice) > MAX_DICE:
            raise too_many_dice(message.line)
        if roll.source != "hand":
            last, earlier = self.vouched.get(roll.roller, (0, []))
            self.vouched[roll.roller] = index, [*earlier[-2:], roll] if index - last <= _REACH else [roll]

    def _bot_rolls(self, index: int, message: Message, text: str) -> list[Roll]:
        rolls = []
        lowered = text.lower()
        if "request:" in lowered or (message.bot and "result:" in lowered and "[" in text):
            from parser.dice.maiden import read_maiden

            rolls = read_maiden(text)
        if not rolls and "[" in text and any(arrow in text for arrow in ("⟵", "←", "<-", "? [")):
            from parser.dice.rollem import read_rollem

            rolls = read_rollem(text)
        if not rolls and "(" in text and _DIE.search(text):
            from parser.dice.avrae import read_avrae

            rolls = read_avrae(text)
            # With no mention, title or total line, `2d6 (3, 4) = 7` is somebody's own typing.
            if rolls and not (message.bot or rolls[0].roller or _AVRAE_TOTAL.search(text)):
                return []
        if not rolls and message.bot:
            from parser.dice.general import read_general

            rolls = self._with_rollers(index, message, read_general(text, by_bot=True))
        return [self._credit(index, message, roll) for roll in rolls]

    def _with_rollers(self, index: int, message: Message, rolls: list[Roll]) -> list[Roll]:
        """An unknown bot's answer is for one player: whom it names first, or else who asked."""
        if not rolls or rolls[0].roller:
            return rolls
        words = re.findall(r"[\w.]+", message.text[: rolls[0].span[0]][:100].lower())
        spellings = (" ".join(words[at : at + size]) for at in range(len(words)) for size in (3, 2, 1))
        named = next(filter(None, map(self._speakers.get, spellings)), None)
        roller = named if named and named != message.speaker else self._asker(index, message, rolls[0])
        return [roll if roll.roller else replace(roll, roller=roller) for roll in rolls]

    def _credit(self, index: int, message: Message, roll: Roll) -> Roll:
        """A bot's roll with its roller. The same words from a player are that player's, and only typed."""
        if message.key not in self._people:
            roller = roll.roller
            if roller is None or roller.startswith("<@"):
                roller = self._asker(index, message, roll) or roller
            if message.bot or roller not in (None, message.speaker):
                return roll if roller == roll.roller else replace(roll, roller=roller)
        return replace(roll, roller=message.speaker, source="hand")

    def _asker(self, index: int, message: Message, roll: Roll) -> str | None:
        named = self._authors.get(message.reply_to or "") or self._asked_by.get(message.key)
        if named or not roll.dice:
            return named
        # Some formats lose the reply, which leaves the nearest unanswered request for the same dice.
        asking = [
            (position, request)
            for position, request in self._requests
            if index - position <= _REACH and f"d{roll.dice[0].sides}" in request.text.lower()
        ]
        if not asking:
            return None
        position, request = max(asking, key=lambda asked: _likeness(asked[1].text, roll))
        if "#" not in request.text and "rr" not in request.text[:4] and "[" not in request.text:
            self._requests.remove((position, request))
        return request.speaker

    def _hand_rolls(self, index: int, message: Message, text: str) -> list[Roll]:
        if message.bot or COMMAND.match(text) or not _may_be_typed_roll(text):
            return []
        from parser.dice.hand import read_hand

        # In `1d20+5 14 [1d20=9]` the brackets hold the face, and are no roll of their own.
        readers = (_pasted_rolls, read_hand) if _BRACKETED_FACE.search(text) else (read_hand, _pasted_rolls)
        rolls = readers[0](text, message.speaker) or readers[1](text, message.speaker)
        last, earlier = self.vouched.get(message.speaker) or self.vouched.get(message.account or "", (0, []))
        if index - last > _REACH:
            return rolls
        return [roll for roll in rolls if not any(_repeats(roll, real) for real in earlier)]


def _unlisted_tools(messages: Sequence[Message], people: Set[str]) -> set[str]:
    """A dice bot that the log does not mark as one is known by doing little but roll for others."""
    posts: dict[str, list[Message]] = {}
    for message in messages:
        if message.speaker and message.text and not message.bot and message.key not in people:
            posts.setdefault(message.speaker, []).append(message)
    tools = set()
    for speaker, own in posts.items():
        sample = own[:_TOOL_SAMPLE]
        needed = max(len(sample) * 0.75, 1 if own[0].proxied else 2)
        if len([message for message in sample if _NAMES_DICE.search(message.text)]) < needed:
            continue
        diced = [
            own_text(message) for message in sample if "@" in message.text or "roll" in message.text.lower()
        ]
        if len(diced) >= needed and sum(_rolls_for_another(text, speaker) for text in diced) >= needed:
            tools.add(speaker)
    return tools


def _rolls_for_another(text: str, speaker: str) -> bool:
    from parser.dice.general import read_general

    if read_bag(text, speaker):
        return False
    return any(not _is_called(speaker, roll.roller) for roll in read_general(text, by_bot=True))


def _is_called(speaker: str | None, name: str | None) -> bool:
    return name is None or not set(name.lower().split()).isdisjoint((speaker or "").lower().split())


def _pasted_rolls(text: str, speaker: str | None) -> list[Roll]:
    """A forum's or a site's dice in a player's post. Those of someone else are only talked about."""
    if not _NAMES_DICE.search(text):
        return []
    from parser.dice.general import read_general

    rolls = read_general(text, by_bot=False)
    return [
        replace(roll, roller=speaker, source="hand")
        for roll in rolls
        if _is_called(speaker, roll.roller) or text.startswith(("@", "<@"))
    ]


def own_text(message: Message) -> str:
    """The text with a player's quotes blanked, at its old length so that a roll's span still fits."""
    if message.bot or ">" not in message.text:
        return message.text
    return _QUOTED.sub(lambda quote: "\n" * len(quote[0]), message.text)


def _bag_rolls(message: Message, text: str) -> list[Roll]:
    rolls, offset = [], 0
    for line in text.split("\n"):
        if roll := read_bag(line, message.speaker, offset):
            rolls.append(roll)
        offset += len(line) + 1
    return rolls


def _may_be_typed_roll(text: str) -> bool:
    return "((" in text or "roll" in text.lower() or _NAMES_DICE.search(text) is not None


def _likeness(request: str, roll: Roll) -> int:
    request = request.lower().replace(" ", "")
    parts = [f"{term.value:+}" for term in roll.terms] + [roll.label.lower().replace(" ", "")]
    return sum(part in request for part in parts)


def _repeats(typed: Roll, real: Roll) -> bool:
    """Whether a typed sum only adds bonuses to a roll that a bag or a bot has just made."""
    sides = {die.sides for die in typed.dice}
    if sides != {0} and sides != {die.sides for die in real.dice}:
        return False
    rolled = sum(die.value for die in typed.dice)
    return rolled in (real.total, sum(die.value for die in real.dice if die.kept))


def _read_unmarked(messages: list[Message], vouched: Set[str | None]) -> None:
    """Someone with no dice tool who types `dex 4+9 = 13` has rolled, and so they have with their next sum."""
    typists: dict[str, list[tuple[int, Roll]]] = {}
    for index, message in enumerate(messages):
        speaker = message.speaker
        if not speaker or "+" not in message.text or message.rolls or message.bot:
            continue
        if speaker not in vouched and (message.account is None or message.account not in vouched):
            from parser.dice.hand import read_unmarked

            roll = read_unmarked(own_text(message), speaker)
            if roll and not _builds_on(roll, messages[max(index - 3, 0) : index], tools=bool(vouched)):
                typists.setdefault(speaker, []).append((index, roll))
    for rolls in typists.values():
        if any(roll.stat for _, roll in rolls):
            for index, roll in rolls:
                messages[index] = replace(messages[index], rolls=(roll,))


def _builds_on(typed: Roll, before: list[Message], tools: bool) -> bool:
    """Whether a sum starts from a roll just made. A dice tool may know its player by another name."""
    if tools:
        rolls = [real for old in before if old.bot or old.speaker == typed.roller for real in old.rolls]
    else:
        rolls = [real for old in before for real in old.rolls if real.roller == typed.roller]
    return any(typed.dice[0].value in (real.total, real.dice[0].value) for real in rolls)


def _read_asides(messages: list[Message]) -> None:
    """At a table with no dice tool at all, `((14+5=19))` can only be a roll."""
    asides = [
        (index, message)
        for index, message in enumerate(messages)
        if message.speaker and not message.bot and "((" in message.text
        if "((" in (text := own_text(message)) and "=" in text
    ]
    if len(asides) < 2:
        return
    from parser.dice.hand import read_hand

    for index, message in asides:
        if rolls := read_hand(own_text(message), message.speaker, any_aside=True):
            messages[index] = replace(message, rolls=tuple(rolls))
