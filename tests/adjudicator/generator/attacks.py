"""One attack, from its emote to its damage."""

from tests.adjudicator.generator.bout import Bout
from tests.adjudicator.generator.cast import ARROW, CAGE, DUST, KICK, PALM, SPLITTER, Fighter, Move
from tests.adjudicator.generator.rolls import (
    Throw,
    attack_throw,
    contest,
    defense_throw,
    load_dice,
    plain_defense,
    show,
)
from tests.scripts import bag_dice

DOME_COST = 4


def attack(
    bout: Bout, actor: Fighter, target: Fighter, move: Move, *, free: bool = False, aside: str = ""
) -> None:
    _declare(bout, actor, target, move, "Free action: " if free else "", aside)
    throw = attack_throw(bout, actor, move.stats)
    bout.chat.attacked = True
    # A worse stat would only hurt its roller, which is no violation.
    better = all(actor.sheet.mods["cha"] > actor.sheet.mods[stat] for stat in move.stats)
    if move.name and better and bout.cheats(actor, "wrong-stat"):
        throw.stat, throw.faulty = "cha", True
    if move.dice and not free and _counters(bout, throw, target, move):
        return
    if move.dice and _ally_covers(bout, throw, target):
        return
    if bout.chance(0.3):
        bout.aside(actor, "counter?")
        bout.aside(target, "no", "no counter")
    answer = _defend(bout, target)
    # Only Elements lets a crit lengthen an effect.
    if contest(bout, throw, answer, may_crit=bool(move.dice) or bout.elements):
        land(bout, throw, target, move)
    elif bout.chance(0.5):
        bout.aside(actor, "miss", f"missed. {actor.cp} cp")


def land(bout: Bout, throw: Throw, target: Fighter, move: Move) -> None:
    actor, crit = throw.fighter, throw.die == 20
    target.stun = 0
    if move is CAGE:
        target.stun = bout.book.crit(2) if crit else 2
        bout.aside(actor, f"{'crit' if crit else 'hit'}, stunned for {target.stun} rounds. DC 20, str or con")
    elif move is DUST:
        actor.dust, actor.dusted = bout.book.crit(3) if crit else 3, target
        bout.aside(actor, f"{'crit' if crit else 'hit'}, 3 dmg for {actor.dust} rounds")
        bout.wound(target, 3, first_tick=True)
    else:
        bout.wound(target, _damage(bout, throw, move))


def roll_damage(bout: Bout, actor: Fighter, dice: int, sides: int) -> int:
    faces = [bout.dice.randint(1, sides) for _ in range(dice)]
    bout.say(actor, bag_dice(sides, faces))
    return sum(faces)


def _declare(bout: Bout, actor: Fighter, target: Fighter, move: Move, prefix: str, aside: str) -> None:
    emote = f"*{move.emote} {target.name}*"
    if move.name is None:
        bout.say(actor, f"{emote} [basic attack]{aside}", f"{emote}{aside}")
        return
    if bout.elements and not prefix and not aside:
        if bout.cheats(actor, "jutsu-not-at-end"):
            bout.say(actor, f"*calls up* [{move.name}] *and strides through the dust, then {emote[1:]}")
            actor.cp -= move.cost
            return
        if move is not PALM and bout.cheats(actor, "declaration-changed"):
            bout.say(actor, f"*{PALM.emote} {target.name}* [{PALM.name}]")
            emote = f"*{move.emote} {target.name} instead*"
    paid, tags = move.cost, [f"{prefix}{move.name}", f"{prefix}{move.name}, {move.cost} CP"]
    if bout.cheats(actor, "cp-cost"):
        paid = max(0, move.cost - bout.book.cp_discount - 1)
        tags = [f"{prefix}{move.name}, {paid} CP"]
    actor.cp -= paid
    bout.say(actor, *(f"{emote} [{tag}]{aside}" for tag in tags))


def _defend(bout: Bout, target: Fighter) -> Throw:
    if target.stun or not target.affords(DOME_COST) or bout.chance(0.8):
        return plain_defense(bout, target)
    target.cp -= DOME_COST
    # Nobody in the cast has water.
    if bout.elements and bout.cheats(target, "jutsu-misused"):
        bout.say(target, "*blocks behind a wall of foam* [Foam Barrier]")
    else:
        bout.say(target, "*blocks behind a shell of stones* [Pebble Dome]")
    return defense_throw(bout, target, "wis")


def _counters(bout: Bout, throw: Throw, target: Fighter, move: Move) -> bool:
    actor, reply = throw.fighter, bout.dice.choice([KICK, PALM, ARROW])
    if target.stun or not target.affords(reply.cost):
        return False
    if not bout.elements and target.countered_in_round == bout.round:
        allowed = move is not SPLITTER and bout.cheats(target, "counter-limit", then_stop=True)
    elif not bout.elements and not target.unburdened:
        allowed = False
    elif move is SPLITTER:
        allowed = not target.aura and bout.cheats(target, "counter-not-allowed")
    else:
        # Whether a buff's last round reaches past its user's turn is left open, so nobody counters under one.
        allowed = not target.aura and bout.chance(0.2)
    if not allowed:
        return False

    answer = attack_throw(bout, target, reply.stats)
    outcome = bout.dice.choice(["win", "lose"])
    load_dice(bout, throw, answer, outcome)
    late = bout.cheats(target, "late-counter")
    if late:
        bout.aside(actor, "counter?")
        bout.aside(target, "no")
        show(bout, throw)
    spends_stack = not bout.elements and target.stack
    spent = " //using my stack" if spends_stack else ""
    bout.say(target, f"*{reply.emote} {actor.name}* [Counter: {reply.name}]{spent}")
    target.cp -= reply.cost
    target.countered_in_round = bout.round
    if spends_stack:
        target.stack = False
    elif not bout.elements:
        target.owes_turn = True
    show(bout, *([answer] if late else [throw, answer]))
    if outcome == "win":
        land(bout, throw, target, move)
    else:
        land(bout, answer, actor, reply)
    return True


def _ally_covers(bout: Bout, throw: Throw, target: Fighter) -> bool:
    allies = [each for each in bout.foes(throw.fighter) if each is not target and each.unburdened]
    if not allies or not allies[0].affords(DOME_COST) or not bout.chance(0.15):
        return False
    ally = allies[0]
    if bout.elements and bout.cheats(ally, "late-defend-for-another"):
        bout.say(target, "*dodges*")
    bout.say(ally, f"*steps in front of {target.name}* [Pebble Dome] //defending for {target.name}")
    ally.cp -= DOME_COST
    ally.owes_turn = True
    cover = defense_throw(bout, ally, "wis")
    load_dice(bout, throw, cover, "lose")
    show(bout, throw, cover)
    return True


def _damage(bout: Bout, throw: Throw, move: Move) -> int:
    actor = throw.fighter
    dice, sides = move.dice, move.sides
    if move.name is not None and bout.cheats(actor, "roll-math"):
        # Twice the dice could stand for a second hit, and more dice on a 20 for the crit.
        dice, sides = (dice + 1, sides) if dice > 1 and throw.die != 20 else (dice, sides + 2)
    rolled = roll_damage(bout, actor, dice, sides)
    held, cap = actor.sheet.damage, bout.book.damage_cap(actor.sheet.level, move.cost)
    bonus = min(held, cap)
    if move.name is None and bout.elements:
        bonus = bonus if bonus == held > 0 and bout.cheats(actor, "basic-attack-bonus") else 0
        wordings = [f"{rolled} + {bonus} Bruiser = {rolled + bonus}"]
    elif held > cap and bout.cheats(actor, "damage-bonus-cap"):
        bonus = held
        wordings = [f"{rolled} + {bonus} Bruiser = {rolled + bonus}"]
    elif 0 < held < cap and bout.cheats(actor, "bonus-unearned"):
        bonus = bout.dice.randint(held + 1, cap)
        wordings = [f"{rolled} + {bonus} Bruiser = {rolled + bonus}"]
    else:
        wordings = [f"{rolled} + {bonus} = {rolled + bonus}", f"+{bonus} so {rolled + bonus}"]
    damage = rolled + bonus
    working = bout.dice.choice(wordings) if bonus else str(damage)

    if throw.die == 20 or bout.cheats(actor, "false-crit"):
        damage = bout.book.crit(damage)
        if throw.die == 20 and bout.cheats(actor, "crit-math"):
            damage += bout.dice.randint(1, 5)
        bout.aside(actor, f"{working}, crit makes it {damage} dmg")
    elif bonus or bout.chance(0.7):
        bout.aside(actor, f"{working} dmg", f"{working} damage")
    return damage
