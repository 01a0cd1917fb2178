from datetime import UTC, datetime

import pytest
from sqlalchemy import update

from ingest.store.fights import StoredFight
from ingest.store.search import PAGE_SIZE
from tests.web.fights import spar, store


@pytest.fixture
def night(idle_service, dm, player):
    """An open, a disputed, a settled and a clean fight; the last was added on 1 March at 23:30 UTC."""
    clean = spar("Gin", "Hana")
    clean.findings = []
    only_cap = spar("Émi", "Fuyu")
    del only_cap.findings[1]
    rows = [store(idle_service, fight)[0] for fight in (spar(), spar("Chie", "Aoi"), only_cap, clean)]
    player.post(f"/f/{rows[1].link_token}/disputes", finding="cap", comment="No.")
    dm.post(f"/fights/{rows[2].id}/ruling", finding="cap", verdict="upheld")
    with idle_service.db.write() as session:
        march = datetime(2026, 3, 1, 23, 30, tzinfo=UTC)
        session.execute(update(StoredFight).filter_by(id=rows[3].id).values(created_at=march))
    return rows


def first_names(page):
    return [title.split()[0] for title in page.texts(".fight-list .whole")]


def test_the_queue_is_searched_by_character_rule_date_and_state(dm, night):
    searches = {
        "": ["Émi", "Chie", "Aoi", "Gin"],
        "character=AO": ["Chie", "Aoi"],
        "character=émi": ["Émi"],
        "character=%25": [],
        "rule=late-counter": ["Chie", "Aoi"],
        "rule=late-counter&character=bun": ["Aoi"],
        "from=2026-03-01&to=2026-03-01": ["Gin"],
        "from=2026-03-02&to=2026-03-02": [],
        "from=2026-03-02&to=2026-03-02&zone=-60": ["Gin"],
        "state=open": ["Chie", "Aoi"],
        "state=disputed": ["Chie"],
        "state=settled": ["Émi"],
        "state=clean": ["Gin"],
    }
    assert {query: first_names(dm.get(f"/?{query}")) for query in searches} == searches


def test_the_next_fight_to_decide_is_a_disputed_one(dm, night):
    assert (
        dm.get(f"/fights/{night[2].id}").attribute(".page-head .primary", "href") == f"/fights/{night[1].id}"
    )


def test_pages_keep_the_search_and_miss_no_fight(dm, idle_service):
    for number in range(PAGE_SIZE + 2):
        store(idle_service, spar(f"Ninja{number}"))
    store(idle_service, spar())
    first = dm.get("/?character=ninja")
    second = dm.get(first.attribute("[rel=next]", "href"))
    assert sorted(first_names(first) + first_names(second)) == sorted(
        f"Ninja{n}" for n in range(PAGE_SIZE + 2)
    )


@pytest.mark.parametrize("query", ["page=-1", "page=x", "page=" + "9" * 30, "state=odd", "character=%00"])
def test_an_odd_address_still_gives_a_page(dm, fight, query):
    assert dm.get(f"/?{query}").text("h1") == "Fights"


def test_a_page_past_the_end_is_the_first(dm, fight):
    assert first_names(dm.get("/?page=9")) == ["Aoi"]


def test_a_bad_date_is_named(dm):
    assert "A date is written like" in dm.get("/?to=9999-12-31").text()


def test_an_empty_queue_says_what_to_do(dm):
    assert dm.get("/").texts(".empty .button") == ["Check a log", "Try a sample fight"]


def test_a_record_counts_only_upheld_findings(dm, night):
    dm.post(f"/fights/{night[0].id}/ruling", finding="cap", verdict="agreed")
    assert "2 fights, 0 upheld findings" in dm.get("/record?name=Aoi").text()
    dm.post(f"/fights/{night[1].id}/ruling", finding="late", verdict="upheld")
    page = dm.get("/record?name=Aoi")
    assert "2 fights, 1 upheld finding" in page.text()
    assert "Aoi countered after the roll." in page.text(".list")
