"""What holds for every report: it repeats, it keeps its ids, and it says what failed."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from adjudicator.judge import judge as judge_log
from adjudicator.rosters.loading import load_roster
from adjudicator.rules import RULES
from parser.language.vocabulary import CUES, phrases
from parser.messages import Log
from parser.reading import read_log
from tests.adjudicator.test_bouts import AKANE_HITS, BOTAN_MISSES, SPAR
from tests.fights import EXAMPLES, findings, judge, only_fight, violations
from tests.scripts import script_lines

VETERANS = Path(__file__).parents[2] / "fixtures" / "fights" / "veterans"
OVER_THE_CAP = SPAR + AKANE_HITS.replace("Botan: <dex", "Akane: //25 + 12 = 37\nBotan: <dex")


def test_the_report_does_not_depend_on_the_hash_seed():
    command = [
        sys.executable,
        "-m",
        "dicefight",
        "check",
        *map(str, sorted(VETERANS.glob("*.txt"))),
        "--json",
    ]
    reports = {
        subprocess.run(
            command, capture_output=True, env=os.environ | {"PYTHONHASHSEED": seed}, check=False
        ).stdout
        for seed in ("1", "2", "3")
    }
    assert len(reports) == 1
    assert b'"violation"' in reports.pop()


def test_judging_one_log_leaves_no_mark_on_the_next():
    logs = [read_log(path.read_bytes()) for path in sorted(VETERANS.glob("*.txt"))]
    assert [judge_log(log) for log in logs] == [judge_log(log) for log in reversed(logs)][::-1]


def test_a_finding_and_its_fight_keep_their_ids_as_messages_arrive():
    early, late = (only_fight(judge(OVER_THE_CAP + more)) for more in ("", BOTAN_MISSES + AKANE_HITS))
    assert early.key == late.key
    assert [found.id for found in early.findings] == [found.id for found in late.findings] != []


def test_a_fault_that_may_still_be_put_right_waits_for_more():
    emote = "Akane: *calls up a [Gale Palm] and then runs the whole length of the yard at Botan, arm out*"
    script = SPAR + AKANE_HITS + BOTAN_MISSES + emote
    assert violations(judge(script)) == [("jutsu-not-at-end", "Akane", 12)]
    assert findings(judge(script, more_to_come=True)) == []


@pytest.mark.rule_fails
def test_a_rule_that_fails_is_reported_and_the_rest_still_run(monkeypatch):
    monkeypatch.setitem(RULES, "hide-limit", replace(RULES["hide-limit"], check=lambda _: 1 / 0))
    report = judge(OVER_THE_CAP)
    assert violations(report) == [("total-bonus-cap", "Akane", 6)]
    assert "hide-limit" in [gap.rule for gap in only_fight(report).unchecked if "bug" in gap.reason]


def test_a_roll_in_an_unknown_form_is_reported():
    script = SPAR + AKANE_HITS + BOTAN_MISSES.replace("<str 4+10>", "//d20 says 4 and with str that makes 14")
    assert [(one.line, one.what) for one in only_fight(judge(script)).coverage.unplaced] == [(10, "roll")]


def test_a_fight_that_is_cut_anywhere_is_still_judged():
    roster = load_roster((VETERANS / "roster.yaml").read_bytes())
    log = read_log((VETERANS / "01.txt").read_bytes())
    for cut in range(1, len(log.messages)):
        for part in (log.messages[:cut], log.messages[cut:]):
            lines = {message.line for message in part}
            assert all(found.line in lines for found in findings(judge_log(Log("nwn", part), roster)))


PIECES = [
    *(" ".join(phrase) for text in CUES.values() for phrase in list(phrases(text))[:2]),
    *(jutsu.name for jutsu in EXAMPLES.jutsu),
    *[
        "Akane",
        "Botan",
        "Chie",
        "*",
        "*",
        "((",
        "))",
        "[",
        "]",
        "//",
        '"',
        ",",
        ".",
        "?",
        "+",
        "-",
        "=",
        "x2",
        "0",
        "3",
        "7",
        "20",
        "31",
        "hp",
        "cp",
        "dmg",
        "vs",
        "rounds",
        "dc",
    ],
]
TALK = st.builds(
    lambda who, words: f"{who}: {' '.join(words)}",
    st.sampled_from(["Akane", "Botan", "Chie", "DM Kumo"]),
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=8),
)


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(
    lines=st.lists(
        st.sampled_from(script_lines(OVER_THE_CAP + BOTAN_MISSES)) | TALK, min_size=5, max_size=40
    ),
    ruleset=st.sampled_from(["elements", "narutoverse"]),
    roster=st.sampled_from([EXAMPLES, None]),
)
def test_any_jumble_of_play_gives_findings_that_quote_their_lines(lines, ruleset, roster):
    for fight in judge(AKANE_HITS + "\n".join(lines), roster, ruleset).fights:
        quoted = {quote.line for quote in fight.transcript}
        assert all(quoted.issuperset(found.evidence) for found in fight.findings)
