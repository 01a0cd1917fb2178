"""What a fault takes for granted. Each gives what may be the case instead, or None if it is known."""

from collections.abc import Sequence

from adjudicator.replay.clashes import Clash
from adjudicator.replay.moves import Move, Throw
from adjudicator.replay.pools import Count
from adjudicator.replay.trace import Trace
from adjudicator.rosters.bearing import Topic, may_bear_on
from adjudicator.rosters.index import is_full
from adjudicator.rules.kit.matters import OLD_SHEET, Doubt, Matter
from adjudicator.rules.kit.play import who_spoke_of


def sheet_is_current(trace: Trace, who: str, about: Sequence[Topic] = ()) -> Doubt | None:
    sheet = trace.sheets.characters.get(who)
    if about and sheet and sheet.unread and may_bear_on(sheet, about):
        return Doubt("premise", f"part of {who}'s sheet was not understood, and may allow it")
    if who in trace.outdated:
        return Doubt("premise", f"{who}'s sheet seems to be out of date", OLD_SHEET)
    return None


def sheet_lists_all(trace: Trace, who: str, otherwise: str, matter: Matter | None = None) -> Doubt | None:
    """That what the sheet leaves blank does not exist."""
    if is_full(trace.sheets.characters.get(who)):
        return sheet_is_current(trace, who)
    words = f"{otherwise}; a sheet with {who}'s abilities would settle it"
    return Doubt("roster", words, matter or Matter("on-sheet", who))


def no_ability_to(trace: Trace, who: str, do: str) -> Doubt | None:
    return sheet_lists_all(trace, who, f"an ability may {do}", Matter("ability", who, do))


def reduction_is_listed(trace: Trace, who: str) -> Doubt | None:
    sheet = trace.sheets.characters.get(who)
    if armour := trace.armour.get(who):
        return Doubt("premise", f"the damage reduction of {armour.name} may account for it")
    if sheet and sheet.dr:
        return sheet_is_current(trace, who, ["damage"])
    return sheet_lists_all(trace, who, "damage reduction may account for it")


def entry_says_all(move: Move, may: str = "be an exception", about: Sequence[Topic] = ()) -> Doubt | None:
    """That the roster gives the whole of what the move's jutsu does, as far as these topics go."""
    if move.is_unlisted:
        words = f"{move.name} may {may}; its entry in the roster would settle it"
        return Doubt("roster", words, Matter("jutsu", move.name, may))
    if move.jutsu and may_bear_on(move.jutsu, about):
        words = f"part of the effect of {move.name} was not understood, and may be an exception"
        return Doubt("premise", words)
    return None


def damage_is_listed(move: Move) -> Doubt | None:
    known = move.jutsu is None or move.jutsu.damage is not None
    return None if known else Doubt("roster", f"the roster does not say what damage {move.name} deals")


def buffs_are_listed(trace: Trace, move: Move) -> Doubt | None:
    for one in trace.allowances[move].unlisted:
        if doubt := entry_says_all(one, "add to it", ["roll", "damage"]):
            return doubt
    return None


def bonuses_were_said(clash: Clash, winner: Move) -> Doubt | None:
    if clash.surely_wins(winner):
        return None
    return Doubt("premise" if is_full(clash.other(winner).sheet) else "roster", "not every bonus was stated")


def check_fell_short(trace: Trace, check: Move, throw: Throw, dc: int) -> Doubt | None:
    within_reach = not throw.totals and throw.total < dc <= throw.total + trace.allowances[check].most
    return Doubt("premise", "a bonus that was not stated may have passed the check") if within_reach else None


def no_reroll_is_lost(trace: Trace, who: str, start: int, end: int) -> Doubt | None:
    spoken = who in who_spoke_of(trace, "reroll", start, end)
    return Doubt("premise", "they speak of a reroll, which may be missing from the log") if spoken else None


def count_is_final(count: Count) -> Doubt | None:
    """That a value which is too high was no slip of the keys, or a count that had not caught up."""
    later, excess = count.following, count.stated.value - count.most
    if later and later.likely is not None and later.stated.value <= later.most - excess:
        return Doubt("premise", "their next count is right, so this one may only have lagged")
    return None
