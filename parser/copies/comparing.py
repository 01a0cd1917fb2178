"""Two copies side by side. It says where they differ, and cannot say which is true."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from parser.copies.matching import Match, equal_places, shared_stretches, wording
from parser.dice.linking import COMMAND
from parser.messages import Message

# "unheard" is on a channel that did not reach the other copy, and "beyond" outside what both cover.
Kind = Literal["same", "changed", "only-first", "only-second", "unheard", "beyond"]
DIFFERENCES: tuple[Kind, ...] = ("changed", "only-first", "only-second")

# How far past their last shared message two copies are still taken to be of the same scene.
_EDGE_MESSAGES = 8
_EDGE_SECONDS = 180
_LEAST_SAME_NAMES = 0.75


class Row(NamedTuple):
    kind: Kind
    first: Message | None
    second: Message | None

    @property
    def messages(self) -> list[Message]:
        return [one for one in (self.first, self.second) if one]

    @property
    def has_dice(self) -> bool:
        return any(one.rolls for one in self.messages)


def line_up(first: Sequence[Message], second: Sequence[Message]) -> list[Row]:
    """All that was said or rolled in either, in order. Empty if they are not copies of the same chat."""
    first, second = [one for one in first if is_chat(one)], [one for one in second if is_chat(one)]
    stretches = [one for one in shared_stretches(first, second) if _same_people(one, first, second)]
    return list(_Copies(first, second, stretches).rows()) if stretches else []


def _same_people(stretch: list[Match], first: list[Message], second: list[Message]) -> bool:
    """Discord's formats may each call a player something else. Elsewhere, other names are other people."""
    pairs = [(first[a], second[b]) for a, b in stretch]
    agreeing = sum(_voice(one) == _voice(other) for one, other in pairs)
    return agreeing >= _LEAST_SAME_NAMES * len(pairs) or any(one.bot or other.bot for one, other in pairs)


def differences(rows: Sequence[Row]) -> list[Row]:
    """Changed dice first, then dice that one copy lacks, then the rest."""
    found = (row for row in rows if row.kind in DIFFERENCES)
    return sorted(found, key=lambda row: (not row.has_dice, row.has_dice and row.kind != "changed"))


def is_chat(message: Message) -> bool:
    """The game's own notices differ from one client to the next, and some formats drop bots' commands."""
    spoken = message.channel != "system" and not message.bot and not COMMAND.match(message.text)
    return spoken or bool(message.rolls)


def author(message: Message) -> str:
    return (message.rolls[0].roller if message.rolls else None) or message.speaker or ""


class _Copies:
    def __init__(self, first: list[Message], second: list[Message], stretches: list[list[Match]]) -> None:
        self.sides, self.stretches = (first, second), stretches
        pairs = [(first[a], second[b]) for stretch in stretches for a, b in stretch]
        # One format may show a nickname where another shows the account.
        votes = Counter((_voice(other), _voice(one)) for one, other in pairs)
        self.names = {theirs: ours for (theirs, ours), _ in reversed(votes.most_common())}
        self.names.update({theirs: ours for theirs, ours in votes if theirs[0] == ours[0]})
        self.heard = [{(author(one), one.channel) for one in side} for side in zip(*pairs, strict=True)]
        self.present = [{who for who, _ in side} for side in self.heard]

    def rows(self) -> Iterator[Row]:
        first, second = self.sides
        last: Match | None = None
        for stretch in self.stretches:
            yield from self._outside(last, stretch[0])
            for a, b in stretch:
                if last and (a, b) != stretch[0]:
                    yield from self._gap(first[last[0] + 1 : a], second[last[1] + 1 : b])
                yield Row("same" if self._agree(first[a], second[b]) else "changed", first[a], second[b])
                last = a, b
        yield from self._outside(last, None)

    def _agree(self, one: Message, other: Message) -> bool:
        alike = one.rolls and not (one.bot or other.bot) and one.rolls[0].source == other.rolls[0].source
        if alike and wording(one.text) != wording(other.text):
            return False
        return one.channel == "tell" or self.names[_voice(other)] == _voice(one)

    def _gap(self, ours: list[Message], theirs: list[Message]) -> Iterator[Row]:
        """Messages that match none: one is a change of another if the same person does the same thing."""
        shapes = [_shape(one, _voice(one)) for one in ours]
        others = [_shape(one, self.names.get(_voice(one), _voice(one))) for one in theirs]
        here = there = 0
        for a, b in [*equal_places(shapes, others), (len(ours), len(theirs))]:
            yield from (Row(self._alone(0, one), one, None) for one in ours[here:a])
            yield from (Row(self._alone(1, one), None, one) for one in theirs[there:b])
            if a < len(ours):
                yield Row("changed", ours[a], theirs[b])
            here, there = a + 1, b + 1

    def _alone(self, side: int, message: Message) -> Kind:
        if message.channel in ("talk", "shout") or (
            message.channel == "party" and (author(message), "party") in self.heard[side]
        ):
            return "only-second" if side else "only-first"
        return "unheard"

    def _outside(self, last: Match | None, following: Match | None) -> Iterator[Row]:
        """What lies before, between or after the shared stretches."""
        rest = [
            side[last[n] + 1 if last else 0 : following[n] if following else None]
            for n, side in enumerate(self.sides)
        ]
        tails = self._edges(rest, last)
        rest = [side[len(tail) :] for side, tail in zip(rest, tails, strict=True)]
        heads = [head[::-1] for head in self._edges([side[::-1] for side in rest], following)]
        ours, theirs = (side[: len(side) - len(head)] for side, head in zip(rest, heads, strict=True))
        yield from self._gap(*tails)
        yield from (Row("beyond", one, None) for one in ours)
        yield from (Row("beyond", None, one) for one in theirs)
        yield from self._gap(*heads)

    def _edges(self, rest: list[list[Message]], match: Match | None) -> list[list[Message]]:
        """The messages next to a stretch, if both copies go on with the same people. Then they differ."""
        if match is None:
            return [[], []]
        edges = [self._same_scene(side, rest[side], match[side]) for side in (0, 1)]
        heard = [sum(self._alone(side, one) != "unheard" for one in edges[side]) for side in (0, 1)]
        return [edge[: min(map(len, edges)) + 2] if min(heard) else [] for edge in edges]

    def _same_scene(self, side: int, messages: list[Message], shared: int) -> list[Message]:
        then = self.sides[side][shared].time

        def belongs(one: Message) -> bool:
            soon = one.time is None or then is None or abs(one.time - then) <= _EDGE_SECONDS
            return soon and author(one) in self.present[side]

        return list(takewhile(belongs, messages[:_EDGE_MESSAGES]))


def _voice(message: Message) -> tuple[str, bool]:
    """A dice bot may call a player by another name than their emotes bear."""
    return wording(author(message)), bool(message.rolls)


def _shape(message: Message, voice: tuple[str, bool]) -> Hashable:
    d20 = any(die.sides == 20 for roll in message.rolls for die in roll.dice)
    return voice, d20, message.channel if message.channel in ("tell", "dm", "whisper") else None
