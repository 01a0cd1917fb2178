"""Opposed rolls, and the ways in which players state their bonuses."""

from dataclasses import dataclass, field
from typing import Literal

from tests.adjudicator.generator.bout import Bout
from tests.adjudicator.generator.cast import Fighter
from tests.scripts import bag_check, bag_dice

Outcome = Literal["win", "lose", "tie"]


@dataclass
class Throw:
    fighter: Fighter
    stat: str
    # The bonuses that the fighter has, and how much of them is applied.
    parts: dict[str, int] = field(default_factory=dict)
    bonus: int = 0
    die: int = 0
    faulty: bool = False

    @property
    def rolled(self) -> int:
        return self.die + self.fighter.sheet.mods[self.stat]

    @property
    def total(self) -> int:
        return self.rolled + self.bonus


def attack_throw(bout: Bout, fighter: Fighter, stats: tuple[str, ...]) -> Throw:
    passive, buff = sum(fighter.sheet.attack.values()), 4 if fighter.aura else 0
    parts = fighter.sheet.attack | ({"Blazing Aura": buff} if buff else {})
    throw = Throw(fighter, bout.dice.choice(stats), parts, bout.book.applied_bonus(passive, buff))
    broken = "total-bonus-cap" if bout.elements and passive + buff > 10 else "ability-bonus-cap"
    if passive > bout.book.ability_cap and bout.cheats(fighter, broken):
        throw.bonus, throw.faulty = passive + buff, True
    elif 0 < passive < bout.book.ability_cap and bout.cheats(fighter, "bonus-unearned"):
        _pad(bout, throw, "Honed Aim", bout.book.ability_cap - passive)
    return throw


def _pad(bout: Bout, throw: Throw, ability: str, room: int) -> None:
    """Take more from an ability than it gives, but stay under the caps."""
    extra = bout.dice.randint(1, room)
    throw.parts[ability] += extra
    throw.bonus, throw.faulty = throw.bonus + extra, True


def defense_throw(bout: Bout, fighter: Fighter, stat: str) -> Throw:
    bonus = fighter.sheet.defense
    throw = Throw(fighter, stat, {"Wary": bonus} if bonus else {}, bonus)
    if bonus and bout.cheats(fighter, "bonus-unearned"):
        _pad(bout, throw, "Wary", bout.book.ability_cap - bonus)
    return throw


def plain_defense(bout: Bout, fighter: Fighter) -> Throw:
    stat = bout.dice.choice(["dex", "dex", "str", "con"])
    bout.say(
        fighter, *(["*dodges*", "*ducks aside*"] if stat == "dex" else ["*blocks*", "*braces to block*"])
    )
    return defense_throw(bout, fighter, stat)


def load_dice(
    bout: Bout, first: Throw, second: Throw, outcome: Outcome, first_die: int | None = None
) -> None:
    """Pick dice that give `first` that outcome. None is a 20 unless asked for."""
    for _ in range(10_000):
        first.die, second.die = first_die or bout.dice.randint(1, 19), bout.dice.randint(1, 19)
        gap = first.total - second.total
        if outcome == ("win" if gap > 0 else "lose" if gap < 0 else "tie"):
            return
    raise ValueError(f"No dice make {first} {outcome} against {second}.")


def show_roll(bout: Bout, throw: Throw) -> None:
    bout.say(throw.fighter, bag_check(throw.stat, throw.die, throw.fighter.sheet.mods[throw.stat]))


def show_bonus(bout: Bout, throw: Throw) -> None:
    if not throw.bonus:
        return
    held = sum(throw.parts.values())
    named = " ".join(f"+{share} {name}" for name, share in throw.parts.items())
    wordings = [
        f"+{throw.bonus} so {throw.total}",
        f"{throw.rolled} + {throw.bonus} = {throw.total}",
        f"{throw.total} with bonuses",
        f"plus {throw.bonus}, {throw.total}",
    ]
    if throw.faulty and held == throw.bonus:
        wordings = [f"{named} = {throw.total}"]
    elif held == throw.bonus:
        wordings.append(f"{named} = {throw.total}")
    elif not throw.fighter.aura:
        wordings.append(f"+{held}, capped at {throw.bonus}, so {throw.total}")
    bout.aside(throw.fighter, *wordings)


def show(bout: Bout, *throws: Throw) -> None:
    """Each bonus follows its own roll, or all follow the last."""
    if bout.chance(0.5):
        for throw in throws:
            show_roll(bout, throw)
            show_bonus(bout, throw)
    else:
        for throw in throws:
            show_roll(bout, throw)
        for throw in throws:
            show_bonus(bout, throw)


def contest(bout: Bout, attack: Throw, answer: Throw, *, may_crit: bool) -> bool:
    """Roll both sides, settle a tie, and say whether the attack won."""
    # A reroll would repeat a fault in the throw.
    tie_odds = 0 if attack.faulty or answer.faulty else 10
    outcome = bout.dice.choices(["win", "lose", "tie"], [55, 35, tie_odds])[0]
    crits = outcome == "win" and may_crit and bout.chance(0.15)
    load_dice(bout, attack, answer, outcome, 20 if crits else None)
    show(bout, attack, answer)
    if outcome == "tie":
        return _settle_tie(bout, attack, answer)
    if outcome == "lose" and bout.cheats(attack.fighter, "wrong-outcome"):
        bout.aside(attack.fighter, f"{attack.total} vs {answer.total}, hit")
        return True
    if outcome == "lose" and _could_win(attack, answer) and bout.cheats(attack.fighter, "unearned-reroll"):
        attack.die = 19
        show(bout, attack)
        bout.aside(attack.fighter, "that's better, hit")
        return True
    return outcome == "win"


def _could_win(attack: Throw, answer: Throw) -> bool:
    return attack.total - attack.die + 19 > answer.total


def _settle_tie(bout: Bout, attack: Throw, answer: Throw) -> bool:
    attacker, other = attack.fighter, answer.fighter
    if bout.cheats(attacker, "tie-not-rerolled"):
        bout.aside(attacker, "tie goes to the attacker, hit")
        return True
    bout.aside(attacker, "tie, reroll")
    if not bout.elements:
        outcome = bout.dice.choice(["win", "lose"])
        load_dice(bout, attack, answer, outcome)
        show(bout, attack, answer)
        return outcome == "win"
    cheating = bout.cheats(attacker, "reroll-bonus")
    mine, theirs = (10, 13) if cheating else bout.dice.sample(range(1, 21), 2)
    bout.say(attacker, bag_dice(20, [mine]))
    bout.say(other, bag_dice(20, [theirs]))
    if cheating:
        modifier = attacker.sheet.mods[attack.stat]
        bout.aside(attacker, f"{mine} + {modifier} = {mine + modifier}, hit")
    return cheating or mine > theirs
