import json
import re
import time

import pytest
import requests
from sqlalchemy import select

from ingest.live.channels import announce_ruling
from ingest.notices.addresses import in_thread
from ingest.notices.announcing import announce_dispute
from ingest.notices.outbox import set_notice_address
from ingest.store.disclosures import disclose
from ingest.store.fights import StoredFinding, fights_of
from ingest.store.rulings import OVERRULED, record_ruling
from tests.ingest.live.by_hand import OPENING, ROUND, SWITCH, YIELD
from tests.ingest.live.chat import at, created, scripted, updated
from tests.ingest.notices.webhook import URL

AGREEMENT = [
    created("ask", "Akane", "//ok if I switch?", sent_at=at(61)),
    created("yes", "Botan", "//sure, go ahead", sent_at=at(62)),
]


@pytest.fixture
def chat(new_chat, discord):
    return new_chat(notify_url=f"{URL}?thread_id=7")


@pytest.fixture
def flagged(chat):
    return chat.say(*scripted(SWITCH)).catch_up()


def test_a_violation_is_announced_once_in_words_that_need_no_link(flagged, discord):
    finding = flagged.judged().fights[0].findings[0]
    ((method, content),) = discord.hears()
    assert (method, discord.calls[0].url) == ("POST", f"{URL}?thread_id=7&wait=true")
    assert json.loads(discord.calls[0].body)["allowed_mentions"] == {"parse": []}
    for words in ("Akane", "declaration-changed", finding.message, "Gale Palm", flagged.status()["urls"][0]):
        assert words in content.replace("\\", "")
    flagged.say(*scripted(SWITCH), *scripted(ROUND, 12)).goes_quiet().catch_up()
    assert discord.hears() == []


def test_a_notice_shows_both_texts_of_an_edit_but_no_mention(chat, discord):
    events = scripted(
        SWITCH.replace("instead* [Great Cyclone]", "*").replace("*spins up a whirlwind at Botan *", "hm")
    )
    switched = "@everyone <@1234> *thrusts a palm of wind at Botan* [Great Cyclone]"
    chat.say(*events[:7], updated(3, switched), *events[7:]).catch_up()
    ((_, content),) = discord.hears()
    assert re.search(r"before an edit: .*Gale Palm.*\n.*Great Cyclone", content)
    assert "@everyone" not in content
    assert "1234" not in content


def test_the_end_of_a_fight_is_summed_up(flagged, discord):
    discord.hears()
    flagged.say(*scripted(YIELD, 12)).catch_up()
    ((_, content),) = discord.hears()
    assert "Fight over: Akane vs Botan" in content
    assert "Botan won. Akane gave up" in content
    assert "Violations: Akane 1. The winner stays the same without them." in content


def test_the_summary_says_how_the_fight_stands_with_its_violations_undone(chat, discord):
    wound = "Botan: <dex 2+8>\n    Akane: Roll 3d6: 4 + 4 + 4 = Total: 12\n    Botan: //58 HP"
    hit = SWITCH.replace("Botan: <dex 14+8>", wound)
    chat.say(*scripted(f"{hit}\n    Botan: *raises his hands* I yield.")).goes_quiet().catch_up()
    notice, summary = (content for _, content in discord.hears())
    assert "Did it matter? " in notice
    assert "With them undone, Botan has 70 HP, not 58. The winner could have changed." in summary


def test_hiding_a_line_takes_its_numbers_out_of_the_notice_and_the_summary(chat, discord):
    wound = "Botan: <dex 2+8>\n    Akane: Roll 3d6: 4 + 4 + 4 = Total: 12"
    hit = SWITCH.replace("Botan: <dex 14+8>", wound)
    chat.say(*scripted(f"{hit}\n    Botan: *raises his hands* I yield.")).goes_quiet().catch_up()
    assert ["12 HP" in content or "58" in content for _, content in discord.hears()] == [True, True]
    [key] = (quote.key for quote in chat.judged().fights[0].transcript if "3d6" in quote.text)
    with chat.service.db.write() as session:
        disclose(session, chat.id, key, shown=False)
        announce_ruling(chat.service, session, fights_of(session, chat.id)[0])
    chat.catch_up()
    assert ["12 HP" in content or "58" in content for _, content in discord.hears()] == [False, False]


def test_a_summary_does_not_clear_a_fight_that_was_partly_checked(new_chat, discord):
    chat = new_chat(notify_url=URL, roster="characters: [{name: Akane}]")
    chat.say(*scripted(f"{OPENING}{ROUND}    {YIELD}")).goes_quiet().catch_up()
    ((_, content),) = discord.hears()
    assert "No violation was found in what could be checked." in content


def test_a_notice_is_edited_when_the_switch_turns_out_to_be_agreed(flagged, discord):
    discord.hears()
    flagged.say(*AGREEMENT).catch_up()
    ((method, content),) = discord.hears()
    assert (method, discord.calls[-1].url) == ("PATCH", f"{URL}/messages/101?thread_id=7")
    assert "withdrawn" in content
    assert json.loads(discord.calls[-1].body)["allowed_mentions"] == {"parse": []}


def overrule(service, chat):
    with service.db.write() as session:
        record_ruling(
            session, session.scalars(select(StoredFinding)).first(), OVERRULED, "Agreed in a Tell", "DM"
        )
        announce_ruling(service, session, fights_of(session, chat.id)[0])


def test_and_when_a_dm_overrules_it(flagged, discord, idle_service):
    discord.hears()
    overrule(idle_service, flagged)
    ((method, content),) = discord.hears()
    assert (method, "Overruled by a DM. Agreed in a Tell" in content) == ("PATCH", True)
    flagged.say(*scripted(ROUND, 12)).catch_up()
    assert discord.hears() == []


@pytest.mark.parametrize(
    ("answers", "methods"),
    [([(204, None)], ["POST"]), ([(200, {"id": "5"}), (404, {"code": 10008})], ["PATCH", "POST"])],
    ids=["no id", "deleted"],
)
def test_a_notice_that_cannot_be_edited_is_taken_back_in_a_new_one(
    flagged, discord, idle_service, answers, methods
):
    discord.trouble = list(answers)
    discord.hears()
    overrule(idle_service, flagged)
    heard = discord.hears()
    assert [method for method, _ in heard] == methods
    assert "Overruled" in heard[-1][1]


def test_what_is_put_right_before_it_is_sent_is_never_sent(flagged, discord):
    flagged.say(*AGREEMENT).catch_up()
    assert discord.hears() == []


def test_nothing_is_sent_while_messages_are_still_coming_in(flagged, discord, monkeypatch):
    monkeypatch.setattr("ingest.live.inbox.SETTLE_SECONDS", 600)
    flagged.say(created(12, "Chie", "hello"))
    assert discord.hears() == []
    flagged.catch_up()
    assert discord.hears() == []


def test_a_backlog_is_one_digest_which_is_edited_too(chat, discord):
    for first in range(1, 37, 12):
        chat.say(*scripted(SWITCH + YIELD, first))
    chat.catch_up()
    ((_, digest),) = discord.hears()
    assert (digest.count("declaration-changed"), digest.count("Fight over")) == (3, 3)
    chat.say(*AGREEMENT).catch_up()
    ((method, digest),) = discord.hears()
    assert (method, digest.count("declaration-changed"), digest.count("withdrawn")) == ("PATCH", 3, 1)


def test_a_429_is_waited_out(flagged, discord):
    discord.trouble = [(429, {"retry_after": 64.57})]
    assert len(discord.hears()) == 1
    assert discord.address().paused_until == pytest.approx(time.time() + 64.57, abs=20)
    assert discord.hears() == []
    discord.pause_ends()
    assert len(discord.hears()) == 1
    assert discord.address().problem is None


def test_failures_are_tried_again_at_growing_intervals(flagged, discord, monkeypatch, caplog):
    monkeypatch.setattr("ingest.notices.outbox.FIRST_RETRY_SECONDS", 50)
    discord.trouble = [(502, None), requests.ConnectionError(URL), (500, None)]
    for wait in (50, 100, 200):
        assert len(discord.hears()) == 1
        assert discord.address().paused_until == pytest.approx(time.time() + wait, abs=20)
        assert "s3cret" not in discord.address().problem + caplog.text
        discord.pause_ends()
    assert len(discord.hears()) == 1
    assert discord.hears() == []


@pytest.mark.parametrize("status", [404, 401, 302])
def test_a_dead_address_is_left_alone_until_a_dm_saves_one(flagged, discord, idle_service, status):
    discord.trouble = [(status, {"code": 10015})]
    assert len(discord.hears()) == 1
    flagged.say(*scripted(YIELD, 12)).catch_up()
    discord.pause_ends()
    assert discord.hears() == []
    assert str(status) in discord.address().problem
    with idle_service.db.write() as session:
        set_notice_address(idle_service, session, flagged.id, URL)
    assert len(discord.hears()) == 2


def test_a_refused_notice_does_not_block_the_next(flagged, discord):
    discord.trouble = [(400, {"code": 50035})]
    flagged.say(*scripted(YIELD, 12)).catch_up()
    assert "Fight over" in discord.hears()[1][1]


def test_a_dispute_is_passed_on(flagged, discord, idle_service):
    discord.hears()
    with idle_service.db.write() as session:
        announce_dispute(
            idle_service, session, fights_of(session, flagged.id)[0], "Akane", "declaration-changed"
        )
    ((_, content),) = discord.hears()
    assert "disputed: **Akane**" in content


def test_what_is_overruled_while_notices_are_off_is_not_posted_afterwards(flagged, discord, idle_service):
    with idle_service.db.write() as session:
        set_notice_address(idle_service, session, flagged.id, "")
    overrule(idle_service, flagged)
    with idle_service.db.write() as session:
        set_notice_address(idle_service, session, flagged.id, URL)
    assert discord.hears() == []


def test_a_forums_webhook_asks_for_a_post_and_loses_nothing(new_chat, discord, idle_service):
    discord.is_forum = True
    chat = new_chat(notify_url=URL).say(*scripted(SWITCH)).catch_up()
    discord.hears()
    assert (discord.address().stopped, "link of a post" in discord.address().problem) == (True, True)
    with idle_service.db.write() as session:
        post = "https://discord.com/channels/900000000000000002/900000000000000012"
        set_notice_address(idle_service, session, chat.id, in_thread(URL, post))
    assert "declaration-changed" in discord.hears()[0][1]
    assert "thread_id=900000000000000012" in discord.calls[-1].url


def test_discords_own_addresses_get_an_api_version(new_chat, discord):
    new_chat(notify_url="https://discord.com/api/webhooks/1/s3cret").say(*scripted(SWITCH)).catch_up()
    discord.hears()
    assert discord.calls[0].url == "https://discord.com/api/v10/webhooks/1/s3cret?wait=true"


def test_an_ordinary_web_page_does_not_pass_for_a_webhook(new_chat, discord):
    discord.mock.post("https://forum.test/arena", body="\n<!doctype html><title>Arena</title>")
    new_chat(notify_url="https://forum.test/arena").say(*scripted(SWITCH)).catch_up()
    discord.hears()
    assert (discord.address().stopped, "ordinary web page" in discord.address().problem) == (True, True)
