"""Tells by their dice whether two reports are of the same fight."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import msgspec

from adjudicator.report import Fight
from ingest.packing import unpack


def likenesses(request: bytes) -> bytes:
    """For each known fight, the most that it shares with any of the sent ones. All are packed."""
    known, sent = msgspec.msgpack.decode(request, type=tuple[list[bytes], list[bytes]])
    theirs, ours = ([_dice(unpack(body)) for body in bodies] for bodies in (known, sent))
    return msgspec.msgpack.encode([max(_shared(one, other) for one in ours) for other in theirs])


def places_among(own: Sequence[Fight], joined: Sequence[Fight]) -> Iterator[int | None]:
    """Which of the joined log's fights each of one upload's has become."""
    known = [(_dice(fight), fight.key) for fight in joined]
    for fight in own:
        dice = _dice(fight)
        likeness = [(_shared(dice, theirs), key == fight.key) for theirs, key in known]
        yield likeness.index(best) if any(best := max(likeness, default=(0, False))) else None


def _dice(fight: Fight) -> set[object]:
    """Each roll with the next, which two fights seldom share by chance."""
    rolls = sorted((roll.line, tuple(roll.dice)) for step in fight.trace for roll in step.rolls)
    return set(pairwise([(), *(dice for _, dice in rolls)]))


def _shared(ours: set[object], theirs: set[object]) -> int:
    """None count if they are too few for the same fight."""
    shared = len(ours & theirs)
    return shared if 3 * shared >= min(len(ours), len(theirs)) else 0
