"""Stops a log whose play would not fit in memory, before it is tried."""

from parser import limits
from parser.errors import InputError
from parser.language.utterance import Utterance
from parser.messages import Roll

# In bytes, about the most that each takes by the time of the report. The last three may each be a move.
_LINE, _CLAUSE, _WORD, _SUM, _DIE = 1000, 400, 150, 600, 100
_EMOTE, _NAME, _ROLL = 5000, 7000, 6000
_MOVES_BY_THEMSELVES = frozenset(("stack", "skip", "hide", "escape", "basic"))


def cost_of(said: Utterance, roll: Roll | None) -> int:
    cost = _LINE + _SUM * len(said.sums) + _NAME * len(said.named)
    for clause in said.clauses:
        cost += _CLAUSE + _WORD * len(clause.words)
    if roll:
        return cost + _ROLL + _DIE * len(roll.dice)
    return cost + _EMOTE if said.narration or not _MOVES_BY_THEMSELVES.isdisjoint(said.said) else cost


class Budget:
    def __init__(self) -> None:
        self._left = limits.MAX_PLAY_BYTES

    def spend(self, said: Utterance, roll: Roll | None = None) -> None:
        self._left -= cost_of(said, roll)
        if self._left < 0:
            raise InputError("The log has more play than can be judged at once; split it into smaller logs.")
