"""What the next messages of a live fight may still change. It asks the trace alone, never a rule's name."""

from msgspec.structs import replace

from adjudicator.grading.doubts import Graded
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.report import Ending, Standing
from adjudicator.reporting.result import are_at_war
from adjudicator.scoresheet import STRIKES, Declared, Ended, Fact, Figure, Lasts, Rolled

# An exchange that has all its rolls is over after so many more messages of the fight, even with no next turn.
_LAST_WORDS = 12
# So many may be two fights side by side, which only a whole round shows.
_ENOUGH_FOR_TWO = 4


class OpenPlay:
    """The end of a fight that is still being played: its last exchange, and whatever leads into it."""

    def __init__(self, trace: Trace, ending: Ending, rested_at: float | None = None) -> None:
        """What was played up to `rested_at`, on the log's clock, has had its time to be put right."""
        self._trace = trace
        recent = [one for one in trace.scoresheet.facts if _is_after(one, rested_at)]
        has_rested = not any(isinstance(one, Declared | Rolled) for one in recent)
        self.ending = ending if has_rested else _as_it_stands(trace, ending)
        # The indexes from which play is open, and from which findings are held back.
        self._start: int | None = None
        self._held_from: int | None = None
        if _is_declared_over(trace, self.ending):
            return
        if not has_rested:
            self._start = _first_open_index(trace)
            self._held_from = max(self._start, recent[0].index)
        elif (
            not _is_rolled_out(trace, trace.actions[-1]) and _as_it_stands(trace, ending).kind == "unfinished"
        ):
            self._start = trace.turns[-1].start

    @property
    def first_line(self) -> int | None:
        if self._start is None:
            return None
        facts = self._trace.scoresheet.facts
        return next((one.place.line for one in facts if one.index >= self._start), facts[-1].place.line + 1)

    def standing(self, now: list[Standing], before: list[Standing]) -> list[Standing]:
        """An attack that is still being rolled has not yet made its target's HP unknown."""
        if self._held_from is None or _is_played_out(self._trace, self._trace.actions[-1]):
            return now
        return [
            replace(one, hp=then.hp) if one.hp is None else one for one, then in zip(now, before, strict=True)
        ]

    def holds_back(self, graded: Graded) -> bool:
        """Whether a finding could still turn out to be a misreading of an exchange that is half played."""
        fault = graded.fault
        if self._held_from is None or graded.excuse:
            return False
        reach = [fact.index for fact in (fault.at, *fault.facts) if fact]
        reach += [absence.end for absence in fault.absences]
        is_plain = _is_their_own_figure(graded) and not _plays_several(self._trace, fault.actor)
        return max(reach) >= self._held_from and not is_plain


def _is_after(fact: Fact, moment: float | None) -> bool:
    return moment is None or fact.place.time is None or fact.place.time > moment


def _is_their_own_figure(graded: Graded) -> bool:
    """A wrong number for a roll that was made is wrong whatever follows, until its player puts it right."""
    fault = graded.fault
    stated = isinstance(fault.at, Figure) and not isinstance(fault.at, Lasts) and fault.at.hard
    rolled = fault.move is not None and bool(fault.move.throws)
    return stated and rolled and fault.legal is not None and not (fault.absences or fault.agreeable)


def _plays_several(trace: Trace, who: str) -> bool:
    """With a companion, more moves may follow in the same turn and change how all of it reads."""
    return any(move.player == who != move.actor for move in trace.moves)


def _is_declared_over(trace: Trace, ending: Ending) -> bool:
    said = trace.facts(Ended, trace.actions[-1].index)
    return trace.scoresheet.closed or (ending.kind != "unfinished" and any(one.hard for one in said))


def _first_open_index(trace: Trace) -> int:
    """A turn is closed by an attack in a later one. Until then, the next turn may be more of it."""
    last = trace.turns[-1]
    if all(_is_rolled_out(trace, move) for move in last.moves):
        played = max(map(_last_index, last.moves))
        since = sorted({fact.index for fact in trace.scoresheet.facts if fact.index > played})
        if len(since) >= _LAST_WORDS:
            return since[-1] + 1
    for turn in reversed(trace.turns):
        if turn.round == 1 and len(trace.players) >= _ENOUGH_FOR_TWO:
            break
        attacks = (move for move in turn.moves if move.kind in STRIKES and move in trace.clashes)
        if any((_is_played_out if turn is last else _is_rolled_out)(trace, move) for move in attacks):
            return turn.start
    return 0


def _is_played_out(trace: Trace, action: Move) -> bool:
    """Whether it is rolled out, and the damage of every hit is given."""
    hits = [move for move in action.exchange if trace.victims[move]]
    return _is_rolled_out(trace, action) and all(move.damages or move.taken for move in hits)


def _is_rolled_out(trace: Trace, action: Move) -> bool:
    """Whether every d20 that it calls for has been thrown."""
    if action.void:
        return True
    if any(not answer.throws and not answer.void for answer in action.answers):
        return False
    clashes = trace.clashes.get(action, ())
    if action.kind in STRIKES and not clashes:
        return bool(action.dice or action.damages)
    return all(clash.winner is not None for clash in clashes)


def _last_index(action: Move) -> int:
    rolls = [
        one for move in action.exchange for one in (*move.dice, *(throw.rolled for throw in move.throws))
    ]
    return max([move.index for move in action.exchange] + [one.index for one in rolls])


def _as_it_stands(trace: Trace, ending: Ending) -> Ending:
    """A live fight goes on while an escape is being rolled, or those who are left are at each other."""
    if ending.kind not in ("knock-out", "escape", "surrender") or trace.scoresheet.closed:
        return ending
    if any(one.how in ("won", "stopped") for one in trace.facts(Ended, trace.turns[-1].start)):
        return ending
    if ending.kind == "escape" and not _is_rolled_out(trace, trace.turns[-1].moves[-1]):
        return Ending("unfinished")
    left = [who for who in trace.players if who != ending.who and who not in trace.out_since]
    standing = [who for who in left if trace.pools[who, "hp"].value != 0]
    return Ending("unfinished") if are_at_war(trace, standing) else ending
