"""A DM's edits to the facts of a scoresheet."""

import random
from pathlib import Path

import pytest

from adjudicator.corrections import Confirm, Habit, Strike, Write
from adjudicator.editing.listing import margins
from adjudicator.judge import judge as judge_log
from adjudicator.rulesets.loading import builtin_ruleset
from adjudicator.wording.labels import TITLES
from dicefight.inputs import open_log, open_roster
from parser.reading import read_log
from tests.adjudicator.test_bouts import AKANE_HITS, BOTAN_MISSES, SPAR
from tests.fights import EXAMPLES, findings, hp, judge, only_fight, reviews, violations
from tests.scripts import write_log

FIGHT = SPAR + AKANE_HITS + BOTAN_MISSES
BARE = FIGHT.replace("Botan: <dex", "Akane: //37\nBotan: <dex")
LOGS = sorted((Path(__file__).parents[2] / "fixtures" / "fights").glob("*/0*.*"))


def beside(script, line, corrections=()):
    messages = read_log(write_log(script)).messages
    key = next(message.key for message in messages if message.line == line)
    return key, margins(messages, EXAMPLES, builtin_ruleset("elements"), corrections)[key]


def pointing_at(script, line, label):
    key, margin = beside(script, line)
    return key, next(fact.span for fact in margin.facts if fact.label == label), label


def write(script, line, becomes, was="", on=None, **details):
    key, margin = beside(script, line)
    if on:
        action = next(one for one in margin.actions if one.line == on)
        details |= {"action": action.message, "action_span": action.span}
    return Write(*(pointing_at(script, line, was) if was else (key, (0, 0), "")), becomes, **details)


def test_a_message_lists_what_was_read_from_it_and_how_surely():
    [fact] = beside(BARE, 6)[1].facts
    assert (fact.words, fact.basis) == ("37 is the total of Akane's Gale Palm", "inferred")


def test_a_review_is_one_question_and_either_answer_settles_it():
    assert reviews(judge(BARE)) == [("total-bonus-cap", "Akane", 6)]
    [asked] = only_fight(judge(BARE)).questions
    assert (asked.words, asked.habit_of) == ("Is Akane's 37 their attack total?", "Akane")
    fact = asked.message, asked.span, asked.fact
    assert violations(judge(BARE, corrections=[Confirm(*fact)])) == [("total-bonus-cap", "Akane", 6)]
    assert findings(judge(BARE, corrections=[Strike(*fact)])) == []


def test_a_habit_answers_for_that_player_only_and_gives_way_to_an_edit():
    habit = Habit("Akane", "figure:total", holds=True)
    assert len(violations(judge(BARE, corrections=[habit]))) == 1
    assert findings(judge(BARE, corrections=[Habit("Akane", "figure:total", holds=False)])) == []
    assert len(reviews(judge(BARE, corrections=[Habit("Botan", "figure:total", holds=True)]))) == 1
    assert findings(judge(BARE, corrections=[habit, Strike(*pointing_at(BARE, 6, "figure:total"))])) == []


def test_this_hit_was_18():
    edit = write(FIGHT, 7, "figure:damage", on=3, value=18)
    assert (hp(judge(FIGHT))["Botan"], hp(judge(FIGHT, corrections=[edit]))["Botan"]) == (63, 52)
    assert beside(FIGHT, 7, [edit])[1].facts[-1].basis == "confirmed"


def test_a_number_is_changed_or_taken_for_something_else():
    lower = judge(BARE, corrections=[write(BARE, 6, "figure:total", "figure:total", on=3, value=25)])
    assert (findings(lower), only_fight(lower).trace[0].rolls[0].total) == ([], 25)
    as_hp = write(BARE, 6, "stated:hp", "figure:total", value=37, fighter="Akane")
    assert hp(judge(BARE, corrections=[as_hp]))["Akane"] == 37


def test_a_move_that_is_removed_leaves_its_rolls_unplaced():
    fight = only_fight(judge(FIGHT, corrections=[Strike(*pointing_at(FIGHT, 8, "move:attack"))]))
    assert ([step.actor for step in fight.trace], [one.line for one in fight.coverage.unplaced]) == (
        ["Akane"],
        [10, 11],
    )


def test_a_move_is_added_and_then_named():
    script = FIGHT + "Akane: hm."
    added = write(script, 12, "move:support", fighter="Akane")
    named = Write(added.message, (0, 0), "", "jutsu", jutsu="gale palm", action=added.message)
    last = only_fight(judge(script, corrections=[added, named])).trace[-1]
    assert (last.actor, last.kind, last.jutsu) == ("Akane", "support", ["Gale Palm"])


def test_an_edit_follows_its_message_when_moves_are_renumbered():
    edit = write(FIGHT, 7, "figure:damage", on=3, value=18)
    earlier = FIGHT.replace(SPAR, SPAR + BOTAN_MISSES.replace("dodges", "ducks"))
    assert hp(judge(earlier, corrections=[edit]))["Botan"] == 52


def test_an_edit_that_fits_nothing_changes_nothing():
    lost = [Strike("gone", (0, 2), "figure:total"), Write("gone", (0, 0), "", "figure:damage", value=5)]
    assert judge(BARE, corrections=lost) == judge(BARE)


@pytest.mark.parametrize("path", LOGS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_no_run_of_edits_breaks_the_engine(path, seed=0):
    chance = random.Random(f"{path.name} {seed}")
    log, roster = open_log(path), open_roster(path.with_name("roster.yaml"))
    rules, edits = builtin_ruleset(chance.choice(("elements", "narutoverse"))), []
    for _ in range(10):
        if not (read := margins(log.messages, roster, rules, edits)):
            break
        key, margin = chance.choice(list(read.items()))
        old, action = chance.choice([*margin.facts, None]), chance.choice(margin.actions)
        target = (key, old.span, old.label) if old else (key, (0, 0), "")
        details = (
            chance.choice([0, 1, 20, 36]),
            chance.choice(margin.fighters),
            chance.choice(roster.jutsu).name,
        )
        written = Write(*target, chance.choice(list(TITLES)), *details, action.message, action.span)
        edits.append(chance.choice([Confirm(*target), Strike(*target), written, written]))
        for fight in judge_log(log, roster, rules, corrections=edits).fights:
            assert {one.finding for one in fight.questions} <= {one.id for one in fight.findings}
