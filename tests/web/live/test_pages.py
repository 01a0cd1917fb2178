import base64
import time

import pytest
from sqlalchemy import func, select, update

from ingest.relays.hosting import settings_of
from ingest.store.channels import ChannelMessage, HostedRelay
from ingest.store.fights import StoredFight
from ingest.store.notices import NoticeAddress, StoredNotice
from tests.ingest.live.by_hand import ROUND, SWITCH, YIELD, two_duels
from tests.ingest.live.chat import created, scripted

TOKEN = base64.b64encode(b"123456789012345678").decode() + ".s3cret.token"


@pytest.fixture
def page(dm, chat):
    return lambda: dm.get(f"/channels/{chat.catch_up().id}")


def all_of(service, query):
    with service.db.read() as session:
        return session.scalars(query).all()


def test_creating_a_channel_leads_to_its_addresses(dm):
    empty = dm.get("/channels")
    assert "No channels yet" in empty.text()
    refused = dm.submit(empty, "main form", name=" ", ruleset="narutoverse")
    assert (refused.status, refused.fields("main form")["ruleset"]) == (400, "narutoverse")
    page = dm.submit(refused, "main form", name="<b>Arena</b>")
    assert page.text("h1") == "<b>Arena</b>"
    assert (
        f"python run.py relay nwn --url http://localhost/hooks/{page.path.split('/')[-1]} --secret whsec_"
        in page.html
    )
    assert "only call HTTPS on port 443" in page.text("#connect-nwnx")
    assert "only DMs can read" in page.text()
    assert "No message yet" in dm.get("/channels").text()


def test_the_last_messages_are_shown_as_text(chat, page):
    assert "Nothing has arrived yet" in page().text("#now")
    chat.say(created(1, "<i>Ren</i>", "<script>alert(1)</script>"), created(2, "Ren", "[Tell] s3cret"))
    assert "<i>Ren</i>" in page().text("#now")
    assert "<script>alert(1)</script>" in page().text("#now")
    assert "s3cret" not in page().html


@pytest.mark.parametrize(
    ("author", "text", "cause"), [("Ren", "", "Message Content Intent"), ("", "hello", "without a name")]
)
def test_the_cause_of_hollow_messages_is_named_until_they_are_whole(chat, page, author, text, cause):
    chat.say(created(1, author, text), created(2, author, text))
    assert cause in page().text("#now")
    chat.say(created(3), created(4))
    assert cause not in page().text("#now")


def test_a_dm_ends_a_fight_and_starts_another(chat, page, dm):
    chat.say(*scripted(SWITCH))
    assert "Akane vs Botan Round 1 1 violation" in page().text("#now")
    dm.submit(page(), "form[action$='/end']")
    assert chat.judged().fights[0].ending.kind == "stopped"
    chat.say(*scripted(ROUND, 12))
    assert "starts with the next message" in dm.submit(page(), "form[action$='/start']").text("#now")
    chat.say(*scripted(ROUND, 20))
    assert [fight.first_line for fight in chat.judged().fights][1:] == [12, 20]
    assert "starts with the next message" not in page().text("#now")


def test_setting_up_the_discord_bot(page, dm, idle_service):
    form = "#connect-discord form"
    refused = dm.submit(page(), form, token=TOKEN, channels="#arena")
    assert (refused.status, refused.fields(form)["channels"], "Copy Link" in refused.html) == (
        400,
        "#arena",
        True,
    )
    saved = dm.submit(refused, form, token=TOKEN, channels="900000000000000010")
    assert "client_id=123456789012345678&amp;scope=bot&amp;permissions=66560" in saved.html
    assert "s3cret" not in saved.html + refused.html
    changed = dm.submit(saved, form, channels="900000000000000011")
    (relay,) = map(settings_of, all_of(idle_service, select(HostedRelay)))
    assert (relay.token, relay.channels) == (TOKEN, [900000000000000011])
    dm.submit(dm.submit(changed, "#now form[action$='/off']"), "#now form[action$='/forget']")
    assert all_of(idle_service, select(HostedRelay)) == []


def test_setting_up_the_games_log(page, dm, tmp_path):
    refused = dm.submit(page(), "#connect-nwn form", folder=str(tmp_path / "none"))
    assert (refused.status, "There is no folder at" in refused.html) == (400, True)
    assert "Game log: Starting." in dm.submit(refused, "#connect-nwn form", folder=str(tmp_path)).text("#now")


def test_a_notice_address_is_tested_and_never_shown_again(page, dm, idle_service):
    form = "form.stack[action$='/notices']"
    saved = dm.submit(page(), form, notify_url="https://chat.test/api/webhooks/1/s3cret")
    assert ("chat.test" in saved.text(), "s3cret" in saved.html) == (True, False)
    assert b"connected" in all_of(idle_service, select(StoredNotice.body))[0]
    assert "chat.test" in dm.submit(saved, form, notify_url="nonsense").text()
    assert "chat.test" not in dm.submit(saved, ".row form[action$='/notices']").text()


def test_replacing_the_secrets(chat, page, dm):
    assert chat.secret not in dm.submit(page(), "form[action$='/rotate']").html
    assert chat.post(created(1)).status_code == 401


def test_deleting_a_channel_takes_everything_with_it(chat, page, dm, idle_service):
    chat.say(*scripted(SWITCH))
    assert "No channels yet" in dm.submit(page(), "form[action$='/delete']").text()
    for table in (ChannelMessage, StoredFight):
        assert all_of(idle_service, select(func.count()).select_from(table)) == [0]
    assert chat.post(created(1)).status_code == 404


def test_an_open_page_is_answered_at_once_and_in_full_only_when_there_is_news(chat, player):
    url = chat.say(*scripted(SWITCH)).catch_up().status()["urls"][0]
    version = player.get(url).attribute("#report[data-live]", "data-version")
    assert player.get(f"{url}?since={version}").status == 204
    chat.say(*scripted(ROUND, 12)).catch_up()
    assert player.get(f"{url}?since={version}").status == 200


def endings(chat):
    return [fight.ending.kind for fight in chat.judged().fights]


@pytest.mark.parametrize(
    "last",
    [created(12, "", "Roll 1d6: 4 = Total: 4", channel="system"), created(12, "Avrae", "Hi!", bot=True)],
)
def test_a_fight_is_ended_whatever_was_said_last_and_that_can_be_undone(chat, page, dm, last):
    chat.say(*scripted(SWITCH), last)
    assert "End Akane vs Botan" in page().text("#now")
    dm.submit(page(), "form[action$='/end']")
    assert endings(chat) == ["stopped"]
    assert "ended Akane vs Botan" in page().text("#marks")
    dm.submit(page(), "#marks form")
    assert endings(chat) == ["unfinished"]


@pytest.mark.parametrize("control", ["end", "start"])
def test_of_two_fights_only_the_named_one_is_ended(chat, page, dm, control):
    chat.say(*two_duels(), created(99, "DM Kumo", "//carry on"))
    assert endings(chat) == ["unfinished", "unfinished"]
    stale = page()
    assert "Akane vs Botan is ended" in dm.submit(stale, f"form[action$='/{control}']").text()
    assert endings(chat) == ["stopped", "unfinished"]
    assert dm.submit(stale, f"form[action$='/{control}']", form_id="another tab's").status == 400
    assert endings(chat) == ["stopped", "unfinished"]


def test_a_start_can_be_cancelled_and_undone(chat, page, dm):
    chat.say(*scripted(SWITCH))
    dm.submit(dm.submit(page(), "form[action$='/start']"), "form[action$='/start']")
    assert endings(chat.say(*scripted(ROUND, 12))) == ["unfinished"]
    dm.submit(page(), "form[action$='/start']")
    assert len(endings(chat.say(created(20, "Akane", "!status"), *scripted(ROUND, 21)))) == 2
    dm.submit(page(), "#marks form")
    assert endings(chat) == ["unfinished"]


def test_the_token_outlives_a_mistake_the_other_relay_and_being_turned_off(page, dm, idle_service, tmp_path):
    form = "#connect-discord form"
    refused = dm.submit(page(), form, token=TOKEN, channels="#arena")
    dm.submit(refused, form, channels="900000000000000010")
    dm.submit(page(), "#connect-nwn form", folder=str(tmp_path))
    assert "Off." in dm.submit(page(), "#relay-discord form[action$='/off']").text("#relay-discord")
    before = time.time()
    dm.submit(page(), "#relay-discord form[action$='/on']")
    bot, log = all_of(idle_service, select(HostedRelay).order_by(HostedRelay.kind))
    assert (bot.is_on, log.is_on, settings_of(bot).token) == (True, True, TOKEN)
    assert settings_of(log).since < before <= settings_of(bot).since


def test_a_channel_is_renamed_and_its_next_fight_has_the_new_rules(chat, page, dm):
    chat.say(*scripted(SWITCH + YIELD)).catch_up()
    form = "form[action$='/settings']"
    assert dm.submit(page(), form, name=" ").status == 400
    saved = dm.submit(page(), form, name="Pit", ruleset="narutoverse")
    assert (saved.text("h1"), saved.fields(form)["ruleset"]) == ("Pit", "narutoverse")
    chat.say(*scripted(SWITCH, 13))
    assert [fight.ruleset for fight in chat.judged().fights] == ["elements", "narutoverse"]


def test_older_fights_are_a_page_away(chat, page, dm):
    chat.has_heard([event for first in range(1, 144, 12) for event in scripted(SWITCH + YIELD, first)])
    older = dm.get(page().attribute("a[rel=next]", "href"))
    assert (page().text("#now").count("Akane vs Botan"), older.text("#now").count("Akane vs Botan")) == (
        10,
        2,
    )


def test_stopped_notices_show_in_the_list_and_a_thread_mends_them(chat, page, dm, idle_service):
    form = "form.stack[action$='/notices']"
    dm.submit(page(), form, notify_url="https://chat.test/api/webhooks/1/s3cret")
    with idle_service.db.write() as session:
        session.execute(update(NoticeAddress).values(stopped=True, problem="It needs a post."))
    assert "Notices stopped" in dm.get("/channels").text()
    assert dm.submit(page(), form, thread="#duels").status == 400
    dm.submit(page(), form, thread="900000000000000012")
    assert all_of(idle_service, select(NoticeAddress.url))[0].endswith("/s3cret?thread_id=900000000000000012")
    assert "Notices stopped" not in dm.get("/channels").text()


def test_the_players_page_shows_the_caps_that_its_fighters_ask_for(chat, player):
    chat.say(
        *scripted(SWITCH), created(12, "Akane", "!cap gale palm"), created(13, "Chie", "!cap great cyclone")
    )
    table = player.get(chat.catch_up().status()["urls"][0]).text("#table")
    assert "Caps for Akane: Gale Palm. Bonus damage: at most" in table
    assert ("Chie" in table, "Nothing has come from the chat since" in table) == (False, True)


def test_but_not_under_a_name_that_may_be_an_accounts(new_chat, player):
    chat = new_chat(roster="dms: []")
    lines = [("kaito_92", "*throws a punch at ren_x* [basic attack]"), ("ren_x", "*dodges*")]
    events = [created(number, *line) for number, line in enumerate(lines, 1)]
    for number, who in enumerate(("kaito_92", "ren_x"), 3):
        events.append(
            created(number, "Avrae", f"@{who} :game_die:\n**Result**: 1d20 (9) + 4\n**Total**: 13", bot=True)
        )
    page = player.get(chat.say(*events, created(5, "kaito_92", "!cap")).catch_up().status()["urls"][0])
    assert ("Caps for Fighter 1" in page.text("#table"), "kaito_92" in page.html) == (True, False)


@pytest.mark.parametrize("tell", ["[Tell to Aoi] s3cret", "(Tell) s3cret", '/tp "Aoi" s3cret'])
def test_a_live_tell_loses_its_words_however_it_is_spelt(chat, page, tell):
    chat.say(created(1, "Ren", "hello"), created(2, "Ren", tell))
    assert "hello" in page().html and "s3cret" not in page().html
