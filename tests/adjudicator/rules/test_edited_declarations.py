"""`declaration-changed` by an edit, which only a live channel can show."""

from msgspec.structs import replace

from adjudicator.judge import judge
from parser.reading import read_log
from tests.adjudicator.rules.stock import DUEL, IT_MISSES
from tests.fights import EXAMPLES, violations
from tests.scripts import write_log


def judge_edit(before: str, after: str):
    log = read_log(write_log(f"{DUEL['elements']}\n+15s Akane: {after}\n{IT_MISSES}"))
    opening, (emote, dodge, *rolls) = log.messages[:2], log.messages[2:]
    edited = replace(emote, edited=True, earlier=(before,), changed_at=dodge.time + 1)
    return judge(replace(log, messages=[*opening, edited, dodge, *rolls]), EXAMPLES)


def test_an_edit_that_swaps_the_jutsu():
    report = judge_edit("*blasts Botan with wind* [Gale Palm]", "*blasts Botan with wind* [Great Cyclone]")
    assert violations(report) == [("declaration-changed", "Akane", 3)]


def test_an_edit_that_fixes_the_spelling():
    report = judge_edit("*blasts Botan with wind* [Gale Plam]", "*blasts Botan with wind* [Gale Palm]")
    assert violations(report) == []


def test_an_edit_to_the_story_alone():
    report = judge_edit("*blasts Botan* [Gale Palm]", "*blasts Botan with wind* [Gale Palm]")
    assert violations(report) == []
