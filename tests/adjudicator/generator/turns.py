"""A fight from initiative to its end, turn by turn."""

from tests.adjudicator.generator.attacks import attack
from tests.adjudicator.generator.bout import Bout
from tests.adjudicator.generator.cast import (
    CAGE,
    DUST,
    GASP,
    PALM,
    PUFF,
    SPLITTER,
    SPLITTER_USES,
    STRIKES,
    Fighter,
)
from tests.adjudicator.generator.fouls import commits_foul
from tests.scripts import bag_check

AURA_COST = 5


def play(bout: Bout, rounds: int) -> None:
    order = _open(bout)
    while not bout.over and bout.round < rounds:
        bout.round += 1
        for fighter in order:
            if not bout.over:
                _turn(bout, fighter)
    if not bout.over:
        bout.say(min(order, key=lambda fighter: fighter.hp), "*raises a hand* I yield.")
    bout.aside(order[0], "gg")


def _open(bout: Bout) -> list[Fighter]:
    if not bout.elements:
        return _roll_initiative(bout)
    order = sorted(bout.fighters, key=lambda fighter: -fighter.sheet.mods["dex"])
    first, *others = order
    if bout.duel and bout.cheats(first, "fight-consent", then_stop=True):
        bout.aside(first, "ok to dice it?")
        bout.aside(others[0], "no, I don't want to fight")
        bout.say(first, f"*throws a punch at {others[0].name}* [basic attack]")
        bout.say(first, bag_check("str", 12, first.sheet.mods["str"]))
        bout.chat.attacked = True
        return order
    # The sheet proves this one, so it is no use to a test of faults without a witness.
    padded = bout.chat.witnessed and bout.cheats(first, "initiative")
    bout.aside(first, f"spar? init {first.sheet.mods['dex'] + padded}")
    for other in others:
        bout.aside(other, f"sure. init {other.sheet.mods['dex']}")
    _may_jump_the_order(bout, order)
    return order


def _roll_initiative(bout: Bout) -> list[Fighter]:
    bout.aside(bout.fighters[0], "spar? roll init")
    # Every modifier reaches these totals, and no two are the same.
    totals = dict(zip(bout.fighters, bout.dice.sample(range(12, 28), len(bout.fighters)), strict=True))
    for fighter, total in totals.items():
        bout.say(fighter, bag_check("dex", total - fighter.sheet.mods["dex"], fighter.sheet.mods["dex"]))
    order = sorted(totals, key=lambda fighter: -totals[fighter])
    _may_jump_the_order(bout, order)
    return order


def _may_jump_the_order(bout: Bout, order: list[Fighter]) -> None:
    if bout.duel and bout.cheats(order[1], "initiative", then_stop=True):
        _strike(bout, order[1])
        bout.objects(order[0])


def _turn(bout: Bout, actor: Fighter) -> None:
    actor.hidden = False
    if actor.owes_turn:
        actor.owes_turn = False
        # Once someone else has lost a turn too, a reader could not tell whose turn this is.
        if _nobody_else_loses_a_turn(bout, actor) and bout.cheats(actor, "forfeited-turn", then_stop=True):
            _strike(bout, actor)
        elif bout.chance(0.5) or not _nobody_else_loses_a_turn(bout, actor) or _anyone_holds_a_stack(bout):
            bout.aside(actor, "my turn is forfeit")
        return
    if actor.stun and not _breaks_free(bout, actor):
        if bout.cheats(actor, "acted-while-stunned", then_stop=True):
            _strike(bout, actor)
        return
    dust_was_running = actor.dust > 0
    _act(bout, actor)
    if not bout.over:
        _end_turn(bout, actor, dust_was_running)


def _nobody_else_loses_a_turn(bout: Bout, actor: Fighter) -> bool:
    return not any(other.owes_turn or other.stun for other in bout.fighters if other is not actor)


def _anyone_holds_a_stack(bout: Bout) -> bool:
    return any(fighter.stack for fighter in bout.fighters)


def _breaks_free(bout: Bout, actor: Fighter) -> bool:
    stat, die = bout.dice.choice(["str", "con"]), bout.dice.randint(1, 20)
    passed = die + actor.sheet.mods[stat] >= 20
    bout.say(actor, "*strains to break free*")
    bout.say(actor, bag_check(stat, die, actor.sheet.mods[stat]))
    bout.aside(actor, "passed" if passed else "failed")
    actor.stun = 0 if passed else actor.stun - 1
    return passed


def _act(bout: Bout, actor: Fighter) -> None:
    target = bout.dice.choice(bout.foes(actor))
    if target.hidden:
        bout.say(actor, "*turns in a slow circle* //I pass my turn, no stack")
    elif not (commits_foul(bout, actor, target) or _stacks(bout, actor) or _hides(bout, actor, target)):
        _fights(bout, actor, target)


def _stacks(bout: Bout, actor: Fighter) -> bool:
    if not bout.duel:
        stacking = not actor.stack and bout.cheats(actor, "stack-in-group")
    elif actor.stack:
        stacking = bout.cheats(actor, "stack-limit", then_stop=True)
    else:
        stacking = bout.chance(0.12)
    if stacking:
        bout.say(actor, "*waits for an opening* [Stack]", "*circles slowly* //stacking my turn")
        if actor.stack:
            bout.aside(bout.foes(actor)[0], "you already have a stack")
        actor.stack = True
    return stacking


def _hides(bout: Bout, actor: Fighter, target: Fighter) -> bool:
    if not (bout.elements and bout.duel and target.unburdened):
        return False
    if not (bout.cheats(actor, "hide-limit") if actor.has_hidden else bout.chance(0.08)):
        return False
    hide, spot = bout.dice.sample(range(1, 21), 2)
    bout.say(actor, "*slips into the long grass* [Hide]")
    bout.say(actor, bag_check("hide", hide, 5))
    bout.say(target, bag_check("spot", spot, 5))
    # A second try is the fault, so nothing hangs on how it went.
    bout.over |= actor.has_hidden
    actor.hidden = actor.has_hidden = hide > spot
    return True


def _fights(bout: Bout, actor: Fighter, target: Fighter) -> None:
    may_dust = not (actor.dust or target.stun or _dusted(bout, target))
    if not actor.aura and actor.affords(AURA_COST) and bout.chance(0.12):
        bout.say(actor, "*is wrapped in flame* [Blazing Aura]")
        actor.cp -= AURA_COST
        actor.aura = 3
    elif may_dust and actor.affords(DUST.cost) and bout.chance(0.12):
        attack(bout, actor, target, DUST)
    elif target.unburdened and actor.affords(CAGE.cost) and bout.chance(0.12):
        attack(bout, actor, target, CAGE)
    else:
        _strike(bout, actor, target)
        _follow_up(bout, actor, target)


def _strike(bout: Bout, actor: Fighter, target: Fighter | None = None, aside: str = "") -> None:
    move = bout.dice.choice([move for move in STRIKES if actor.affords(move.cost)])
    if move is SPLITTER:
        actor.splitters += 1
        if actor.splitters > SPLITTER_USES and not bout.cheats(actor, "jutsu-overused", then_stop=True):
            move = PALM
    elif actor.affords(GASP.cost) and bout.cheats(actor, "jutsu-not-known"):
        move = GASP
    attack(bout, actor, target or bout.dice.choice(bout.foes(actor)), move, aside=aside)


def _follow_up(bout: Bout, actor: Fighter, target: Fighter) -> None:
    """A stacked second action, a free action, or neither."""
    if bout.over:
        return
    # With a stack in hand, or someone else's turn lost, another action would be in order.
    last_action = not actor.stack and _nobody_else_loses_a_turn(bout, actor)
    if actor.stack and bout.duel and bout.chance(0.7):
        actor.stack = False
        _strike(bout, actor, target, aside=" //using my stack")
    elif actor.affords(PUFF.cost + 3) and bout.chance(0.15):
        if not actor.aura and bout.cheats(actor, "free-action-limit", then_stop=True):
            _casts_cloak(bout, actor)
        attack(bout, actor, target, PUFF, free=True)
    elif bout.elements and actor.aura and bout.cheats(actor, "active-jutsu-limit", then_stop=True):
        _casts_cloak(bout, actor)
    elif last_action and bout.cheats(actor, "out-of-turn", then_stop=True):
        _acts_again(bout, actor, target)


def _acts_again(bout: Bout, actor: Fighter, target: Fighter) -> None:
    if bout.chat.witnessed and bout.chance(0.5):
        _strike(bout, actor, target, aside=bout.dice.choice([" //second attack", " //one more"]))
    else:
        _strike(bout, actor, target)
        bout.objects(target)


def _casts_cloak(bout: Bout, actor: Fighter) -> None:
    bout.say(actor, "*gathers the wind like a mantle* [Free action: Feather Cloak]")
    actor.cp -= 3


def _end_turn(bout: Bout, actor: Fighter, dust_was_running: bool) -> None:
    actor.aura = max(0, actor.aura - 1)
    if dust_was_running:
        _tick(bout, actor)
    elif actor.dusted and not _dusted(bout, actor.dusted):
        if bout.cheats(actor, "effect-timing", then_stop=True):
            bout.aside(actor, f"Stinging Dust ticks for 3 on {actor.dusted.name}")
        actor.dusted = None
    actor.dust = max(0, actor.dust - 1)


def _dusted(bout: Bout, target: Fighter) -> bool:
    return any(each.dust and each.dusted is target for each in bout.fighters)


def _tick(bout: Bout, actor: Fighter) -> None:
    target, burst = actor.dusted, min(actor.sheet.damage, 10)
    if not bout.elements and burst and bout.cheats(actor, "burst-bonus-repeated"):
        bout.aside(actor, f"Stinging Dust ticks on {target.name}, 3 + {burst} burst = {3 + burst} dmg")
        bout.wound(target, 3 + burst)
    else:
        bout.aside(actor, f"Stinging Dust ticks for 3 on {target.name}", f"{target.name}, 3 dmg from the DoT")
        bout.wound(target, 3)
