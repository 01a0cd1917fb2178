from io import BytesIO

import pytest

from adjudicator.rosters.loading import load_roster
from ingest.store.community import community_roster

ROSTER = """
dms: [DM Hoshi]
characters:
  - name: Aoi Minase
    aliases: ["Aoi, the Spark", aoi_7]
    level: 12
    hp: 40
    cp: 0
    mods: {wis: 10, cha: -1}
    types: [lightning]
    crit_range: 19
    rank_damage: 1d6
    drafted: true
    complete: true
    knows: [Spark Lash, "Ready, Steady"]
    abilities:
      - {name: Live Wire, active: true, applies_to: [lightning, ninjutsu], damage: 1d4, cp: -1, stat: dex}
      - {name: Steady, defense: 2, traits: [basic-attack-bonus]}
      - {name: Poise, initiative: 2, upkeep: 1, uses: 3, when: "calm, and dry"}
  - {name: Pochi, owner: aoi_7, knows: [], unread: ["Nose: smells, at times"]}
jutsu:
  - name: "Raiton: Spark Lash"
    branch: ninjutsu
    categories: [offensive, defensive]
    rank: C
    cp: 4
    free_action: true
    defense: block
    active: buff
    rounds: 2
    damage: 2d6+2
    bonus: {attack: 2}
    dot: {damage: 2, rounds: 3, pool: cp}
    stun: {type: physical, rounds: 2, dc: 18, resist: [str, con]}
    penalty: {attack: -2, rounds: 2}
    versus: [int, dodge]
    uses: 1
    upkeep: 2
    extra: [{when: the target is wet, attack: 1, damage: 1d6}, {defense: 2}, {when: at night}]
    traits: [uncounterable, area]
    cp_max: 9
    cp_per: lash
    pierce: 2
    dr: 1
    rolled_rounds: 1d4
    unchecked: ["Only outdoors, by day"]
    unread: ["Arcs to a second target, if wet."]
  - {name: Numbing Touch, stun: yes}
  - {name: Shadow Grip, stun: {dc: roll, resist: []}}
"""


@pytest.fixture
def saved(idle_service):
    def read():
        with idle_service.db.read() as session:
            return community_roster(session)

    return read


def bring_in(dm, text=ROSTER):
    return dm.submit(dm.post("/roster/import", roster_text=text), "[action$=save]")


def test_an_import_is_previewed_before_it_is_saved(dm, saved):
    preview = dm.post("/roster/import", roster=(BytesIO(ROSTER.encode()), "ours.yaml"))
    assert preview.texts(".list .badge") == ["New", "Draft", "New", "New", "New", "New"]
    assert "Arcs to a second target" in preview.texts(".notice.warning")[-1]
    assert not saved().characters
    dm.submit(preview, "[action$=save]")
    assert saved() == load_roster(ROSTER)
    assert load_roster(dm.get("/roster/roster.yaml").html) == saved()


def test_the_preview_shows_only_what_changes(dm):
    bring_in(dm)
    preview = dm.post("/roster/import", roster_text=ROSTER.replace("level: 12", "level: 13"))
    assert preview.texts(".changed .chip") == ["Level 12 → 13"]


def test_a_roster_with_a_mistake_is_kept_and_its_line_named(dm):
    wrong = ROSTER.replace("level: 12", "level: high")
    page = dm.post("/roster/import", roster_text=wrong)
    assert "Line 6" in page.text("[role=alert]") and "level" in page.text("[role=alert]")
    assert page.fields("main form")["roster_text"] == wrong


@pytest.mark.parametrize(
    "entry",
    [
        "characters/edit?name=Aoi Minase",
        "jutsu/edit?name=Raiton: Spark Lash",
        "jutsu/edit?name=Numbing Touch",
        "jutsu/edit?name=Shadow Grip",
        "characters/edit?name=Pochi",
    ],
)
def test_saving_an_untouched_form_loses_nothing(dm, saved, entry):
    bring_in(dm)
    assert "is saved" in dm.submit(dm.get(f"/roster/{entry}"), "form.stack", save="1").text()
    assert sorted(saved().characters, key=lambda one: one.name) == list(load_roster(ROSTER).characters)
    assert set(saved().jutsu) == set(load_roster(ROSTER).jutsu)


def test_an_edit_is_previewed_then_saved_under_its_new_name(dm, saved):
    bring_in(dm)
    changes = {"name": "Aoi Kaze", "drafted": None, "abilities.3.name": "Quick"}
    preview = dm.submit(dm.get("/roster/characters/edit?name=aoi_7"), "form.stack", **changes)
    assert "Not saved yet" in preview.text() and saved().characters[0].name == "Aoi Minase"
    dm.submit(preview, "form.stack", save="1")
    [_, aoi] = saved().characters
    assert (aoi.name, aoi.drafted, aoi.abilities[3].name) == ("Aoi Kaze", False, "Quick")


def test_sheets_follow_an_entry_that_is_renamed(dm, saved):
    bring_in(dm)
    dm.submit(dm.get("/roster/jutsu/edit?name=Raiton: Spark Lash"), "form.stack", name="Arc Whip", save="1")
    dm.submit(dm.get("/roster/characters/edit?name=Aoi Minase"), "form.stack", aliases="", save="1")
    pochi, aoi = saved().characters
    assert (pochi.owner, aoi.knows) == ("Aoi Minase", ("Arc Whip", "Ready, Steady"))


def test_a_loop_of_owners_is_refused_in_the_editor_and_on_import(dm, saved):
    bring_in(dm)
    edited = dm.submit(
        dm.get("/roster/characters/edit?name=Aoi Minase"), "form.stack", owner="pochi", save="1"
    )
    imported = dm.post("/roster/import", roster_text="characters: [{name: aoi_7, owner: Pochi}]")
    assert all("owners form a loop" in page.text("[role=alert]") for page in (edited, imported))
    assert saved() == load_roster(ROSTER)


def test_a_name_that_leads_nowhere_is_saved_with_a_warning(dm, saved):
    bring_in(dm)
    dm.post("/roster/characters/edit", name="Tama", owner="Nobody", knows="Spark Lsah", save="1")
    assert dm.get("/roster/characters/edit?name=Tama").texts("p.notice.warning") == [
        'The owner of Tama, "Nobody", is not in the roster.',
        'Tama knows "Spark Lsah", which is not in the roster; did you mean "Raiton: Spark Lash"?',
    ]


def test_a_bad_field_is_named_and_the_form_is_kept(dm, saved):
    page = dm.submit(dm.get("/roster/jutsu/edit"), "form.stack", name="Pebble", damage="lots", save="1")
    assert "damage" in page.text("[role=alert]") and "lots" in page.text("[role=alert]")
    assert page.fields("form.stack")["name"] == "Pebble"
    assert not saved().jutsu


def test_a_new_entry_cannot_overwrite_an_old_one(dm):
    bring_in(dm)
    assert "already has" in dm.post("/roster/characters/edit", name="aoi minase", save="1").text()


def test_entries_are_found_and_removed(dm):
    bring_in(dm)
    assert dm.get("/roster/jutsu?q=lash").texts(".whole") == ["Raiton: Spark Lash"]
    page = dm.submit(dm.get("/roster/jutsu/edit?name=Numbing Touch"), "[action$=delete]")
    assert page.texts(".whole") == ["Raiton: Spark Lash", "Shadow Grip"]


def test_dms_names_are_saved(dm, saved):
    dm.post("/roster/dms", names="DM Hoshi\r\n\r\n Narrator ")
    assert saved().dms == ("DM Hoshi", "Narrator")


def test_the_offered_spreadsheet_imports(dm):
    sheet = dm.get("/roster/jutsu.xlsx").response.data
    assert dm.post("/roster/import", roster=(BytesIO(sheet), "jutsu.xlsx")).text("h1") == "Preview the import"


def test_of_two_tabs_the_second_save_is_told_of_the_first(dm, saved):
    bring_in(dm)
    first, second = (dm.get("/roster/characters/edit?name=Aoi Minase") for _ in range(2))
    dm.submit(first, "form.stack", level="13", save="1")
    told = dm.submit(second, "form.stack", hp="45", save="1")
    assert (told.status, told.texts(".changed .chip")) == (409, ["Level 13 → 12", "HP 40 → 45"])
    assert (saved().characters[-1].level, saved().characters[-1].hp) == (13, 40)
    dm.submit(told, "form.stack", level="13", save="1")
    assert (saved().characters[-1].level, saved().characters[-1].hp) == (13, 45)


def test_an_old_preview_does_not_undo_a_later_edit(dm, saved):
    bring_in(dm)
    preview = dm.post("/roster/import", roster_text=ROSTER.replace("hp: 40", "hp: 45"))
    dm.submit(dm.get("/roster/characters/edit?name=Aoi Minase"), "form.stack", level="13", save="1")
    assert "Level 13 → 12" in dm.submit(preview, "[action$=save]").texts(".chip")
    assert saved().characters[-1].level == 13


def test_an_old_list_of_dms_drops_nobody(dm, saved):
    first, second = dm.get("/roster"), dm.get("/roster")
    dm.submit(first, "[action$=dms]", names="DM Hoshi")
    dm.submit(second, "[action$=dms]", names="Narrator")
    assert saved().dms == ("DM Hoshi", "Narrator")


@pytest.mark.parametrize(
    ("kind", "name", "aliases"),
    [("characters", "Tama", "pochi"), ("jutsu", "Jab", "Shadow Grip"), ("characters", "pochi_2", "")],
)
def test_a_name_means_only_one_entry(dm, saved, kind, name, aliases):
    bring_in(dm, ROSTER.replace("{name: Pochi,", "{name: Pochi, aliases: [pochi_2],"))
    before = saved()
    page = dm.post(f"/roster/{kind}/edit", name=name, aliases=aliases, save="1")
    assert "already means" in page.text("[role=alert]") and saved() == before


def test_an_imported_alias_that_is_anothers_name_is_pointed_out(dm):
    page = dm.post("/roster/import", roster_text="characters: [{name: Aoi, aliases: [Ren]}, {name: Ren}]")
    assert page.text(".notice.warning") == '"Ren" is an alias of Aoi, but already means Ren.'
