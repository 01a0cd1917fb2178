"""Reads a number as the total of a d20."""

from functools import partial

from adjudicator.reader.line import Line
from adjudicator.reader.scene import Draft, Scene, Throw, origin
from adjudicator.reader.shares import accounts_for, known_words, shares_of
from adjudicator.reader.wording import Reading, foreign_words, is_lone
from adjudicator.scoresheet import Total
from parser.language.sums import Sum
from parser.language.vocabulary import THIRD_PERSON
from parser.messages import Term

# Beyond these, a number is not taken for the total of a roll.
_MOST_ADDED = 22
_MOST_TAKEN = 4


def as_total(scene: Scene, line: Line, found: Sum) -> Reading | None:
    if found.unit not in ("", "attack", "defense") or found.factor or found.out_of or found.remaining:
        return None
    theirs = found.versus or found.about == "you"
    readings = [
        Reading(misfit + later, partial(_note, scene, line, found, draft, throw))
        for later, moves in (
            (0, scene.current()),
            (3, [one for action in scene.earlier for one in (action, *action.answers)]),
        )
        for draft in moves
        if draft.throws and (throw := draft.throws[-1])
        if (misfit := _misfit(scene, line, found, draft, throw, theirs)) is not None
    ]
    if (not readings or line.emoted) and (announced := _as_announced(scene, line, found)):
        readings.append(announced)
    return min(readings, key=lambda one: one.misfit, default=None)


def _misfit(scene: Scene, line: Line, found: Sum, draft: Draft, throw: Throw, theirs: bool) -> float | None:
    """How much strain it takes to read the number as this roll's total."""
    own = scene.player(draft.actor) == line.who
    worked = _working(found, throw)
    if worked is None or (not own and not found.result):
        return None
    total, _, anchored = worked
    if not own:
        repeated = total == throw.total
        if not repeated and (
            throw.told or throw.roll.terms or not theirs or total < throw.total or total > throw.total + 12
        ):
            return None
        paired = theirs or any(one.versus for one in line.said.sums)
        return (0.5 if paired else 2.5) + (not repeated)
    if (
        anchored
        and not throw.tie
        and total < throw.roll.total
        and found.terms[0].value != throw.roll.total
        and not any(one.value < 0 for one in found.terms)
        and "fix" not in line.said.said
    ):
        return None
    if anchored:
        return 0 if total > 0 and not (draft.dice and _fits_damage(found, draft)) else 2
    if accounts_for(found, throw.roll) or (found.result is None and _is_about_others(found)):
        return None
    added = total - throw.roll.total
    floor = throw.natural - throw.roll.total if throw.tie or "fix" in line.said.said else -_MOST_TAKEN
    most = _MOST_ADDED + (12 if throw.roll.total == throw.natural and not throw.tie else 0)
    if not floor <= added <= most:
        return None
    retold = throw.told and total != throw.total and "fix" not in line.said.said
    verdict = not found.clause.cues.keys().isdisjoint(("hit", "miss", "tie"))
    if not _is_open(scene, draft) and not (
        verdict or found.totalled or (found.terms and draft.root in scene.exchange)
    ):
        return None
    unusual = added < 0 or added > scene.options.total_cap + 3 + (most - _MOST_ADDED)
    return (
        1
        + 2 * (not _is_open(scene, draft) and not verdict)
        + 2.6 * retold
        + 1.5 * unusual
        + (2 * theirs + 0.8 * bool(throw.roll.terms)) * bool(added)
        # Several totals come in the order of their rolls.
        + (throw.line.index - line.index if line.said.sums[1:] else abs(added)) / 100
    )


def _is_about_others(found: Sum) -> bool:
    return not THIRD_PERSON.isdisjoint(found.clause.words[:2])


def _is_open(scene: Scene, draft: Draft) -> bool:
    """Whether play has yet to move on from its d20s."""
    moves = (draft.root, *draft.root.answers)
    last = draft.throws[-1].line.index
    dealt = any(
        (one.dice and one.dice[-1].index > last) or (one.damage and not one.dice) or one.lingers
        for one in moves
    )
    ticked = any((one.ticked or 0) > last for own in scene.own.values() for one in own)
    return draft.root in scene.exchange and not (dealt or ticked)


def _fits_damage(found: Sum, draft: Draft) -> bool:
    return found.starts_bare and found.terms[0].value == draft.rolled_damage


def _working(found: Sum, throw: Throw) -> tuple[int, list[Term], bool] | None:
    """The total, what was added to the roll, and whether the sum starts from the real die."""
    roll, terms = throw.roll, list(found.terms)
    starts = (roll.total,) if found.loose else (roll.total, throw.natural)
    if found.starts_bare and terms[0].value in starts:
        rest = _after_roll(terms, throw)
        return _capped(found, roll.total, rest), rest, True
    if (
        found.starts_bare
        and found.result is None
        and terms[0].value == roll.total + sum(one.value for one in terms[1:])
    ):
        return terms[0].value, terms[1:], True
    if found.starts_bare and found.result is None:
        return (_capped(found, roll.total, terms), terms, False) if found.added <= _MOST_ADDED else None
    if found.result is None and not terms and found.cap is None:
        return None
    total = _capped(found, roll.total, terms)
    added = found.added if found.cap is None else found.cap
    adds_up = (
        found.result is not None and (bool(terms) or found.cap is not None) and roll.total + added == total
    )
    if found.starts_bare and not adds_up:
        return None
    return total, terms, adds_up


def _after_roll(terms: list[Term], throw: Throw) -> list[Term]:
    """What is left of a sum once the die and whatever the dice tool added are set aside."""
    running = 0
    for at, term in enumerate(terms):
        running += term.value
        if running == throw.roll.total:
            return terms[at + 1 :]
    return [Term(throw.natural - throw.roll.total), *terms[1:]]


def _capped(found: Sum, rolled: int, terms: list[Term]) -> int:
    if found.result is not None:
        return found.result
    added = sum(term.value for term in terms)
    return rolled + (added if found.cap is None else min(found.cap, added or found.cap))


def _note(scene: Scene, line: Line, found: Sum, draft: Draft, throw: Throw, clear: bool) -> None:
    worked = _working(found, throw)
    assert worked
    total, terms, anchored = worked
    own = scene.player(draft.actor) == line.who
    shares = shares_of(scene, draft, terms)
    foreign = foreign_words(found.clause, known_words(scene, line, draft))
    credited = bool(shares) and all(share.credit for share in shares)
    worded = bool(found.terms or found.unit or (found.totalled and len(found.clause.words) > 2))
    fresh = clear and _is_open(scene, draft) and (not throw.told or "fix" in line.said.said)
    plain = credited or (worded and not foreign and not _is_chatty(line, found))
    sure = anchored and (_is_open(scene, draft) or not (foreign or line.said.people))
    sure &= draft.root in scene.exchange or not any(one.throws for one in scene.current(line.who))
    sure &= found.result is not None or credited or foreign <= len(found.terms) - 1
    # Once bonuses were typed into the roll, more of them are as likely an account of those.
    adds_up = (
        not found.terms or found.result is None or found.capped or min(one.value for one in found.terms) > 0
    )
    sure |= fresh and plain and adds_up and not throw.roll.terms[1:]
    if own or not throw.told:
        throw.total, throw.told = total, own or throw.told
    parts = throw.roll.total + sum(term.value for term in terms)
    scene.facts.append(
        Total(
            **origin(line, sure, found.span),
            move=draft.number,
            throw=draft.throws.index(throw),
            value=total,
            shares=shares,
            parts=parts if found.is_worked_out else None,
            lone=fresh and is_lone(found.clause, known_words(scene, line, draft)),
        )
    )


def _is_chatty(line: Line, found: Sum) -> bool:
    """ "+1" before a word such as "to" agrees with somebody."""
    wordy = len(found.clause.words) > 2 * len(found.terms) + 2 * (found.added != 1)
    return found.result is None and wordy and not line.tags


def _as_announced(scene: Scene, line: Line, found: Sum) -> Reading | None:
    """A bonus may be given before its roll."""
    waiting = [one for one in scene.current(line.who) if one.awaits_roll and one.announced is None]
    bonus = found.result is None or found.result == found.added
    if not waiting or not bonus or found.added <= 0 or found.versus or not (found.terms or found.cap):
        return None

    def keep(_: bool) -> None:
        waiting[0].announced = (line, found)

    return Reading(0.4 if waiting[0].line is line else 1.2, keep)


def add_announced(scene: Scene, draft: Draft) -> None:
    throw = draft.throws[0]
    if draft.announced is None or len(draft.throws) > 1 or throw.roll.terms:
        return
    line, found = draft.announced
    throw.total = throw.roll.total + (found.added if found.cap is None else found.cap)
    shares = shares_of(scene, draft, found.terms)
    # Having more than the cap is legal, so only play shows that it was all applied.
    fact = origin(line, False, found.span)
    lone = not _is_chatty(line, found)
    scene.facts.append(Total(**fact, move=draft.number, throw=0, value=throw.total, shares=shares, lone=lone))
