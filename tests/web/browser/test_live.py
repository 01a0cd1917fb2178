from playwright.sync_api import expect

from tests.ingest.live.by_hand import SWITCH, YIELD
from tests.ingest.live.chat import Chat, scripted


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
