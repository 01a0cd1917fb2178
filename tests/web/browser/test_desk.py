"""The desk's editing screens, on a phone."""

from playwright.sync_api import expect

from tests.web.pages.test_copies import CASE
from tests.web.pages.test_corrections import BARE, ROSTER

PHONE = {"width": 360, "height": 740}


def upload(page, log, roster):
    page.goto("/upload")
    page.get_by_label("Or paste a log").fill(log)
    page.get_by_text("Roster and rules for this log").click()
    page.get_by_label("Or paste a roster").fill(roster)
    page.get_by_role("button", name="Check for fights").click()
    expect(page.locator(".verdict")).to_be_visible()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_dm_says_what_a_number_was(dm_page):
    dm_page.set_viewport_size(PHONE)
    upload(dm_page, "\n".join(BARE), ROSTER)
    assert fits(dm_page)
    dm_page.get_by_role("link", name="It is something else").click()
    dm_page.get_by_text("Change it").click()
    form = dm_page.locator(".one-fact .write")
    expect(form.get_by_label("Fighter", exact=True)).to_be_hidden()
    form.locator("[name=becomes]").select_option(label="HP left")
    expect(form.locator("[name=move]")).to_be_hidden()
    form.get_by_label("Number", exact=True).fill("15")
    assert fits(dm_page)
    form.get_by_role("button", name="Save").click()
    expect(dm_page.locator("#facts .confirmed")).to_contain_text("Suzume Enjouji's HP is 15")


def test_a_second_copy_leads_to_the_changed_die(dm_page):
    dm_page.set_viewport_size(PHONE)
    for name in ("raiden.txt", "kenta.txt"):
        upload(dm_page, (CASE / name).read_text("utf-8"), (CASE / "roster.yaml").read_text("utf-8"))
    dm_page.get_by_role("link", name="Compare them").click()
    expect(dm_page.locator("#differences mark").first).to_have_text("14")
    assert fits(dm_page)


def test_a_double_tap_makes_one_token_and_shows_it(dm_page):
    dm_page.goto("/account")
    dm_page.get_by_label("New token").fill("bot")
    dm_page.evaluate("""() => {
        const button = document.querySelector("[action$=tokens] button");
        button.click();
        setTimeout(() => button.click(), 5);
    }""")
    expect(dm_page.get_by_label("API token", exact=True)).to_be_visible()
    expect(dm_page.get_by_role("button", name="Revoke")).to_have_count(1)
