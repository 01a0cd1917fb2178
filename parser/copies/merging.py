"""Makes one log of copies that overlap. Where they differ, each version is kept as a reading of its own."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, pairwise

from msgspec.structs import replace

from parser.copies.comparing import DIFFERENCES, Row, is_chat, line_up
from parser.formats.drafts import Keys
from parser.messages import Log, Message, newest_first

# With fewer lines than this on a channel that the other copy lacks, they may as well have been typed in.
_WHOLE_CHANNEL = 3
_MOST_VERSIONS = 8
_PRIVATE = ("whisper", "dm")


def merge_overlapping(logs: Sequence[Log]) -> list[Log]:
    """The logs, with those that overlap made one. The earlier of two keeps its keys."""
    merged = list(logs)
    while True:
        for (at, first), (later, second) in combinations(enumerate(merged), 2):
            if rows := line_up(first.messages, second.messages):
                merged[at] = _merged(first, second, rows)
                del merged[later]
                break
        else:
            return merged


def _merged(first: Log, second: Log, rows: list[Row]) -> Log:
    ours, theirs = first.messages, second.messages
    versions = [
        *(_version(other, theirs, line_up(other, theirs)) for other in first.versions),
        *(_version(ours, other, line_up(ours, other), by_second=True) for other in second.versions),
    ]
    retold = list(_retold(rows, first.format == second.format))
    versions.append(_version(ours, theirs, retold, by_second=True))
    messages = _version(ours, theirs, rows)
    distinct = {_gist(version): version for version in versions}
    distinct.pop(_gist(messages), None)
    return replace(
        first,
        messages=messages,
        versions=[*distinct.values()][:_MOST_VERSIONS],
        copies_differ=first.copies_differ or second.copies_differ or bool(_in_dispute(rows)),
        witnessed=first.witnessed | second.witnessed | _witnessed(rows),
    )


def _witnessed(rows: list[Row]) -> set[str]:
    """None if they agree to the letter and the second, as two saves of one player's log do."""
    pairs = [(ours, theirs) for _, ours, theirs in rows if ours and theirs]
    # A file may begin or end in the middle of a message.
    alike = all((ours.text, ours.time) == (theirs.text, theirs.time) for ours, theirs in pairs[1:-1])
    is_one_log = alike and all(row.kind in ("same", "beyond") for row in rows)
    return set() if is_one_log else {ours.key for ours, _ in pairs}


def _retold(rows: list[Row], same_format: bool) -> Iterator[Row]:
    """Messages that match may still differ in their markup, channel or time, and a rule may turn on that."""
    ahead = None
    for row in rows:
        kind, ours, theirs = row
        if kind != "same" or not (ours and theirs):
            yield row
            continue
        if same_format:
            ours = replace(ours, text=theirs.text, channel=theirs.channel, rolls=theirs.rolls)
        if ours.time is not None and theirs.time is not None and theirs.time_step <= ours.time_step:
            ahead = ours.time - theirs.time if ahead is None else ahead
            ours = replace(ours, time=theirs.time + ahead)
        yield Row(kind, ours, theirs)


def _gist(messages: list[Message]) -> Hashable:
    return tuple((one.speaker, one.text, one.channel, one.time) for one in messages)


def _in_dispute(rows: list[Row]) -> set[int]:
    def channel(row: Row) -> tuple[bool, str]:
        return row.first is None, row.messages[0].channel

    unheard = Counter(channel(row) for row in rows if row.kind == "unheard")
    return {
        at
        for at, row in enumerate(rows)
        if row.kind in DIFFERENCES
        or (row.kind == "unheard" and channel(row)[1] != "tell" and unheard[channel(row)] < _WHOLE_CHANNEL)
    }


def _version(
    first: list[Message], second: list[Message], rows: list[Row], *, by_second: bool = False
) -> list[Message]:
    """What both hold and what only one could, with one copy's word wherever they differ."""
    if not rows:
        return second if by_second else first
    lent = _Loan(first, second, rows)
    version: list[Message] = []
    shift, borrowed = 0, False
    for ours, theirs in _chosen(first, rows, by_second):
        line, time = (version[-1].line, version[-1].time) if version else (0, None)
        if ours and theirs:
            lent.set_clock(ours, theirs)
            # A copy without its tags must not make public what the other shows was said in private.
            if theirs.channel in _PRIVATE and ours.channel not in (*_PRIVATE, "tell"):
                ours = replace(ours, channel="whisper")
        if ours:
            if borrowed:
                shift = max(shift, line + (lent.step(theirs) if theirs else 1) - ours.line)
            version.append(replace(ours, line=ours.line + shift) if shift else ours)
        elif theirs:
            version.append(lent.message(theirs, line, time))
        borrowed = not ours
    # The lines of an export made newest first count down, and leave no room for the other copy's.
    if newest_first(first) and {one.key for one in version} - {one.key for one in first}:
        return [replace(one, line=line) for line, one in enumerate(version, 1)]
    return version


def _chosen(
    first: list[Message], rows: list[Row], by_second: bool
) -> Iterator[tuple[Message | None, Message | None]]:
    disputed = _in_dispute(rows)
    place = {one.key: at for at, one in enumerate(first)}
    notices = [one for one in reversed(first) if not is_chat(one)]
    for at, (_, ours, theirs) in enumerate(rows):
        while ours and notices and place[notices[-1].key] < place[ours.key]:
            yield notices.pop(), None
        if at not in disputed:
            yield ours, theirs
        else:
            yield (None, theirs) if by_second else (ours, None)
    yield from ((one, None) for one in reversed(notices))


class _Loan:
    """Fits the second copy's messages to the first's clock, keys and names."""

    def __init__(self, first: list[Message], second: list[Message], rows: list[Row]) -> None:
        shared = [(one, other) for kind, one, other in rows if kind == "same" and one and other]
        self._keys = {other.key: one.key for one, other in shared}
        self._names = {other.speaker: one.speaker for one, other in shared if one.bot == other.bot}
        self._lines_before = {b.key: a.line for a, b in pairwise(second)}
        self._unused = Keys()
        for message in first:
            self._unused.of_id(message.key)
        self._ahead: float | None = None
        for pair in shared[:1]:
            self.set_clock(*pair)

    def set_clock(self, ours: Message, theirs: Message) -> None:
        self._ahead = None if ours.time is None or theirs.time is None else ours.time - theirs.time

    def step(self, message: Message) -> int:
        return max(message.line - self._lines_before.get(message.key, 0), 1)

    def message(self, message: Message, last_line: int, last_time: float | None) -> Message:
        key = self._keys[message.key] = self._unused.of_id(message.key)
        time = None if message.time is None or self._ahead is None else message.time + self._ahead
        return replace(
            message,
            key=key,
            line=last_line + self.step(message),
            speaker=self._names.get(message.speaker, message.speaker),
            time=time if time is None or last_time is None else max(time, last_time),
            reply_to=self._keys.get(message.reply_to or ""),
        )


def end_to_end(logs: Sequence[Log]) -> Log:
    """Logs that share nothing as one, in the order given. Lines count on through them."""
    whole, keys = logs[0], Keys()
    for message in whole.messages:
        keys.of_id(message.key)
    for log in logs[1:]:
        offset = max(one.line for one in whole.messages)
        own = dict.fromkeys(one.key for version in (log.messages, *log.versions) for one in version)
        renamed = {key: keys.of_id(key) for key in own}
        messages, *versions = (_moved(one, renamed, offset) for one in (log.messages, *log.versions))
        whole = replace(
            whole,
            messages=whole.messages + messages,
            copies_differ=whole.copies_differ or log.copies_differ,
            witnessed=whole.witnessed | {renamed[key] for key in log.witnessed & renamed.keys()},
            unread=whole.unread + [replace(one, line=one.line + offset) for one in log.unread],
            versions=[
                *(one + messages for one in whole.versions),
                *(whole.messages + one for one in versions),
            ],
        )
    return whole


def _moved(messages: list[Message], keys: dict[str, str], lines: int) -> list[Message]:
    return [
        replace(one, key=keys[one.key], line=one.line + lines, reply_to=keys.get(one.reply_to or ""))
        for one in messages
    ]
