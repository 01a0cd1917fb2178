"""What a fault takes from the roster, and what is said when the roster lacks it."""

from collections.abc import Iterable, Iterator, Sequence

from adjudicator.replay.moves import Move
from adjudicator.replay.pools import Count
from adjudicator.replay.trace import Trace
from adjudicator.report import MissingFact
from adjudicator.rosters.bearing import Topic, may_bear_on
from adjudicator.rosters.index import is_full
from adjudicator.rules.kit.faults import Gap, Premise

_FIELD_NAMES = {
    "cp": "CP",
    "hp": "HP",
    "mods": "stat modifiers",
    "types": "jutsu types",
    "knows": "known jutsu",
}
_JUTSU_FACTS = {
    "cp": "what {} costs",
    "damage": "what damage {} deals",
    "active": "whether {} is a buff or a clone",
    "categories": "whether {} is offensive, defensive or supplemental",
    "branch": "which branch {} belongs to",
    "free_action": "whether {} is a free action",
    "stun": "whether or how {} stuns",
    "dot": "what {} does over time",
    "traits": "whether {} has any exceptions",
    "bonus": "what {} adds",
    "uses": "how often {} may be used",
}


def sheet_is_current(trace: Trace, who: str, about: Sequence[Topic] = ()) -> Premise:
    sheet = trace.sheets.characters.get(who)
    if about and sheet and may_bear_on(sheet, about):
        return Premise(f"part of {who}'s sheet was not understood, and may allow it")
    return Premise(f"{who}'s sheet seems to be out of date", who not in trace.outdated)


def sheet_lists_all(trace: Trace, who: str, otherwise: str) -> Premise:
    """That what the sheet leaves blank does not exist."""
    if not is_full(trace.sheets.characters.get(who)):
        return Premise(f"{otherwise}; a sheet with {who}'s abilities would settle it", lacking=True)
    return sheet_is_current(trace, who)


def reduction_is_listed(trace: Trace, who: str) -> Premise:
    sheet = trace.sheets.characters.get(who)
    if sheet and sheet.dr:
        return sheet_is_current(trace, who, ["damage"])
    return sheet_lists_all(trace, who, "damage reduction may account for it")


def entry_says_all(move: Move, otherwise: str = "", about: Sequence[Topic] = ()) -> Premise:
    """That the roster gives the whole of what the move's jutsu does, as far as these topics go."""
    if move.is_unlisted:
        return Premise(
            f"{move.name} may {otherwise or 'be an exception'}; its entry in the roster would settle it",
            lacking=True,
        )
    understood = move.jutsu is None or not may_bear_on(move.jutsu, about)
    return Premise(
        f"part of the effect of {move.name} was not understood, and may be an exception", understood
    )


def damage_is_listed(move: Move) -> Premise:
    known = move.jutsu is None or move.jutsu.damage is not None
    return Premise(f"the roster does not say what damage {move.name} deals", known, lacking=True)


def buffs_are_listed(trace: Trace, move: Move) -> Premise | None:
    buffs = (entry_says_all(one, "add to it", ["roll", "damage"]) for one in trace.allowances[move].unlisted)
    return next((premise for premise in buffs if not premise.known), None)


def lacks_sheet(who: str, field: str) -> Gap:
    name = _FIELD_NAMES.get(field, field.replace("_", " "))
    verb = "are" if name.endswith(("s", "jutsu")) else "is"
    return Gap(f"{who}'s {name} {verb} unknown.", MissingFact("character", who, field))


def lacks_jutsu(move: Move, field: str) -> Gap:
    fact = _JUTSU_FACTS[field].format(move.name)
    return Gap(f"The roster does not say {fact}.", MissingFact("jutsu", move.name, field))


def unlisted(moves: Iterable[Move], field: str) -> Iterator[Gap]:
    """A gap for each jutsu among these that the roster lacks."""
    return (lacks_jutsu(move, field) for move in moves if move.is_unlisted)


def count_is_final(count: Count) -> Premise:
    """That a value which is too high was no slip of the keys, or a count that had not caught up."""
    following = count.following
    excess = count.stated.value - count.most
    caught_up = following is not None and following.stated.value <= following.most - excess
    caught_up &= following is not None and following.likely is not None
    return Premise("their next count is right, so this one may only have lagged", not caught_up)
