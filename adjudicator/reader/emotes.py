"""Reads the moves that need no jutsu's name: plain defenses, basic attacks, stacks, hides and escapes."""

from adjudicator.reader.actions import start
from adjudicator.reader.companions import actor_of
from adjudicator.reader.line import Line
from adjudicator.reader.roles import Role, guard, strike_back, threat_in, will_defend
from adjudicator.reader.scene import Draft, Scene
from adjudicator.reader.uses import categories
from adjudicator.reader.wording import is_plain
from adjudicator.scoresheet import STRIKES, Kind

_COUNTS = {"2": 2, "two": 2, "twice": 2, "3": 3, "three": 3, "thrice": 3}
_TURNS = ("stack", "skip", "hide", "escape")
_OTHERS = ("you", "u", "he", "she", "ur", "your")


def read_plain_moves(scene: Scene, line: Line, made: list[Draft]) -> None:
    """`made` are the moves that the message has declared by name."""
    said = line.said
    if "basic" in said.said and "defend" not in said.said and _basic(scene, line, made):
        return
    if any(_is_main(draft) for draft in made):
        return
    if kind := _turn_taken(scene, line):
        draft = start(scene, line, Role(actor_of(scene, line), kind, _is_announced(line, kind)))
        draft.targets = []
        draft.free = "free" in said.said and not made
        return
    spare = line.emoted and not any(
        one.awaits_roll or categories(one.jutsu) == ("defensive",) for one in made
    )
    if spare and not _answers(scene, line) and not _attacks(scene, line):
        _keep(scene, line, bool(made))


def _is_main(draft: Draft) -> bool:
    free = draft.free or (draft.jutsu is not None and draft.jutsu.free_action)
    return draft.against is None and not free and not (draft.use and draft.use.ability)


def _basic(scene: Scene, line: Line, made: list[Draft]) -> bool:
    player = scene.player(line.who)
    own = [one for one in scene.current(player) if one.kind in STRIKES]
    if own and own[-1].use is None and not own[-1].basic and not line.emoted:
        own[-1].basic = own[-1].sure = True
        return True
    spare = scene.d20s_ahead(player) > sum(one.awaits_roll for one in own)
    if not spare and not (line.emoted and not made):
        return False
    threat = threat_in(scene, line)
    role = strike_back(scene, line, actor_of(scene, line, threat), threat) or Role(
        actor_of(scene, line), "attack"
    )
    unanswered = threat and scene.is_aimed_at(threat, role.actor) and not threat.answer_of(role.actor)
    if role.kind == "attack" and threat and unanswered and scene.d20s_ahead(player) > 1:
        scene.add(line, role.actor, "defense", False, threat)
    waiting = [one for one in own if one.awaits_roll and one.line is not line and one.actor == role.actor]
    draft = start(scene, line, role)
    draft.basic = True
    draft.beside = next((one for one in made if one.kind == "attack" and _is_main(one)), None)
    _repeat(scene, draft)
    if waiting and not spare and line.said.has("swap"):
        draft.replaces, waiting[-1].void = waiting[-1], True
    return True


def _is_announced(line: Line, kind: Kind) -> bool:
    cue = {"search": "spot", "stun-check": "check"}.get(kind, kind)
    clauses = [one for one in line.said.clauses if cue in one.cues and "agree" not in one.cues]
    return cue in line.said.said and any(is_plain(one, slack=1) for one in clauses)


def _turn_taken(scene: Scene, line: Line) -> Kind | None:
    """A turn that is spent on something other than a jutsu or an attack."""
    said = line.said
    if line.dm or (said.said.isdisjoint(_TURNS) and not line.emoted) or _addresses_another(scene, line):
        return None
    own = scene.current(line.who)
    kind = _kind_said(scene, line)
    if kind is None or any(
        one.kind == kind and not (line.emoted and one.emotes and kind != "escape") for one in own
    ):
        return None
    acting = any(one.against is None and _is_main(one) for one in own)
    if not line.emoted and (
        (acting and not _others_sit_out(scene, line))
        or not (_is_announced(line, kind) or _is_borne_out(scene, line, kind))
    ):
        return None
    return kind


def _is_borne_out(scene: Scene, line: Line, kind: Kind) -> bool:
    """By a roll, or by its being said of themselves."""
    if kind in ("hide", "escape"):
        return scene.d20s_ahead(line.who) > 0
    before = (one.words[at - 1] for one in line.said.clauses if (at := one.cues.get(kind)))
    return any(word in ("i", "im") for word in before)


def _others_sit_out(scene: Scene, line: Line) -> bool:
    countered = any(answer.kind in ("counter", "stop") for one in scene.exchange for answer in one.answers)
    return countered or any(who != line.who for who in scene.held)


def _kind_said(scene: Scene, line: Line) -> Kind | None:
    said = line.said
    rolls = scene.d20s_ahead(line.who)
    threatened = (threat := scene.threat_to(line.who)) is not None and scene.is_aimed_at(threat, line.who)
    if (
        "stack" in said.said
        and said.said.isdisjoint(("spend", "counter", "refuse"))
        and not _stacks_effects(line)
    ):
        return None if not line.emoted and _acts_next(scene, line, threatened) else "stack"
    if "skip" in said.said and not (line.who in scene.held and rolls):
        return "skip"
    if threatened and not (threat and threat.answer_of(line.who)):
        return None
    if "hide" in said.said:
        return "hide"
    if scene.threat_to(line.who, "escape"):
        return None
    if "escape" in said.said or ("escape" in said.told and (rolls or _is_chased(scene))):
        return None if line.who in scene.held else "escape"
    return "skip" if "skip" in said.told and not rolls else None


def _acts_next(scene: Scene, line: Line, threatened: bool) -> bool:
    """Then the stack that they speak of is being spent."""
    following = next((one for one in scene.ahead() if one.emoted or one.roll), None)
    if following is None or following.who != line.who:
        return any(one.kind == "attack" and one.awaits_roll for one in scene.current(line.who))
    return following.declares or (not threatened and scene.d20s_ahead(line.who) > 0)


def _stacks_effects(line: Line) -> bool:
    """DoTs and stuns stack too."""
    clauses = [one for one in line.said.clauses if "stack" in one.cues or not line.emoted]
    return any(
        "tick" in one.cues or (not line.emoted and not one.cues.keys().isdisjoint(("stun", "still")))
        for one in clauses
    )


def _addresses_another(scene: Scene, line: Line) -> bool:
    clauses = [one for one in line.said.clauses if not one.cues.keys().isdisjoint(_TURNS)]
    pronoun = any(word in _OTHERS for one in clauses for word in one.words)
    return not line.emoted and (pronoun or bool(scene.people_in(line)))


def _is_chased(scene: Scene) -> bool:
    return any(line.said.has("stop") for line in list(scene.ahead())[:3])


def _answers(scene: Scene, line: Line) -> bool:
    """Takes an emote for the answer to an attack that is waiting for one."""
    threat = threat_in(scene, line)
    if line.dm and threat and any(who in scene.rollers for who in threat.targets):
        return False
    flight = scene.threat_to(line.who, "escape")
    if threat is None and flight is None:
        return False
    actor = actor_of(scene, line, threat)
    rolls = scene.d20s_ahead(scene.player(actor))
    if rolls and (role := strike_back(scene, line, actor, threat)):
        start(scene, line, role)
        return True
    if threat is None:
        return False
    if own := threat.answer_of(actor):
        own.emotes.append(line)
        return True
    return _defends(scene, line, actor, threat, rolls)


def _defends(scene: Scene, line: Line, actor: str, threat: Draft, rolls: int) -> bool:
    said = line.said
    targeted = actor in threat.targets or (
        not threat.targets and actor in scene.fighters and not scene.fighters.keys() - {actor, threat.actor}
    )
    targeted |= not threat.targets and actor in scene.fighters and said.has("defend")
    if not (rolls or targeted) or not (scene.is_aimed_at(threat, actor) or said.has("cover")):
        return False
    if (
        threat.throws
        and not said.has("defend")
        and (not rolls or (threat.dice and will_defend(scene, threat)))
    ):
        return False
    start(
        scene,
        line,
        guard(scene, line, actor, threat, sure=said.has("defend") or said.has("cover") or rolls > 0),
    )
    return True


def _attacks(scene: Scene, line: Line) -> bool:
    """An emote with no tag is an attack if its writer rolls for it and somebody rolls against that."""
    roll = scene.rolls_next(line.who)
    if roll is None or line.dm or any(one.awaits_roll for one in scene.current(line.who)):
        return False
    before = [one for one in scene.ahead() if one.index < roll.index]
    others = [one for one in before if one.who != line.who]
    if _is_for_something_else(scene, roll, before) or not (
        scene.is_opposed(roll) or any(one.is_d20 for one in others)
    ):
        return False
    answered = any(one.emoted and not one.said.has("attack") for one in others)
    if not _reads_as_an_attack(scene, line, answered):
        return False
    _repeat(scene, start(scene, line, Role(actor_of(scene, line), "attack", False)))
    return True


def _is_for_something_else(scene: Scene, roll: Line, before: list[Line]) -> bool:
    """It is for initiative, or play has moved on before it."""
    near = (one for one in scene.ahead() if one.index <= roll.index + 2)
    if "init" in roll.said.said or (not scene.drafts and any("init" in one.said.said for one in near)):
        return True
    return any(
        bool(one.roll and not one.accident)
        if one.who == roll.who
        else one.declares and scene.takes_over(one, rolled=True)
        for one in before
    )


def _reads_as_an_attack(scene: Scene, line: Line, answered: bool) -> bool:
    said = line.said
    if line.who in scene.held and not answered:
        return False
    if said.has("attack") or said.has("seals"):
        return True
    acted = any(one.against is None and _is_main(one) for one in scene.current(line.who))
    likely = bool(scene.drafts) and not acted and not scene.idle.keys() - {line.who}
    return not said.has("defend") and (answered or likely)


def _repeat(scene: Scene, draft: Draft) -> None:
    """ "Three plain cuts" are three attacks, if three rolls follow."""
    words = {word for clause in draft.line.said.clauses for word in clause.words}
    count = max((count for word, count in _COUNTS.items() if word in words), default=1)
    if count <= scene.d20s_ahead(scene.player(draft.actor)) and draft.kind == "attack":
        for _ in range(count - 1):
            more = scene.add(draft.line, draft.actor, "attack", draft.sure)
            more.basic, more.beside, more.targets = draft.basic, draft.beside or draft, draft.targets


def _keep(scene: Scene, line: Line, declared: bool) -> None:
    """An emote that is no move yet may be the rest of one, or turn out to be one when dice follow."""
    player = scene.player(line.who)
    own = scene.current(player)
    if own and own[-1].awaits_roll and own[-1].line is not line and _follows_on(scene, own[-1], line):
        own[-1].emotes.append(line)
        return
    actor = actor_of(scene, line) if not line.dm else line.who
    if old := scene.idle.pop(scene.player(actor), None):
        scene.leave_unread(old, "emote")
    if not declared or scene.d20s_ahead(player):
        scene.idle[scene.player(actor)] = line


def _follows_on(scene: Scene, draft: Draft, line: Line) -> bool:
    return (
        scene.d20s_ahead(scene.player(draft.actor)) <= 1
        and actor_of(scene, line, draft.against) == draft.actor
    )
