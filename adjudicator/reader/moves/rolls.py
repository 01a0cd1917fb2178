"""Gives each d20 to the move that it is for."""

from operator import attrgetter

from adjudicator.reader.drafts import Draft, Throw, categories
from adjudicator.reader.lines.line import HIDE_SKILLS, SPOT_SKILLS, Line
from adjudicator.reader.moves.actions import name, start
from adjudicator.reader.moves.roles import Role, threat_in
from adjudicator.reader.moves.uses import use_of
from adjudicator.reader.numbers.damage import has_lost
from adjudicator.reader.numbers.shares import note_roll
from adjudicator.reader.numbers.totals import add_announced
from adjudicator.reader.people.companions import actor_of
from adjudicator.reader.scene import Scene, first, last
from adjudicator.scoresheet import GUARDS, STRIKES, Kind, Purpose
from parser.language.lexicon import Fit


def read_d20(scene: Scene, line: Line) -> bool:
    """Tries each reading in turn, from the surest down. False if none fits."""
    return (
        _hide(scene, line)
        or _spot(scene, line)
        or _stun_check(scene, line)
        or _awaited(scene, line)
        or _tie(scene, line)
        or _defense(scene, line)
        or _unnamed_attack(scene, line)
        or _again(scene, line)
        or _unseen_attack(scene, line)
    )


def throw(scene: Scene, draft: Draft, line: Line, sure: bool, role: Purpose = "first") -> bool:
    assert line.roll
    declared = draft.kind in STRIKES and (draft.basic or draft.use)
    if declared and line.said.named and not line.mentions(draft.name):
        # Its label may name some other attack.
        listed = (scene.sheets.jutsu.get(name) for named in line.said.named for name in named.names)
        sure &= not any("offensive" in categories(jutsu) for jutsu in listed)
    draft.throws.append(Throw(line, line.roll, line.roll.total, tie=role == "tie"))
    if line.said.clauses and draft.use is None and role == "first" and draft.kind in (*GUARDS, *STRIKES):
        _name_from_label(scene, draft, line)
    note_roll(scene, draft, line, role, sure)
    if draft.announced:
        add_announced(scene, draft, *draft.announced)
    if draft.against and draft.against.jutsu and draft.against.jutsu.stun is not None:
        scene.held[draft.actor] = draft.against
        scene.stuns.append(draft.against)
    return True


def _name_from_label(scene: Scene, draft: Draft, line: Line) -> None:
    strikes = draft.kind in STRIKES
    draft.basic |= strikes and "basic" in line.says
    beside = [one.jutsu for one in scene.current(line.who) if one.line is draft.line]
    for named in line.said.named:
        use = use_of(scene, line, named) if named.fit >= Fit.SHORT and not named.theirs else None
        if use and ("offensive" if strikes else "defensive") in use.kinds and use.jutsu not in beside:
            name(scene, draft, use)
            before = (one for one in scene.lines[max(scene.at - 6, 0) : scene.at] if one.who == line.who)
            draft.named_late = strikes and not any(one.mentions(use.name) and not one.roll for one in before)
            use.sure &= named.fit is Fit.EXACT
            draft.sure |= use.sure and not strikes
            return


def _begin(scene: Scene, line: Line, kind: Kind, sure: bool, against: Draft | None = None) -> Draft:
    """A move that only its roll, and perhaps an emote without a tag, shows."""
    emote = scene.idle.pop(line.who, None)
    if emote and against and emote.index < against.line.index:
        scene.idle[line.who], emote = emote, None
    source = emote or line
    return start(scene, source, Role(actor_of(scene, source, against), kind, sure, against))


def _hide(scene: Scene, line: Line) -> bool:
    assert line.roll
    labelled = not line.roll.stat and "hide" in line.says and "spot" not in line.says
    if not (labelled or line.roll.stat in HIDE_SKILLS):
        return False
    waiting = scene.waiting(line.who)
    if hide := first(one for one in waiting if one.kind == "hide"):
        return throw(scene, hide, line, True)
    if any(one.kind == "attack" or not line.roll.stat for one in waiting):
        return False
    return _undeclared_hide(scene, line)


def _undeclared_hide(scene: Scene, line: Line) -> bool:
    if line.who not in scene.idle and (search := scene.threat_to(line.who, "search")):
        # A roll to stay hidden is no new hide.
        return throw(scene, _begin(scene, line, "spot", False, search), line, False)
    sure = not any(one.kind == "search" for one in scene.exchange)
    return throw(scene, _begin(scene, line, "hide", sure), line, sure)


def _spot(scene: Scene, line: Line) -> bool:
    assert line.roll
    hide = scene.threat_to(line.who, "hide")
    called = line.roll.stat in SPOT_SKILLS or "spot" in line.says
    if hide is None:
        searches = called and line.who in scene.fighters
        return searches and throw(scene, _begin(scene, line, "search", True), line, True)
    if not called and (scene.waiting(line.who) or _is_attacking(scene, line)):
        return False
    return throw(scene, _begin(scene, line, "spot", True, hide), line, True)


def _is_attacking(scene: Scene, line: Line) -> bool:
    emote = scene.idle.get(line.who)
    return emote is not None and "attack" in emote.shows


def _stun_check(scene: Scene, line: Line) -> bool:
    if line.who not in scene.held:
        # The stun itself may have gone unread.
        unread = "stun" in line.says and not scene.threat_to(line.who) and not scene.waiting(line.who)
        return unread and throw(scene, _begin(scene, line, "stun-check", True), line, True)
    if scene.threat_to(line.who) and "check" not in line.says:
        return False
    checks = _is_called_a_check(scene, line) or _may_be_a_check(scene, line)
    return checks and throw(scene, _begin(scene, line, "stun-check", True), line, True)


def _is_called_a_check(scene: Scene, line: Line) -> bool:
    """In its label, in the emote before it or in the remark after it."""
    after = [one for one in scene.ahead()[:1] if one.who == line.who and not one.declares]
    if any(one.says_any("check", "stun", "freed", "passed", "failed") for one in (line, *after)):
        return True
    emote = scene.idle.get(line.who)
    return emote is not None and "check" in emote.shows and "attack" not in emote.shows


def _may_be_a_check(scene: Scene, line: Line) -> bool:
    """The stun has landed, and the d20 is not needed for anything else."""
    attacks = line.who in scene.idle and scene.is_opposed(line)
    tied = any(map(_is_tied, scene.current(line.who)[-1:]))
    return not (attacks or tied or scene.waiting(line.who) or has_lost(scene.held[line.who]))


def _awaited(scene: Scene, line: Line) -> bool:
    """A move that was declared and has no roll yet."""
    waiting = [one for one in scene.recent if one.player == line.who and one.awaits_roll]
    if not waiting or line.rolls_skill:
        return False
    labelled = [one for one in waiting if _is_labelled(line, one)] if line.said.clauses else []
    if len(labelled) == 1:
        return throw(scene, labelled[0], line, True)
    if _whole_turn(scene, line):
        return True
    draft = min([one for one in waiting if one in scene.moves], key=attrgetter("number"), default=None)
    return draft is not None and throw(scene, draft, line, _is_surely_for(scene, line, draft))


def _whole_turn(scene: Scene, line: Line) -> bool:
    """Of the two d20s after a post that defends and attacks, only a stat can tell which is which."""
    moves = scene.current(line.who, earlier=True)[-2:]
    defense, attack = moves[0], moves[-1]
    if (defense.kind, attack.kind) != ("defense", "attack") or defense.line is not attack.line:
        return False
    assert line.roll
    casts = attack.jutsu is not None and attack.jutsu.branch in ("ninjutsu", "genjutsu")
    order = [attack, defense] if line.roll.stat in ("wis", "int") else moves
    draft = None if defense.use or defense.sure else first(one for one in order if one.awaits_roll)
    return draft is not None and throw(scene, draft, line, casts and line.roll.stat is not None)


def _is_surely_for(scene: Scene, line: Line, draft: Draft) -> bool:
    """An answer's roll is a guess once the hit is called, or with more attacks than answers."""
    if draft.against is None:
        return True
    attacks = len(scene.attacks())
    meets_all = attacks < 2 or sum(bool(one.against) for one in scene.current(line.who)) >= attacks
    return meets_all and not draft.against.claimed("hit")


def _is_labelled(line: Line, draft: Draft) -> bool:
    cue = "defend" if draft.kind in GUARDS else "attack" if draft.kind in STRIKES else None
    return cue in line.says or line.mentions(draft.name)


def _is_tied(draft: Draft) -> bool:
    other = draft.opponent
    if other is None or not draft.throws or len(other.throws) < len(draft.throws):
        return False
    mine, theirs = draft.throws[-1], other.throws[-1]
    if len(other.throws) > len(draft.throws) or mine.total == theirs.total:
        return True
    return draft.root.claimed("tie") if len(draft.throws) == 1 else mine.natural == theirs.natural


def _tie(scene: Scene, line: Line) -> bool:
    """Both roll again at once."""
    rolled = [one for one in scene.current(line.who) if one.throws and one.opponent and one.opponent.throws]
    if not rolled:
        return False
    tied = first(filter(_is_tied, rolled))
    draft = tied or (None if scene.threat_to(line.who) else last(rolled))
    if draft is None or (other := draft.opponent) is None:
        return False
    if len(other.throws) > len(draft.throws):
        return other.throws[-1].tie and throw(scene, draft, line, True, "tie")
    called = draft.root.claimed("tie") and len(draft.throws) == 1
    if tied and (called or not (draft.root.dice or _is_attacking(scene, line))):
        return throw(scene, draft, line, True, "tie")
    return _may_be_tied(scene, line, draft, other) and throw(scene, draft, line, False, "tie")


def _may_be_tied(scene: Scene, line: Line, draft: Draft, other: Draft) -> bool:
    """The totals need not show a tie, since bonuses may have gone unsaid."""
    mine, theirs = draft.throws[-1], other.throws[-1]
    close = abs(mine.total - theirs.total) <= scene.options.total_cap
    unsaid = not all(one.told or one.roll.terms for one in (mine, theirs))
    emoted = line.who in scene.idle or other.player in scene.idle
    dealt = draft.root.dice and not draft.root.claimed("tie")
    return close and unsaid and not (emoted or dealt) and scene.is_opposed(line)


def _defense(scene: Scene, line: Line) -> bool:
    threat = threat_in(scene, line)
    if threat is None or _is_for_another(scene, threat, line):
        return False
    # One emote may meet each of several attacks.
    again = any(one.kind in (*GUARDS, "counter") for one in scene.current(line.who))
    counters = threat.claimed("counter-announced", line.who) or "counter" in line.says
    draft = _begin(
        scene, line, "counter" if counters else "defense", "defend" in line.says and not again, threat
    )
    return throw(scene, draft, line, True)


def _is_for_another(scene: Scene, threat: Draft, line: Line) -> bool:
    """Whether it is somebody else who answers this attack."""
    if line.dm:
        return not scene.rollers.isdisjoint(threat.targets)
    if not threat.targets:
        return line.who not in scene.fighters and _another_answers(scene, threat)
    if scene.is_aimed_at(threat, line.who) or line.who in map(scene.player, threat.targets):
        return False
    return bool(threat.answers) or any(one.is_d20 and one.who in threat.targets for one in scene.ahead())


def _another_answers(scene: Scene, threat: Draft) -> bool:
    after = first(one for one in scene.ahead() if one.declares or (one.is_d20 and one.who != threat.actor))
    return after is not None and after.is_d20 and after.who in scene.fighters


def _unnamed_attack(scene: Scene, line: Line) -> bool:
    """An emote with no tag, and then a d20."""
    emote = scene.idle.get(line.who)
    if emote is None:
        return False
    opposed = scene.is_opposed(line)
    if not ("attack" in emote.shows or line.dm or (opposed and "defend" not in emote.shows)):
        return False
    overtaken = any(one.line.index > emote.index for one in scene.exchange)
    sure = opposed and "attack" in emote.shows and not overtaken and line.who not in scene.held
    return throw(scene, _begin(scene, line, "attack", sure), line, not overtaken)


def _again(scene: Scene, line: Line) -> bool:
    """A further d20 for a move that has had its roll."""
    rolled = [one for one in scene.current(line.who) if one.throws]
    if not rolled or line.dm or _is_about_to_declare(scene, line):
        return False
    draft = max(rolled, key=lambda one: one.throws[-1].line.index)
    owed = any(one.awaits_roll for one in scene.moves if one.player != line.who)
    if scene.is_opposed(line) and not owed and (draft.answers or draft.against):
        return False
    old, new = draft.throws[0].roll, line.roll
    same = new is not None and (old.stat, old.modifier, old.terms) == (new.stat, new.modifier, new.terms)
    others = (one for one in (draft.root, *draft.root.answers) if one is not draft and one.dice)
    settled = any(one.dice[-1].index > draft.throws[-1].line.index for one in others)
    return throw(scene, draft, line, same and line.who not in scene.idle and not settled, "again")


def _is_about_to_declare(scene: Scene, line: Line) -> bool:
    """Whether the roll comes before its own emote."""
    after = first(one for one in scene.ahead()[:6] if one.who == line.who and (one.declares or one.is_d20))
    if after is None or not after.declares:
        return False
    at, scene.at = scene.at, scene.lines.index(after, scene.at)
    unrolled = scene.d20s_ahead(line.who) == 0
    scene.at = at
    listed = [scene.sheets.jutsu.get(tag.names[0]) for tag in after.tags if tag.names]
    return unrolled and any("offensive" in categories(jutsu) for jutsu in listed)


def _unseen_attack(scene: Scene, line: Line) -> bool:
    """Two d20s meet with nothing declared. An emote is missing, or went unrecognised."""
    if not scene.is_opposed(line) and not (scene.drafts and (line.dm or _is_about_to_declare(scene, line))):
        return False
    before = last(scene.exchange)
    draft = _begin(scene, line, "attack", False)
    if before and before.kind == "attack" and before.actor == draft.actor:
        draft.beside = before.beside or before
    return throw(scene, draft, line, False)
