"""Whether something else in the log bears a guess out."""

from functools import cached_property

from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.scoresheet import (
    Claimed,
    Damage,
    Declared,
    Fact,
    MoveFact,
    Named,
    Rolled,
    Stated,
    Ticked,
    Total,
)

# Further than this beyond the sheet, a number is likelier something else than a padded total.
_PADDING = 6


class Witnesses:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace

    def bear_out(self, fact: Fact) -> bool:
        if isinstance(fact, Stated):
            return self._stated(fact)
        if not isinstance(fact, MoveFact):
            return False
        move = self.trace.numbered[fact.move]
        match fact:
            case Total():
                return self._total(fact, move)
            case Ticked():
                return self._was_taken(fact, move)
            case Damage():
                return self._was_taken(fact, move) or self._is_right_damage(fact, move)
            case Declared():
                return self._was_played(move)
            case Named():
                return self._has_its_dice(move)
            case Claimed():
                return self._claim(fact, move)
            case Rolled(role="damage"):
                hit = move.claim("hit", move.player)
                return hit is not None and hit.hard and self._has_its_dice(move)
        return False

    def _claim(self, fact: Claimed, move: Move) -> bool:
        """A hit was given its damage or its rounds, or a later count of CP is right only without the cost."""
        if fact.claim != "unpaid":
            return fact.claim == "hit" and (bool(move.dice) or any(one.hard for one in move.lasts))
        counts = self.trace.pools[move.actor, "cp"].counts
        paid = (one for one in counts if any(change.move is move for change in one.changes))
        return any(one.stated.hard and one.stated.value == one.likely for one in paid)

    def _total(self, fact: Total, move: Move) -> bool:
        throw, added = move.throws[fact.throw], _added(fact, move)
        if any(one.value < 0 for one in fact.shares) and not self.trace.allowances[move].penalty:
            # The right total would not prove its parts, as in a score of "13-7".
            return False
        if _is_repeated(fact, move):
            return True
        if any(one.claim == "tie" and one.index == fact.index for one in move.root.claims):
            return True
        if throw.rolled.role == "again" and added == move.throws[0].total - move.throws[0].rolled.value:
            return True
        modest = added <= sum(one.roll for one in self.trace.allowances[move].sources) + _PADDING
        habitual = fact.lone and modest and bool(self._habits.get(fact.who, set()) - {fact.move})
        # Once bonuses were typed into the roll, the sheet's worth on top of them fits only by chance.
        right = self._is_right_total(fact, move) and (fact.lone or not throw.rolled.shares)
        return habitual or right or self._decided_it(fact, move)

    def _decided_it(self, fact: Total, move: Move) -> bool:
        """The roll was played as winning, and nothing that the sheet allows would have won."""
        cap = self.trace.options.total_cap
        if not fact.lone or _added(fact, move) > cap + _PADDING:
            return False
        allowed = move.throws[fact.throw].rolled.value + min(self.trace.allowances[move].most, cap)
        won = (one for one in self.trace.clashes.get(move, ()) if one.winner is move and one.shown)
        return any(allowed < one.scores[one.other(move)].least < fact.value for one in won)

    def _is_right_total(self, fact: Total, move: Move) -> bool:
        """It is just what the die and the sheet come to, with the caps or without them."""
        allowance = self.trace.allowances[move]
        held = sum(one.roll for one in allowance.sources if not one.optional)
        capped = min(allowance.likely, self.trace.options.total_cap)
        return _added(fact, move) in (capped + allowance.penalty, allowance.most, held, capped)

    def _is_right_damage(self, fact: Damage, move: Move) -> bool:
        found, sources = self.trace.breakdowns.get(move), self.trace.allowances[move].sources
        if found is None or not move.dice:
            return False
        held = sum(one.damage.flat for one in sources if one.kind != "jutsu" and not one.optional)
        return fact.value - found.own in (found.likely, found.allowed, held)

    @cached_property
    def _habits(self) -> dict[str, set[int]]:
        """By player, the moves whose total stood alone and was right."""
        habits: dict[str, set[int]] = {}
        for fact in self.trace.facts(Total):
            move = self.trace.numbered[fact.move]
            if fact.lone and fact.who == move.player and self._is_right_total(fact, move):
                habits.setdefault(fact.who, set()).add(fact.move)
        return habits

    def _was_taken(self, fact: Damage, move: Move) -> bool:
        """Its victim said so, or counted it off their HP."""
        if any(one.value == fact.value and one is not fact for one in (*move.taken, *move.damages)):
            return True
        return any(fact in wound.facts for wound in self.trace.counted_off(move))

    def _stated(self, fact: Stated) -> bool:
        if fact.what == "initiative":
            sheet = self.trace.sheets.characters.get(fact.about)
            return sheet is not None and sheet.mods.get("dex") == fact.value - sheet.initiative
        if fact.what == "level":
            return False
        counts = self.trace.pools[fact.about, fact.what].counts
        right = [one for one in counts if one.stated.value == one.likely and one.changes]
        if any(fact in (one.stated, one.source) for one in right):
            return True
        return fact.lone and any(one.stated.lone and not one.stated.hard for one in right)

    def _was_played(self, move: Move) -> bool:
        """It was emoted, and what followed only makes sense if it was made."""
        if not move.declared.emotes or move.replaces:
            return False
        if move.kind == "counter":
            return _met_the_attack(move)
        if move.kind == "escape":
            return bool(move.throws) and any(one.declared.hard for one in move.answers)
        if move.kind == "stack":
            return self.trace.turn_spending(move) is not None
        return move.kind == "attack" and _was_rolled_against(move)

    def _has_its_dice(self, move: Move) -> bool:
        found = self.trace.breakdowns.get(move)
        return move.jutsu is not None and bool(move.dice) and found is not None and not found.surplus


def _is_repeated(fact: Total, move: Move) -> bool:
    """One guess amid other words is no witness to another."""
    throw = move.throws[fact.throw]
    repeats = [one for one in throw.echoes if one.hard or fact.lone or fact.shares]
    repeats += [one for one in throw.totals if one.hard]
    return any(one.value == fact.value for one in repeats if one is not fact)


def _added(fact: Total, move: Move) -> int:
    return fact.value - move.throws[fact.throw].rolled.value


def _was_rolled_against(attack: Move) -> bool:
    jutsu, answers = attack.jutsu, [one for one in attack.answers if one.throws]
    offensive = jutsu is None or "offensive" in jutsu.categories
    plain = not attack.free and any(one.declared.hard or not one.is_unlisted for one in answers)
    return offensive and bool(attack.throws and answers and (plain or attack.dice))


def _met_the_attack(counter: Move) -> bool:
    """It was the only answer, had the only roll against the attack, and came when a counter would."""
    attack = counter.root
    if attack.replaces or not len(attack.throws) == len(counter.throws) == len(attack.answers) == 1:
        return False
    # One guess is no witness to another.
    if not (counter.named and attack.declared.hard):
        return False
    early = counter.index < attack.throws[0].rolled.index
    return early or attack.claim("counter-announced", counter.player) is not None
