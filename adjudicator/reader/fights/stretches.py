"""Splits an evening into stretches that may each hold one fight: one after another, or side by side."""

from collections.abc import Sequence

from msgspec import Struct

from adjudicator.corrections import Correction, FightEnds, FightStarts
from adjudicator.reader.fights.endings import ending_in
from adjudicator.reader.fights.parties import Party, party_of, tells_of_two_fights
from adjudicator.reader.lines.line import Line, seconds_between
from adjudicator.reader.people.speakers import Cast

# In lines: how far to look for who fights whom, and how much talk before the first action may belong to it.
_LOOK_AHEAD = 120
_PREAMBLE = 25
_SCENE_SETTING = 2
# In seconds. Some play by post, a move a day, so a pause is long only against the pace so far.
_BREATHER = 240
_BREAK = 3600
_DAY = 86_400


class Stretch(Struct, eq=False):
    lines: list[Line]
    members: set[str]
    last_move: Line
    # Those who have declared or rolled.
    movers: set[str] = set()
    # Two sides have met.
    joined: bool = False
    declared: bool = False
    tangled: bool = False
    # Those who are about to begin a fight of their own beside it.
    next_door: frozenset[str] = frozenset()
    # It follows an unfinished fight after a long pause, and may be the rest of it.
    resumed: bool = False
    closed: bool = False
    # The longest wait between two moves.
    pace: float = 0
    # The line that seems to have ended it, and whether that leaves nobody to fight on.
    ending: Line | None = None
    final: bool = False
    # Where in `lines` the talk about the next fight begins.
    next_starts: int | None = None

    def is_pause(self, earlier: Line, later: Line, least: int) -> bool:
        return seconds_between(earlier, later) > max(least, self.pace * (20 if least == _BREAK else 2))


def split_fights(lines: list[Line], cast: Cast, corrections: Sequence[Correction]) -> list[Stretch]:
    splitter = _Splitter(lines, cast)
    starts = {fix.message for fix in corrections if isinstance(fix, FightStarts)}
    ends = {fix.message for fix in corrections if isinstance(fix, FightEnds)}
    for line in lines:
        key = line.message.key
        if key in starts:
            starts.remove(key)
            splitter.close_all(line)
        splitter.take(line)
        if key in ends and all(one.message.key != key for one in lines[line.index + 1 : line.index + 2]):
            splitter.close_all(line)
    for at, stretch in enumerate(splitter.stretches):
        _trim(stretch, splitter.stretches[max(at - 4, 0) : at + 5])
    return splitter.stretches


def _trim(stretch: Stretch, neighbours: list[Stretch]) -> None:
    """Drops the talk of the fight next door, and whatever was said long after the last move."""
    strangers = {who for other in neighbours for who in other.movers} - stretch.members - stretch.movers
    last = stretch.last_move
    stretch.lines = [
        line
        for line in stretch.lines
        if (line.dm or line.who not in strangers)
        and (line.index <= last.index or not stretch.is_pause(last, line, _BREAK))
    ]


def _is_move(line: Line) -> bool:
    return line.declares or line.is_d20 or ("stack" in line.says and line.emoted)


def _watch(stretch: Stretch, line: Line) -> None:
    """Looks in the talk for the end of this fight, and the start of the next."""
    if not stretch.joined or line.roll:
        return
    if how := ending_in(line):
        stretch.ending = line
        stretch.final |= how in ("won", "stopped") or (how == "surrender" and len(stretch.movers) <= 2)
        if how == "won":
            return
    if (
        (line.says or line.said.asked)
        and stretch.next_starts is None
        and stretch.declared
        and _opens_a_fight(stretch, line)
    ):
        stretch.next_starts = len(stretch.lines)


def _opens_a_fight(stretch: Stretch, line: Line) -> bool:
    if stretch.ending or stretch.is_pause(stretch.last_move, line, _BREATHER):
        return not (line.says | line.said.asked).isdisjoint(("reset", "init", "challenge", "first"))
    return "reset" in line.says


def _is_over(stretch: Stretch, line: Line) -> bool:
    if not stretch.joined:
        return False
    if stretch.next_starts is not None or stretch.final:
        return True
    paused = seconds_between(stretch.last_move, line) > _BREATHER
    broken_off = paused and (
        stretch.is_pause(stretch.last_move, line, _BREAK) or _is_a_new_scene(stretch, line)
    )
    if broken_off and not _is_the_next_post(stretch, line):
        return True
    if line.is_d20 and "init" in line.says:
        recent = stretch.lines[-_LOOK_AHEAD:]
        played = any(old.is_d20 and "init" not in old.says for old in recent)
        return played and any(old.declares and old.who == line.who for old in recent)
    # Acting straight after a knock-out is a fault within the same fight.
    return stretch.ending is not None and stretch.is_pause(stretch.last_move, line, _BREATHER)


def _is_the_next_post(stretch: Stretch, line: Line) -> bool:
    """On Discord a whole exchange may take a minute, and the reply to it a day."""
    by_bot = any(old.message.bot for old in stretch.lines[-_PREAMBLE:])
    wait = seconds_between(stretch.last_move, line)
    return by_bot and stretch.ending is None and line.who in stretch.movers and _BREAK < wait < 3 * _DAY


def _is_a_new_scene(stretch: Stretch, line: Line) -> bool:
    """After a long silence people set a scene, and nobody says that they are back or whose turn it is."""
    last = stretch.last_move
    if seconds_between(last, line) <= max(2 * _BREATHER, 6 * stretch.pace):
        return False
    talk = [old for old in stretch.lines[-_PREAMBLE:] if stretch.is_pause(last, old, _BREATHER)]
    back = any(old.shows_any("resume", "handover") for old in talk)
    return len(talk) >= _SCENE_SETTING and any(old.emoted for old in talk) and not back


def _cut_of(stretch: Stretch, line: Line) -> int:
    """Where its own lines stop: at the talk of the next fight, or else at the longest silence."""
    if stretch.next_starts is not None:
        return stretch.next_starts
    lines = [*stretch.lines, line]
    last = (stretch.ending or stretch.last_move).index
    after = [at for at in range(max(len(lines) - _LOOK_AHEAD, 1), len(lines)) if lines[at].index > last]
    pauses = [at for at in after if stretch.is_pause(lines[at - 1], lines[at], _BREATHER)]
    if pauses:
        return max(pauses, key=lambda at: seconds_between(lines[at - 1], lines[at]))
    # The emote of the next fight's first action may come before its tag or roll.
    cut = len(stretch.lines)
    while lines[cut - 1].index > last + 1 and lines[cut - 1].emoted:
        cut -= 1
    return cut


class _Splitter:
    def __init__(self, lines: list[Line], cast: Cast) -> None:
        self.lines = lines
        self.cast = cast
        self.stretches: list[Stretch] = []
        self.open: list[Stretch] = []
        self.lobby: list[Line] = []

    def close_all(self, line: Line) -> None:
        for stretch in [one for one in self.open if line.who in one.members] or self.open[:]:
            self._close(stretch, len(stretch.lines))
        self.lobby.clear()

    def take(self, line: Line) -> None:
        stretch = None
        for one in reversed(self.open):
            stretch = one if line.who in one.members else stretch
        if _is_move(line):
            stretch = self._move(stretch, line)
        elif stretch and not line.roll:
            _watch(stretch, line)
        if stretch:
            stretch.lines.append(line)
        if stretch is None or (line.dm and not line.roll and not line.declares):
            self.lobby.append(line)
            for other in self.open:
                if other is not stretch and line.index - other.last_move.index < _LOOK_AHEAD:
                    if line.dm:
                        _watch(other, line)
                    other.lines.append(line)

    def _move(self, stretch: Stretch | None, line: Line) -> Stretch:
        if stretch and _is_over(stretch, line):
            paused = stretch.next_starts is None and stretch.ending is None
            self._close(stretch, _cut_of(stretch, line))
            stretch = self._enter(line)
            stretch.resumed |= paused and not stretch.joined
        stretch = stretch or self._enter(line)
        stretch.pace = max(stretch.pace, seconds_between(stretch.last_move, line))
        stretch.last_move = line
        stretch.movers.add(line.who)
        stretch.joined |= line.is_d20 and len(stretch.movers) > 1
        if not stretch.declared:
            stretch.declared = not line.is_d20 or (
                stretch.joined and any(o.emoted for o in stretch.lines[-2:])
            )
        stretch.ending = stretch.next_starts = None
        return stretch

    def _close(self, stretch: Stretch, cut: int) -> None:
        rest = {line.index: line for line in (*self.lobby, *stretch.lines[cut:])}
        del stretch.lines[cut:]
        last = max((line.index for line in stretch.lines if line.who in stretch.members), default=-1)
        self.lobby = [rest[index] for index in sorted(rest) if index > last]
        stretch.closed = True
        self.open.remove(stretch)

    def _enter(self, line: Line) -> Stretch:
        for stretch in self.open[:]:
            if _is_over(stretch, line) and (
                stretch.final or stretch.is_pause(stretch.last_move, line, _BREATHER)
            ):
                self._close(stretch, _cut_of(stretch, line))
            elif line.index - stretch.last_move.index > _LOOK_AHEAD * 4:
                self.open.remove(stretch)
        ahead = self._ahead(line)
        party = self._party_of(line, ahead)
        for stretch in self.open:
            stretch.next_door -= party.members
        return self._join(line, party, ahead) or self._begin(line, party)

    def _party_of(self, line: Line, ahead: list[Line]) -> Party:
        leading = [
            old for old in self.lobby[-8:] if (old.emoted and old.who == line.who) or tells_of_two_fights(old)
        ]
        beside = [one for one in self.open if line.who in one.next_door]
        known = frozenset(who for one in beside for who in one.members)
        lines = [one for one in (*leading, *ahead) if one.who not in known]
        # Whoever has only just been attacked by name will roll against that, not against this.
        busy = {who for one in self.open if not one.joined and len(one.members) > 1 for who in one.members}
        is_newest = ahead[-1] is self.lines[-1] and not any(one.joined for one in self.open)
        party = party_of(line.who, lines, self.cast, busy, is_newest=is_newest)
        may_be_two = party.may_be_two or any(one.tangled for one in beside)
        return Party(party.members, may_be_two, party.next_door | known)

    def _join(self, line: Line, found: Party, ahead: list[Line]) -> Stretch | None:
        party = found.members
        for stretch in reversed([one for one in self.open if not one.members <= found.next_door]):
            since = line.index - stretch.last_move.index
            lone = len(party) == 1 or (len(stretch.members) == 1 and since < 6)
            if party.isdisjoint(stretch.members) and not (lone and since < _LOOK_AHEAD):
                continue
            active = party | {later.who for later in ahead if _is_move(later)}
            moved_on = len(stretch.movers & active) < 2 or _is_over(stretch, line)
            if len(party) > 1 and stretch.joined and moved_on:
                self._close(stretch, _parting(stretch, stretch.movers - active))
            else:
                stretch.members |= party if len(stretch.members) == 1 else {line.who}
                return stretch
        return None

    def _begin(self, line: Line, party: Party) -> Stretch:
        by_post = line.message.time_step > 1 or line.message.account or line.message.bot
        self.lobby = [
            old
            for old in self.lobby[-_PREAMBLE:]
            if seconds_between(old, line) < (_DAY if by_post else _BREAK)
        ]
        stretch = Stretch(
            self.lobby[:], party.members, line, tangled=party.may_be_two, next_door=party.next_door
        )
        self.stretches.append(stretch)
        self.open.append(stretch)
        return stretch

    def _ahead(self, line: Line) -> list[Line]:
        """The lines of this fight, as far as can be told before it is read."""
        ahead = self.lines[line.index : line.index + _LOOK_AHEAD]
        for later in ahead[5:]:
            if "reset" in later.says or ("winner" in later.shows and ending_in(later) == "won"):
                return ahead[: later.index - line.index]
        return ahead


def _parting(stretch: Stretch, gone: set[str]) -> int:
    """Where one pair's fight stopped and one of them turned to somebody else."""
    lines = stretch.lines
    if stretch.next_starts is not None:
        return stretch.next_starts
    cut = 1 + max((at for at, line in enumerate(lines) if line.who in gone and line.roll), default=len(lines))
    while cut < len(lines) and not (lines[cut].declares or lines[cut].says_any("init")):
        cut += 1
    return cut
