"""Reads how a fight opens: initiative, as it is stated or rolled."""

from adjudicator.reader.line import Line
from adjudicator.reader.scene import Scene, origin
from adjudicator.reader.shares import known_words
from adjudicator.reader.statuses import subject_of
from adjudicator.reader.wording import Reading, is_lone, is_plain
from adjudicator.scoresheet import InitiativeRolled, Stated, Unread
from parser.language.sums import Sum

_HIGHEST = 50


def _is_called(scene: Scene) -> bool:
    recent = scene.lines[max(scene.at - 10, 0) : scene.at + 1]
    return any("init" in one.said.said or "init" in one.said.asked for one in recent)


def read_initiative_roll(scene: Scene, line: Line) -> bool:
    roll = line.roll
    assert roll
    called = "init" in line.said.said or roll.stat == "initiative"
    started = any(one.kind != "support" for one in scene.drafts[:8])
    if not called and (started or not _looks_like_one(scene, line)):
        return False
    scene.initiatives[line.who] = roll.total
    scene.idle.pop(line.who, None)
    # A log that starts in the middle of an exchange also opens with two d20s.
    heralded = scene.options.initiative_rolled and any(
        one.said.has("challenge") or "challenge" in one.said.asked for one in scene.lines[: scene.at]
    )
    fact = origin(line, called or _is_called(scene) or heralded, roll.span)
    scene.facts.append(
        InitiativeRolled(**fact, die=roll.dice[0].value, modifier=roll.modifier, value=roll.total)
    )
    return True


def _looks_like_one(scene: Scene, line: Line) -> bool:
    assert line.roll
    values = list(scene.initiatives.values())
    rolled = any(isinstance(one, InitiativeRolled) and one.who == line.who for one in scene.facts)
    if line.roll.stat not in (None, "dex") or (rolled and not line.dm and len(set(values)) == len(values)):
        return False
    stated = len(values) > 1 and not any(isinstance(one, InitiativeRolled) for one in scene.facts)
    attacking = any(one.said.has("attack") and line.index - one.index < 4 for one in scene.idle.values())
    following = next(
        (one for one in scene.ahead() if one.declares or one.emoted or (one.roll and not one.is_d20)), None
    )
    if attacking or (following and following.roll) or (stated and not scene.options.initiative_rolled):
        return False
    return scene.options.initiative_rolled or _is_called(scene) or not scene.idle


def as_initiative(scene: Scene, line: Line, found: Sum) -> Reading | None:
    worded = found.unit == "init" or "init" in found.clause.cues
    opening = not scene.drafts or (worded and not any(one.throws for one in scene.drafts[:8]))
    if not opening or found.unit not in ("", "init") or found.out_of or not -5 < found.value < _HIGHEST:
        return None
    who = subject_of(scene, line, found) if not found.versus else None
    if found.versus and len(others := scene.rollers - {line.who}) == 1:
        (who,) = others
    stranger = (
        found.about.isalpha() and found.about not in ("me", "you") and not scene.cast.called(found.about)
    )
    if who is None or (stranger and not worded and len(line.said.sums) > 1):
        return Reading(1, lambda _: None) if "init" in line.said.said else None
    if not worded and any(isinstance(one, Unread) and one.what == "roll" for one in scene.facts):
        return None
    bonus = found.result is None and not found.starts_bare
    value = found.value + scene.initiatives.get(who, 0) * bonus
    alone = who == line.who and sum(one.unit in ("", "init") for one in line.said.sums) == 1
    plain = is_plain(found.clause, known_words(scene, line), slack=1)
    if not worded and (not plain or (found.terms and who not in scene.initiatives)):
        return None
    if who in scene.initiatives and not (worded or (alone and plain)):
        return Reading(1, lambda _: None)

    def note(_: bool) -> None:
        scene.initiatives[who] = value
        # What was emoted before initiative is no attack.
        scene.idle.pop(who, None)
        answers = _is_called(scene) and is_lone(
            found.clause, {*known_words(scene, line), "me", "for", "mine"}
        )
        sure = plain and (worded or answers) and (alone or found.about != "") and not bonus
        fact = origin(line, sure, found.span)
        scene.facts.append(Stated(**fact, about=who, what="initiative", value=value, lone=plain))

    return Reading(0 if worded else 2, note)
