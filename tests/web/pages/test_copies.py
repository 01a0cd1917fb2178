"""A log that comes again: grown, as another player's copy, or under other rules."""

from pathlib import Path

import pytest

from adjudicator.rosters.loading import load_roster
from ingest.store.community import set_community_roster
from tests.ingest.databases import on_both_databases
from tests.waiting import settle
from tests.web.pages.test_corrections import DAMAGE_CAP, LINES, ROSTER, line_with
from web.pages.uploads import SAMPLE

CASE = Path(__file__).parents[3] / "fixtures" / "cases" / "copies"
CLIENT_LOG = (SAMPLE / "fight.txt").read_text("utf-8")


@pytest.fixture
def upload(dm, service):
    def send(text, roster=ROSTER, **fields):
        path = dm.post("/upload", text=text, roster_text=roster, **fields).response.history[0].location
        settle(service)
        return dm.get(path)

    return send


def fights(dm):
    return len(dm.get("/").texts(".fight-list .whole"))


@on_both_databases
@pytest.mark.parametrize("again", [CLIENT_LOG, "\n".join(LINES[3:])], ids=["grown", "another copy"])
def test_a_log_joins_the_known_fight_and_keeps_its_rulings(dm, upload, again):
    early = upload("".join(CLIENT_LOG.splitlines(True)[: line_with("ow. 15 HP")]))
    dm.submit(early, ".finding.violation .rule-on", verdict="upheld")
    later = upload(again)
    assert (later.path, fights(dm)) == (early.path, 1)
    assert "has joined it" in later.text("#joined") and "The copies agree" in later.text("#joined")
    assert "Upheld by Hoshi" in later.text(".ruling") and "knocked out" in later.text(".banner")
    assert "1 upheld finding." in dm.get("/record?name=Benkei Iwakura").text(".page-head")


def test_the_honest_copy_lifts_a_conviction_and_the_page_shows_the_die(dm, upload):
    forged, honest, roster = (
        (CASE / name).read_text("utf-8") for name in ("raiden.txt", "kenta.txt", "roster.yaml")
    )
    assert upload(forged, roster).text(".banner h2") == "1 violation"
    page = upload(honest, roster)
    assert not page.texts(".finding.violation") and "The copies differ" in page.text("#joined")
    assert page.text(".open-point b") == "Is the copy that clears Kenta Inuzuka the true one?"
    sides = dm.get(page.attribute(".finding .compare", "href"))
    assert sides.text("#differences h3") == "The dice differ"
    assert sides.texts("#differences .pair:not(.heads) mark")[:4] == ["14", "24", "4", "14"]


def test_a_copy_is_set_apart_or_deleted_and_goes_with_its_original(dm, upload, service):
    def logs():
        return [dm.get(link.attributes["href"]) for link in dm.get("/logs").tree.css(".whole")]

    for start in range(4):
        upload("\n".join(LINES[start:]))
    dm.submit(logs()[0], "[action$=apart]")
    dm.submit(logs()[1], "[action$=delete]")
    settle(service)
    assert (len(logs()), fights(dm)) == (3, 2)
    dm.submit(logs()[-1], "[action$=delete]")
    assert (len(logs()), fights(dm)) == (1, 1)


def test_another_fight_between_the_same_people_stays_its_own(dm, upload):
    folder = CASE.parents[1] / "fights" / "veterans"
    paths = {
        upload(log.read_text("utf-8-sig"), (folder / "roster.yaml").read_text("utf-8")).path
        for log in sorted(folder.glob("0*.txt"))
    }
    assert len(paths) == len(list(folder.glob("0*.txt"))) > 3
    assert "Joined" not in dm.get("/logs").text()


def test_a_log_pasted_again_under_other_rules_says_so(dm, upload):
    upload(CLIENT_LOG)
    assert "other rules" not in dm.post("/upload", text=CLIENT_LOG, roster_text=ROSTER).text()
    dm.post("/house-rules/edit", text="extends: elements\noptions: {total_cap: 12}", save="1")
    assert "goes by other rules" in dm.post("/upload", text=CLIENT_LOG, roster_text=ROSTER).text()


def test_the_sheets_that_came_with_a_copy_go_with_it(dm, upload, service):
    page = upload(CLIENT_LOG)
    upload("\n".join(LINES[1:]), ROSTER.replace("level: 16", "level: 30"))
    assert DAMAGE_CAP not in dm.get(page.path).texts(".finding h3")
    dm.submit(dm.get(dm.get("/logs").attribute(".whole", "href")), "[action$=delete]")
    settle(service)
    assert DAMAGE_CAP in dm.get(page.path).texts(".finding.violation h3")


def test_the_roster_that_came_with_a_log_can_be_had_back(dm, upload, service):
    page = upload(CLIENT_LOG)
    with service.db.write() as session:
        set_community_roster(session, load_roster(ROSTER.replace("level: 16", "level: 30")))
    for roster, convicts in (("", True), ("saved", False), ("sent", True)):
        assert page.tree.css(f"[name=roster] [value='{roster}']")
        dm.submit(page, "[action*=replay]", roster=roster)
        settle(service)
        page = dm.get(page.path)
        assert (DAMAGE_CAP in page.texts(".finding.violation h3")) == convicts
