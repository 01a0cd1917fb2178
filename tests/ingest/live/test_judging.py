from contextlib import contextmanager

import pytest
from msgspec.structs import replace
from sqlalchemy import select, text

from adjudicator.corrections import JustTalk
from adjudicator.explanations import example_roster
from adjudicator.judge import judge
from adjudicator.rosters.loading import load_roster
from ingest.live import channels, cuts, marks, window
from ingest.store.community import set_community_roster
from ingest.store.fights import Combatant, StoredFinding, fights_of
from ingest.store.sources import add_correction
from tests.fights import EXAMPLES, violations
from tests.ingest.live.by_hand import OPENING, ROUND, SWITCH, YIELD
from tests.ingest.live.chat import at, created, deleted, scripted, updated

DECLARED = f"""{OPENING}
    Akane: *thrusts a palm of wind at Botan* [Gale Palm]
    Botan: *dodges*
    Akane: <wis 5+10>
    Botan: <dex 14+8>
"""
# SQLite's number for syncing each commit.
FULL = 2
BOTANS_TURN = ROUND.split("<dex 14+8>")[1]


@pytest.fixture
def sizes(monkeypatch):
    """How many messages the engine was given, each time it ran."""
    sizes = []

    def counted(log, *rest, **more):
        sizes.append(len(log.messages))
        return judge(log, *rest, **more)

    monkeypatch.setattr(window, "judge", counted)
    return sizes


def chatter(first, count):
    return [created(n, "Chie", f"The tea is ready, cup {n}.") for n in range(first, first + count)]


def fights_in_a_row(count):
    events = []
    for _ in range(count):
        events += scripted(SWITCH + YIELD, len(events) + 1)
    return events


def test_the_status_is_done_only_when_every_message_is_judged(chat):
    assert chat.status()["report"]["fights"] == []
    assert chat.judged().log.messages == 0
    chat.has_heard(chatter(1, 600))
    assert chat.status()["status"] == "queued"
    assert chat.judged().log.messages == 600
    assert chat.say(*chatter(601, 1)).status()["status"] == "queued"


def test_order_is_by_time_then_seq_then_arrival(chat):
    events = scripted(SWITCH)
    for event, seq in zip(events, [1, 2, 3, 4, 5, 5, 5, 6, 7, 8, 9], strict=True):
        event["data"] |= {"sent_at": at(0), "seq": seq}
    events[0]["data"] |= {"sent_at": "2026-03-01T18:59:00+01:00", "seq": 99}
    report = chat.say(*events[4:], *events[3::-1]).judged()
    assert [quote.key for quote in report.fights[0].transcript] == [f"m{n}" for n in range(1, 12)]


def test_editing_a_declaration_is_caught_with_both_texts(chat):
    chat.say(*scripted(DECLARED), updated(3, "*thrusts a palm of wind at Botan* [Great Cyclone]"))
    report = chat.say(*scripted(BOTANS_TURN, 7)).judged()
    assert violations(report) == [("declaration-changed", "Akane", 3)]
    (quote,) = (quote for quote in report.fights[0].transcript if quote.line == 3)
    assert "Gale Palm" in quote.earlier[0]
    assert "Great Cyclone" in quote.text


def test_fixing_a_typo_is_not(chat):
    chat.say(*scripted(DECLARED), updated(3, "*thrusts a palm of cold wind at Botan* [Gale Palm]"))
    assert violations(chat.say(*scripted(BOTANS_TURN, 7)).goes_quiet().judged()) == []


def test_deleting_a_declaration_to_switch_is_caught(chat):
    events = scripted(SWITCH.replace(" instead", ""))
    report = chat.say(*events[:4], deleted(3), *events[4:]).judged()
    assert violations(report) == [("declaration-changed", "Akane", 5)]
    assert [quote.line for quote in report.fights[0].transcript if quote.deleted] == [3]


def test_proxied_emotes_give_the_same_verdict(chat, new_chat):
    for event in scripted(SWITCH):
        data = event["data"]
        if data["text"].startswith("*"):
            typed = {**data, "id": f"typed-{data['id']}", "author": f"{data['author']}_92", "seq": 0}
            chat.say({**event, "data": typed | {"text": f"x: {data['text']}"}}).catch_up()
            chat.say(event).catch_up().say({"type": "message.deleted", "data": {"id": typed["id"]}})
        else:
            chat.say(event)
    (proxied,), (plain,) = chat.judged().fights, new_chat().say(*scripted(SWITCH)).judged().fights
    assert (proxied.findings, proxied.transcript) == (plain.findings, plain.transcript)


@pytest.mark.parametrize(
    "script",
    [
        DECLARED.replace(" [Gale Palm]", "\nAkane: [Gale Palm]"),
        SWITCH.replace(
            "[Great Cyclone]", "[Great Cyclone]\nAkane: //ok if I switch?\nBotan: //sure, go ahead"
        ),
    ],
    ids=["tag", "agreement"],
)
def test_nobody_is_accused_of_what_they_are_about_to_put_right(chat, script):
    for event in scripted(script):
        assert violations(chat.say(event).judged()) == []
    assert chat.goes_quiet().judged().fights


def test_what_was_held_back_is_said_once_the_channel_is_quiet(chat):
    chat.say(*scripted(OPENING + ROUND + SWITCH.removeprefix(OPENING))[:13])
    assert not any(fight.findings for fight in chat.judged().fights)
    assert [f.rule for f in chat.goes_quiet().judged().fights[0].findings] == ["declaration-changed"]


@pytest.mark.parametrize(
    "history", [lambda: fights_in_a_row(60), lambda: chatter(1, 720)], ids=["fights", "talk"]
)
def test_a_message_costs_no_more_after_a_long_history(chat, sizes, history):
    chat.has_heard(history()).catch_up()
    sizes.clear()
    for event in scripted(SWITCH, 721):
        chat.say(event).catch_up()
    assert max(sizes) <= cuts.COMFORTABLE + 1
    assert len(sizes) < 40
    report = chat.judged()
    assert (report.log.messages, violations(report)[-1]) == (731, ("declaration-changed", "Akane", 725))


def test_an_abandoned_fight_is_left_behind(chat, sizes):
    chat.has_heard(scripted(SWITCH) + chatter(12, 450)).catch_up()
    sizes.clear()
    report = chat.say(*chatter(462, 1)).judged()
    assert violations(report) == [("declaration-changed", "Akane", 5)]
    assert (report.fights[0].ending.kind, report.fights[0].next_up) == ("stopped", None)
    assert max(sizes) <= cuts.COMFORTABLE


@pytest.mark.parametrize(
    "pastime",
    [
        "Akane: <str 3+6>\nBotan: <str 9+10>\nAkane: <dex 12+12>\n" * 335,
        "Akane: *pushes his arm toward the table*\nBotan: *strains*\nAkane: <str 3+6>\nBotan: <str 9+10>\n"
        * 250,
    ],
    ids=["dice", "emotes with opposed rolls"],
)
def test_so_is_one_whose_fighters_go_on_rolling_idle_dice(chat, sizes, pastime):
    idle = scripted(pastime, 12)
    chat.has_heard(scripted(SWITCH) + idle[:-5]).catch_up()
    sizes.clear()
    for event in idle[-5:]:
        chat.say(event).catch_up()
    assert max(sizes) <= cuts.COMFORTABLE + 1
    assert [fight.first_line for fight in chat.judged().fights] == [1]


def test_a_brawl_in_which_nobody_is_hurt_stays_one_fight_and_is_seldom_judged_twice(chat, sizes):
    brawl = scripted(OPENING + ROUND.replace(" [basic attack]", "") * 40)
    chat.has_heard(brawl[:-40]).catch_up()
    sizes.clear()
    for event in brawl[-40:]:
        chat.say(event).catch_up()
    assert len(sizes) == 40 + 40 // cuts.TRY_EVERY
    assert [(fight.first_line, fight.last_line) for fight in chat.judged().fights] == [(1, len(brawl))]


def test_an_endless_fight_is_cut_at_last(chat, sizes, monkeypatch):
    monkeypatch.setattr(cuts, "LONGEST", 250)
    chat.has_heard(scripted(OPENING + ROUND * 40)).catch_up()
    sizes.clear()
    report = chat.say(*scripted(ROUND, 323)).judged()
    assert (max(sizes) <= 250, report.log.messages, violations(report)) == (True, 330, [])


def test_a_late_arrival_long_ago_changes_its_fight_and_moves_the_later_ones_along(chat):
    before = chat.has_heard(fights_in_a_row(30)).judged()
    links = chat.status()["urls"]
    late = [
        created("ask", "Akane", "//ok if I switch?", sent_at=at(76)),
        created("yes", "Botan", "//sure, go ahead", sent_at=at(77)),
    ]
    after = chat.say(*late).judged()
    assert violations(after) == [(rule, actor, line + 2) for rule, actor, line in violations(before)[1:]]
    assert chat.status()["urls"] == links
    assert after.fights[-1].findings[0].id == before.fights[-1].findings[0].id


def test_an_edit_long_ago_judges_only_the_stretches_beside_it(chat, sizes):
    chat.has_heard(fights_in_a_row(60)).catch_up()
    sizes.clear()
    report = chat.say(updated(16, "*ducks*")).judged()
    assert "*ducks*" in [quote.text for quote in report.fights[1].transcript]
    assert sum(sizes) < 500


def test_an_old_fight_keeps_its_roster_and_the_next_gets_the_new_one(new_chat, idle_service):
    def set_botans_hp(hp):
        with idle_service.db.write() as session:
            set_community_roster(session, load_roster(example_roster().replace("hp: 70", f"hp: {hp}")))

    def botans_hp():
        return [c.hp for fight in chat.judged().fights for c in fight.combatants if c.name == "Botan"]

    chat, events = new_chat(roster=None), fights_in_a_row(2)
    set_botans_hp(70)
    chat.say(*events[:8]).catch_up()
    set_botans_hp(99)
    for event in events[8:]:
        chat.say(event).catch_up()
    assert botans_hp() == [70, 99]

    stronger = replace(EXAMPLES, characters=tuple(replace(one, hp=5) for one in EXAMPLES.characters))
    with idle_service.db.write() as session:
        channels.replay_fight(idle_service, session, fights_of(session, chat.id)[0], roster=stronger)
    assert botans_hp() == [5, 99]


def test_a_correction_applies_to_a_fight_long_past(chat, idle_service):
    before = violations(chat.has_heard(fights_in_a_row(30)).judged())
    with idle_service.db.write() as session:
        fight = fights_of(session, chat.id)[0]
        assert "m5" in [message.key for message in channels.messages_around(session, fight)]
        add_correction(session, chat.id, JustTalk("m5"), "DM")
        channels.replay_fight(idle_service, session, fight)
    assert violations(chat.judged()) == before[1:]


def test_what_a_fight_is_searched_by_follows_its_report_through_every_change(chat, idle_service):
    def searched_by():
        fights = chat.judged().fights
        with idle_service.db.read() as session:
            names = set(session.scalars(select(Combatant.name)))
            findings = {(row.id, row.level, row.line) for row in session.scalars(select(StoredFinding))}
        assert names == {one.name for fight in fights for one in fight.combatants}
        assert findings == {(one.id, one.level, one.line) for fight in fights for one in fight.findings}
        return frozenset(findings)

    changes = [
        *scripted(SWITCH + ROUND + ROUND.replace("Botan", "Chie")),
        created("late", "Chie", "The tea is ready.", sent_at=at(1)),
        updated(11, "Dexterity Check, Roll 1d20: 12 + Modifier: 12 = Total: 24"),
        deleted(3),
    ]
    seen = {chat.say(event) and searched_by() for event in changes}
    with idle_service.db.write() as session:
        add_correction(session, chat.id, JustTalk("m5"), "DM")
        channels.replay_fight(idle_service, session, fights_of(session, chat.id)[0])
    assert len(seen) > 2
    assert searched_by() not in seen


@pytest.mark.parametrize("database", ["sqlite"])
def test_only_a_message_and_a_new_fights_link_wait_for_the_disk(chat, idle_service, monkeypatch):
    write, syncs = idle_service.db.write, []

    @contextmanager
    def watched(**how):
        with write(**how) as session:
            syncs.append(session.scalar(text("PRAGMA synchronous")) == FULL)
            yield session

    def syncs_for(events):
        syncs.clear()
        chat.say(*events).catch_up()
        return sum(syncs)

    chat.catch_up()
    monkeypatch.setattr(idle_service.db, "write", watched)
    assert syncs_for(scripted(SWITCH)) == 11 + 1
    assert syncs_for(chatter(12, 1)) == 1


def test_a_dm_ends_a_fight(chat, idle_service):
    assert chat.say(*scripted(SWITCH)).judged().fights[0].ending.kind == "unfinished"
    with idle_service.db.write() as session:
        marks.end_fight(idle_service, session, chat.id, fights_of(session, chat.id)[0].id, "DM")
    first, second = chat.say(*scripted(ROUND, 12)).judged().fights
    assert (first.ending.kind, first.last_line, second.first_line) == ("stopped", 11, 12)


def test_a_crash_shows_blocks_nothing_and_can_be_retried(chat, idle_service, monkeypatch):
    def fragile(log, *rest, **more):
        assert not any(message.text == "poison" for message in log.messages)
        return judge(log, *rest, **more)

    monkeypatch.setattr(window, "judge", fragile)
    chat.say(created(1, text="poison"), *chatter(2, 220)).catch_up().say(*scripted(SWITCH, 222)).catch_up()
    status = chat.status()
    assert (status["status"], "from message 1 on" in status["error"]) == ("failed", True)
    assert status["report"]["fights"][0]["findings"][0]["line"] == 226

    monkeypatch.setattr(window, "judge", judge)
    with idle_service.db.write() as session:
        channels.retry_channel(idle_service, session, chat.id)
    assert chat.judged().log.messages == 232
