"""Who won, and how the fight would stand without its violations, in the words that every view shares."""

from collections.abc import Sequence

from adjudicator.report import Ending, Standing, Undone
from web.report.wording import count, listed

_FATES = {"knock-out": "was knocked out", "escape": "escaped", "surrender": "gave up"}


def won_by(ending: Ending) -> str:
    """Empty where nobody won, and in reports that were stored before winners were named."""
    return f"{listed(ending.winners)} won" if ending.winners else ""


def how_it_ended(ending: Ending, rounds: int) -> str:
    if ending.kind in _FATES:
        how = f"{ending.who or 'Someone'} {_FATES[ending.kind]} in round {rounds}"
    elif ending.winners:
        return f"{won_by(ending)} in round {rounds}"
    else:
        how = f"{ending.kind.capitalize()} after {count(rounds, 'round')}"
    return f"{won_by(ending)}: {how}" if ending.winners else how


def if_undone(undone: Undone, as_played: Sequence[Standing], ending: Ending) -> tuple[str, str]:
    """A sentence on the HP, and one on the winner."""
    played = {one.name: one.hp for one in as_played}
    changed = "; ".join(
        f"{one.name} has {one.hp} HP, not {played[one.name]}"
        for one in undone.combatants
        if one.hp != played[one.name]
    )
    if undone.winner_could_change is None:
        winner = "There is no winner either way."
    elif undone.winner_could_change:
        # A lost turn, say, can decide a fight and yet be worth no HP that can be counted.
        still = "" if changed else " still"
        winner = f"The {'winner' if ending.winners else 'outcome'} could{still} have changed."
    else:
        winner = "The winner stays the same."
    return f"{changed}." if changed else "Nobody's HP is known to change.", winner
