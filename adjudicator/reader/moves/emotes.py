"""Reads the moves that need no jutsu's name: plain defenses, basic attacks, stacks, hides and escapes."""

import math

from adjudicator.reader.drafts import Draft, categories
from adjudicator.reader.lines.line import Line
from adjudicator.reader.lines.wording import is_plain
from adjudicator.reader.moves.actions import start
from adjudicator.reader.moves.roles import Role, defends_first, guard, strike_back, threat_in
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
    if "basic" in line.says and "defend" not in line.says and _basic(scene, line, made):
        return
    if made and any(draft.is_main for draft in made):
        return
    if kind := _turn_taken(scene, line):
        sure = _is_announced(line, kind, math.inf if line.emoted else _LONGEST_NOTICE)
        draft = start(scene, line, Role(actor_of(scene, line), kind, sure))
        draft.targets = []
        draft.free = "free" in line.says and not made
        return
    taken = made and any(one.awaits_roll or categories(one.jutsu) == ("defensive",) for one in made)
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
    threat, actor = threat_in(scene, line), actor_of(scene, line)
    role = strike_back(scene, line, actor_of(scene, line, threat), threat)
    met = threat if threat and defends_first(scene, line, actor, threat) else None
    draft = start(scene, line, role or Role(actor, "attack", after=met))
    draft.basic, draft.beside = True, first(one for one in made if one.kind == "attack" and one.is_main)
    _repeat(scene, draft)
    return True


def _is_announced(line: Line, kind: Kind, longest: float = math.inf) -> bool:
    clauses = [one for one in line.said.clauses if kind in one.cues and "agree" not in one.cues]
    # In "19 with hide" it is a bonus.
    summed = [found.clause for found in line.said.sums if found.totalled]
    plain = (one for one in clauses if is_plain(one, slack=1) and one not in summed)
    return kind in line.says and any(len(one.words) <= longest for one in plain)


def _turn_taken(scene: Scene, line: Line) -> Kind | None:
    """A turn that is spent on something other than a jutsu or an attack."""
    if line.dm or line.shows.isdisjoint(_TURNS) or (kind := _kind_said(scene, line)) is None:
        return None
    if any(one.kind == kind for one in scene.current(line.who)):
        return None
    return kind if line.emoted or _is_of_themselves(scene, line, kind) else None


def _is_of_themselves(scene: Scene, line: Line, kind: Kind) -> bool:
    """Whether a remark takes that turn, and does not just speak of it."""
    clauses = [one for one in line.said.clauses if not one.cues.keys().isdisjoint(_TURNS)]
    if scene.people_in(line) or any(word in _OTHERS for one in clauses for word in one.words):
        return False
    if _is_announced(line, kind):
        return True
    if kind in ("hide", "escape"):
        return scene.d20s_ahead(line.who) > 0
    around = (one.words[at - 1 : at + 2] for one in clauses if (at := one.cues.get(kind)))
    return any(words[0] in ("i", "im", "ill") or words[-1] == "again" for words in around)


def _kind_said(scene: Scene, line: Line) -> Kind | None:
    rolls, held = scene.d20s_ahead(line.who), line.who in scene.held
    threat = scene.threat_to(line.who)
    if _speaks_of_stacking(line, rolls):
        return "stack" if line.emoted or not _acts_next(scene, line) else None
    if (
        "skip" in line.says
        and not ((held or threat) and rolls)
        and not line.says_any("escape", "hide", "defend")
    ):
        return "skip"
    if threat and not threat.answer_of(line.who):
        return None
    return "hide" if "hide" in line.says else _flight_or_rest(scene, line, rolls)


def _flight_or_rest(scene: Scene, line: Line, rolls: int) -> Kind | None:
    if scene.threat_to(line.who, "escape"):
        return None
    if "escape" in line.says or ("escape" in line.shows and rolls):
        return None if line.who in scene.held else "escape"
    return "skip" if "skip" in line.shows and not rolls else None


def _speaks_of_stacking(line: Line, rolls: int) -> bool:
    # Where emotes lose their italics, what was said beside one seems to be part of it.
    told = not rolls and "stack" in line.shows and any(word.startswith("stack") for word in line.words)
    if not (told or "stack" in line.says) or line.says_any("spend", "counter", "refuse"):
        return False
    # DoTs and stuns stack too.
    if line.emoted:
        return not any("stack" in one.cues and "tick" in one.cues for one in line.said.clauses)
    return all(one.cues.keys().isdisjoint(("tick", "stun", "still")) for one in line.said.clauses)


def _acts_next(scene: Scene, line: Line) -> bool:
    """Then the stack that they speak of is being spent."""
    after = first(one for one in scene.ahead() if one.emoted or one.roll)
    if after is None or after.who != line.who:
        return any(one.kind == "attack" for one in scene.waiting(line.who))
    return after.declares


def _answers(scene: Scene, line: Line) -> bool:
    """Takes an emote for the answer to an attack that is waiting for one."""
    threat = threat_in(scene, line)
    if threat is None and scene.threat_to(line.who, "escape") is None:
        return False
    actor = actor_of(scene, line, threat)
    rolls = scene.d20s_ahead(scene.player(actor)) > 0
    if rolls and (role := strike_back(scene, line, actor, threat)):
        start(scene, line, role)
    elif threat and (own := threat.answer_of(actor)):
        own.emotes.append(line)
    elif threat and _defends(scene, line, actor, threat, rolls):
        start(scene, line, guard(scene, line, actor, threat, sure=rolls or line.shows_any("defend", "cover")))
    else:
        return False
    return True


def _defends(scene: Scene, line: Line, actor: str, threat: Draft, rolls: bool) -> bool:
    if not scene.is_aimed_at(threat, actor) and "cover" not in line.shows:
        return False
    if rolls:
        return "defend" in line.shows or not threat.dice
    return actor in (threat.targets or scene.fighters) and ("defend" in line.shows or not threat.throws)


def _attacks(scene: Scene, line: Line) -> bool:
    """An emote with no tag that asks for a counter, or that strikes and is rolled for and against."""
    if line.tags or not (line.declares or "attack" in line.shows) or scene.waiting(line.who):
        return False
    roll = scene.rolls_next(line.who) if scene.drafts and not line.dm else None
    if not (line.declares or (roll and scene.is_opposed(roll))):
        return False
    start(scene, line, Role(actor_of(scene, line), "attack", False))
    return True


def _repeat(scene: Scene, draft: Draft) -> None:
    """ "Three plain cuts" are three attacks, if three rolls follow."""
    count = max((_COUNTS[word] for word in draft.line.words & _COUNTS.keys()), default=1)
    if count <= scene.d20s_ahead(draft.player) and draft.kind == "attack":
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
