"""Scores how well a sum fits each of its speaker's rolls. An innocent reading beats a guilty one."""

import math
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from adjudicator.amounts import dice_of
from adjudicator.events import Event
from adjudicator.replay.moves import GUARDS, STRIKES, Damage, Move, Tally, Throw
from adjudicator.replay.scene import Scene
from parser.language.sums import Sum
from parser.messages import Term

# From a guess up to arithmetic that leaves no doubt.
FAINT, LIKELY, PLAIN, REPEATED, PROVEN = 1, 2, 3, 4, 5
LARGEST_BONUS = 20
_USUAL_BONUS = 10
_LARGEST_MODIFIER = 20
_LARGEST_PENALTY = 8
_BOLDEST_EXCESS = 6
_CORRECTING = frozenset(("fix", "retract", "cap"))
_TOTALLING = frozenset(("with", "w", "w/", "total", "vs", "v"))

Scored = tuple[float, Tally] | None


class Fit(Struct, eq=False):
    score: float
    # A d20, or the move whose damage it is.
    target: Throw | Move
    tally: Tally


def throws_of(moves: list[Move]) -> Iterator[tuple[Move, Throw]]:
    for move in moves:
        if move.throws:
            yield move, move.throws[-1]


def is_wounded(scene: Scene, move: Move) -> bool:
    """Once damage is rolled, a bare number is seldom a total."""
    action = move.root
    if action.throws and any(
        event.who == action.actor
        and event.index > action.throws[0].event.index
        and event.said.sums
        and "tick" in event.said.said
        for event in action.remarks
    ):
        return True
    return any(
        one.damage
        for action in scene.exchange_of(move.root)
        for one in (action, *action.answers)
        if one.kind != "support"
    )


def fits_of(scene: Scene, event: Event, found: Sum, moves: list[Move]) -> Iterator[Fit]:
    fitter = _Fitter(scene, event, found, moves)
    waiting = any(
        not move.throws and move.kind in STRIKES + GUARDS and move.root in scene.exchange for move in moves
    )
    begun = any(move.throws and move.throws[0].event.index + 1 < event.index for move in scene.exchange)
    for order, move in enumerate(moves):
        current = move.root in scene.exchange
        # Once the next exchange has begun, only what was still unsaid can be said of the last.
        if not current and (
            begun or ((waiting or event.declares) and not found.starts_bare and found.unit != "damage")
        ):
            continue
        stale = 0 if current else 1.2
        if move.throws and found.unit not in ("damage", "heal") and not found.factor:
            throw = move.throws[-1]
            if (current or not throw.tallies) and (scored := fitter.as_total(move, throw)):
                yield Fit(scored[0] - stale * (scored[0] < PROVEN) - order / 100, throw, scored[1])
        if found.unit not in ("attack", "defense") and _may_wound(move):
            damage = move.damage
            fresh = damage is None or not damage.tallies
            if (current or fresh) and (scored := fitter.as_damage(move)):
                waits = 0.1 * (damage is not None) * (1 + 2 * fresh)
                yield Fit(scored[0] - stale * (scored[0] < PROVEN) + waits - order / 100, move, scored[1])


def _credits_other(found: Sum) -> bool:
    """A bonus that is "yours" went into somebody else's roll or damage."""
    words = found.clause.words
    return any(
        word in ("your", "ur") and (following == "+" or following in map(str, range(1, _USUAL_BONUS)))
        for word, following in pairwise(words)
    )


def _takes_away(found: Sum) -> bool:
    """A plain subtraction from a number that was not rolled keeps count of HP or CP."""
    return found.starts_bare and all(term.value < 0 for term in found.terms[1:]) and len(found.terms) > 1


def _may_wound(move: Move) -> bool:
    heals = move.jutsu is not None and move.jutsu.heal is not None
    return bool(move.damage) or (move.kind in STRIKES and bool(move.throws)) or heals


def _is_summed(damage: Damage | None) -> bool:
    """Whether a bot added the bonuses in with the dice."""
    return damage is not None and any(event.roll and event.roll.terms for event in damage.rolls)


class _Fitter:
    def __init__(self, scene: Scene, event: Event, found: Sum, moves: list[Move]) -> None:
        self.scene, self.event, self.found = scene, event, found
        rolled = [move.throws[-1].event.index for move in moves if move.throws]
        rolled += [move.damage.rolls[-1].index for move in moves if move.damage and move.damage.rolls]
        self.latest = max(rolled, default=-1)
        starred = not event.emoted and "*" in event.message.text
        swaps = "swap" in found.clause.cues or ("swap" in event.said.said and len(event.said.sums) == 1)
        self.correcting = starred or swaps or not _CORRECTING.isdisjoint(event.said.said)

    def applied(self, terms: list[Term]) -> int:
        """What the terms add, once a cap that the player names is taken into account."""
        added, cap = sum(term.value for term in terms), self.found.cap
        if cap is None:
            return added
        penalties = sum(term.value for term in terms if term.value < 0)
        return (min(added - penalties, cap) if terms else cap) + penalties

    def as_total(self, move: Move, throw: Throw) -> Scored:
        event, found = self.event, self.found
        base, terms, result = throw.roll.total, found.terms, found.result
        if (
            result is None
            and event.declares
            and move.event is not event
            and move.root not in self.scene.exchange
        ):
            return None
        if found.starts_bare and terms[0].value in (base, throw.total, throw.natural) and len(terms) > 1:
            rest = terms[1:]
            parts = terms[0].value + self.applied(rest)
            if terms[0].value != base and terms[0].value == throw.natural:
                printed = throw.roll.modifier or next((term.value for term in throw.roll.terms), 0)
                if terms[1].value != printed and throw.role != "tie" and result != parts:
                    return None
                rest = rest[1:] if throw.roll.modifier is not None else rest[len(throw.roll.terms) :]
            tally = Tally(event, parts if result is None else result, found, rest, parts)
            return PROVEN + (0.5 if throw.tallies else 0.7), tally
        if result is None:
            return self._as_bonus(move, throw)
        if (terms or found.cap) and result - self.applied(terms) in (base, throw.total):
            return PROVEN + (0.3 if throw.tallies else 0.45), Tally(event, result, found, terms, result)
        return self._as_new_total(move, throw, result)

    def _as_bonus(self, move: Move, throw: Throw) -> Scored:
        event, found, base = self.event, self.found, throw.roll.total
        added = self.applied(found.terms)
        inline = sum(term.value for term in throw.roll.terms[1:])
        if self.correcting and inline and 0 < added < inline and "retract" not in event.said.said:
            return PLAIN, Tally(event, base - inline + added, found, [])
        explains = inline and (found.starts_bare or added <= inline or "fix" not in event.said.said)
        passed = throw.event.index < self.latest and is_wounded(self.scene, move) and found.unit != "attack"
        if explains or passed or move.root not in self.scene.exchange or not (found.terms or found.cap):
            return None
        if abs(added) > LARGEST_BONUS:
            return None
        if throw.tallies:
            lower = base + added < throw.total
            return (
                (PLAIN, Tally(event, base + added, found, found.terms)) if self.correcting and lower else None
            )
        having = found.about in ("have", "got", "sitting") or (found.capped and found.cap is None)
        return LIKELY + 0.5, Tally(event, base + added, found, found.terms, sure=not having)

    def _as_new_total(self, move: Move, throw: Throw, result: int) -> Scored:
        event, found, roll = self.event, self.found, throw.roll
        bare = (
            roll.modifier is None
            and not roll.terms
            and (throw.role != "tie" or self.scene.options.reroll_keeps_bonuses)
        )
        bonus = result - roll.total
        if not -_LARGEST_PENALTY <= bonus <= LARGEST_BONUS + _LARGEST_MODIFIER * bare:
            return None
        terms, wounded = found.terms, is_wounded(self.scene, move)
        if _credits_other(found) or _takes_away(found) or (wounded and self._is_hit_points(move, result)):
            return None
        parts = roll.total + self.applied(terms) if terms and not found.starts_bare and not bare else None
        tally = Tally(event, result, found, terms, parts)
        if result == throw.total and (throw.complete or not wounded):
            return REPEATED, tally
        if throw.tallies or len(roll.terms) > 1:
            amends = self.correcting and (result < throw.total or (bool(terms) and "fix" in event.said.said))
            return (PLAIN if amends else LIKELY if terms and len(roll.terms) < 2 else 0), tally
        boosts = self.scene.boosts(move)
        beyond = not bare and bonus > (boosts.most if boosts.has_sheet else _USUAL_BONUS)
        lean = -1.2 if beyond else 0.5 if boosts.has_sheet and bonus == boosts.likely else 0
        if terms or found.unit or not _TOTALLING.isdisjoint(found.clause.words):
            # Nobody cheats by this much unseen, so it is more likely some other number.
            tally.sure = not beyond or bonus <= max(boosts.most, _USUAL_BONUS) + _BOLDEST_EXCESS
            return PLAIN + 0.6, tally
        opposing = throws_of([move.against] if move.against else move.answers)
        if (beyond or roll.terms) and any(theirs.total == result for _, theirs in opposing):
            # A remark on the other side's roll.
            return None
        pointed = found.totalled or not found.clause.cues.keys().isdisjoint(("hit", "miss"))
        if wounded:
            lost = move.against is not None and move.against.throws and result < move.against.throws[-1].total
            if beyond or bonus < 0 or (move.damage is None and not (pointed and lost)):
                return None
            return LIKELY + 0.6 + lean + 0.6 * pointed, tally
        if not pointed and (event.emoted or (found.label and len(found.clause.words) > 4)):
            return None if event.declares or beyond else (FAINT, tally)
        # A bare total straight after its roll is how some players state any bonus, legal or not.
        if (
            beyond
            and bonus > _USUAL_BONUS
            and (event.index - throw.event.index > 3 or bonus > _USUAL_BONUS + 5)
        ):
            return None
        tally.sure = not beyond or event.index - throw.event.index <= 3
        return (PLAIN + 0.6 * pointed + lean / 2 if bonus >= 0 else LIKELY), tally

    def _is_hit_points(self, move: Move, result: int) -> bool:
        """Someone who has just been hurt gives their HP, not a total that would have saved them."""
        attack = move.against
        if attack is None or move.damage or not attack.throws:
            return False
        disputes = self.correcting or not self.event.said.said.isdisjoint(("miss", "tie"))
        takes_off = any(term.value < 0 for term in self.found.terms)
        return takes_off or (
            result > attack.throws[-1].total and not disputes and self.found.unit != "defense"
        )

    def as_damage(self, move: Move) -> Scored:
        event, found, damage, jutsu = self.event, self.found, move.damage, move.jutsu
        terms, result = found.terms, found.result
        rolled = damage.rolled if damage else 0
        earlier = damage.tallies[-1].total if damage and damage.tallies else None
        flat = dice_of(jutsu.damage).flat if jutsu else 0
        called = found.unit in ("damage", "heal") or any("burst" in term.label for term in terms)
        if not rolled and jutsu:
            rolled, flat = dice_of(jutsu.damage or (jutsu.dot.damage if jutsu.dot else jutsu.heal)).flat, 0
        bases = {
            rolled,
            rolled + flat,
            earlier,
            *(one.roll.total for one in (damage.rolls if damage else ()) if one.roll),
        }
        anchored = found.starts_bare and (terms[0].value in bases or (not rolled and called))
        if not anchored and _takes_away(found):
            return None
        if anchored:
            parts, terms = terms[0].value + self.applied(terms[1:]), terms[1:]
        else:
            parts = (rolled if earlier is None or self.correcting else earlier) + self.applied(terms)
        known = earlier or (rolled if _is_summed(damage) else None)
        if found.factor:
            before = found.multiplied or (parts if terms or anchored or known else None)
            if before and result and before >= result:
                before = known
            total = math.ceil((before or parts) * found.factor) if result is None else result
            return (
                (PROVEN + 0.6, Tally(event, total, found, terms, before_crit=before))
                if rolled or called
                else None
            )
        tally = Tally(event, parts if result is None else result, found, terms)
        critical = "crit" in event.said.said or move.remarked("crit", move.actor) is not None
        before = found.multiplied or known
        if (
            before
            and not terms
            and tally.total > before
            and (critical or _is_crit_of(self.scene, move, before, tally.total))
        ):
            tally.before_crit = before
        if anchored or (terms and result is not None and result - self.applied(terms) in bases):
            tally.parts = parts if anchored and result is not None and not critical else None
            return PROVEN + 0.4, tally
        if called and (result is not None or (damage and damage.rolls and terms)):
            return PROVEN, tally
        if damage is None or not damage.rolls:
            return None
        if result is None and (terms or not earlier):
            return self._as_damage_bonus(damage, tally, earlier)
        return None if result is None else self._as_new_damage(move, damage, tally, flat, critical)

    def _as_damage_bonus(self, damage: Damage, tally: Tally, earlier: int | None) -> Scored:
        terms = self.found.terms
        if "retract" in self.event.said.said and terms:
            tally.total, tally.terms = (earlier or damage.rolled) - abs(self.applied(terms)), []
            return PLAIN + 0.5, tally
        fresh = (
            damage.rolls[-1].index == self.latest
            and not _is_summed(damage)
            and (earlier is None or self.correcting)
        )
        return (PLAIN, tally) if terms and fresh else None

    def _as_new_damage(self, move: Move, damage: Damage, tally: Tally, flat: int, critical: bool) -> Scored:
        earlier = damage.tallies[-1].total if damage.tallies else None
        standing, result = earlier or damage.rolled, tally.total
        if result == standing:
            return REPEATED, tally
        if result < standing:
            fresh = not damage.tallies or damage.tallies[-1].event is not self.event
            return (PLAIN + 0.5, tally) if self.correcting and fresh and result >= len(damage.rolls) else None
        boosts = self.scene.boosts(move)
        sheet = self.scene.sheets.characters.get(move.actor)
        extras = [source.damage for source in (*boosts.passives, *boosts.others, *boosts.unlit)]
        extras += [sheet.rank_damage, sheet.weapon_damage] if sheet else []
        room = (
            sum(dice_of(amount).most for amount in extras)
            if boosts.has_sheet and not boosts.unlisted
            else _USUAL_BONUS
        )
        most = damage.rolled + flat + room
        if tally.before_crit or critical:
            pointed = "crit" in self.found.clause.cues or self.found.totalled
            tally.sure = pointed or result <= most * self.scene.options.crit_multiplier + 1
            return (
                (PLAIN + 0.5 * pointed - (result > most * self.scene.options.crit_multiplier + 1), tally)
                if result <= 3 * most
                else None
            )
        if earlier is not None or _is_summed(damage) or result > most + _USUAL_BONUS or self.event.declares:
            return None
        tally.sure = result <= most or self.found.totalled
        return PLAIN + (0.4 if result <= most else -1.5) + 0.3 * self.found.totalled, tally


def _is_crit_of(scene: Scene, move: Move, before: int, after: int) -> bool:
    """After a high die, a number that grows by the crit's multiplier needs no word for it."""
    high = bool(move.throws) and move.throws[0].natural >= scene.options.crit_range - 2
    return high and after in (math.ceil(before * scene.options.crit_multiplier), before * 2)
