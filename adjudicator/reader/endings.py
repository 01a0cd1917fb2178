"""Finds where people say that a fight, or somebody's part in it, is over."""

from typing import Literal

from adjudicator.reader.line import Line

How = Literal["knock-out", "surrender", "won", "stopped"]
# What else can be won.
_CONTESTS = frozenset(("tie", "counter", "init", "reroll", "hit"))


def ending_in(line: Line) -> How | None:
    said = line.said
    if line.roll or not (said.said or said.told or said.sums):
        return None
    if (
        said.has("winner")
        and said.people
        and not said.sums[2:]
        and _CONTESTS.isdisjoint(_beside(line, "winner"))
    ):
        return "won"
    # "I give up my next turn" is no surrender.
    if said.has("yield") and not any("yield" in one.cues and "turn" in one.words for one in said.clauses):
        return "surrender"
    if "knock-out" in said.said or any(one.unit == "hp" and one.result == 0 for one in said.sums):
        return "knock-out"
    return "stopped" if "end" in said.said else None


def _beside(line: Line, cue: str) -> set[str]:
    return {other for clause in line.said.clauses if cue in clause.cues for other in clause.cues}
