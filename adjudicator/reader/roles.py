"""What a named jutsu is being used for: to attack, to answer an attack, or for its own effect."""

from itertools import takewhile
from typing import NamedTuple

from adjudicator.reader.companions import actor_of
from adjudicator.reader.damage import has_lost
from adjudicator.reader.line import Line
from adjudicator.reader.scene import Draft, Scene, Use
from adjudicator.reader.uses import categories
from adjudicator.scoresheet import Kind


class Role(NamedTuple):
    actor: str
    kind: Kind
    sure: bool = True
    against: Draft | None = None
    ally: str | None = None
    # The same post also defends against this attack, without a name.
    after_defense: Draft | None = None


def role_of(scene: Scene, use: Use, rest: list[Use], made: list[Draft]) -> Role:
    """`made` and `rest` are the message's moves before this one and its names after it."""
    line, kinds = use.line, categories(use.jutsu)
    threat = threat_in(scene, line)
    actor = actor_of(scene, line, threat)
    if use.ability:
        return Role(actor, "support")
    if not kinds and use.named.free and (rest or made) and not (threat and not rest):
        spare = scene.d20s_ahead(scene.player(actor)) > len(rest) + sum(one.awaits_roll for one in made)
        return Role(actor, "attack" if spare and not threat else "support", sure=not spare)
    answering = kinds != ("supplemental",) or not (rest or made or _is_free(use))
    if answering and (role := _answer(scene, use, actor, threat, made)):
        return role
    return _action(scene, use, actor_of(scene, line), rest, made)


def threat_in(scene: Scene, line: Line) -> Draft | None:
    """The attack that this message's writer, or a fighter of theirs, could answer."""
    return scene.threat_to(line.who) or next(
        (
            threat
            for action in scene.exchange
            for who in action.targets
            if scene.player(who) == line.who != who and (threat := scene.threat_to(who))
        ),
        None,
    )


def _is_free(use: Use) -> bool:
    return use.named.free or (use.jutsu is not None and use.jutsu.free_action)


def _answer(scene: Scene, use: Use, actor: str, threat: Draft | None, made: list[Draft]) -> Role | None:
    line, kinds = use.line, categories(use.jutsu)
    if kinds not in (("supplemental",), ("defensive",)) and (role := strike_back(scene, line, actor, threat)):
        return role
    if threat is None:
        return _second_defense(scene, line, actor) if kinds == ("defensive",) else None
    countering = "counter" in line.said.said and line.said.answer != "no" and "defend" not in line.said.said
    if countering and kinds == ("defensive",):
        return Role(actor, "counter", True, threat)
    defended = any(one.against for one in made) or threat.answer_of(actor) is not None
    if "defensive" in kinds and not ("offensive" in kinds and made):
        return guard(scene, line, actor, threat, sure=True)
    if kinds == ("supplemental",):
        misused = line.said.has("defend") and use.jutsu is not None and not use.jutsu.bonus
        return Role(actor, "defense", False, threat) if misused and not defended else None
    return _unmarked_answer(scene, use, actor, threat, made)


def _second_defense(scene: Scene, line: Line, actor: str) -> Role | None:
    """A defensive jutsu against an attack that has had its answer: their own, or an ally's."""
    attack = next((one for one in reversed(scene.exchange) if one.kind == "attack" and one.answers), None)
    if attack is None or attack.dice or not scene.rolls_next(line.who) or line.said.has("attack"):
        return None
    if attack.answer_of(actor):
        return Role(actor, "defense", False, attack)
    ally = attack.answers[-1].actor
    if scene.player(attack.actor) == line.who:
        return None
    return Role(actor, "cover", line.said.has("cover") or ally in scene.people_in(line), attack, ally)


def _unmarked_answer(scene: Scene, use: Use, actor: str, threat: Draft, made: list[Draft]) -> Role | None:
    """An attacking or unlisted jutsu while an attack is waiting. The dice that follow show what it was."""
    line, listed = use.line, bool(categories(use.jutsu))
    aimed = scene.is_aimed_at(threat, actor)
    if not aimed and not line.said.has("cover"):
        return None
    if not listed and not any(one.against for one in made):
        overtaken = bool(threat.dice) and will_defend(scene, threat)
        return None if overtaken else guard(scene, line, actor, threat, sure=not _deals_damage(scene, actor))
    if made and made[-1].against and not will_defend(scene, threat):
        return Role(actor, made[-1].kind, False, threat)
    others = [who for who in scene.people_in(line) if who in scene.fighters]
    if will_defend(scene, threat) or made or threat.dice or (others and threat.actor not in others):
        both = scene.d20s_ahead(scene.player(actor)) > 1 and threat.answer_of(actor) is None
        return Role(actor_of(scene, line), "attack", after_defense=threat if both else None)
    if line.said.has("defend") and not _deals_damage(scene, actor):
        return guard(scene, line, actor, threat, sure=True)
    return Role(actor, "counter", False, threat)


def strike_back(scene: Scene, line: Line, actor: str, threat: Draft | None) -> Role | None:
    """A counter that is called one, or an attack on somebody who is running away."""
    flight = scene.threat_to(actor, "escape")
    if flight and (line.said.has("stop") or flight.awaits_roll or not will_defend(scene, flight)):
        return Role(actor, "stop", line.said.has("stop") or bool(line.tags), flight)
    attack = threat or next((one for one in scene.exchange if may_still_counter(one, actor)), None)
    if attack is None:
        return None
    announced = attack.claimed("counter-announced", line.who) and not (
        line.said.has("defend") and not line.tags
    )
    called = "counter" in line.said.said or announced
    if not called and "counter" not in line.said.told:
        return None
    defends = will_defend(scene, attack)
    if defends and (threat is None or not called or attack.dice):
        return None
    ally = (
        None
        if scene.is_aimed_at(attack, actor) and not line.said.has("cover")
        else _ally(scene, line, attack)
    )
    # The emote may show a plain defense, whatever is said beside it.
    worded = "counter" in line.said.said and not (line.emoted and not line.declares)
    sure = (worded or bool(line.tags and threat)) and not (defends and attack.throws)
    return Role(actor, "counter", sure, attack, ally)


def may_still_counter(attack: Draft, actor: str) -> bool:
    """Whether they have rolled a defense, and the attack is not settled yet."""
    own = attack.answer_of(actor)
    return (
        attack.kind == "attack"
        and own is not None
        and own.kind == "defense"
        and not (attack.dice or attack.damage or has_lost(attack))
    )


def guard(scene: Scene, line: Line, actor: str, threat: Draft, sure: bool) -> Role:
    aimed = scene.is_aimed_at(threat, actor)
    ally = _ally(scene, line, threat)
    shields = line.said.has("cover") or (
        not threat.targets and len(scene.rollers) > 2 and ally in scene.people_in(line)
    )
    if ally and ally != actor and (not aimed or (shields and actor not in threat.targets)):
        return Role(
            actor, "cover", sure and (line.said.has("cover") or ally in scene.people_in(line)), threat, ally
        )
    return Role(actor, "defense", sure, threat)


def _ally(scene: Scene, line: Line, attack: Draft) -> str | None:
    named = [who for who in scene.people_in(line) if who != attack.actor and who not in scene.cast.dms]
    others = [*(who for who in named if who in attack.targets), *attack.targets, *named]
    others += [one.actor for one in attack.answers]
    return next((who for who in others if who != line.who), None)


def will_defend(scene: Scene, action: Draft) -> bool:
    """Whether its player goes on to roll more d20s than they owe, and so to defend in their turn."""
    player = scene.player(action.actor)
    return scene.d20s_ahead(player) > sum(one.awaits_roll for one in scene.current(player))


def _deals_damage(scene: Scene, actor: str) -> bool:
    for line in scene.ahead():
        if line.declares:
            break
        if line.roll and not line.is_d20 and not line.accident:
            return line.who == scene.player(actor)
    return False


def _action(scene: Scene, use: Use, actor: str, rest: list[Use], made: list[Draft]) -> Role:
    line, kinds = use.line, categories(use.jutsu)
    traits = use.jutsu.traits if use.jutsu else ()
    if "hide" in traits:
        return Role(actor, "hide")
    if ("escape" in line.said.said or "escape" in traits) and "offensive" not in kinds and not _is_free(use):
        return Role(actor, "escape", sure=line.said.has("escape"))
    if kinds == ("offensive",):
        return Role(actor, "attack")
    rolled = _has_a_roll(scene, line, scene.player(actor), rest)
    alone = not (rest or _is_free(use))
    if "offensive" in kinds or not kinds:
        unrolled = not kinds and alone and not rolled and _is_taken_for_an_attack(scene, line)
        return Role(actor, "attack" if rolled or unrolled else "support", not unrolled)
    # A jutsu that is not for attacking, unless it is the only thing that the roll can be for.
    if rolled and alone and not made and use.jutsu and not (use.jutsu.active or use.jutsu.heal):
        return Role(actor, "attack", sure=line.said.has("attack") and not line.said.has("cover"))
    # A defense with nothing to meet suggests that the attack is missing.
    return Role(actor, "support", sure=kinds != ("defensive",))


def _has_a_roll(scene: Scene, line: Line, player: str, rest: list[Use]) -> bool:
    """Whether a d20 is left over once their other moves have had theirs."""
    owed = sum(one.awaits_roll for one in scene.current(player))
    owed += sum(
        not (one.ability or _is_free(one)) and categories(one.jutsu) != ("supplemental",) for one in rest
    )
    spare = scene.d20s_ahead(player) > owed and "basic" not in line.said.said
    return spare and scene.rolls_next(player) is not None


def _is_taken_for_an_attack(scene: Scene, line: Line) -> bool:
    """Nobody has rolled yet, or before anybody does it is defended against, or changed for another."""
    before = list(takewhile(lambda one: not one.roll, scene.ahead()))
    if len(before) == len(list(scene.ahead())):
        return True
    reply = next((one for one in before if one.emoted and one.who != line.who), None)
    answered = reply is not None and (
        "counter" in reply.said.said or (reply.said.has("defend") and not reply.tags)
    )
    changed = any(one.who == line.who and (one.said.has("swap") or one.said.has("retract")) for one in before)
    return answered or changed
