"""What a fault takes for granted from the roster, and what may be the case instead."""

from collections.abc import Sequence

from adjudicator.replay.clashes import Clash
from adjudicator.replay.moves import Move, Throw
from adjudicator.replay.pools import Count
from adjudicator.replay.trace import Trace
from adjudicator.rosters.bearing import Topic, may_bear_on
from adjudicator.rosters.index import is_full
from adjudicator.rules.kit.faults import Fault, Premise
from adjudicator.rules.kit.matters import OLD_SHEET, Matter
from adjudicator.rules.kit.play import who_spoke_of
from adjudicator.scoresheet import Ended, Stated


def sheet_is_current(trace: Trace, who: str, about: Sequence[Topic] = ()) -> Premise:
    sheet = trace.sheets.characters.get(who)
    if about and sheet and may_bear_on(sheet, about):
        return Premise(f"part of {who}'s sheet was not understood, and may allow it")
    return Premise(f"{who}'s sheet seems to be out of date", who not in trace.outdated, matter=OLD_SHEET)


def sheet_lists_all(trace: Trace, who: str, otherwise: str, matter: Matter | None = None) -> Premise:
    """That what the sheet leaves blank does not exist."""
    if not is_full(trace.sheets.characters.get(who)):
        otherwise = f"{otherwise}; a sheet with {who}'s abilities would settle it"
        return Premise(otherwise, lacking=True, matter=matter or Matter("on-sheet", who))
    return sheet_is_current(trace, who)


def no_ability_to(trace: Trace, who: str, do: str) -> Premise:
    return sheet_lists_all(trace, who, f"an ability may {do}", Matter("ability", who, do))


def reduction_is_listed(trace: Trace, who: str) -> Premise:
    sheet = trace.sheets.characters.get(who)
    if armour := next((one for one in trace.moves if one.jutsu and one.jutsu.dr and one.actor == who), None):
        return Premise(f"the damage reduction of {armour.name} may account for it")
    if sheet and sheet.dr:
        return sheet_is_current(trace, who, ["damage"])
    return sheet_lists_all(trace, who, "damage reduction may account for it")


def entry_says_all(move: Move, otherwise: str = "be an exception", about: Sequence[Topic] = ()) -> Premise:
    """That the roster gives the whole of what the move's jutsu does, as far as these topics go."""
    if move.is_unlisted:
        words = f"{move.name} may {otherwise}; its entry in the roster would settle it"
        return Premise(words, lacking=True, matter=Matter("jutsu", move.name, otherwise))
    understood = move.jutsu is None or not may_bear_on(move.jutsu, about)
    otherwise = f"part of the effect of {move.name} was not understood, and may be an exception"
    return Premise(otherwise, understood)


def damage_is_listed(move: Move) -> Premise:
    known = move.jutsu is None or move.jutsu.damage is not None
    return Premise(f"the roster does not say what damage {move.name} deals", known, lacking=True)


def buffs_are_listed(trace: Trace, move: Move) -> Premise | None:
    buffs = (entry_says_all(one, "add to it", ["roll", "damage"]) for one in trace.allowances[move].unlisted)
    return next((premise for premise in buffs if not premise.known), None)


def rest_on_pool(trace: Trace, fault: Fault, who: str, last: Stated | None, end: int, *speakers: str) -> None:
    """HP and CP are counted from the last value stated, or else from the sheet."""
    fault.cite(last)
    fault.assume(None if last else sheet_is_current(trace, who))
    fault.needs_window(last.index if last else 0, end, *speakers)
    if any(one.how in ("won", "stopped") for one in trace.facts(Ended, trace.turns[-1].start, end - 1)):
        fault.doubt("the fight was over, so it may be for the next one")


def bonuses_were_said(clash: Clash, winner: Move) -> Premise:
    lacking = not is_full(clash.other(winner).sheet)
    return Premise("not every bonus was stated", clash.surely_wins(winner), lacking)


def check_fell_short(trace: Trace, check: Move, throw: Throw, dc: int) -> Premise:
    unsaid = 0 if throw.totals else trace.allowances[check].most
    return Premise(
        "a bonus that was not stated may have passed the check", not throw.total < dc <= throw.total + unsaid
    )


def no_reroll_is_lost(trace: Trace, who: str, start: int, end: int) -> Premise:
    spoken = who in who_spoke_of(trace, "reroll", start, end)
    return Premise("they speak of a reroll, which may be missing from the log", not spoken)


def count_is_final(count: Count) -> Premise:
    """That a value which is too high was no slip of the keys, or a count that had not caught up."""
    later, excess = count.following, count.stated.value - count.most
    caught_up = later and later.likely is not None and later.stated.value <= later.most - excess
    return Premise("their next count is right, so this one may only have lagged", not caught_up)
