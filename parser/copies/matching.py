"""Finds the stretches that two logs share, by content alone: their clocks and formats may differ."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence

from rapidfuzz.distance import LCSseq, MatchingBlock

from parser.messages import Message

# The positions of one message in each log.
Match = tuple[int, int]

# What a format may add or lose, such as Markdown, emoji and spacing.
_DRESSING = re.compile(r":\w+:|[^\w\[\]()+=/?-]|_")
_RUN = 3
# A run with no roll and fewer letters than this may recur by chance.
_TELLING_LETTERS = 50
# In messages: a longer gap parts two shared stretches, and at a stretch's edge a shorter one already does.
_LONGEST_GAP = 60
_EDGE_GAP = 4
# A stretch with fewer matches than this is believed only where one log ends and the other goes on.
_CONVINCING = 12
_LEAST_SHARE, _LEAST_SHARE_OF_ROLLS = 0.6, 0.3


def wording(text: str) -> str:
    return _DRESSING.sub("", unicodedata.normalize("NFKD", text).casefold())


def content(message: Message) -> Hashable:
    if message.rolls:
        return tuple((tuple(die.value for die in roll.dice), roll.total) for roll in message.rolls)
    return wording(message.text)


def shared_stretches(first: Sequence[Message], second: Sequence[Message]) -> list[list[Match]]:
    """The messages that say the same, in order, gathered into unbroken stretches."""
    contents = [content(one) for one in first], [content(one) for one in second]
    groups = _groups(_in_order(sorted(_anchors(first, second, *contents))))
    if not groups and len(first) * len(second) <= (2 * _LONGEST_GAP) ** 2:
        groups = [_longest_run(*contents)]
    stretches: list[list[Match]] = []
    for group, following in zip(groups, [*groups[1:], None], strict=False):
        start = _after(stretches[-1][-1]) if stretches else (0, 0)
        end = following[0] if following else (len(first), len(second))
        matches = _filled(group, start, end, *contents) if group else []
        if matches and _is_no_accident(matches, first, second):
            stretches.append(matches)
    return stretches or _seam(first, second, *contents)


def _after(match: Match) -> Match:
    return match[0] + 1, match[1] + 1


def _anchors(
    first: Sequence[Message], second: Sequence[Message], ours: list[Hashable], theirs: list[Hashable]
) -> set[Match]:
    """Where a telling run of messages starts that each log has once."""
    found: set[Match] = set()
    # One copy may lack a channel, whose lines would then break every run.
    for talk_only in (False, True):
        here, there = _unique_runs(first, ours, talk_only), _unique_runs(second, theirs, talk_only)
        found.update((here[run], there[run]) for run in here.keys() & there.keys())
    return found


def _unique_runs(messages: Sequence[Message], said: list[Hashable], talk_only: bool) -> dict[Hashable, int]:
    places = [at for at, one in enumerate(messages) if one.channel == "talk" or not talk_only]
    starts: dict[Hashable, int] = {}
    for number in range(len(places) - _RUN + 1):
        run = tuple(said[at] for at in places[number : number + _RUN])
        if sum(len(one) if isinstance(one, str) else _TELLING_LETTERS for one in run) >= _TELLING_LETTERS:
            starts[run] = -1 if run in starts else places[number]
    return {run: at for run, at in starts.items() if at >= 0}


def _in_order(anchors: list[Match]) -> list[Match]:
    """The longest chain of them that runs forward in both logs."""
    ends: list[int] = []
    before: list[int | None] = []
    for number, (here, there) in enumerate(anchors):
        length = bisect_left(ends, there, key=lambda end: anchors[end][1])
        before.append(ends[length - 1] if length else None)
        if not (length and anchors[ends[length - 1]][0] == here):
            ends[length : length + 1] = [number]
    chain = []
    link = ends[-1] if ends else None
    while link is not None:
        chain.append(anchors[link])
        link = before[link]
    return chain[::-1]


def _groups(chain: list[Match]) -> list[list[Match]]:
    groups: list[list[Match]] = []
    for match in chain:
        if groups and max(_gaps(groups[-1][-1], match)) <= _LONGEST_GAP:
            groups[-1].append(match)
        else:
            groups.append([match])
    return groups


def _gaps(one: Match, other: Match) -> tuple[int, int]:
    return abs(one[0] - other[0]) - 1, abs(one[1] - other[1]) - 1


def _longest_run(ours: list[Hashable], theirs: list[Hashable]) -> list[Match]:
    run = max(_equal_runs(ours, theirs), key=lambda run: run.size)
    return [(run.a, run.b)] if run.size else []


def _filled(
    anchors: list[Match], start: Match, end: Match, ours: list[Hashable], theirs: list[Hashable]
) -> list[Match]:
    """The anchors, what matches between them, and what matches on from them towards `start` and `end`."""
    matches = anchors[:1]
    for anchor in anchors[1:]:
        here, there = _after(matches[-1])
        found = equal_places(ours[here : anchor[0]], theirs[there : anchor[1]])
        matches += [*((here + a, there + b) for a, b in found), anchor]
    earlier = _onwards(matches[0], (start[0] - 1, start[1] - 1), -1, ours, theirs)
    return [*reversed(list(earlier)), *matches, *_onwards(matches[-1], end, 1, ours, theirs)]


def equal_places(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> list[Match]:
    return [(run.a + step, run.b + step) for run in _equal_runs(ours, theirs) for step in range(run.size)]


def _equal_runs(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> list[MatchingBlock]:
    """The last is always empty. Items are numbered, since the library would compare only their hashes."""
    numbers = {one: number for number, one in enumerate((*ours, *theirs))}
    edits = LCSseq.editops([numbers[one] for one in ours], [numbers[one] for one in theirs])
    return edits.as_matching_blocks()


def _onwards(
    last: Match, stop: Match, step: int, ours: list[Hashable], theirs: list[Hashable]
) -> Iterator[Match]:
    """Each time the nearest match, until the logs go their own ways."""
    while True:
        near = [range(at + step, until, step)[: 2 * _EDGE_GAP] for at, until in zip(last, stop, strict=True)]
        found = [(a, b) for a in near[0] for b in near[1] if ours[a] == theirs[b]]
        nearest = min(found, key=lambda match: sum(_gaps(last, match)), default=None)
        if nearest is None or min(_gaps(last, nearest)) > _EDGE_GAP:
            return
        yield (last := nearest)


def _is_no_accident(matches: list[Match], first: Sequence[Message], second: Sequence[Message]) -> bool:
    """A rematch may repeat its emotes word for word, but not its dice."""
    (start, other_start), (end, other_end) = matches[0], _after(matches[-1])
    spans = first[start:end], second[other_start:other_end]
    rolls = min(sum(bool(one.rolls) for one in span) for span in spans)
    same_rolls = sum(bool(first[at].rolls) for at, _ in matches)
    if len(matches) < _LEAST_SHARE * min(map(len, spans)) or same_rolls < _LEAST_SHARE_OF_ROLLS * rolls:
        return False
    loose_ends = min(start, other_start), min(len(first) - end, len(second) - other_end)
    return len(matches) >= _CONVINCING or (len(matches) >= _RUN and max(loose_ends) < _RUN)


def _seam(
    first: Sequence[Message], second: Sequence[Message], ours: list[Hashable], theirs: list[Hashable]
) -> list[list[Match]]:
    """The few messages with which one log ends and the other begins."""
    for size in range(min(len(first), len(second), _CONVINCING), 0, -1):
        for here, there in ((len(first) - size, 0), (0, len(second) - size)):
            one, other = first[here], second[there]
            if (
                ours[here : here + size] == theirs[there : there + size]
                and one.speaker == other.speaker
                and (size > 1 or one.time == other.time)
            ):
                return [[(here + step, there + step) for step in range(size)]]
    return []
