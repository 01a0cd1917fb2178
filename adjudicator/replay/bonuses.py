"""Splits each total that was given for a d20 into its die, its modifier and its bonus."""

from operator import attrgetter

from msgspec import Struct

from adjudicator.replay.allowances import Allowance
from adjudicator.replay.moves import Move, Throw
from adjudicator.scoresheet import Rolled, Share, Total

_VALUE = attrgetter("value")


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


def modifier_of(move: Move, throw: Throw, allowance: Allowance) -> Modifier | None:
    rolled = throw.rolled
    if rolled.modifier is not None:
        return Modifier(rolled.modifier, rolled.stat)
    typed = rolled.shares or (throw.totals[0].shares if throw.totals else ())
    shares = [share for share in typed if share.value >= 0]
    if named := next((share for share in shares if share.credit == "stat"), None):
        return Modifier(named.value, named.source, named)
    listed = move.listed_modifier(rolled.stat)
    return _unlabelled_modifier(shares, allowance.fair if listed is None else listed, rolled.stat)


def _unlabelled_modifier(shares: list[Share], listed: int | None, stat: str | None) -> Modifier | None:
    """The part that matches the sheet, or else the largest, which leaves the least to call a bonus."""
    bare = [share for share in shares if not share.credit]
    if exact := next((share for share in bare if share.value == listed), None):
        return Modifier(exact.value, stat, exact, from_sheet=True)
    if bare and len(shares) > 1:
        largest = max(bare, key=_VALUE)
        if listed is None or largest is shares[0] is max(shares, key=_VALUE):
            return Modifier(largest.value, stat, largest)
    return None if listed is None else Modifier(listed, stat, from_sheet=True)


def bonuses_of(move: Move, allowance: Allowance) -> list[Bonus]:
    """Each bonus that its player gave for its first roll, in order."""
    throw = move.throw
    if (
        not (throw and (throw.totals or throw.rolled.shares))
        or (modifier := modifier_of(move, throw, allowance)) is None
    ):
        return []
    claims: list[Rolled | Total] = [throw.rolled, *throw.totals] if throw.rolled.shares else [*throw.totals]
    return [_bonus(fact, throw.rolled, modifier) for fact in claims]


def _bonus(fact: Rolled | Total, rolled: Rolled, modifier: Modifier) -> Bonus:
    if isinstance(fact, Total):
        shares, parts = rolled.shares + fact.shares, fact.parts or fact.value
    else:
        shares, parts = fact.shares, fact.natural + (fact.modifier or 0) + sum(map(_VALUE, fact.shares))
    penalty = sum(share.value for share in shares if share.value < 0)
    rest = tuple(share for share in shares if share.value > 0 and share is not modifier.typed)
    # A total that is only added up wrongly claims no more bonus than its parts.
    amount = min(fact.value, parts) - rolled.natural - modifier.value - penalty
    return Bonus(fact, modifier, amount, rest, penalty)
