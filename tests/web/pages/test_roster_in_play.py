"""The roster and the fights that it judges, through the real engine: drafts, offers and today's sheets."""

from pathlib import Path

import pytest

from adjudicator.rosters.loading import load_roster
from ingest.store.community import community_roster, set_community_roster
from tests.waiting import settle

CASUAL = Path(__file__).parents[3] / "fixtures" / "fights" / "casual" / "15.txt"
ROSTER = """
dms: [DM Sora]
characters: [{name: Aoi Kaze, level: 5, mods: {wis: 8}}, {name: Bunta Oda, mods: {dex: 5}}]
jutsu: [{name: Spark Lash, cp: 4, categories: [offensive], damage: 1d6}]
"""


def spar(number, wis=8, paid=4, tag="Spark Lash", other="Bunta Oda"):
    return f"""Aoi Kaze: *cracks a whip at Bunta* [{tag}, {paid} CP]
Aoi Kaze: Wisdom Check, Roll 1d20: {2 + number} + Modifier: {wis} = Total: {2 + number + wis}
{other}: *ducks*
{other}: Dexterity Check, Roll 1d20: 18 + Modifier: 5 = Total: 23
"""


class Table:
    def __init__(self, dm, service):
        self.dm, self.service = dm, service

    def play(self, text):
        log = self.dm.post("/upload", text=text).path
        settle(self.service)
        return self.dm.get(f"{log}?open=1") if log.startswith("/logs") else self.dm.get(log)

    def roster(self):
        with self.service.db.read() as session:
            return community_roster(session)

    def save(self, text):
        with self.service.db.write() as session:
            set_community_roster(session, load_roster(text))

    def offers(self):
        return self.dm.get("/roster").texts("#offers .changed")

    def send(self, report, form, **fields):
        self.dm.submit(report, form, **fields)
        settle(self.service)
        return self.dm.get(report.path)


@pytest.fixture
def table(dm, service):
    table = Table(dm, service)
    table.save(ROSTER)
    return table


def test_a_modifier_that_keeps_differing_is_offered_with_its_evidence_and_once(table):
    table.play(spar(1, wis=9))
    table.play("Ren: The other player's copy.\n" + spar(1, wis=9))
    assert table.offers() == []
    table.play(spar(2, wis=9))
    page = table.dm.get("/roster")
    assert table.offers() == ["Aoi Kaze: WIS 8 → 9 in 2 fights"]
    assert page.text("#offers").count("Modifier: 9") == 2
    assert table.dm.get(page.attribute("#offers a", "href").partition("#")[0]).status == 200
    table.dm.submit(page, "#offers form:has([name=accept])")
    assert table.roster().characters[-1].mods == {"wis": 9}
    assert table.offers() == []


def test_a_refused_offer_does_not_come_back(table):
    for number in (1, 2):
        table.play(spar(number, wis=9))
    table.dm.submit(table.dm.get("/roster"), "#offers form")
    table.play(spar(3, wis=9))
    assert (table.offers(), table.roster()) == ([], load_roster(ROSTER))


def test_a_newer_fight_that_agrees_with_the_sheet_withdraws_the_offer(table):
    for number, wis in enumerate((9, 9, 8)):
        table.play(spar(number, wis=wis))
    assert table.offers() == []


@pytest.mark.parametrize(
    ("change", "offers"),
    [
        ({"paid": 6}, ["Spark Lash: cost 4 → 6 in 2 fights"]),
        ({"paid": 2}, []),
        ({"tag": "Stone Fist"}, ["Stone Fist: cost 4 in 2 fights"]),
        ({"tag": "Spark Lsah"}, ["Spark Lash: also written as Spark Lsah in 2 fights"]),
        ({"other": "Bunta O."}, ["Bunta Oda: also written as Bunta O. in 2 fights"]),
    ],
)
def test_costs_and_spellings_are_offered_but_not_one_players_discount(table, change, offers):
    for number in (1, 2):
        table.play(spar(number, **change))
    assert table.offers() == offers


def test_a_report_names_its_drafts_and_filling_one_in_confirms_it(table):
    table.save("characters: []")
    report = table.play(CASUAL.read_text("utf-8"))
    log = report.attribute("[action*=replay]", "action").partition("/replay")[0]
    table.dm.submit(table.dm.post(f"{log}/draft"), "[action$=save]")
    assert not [one.name for one in table.roster().jutsu if " on " in one.name]
    report = table.send(report, "[action*=replay]", roster="saved")
    form = "#unchecked details:has(> summary .badge) > form:has([value=jutsu]):has([name=cp])"
    name = report.fields(form)["name"]
    report = table.send(report, form, cp="7")
    [jutsu] = (one for one in table.roster().jutsu if one.name == name)
    assert (jutsu.cp, jutsu.drafted, jutsu.unread) == (7, False, ())
    assert not report.tree.css(f'#unchecked form:has([value="{name}"]):has([name=cp])')


@pytest.mark.parametrize("change", ["removed", "renamed"])
def test_todays_sheets_leave_out_one_that_is_gone(table, change):
    report = table.play(spar(1, paid=4).replace("[Spark Lash, 4 CP]", "[Spark Lash, 0 CP]"))
    assert "listed at 4" in report.text()
    editor = table.dm.get("/roster/jutsu/edit?name=Spark Lash")
    if change == "removed":
        table.dm.submit(editor, "[action$=delete]")
    else:
        table.dm.submit(editor, "form.stack", name="Arc Whip", aliases="Spark Lash", cp="0", save="1")
    assert "listed at 4" not in table.send(report, "[action*=replay]", roster="saved").text()


def test_a_report_bears_the_title_of_its_house_rules(table):
    table.dm.post("/house-rules/edit", text="extends: elements\ntitle: Leaf <Arena> Rules", save="1")
    assert "Leaf <Arena> Rules" in table.play(spar(1)).text(".page-head")


@pytest.mark.parametrize(("scope", "offers"), [("", ["Stone Fist: cost 6 in 2 fights"]), ("fire", [])])
def test_a_discount_is_added_back_only_where_it_surely_applied(table, scope, offers):
    table.save(ROSTER.replace("level: 5", f"abilities: [{{name: Thrift, cp: -2, applies_to: [{scope}]}}]"))
    for number in (1, 2):
        table.play(spar(number, tag="Stone Fist"))
    assert table.offers() == offers
