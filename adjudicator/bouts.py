"""Splits an evening's events into bouts: one after another, or side by side."""

from collections.abc import Sequence

from msgspec import Struct

from adjudicator.cast import Cast
from adjudicator.corrections import Correction, FightEnds, FightStarts
from adjudicator.events import Event
from adjudicator.parties import party_of

# How far to look for who fights whom, and how much talk before the first action may belong to it.
_LOOK_AHEAD = 120
_PREAMBLE = 25
_PREAMBLE_SECONDS = 3600
_BREAK_SECONDS = 1200


class Bout(Struct, eq=False):
    """Events that may hold one fight. The replay settles who really took part."""

    events: list[Event]
    members: set[str]
    last_move: Event
    # Those who have declared or rolled.
    movers: set[str] = set()
    rolled: bool = False
    declared: bool = False
    may_be_two: bool = False
    # It follows an unfinished bout after a long pause, and may be the rest of it.
    resumed: bool = False
    # The longest wait between two moves.
    pace: float = 0
    # The cue that seems to have ended it.
    ending: Event | None = None
    # Where in `events` the talk about the next fight begins.
    next_starts: int | None = None
    # A DM's last word, or another bout, has closed it.
    closed: bool = False
    ended_by_dm: bool = False


def split_bouts(events: list[Event], cast: Cast, corrections: Sequence[Correction]) -> list[Bout]:
    splitter = _Splitter(events, cast)
    starts = {fix.message for fix in corrections if isinstance(fix, FightStarts)}
    ends = {fix.message for fix in corrections if isinstance(fix, FightEnds)}
    for event, following in zip(events, [*events[1:], None], strict=False):
        key = event.message.key
        if key in starts:
            starts.remove(key)
            splitter.close_all(event)
        splitter.take(event)
        if key in ends and (following is None or following.message.key != key):
            splitter.close_all(event)
    _part_neighbours(splitter.bouts)
    return splitter.bouts


def _part_neighbours(bouts: list[Bout]) -> None:
    """Before either starts, two bouts side by side share their talk. Each keeps its own."""
    for at, bout in enumerate(bouts):
        neighbours = {
            who for other in bouts[max(at - 4, 0) : at + 5] if other is not bout for who in other.movers
        }
        if strangers := neighbours - bout.members - bout.movers:
            bout.events = [event for event in bout.events if event.who not in strangers or event.dm]


class _Splitter:
    def __init__(self, events: list[Event], cast: Cast) -> None:
        self.events = events
        self.cast = cast
        self.bouts: list[Bout] = []
        self.open: list[Bout] = []
        self.lobby: list[Event] = []

    def close_all(self, event: Event) -> None:
        for bout in [bout for bout in self.open if event.who in bout.members] or self.open[:]:
            bout.ended_by_dm = True
            self._close(bout, len(bout.events))
        self.lobby.clear()

    def take(self, event: Event) -> None:
        bout = next((bout for bout in self.open if event.who in bout.members), None)
        if event.declares or event.is_d20 or ("stack" in event.said.said and event.emoted):
            if bout and self._is_over(bout, event):
                paused = bout.next_starts is None and bout.ending is None
                self._close(bout, self._last_pause(bout, event) if paused else bout.next_starts)
                bout = self._enter(event)
                bout.resumed |= paused and not bout.rolled
            bout = bout or self._enter(event)
            bout.pace = max(bout.pace, _seconds(bout.last_move, event))
            bout.last_move = event
            bout.movers.add(event.who)
            bout.rolled |= event.is_d20 and len(bout.movers) > 1
            bout.declared |= not event.is_d20 or (any(old.emoted for old in bout.events[-2:]) and bout.rolled)
            bout.ending = bout.next_starts = None
        if bout:
            self._watch(bout, event)
            bout.events.append(event)
        if bout is None or (event.dm and event.roll is None and not event.declares):
            self.lobby.append(event)
            for other in self.open:
                if other is not bout and event.index - other.last_move.index < _LOOK_AHEAD:
                    if event.dm or (other.ending and "init" in event.said.said):
                        self._watch(other, event)
                    other.events.append(event)

    def _last_pause(self, bout: Bout, event: Event) -> int | None:
        events = [*bout.events, event]
        pauses = [
            at
            for at in range(len(events) - 1, max(len(events) - _LOOK_AHEAD, 0), -1)
            if _seconds(events[at - 1], events[at]) > _BREAK_SECONDS
            and events[at].index > bout.last_move.index
        ]
        return pauses[0] if pauses else None

    def _watch(self, bout: Bout, event: Event) -> None:
        said = event.said
        if not bout.rolled or event.roll is not None or event is bout.last_move or not said.clauses:
            return
        if "end" in said.said or said.has("yield") or "knock-out" in said.said:
            bout.ending = event if bout.ending is None or "end" in said.said else bout.ending
        fresh = "reset" in said.said or "reset" in said.asked or (bout.ending and "reset" in said.told)
        initiative = "init" in said.said and (
            event.dm or bout.ending is not None or (bool(said.sums) and event.who in bout.movers)
        )
        initiative &= bout.declared
        if bout.next_starts is None and (fresh or initiative) and (bout.ending or not event.dm or fresh):
            bout.next_starts = len(bout.events)

    def _is_over(self, bout: Bout, event: Event) -> bool:
        if bout.next_starts is not None or _is_long_pause(bout, event):
            return True
        if event.is_d20 and "init" in event.said.said:
            return any(old.declares and old.who == event.who for old in bout.events[-_LOOK_AHEAD:])
        ending = bout.ending
        if ending is None:
            return False
        if _seconds(ending, event) > _BREAK_SECONDS / 2:
            return True
        if "end" in ending.said.said:
            return len(bout.movers) <= 2 or "knock-out" not in ending.said.said
        if ending.said.has("yield"):
            return len(bout.movers) <= 2 or event.who == ending.who
        # Acting after a knock-out is a fault within the same fight.
        return False

    def _close(self, bout: Bout, cut: int | None) -> None:
        if cut is None:
            cut = len(bout.events)
            # The emote of the action that starts the next fight may come before its tag or roll.
            while (
                bout.ending
                and bout.events[cut - 1].index > bout.ending.index + 1
                and bout.events[cut - 1].emoted
            ):
                cut -= 1
        rest = {event.index: event for event in (*self.lobby, *bout.events[cut:])}
        del bout.events[cut:]
        last = max((event.index for event in bout.events if event.who in bout.members), default=-1)
        self.lobby = [rest[index] for index in sorted(rest) if index > last]
        bout.closed = True
        self.open.remove(bout)

    def _enter(self, event: Event) -> Bout:
        ahead = self._ahead(event)
        leading = [
            old
            for old in self.lobby[-8:]
            if (old.emoted and old.who == event.who) or old.said.has("separate")
        ]
        # Whoever has only just been attacked by name will roll against that, not against this.
        busy = {
            who for bout in self.open if not bout.rolled and len(bout.members) > 1 for who in bout.members
        }
        party, may_be_two = party_of(event.who, [*leading, *ahead], self.cast, busy)
        for bout in [bout for bout in self.open if _is_long_pause(bout, event)]:
            self._close(bout, self._last_pause(bout, event))
        for bout in reversed(self.open[:]):
            live = event.index - bout.last_move.index < _LOOK_AHEAD
            lone = len(party) == 1 or (len(bout.members) == 1 and event.index - bout.last_move.index < 6)
            if not party.isdisjoint(bout.members) or (lone and live and bout.ending is None):
                gone = bout.movers - party - {later.who for later in ahead if later.is_d20 or later.declares}
                if (
                    len(party) > 1
                    and bout.rolled
                    and (len(bout.movers - gone) < 2 or self._is_over(bout, event))
                ):
                    self._close(bout, self._parting(bout, gone))
                else:
                    bout.members |= party if len(bout.members) == 1 else {event.who}
                    return bout
        for bout in self.open[:]:
            if event.index - bout.last_move.index > _LOOK_AHEAD * 4:
                self.open.remove(bout)
        preamble = [
            old
            for old in self.lobby[-_PREAMBLE:]
            if _seconds(old, event)
            < _PREAMBLE_SECONDS * (24 if old.message.time_step > 1 or old.message.account else 1)
        ]
        self.lobby = preamble[:]
        bout = Bout(preamble, party, event, may_be_two=may_be_two)
        self.bouts.append(bout)
        self.open.append(bout)
        return bout

    def _parting(self, bout: Bout, gone: set[str]) -> int | None:
        """Where one pair's fight stopped and one of them turned to somebody else."""
        if bout.next_starts is not None or not gone:
            return bout.next_starts
        cut = (
            max(at for at, event in enumerate(bout.events) if (event.who in gone and event.roll) or at == 0)
            + 1
        )
        while cut < len(bout.events) and not (
            bout.events[cut].declares or "init" in bout.events[cut].said.said
        ):
            cut += 1
        return cut

    def _ahead(self, event: Event) -> list[Event]:
        ahead = [event]
        for later in self.events[event.index + 1 : event.index + _LOOK_AHEAD]:
            if len(ahead) > 6 and ("reset" in later.said.said or _is_break(ahead, later)):
                break
            if "init" in later.said.said and any("end" in old.said.said for old in ahead[-3:]):
                break
            ahead.append(later)
        return ahead


def _seconds(earlier: Event, later: Event) -> float:
    start, end = earlier.message.time, later.message.time
    return 0 if start is None or end is None else end - start


def _is_long_pause(bout: Bout, event: Event) -> bool:
    """Some play by post, a move a day, so a pause is long only against the pace so far."""
    return bout.rolled and _seconds(bout.last_move, event) > max(3 * _BREAK_SECONDS, 20 * bout.pace)


def _is_break(before: list[Event], event: Event) -> bool:
    """A long pause, for the pace that these players keep."""
    pause = _seconds(before[-1], event)
    return pause > _BREAK_SECONDS and pause > _seconds(before[0], before[-1])
