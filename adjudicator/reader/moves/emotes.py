"""Reads the moves that need no jutsu's name: plain defenses, basic attacks, stacks, hides and escapes."""

import math

from adjudicator.reader.drafts import Draft, categories
from adjudicator.reader.lines.line import Line
from adjudicator.reader.lines.wording import is_plain
from adjudicator.reader.moves.actions import start
from adjudicator.reader.moves.roles import Role, defends_first, guard, strike_back, threat_in, will_defend
from adjudicator.reader.people.companions import actor_of
from adjudicator.reader.scene import Scene, first, last
from adjudicator.scoresheet import STRIKES, Kind

_COUNTS = {"2": 2, "two": 2, "twice": 2, "3": 3, "three": 3, "thrice": 3}
_TURNS = ("stack", "skip", "hide", "escape")
# In words. With no emote, more than this is likelier to be about a move than to make one.
_LONGEST_NOTICE = 4
_OTHERS = ("you", "u", "he", "she", "ur", "your")


def read_plain_moves(scene: Scene, line: Line, made: list[Draft]) -> None:
    """`made` are the moves that the message has declared by name."""
    if line.says("basic") and not line.says("defend") and _basic(scene, line, made):
        return
    if any(draft.is_main for draft in made):
        return
    if kind := _turn_taken(scene, line):
        sure = _is_announced(line, kind, math.inf if line.emoted else _LONGEST_NOTICE)
        draft = start(scene, line, Role(actor_of(scene, line), kind, sure))
        draft.targets = []
        draft.free = line.says("free") and not made
        return
    taken = any(one.awaits_roll or categories(one.jutsu) == ("defensive",) for one in made)
    if line.emoted and not (taken or _answers(scene, line) or _attacks(scene, line)):
        _keep(scene, line, bool(made))


def _basic(scene: Scene, line: Line, made: list[Draft]) -> bool:
    player = scene.player(line.who)
    own = [one for one in scene.current(player) if one.kind in STRIKES]
    if own and own[-1].use is None and not own[-1].basic and not line.emoted:
        own[-1].basic = own[-1].sure = True
        return True
    spare = scene.d20s_ahead(player) > sum(one.awaits_roll for one in own)
    if not spare and (made or not line.emoted):
        return False
    draft = _start_basic(scene, line)
    draft.beside = first(one for one in made if one.kind == "attack" and one.is_main)
    _repeat(scene, draft)
    return True


def _start_basic(scene: Scene, line: Line) -> Draft:
    threat = threat_in(scene, line)
    role = strike_back(scene, line, actor_of(scene, line, threat), threat)
    old = last(one for one in scene.waiting(line.who) if one.kind in STRIKES and one.line is not line)
    swaps = line.shows("swap") and not scene.has_spare_d20(line.who)
    actor = actor_of(scene, line)
    met = threat if threat and defends_first(scene, line, actor, threat) else None
    draft = start(scene, line, role or Role(actor, "attack", after=met))
    draft.basic = True
    if old and swaps:
        draft.replaces, old.void = old, True
    return draft


def _is_announced(line: Line, kind: Kind, longest: float = math.inf) -> bool:
    clauses = [one for one in line.said.clauses if kind in one.cues and "agree" not in one.cues]
    # In "19 with hide" it is a bonus.
    summed = [found.clause for found in line.said.sums if found.totalled]
    plain = (one for one in clauses if is_plain(one, slack=1) and one not in summed)
    return line.says(kind) and any(len(one.words) <= longest for one in plain)


def _turn_taken(scene: Scene, line: Line) -> Kind | None:
    """A turn that is spent on something other than a jutsu or an attack."""
    if line.dm or not line.shows(*_TURNS) or (kind := _kind_said(scene, line)) is None:
        return None
    own = scene.current(line.who)
    if any(one.kind == kind for one in own):
        return None
    if line.emoted:
        return kind
    acting = any(one.is_main for one in own) and scene.held.keys() <= {line.who}
    return kind if line.says(*_TURNS) and not acting and _is_of_themselves(scene, line, kind) else None


def _is_of_themselves(scene: Scene, line: Line, kind: Kind) -> bool:
    """Whether a remark takes that turn, and does not just speak of it."""
    clauses = [one for one in line.said.clauses if not one.cues.keys().isdisjoint(_TURNS)]
    if scene.people_in(line) or any(word in _OTHERS for one in clauses for word in one.words):
        return False
    if _is_announced(line, kind):
        return True
    if kind in ("hide", "escape"):
        return scene.d20s_ahead(line.who) > 0 and not any(one.totalled for one in line.said.sums)
    around = (one.words[at - 1 : at + 2] for one in clauses if (at := one.cues.get(kind)))
    return any(words[0] in ("i", "im", "ill") or words[-1] == "again" for words in around)


def _kind_said(scene: Scene, line: Line) -> Kind | None:
    rolls, held = scene.d20s_ahead(line.who), line.who in scene.held
    threat = scene.threat_to(line.who)
    if threat and not scene.is_aimed_at(threat, line.who):
        threat = None
    if _speaks_of_stacking(line, rolls):
        return "stack" if line.emoted or not _acts_next(scene, line, threat) else None
    if line.says("skip") and not ((held or threat) and rolls) and not line.says("escape", "hide", "defend"):
        return "skip"
    if threat and not threat.answer_of(line.who):
        return None
    return "hide" if line.says("hide") else _flight_or_rest(scene, line, rolls)


def _flight_or_rest(scene: Scene, line: Line, rolls: int) -> Kind | None:
    if scene.threat_to(line.who, "escape"):
        return None
    if line.says("escape") or (line.shows("escape") and rolls):
        return None if line.who in scene.held else "escape"
    return "skip" if line.shows("skip") and not rolls else None


def _speaks_of_stacking(line: Line, rolls: int) -> bool:
    # Where emotes lose their italics, what was said beside one seems to be part of it.
    told = not rolls and line.shows("stack") and any(word.startswith("stack") for word in line.words)
    if not (told or line.says("stack")) or line.says("spend", "counter", "refuse"):
        return False
    # DoTs and stuns stack too.
    if line.emoted:
        return not any("stack" in one.cues and "tick" in one.cues for one in line.said.clauses)
    return all(one.cues.keys().isdisjoint(("tick", "stun", "still")) for one in line.said.clauses)


def _acts_next(scene: Scene, line: Line, threat: Draft | None) -> bool:
    """Then the stack that they speak of is being spent."""
    after = first(one for one in scene.ahead() if one.emoted or one.roll)
    if after is None or after.who != line.who:
        return any(one.kind == "attack" for one in scene.waiting(line.who))
    return after.declares or (not threat and scene.d20s_ahead(line.who) > 0)


def _answers(scene: Scene, line: Line) -> bool:
    """Takes an emote for the answer to an attack that is waiting for one."""
    threat = threat_in(scene, line)
    if line.dm and threat and not scene.rollers.isdisjoint(threat.targets):
        return False
    if threat is None and scene.threat_to(line.who, "escape") is None:
        return False
    actor = actor_of(scene, line, threat)
    rolls = scene.d20s_ahead(scene.player(actor)) > 0
    if rolls and (role := strike_back(scene, line, actor, threat)):
        start(scene, line, role)
    elif threat and (own := threat.answer_of(actor)):
        own.emotes.append(line)
    elif threat and _defends(scene, line, actor, threat, rolls):
        start(scene, line, guard(scene, line, actor, threat, sure=rolls or line.shows("defend", "cover")))
    else:
        return False
    return True


def _defends(scene: Scene, line: Line, actor: str, threat: Draft, rolls: bool) -> bool:
    if not scene.is_aimed_at(threat, actor) and not line.shows("cover"):
        return False
    if rolls:
        return line.shows("defend") or not (threat.dice and will_defend(scene, threat))
    if not line.shows("defend") and (threat.throws or not (threat.targets or len(scene.fighters) <= 2)):
        return False
    return actor in (threat.targets or scene.fighters)


def _attacks(scene: Scene, line: Line) -> bool:
    """An emote with no tag is an attack if its writer rolls for it and somebody rolls against that."""
    if line.declares and not line.tags and not scene.waiting(line.who):
        start(scene, line, Role(actor_of(scene, line), "attack", False))
        return True
    roll = scene.rolls_next(line.who)
    if roll is None or line.dm or scene.waiting(line.who):
        return False
    before = [one for one in scene.ahead() if one.index < roll.index]
    others = [one for one in before if one.who != line.who]
    opposed = scene.is_opposed(roll) or any(one.is_d20 for one in others)
    if (
        not opposed
        or _is_for_something_else(scene, roll, before)
        or not _reads_as_an_attack(scene, line, others)
    ):
        return False
    _repeat(scene, start(scene, line, Role(actor_of(scene, line), "attack", False)))
    return True


def _is_for_something_else(scene: Scene, roll: Line, before: list[Line]) -> bool:
    """It is for initiative, or play has moved on before it."""
    near = (one for one in scene.ahead() if one.index <= roll.index + 2)
    if roll.says("init") or (not scene.drafts and any(one.says("init") for one in near)):
        return True
    if any(one.who == roll.who and one.roll and not one.accident for one in before):
        return True
    return any(one.who != roll.who and one.declares and scene.takes_over(one, rolled=True) for one in before)


def _reads_as_an_attack(scene: Scene, line: Line, replies: list[Line]) -> bool:
    answered = any(one.emoted and not one.shows("attack") for one in replies)
    if line.who in scene.held and not answered:
        return False
    acted = any(one.is_main for one in scene.current(line.who))
    likely = answered or (bool(scene.drafts) and not acted and scene.idle.keys() <= {line.who})
    return line.shows("attack", "seals") or (likely and not line.shows("defend"))


def _repeat(scene: Scene, draft: Draft) -> None:
    """ "Three plain cuts" are three attacks, if three rolls follow."""
    count = max((_COUNTS[word] for word in draft.line.words & _COUNTS.keys()), default=1)
    if count <= scene.d20s_ahead(scene.player(draft.actor)) and draft.kind == "attack":
        for _ in range(count - 1):
            more = scene.add(draft.line, draft.actor, "attack", draft.sure)
            more.basic, more.beside, more.targets = draft.basic, draft.beside or draft, draft.targets


def _keep(scene: Scene, line: Line, declared: bool) -> None:
    """An emote that is no move yet may be the rest of one, or turn out to be one when dice follow."""
    player = scene.player(line.who)
    own = last(scene.current(player))
    if own and own.awaits_roll and own.line is not line and scene.d20s_ahead(player) <= 1:
        own.emotes.append(line)
        return
    keeper = line.who if line.dm else scene.player(actor_of(scene, line))
    if old := scene.idle.pop(keeper, None):
        scene.leave_unread(old, "emote")
    if not declared or scene.d20s_ahead(player):
        scene.idle[keeper] = line
