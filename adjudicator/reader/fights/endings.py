"""Finds where people say that a fight, or somebody's part in it, is over."""

from typing import Literal

from adjudicator.reader.lines.line import Line
from parser.language.clauses import Zone

How = Literal["knock-out", "surrender", "won", "stopped"]
# What else can be won.
_CONTESTS = frozenset(("tie", "counter", "init", "reroll", "hit"))


def ending_in(line: Line) -> How | None:
    said = line.said
    if line.roll or not (said.said or said.told or said.sums):
        return None
    if line.shows("winner") and _names_a_winner(line) and not _wins_a_contest(line):
        return "won"
    # "I give up my next turn" is no surrender.
    if line.shows("yield") and not any("yield" in one.cues and "turn" in one.words for one in said.clauses):
        return "surrender"
    if line.says("knock-out") or any(one.unit == "hp" and one.result == 0 for one in said.sums):
        return "knock-out"
    return "stopped" if line.says("end") else None


def _names_a_winner(line: Line) -> bool:
    people = {one.sentence for _, one, _ in line.said.people}
    cued = [one for one in line.said.clauses if "winner" in one.cues]
    # In a player's own story it is a boast, or a victory dance.
    announced = line.dm or any(one.zone is not Zone.NARRATION for one in cued)
    # In "The hammer wins. Daigo takes 8" it is no fighter who wins.
    return (
        announced and bool(people) and any(one.sentence in people or "wins" not in one.words for one in cued)
    )


def _wins_a_contest(line: Line) -> bool:
    return any("winner" in one.cues and not _CONTESTS.isdisjoint(one.cues) for one in line.said.clauses)
