"""Splits each total that was given for a d20 into its die, its modifier and its bonus."""

from operator import attrgetter

from msgspec import Struct

from adjudicator.replay.allowances import Allowance
from adjudicator.replay.moves import Move, Throw
from adjudicator.scoresheet import Rolled, Share, Total

_VALUE = attrgetter("value")


class Modifier(Struct, frozen=True, gc=False):
    value: int
    stat: str | None
    # The part of the player's own sum that it is. If there is none, a bag printed it or the sheet gives it.
    typed: Share | None = None
    from_sheet: bool = False


class Bonus(Struct, frozen=True, gc=False):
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


def modifier_of(move: Move, throw: Throw, allowance: Allowance) -> Modifier | None:
    rolled = throw.rolled
    if rolled.modifier is not None:
        return Modifier(rolled.modifier, rolled.stat)
    typed = rolled.shares or (throw.totals[0].shares if throw.totals else ())
    shares = [share for share in typed if share.value >= 0]
    for share in shares:
        if share.credit == "stat":
            return Modifier(share.value, share.source, share)
    listed = move.listed_modifier(rolled.stat)
    return _unlabelled_modifier(shares, allowance.fair if listed is None else listed, rolled.stat)


def _unlabelled_modifier(shares: list[Share], listed: int | None, stat: str | None) -> Modifier | None:
    """The part that matches the sheet, or else the largest, which leaves the least to call a bonus."""
    bare = [share for share in shares if not share.credit]
    for share in bare:
        if share.value == listed:
            return Modifier(share.value, stat, share, from_sheet=True)
    if bare and len(shares) > 1:
        largest = max(bare, key=_VALUE)
        if listed is None or largest is shares[0] is max(shares, key=_VALUE):
            return Modifier(largest.value, stat, largest)
    return None if listed is None else Modifier(listed, stat, from_sheet=True)


def bonuses_of(move: Move, allowance: Allowance) -> list[Bonus]:
    """Each bonus that its player gave for its first roll, in order."""
    throw = move.throw
    said = throw and (throw.totals or throw.rolled.shares)
    if not (throw and said and (modifier := modifier_of(move, throw, allowance))):
        return []
    rolled, found = throw.rolled, []
    if rolled.shares:
        parts = throw.natural + (rolled.modifier or 0) + sum(map(_VALUE, rolled.shares))
        found.append(_bonus(rolled, rolled.shares, parts, throw, modifier))
    for total in throw.totals:
        found.append(_bonus(total, rolled.shares + total.shares, total.parts or total.value, throw, modifier))
    return found


def _bonus(
    fact: Rolled | Total, shares: tuple[Share, ...], parts: int, throw: Throw, modifier: Modifier
) -> Bonus:
    penalty, rest = 0, []
    for share in shares:
        if share.value < 0:
            penalty += share.value
        elif share.value and share is not modifier.typed:
            rest.append(share)
    # A total that is only added up wrongly claims no more bonus than its parts.
    amount = min(fact.value, parts) - throw.natural - modifier.value - penalty
    return Bonus(fact, modifier, amount, tuple(rest), penalty)
