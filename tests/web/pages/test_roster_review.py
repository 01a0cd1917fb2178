"""Forum pages on their way into the roster."""

from io import BytesIO

import pytest

from adjudicator.rosters.loading import load_roster
from ingest.store.community import community_roster
from tests.dicefight.test_roster_cases import FOLDER

PAGE = """
Name: Aoi Kaze
Age: 17
Level: 12
HP: 40
DEX 22 (+6)
Gale Born - +2 ATK with Wind

Name) Fuuton: Gust
CP Cost) 3
PvP Effect) 1d6 DMG. Half damage to <i>stone</i> & clay.
"""


@pytest.fixture
def saved(idle_service):
    def read():
        with idle_service.db.read() as session:
            return community_roster(session)

    return read


def paste(dm, text=PAGE):
    return dm.post("/roster/import", roster_text=text)


def test_each_post_stands_beside_its_facts_with_the_doubtful_first(dm, saved):
    page = paste(dm)
    assert page.texts(".reading h2") == ["Fuuton: Gust", "Aoi Kaze"]
    assert page.texts(".post mark:not(.read)") == ["Half damage to <i>stone</i> & clay"]
    assert {"1d6 DMG", "Level: 12", "DEX 22 (+6)"} <= set(page.texts(".post mark.read"))
    assert "Age: 17" in page.texts(".post")[1] and "17" not in page.fields("#review").values()
    assert page.fields("#review")["1:abilities.0.attack"] == "2"
    assert not saved().characters


@pytest.mark.parametrize("name", ["sheets.txt", "jutsu-posts.txt"])
def test_confirming_all_saves_just_what_was_read(dm, saved, name):
    data = (FOLDER / name).read_bytes()
    dm.submit(dm.post("/roster/import", roster=(BytesIO(data), name)), "#review", confirm="all")
    read = load_roster(data)
    for kind in ("characters", "jutsu"):
        assert {one.name: one for one in getattr(saved(), kind)} == {
            one.name: one for one in getattr(read, kind)
        }


def test_confirming_one_keeps_the_edits_of_the_rest(dm, saved):
    edits = {"0:unread": "", "0:pierce": "2", "1:level": "13", "1:abilities.1.name": "Quick"}
    rest = dm.submit(paste(dm), "#review", confirm="0", **edits)
    assert [(one.pierce, one.unread) for one in saved().jutsu] == [(2, ())] and not saved().characters
    assert rest.texts(".reading h2") == ["Aoi Kaze"]
    assert dm.submit(rest, "#review", confirm="0").path == "/roster"
    [aoi] = saved().characters
    assert (aoi.level, [one.name for one in aoi.abilities]) == (13, ["Gale Born", "Quick"])


def test_only_the_plain_ones_can_be_confirmed_and_the_rest_left_out(dm, saved):
    dm.submit(dm.submit(paste(dm), "#review", confirm="plain"), "#review", drop="0")
    assert (len(saved().characters), len(saved().jutsu)) == (1, 0)


def test_a_bad_edit_stays_on_the_page_and_holds_up_nothing_else(dm, saved):
    page = dm.submit(paste(dm), "#review", confirm="all", **{"1:level": "high"})
    assert "level" in page.text(".reading [role=alert]") and page.fields("#review")["0:level"] == "high"
    assert (len(saved().characters), len(saved().jutsu)) == (0, 1)


def test_an_updated_page_shows_what_would_change_and_spares_the_dms_edits(dm, saved):
    dm.submit(paste(dm), "#review", confirm="all", **{"0:unread": "", "1:aliases": "aoi_7"})
    assert "Nothing would change" in paste(dm).text()
    page = paste(dm, PAGE.replace("Level: 12", "Level: 14"))
    assert page.texts(".changed .chip") == ["Level 12 → 14"]
    dm.submit(page, "#review", confirm="all")
    assert (saved().characters[0].aliases, saved().jutsu[0].unread) == (("aoi_7",), ())


def test_an_entry_saved_meanwhile_is_not_replaced_unseen(dm, saved):
    page = paste(dm)
    dm.post("/roster/characters/edit", name="Aoi Kaze", level="20", save="1")
    again = dm.submit(page, "#review", confirm="all")
    assert "Level 20 → 12" in again.texts(".chip") and saved().characters[0].level == 20
    dm.submit(again, "#review", confirm="all")
    assert saved().characters[0].level == 12


def test_what_cannot_be_read_gets_an_example_and_is_kept(dm):
    page = paste(dm, "Welcome to the forum!")
    assert "Level: 12" in page.text("[role=alert]")
    assert page.fields("main form")["roster_text"] == "Welcome to the forum!"


def test_entries_with_no_name_wait_to_be_named(dm, saved):
    nameless = "kit wrote:\nLevel: 7\nHP: 21\n\nren wrote:\nLevel: 9\nHP: 30\n"
    page = dm.submit(paste(dm, nameless + PAGE), "#review", confirm="all")
    assert page.texts(".reading h2") == ["No name", "No name"]
    dm.submit(page, "#review", confirm="all", **{"0:name": "Kit", "1:name": "Ren"})
    assert {one.name: one.level for one in saved().characters} == {"Aoi Kaze": 12, "Kit": 7, "Ren": 9}


def test_an_upload_says_what_its_own_roster_left_out(dm):
    page = dm.post("/upload", text="Aoi Kaze: hello\nRen: hi", roster_text=f"Level: 7\nHP: 21\n{PAGE}")
    assert "An entry of the pasted roster was left out" in page.text()
