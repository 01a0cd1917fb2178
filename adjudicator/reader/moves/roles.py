"""What a named jutsu is being used for: to attack, to answer an attack, or for its own effect."""

from itertools import takewhile

from msgspec import Struct

from adjudicator.reader.drafts import Draft, Use
from adjudicator.reader.lines.line import Line
from adjudicator.reader.numbers.damage import has_lost
from adjudicator.reader.people.companions import actor_of
from adjudicator.reader.scene import Scene, first, last
from adjudicator.scoresheet import Kind


class Role(Struct, frozen=True):
    actor: str
    kind: Kind
    sure: bool = True
    against: Draft | None = None
    ally: str | None = None
    # The same post first meets this attack with a plain defense.
    after: Draft | None = None


def role_of(scene: Scene, use: Use, rest: list[Use], made: list[Draft]) -> Role:
    """`made` and `rest` are the message's moves before this one and its names after it."""
    threat = threat_in(scene, use.line)
    actor = actor_of(scene, use.line, threat)
    if use.ability:
        return Role(actor, "support")
    role = None if use.kinds == ("supplemental",) else _answer(scene, use, actor, threat, made)
    return role or _action(scene, use, actor_of(scene, use.line), rest)


def threat_in(scene: Scene, line: Line) -> Draft | None:
    """The attack that this message's writer, or a fighter of theirs, could answer."""
    if (threat := scene.threat_to(line.who)) or not (scene.handlers or scene.sheets.owners):
        return threat
    theirs = (who for one in scene.exchange for who in one.targets if scene.player(who) == line.who != who)
    return first(filter(None, map(scene.threat_to, theirs)))


def _answer(scene: Scene, use: Use, actor: str, threat: Draft | None, made: list[Draft]) -> Role | None:
    line, defensive = use.line, use.kinds == ("defensive",)
    if not defensive and (role := strike_back(scene, line, actor, threat)):
        return role
    if threat is None:
        return _second_defense(scene, line, actor) if defensive else None
    if defensive and "counter" in line.says and line.said.answer != "no":
        return Role(actor, "counter", True, threat)
    if "defensive" in use.kinds:
        return guard(scene, line, actor, threat, sure=True)
    if not scene.is_aimed_at(threat, actor) and "cover" not in line.shows:
        return None
    return _unmarked_answer(scene, use, actor, threat, made)


def _second_defense(scene: Scene, line: Line, actor: str) -> Role | None:
    """A defensive jutsu against an attack that has had its answer: their own, or an ally's."""
    attack = last(one for one in scene.attacks() if one.answers and one.player != line.who)
    if attack is None or attack.dice or not scene.rolls_next(line.who) or "attack" in line.shows:
        return None
    if attack.answer_of(actor):
        return Role(actor, "defense", False, attack)
    ally = attack.answers[-1].actor
    return Role(actor, "cover", _shields(scene, line, ally), attack, ally)


def _shields(scene: Scene, line: Line, ally: str) -> bool:
    return "cover" in line.shows or ally in scene.people_in(line)


def _unmarked_answer(scene: Scene, use: Use, actor: str, threat: Draft, made: list[Draft]) -> Role | None:
    """An attacking or unlisted jutsu while an attack is waiting. The dice that follow show what it was."""
    line, moves_on = use.line, will_defend(scene, threat)
    if not use.kinds and not any(one.against for one in made):
        return guard(scene, line, actor, threat, sure=not _deals_damage(scene, actor))
    if not made and defends_first(scene, line, actor, threat, use.named.times):
        return Role(actor, "attack", after=threat)
    overtaken = threat.dice and "defend" not in line.says
    if moves_on or made or overtaken or _turns_on_another(scene, line, threat):
        return Role(actor_of(scene, line), "attack")
    if "defend" in line.shows and not _deals_damage(scene, actor):
        return guard(scene, line, actor, threat, sure=True)
    return Role(actor, "counter", False, threat)


def defends_first(scene: Scene, line: Line, actor: str, threat: Draft, attacks: int = 1) -> bool:
    """Whether a post that attacks is a whole turn: one d20 more follows it than its attacks need."""
    owed = scene.is_aimed_at(threat, actor) and threat.answer_of(actor) is None and len(line.tags) < 2
    return owed and scene.d20s_ahead(scene.player(actor)) == attacks + 1


def _turns_on_another(scene: Scene, line: Line, threat: Draft) -> bool:
    named = [who for who in scene.people_in(line) if who in scene.fighters]
    return bool(named) and threat.actor not in named


def strike_back(scene: Scene, line: Line, actor: str, threat: Draft | None) -> Role | None:
    """A counter that is called one, or an attack on somebody who is running away."""
    flight = scene.threat_to(actor, "escape")
    if flight and ("stop" in line.shows or not flight.is_met):
        return Role(actor, "stop", "stop" in line.shows or bool(line.tags), flight)
    attack = threat or first(one for one in scene.exchange if may_still_counter(one, actor))
    if attack is None or not _counters(scene, line, attack, unanswered=threat is not None):
        return None
    for_themselves = scene.is_aimed_at(attack, actor) and "cover" not in line.shows
    ally = None if for_themselves else _ally(scene, line, attack)
    return Role(actor, "counter", _is_plain_counter(scene, line, attack, threat), attack, ally)


def _counters(scene: Scene, line: Line, attack: Draft, unanswered: bool) -> bool:
    accepted = line.said.answer == "yes" and attack.claimed("counter-asked")
    announced = accepted or attack.claimed("counter-announced", line.who)
    announced &= bool(line.tags) or "defend" not in line.shows
    if "counter" in line.said.denied and "counter" not in line.says:
        return False
    if "counter" in line.says or announced:
        return (unanswered and not attack.dice) or not will_defend(scene, attack)
    return "counter" in line.shows and not will_defend(scene, attack)


def _is_plain_counter(scene: Scene, line: Line, attack: Draft, threat: Draft | None) -> bool:
    # The emote may show a plain defense, whatever is said beside it.
    worded = "counter" in line.says and (line.declares or not line.emoted)
    return (worded or bool(line.tags and threat)) and not (attack.throws and will_defend(scene, attack))


def may_still_counter(attack: Draft, actor: str) -> bool:
    """Whether they have rolled a defense, and the attack is not settled yet."""
    own = attack.answer_of(actor)
    return own is not None and own.kind == "defense" and not (attack.damage or has_lost(attack))


def guard(scene: Scene, line: Line, actor: str, threat: Draft, sure: bool) -> Role:
    ally = None if actor in threat.targets else _ally(scene, line, threat)
    if ally and ally != actor:
        named = not threat.targets and len(scene.rollers) > 2 and ally in scene.people_in(line)
        steps_in = named or "cover" in line.shows
        if steps_in or not scene.is_aimed_at(threat, actor):
            return Role(actor, "cover", sure and _shields(scene, line, ally), threat, ally)
    return Role(actor, "defense", sure, threat)


def _ally(scene: Scene, line: Line, attack: Draft) -> str | None:
    named = [who for who in scene.people_in(line) if who != attack.actor and who not in scene.cast.dms]
    others = (*attack.targets, *named, *(one.actor for one in attack.answers))
    return first(who for who in others if who != line.who)


def will_defend(scene: Scene, action: Draft) -> bool:
    """Whether its player goes on to roll more d20s than they owe, and so to defend in their turn."""
    return scene.has_spare_d20(action.player)


def _deals_damage(scene: Scene, actor: str) -> bool:
    for line in scene.ahead():
        if line.declares:
            break
        if line.roll and not line.is_d20 and not line.accident:
            return line.who == scene.player(actor)
    return False


def _action(scene: Scene, use: Use, actor: str, rest: list[Use]) -> Role:
    line, traits = use.line, use.jutsu.traits if use.jutsu else ()
    if "hide" in traits:
        return Role(actor, "hide")
    if ("escape" in line.says or "escape" in traits) and "offensive" not in use.kinds and not use.free:
        return Role(actor, "escape", sure="escape" in line.shows)
    if use.kinds == ("offensive",):
        return Role(actor, "attack")
    rolled = _has_a_roll(scene, line, scene.player(actor), len(rest))
    if rolled and ("offensive" in use.kinds or not use.kinds):
        return Role(actor, "attack")
    if not (rest or use.free):
        # A jutsu that stands alone in its message may be an attack all the same.
        if not use.kinds and _is_taken_for_an_attack(scene, line):
            return Role(actor, "attack", sure=False)
        if rolled and use.jutsu and not (use.jutsu.active or use.jutsu.heal):
            return Role(actor, "attack", sure="attack" in line.shows and "cover" not in line.shows)
    # A defense with nothing to meet suggests that the attack is missing.
    return Role(actor, "support", sure=use.kinds != ("defensive",))


def _has_a_roll(scene: Scene, line: Line, player: str, to_come: int) -> bool:
    """Whether a d20 is left over once their other moves have had theirs."""
    spare = scene.d20s_ahead(player) > len(scene.waiting(player)) + to_come
    return spare and "basic" not in line.says and scene.rolls_next(player) is not None


def _is_taken_for_an_attack(scene: Scene, line: Line) -> bool:
    """Nobody has rolled yet, or before anybody does a counter is asked for or the jutsu is changed."""
    before = list(takewhile(lambda one: not one.roll, scene.ahead()))
    own = [one for one in before if one.who == line.who]
    return before == scene.ahead() or any(
        "counter" in one.said.asked or one.shows_any("swap", "retract") for one in own
    )
