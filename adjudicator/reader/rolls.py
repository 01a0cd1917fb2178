"""Gives each d20 to the move that it is for."""

from adjudicator.reader.actions import name, start, targets_in
from adjudicator.reader.companions import actor_of
from adjudicator.reader.damage import has_lost
from adjudicator.reader.line import HIDE_SKILLS, SPOT_SKILLS, Line
from adjudicator.reader.roles import Role, threat_in
from adjudicator.reader.scene import Draft, Scene, Throw, Use
from adjudicator.reader.shares import note_roll
from adjudicator.reader.totals import add_announced
from adjudicator.reader.uses import categories, use_of
from adjudicator.scoresheet import GUARDS, STRIKES, Kind, Purpose
from parser.language.lexicon import Fit


def read_d20(scene: Scene, line: Line) -> bool:
    """Tries each reading in turn, from the surest down. False if none fits."""
    for reading in (_skill, _stun_check, _awaited, _tie, _defense, _unnamed_attack, _again, _unseen_attack):
        if reading(scene, line):
            return True
    return False


def throw(scene: Scene, draft: Draft, line: Line, sure: bool, role: Purpose = "first") -> bool:
    assert line.roll
    labelled = {named.names[0] for named in line.said.named if named.fit is Fit.EXACT and named.names}
    sure &= not any(one.use and one.use.name in labelled for one in scene.current(line.who) if draft.basic)
    draft.throws.append(Throw(line, line.roll, line.roll.total, tie=role == "tie"))
    if draft.use is None and role == "first":
        _name_from_label(scene, draft, line)
    note_roll(scene, draft, line, role, sure)
    add_announced(scene, draft)
    stunning = draft.root.jutsu is not None and draft.root.jutsu.stun is not None
    if stunning and draft.against:
        scene.held[draft.actor] = draft.against
        scene.stuns.append(draft.against)
    return True


def _name_from_label(scene: Scene, draft: Draft, line: Line) -> None:
    draft.basic |= "basic" in line.said.said and draft.kind in STRIKES
    wanted = "defensive" if draft.kind in GUARDS else "offensive"
    for named in line.said.named if draft.kind in (*GUARDS, *STRIKES) else ():
        use = use_of(scene, line, named) if named.fit >= Fit.SHORT and not named.theirs else None
        if use is None or wanted not in categories(use.jutsu):
            continue
        beside = any(one.line is draft.line and one.jutsu is use.jutsu for one in scene.current(line.who))
        if not beside and (named.fit is Fit.EXACT or _is_theirs(scene, draft, use)):
            name(scene, draft, use)
            draft.named_late = draft.kind in STRIKES
            use.sure &= named.fit is Fit.EXACT
            draft.sure |= draft.kind in GUARDS and use.sure
            return


def _is_theirs(scene: Scene, draft: Draft, use: Use) -> bool:
    sheet = scene.sheets.characters.get(draft.actor)
    return sheet is not None and use.jutsu is not None and set(use.jutsu.types) <= set(sheet.types)


def _begin(scene: Scene, line: Line, kind: Kind, sure: bool, against: Draft | None = None) -> Draft:
    """A move that only its roll, and perhaps an emote without a tag, shows."""
    emote = scene.idle.pop(line.who, None)
    if emote and against and emote.index < against.line.index:
        scene.idle[line.who], emote = emote, None
    source = emote or line
    actor = source.who if source.who != line.who else actor_of(scene, source, against)
    return start(scene, source, Role(actor, kind, sure, against))


def _skill(scene: Scene, line: Line) -> bool:
    assert line.roll
    stat, said = line.roll.stat, line.said.said
    waiting = [one for one in scene.current(line.who) if one.awaits_roll]
    hide = next((one for one in waiting if one.kind == "hide"), None)
    if stat in HIDE_SKILLS or (not stat and "hide" in said and (hide or not waiting) and "spot" not in said):
        if hide is None and any(one.kind == "attack" for one in waiting):
            return False
        if hide is None and any(one.kind == "hide" and not one.answers for one in scene.current(line.who)):
            return _again(scene, line)
        return throw(scene, hide or _as_hide(scene, line) or _begin(scene, line, "hide", True), line, True)
    hide = scene.threat_to(line.who, "hide")
    if stat in SPOT_SKILLS or "spot" in said or (hide and not waiting and not _is_attacking(scene, line)):
        if hide is None and line.who not in scene.fighters:
            return False
        return throw(scene, _begin(scene, line, "spot" if hide else "search", True, hide), line, True)
    return False


def _as_hide(scene: Scene, line: Line) -> Draft | None:
    """An unlisted jutsu that is followed by a roll to hide is a way of hiding."""
    last = next(reversed(scene.current(line.who)), None)
    if last and last.use and not last.jutsu and not last.throws and not last.use.ability and not last.against:
        last.kind, last.sure = "hide", False
        return last
    return None


def _is_attacking(scene: Scene, line: Line) -> bool:
    emote = scene.idle.get(line.who)
    return emote is not None and emote.said.has("attack")


def _stun_check(scene: Scene, line: Line) -> bool:
    if line.who not in scene.held or (scene.threat_to(line.who) and "check" not in line.said.said):
        return False
    waiting = [one for one in scene.current(line.who) if one.awaits_roll and one.against is None]
    labelled = _is_called_a_check(scene, line)
    if waiting and not labelled and scene.d20s_ahead(line.who) < len(waiting):
        return False
    own = next(reversed(scene.current(line.who)), None)
    if (
        not labelled
        and not waiting
        and (_is_tied(own) or (line.who in scene.idle and scene.is_opposed(line)))
    ):
        return False
    stun = scene.held[line.who]
    if not labelled and not _has_landed(stun):
        return False
    return throw(scene, _begin(scene, line, "stun-check", not waiting or labelled), line, True)


def _is_called_a_check(scene: Scene, line: Line) -> bool:
    """In its label, in the emote before it or in the remark after it."""
    emote, after = scene.idle.get(line.who), next(scene.ahead(), None)
    words = [line, *([after] if after and after.who == line.who and not after.declares else [])]
    said = any(not one.said.said.isdisjoint(("check", "stun", "freed", "passed", "failed")) for one in words)
    return said or (emote is not None and emote.said.has("check") and not emote.said.has("attack"))


def _has_landed(attack: Draft) -> bool:
    return (
        attack.claimed("stunned") or attack.claimed("hit") or not (has_lost(attack) or attack.claimed("miss"))
    )


def _awaited(scene: Scene, line: Line) -> bool:
    """A move that was declared and has no roll yet."""
    waiting = [one for one in scene.current(line.who, earlier=True) if one.awaits_roll]
    waiting.sort(key=lambda one: one.number)
    if line.roll and line.roll.stat in (*HIDE_SKILLS, *SPOT_SKILLS):
        return False
    labelled = [one for one in waiting if _is_labelled(line, one)]
    if len(labelled) == 1:
        return throw(scene, labelled[0], line, True)
    fresh = [one for one in waiting if one.root in scene.exchange]
    older = [one for one in waiting if one not in fresh]
    moved_on = any(one.throws for one in scene.current())
    if fresh and older and scene.d20s_ahead(line.who) + 1 >= len(waiting):
        met = moved_on or any(one.throws for one in older[0].answers)
        return throw(scene, older[0], line, older[0].line is fresh[0].line or not met)
    if fresh:
        # With more attacks than defenses declared, the order of the rolls is anyone's guess.
        attacks = [one for one in scene.exchange if one.kind == "attack" and not one.void]
        answers = [one for one in scene.current(line.who) if one.against]
        return throw(scene, fresh[0], line, fresh[0].against is None or len(answers) >= len(attacks))
    if older and not moved_on and line.who not in scene.idle:
        return throw(scene, older[0], line, not any(one.throws for one in older[0].answers))
    return False


def _is_labelled(line: Line, draft: Draft) -> bool:
    said = line.said
    if draft.use and any(draft.use.name in named.names and not named.theirs for named in said.named):
        return True
    return ("defend" in said.said and draft.kind in GUARDS) or (
        "attack" in said.said and draft.kind in STRIKES
    )


def _is_tied(draft: Draft | None) -> bool:
    other = draft.opponent if draft else None
    if draft is None or other is None or not draft.throws or not other.throws:
        return False
    if len(other.throws) > len(draft.throws):
        return True
    mine, theirs = draft.throws[-1], other.throws[-1]
    called = draft.root.claimed("tie") and len(draft.throws) == 1
    level = mine.total == theirs.total or (len(draft.throws) > 1 and mine.natural == theirs.natural)
    return len(other.throws) == len(draft.throws) and (level or called)


def _tie(scene: Scene, line: Line) -> bool:
    """Both roll again at once. The totals need not show the tie, since bonuses may have gone unsaid."""
    rolled = [one for one in scene.current(line.who) if one.throws and one.opponent and one.opponent.throws]
    if not rolled or (scene.threat_to(line.who) and not any(map(_is_tied, rolled))):
        return False
    draft = next((one for one in rolled if _is_tied(one)), rolled[-1])
    other = draft.opponent
    assert other
    if draft.root.dice and not draft.root.claimed("tie") and len(other.throws) == len(draft.throws):
        return False
    if len(other.throws) > len(draft.throws):
        return other.throws[-1].tie and throw(scene, draft, line, True, "tie")
    close = abs(draft.throws[-1].total - other.throws[-1].total) <= scene.options.total_cap
    unsaid = not all(one.throws[-1].told or one.throws[-1].roll.terms for one in (draft, other))
    idle = line.who in scene.idle or scene.player(other.actor) in scene.idle
    if _is_tied(draft) and (not idle or draft.root.claimed("tie") or not _is_attacking(scene, line)):
        return throw(scene, draft, line, True, "tie")
    return (
        close and unsaid and not idle and scene.is_opposed(line) and throw(scene, draft, line, False, "tie")
    )


def _defense(scene: Scene, line: Line) -> bool:
    threat = threat_in(scene, line)
    if threat is None or (line.dm and any(who in scene.rollers for who in threat.targets)):
        return False
    aimed = (
        line.dm
        or scene.is_aimed_at(threat, line.who)
        or any(scene.player(w) == line.who for w in threat.targets)
    )
    if not aimed and (
        threat.answers or any(one.is_d20 and one.who in threat.targets for one in scene.ahead())
    ):
        return False
    onlooker = line.who not in scene.fighters and not line.dm
    if onlooker and not threat.targets and _another_answers(scene, threat, line):
        return False
    # One emote may meet each of several attacks.
    first = next((one for one in scene.current(line.who) if one.kind in (*GUARDS, "counter")), None)
    counters = threat.claimed("counter-announced", line.who) or "counter" in line.said.said
    draft = _begin(scene, line, "counter" if counters else "defense", "defend" in line.said.said, threat)
    draft.sure &= first is None
    return throw(scene, draft, line, True)


def _another_answers(scene: Scene, threat: Draft, line: Line) -> bool:
    following = next((one for one in scene.ahead() if one.is_d20 and one.who != threat.actor), None)
    known = following is not None and following.who in scene.fighters and following.who != line.who
    return known and not any(
        one.declares for one in scene.ahead() if following and one.index < following.index
    )


def _unnamed_attack(scene: Scene, line: Line) -> bool:
    """An emote with no tag, and then a d20."""
    emote = scene.idle.get(line.who)
    if emote is None or (emote.said.has("defend") and not emote.said.has("attack") and not line.dm):
        return False
    own = next(reversed(scene.current(line.who)), None)
    if own and own.throws and emote.index < own.throws[-1].line.index:
        return False
    opposed = scene.is_opposed(line)
    if not (opposed or emote.said.has("attack") or line.dm or "attack" in line.said.said):
        return False
    if not emote.said.has("attack") and _attacker_among_idle(scene, line):
        return False
    return throw(scene, _begin(scene, line, "attack", opposed and line.who not in scene.held), line, True)


def _attacker_among_idle(scene: Scene, line: Line) -> Line | None:
    """Another's emote, just before, that this roll may be defending against."""
    recent = (one for one in scene.idle.values() if one.who != line.who and line.index - one.index < 6)
    return next((one for one in recent if one.said.has("attack") or (one.dm and not line.dm)), None)


def _again(scene: Scene, line: Line) -> bool:
    """A further d20 for a move that has had its roll."""
    assert line.roll
    draft = max(
        (one for one in scene.current(line.who) if one.throws),
        key=lambda one: one.throws[-1].line.index,
        default=None,
    )
    if draft is None or line.dm or _attacker_among_idle(scene, line) or _is_about_to_declare(scene, line):
        return False
    first = draft.throws[0].roll
    owed = any(one.awaits_roll for one in scene.current() if scene.player(one.actor) != line.who)
    if scene.is_opposed(line) and not owed and (draft.answers or draft.against):
        return False
    same = (first.stat, first.modifier, first.terms) == (line.roll.stat, line.roll.modifier, line.roll.terms)
    return throw(scene, draft, line, same and line.who not in scene.idle, "again")


def _is_about_to_declare(scene: Scene, line: Line) -> bool:
    """Whether the roll comes before its own emote."""
    following = [
        one for one in list(scene.ahead())[:6] if one.who == line.who and (one.declares or one.is_d20)
    ]
    if not following or not following[0].declares:
        return False
    at, scene.at = scene.at, scene.lines.index(following[0], scene.at)
    unrolled = scene.d20s_ahead(line.who) == 0
    scene.at = at
    listed = [scene.sheets.jutsu.get(name) for tag in following[0].tags for name in tag.names[:1]]
    return unrolled and any("offensive" in categories(jutsu) for jutsu in listed)


def _unseen_attack(scene: Scene, line: Line) -> bool:
    """Two d20s meet with nothing declared. An emote is missing, or went unrecognised."""
    if emote := _attacker_among_idle(scene, line):
        del scene.idle[scene.player(emote.who)]
        attack = start(scene, emote, Role(actor_of(scene, emote), "attack", False))
        return throw(scene, _begin(scene, line, "defense", False, attack), line, True)
    opposed = scene.is_opposed(line)
    if not (opposed or line.dm or _is_about_to_declare(scene, line)) or not (scene.drafts or opposed):
        return False
    if line.who in scene.idle or "defend" in line.said.said:
        other = next(later for later in scene.ahead() if later.is_d20) if opposed else None
        if other is None:
            return False
        attack = start(scene, line, Role(actor_of(scene, other), "attack", False))
        return throw(scene, _begin(scene, line, "defense", False, attack), line, False)
    last = next(reversed(scene.exchange), None)
    draft = _begin(scene, line, "attack", False)
    if last and last.kind == "attack" and last.actor == draft.actor:
        draft.beside, draft.targets = last.beside or last, targets_in(scene, draft)
    return throw(scene, draft, line, False)
