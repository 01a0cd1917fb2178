import pytest

from ingest.store.community import community_roster, community_rules_text

SHEET = "Name: Aoi Kaze\nLevel: 12\nHP: 40 / CP: 33\nDEX 22 (+6) WIS 26 (+8)\n"


def step(page):
    return page.texts(".first-visit [aria-current]")


def onward(dm, page):
    return dm.get(page.attribute(".first-visit .button", "href"))


def test_the_rulebook_leads_to_the_sheets_and_those_to_the_first_log(dm, idle_service):
    page = dm.get("/welcome")
    assert step(page) == ["Rulebook"]
    page = dm.submit(page, ".readings", book="narutoverse")
    assert step(page) == ["Sheets"]
    page = dm.submit(dm.submit(page, "main form", roster_text=SHEET), "#review", confirm="all")
    assert page.text(".first-visit .button") == "Continue to the first log"
    page = onward(dm, page)
    assert step(page) == ["First log"]
    dm.submit(page, "#upload", text="Aoi Kaze: *bows*\nRen: *bows back*")
    assert step(dm.get("/upload")) == step(dm.get("/roster")) == []
    with idle_service.db.read() as session:
        assert [one.name for one in community_roster(session).characters] == ["Aoi Kaze"]
        assert "narutoverse" in community_rules_text(session)


def test_each_step_can_be_skipped(dm):
    page = dm.get("/welcome")
    for title in ("Rulebook", "Sheets", "First log"):
        assert (step(page), page.text(".first-visit .button")) == ([title], "Skip this step")
        page = onward(dm, page)
    assert page.path == "/"
    assert step(dm.get("/upload")) == []


@pytest.mark.parametrize("path", ["/roster/import", "/upload"])
def test_a_sheet_or_log_that_is_refused_stays_on_its_step(dm, path):
    dm.get("/welcome")
    page = dm.get(path)
    refused = dm.post(path)
    assert refused.status == 400
    assert step(refused) == step(page) != []
