"""Finds where people say that a fight, or somebody's part in it, is over."""

from typing import Literal

from adjudicator.reader.lines.line import Line

How = Literal["knock-out", "surrender", "won", "stopped"]
_CUES = frozenset(("winner", "yield", "knock-out", "end"))
# What else can be won.
_CONTESTS = frozenset(("tie", "counter", "init", "reroll", "hit"))


def ending_in(line: Line) -> How | None:
    said = line.said
    if (line.shows.isdisjoint(_CUES) and 0 not in said.numbers) or line.roll:
        return None
    if "winner" in line.shows and _names_a_winner(line) and not _wins_a_contest(line):
        return "won"
    # "I give up my next turn" is no surrender.
    if "yield" in line.shows and not any("yield" in one.cues and "turn" in one.words for one in said.clauses):
        return "surrender"
    if "knock-out" in line.says or any(one.unit == "hp" and one.result == 0 for one in said.sums):
        return "knock-out"
    return "stopped" if "end" in line.says else None


def _names_a_winner(line: Line) -> bool:
    people = {one.sentence for _, one, _ in line.said.people}
    cued = [one for one in line.said.clauses if "winner" in one.cues]
    # In a player's own story it is a boast, or a victory dance.
    announced = line.dm or any(one.zone != "narration" for one in cued)
    # In "The hammer wins. Daigo takes 8" it is no fighter who wins.
    return (
        announced and bool(people) and any(one.sentence in people or "wins" not in one.words for one in cued)
    )


def _wins_a_contest(line: Line) -> bool:
    return any("winner" in one.cues and not _CONTESTS.isdisjoint(one.cues) for one in line.said.clauses)
