"""One fight's state, and the chat that it is typed into."""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from tests.adjudicator.generator.books import Book
from tests.adjudicator.generator.cast import Fighter
from tests.scripts import nwn_line


class Fault(NamedTuple):
    rule: str
    actor: str


@dataclass
class Chat:
    dice: Random
    timed: bool
    # Which chance to break a rule is taken. Up to it, the fight is the same as the legal one.
    cheat_at: int | None
    # Whether anyone's words show a missing turn to be a fault, and not a lost message.
    witnessed: bool
    lines: list[str] = field(default_factory=list)
    chances: list[str] = field(default_factory=list)
    fault: Fault | None = None
    attacked: bool = False
    seconds: int = 0

    def add(self, line: str) -> None:
        # Slow enough that no roll is rushed.
        self.seconds += self.dice.randint(11, 30)
        self.lines.append(f"{nwn_line(self.seconds, line) if self.timed else line}\n")

    def take_a_break(self) -> None:
        self.seconds += self.dice.randint(300, 1200)


@dataclass
class Bout:
    book: Book
    dice: Random
    chat: Chat
    fighters: list[Fighter]
    round: int = 0
    # Set by a knock-out, or by a fault that leaves the state of play open to argument.
    over: bool = False

    @property
    def elements(self) -> bool:
        return self.book.name == "elements"

    @property
    def duel(self) -> bool:
        return len(self.fighters) == 2

    def say(self, fighter: Fighter, *wordings: str) -> None:
        self.chat.add(f"{fighter.name}: {self.dice.choice(wordings)}")

    def aside(self, fighter: Fighter, *wordings: str) -> None:
        text = self.dice.choice(wordings)
        self.say(fighter, f"//{text}", f"(({text}))")

    def chance(self, odds: float) -> bool:
        return self.dice.random() < odds

    def cheats(self, fighter: Fighter, rule: str, *, then_stop: bool = False) -> bool:
        """Offer a chance to break the rule here, and say whether it is the one to take."""
        self.chat.chances.append(rule)
        if len(self.chat.chances) - 1 != self.chat.cheat_at:
            return False
        self.chat.fault = Fault(rule, fighter.name)
        self.over |= then_stop
        return True

    def objects(self, skipped: Fighter) -> None:
        if self.chat.witnessed:
            self.aside(skipped, "hey, it was my turn", "wait, isn't it my turn?", "you can't go yet, my turn")

    def foes(self, fighter: Fighter) -> list[Fighter]:
        return [other for other in self.fighters if other.side != fighter.side]

    def wound(self, target: Fighter, damage: int, *, first_tick: bool = False) -> None:
        target.hp = max(0, target.hp - damage)
        if target.hp == 0:
            self.say(target, "*collapses* //0 hp, knocked out")
            self.over = True
        elif self.chance(0.6):
            # Tables differ on when a first tick counts, so leaving it off proves nothing.
            if not first_tick and self.cheats(target, "bookkeeping"):
                target.hp += self.dice.randint(1, damage)
            self.aside(
                target,
                f"{target.hp} hp",
                f"{target.hp}/{target.sheet.hp} hp",
                f"HP {target.hp}, CP {target.cp}",
                f"{target.hp}hp {target.cp}cp",
            )
