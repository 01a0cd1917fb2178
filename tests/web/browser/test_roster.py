from playwright.sync_api import expect

from tests.web.pages.test_roster_review import PAGE


def test_a_dropped_page_is_checked_edited_and_confirmed(dm_page):
    page = dm_page
    page.goto("/roster/import")
    dropped = page.evaluate_handle(
        "text => { const all = new DataTransfer(); all.items.add(new File([text], 'a.txt')); return all; }",
        PAGE,
    )
    page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Level").fill("13")
    page.keyboard.press("Enter")
    expect(page.locator("[name='1:level'][value='13']")).to_be_visible()
    expect(page.locator(".reading")).to_have_count(2)
    page.get_by_role("button", name="Confirm all").click()
    page.goto("/roster")
    expect(page.locator(".figures dd").first).to_have_text("13")
