"""Random fights from a seed, legal or with one planted fault.

It shares no code with the engine: the rulebooks' numbers and sums are written out again here, so that the two
check each other. For a long log, run `python -m tests.adjudicator.generator --help`.
To try thousands of seeds, run `python -m tests.adjudicator.generator.sweep`.
"""

from dataclasses import dataclass
from random import Random

from tests.adjudicator.generator.books import BOOKS
from tests.adjudicator.generator.bout import Bout, Chat, Fault
from tests.adjudicator.generator.cast import Fighter, draw_sheets, write_roster
from tests.adjudicator.generator.turns import play

SEEDS_TO_TRY = 2000
# Seeds closer than this often plant a rare fault in the same fight.
STRIDE = 100
USUAL_ROUNDS = 8


@dataclass
class Generated:
    log: str
    roster: str
    ruleset: str
    # For each fight, where its combatants ended.
    hp: list[dict[str, int]]
    cp: list[dict[str, int]]
    # The rule that could have been broken at each chance, in order.
    chances: list[str]
    fault: Fault | None
    attacked: bool


def legal_fights(
    seed: int, ruleset: str = "elements", *, fights: int = 1, rounds: int = USUAL_ROUNDS, timed: bool = True
) -> Generated:
    """Fights in a row among one cast, each of at most `rounds` rounds, as an NWN log or plain lines."""
    return _generate(seed, ruleset, fights, rounds, timed, cheat_at=None, witnessed=True)


def fight_that_breaks(
    rule: str, seed: int, ruleset: str = "elements", *, timed: bool = True, witnessed: bool = True
) -> Generated:
    """The first legal fight from `seed` on that gives a chance to break the rule, with that chance taken.

    Unless it is `witnessed`, nobody objects to a missing turn or words it as a follow-up.
    """
    for candidate in range(seed, seed + SEEDS_TO_TRY):
        chances = _generate(candidate, ruleset, 1, USUAL_ROUNDS, timed, None, witnessed).chances
        if fitting := [index for index, chance in enumerate(chances) if chance == rule]:
            made = _generate(
                candidate, ruleset, 1, USUAL_ROUNDS, timed, Random(seed).choice(fitting), witnessed
            )
            # Some faults end the fight, and until an attack is rolled there is none.
            if made.attacked:
                return made
    raise LookupError(f"No fight under {ruleset} gave a chance to break {rule}.")


def _generate(
    seed: int, ruleset: str, fights: int, rounds: int, timed: bool, cheat_at: int | None, witnessed: bool
) -> Generated:
    dice = Random(seed)
    sheets = draw_sheets(dice, rounds)
    chat = Chat(dice, timed, cheat_at, witnessed)
    hp, cp = [], []
    for _ in range(fights):
        cast = dice.sample(sheets, dice.choice([2, 2, 2, 3, 4]))
        fighters = [
            Fighter(sheet, side=place % 2, hp=sheet.hp, cp=sheet.cp) for place, sheet in enumerate(cast)
        ]
        play(Bout(BOOKS[ruleset], dice, chat, fighters), rounds)
        hp.append({fighter.name: fighter.hp for fighter in fighters})
        cp.append({fighter.name: fighter.cp for fighter in fighters})
        chat.take_a_break()
    return Generated(
        "".join(chat.lines), write_roster(sheets), ruleset, hp, cp, chat.chances, chat.fault, chat.attacked
    )
