"""Splits each total that was given for a d20 into its die, its modifier and its bonus."""

from msgspec import Struct

from adjudicator.replay.allowances import Allowance
from adjudicator.replay.moves import Move, Throw
from adjudicator.scoresheet import Rolled, Share, Total


class Modifier(Struct, frozen=True):
    value: int
    stat: str | None
    # The part of the player's own sum that it is. If there is none, a bag printed it or the sheet gives it.
    typed: Share | None = None
    from_sheet: bool = False


class Bonus(Struct, frozen=True):
    fact: Rolled | Total
    modifier: Modifier
    # Before penalties.
    amount: int
    shares: tuple[Share, ...]
    penalty: int

    @property
    def total(self) -> int:
        return self.fact.value

    @property
    def is_itemised(self) -> bool:
        return bool(self.shares) and sum(share.value for share in self.shares) == self.amount


def fair_modifier(move: Move, allowance: Allowance) -> int | None:
    """The best on the sheet among the stats that it may be rolled with."""
    mods: dict[str, int] = {str(stat): value for stat, value in move.sheet.mods.items()} if move.sheet else {}
    stats = allowance.stats or ("str", "dex", "con", "int", "wis")
    return max(mods[stat] for stat in stats) if all(stat in mods for stat in stats) else None


def modifier_of(move: Move, throw: Throw, allowance: Allowance) -> Modifier | None:
    rolled = throw.rolled
    if rolled.modifier is not None:
        return Modifier(rolled.modifier, rolled.stat)
    shares = [
        one for one in rolled.shares or (throw.totals[0].shares if throw.totals else ()) if one.value >= 0
    ]
    if named := next((share for share in shares if share.credit == "stat"), None):
        return Modifier(named.value, named.source, named)
    fair = fair_modifier(move, allowance)
    bare = [share for share in shares if not share.credit]
    mods = move.sheet.mods if move.sheet else {}
    listed = next((value for stat, value in mods.items() if stat == rolled.stat), fair)
    if listed is None:
        # With no sheet, the largest part leaves the least to call a bonus.
        largest = max(bare, key=lambda share: share.value, default=None)
        return Modifier(largest.value, rolled.stat, largest) if largest and len(shares) > 1 else None
    if exact := next((share for share in bare if share.value == listed), None):
        return Modifier(listed, rolled.stat, exact, from_sheet=True)
    if (
        bare
        and bare[0] is shares[0]
        and len(shares) > 1
        and bare[0].value >= max(one.value for one in shares)
    ):
        return Modifier(bare[0].value, rolled.stat, bare[0])
    return Modifier(listed, rolled.stat, from_sheet=True)


def bonuses_of(move: Move, allowance: Allowance) -> list[Bonus]:
    """Each bonus that its player gave for its first roll, in order."""
    throw = move.throw
    modifier = modifier_of(move, throw, allowance) if throw else None
    if throw is None or modifier is None:
        return []
    rolled = throw.rolled
    claims: list[tuple[Rolled | Total, tuple[Share, ...]]] = [(rolled, rolled.shares)] * bool(rolled.shares)
    claims += [(total, rolled.shares + total.shares) for total in throw.totals]
    found = []
    for fact, shares in claims:
        penalty = sum(share.value for share in shares if share.value < 0)
        rest = tuple(share for share in shares if share.value > 0 and share is not modifier.typed)
        # A total that is only added up wrongly claims no more bonus than its parts.
        total = min(fact.value, fact.parts or fact.value) if isinstance(fact, Total) else _added_up(fact)
        found.append(Bonus(fact, modifier, total - throw.natural - modifier.value - penalty, rest, penalty))
    return found


def _added_up(rolled: Rolled) -> int:
    return min(
        rolled.value, rolled.natural + (rolled.modifier or 0) + sum(share.value for share in rolled.shares)
    )
