"""Reads a number as the total of a d20."""

from functools import partial

from msgspec import Struct

from adjudicator.reader.drafts import Draft, Throw
from adjudicator.reader.lines.line import Line
from adjudicator.reader.lines.wording import Reading, best_of, foreign_words, is_chatty, is_lone
from adjudicator.reader.numbers.shares import KnownWords, shares_of
from adjudicator.reader.scene import Scene, first, origin
from adjudicator.scoresheet import Total
from parser.language.sums import Sum
from parser.messages import Term

# Beyond these, a number is not taken for the total of a roll.
_MOST_ADDED = 22
_MOST_TAKEN = 4
# A roll that shows no modifier has that still to come as well.
_MOST_MODIFIER = 12


class Working(Struct, frozen=True):
    total: int
    # What was added to the roll.
    terms: list[Term]
    # The sum starts from the real die.
    anchored: bool


def as_total(scene: Scene, line: Line, found: Sum) -> Reading | None:
    if found.factor or found.out_of or found.remaining:
        return None
    readings = []
    for draft in scene.recent:
        if not draft.throws or (found.result is None and draft.player != line.who):
            continue
        worked = _working(found, draft.throws[-1])
        if worked and (misfit := _misfit(scene, line, found, draft, worked)) is not None:
            misfit += 0 if draft in scene.moves else 3
            readings.append(Reading(misfit, partial(_note, scene, line, found, draft, worked)))
    if (not readings or line.emoted) and (announced := _as_announced(scene, line, found)):
        readings.append(announced)
    return best_of(readings)


def _misfit(scene: Scene, line: Line, found: Sum, draft: Draft, worked: Working) -> float | None:
    """How much strain it takes to read the number as the total of this move's latest roll."""
    throw = draft.throws[-1]
    if draft.player != line.who:
        return _from_another(line, found, throw, worked.total) if found.result else None
    if not worked.anchored:
        return _unanchored(scene, line, found, draft, worked.total)
    lowered = throw.tie or "fix" in line.says or any(one.value < 0 for one in found.terms)
    if worked.total < (throw.natural - _MOST_MODIFIER if lowered else throw.roll.total):
        return None
    return 0


def _is_theirs(found: Sum) -> bool:
    return found.versus or found.about == "you"


def _from_another(line: Line, found: Sum, throw: Throw, total: int) -> float | None:
    """An opponent repeats the total, or works it out before its player has."""
    if total == throw.total:
        return 0.5 if _is_theirs(found) or any(one.versus for one in line.said.sums) else 2.5
    unsaid = not (throw.told or throw.roll.terms)
    return 1.5 if unsaid and _is_theirs(found) and 0 < total - throw.total <= _MOST_MODIFIER else None


def _unanchored(scene: Scene, line: Line, found: Sum, draft: Draft, total: int) -> float | None:
    throw = draft.throws[-1]
    strain = _size_strain(scene, line, throw, total)
    if strain is None:
        return None
    if not _is_open(scene, draft) and found.clause.cues.keys().isdisjoint(("hit", "miss", "tie")):
        if not (found.totalled or (found.terms and draft.root in scene.exchange)):
            return None
        strain += 2
    added = total - throw.roll.total
    if added and _is_theirs(found):
        strain += 2
    # Several totals come in the order of their rolls.
    return strain + (throw.line.index - line.index if line.said.sums[1:] else abs(added)) / 100


def _size_strain(scene: Scene, line: Line, throw: Throw, total: int) -> float | None:
    """How unlikely a total of this size is, after what the roll and its player have already given."""
    added = total - throw.roll.total
    floor = throw.natural - throw.roll.total if throw.tie or "fix" in line.says else -_MOST_TAKEN
    modifier = _MOST_MODIFIER if throw.roll.total == throw.natural and not throw.tie else 0
    if not floor <= added <= _MOST_ADDED + modifier:
        return None
    strain = 3.6 if throw.told and total != throw.total and "fix" not in line.says else 1
    if not 0 <= added <= scene.options.total_cap + 3 + modifier:
        strain += 1.5
    return strain + 0.8 if added and throw.roll.terms else strain


def _is_open(scene: Scene, draft: Draft) -> bool:
    """Whether play has yet to move on from its d20s."""
    root, last = draft.root, draft.throws[-1].line.index
    if root not in scene.exchange or scene.last_tick > last:
        return False
    for one in (root, *root.answers):
        if one.lingers or (one.dice[-1].index > last if one.dice else one.damage):
            return False
    return True


def _working(found: Sum, throw: Throw) -> Working | None:
    roll, terms = throw.roll, found.terms
    if not terms and found.cap is None:
        return None if found.result is None else Working(found.result, terms, False)
    starts = (roll.total,) if found.loose else (roll.total, throw.natural)
    if found.starts_bare and terms[0].value in starts:
        rest = _after_roll(terms, throw)
        return Working(_capped(found, roll.total, rest), rest, True)
    if found.result is not None:
        adds_up = roll.total + _bonus(found) == found.result
        return Working(found.result, terms, adds_up) if adds_up or not found.starts_bare else None
    if found.starts_bare and 2 * terms[0].value == roll.total + found.added:
        return Working(terms[0].value, terms[1:], True)
    return Working(_capped(found, roll.total, terms), terms, False)


def _bonus(found: Sum) -> int:
    return found.added if found.cap is None else found.cap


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


def _note(scene: Scene, line: Line, found: Sum, draft: Draft, worked: Working, clear: bool) -> None:
    throw, known = draft.throws[-1], KnownWords(scene, line, draft)
    shares = shares_of(scene, draft, worked.terms)
    credited = bool(shares) and all(share.credit for share in shares)
    foreign = foreign_words(found.clause, known)
    fresh = clear and _is_awaited(scene, line, draft)
    plain = fresh and (credited or (not foreign and _is_worded(scene, line, found)))
    complete = worked.anchored and (found.result is not None or credited or foreign < len(found.terms))
    sure = (plain and _adds_to_roll(found, throw)) or (complete and _is_timely(scene, line, draft, foreign))
    explains = worked.total != throw.total and scene.only_explains(line, throw.told)
    fact = Total(
        *origin(line, sure and not explains, found.span),
        move=draft.number,
        throw=len(draft.throws) - 1,
        value=worked.total,
        shares=shares,
        parts=throw.roll.total + sum(one.value for one in shares) if found.is_worked_out else None,
        lone=fresh and is_lone(found.clause, known),
    )
    scene.facts.append(fact)
    if draft.player == line.who or not throw.told:
        throw.total, throw.told = worked.total, draft.player == line.who


def _is_awaited(scene: Scene, line: Line, draft: Draft) -> bool:
    untold = not draft.throws[-1].told or "fix" in line.says
    return untold and _is_open(scene, draft) and not scene.has_moved_on(draft)


def _is_timely(scene: Scene, line: Line, draft: Draft, foreign: int) -> bool:
    """Once play has moved on, a sum that starts from the die may do so by chance."""
    if draft.root not in scene.exchange and scene.has_rolled(line.who):
        return False
    return _is_open(scene, draft) or not (foreign or line.said.people)


def _is_worded(scene: Scene, line: Line, found: Sum) -> bool:
    if found.terms or found.unit:
        return not is_chatty(line, found)
    dice = (throw.natural for one in scene.moves for throw in one.throws)
    return (
        found.totalled
        and len(found.clause.words) > 2
        and found.value not in dice
        and not is_chatty(line, found)
    )


def _adds_to_roll(found: Sum, throw: Throw) -> bool:
    """Once bonuses were typed into the roll, more of them are as likely an account of those."""
    adds_up = found.result is None or found.capped or all(one.value > 0 for one in found.terms)
    return adds_up and not throw.roll.terms[1:]


def _as_announced(scene: Scene, line: Line, found: Sum) -> Reading | None:
    """A bonus may be given before its roll."""
    if not found.terms or found.added <= 0 or found.result not in (None, found.added) or found.versus:
        return None
    draft = first(one for one in scene.waiting(line.who) if one.announced is None)
    if draft is None:
        return None

    def keep(_: bool) -> None:
        draft.announced = (line, found)

    return Reading(0.4 if draft.line is line else 1.2, keep)


def add_announced(scene: Scene, draft: Draft, line: Line, found: Sum) -> None:
    throw = draft.throws[0]
    if len(draft.throws) > 1 or throw.roll.terms:
        return
    throw.total = throw.roll.total + _bonus(found)
    shares = shares_of(scene, draft, found.terms)
    # Having more than the cap is legal, so only play shows that it was all applied.
    fact = origin(line, False, found.span)
    lone = not is_chatty(line, found)
    scene.facts.append(Total(*fact, move=draft.number, throw=0, value=throw.total, shares=shares, lone=lone))
