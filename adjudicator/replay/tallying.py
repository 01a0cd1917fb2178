"""Settles what each number in a message is: a roll's total, its damage, a tick, or someone's HP."""

from collections.abc import Iterator

from msgspec.structs import replace

from adjudicator.amounts import dice_of
from adjudicator.events import Event
from adjudicator.replay.moves import GUARDS, STRIKES, Damage, Move, Statement, Tally, Throw
from adjudicator.replay.scene import Scene
from parser.language.sums import STATUS_UNITS, Sum
from parser.messages import Term

# How a sum fits a roll, from a guess up to arithmetic that leaves no doubt.
_FAINT, _LIKELY, _PLAIN, _REPEATED, _PROVEN = 1, 2, 3, 4, 5
_LARGEST_BONUS = 20
_USUAL_BONUS = 10
_LARGEST_PENALTY = 8
_CORRECTING = frozenset(("fix", "retract", "swap", "cap"))

Fit = tuple[float, Throw | Move, Tally]


def link_numbers(scene: Scene, event: Event) -> None:
    sums = [found for found in event.said.sums if not found.clause.question and not found.clause.musing]
    left: list[Sum] = []
    for found in sums:
        if found.factor and found.unit == "cp":
            found = replace(found, unit="damage")
        if found.unit in STATUS_UNITS or found.unit == "init" or found.out_of or found.remaining:
            _state(
                scene,
                event,
                found,
                found.unit or ("hp" if found.remaining and not found.out_of and scene.actions else ""),
            )
        elif _is_tick(scene, event, found, sums):
            _state(scene, event, found, "tick")
        else:
            left.append(found)
    if not left:
        return
    moves = scene.recent(event.who)
    left = _place_comparisons(scene, event, left, moves)
    left = _place_in_order(scene, event, left, moves)
    claimed: list[Throw | Move] = []
    # The sums that prove their place go first, and the rest take what remains.
    for least in (_PROVEN, _FAINT):
        for found in left[:]:
            fits = [fit for fit in _fits(scene, event, found, moves) if fit[0] >= least]
            fits = [fit for fit in fits if fit[1] not in claimed or _carries_on(fit)]
            if fits:
                score, target, tally = max(fits, key=lambda fit: fit[0])
                rivals = [
                    fit for fit in fits if fit[1] is not target and fit[0] > score - 0.5 and score < _REPEATED
                ]
                tally.sure &= score >= _LIKELY and not any(type(fit[1]) is not type(target) for fit in rivals)
                _record(target, tally)
                claimed.append(target)
                left.remove(found)
    for found in left:
        _place_rest(scene, event, found, moves)


def _carries_on(fit: Fit) -> bool:
    """ "11 + 3 is 14, crit makes it 21": a later sum may go on from an earlier one."""
    score, target, tally = fit
    return score >= _PROVEN or (isinstance(target, Move) and (score > _PLAIN or bool(tally.sum.terms)))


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


def _state(scene: Scene, event: Event, found: Sum, unit: str) -> None:
    during = scene.exchange[-1] if scene.exchange else None
    scene.statements.append(Statement(event, _subject(scene, event, found, during), unit, found, during))


def _subject(scene: Scene, event: Event, found: Sum, during: Move | None) -> str:
    """Whom a number is about: the speaker, unless they say otherwise."""
    if found.about == "you" or (found.versus and not found.about):
        others = scene.others(event.who) or [name for name in sorted(scene.movers) if name != event.who]
        if len(others) != 1 and during:
            others = [move.actor for move in (during, *during.answers) if move.actor != event.who]
        return others[0] if len(others) == 1 else ""
    named = scene.cast.called(found.about)
    if not named and found.about != "me":
        words = [
            word
            for word, clause, at in event.said.people
            if clause is found.clause and clause.spans[at] < found.span
        ]
        named = scene.cast.called(words[-1]) if words else []
    return named[0] if len(named) == 1 else "" if named else event.who


def _is_tick(scene: Scene, event: Event, found: Sum, sums: list[Sum]) -> bool:
    clause = found.clause
    if "tick" in clause.cues:
        mine = [other for other in sums if other.clause is clause and other.unit not in STATUS_UNITS]
        before_cue = found.span[1] <= clause.spans[clause.cues["tick"]][0]
        joined = before_cue and any(
            word in ("and", "plus", "+", "then") and found.span[1] <= span[0]
            for word, span in zip(clause.words[: clause.cues["tick"]], clause.spans, strict=False)
        )
        return not (joined or (before_cue and found is not mine[-1] and found is mine[0] and not found.label))
    if "tick" not in event.said.said or found.unit in ("attack", "defense"):
        return False
    at = event.said.clauses.index(clause)
    before = event.said.clauses[at - 1] if at else None
    return (
        before is not None
        and before.sentence == clause.sentence
        and "tick" in before.cues
        and not any(other.clause is before for other in sums)
    )


def _throws(moves: list[Move]) -> Iterator[tuple[Move, Throw]]:
    for move in moves:
        if move.throws:
            yield move, move.throws[-1]


def _place_comparisons(scene: Scene, event: Event, sums: list[Sum], moves: list[Move]) -> list[Sum]:
    """ "26 vs 28" gives both totals, and either may come first."""
    for at, second in enumerate(sums):
        if (
            not (second.versus or (second.about == "you" and second.unit != "damage"))
            or second.result is None
        ):
            continue
        first = sums[at - 1] if at else None
        for move, mine in _throws([move for move in moves if move.root in scene.exchange][::-1]):
            for _, theirs in _throws([move.against] if move.against else move.answers):
                if first and first.result is not None and not first.terms and second.about != "you":
                    straight = _oddness(mine, first.result) + _oddness(theirs, second.result)
                    crossed = _oddness(mine, second.result) + _oddness(theirs, first.result)
                    if crossed < straight:
                        first, second = second, first
                assert second.result is not None
                if _oddness(theirs, second.result) < _LARGEST_BONUS and (second.versus or not move.damage):
                    theirs.heard = second.result
                    return [found for found in sums if found is not second]
        if second.versus:
            return [found for found in sums if found is not second]
    return sums


def _place_in_order(scene: Scene, event: Event, sums: list[Sum], moves: list[Move]) -> list[Sum]:
    """ "31 and 41" gives the totals of a burst of rolls, in the order they were made."""
    throws = [throw for move, throw in _throws(moves) if move.root in scene.exchange and not throw.tallies]
    totals = [
        found
        for found in sums
        if found.result is not None and found.unit != "damage" and not found.starts_bare
    ]
    if len(throws) < 2 or len(totals) != len(throws) or _is_wounded(scene, moves[0]):
        return sums
    if not all(
        -3 <= found.value - throw.roll.total <= _LARGEST_BONUS
        for found, throw in zip(totals, throws, strict=True)
    ):
        return sums
    for found, throw in zip(totals, throws, strict=True):
        _record(throw, Tally(event, found.value, found, found.terms))
    return [found for found in sums if found not in totals]


def _oddness(throw: Throw, total: int) -> int:
    if throw.complete:
        return 0 if total == throw.total else _LARGEST_BONUS // 2 + abs(total - throw.total)
    bonus = total - throw.roll.total
    return -bonus * 4 if bonus < 0 else max(bonus - 6, 0)


def _fits(scene: Scene, event: Event, found: Sum, moves: list[Move]) -> Iterator[Fit]:
    rolled = [throw.event.index for _, throw in _throws(moves)]
    rolled += [move.damage.rolls[-1].index for move in moves if move.damage and move.damage.rolls]
    latest = max(rolled, default=-1)
    correcting = not _CORRECTING.isdisjoint(event.said.said) or (
        not event.emoted and event.message.text.strip("/( ").startswith("*")
    )
    waiting = any(
        not move.throws and move.kind in STRIKES + GUARDS and move.root in scene.exchange for move in moves
    )
    begun = any(move.throws and move.throws[0].event.index + 1 < event.index for move in scene.exchange)
    for order, move in enumerate(moves):
        current = move.root in scene.exchange
        # Once the next exchange has begun, only what was still unsaid can be said of the last.
        stale = 0 if current else 1.2
        if not current and (
            begun or ((waiting or event.declares) and not found.starts_bare and found.unit != "damage")
        ):
            continue
        if move.throws and found.unit not in ("damage", "heal") and not found.factor:
            throw = move.throws[-1]
            if (fit := _fit_throw(scene, event, found, move, throw, latest, correcting)) and (
                current or not throw.tallies
            ):
                yield fit[0] - stale * (fit[0] < _PROVEN) - order / 100, throw, fit[1]
        if found.unit not in ("attack", "defense") and _may_wound(move):
            fresh = move.damage is None or not move.damage.tallies
            if (fit := _fit_damage(event, found, move, latest, correcting)) and (current or fresh):
                yield fit[0] - stale * (fit[0] < _PROVEN) + _damage_order(move, order), move, fit[1]


def _damage_order(move: Move, order: int) -> float:
    waiting = move.damage is not None and bool(move.damage.rolls) and not move.damage.tallies
    return 0.2 * waiting + 0.1 * (move.damage is not None) - order / 100


def _may_wound(move: Move) -> bool:
    if move.damage:
        return True
    return (move.kind in STRIKES and bool(move.throws)) or (
        move.jutsu is not None and move.jutsu.heal is not None
    )


def _applied(found: Sum, terms: list[Term]) -> int:
    """What the terms add, once a cap that the player names is taken into account."""
    added = sum(term.value for term in terms)
    if found.cap is None:
        return added
    penalties = sum(term.value for term in terms if term.value < 0)
    return (min(added - penalties, found.cap) if terms else found.cap) + penalties


def _is_wounded(scene: Scene, move: Move) -> bool:
    """Once damage is rolled, a bare number is seldom a total."""
    return any(
        one.damage
        for action in scene.exchange_of(move.root)
        for one in (action, *action.answers)
        if one.kind != "support"
    )


def _fit_throw(
    scene: Scene, event: Event, found: Sum, move: Move, throw: Throw, latest: int, correcting: bool
) -> tuple[float, Tally] | None:
    base, terms, result = throw.roll.total, found.terms, found.result
    if found.starts_bare and terms[0].value in (base, throw.total, throw.natural) and len(terms) > 1:
        rest = terms[1:]
        parts = terms[0].value + _applied(found, rest)
        if terms[0].value != base and terms[0].value == throw.natural:
            if terms[1].value != (throw.roll.modifier or next((term.value for term in throw.roll.terms), 0)):
                return None
            rest = rest[1:] if throw.roll.modifier is not None else rest[len(throw.roll.terms) :]
        return _PROVEN + 0.5, Tally(event, parts if result is None else result, found, rest, parts)
    added = _applied(found, terms)
    if result is not None and (terms or found.cap) and result - added in (base, throw.total):
        return _PROVEN + 0.3, Tally(event, result, found, terms, result)
    wounded = _is_wounded(scene, move)
    if result is None:
        inline = sum(term.value for term in throw.roll.terms[1:])
        explains = inline and (found.starts_bare or added <= inline or "fix" not in event.said.said)
        if correcting and inline and 0 < added < inline and "retract" not in event.said.said:
            return _PLAIN, Tally(event, base - inline + added, found, [])
        if (
            explains
            or move.root not in scene.exchange
            or not (terms or found.cap)
            or abs(added) > _LARGEST_BONUS
            or (throw.event.index < latest and wounded)
        ):
            return None
        if throw.tallies:
            return (_PLAIN, Tally(event, base + added, found, terms)) if correcting else None
        having = found.about in ("have", "got", "sitting") or (found.capped and found.cap is None)
        return _LIKELY + 0.5, Tally(event, base + added, found, terms, sure=not having)
    if not -_LARGEST_PENALTY <= result - base <= _LARGEST_BONUS:
        return None
    tally = Tally(event, result, found, terms, base + added if terms and not found.starts_bare else None)
    if result == throw.total and (throw.complete or not wounded):
        return _REPEATED, tally
    if throw.tallies or len(throw.roll.terms) > 1:
        return (_PLAIN if correcting else _LIKELY if terms else 0, tally)
    pointed = (
        found.totalled
        or bool(terms)
        or found.unit != ""
        or not found.clause.cues.keys().isdisjoint(("hit", "miss"))
    )
    worded = (
        bool(terms)
        or found.unit != ""
        or not {"with", "w", "w/", "total", "vs", "v"}.isdisjoint(found.clause.words)
    )
    if pointed and (worded or not wounded or (move.damage is not None and result - base <= _USUAL_BONUS)):
        return _PLAIN + 0.6, tally
    if event.emoted or (found.label and len(found.clause.words) > 4):
        return (_FAINT, tally) if not wounded and not event.declares else None
    if wounded:
        return (_LIKELY + 0.4, tally) if move.damage is not None and result >= base else None
    return _PLAIN if result >= base else _LIKELY, tally


def _fit_damage(
    event: Event, found: Sum, move: Move, latest: int, correcting: bool
) -> tuple[float, Tally] | None:
    damage, jutsu = move.damage, move.jutsu
    terms, result = found.terms, found.result
    rolled = damage.rolled if damage else 0
    earlier = damage.tallies[-1].total if damage and damage.tallies else None
    flat = dice_of(jutsu.damage).flat if jutsu else 0
    called = found.unit in ("damage", "heal") or any("burst" in term.label for term in terms)
    if not rolled and jutsu:
        rolled = dice_of(jutsu.damage or (jutsu.dot.damage if jutsu.dot else jutsu.heal)).flat
        flat = 0
    bases = {
        rolled,
        rolled + flat,
        earlier,
        *(roll.roll.total for roll in (damage.rolls if damage else ()) if roll.roll),
    }
    anchored = found.starts_bare and (terms[0].value in bases or (not rolled and called))
    if anchored:
        parts, terms = terms[0].value + _applied(found, terms[1:]), terms[1:]
    else:
        parts = (rolled if earlier is None or correcting else earlier) + _applied(found, terms)
    if found.factor:
        before = found.multiplied or (
            parts if terms or anchored or earlier or (damage and _is_summed(damage)) else None
        )
        total = result if result is not None else -int(-(before or parts) * found.factor // 1)
        return (
            (_PROVEN + 0.6, Tally(event, total, found, terms, before_crit=before))
            if rolled or called
            else None
        )
    tally = Tally(event, parts if result is None else result, found, terms)
    critical = "crit" in event.said.said or move.remarked("crit", move.actor) is not None
    if (
        critical
        and not terms
        and (earlier or (damage and _is_summed(damage)))
        and tally.total > (earlier or rolled)
    ):
        tally.before_crit = earlier or rolled
    if anchored or (terms and result is not None and result - _applied(found, terms) in bases):
        tally.parts = parts if anchored and result is not None and not critical else None
        return _PROVEN + 0.4, tally
    if called and (result is not None or (damage and damage.rolls and terms)):
        return _PROVEN, tally
    if damage is None or not damage.rolls:
        return None
    if result is None:
        if "retract" in event.said.said and terms:
            tally.total, tally.terms = (earlier or rolled) - abs(_applied(found, terms)), []
            return _PLAIN + 0.5, tally
        fresh = (
            damage.rolls[-1].index == latest and not _is_summed(damage) and (earlier is None or correcting)
        )
        return (_PLAIN, tally) if terms and fresh else None
    if result == (earlier or rolled):
        return _REPEATED, tally
    if result < (earlier or rolled):
        return (_PLAIN + 0.5, tally) if correcting and result >= len(damage.rolls) else None
    if critical and result <= 3 * (rolled + flat + _LARGEST_BONUS // 2):
        return _PLAIN + 0.5, tally
    if (
        earlier is None
        and not _is_summed(damage)
        and result <= rolled + flat + _LARGEST_BONUS
        and not event.declares
    ):
        return _PLAIN + (0.4 if result <= rolled + flat + 10 else -0.7) + 0.3 * found.totalled, tally
    return None


def _is_summed(damage: Damage) -> bool:
    """Whether a bot added the bonuses in with the dice."""
    return any(event.roll and event.roll.terms for event in damage.rolls)


def _place_rest(scene: Scene, event: Event, found: Sum, moves: list[Move]) -> None:
    who = event.who
    if found.result is None and (found.terms or found.cap) and found.unit not in ("damage", "heal"):
        for move in moves:
            if not move.throws and move.kind in (*STRIKES, *GUARDS) and move.root in scene.exchange:
                move.announced = (event, found)
        return
    for move in moves:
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
        _state(scene, event, found, "heal" if found.unit == "heal" else "" if not found.unit else "other")
