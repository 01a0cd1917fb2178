"""Reads how a fight opens: initiative, as it is stated or rolled."""

from collections.abc import Callable
from functools import partial

from adjudicator.reader.lines.line import Line
from adjudicator.reader.lines.wording import Reading, is_lone, is_plain
from adjudicator.reader.numbers.shares import KnownWords
from adjudicator.reader.numbers.statuses import subject_of
from adjudicator.reader.scene import Scene, first, origin
from adjudicator.scoresheet import InitiativeRolled, Stated, Unread
from parser.language.sums import Sum

_HIGHEST = 50
_ONES_OWN = ("me", "for", "mine")
# A number about initiative that adds nothing.
_PASSED_OVER = Reading(1, lambda _: None)


def _is_called(scene: Scene) -> bool:
    recent = scene.lines[max(scene.at - 10, 0) : scene.at + 1]
    return any("init" in one.says or "init" in one.said.asked for one in recent)


def read_initiative_roll(scene: Scene, line: Line) -> bool:
    roll = line.roll
    assert roll
    before = scene.lines[max(scene.at - 1, 0)]
    called = (
        "init" in line.says
        or roll.stat == "initiative"
        or (before.who == line.who and "init" in before.says and before.words == {"init"})
    )
    if not called and (scene.has_started or not _looks_like_one(scene, line)):
        return False
    scene.initiatives[line.who] = roll.total
    scene.idle.pop(line.who, None)
    # A log that starts in the middle of an exchange also opens with two d20s.
    challenges = (
        "challenge" in one.shows or "challenge" in one.said.asked for one in scene.lines[: scene.at]
    )
    heralded = scene.options.initiative_rolled and any(challenges)
    fact = origin(line, called or _is_called(scene) or heralded, roll.span)
    die = roll.dice[0].value
    scene.facts.append(InitiativeRolled(*fact, die=die, modifier=roll.modifier, value=roll.total))
    return True


def _looks_like_one(scene: Scene, line: Line) -> bool:
    assert line.roll
    values = list(scene.initiatives.values())
    rolled = [one.who for one in scene.facts if isinstance(one, InitiativeRolled)]
    again = line.who in rolled and not line.dm and len(set(values)) == len(values)
    if line.roll.stat not in (None, "dex") or again or _is_amid_an_attack(scene):
        return False
    stated = len(values) > 1 and not rolled
    return scene.options.initiative_rolled or (not stated and (_is_called(scene) or not scene.idle))


def _is_amid_an_attack(scene: Scene) -> bool:
    """Damage dice come next."""
    after = first(one for one in scene.ahead() if one.declares or one.emoted or (one.roll and not one.is_d20))
    return after is not None and after.roll is not None


def as_initiative(scene: Scene, line: Line, found: Sum) -> Reading | None:
    worded = found.unit == "init" or "init" in found.clause.cues
    opening = not scene.drafts or (worded and not any(one.throws for one in scene.drafts[:8]))
    if not opening or found.out_of or not -5 < found.value < _HIGHEST:
        return None
    who = _whose(scene, line, found)
    if who is None:
        return None
    note = partial(_note, scene, line, found, who, worded)
    return Reading(0, note) if worded else _as_bare(scene, line, found, who, note)


def _whose(scene: Scene, line: Line, found: Sum) -> str | None:
    if found.versus:
        others = scene.rollers - {line.who}
        return others.pop() if len(others) == 1 else None
    return subject_of(scene, line, found)


def _as_bare(scene: Scene, line: Line, found: Sum, who: str, note: Callable[[bool], None]) -> Reading | None:
    stray_roll = any(isinstance(one, Unread) and one.what == "roll" for one in scene.facts)
    if stray_roll or not is_plain(found.clause, KnownWords(scene, line), slack=1):
        return None
    if who in scene.initiatives:
        return Reading(2, note) if _is_own_alone(line, who) else _PASSED_OVER
    return None if found.terms else Reading(2, note)


def _is_own_alone(line: Line, who: str) -> bool:
    return who == line.who and sum(one.unit in ("", "init") for one in line.said.sums) == 1


def _note(scene: Scene, line: Line, found: Sum, who: str, worded: bool, _clear: bool) -> None:
    bonus = found.result is None and not found.starts_bare
    value = scene.initiatives[who] = found.value + (scene.initiatives.get(who, 0) if bonus else 0)
    # What was emoted before initiative is no attack.
    scene.idle.pop(who, None)
    known = KnownWords(scene, line)
    plain = is_plain(found.clause, known, slack=1)
    answers = not (worded or line.emoted) and _is_called(scene) and is_lone(found.clause, known, _ONES_OWN)
    sure = plain and (worded or answers) and (_is_own_alone(line, who) or found.about != "") and not bonus
    # "10 init, 8 DEX and the +2" goes over its parts, and adds nothing.
    sure &= found.result is not None
    fact = origin(line, sure, found.span)
    scene.facts.append(Stated(*fact, about=who, what="initiative", value=value, lone=plain))
