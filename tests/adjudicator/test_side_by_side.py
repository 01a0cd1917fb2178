"""Duels that were fought alone, dealt into one chat by their clocks. Hardly anybody names an opponent."""

from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from msgspec.structs import replace

from adjudicator.judge import judge
from adjudicator.rosters.loading import load_roster
from parser.messages import Log
from parser.reading import read_log

FOLDER = Path(__file__).parents[2] / "fixtures" / "fights" / "veterans"
ROSTER = load_roster((FOLDER / "roster.yaml").read_bytes())


def duels():
    for path in sorted(FOLDER.glob("*.txt")):
        log = read_log(path.read_bytes())
        fights = judge(log, ROSTER).fights
        if [len(fight.combatants) for fight in fights] == [2]:
            yield log.messages, fights[0]


def together(ours, theirs, later):
    messages = [
        replace(message, time=message.time - own[0].time + delay, key=f"{delay}:{message.key}")
        for own, delay in ((ours, 0), (theirs, later))
        for message in own
    ]
    messages.sort(key=lambda message: message.time)
    return Log("nwn", [replace(message, line=line) for line, message in enumerate(messages, 1)])


def casts(fights):
    return {frozenset(one.name for one in fight.combatants) for fight in fights}


def accused(fights):
    return Counter((f.rule, f.actor) for fight in fights for f in fight.findings if f.level == "violation")


def test_they_are_told_apart_and_nobody_is_accused_of_more():
    is_apart = []
    for (ours, one), (theirs, other) in combinations(duels(), 2):
        if {said.speaker for said in ours if said.speaker}.isdisjoint(said.speaker for said in theirs):
            fights = judge(together(ours, theirs, (10, 60, 200)[len(is_apart) % 3]), ROSTER).fights
            is_apart.append(casts(fights) == casts([one, other]))
            assert not accused(fights) - accused([one, other])
    assert len(is_apart) > 10
    assert sum(is_apart) >= 0.85 * len(is_apart)


@pytest.mark.parametrize("later", [10, 60, 200])
def test_duels_whose_rhythm_pairs_the_wrong_people_accuse_nobody_of_more(later):
    folder = FOLDER.parents[1] / "batches" / "harbour"
    roster = load_roster((folder / "roster.yaml").read_bytes())
    ours, theirs = (read_log((folder / name).read_bytes()) for name in ("06.txt", "17.txt"))
    alone = judge(ours, roster).fights + judge(theirs, roster).fights
    fights = judge(together(ours.messages, theirs.messages, later), roster).fights
    assert not accused(fights) - accused(alone)
