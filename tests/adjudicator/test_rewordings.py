"""A fight that is rewritten without a change of meaning keeps its findings."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from adjudicator.judge import judge
from adjudicator.rosters.loading import load_roster
from adjudicator.rulesets.loading import builtin_ruleset
from parser.messages import Log, Message
from parser.reading import read_log

FIGHTS = Path(__file__).parents[2] / "fixtures" / "fights"
COMMUNITIES = ["casual", "discord", "doubtful", "narutoverse", "veterans"]
CHATTER = [
    "((brb, the kettle))",
    "((my old character once hit for 40 with that))",
    "*sips tea on the fence and watches*",
    "((can you stack twice on this server?))",
    "Go on, get him!",
    "((lol))",
]


def fights_of(community):
    folder = FIGHTS / community
    roster = (folder / "roster.yaml").read_text(encoding="utf-8")
    for name, answers in json.loads((folder / "expected.json").read_bytes()).items():
        yield name, read_log((folder / name).read_bytes()), roster, answers["ruleset"]


def convictions(log, roster, ruleset):
    report = judge(log, load_roster(roster), builtin_ruleset(ruleset))
    return [
        (found.rule, found.line)
        for fight in report.fights
        for found in fight.findings
        if found.level == "violation"
    ]


def reworded(log, change):
    """`change` keeps the length of a text, so that its rolls stay where they are."""

    def rewrite(message):
        rolls = tuple(
            replace(roll, roller=roll.roller and change(roll.roller), label=change(roll.label))
            for roll in message.rolls
        )
        speaker, account = (name and change(name) for name in (message.speaker, message.account))
        return replace(message, speaker=speaker, account=account, text=change(message.text), rolls=rolls)

    return Log(log.format, [rewrite(message) for message in log.messages])


@pytest.mark.parametrize("community", COMMUNITIES)
def test_other_names(community):
    vowels, changed = str.maketrans("aeiou", "ouaei"), 0
    for name, log, roster, ruleset in fights_of(community):
        names = {word for one in load_roster(roster).characters for word in re.findall(r"\w{5,}", one.name)}
        pattern = re.compile(rf"\b(?:{'|'.join(names)})(?=s?\b)", re.IGNORECASE)

        def rename(text, pattern=pattern):
            return pattern.sub(lambda found: found[0].translate(vowels), text)

        renamed = reworded(log, rename)
        changed += renamed != log
        assert convictions(renamed, rename(roster), ruleset) == convictions(log, roster, ruleset), name

    assert changed


@pytest.mark.parametrize("brackets", ["{}", "<>", "「」", "【】"])
@pytest.mark.parametrize("community", ["doubtful", "narutoverse", "veterans"])
def test_other_brackets(community, brackets):
    def rebracket(text):
        return re.sub(r"(?<!\[)\[([A-Z][^][]*)\](?!\])", rf"{brackets[0]}\1{brackets[1]}", text)

    changed = 0
    for name, log, roster, ruleset in fights_of(community):
        other = reworded(log, rebracket)
        changed += other != log
        assert convictions(other, roster, ruleset) == convictions(log, roster, ruleset), name
    assert changed


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("community", COMMUNITIES)
def test_added_chatter(community, seed):
    dice = Random(seed)
    for name, log, roster, ruleset in fights_of(community):
        messages = []
        for message in log.messages:
            messages.append(message)
            if dice.random() < 0.15:
                key, text = f"chatter-{len(messages)}", dice.choice(CHATTER)
                messages.append(Message(key, message.line, "Onlooker", text, time=message.time))
        noisy = Log(log.format, messages)
        assert convictions(noisy, roster, ruleset) == convictions(log, roster, ruleset), name


@pytest.mark.parametrize("community", COMMUNITIES)
def test_plain_lines_in_place_of_the_format(community):
    """Plain lines have no clock, so what only a clock can prove is lost, and nothing is gained."""
    for name, log, roster, ruleset in fights_of(community):
        timeless = Log("plain", [replace(message, time=None) for message in log.messages])
        before, after = (set(convictions(one, roster, ruleset)) for one in (log, timeless))
        assert after <= before, name
        assert {rule for rule, _ in before - after} <= {"late-counter", "rushed-roll"}, name
