"""What befalls real logs without anybody cheating. Each mishap gives every way that it could strike."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from msgspec.structs import replace

from adjudicator.judge import judge
from adjudicator.rosters.loading import load_roster
from adjudicator.rosters.model import Roster
from adjudicator.rulesets.loading import RULESET_NAMES, builtin_ruleset
from adjudicator.rulesets.model import Ruleset
from parser.language.vocabulary import GAME_WORDS
from parser.messages import Log, Message
from parser.reading import read_log
from tests.adjudicator.generator import legal_fights

FIXTURES = Path(__file__).parents[2] / "fixtures"
CHATTER = [
    "back in {n}",
    "{n} degrees here today",
    "brb {n} min",
    "my cat turned {n} lol",
    "{n} people online, wow",
    "score is {n}-{m} at half time",
    "+1 to that",
    "pizza was {n} bucks",
    "my old char had {n} hp",
    "my old main hit for {n} dmg once",
    "ping is {n} and climbing",
    "bus {n} at {m} past, so im fine",
    "{n} + {m} on my maths homework, help",
    "wasnt the cap {m} on the old server",
    "he had +{m} in the last campaign",
    "lost {n} to {m} at darts, hit the wall twice",
    "work at {m} tomorrow, ugh",
]


@dataclass(frozen=True)
class Fight:
    name: str
    messages: list[Message]
    roster: Roster | None
    ruleset: Ruleset
    # The rules that its labels say were broken, each with a name of the actor.
    labelled: frozenset[tuple[str, str]] = frozenset()

    def accusations(self, *levels: str) -> dict[tuple[str, str], str]:
        report = judge(Log("nwn", self.messages), self.roster, self.ruleset)
        found = (one for fight in report.fights for one in fight.findings if one.level in levels)
        return {(one.rule, one.actor): f"line {one.line}: {one.message}" for one in found}

    def but(self, what: str, **changes) -> "Fight":
        return Fight(**{**vars(self), "name": f"{self.name}, {what}", **changes})

    def adding(self, at: int, speaker: str, text: str) -> "Fight":
        before = self.messages[at]
        added = Message(
            f"added-{at}", before.line, speaker, text, time=before.time, time_step=before.time_step
        )
        return self.but(
            f"{speaker} says {text!r} after line {before.line}", messages=self._around(at + 1, added, 0)
        )

    def _around(self, at: int, message: Message | None, dropped: int) -> list[Message]:
        return [*self.messages[:at], *[message] * bool(message), *self.messages[at + dropped :]]

    def posters(self) -> list[str]:
        return sorted(
            {one.speaker for one in self.messages if is_emote(one) and not one.speaker.startswith("DM")}
        )


def is_emote(message: Message) -> bool:
    if message.bot or message.rolls or not message.speaker or message.channel == "party":
        return False
    text = message.text
    return not text.lower().startswith(("//", "((", "[[", "ooc", "(ooc", "[ooc", "!")) and (
        text.startswith(("*", "::", "-", "_")) or len(text) > 60
    )


def chatter(fight: Fight, dice: Random) -> Iterator[Fight]:
    for at in range(len(fight.messages)):
        text = dice.choice(CHATTER).format(n=dice.randint(10, 45), m=dice.randint(2, 14))
        for speaker in dice.sample(fight.posters(), min(len(fight.posters()), 1)):
            yield fight.adding(at, speaker, dice.choice(["//{}", "(({}))"]).format(text))


def lost_line(fight: Fight, dice: Random) -> Iterator[Fight]:
    for at, message in enumerate(fight.messages):
        if message.rolls or is_emote(message):
            yield fight.but(f"line {message.line} lost", messages=fight._around(at, None, 1))


def lost_start(fight: Fight, dice: Random) -> Iterator[Fight]:
    for at in range(1, len(fight.messages) - 4):
        yield fight.but(f"from line {fight.messages[at].line}", messages=fight.messages[at:])


def doubled_line(fight: Fight, dice: Random) -> Iterator[Fight]:
    for at, message in enumerate(fight.messages):
        twin = replace(message, key=f"{message.key}-again")
        yield fight.but(f"line {message.line} doubled", messages=fight._around(at + 1, twin, 0))


def unknown_word(fight: Fight, dice: Random) -> Iterator[Fight]:
    jutsu = fight.roster.jutsu if fight.roster else ()
    known = GAME_WORDS | {word for one in jutsu for word in one.name.lower().split()}
    for at, message in enumerate(fight.messages):
        words = [found for found in re.finditer(r"[A-Za-z]{2,}", message.text) if found[0].lower() in known]
        if words and not message.rolls:
            word = dice.choice(words[-6:])
            other = ("zorblax" * 3)[: max(len(word[0]), 4)]
            other = other.capitalize() if word[0][0].isupper() else other
            changed = replace(message, text=message.text[: word.start()] + other + message.text[word.end() :])
            yield fight.but(
                f"{word[0]!r} unknown on line {message.line}", messages=fight._around(at, changed, 1)
            )


def blank_field(fight: Fight, dice: Random) -> Iterator[Fight]:
    """Only a field whose blank means unknown. A jutsu with no `bonus`, say, is one that gives none."""
    roster = fight.roster
    text = " ".join(f"{one.speaker} {one.text}" for one in fight.messages).lower()
    fields = {
        "characters": ("level", "hp", "cp", "mods", "types", "abilities", "knows"),
        "jutsu": ("branch", "types", "categories", "cp", "damage", "rounds", "defense"),
    }
    for part, names in fields.items() if roster else ():
        entries = getattr(roster, part)
        for at, entry in enumerate(entries):
            blank = type(entry)(name=entry.name)
            used = entry.name.rpartition(":")[2].strip().lower() in text
            for name in (name for name in names if used and getattr(entry, name) != getattr(blank, name)):
                # A sheet that has lost its abilities is no longer complete.
                also = {"complete": False} if name == "abilities" else {}
                changed = (
                    *entries[:at],
                    replace(entry, **{name: getattr(blank, name)}, **also),
                    *entries[at + 1 :],
                )
                yield fight.but(f"{entry.name} without {name}", roster=replace(roster, **{part: changed}))


def quoted_post(fight: Fight, dice: Random) -> Iterator[Fight]:
    for at in range(1, len(fight.messages)):
        posts = [one for one in fight.messages[max(at - 12, 0) : at + 1] if one.text and not one.rolls]
        for speaker in dice.sample(fight.posters(), min(len(fight.posters()), len(posts), 1)):
            old = dice.choice(posts).text
            as_block = "".join(f"> {line}\n" for line in old.split("\n")) + "((this))"
            plain = "\n" not in old and '"' not in old and dice.random() < 0.5
            yield fight.adding(at, speaker, f'//up there it says "{old}"' if plain else as_block)


MISHAPS: dict[str, Callable[[Fight, Random], Iterator[Fight]]] = {
    mishap.__name__: mishap
    for mishap in (chatter, lost_line, lost_start, doubled_line, unknown_word, blank_field, quoted_post)
}


def fixture_fights(folder: str) -> Iterator[Fight]:
    for index in sorted((FIXTURES / folder).rglob("expected.json")):
        roster = load_roster(index.with_name("roster.yaml").read_bytes())
        for name, answers in json.loads(index.read_bytes()).items():
            labelled = frozenset((one["rule"], who) for one in answers["labels"] for who in one["names"])
            messages = read_log(index.with_name(name).read_bytes()).messages
            yield Fight(
                f"{index.parent.name}/{name}", messages, roster, builtin_ruleset(answers["ruleset"]), labelled
            )


def random_fights(seeds: Iterable[int]) -> Iterator[Fight]:
    for seed in seeds:
        for ruleset in RULESET_NAMES:
            made = legal_fights(seed, ruleset, rounds=3)
            messages, roster = read_log(made.log).messages, load_roster(made.roster)
            yield Fight(f"{ruleset} seed {seed}", messages, roster, builtin_ruleset(ruleset))


def new_convictions(fight: Fight, struck: list[Fight]) -> Iterator[str]:
    """For each of these that convicts under a rule which is neither labelled nor raised without it."""
    raised = {*fight.labelled, *(fight.accusations("violation", "review") if struck else ())}
    for one in struck:
        found = [
            f"{rule} {words}"
            for (rule, who), words in one.accusations("violation").items()
            if (rule, who) not in raised
        ]
        if found:
            yield f"{one.name}: {found[0]}"
