"""Holds the level reached on the labelled fights. docs/accuracy.md defines the measures."""

from pathlib import Path

import pytest

from benchmarks.scoring import Label, score, verdicts
from tests.fights import findings, judge

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.mark.parametrize(
    ("folder", "with_roster", "caught", "raised", "noise"),
    [
        ("fights", True, 84, 98, 0.2),
        ("fights", False, 30, 69, 0.75),
        ("batches", True, 78, 93, 0.15),
        ("batches", False, 24, 60, 0.4),
    ],
)
def test_nobody_is_accused_falsely_and_the_faults_are_found(folder, with_roster, caught, raised, noise):
    found = score(FIXTURES / folder, with_roster)
    assert [remark for remark in found.remarks if " false, " in remark] == []
    assert found.caught >= caught, found.remarks
    assert found.raised >= raised, found.remarks
    assert found.noise <= noise, found.remarks
    if with_roster and found.counts["ends"]:
        assert found.split >= 98, found.remarks
        assert found.percent("HP right", "ends") >= 90, found.remarks
        assert found.percent("HP wrong", "ends") <= 3, found.remarks


@pytest.mark.parametrize(
    ("level", "rule", "name", "span", "expected"),
    [
        ("violation", "total-bonus-cap", "Akane", (3, 4), ["caught"]),
        ("violation", "ability-bonus-cap", "Akane", (3, 4), ["misnamed"]),
        ("violation", "hide-limit", "Akane", (3, 4), ["missed", "false"]),
        ("violation", "total-bonus-cap", "Botan", (3, 4), ["missed", "false"]),
        ("violation", "total-bonus-cap", "Akane", (8, 9), ["missed", "false"]),
        ("review", "total-bonus-cap", "Akane", (3, 4), ["false"]),
        ("either", "total-bonus-cap", "Akane", (3, 4), []),
    ],
)
def test_a_finding_has_to_fit_its_label(level, rule, name, span, expected):
    report = judge("""
        Akane: *looses a dart of fire at Botan* [Flame Arrow]
        Botan: *dodges*
        Akane: <wis 10+10>
        Akane: //20 + 12 = 32
        Botan: <dex 5+8>
    """)
    label = Label(level, rule, [name], span[0], span, "")
    assert [verdict for verdict, _ in verdicts([label], findings(report))] == expected
