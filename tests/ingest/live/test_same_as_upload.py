import random

import pytest

from adjudicator.judge import judge
from adjudicator.rosters.loading import load_roster
from adjudicator.rulesets.loading import builtin_ruleset
from parser.reading import read_log
from tests.ingest.live.chat import FIGHTS, events_of

LOGS = sorted(path for path in FIGHTS.glob("*/*") if path.stem.isdigit())


def verdict(report, place=lambda line: line):
    return [
        (
            fight.ending.kind,
            fight.combatants,
            [(f.rule, f.level, f.actor, place(f.line), [*map(place, f.evidence)]) for f in fight.findings],
        )
        for fight in report.fights
    ]


def settings_for(log):
    ruleset = "narutoverse" if log.parent.name == "narutoverse" else "elements"
    return {"roster": (log.parent / "roster.yaml").read_text(encoding="utf-8"), "ruleset": ruleset}


def uploaded(data, roster, ruleset):
    log = read_log(data)
    places = {message.line: place for place, message in enumerate(log.messages, 1)}
    report = judge(log, load_roster(roster), builtin_ruleset(ruleset))
    return events_of(log.messages), verdict(report, places.get)


def deliver(chat, events, judging_every):
    for start in range(0, len(events), judging_every):
        chat.has_heard(events[start : start + judging_every]).catch_up()
    return verdict(chat.goes_quiet().judged())


def muddled(events, seed):
    chance = random.Random(seed)
    events = events + chance.sample(events, len(events) // 5)
    return chance.sample(events, len(events))


@pytest.mark.parametrize("log", LOGS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_fight_has_the_uploads_findings_in_order_and_with_repeats_shuffled(new_chat, log):
    settings = settings_for(log)
    events, expected = uploaded(log.read_bytes(), **settings)
    assert expected
    assert deliver(new_chat(**settings), events, 25) == expected
    assert deliver(new_chat(**settings), muddled(events, log.name), 25) == expected


@pytest.mark.parametrize(
    "order",
    [list, lambda events: events[::-1], lambda events: muddled(events, 1)],
    ids=["in order", "backwards", "shuffled"],
)
def test_so_has_a_night_of_fights_that_is_judged_in_stretches(new_chat, order):
    logs = sorted((FIGHTS / "veterans").glob("*.txt"))
    settings = settings_for(logs[0])
    events, expected = uploaded(b"".join(log.read_bytes() for log in logs), **settings)
    assert len(events) > 500
    live = deliver(new_chat(**settings), order(events), 60)
    # A channel calls a fight that it has left behind stopped; an upload may call it unfinished.
    assert [fight[1:] for fight in live] == [fight[1:] for fight in expected]
