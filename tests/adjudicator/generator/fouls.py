"""Faults under Elements that need a scene of their own, played in place of a turn. Each ends the fight."""

from tests.adjudicator.generator.attacks import land, roll_damage
from tests.adjudicator.generator.bout import Bout
from tests.adjudicator.generator.cast import ARROW, BREEZE, CYCLONE, QUAKE, SMOG, Fighter, Move
from tests.adjudicator.generator.rolls import (
    Outcome,
    Throw,
    attack_throw,
    defense_throw,
    load_dice,
    plain_defense,
    show,
)
from tests.scripts import bag_check


def commits_foul(bout: Bout, actor: Fighter, target: Fighter) -> bool:
    # Anyone frailer might be knocked out before the fault is complete.
    if not bout.elements or not actor.affords(CYCLONE.cost) or min(actor.hp, target.hp) <= 20:
        return False
    thorny = 0 < target.sheet.damage <= 4 and not target.stun and target.affords(5)
    scenes = [
        ("jutsu-not-declared", actor, True, _names_it_afterwards),
        ("action-limit", actor, not actor.stack, _three_attacks),
        ("null-stun", actor, not target.stun, _enforces_null_stun),
        ("crit-multiple-effects", actor, not target.stun, _crits_twice),
        ("stun-stacking", actor, target.stun > 0, _stuns_the_stunned),
        ("dot-stacking", actor, actor.dust > 0 and actor.dusted is target, _adds_dots),
        ("escape", actor, bout.duel and target.unburdened, _leaves_although_stopped),
        ("defense-damage-bonus", target, thorny, _thorns_with_a_bonus),
    ]
    for rule, culprit, possible, scene in scenes:
        if possible and bout.cheats(culprit, rule, then_stop=True):
            scene(bout, actor, target)
            return True
    return False


def _rolls(bout: Bout, actor: Fighter, answer: Throw, outcome: Outcome, die: int | None = None) -> Throw:
    throw = attack_throw(bout, actor, ("wis",))
    load_dice(bout, throw, answer, outcome, die)
    show(bout, throw, answer)
    return throw


def _hits(bout: Bout, actor: Fighter, target: Fighter, move: Move, die: int | None = None) -> None:
    bout.say(actor, f"*{move.emote} {target.name}* [{move.name}]")
    _rolls(bout, actor, plain_defense(bout, target), "win", die)


def _names_it_afterwards(bout: Bout, actor: Fighter, target: Fighter) -> None:
    bout.say(actor, f"*weaves seals and hurls a blast of wind at {target.name}*")
    throw = _rolls(bout, actor, plain_defense(bout, target), "win")
    bout.aside(actor, f"that was {CYCLONE.name}")
    actor.cp -= CYCLONE.cost
    land(bout, throw, target, CYCLONE)


def _three_attacks(bout: Bout, actor: Fighter, target: Fighter) -> None:
    bout.say(actor, f"*looses dart after dart at {target.name}* [{ARROW.name} x3]")
    answer = plain_defense(bout, target)
    for _ in range(3):
        _rolls(bout, actor, answer, "lose")


def _enforces_null_stun(bout: Bout, actor: Fighter, target: Fighter) -> None:
    _hits(bout, actor, target, BREEZE)
    bout.aside(actor, "hit, you're stunned for 2 rounds. DC 20, wis only")
    bout.say(target, bag_check("wis", 2, target.sheet.mods["wis"]))
    bout.aside(target, "failed, still stunned")


def _crits_twice(bout: Bout, actor: Fighter, target: Fighter) -> None:
    _hits(bout, actor, target, QUAKE, die=20)
    rolled = roll_damage(bout, actor, QUAKE.dice, QUAKE.sides)
    bout.aside(actor, f"{rolled}, crit makes it {bout.book.crit(rolled)} dmg and stunned for 3 rounds")


def _stuns_the_stunned(bout: Bout, actor: Fighter, target: Fighter) -> None:
    _hits(bout, actor, target, QUAKE)
    damage = roll_damage(bout, actor, QUAKE.dice, QUAKE.sides)
    bout.aside(actor, f"{damage} dmg and you're stunned for 2 more rounds")


def _adds_dots(bout: Bout, actor: Fighter, target: Fighter) -> None:
    _hits(bout, actor, target, SMOG)
    bout.aside(actor, f"the DoT is now 5 dmg for {actor.dust + 2} rounds")


def _leaves_although_stopped(bout: Bout, actor: Fighter, target: Fighter) -> None:
    bout.say(actor, "*turns and runs for the trees* [Escape]")
    bout.say(target, f"*throws a punch to stop {actor.name} escaping* [basic attack]")
    flight, stop = defense_throw(bout, actor, "dex"), attack_throw(bout, target, ("str",))
    load_dice(bout, stop, flight, "win")
    show(bout, flight, stop)
    bout.say(actor, "*is gone among the trees* //escaped")


def _thorns_with_a_bonus(bout: Bout, actor: Fighter, target: Fighter) -> None:
    bout.say(actor, f"*{ARROW.emote} {target.name}* [{ARROW.name}]")
    bout.say(target, "*blocks behind a slab of stone thorns* [Spiked Shield]")
    _rolls(bout, actor, defense_throw(bout, target, "wis"), "lose")
    rolled, bonus = roll_damage(bout, target, 1, 4), target.sheet.damage
    bout.aside(target, f"blocked, you take {rolled} + {bonus} Bruiser = {rolled + bonus} dmg")
