import base64

import pytest
from sqlalchemy import func, select

from ingest.relays.hosting import settings_of
from ingest.store.channels import ChannelMessage, HostedRelay
from ingest.store.fights import StoredFight
from ingest.store.notices import StoredNotice
from tests.ingest.live.by_hand import ROUND, SWITCH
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
        f"dicefight relay nwn --url http://localhost/hooks/{page.path.split('/')[-1]} --secret whsec_"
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
    dm.submit(changed, "#now form[action$='/relay']")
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
