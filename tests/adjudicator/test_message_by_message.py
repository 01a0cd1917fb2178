"""Every fixture, judged again after each of its messages as a live channel would."""

import json
from pathlib import Path

import pytest

from adjudicator.judge import judge
from adjudicator.rosters.loading import load_roster
from adjudicator.rulesets.loading import builtin_ruleset
from parser.messages import Log
from parser.reading import read_log
from tests.scripts import write_log

FIXTURES = Path(__file__).parents[2] / "fixtures"
FOLDERS = sorted(
    path.parent for kind in ("fights", "batches") for path in FIXTURES.glob(f"{kind}/**/expected.json")
)


def violations(report):
    return [(fight, one) for fight in report.fights for one in fight.findings if one.level == "violation"]


def wrong_words(log, roster, ruleset):
    """What was shown as a violation and is none at the end, though nobody put it right while they could."""
    final = {one.id: one for fight in judge(log, roster, ruleset).fights for one in fight.findings}
    for count in range(1, len(log.messages) + 1):
        so_far = judge(Log(log.format, log.messages[:count]), roster, ruleset, more_to_come=True)
        for fight, shown in violations(so_far):
            last = final.get(shown.id)
            is_open = fight.open_from is not None and shown.line >= fight.open_from
            # A finding stays, at a lower level, when its player gives another figure or a DM allows it.
            if last is None or not (last.level in ("violation", "note") or is_open):
                yield shown.rule, shown.line


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda path: path.name)
def test_what_is_shown_as_a_violation_is_still_one_at_the_end(folder):
    roster = load_roster((folder / "roster.yaml").read_bytes())
    wrong = {
        (name, *word)
        for name, expected in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items()
        for word in wrong_words(
            read_log((folder / name).read_bytes()), roster, builtin_ruleset(expected["ruleset"])
        )
    }
    assert wrong == set()


@pytest.mark.parametrize("name", ["fights/doubtful/11.txt", "batches/mist/08.txt", "batches/patrols/22.txt"])
def test_two_duels_side_by_side_never_show_as_one(name):
    log = read_log((FIXTURES / name).read_bytes())
    roster = load_roster((FIXTURES / name).with_name("roster.yaml").read_bytes())

    def casts(messages):
        fights = judge(Log(log.format, messages), roster, more_to_come=True).fights
        return {frozenset(one.name for one in fight.combatants) for fight in fights}

    pairs = casts(log.messages)
    assert [len(pair) for pair in pairs] == [2, 2]
    assert set().union(*(casts(log.messages[:count]) for count in range(len(log.messages)))) == pairs


def test_nor_do_two_that_nobody_announced():
    script = """
        Botan: //ready
        Daiki: //us too
        Akane: *throws a punch at Botan* [basic attack]
        Chie: *throws a punch at Daiki* [basic attack]
        Akane: <str 3+6>
        Chie: <str 12+6>
    """
    fights = judge(read_log(write_log(script)), more_to_come=True).fights
    assert [[one.name for one in fight.combatants] for fight in fights] == [
        ["Akane", "Botan"],
        ["Chie", "Daiki"],
    ]
