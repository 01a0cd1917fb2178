from playwright.sync_api import expect

from ingest.store.fights import fights_of
from ingest.store.sources import delete_source
from tests.ingest.live.by_hand import ROUND, SWITCH, YIELD
from tests.ingest.live.chat import Chat, created, scripted


def test_the_channels_page_and_the_fights_page_follow_the_chat(dm_page, visit, site, auth):
    chat, events = Chat(site.test_client(), auth), scripted(SWITCH + YIELD)
    dm_page.goto(f"/channels/{chat.id}")
    dm_page.get_by_text("Discord: listen through your own bot").click()
    dm_page.get_by_label("Channels").last.fill("half typed")
    chat.say(*events[:4], events[5], events[6])
    expect(dm_page.get_by_role("link", name="Akane vs Botan")).to_be_visible()
    expect(dm_page.locator("#now")).to_contain_text("Gale Palm")
    expect(dm_page.locator("[name=channels]")).to_have_value("half typed")

    player = visit(chat.status()["urls"][0])
    expect(player.locator("#report")).not_to_contain_text("Great Cyclone")
    chat.say(events[4], *events[7:11])
    expect(player.locator("#report")).to_contain_text("Great Cyclone")
    chat.say(events[11])
    expect(player.locator("#report")).to_contain_text("gave up")
    expect(player.locator("[data-live]")).to_have_count(0)


def test_a_fights_page_goes_on_updating_around_a_half_typed_reason(dm_page, site, auth, service):
    chat = Chat(site.test_client(), auth).say(*scripted(SWITCH))
    chat.judged()
    with service.db.read() as session:
        dm_page.goto(f"/fights/{fights_of(session, chat.id)[0].id}")
    reason = dm_page.locator("[name=reason]").first
    reason.press_sequentially("They agr")
    chat.say(*scripted(ROUND, 12), created(20, "Akane", "!cap Gale Palm"))
    expect(dm_page.locator("#report")).to_contain_text("Round 2 is under way")
    expect(dm_page.locator("#table")).to_contain_text("Caps for Akane: Gale Palm")
    dm_page.keyboard.type("eed")
    expect(reason).to_have_value("They agreed")


def test_a_page_stops_saying_live_when_the_server_the_session_or_the_channel_has_gone(
    dm_page, site, auth, service
):
    chat = Chat(site.test_client(), auth).say(*scripted(SWITCH))
    chat.judged()
    dm_page.goto(f"/channels/{chat.id}")
    badge, alert = dm_page.locator(".badge.live"), dm_page.locator("#not-live")
    dm_page.context.set_offline(True)
    expect(alert).to_contain_text("does not answer")
    expect(badge).to_be_hidden()
    dm_page.context.set_offline(False)
    expect(badge).to_be_visible()

    cookies = dm_page.context.cookies()
    dm_page.context.clear_cookies()
    expect(alert).to_contain_text("signed out")
    dm_page.context.add_cookies(cookies)
    with service.db.write() as session:
        delete_source(session, chat.id)
    expect(alert).to_contain_text("removed")
