"""Settles what each number in a message is: a roll's total, its damage, a tick, or someone's HP."""

import math

from msgspec.structs import replace

from adjudicator.amounts import dice_of
from adjudicator.events import Event
from adjudicator.replay.fitting import (
    FAINT,
    LARGEST_BONUS,
    LIKELY,
    PROVEN,
    Fit,
    fits_of,
    is_wounded,
    throws_of,
)
from adjudicator.replay.moves import GUARDS, STRIKES, Damage, Move, Tally, Throw
from adjudicator.replay.scene import Scene
from adjudicator.replay.statements import add_statement, is_tick
from parser.language.sums import STATUS_UNITS, Sum

_MOST_SUMS = 5


def link_numbers(scene: Scene, event: Event) -> None:
    sums = [found for found in event.said.sums if not found.clause.question and not found.clause.musing]
    left: list[Sum] = []
    for found in sums:
        if found.factor and found.unit == "cp":
            found = replace(found, unit="damage")
        if found.unit in STATUS_UNITS or found.unit == "init" or found.out_of or found.remaining:
            # What is "left" is HP, unless the player has a word of their own for it.
            plain = found.remaining and not found.out_of and not found.label and bool(scene.actions)
            add_statement(scene, event, found, found.unit or ("hp" if plain else ""))
        elif is_tick(scene, event, found, sums):
            add_statement(scene, event, found, "tick")
        else:
            left.append(found)
    if not left:
        return
    moves = scene.recent(event.who)
    left = _place_comparisons(scene, event, left, moves)
    left = _place_in_order(scene, event, left, moves)
    claimed: dict[Throw | Move, Sum] = {}
    # The sums that prove their place go first, and the rest share what remains.
    for found in left[:]:
        best = max(fits_of(scene, event, found, moves), key=lambda fit: fit.score, default=None)
        if best and best.score >= PROVEN:
            _record(best.target, best.tally)
            claimed[best.target] = found
            left.remove(found)
    choices = [
        [fit for fit in fits_of(scene, event, found, moves) if fit.score >= FAINT and _is_free(fit, claimed)]
        for found in left[:_MOST_SUMS]
    ]
    for fit, rivals in zip(_best_of(choices)[1], choices, strict=True):
        if fit:
            close = [
                other
                for other in rivals
                if type(other.target) is not type(fit.target) and other.score > fit.score - 0.5
            ]
            fit.tally.sure &= fit.score >= LIKELY and (len(choices) > 1 or not close)
            _record(fit.target, fit.tally)
            left.remove(fit.tally.sum)
    for found in left:
        _place_rest(scene, event, found, moves)


def _is_free(fit: Fit, claimed: dict[Throw | Move, Sum]) -> bool:
    """As in "11 + 3 is 14, crit makes it 21", a later sum may go on from an earlier one."""
    earlier = claimed.get(fit.target)
    if earlier is None:
        return True
    found = fit.tally.sum
    goes_on = bool(found.terms) or fit.tally.before_crit is not None
    return isinstance(fit.target, Move) and earlier.span < found.span and goes_on


def _best_of(
    choices: list[list[Fit]], taken: tuple[Throw | Move, ...] = ()
) -> tuple[float, list[Fit | None]]:
    """One fit or none for each sum, with no roll used twice. Totals usually come before damage."""
    if not choices:
        return 0, []
    score, rest = _best_of(choices[1:], taken)
    best: tuple[float, list[Fit | None]] = (score, [None, *rest])
    for fit in sorted(choices[0], key=lambda fit: -fit.score)[:3]:
        if fit.target not in taken or (isinstance(fit.target, Move) and "crit" in fit.tally.sum.clause.cues):
            score, rest = _best_of(choices[1:], (*taken, fit.target))
            backwards = isinstance(fit.target, Throw) and any(isinstance(target, Move) for target in taken)
            score += fit.score - 0.4 * backwards
            if score >= best[0]:
                best = (score + 1e-6, [fit, *rest])
    return best


def _record(target: Throw | Move, tally: Tally) -> None:
    if isinstance(target, Throw):
        tallies = target.tallies
    else:
        target.damage = target.damage or Damage()
        tallies = target.damage.tallies
    if tallies and tallies[-1].event is tally.event:
        earlier = tallies.pop()
        tally.before_crit = earlier.before_crit or tally.before_crit
        tally.terms = tally.terms or earlier.terms
    if not tallies or tallies[-1].total != tally.total or tally.terms:
        tallies.append(tally)


def _place_comparisons(scene: Scene, event: Event, sums: list[Sum], moves: list[Move]) -> list[Sum]:
    """In "26 vs 28" either total may come first. Notes the other side's and leaves the speaker's own."""
    pairs = [
        (mine, theirs)
        for move, mine in throws_of([move for move in moves if move.root in scene.exchange])
        for _, theirs in throws_of([move.against] if move.against else move.answers)
    ]
    left = sums[:]
    for at, second in enumerate(sums):
        if second.result is None or not (
            second.versus or (second.about == "you" and second.unit != "damage" and not second.totalled)
        ):
            continue
        first = sums[at - 1] if at and sums[at - 1] in left and sums[at - 1].result is not None else None
        readings = [
            (_oddness(mine, first) + _oddness(theirs, second), theirs, second) for mine, theirs in pairs
        ]
        if first and not first.terms and second.about != "you":
            readings += [
                (_oddness(mine, second) + _oddness(theirs, first) + 1, theirs, first)
                for mine, theirs in pairs
            ]
        _, theirs, heard = min(readings, key=lambda reading: reading[0], default=(0, None, second))
        if (
            theirs
            and _oddness(theirs, heard) < LARGEST_BONUS
            and (second.versus or not is_wounded(scene, moves[0]))
        ):
            theirs.heard = heard.value
            pairs = [pair for pair in pairs if pair[1] is not theirs]
        elif not second.versus:
            continue
        left.remove(heard)
    return left


def _place_in_order(scene: Scene, event: Event, sums: list[Sum], moves: list[Move]) -> list[Sum]:
    """ "31 and 41" gives the totals of a burst of rolls, in the order they were made."""
    throws = [throw for move, throw in throws_of(moves) if move.root in scene.exchange and not throw.tallies]
    totals = [
        found
        for found in sums
        if found.result is not None and found.unit != "damage" and not found.starts_bare
    ]
    if len(throws) < 2 or len(totals) != len(throws) or is_wounded(scene, moves[0]):
        return sums
    if not all(
        -3 <= found.value - throw.roll.total <= LARGEST_BONUS
        for found, throw in zip(totals, throws, strict=True)
    ):
        return sums
    for found, throw in zip(totals, throws, strict=True):
        _record(throw, Tally(event, found.value, found, found.terms))
    return [found for found in sums if found not in totals]


def _oddness(throw: Throw, said: Sum | None) -> int:
    if said is None:
        return 0
    if throw.complete:
        return 0 if said.value == throw.total else LARGEST_BONUS // 2 + abs(said.value - throw.total)
    bonus = said.value - throw.roll.total
    bare = throw.roll.modifier is None
    return -bonus * 4 if bonus < 0 else max(bonus - (LARGEST_BONUS if bare else 6), 0)


def _mends(tallies: list[Tally], found: Sum, scene: Scene) -> bool:
    """After a slip in arithmetic, the right answer by itself is a correction."""
    if not tallies:
        return False
    last = tallies[-1]
    right = math.ceil(last.before_crit * scene.options.crit_multiplier) if last.before_crit else last.parts
    return found.result == right != last.total


def _place_rest(scene: Scene, event: Event, found: Sum, moves: list[Move]) -> None:
    who = event.who
    if found.result is None and (found.terms or found.cap) and found.unit not in ("damage", "heal"):
        for move in moves:
            if not move.throws and move.kind in (*STRIKES, *GUARDS) and move.root in scene.exchange:
                move.announced = (event, found)
        return
    for move in moves:
        for throw in move.throws[-1:]:
            if _mends(throw.tallies, found, scene):
                throw.tallies.append(Tally(event, found.value, found))
                return
        if move.damage and _mends(move.damage.tallies, found, scene):
            move.damage.tallies.append(
                Tally(event, found.value, found, before_crit=move.damage.tallies[-1].before_crit)
            )
            return
        last = move.damage.tallies[-1] if move.damage and move.damage.tallies else None
        if (
            last
            and last.event is event
            and move.damage
            and move.damage.rolled <= found.value < last.total
            and found.span < last.sum.span
        ):
            # A step on the way to the damage, as in "12, crit makes it 18".
            if "crit" in event.said.said:
                last.before_crit = found.value
            return
    for action in (*scene.exchange, *scene.previous):
        for move in (action, *action.answers):
            damage = move.damage
            aimed = move.actor != who and (
                event.dm or action.actor == who or action.answer_of(who) is not None
            )
            if aimed and damage and not damage.taken and found.result is not None:
                flat = dice_of(move.jutsu.damage).flat if move.jutsu else 0
                known = damage.tallies[-1].total if damage.tallies else damage.rolled + flat
                followed = found is not event.said.sums[-1] and 0 <= found.result - known <= 6
                if found.unit == "damage" or found.result == known or followed:
                    damage.taken = Tally(event, found.result, found)
                    return
    if found.result is not None or found.unit == "heal":
        add_statement(
            scene, event, found, "heal" if found.unit == "heal" else "" if not found.unit else "other"
        )
