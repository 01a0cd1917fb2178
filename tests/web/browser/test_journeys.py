from playwright.sync_api import expect

from ingest.store.accounts import create_setup_link
from tests.web.desk import PASSWORD
from web.pages.uploads import SAMPLE

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "color_scheme": "dark"}
LOG_TEXT = (SAMPLE / "fight.txt").read_text("utf-8")


def clipboard(page):
    expect(page.locator(".toast")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def open_sample(page):
    page.get_by_role("button", name="Try a sample fight").click()
    expect(page.get_by_role("heading", name="2 violations")).to_be_visible()


def test_a_dm_goes_from_first_start_to_an_overruled_finding(visit, service):
    with service.db.write() as session:
        token = create_setup_link(session)
    page = visit(f"/setup/{token}")
    page.get_by_label("Name").fill("Hoshi")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.get_by_role("button", name="Continue").click()
    page.get_by_role("link", name="Skip this step").click()
    open_sample(page)
    expect(page.get_by_text("Only this computer can open")).to_be_visible()

    finding = page.get_by_role("article").filter(has_text="Too much bonus in all")
    finding.get_by_label("Reason").fill("We play with a higher cap on festival nights.")
    page.keyboard.press("Enter")  # must not choose a verdict
    finding.get_by_role("button", name="Overrule").click()
    expect(finding).to_contain_text("Overruled by Hoshi")
    expect(finding).to_be_in_viewport()
    expect(page.get_by_role("heading", name="1 violation,")).to_be_attached()


def test_a_player_goes_from_link_to_dispute_on_a_phone(visit, dm_page):
    open_sample(dm_page)
    dm_page.get_by_role("button", name="Copy player link").click()
    page = visit(clipboard(dm_page), **PHONE)
    finding = page.get_by_role("article").filter(has_text="Too much bonus damage")
    expect(finding.locator("mark").first).to_be_visible()
    finding.get_by_text("Dispute this").tap()
    finding.get_by_label("What did the report get wrong?").fill("I levelled up <b>last week</b>.")
    finding.get_by_role("button", name="Send to the DMs").tap()
    expect(finding).to_contain_text("Waiting for a DM")

    dm_page.reload()
    expect(dm_page.get_by_role("link", name="Disputes 1")).to_be_visible()
    expect(dm_page.get_by_text("I levelled up <b>last week</b>.")).to_be_visible()
    dm_page.get_by_label("Your answer").fill("Send me the new sheet.")
    dm_page.keyboard.press("Enter")
    expect(dm_page.get_by_text("Hoshi answered")).to_be_visible()
    page.reload()
    expect(finding).to_contain_text("Send me the new sheet.")


def test_a_report_is_copied_for_discord_by_keyboard(visit, fight):
    page = visit(f"/f/{fight.link_token}")
    page.get_by_text("Export").focus()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    assert clipboard(page).startswith("**Aoi vs Bunta**")


def test_dropped_files_survive_an_error_and_are_followed_to_done(dm_page):
    page = dm_page
    page.get_by_role("link", name="Check a log").click()
    page.wait_for_load_state()
    dropped = page.evaluate_handle(
        """logs => {
            const dragged = new DataTransfer();
            logs.forEach((text, number) => dragged.items.add(new File([text], `night${number}.txt`)));
            return dragged;
        }""",
        [LOG_TEXT, LOG_TEXT.replace("Suzume", "Hibari")],
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    page.get_by_text("Roster and rules for this log").click()
    page.get_by_label("Or paste a roster").fill("characters:\n  - name: Aoi\n    level: high")
    page.get_by_role("button", name="Check for fights").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 3")
    page.get_by_label("Or paste a roster").clear()
    page.get_by_role("button", name="Check for fights").click()
    expect(page.get_by_text("2 of 2 finished")).to_be_visible()
    expect(page.get_by_text("1 fight")).to_have_count(2)


def test_a_pet_and_a_conditional_bonus_are_entered_and_kept(dm_page):
    page = dm_page
    page.goto("/roster/characters/edit")
    page.get_by_label("Name", exact=True).fill("Pochi")
    page.get_by_label("Owner").fill("Pochi")
    page.get_by_label("Every ability and item is listed").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("its own owner")
    page.get_by_label("Owner").fill("Aoi")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Pochi").click()
    expect(page.get_by_label("Every ability and item is listed")).to_be_checked()
    page.goto("/roster/jutsu/edit")
    page.get_by_label("Name", exact=True).fill("Arc")
    extra = page.get_by_role("group", name="Extra bonus 2")
    extra.get_by_label("When").fill("the target is wet")
    extra.get_by_label("Damage").fill("1d6")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Arc").click()
    expect(page.get_by_role("group", name="Extra bonus 1").get_by_label("Damage")).to_have_value("1d6")


def test_every_page_fits_a_phone_and_labels_its_controls(dm_page):
    page = dm_page
    open_sample(page)
    paths = [page.url, page.get_by_role("link", name="Misread?").first.get_attribute("href")]
    paths += [
        page.get_by_role("link", name=name).get_attribute("href") for name in ("Sample fight", "See what")
    ]
    paths += ["/", "/logs", "/upload", "/account", "/sharing", "/record?name=Suzume+Enjouji", "/channels"]
    paths += ["/roster", "/roster/import", "/roster/characters/edit", "/roster/jutsu/edit"]
    paths += ["/rules", "/rules/late-counter", "/house-rules", "/house-rules/edit", "/welcome"]
    page.set_viewport_size(PHONE["viewport"])
    for path in paths:
        page.goto(path)
        expect(page.get_by_role("heading", level=1)).to_have_count(1)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"], path
        unlabelled = page.evaluate(
            """[...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
                .filter(field => !field.labels.length && !field.ariaLabel).map(field => field.name)"""
        )
        assert unlabelled == [], path
