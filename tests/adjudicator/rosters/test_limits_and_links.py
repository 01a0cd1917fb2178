"""Uses, upkeep, conditions, known jutsu and owners, in every form."""

import msgspec
import pytest

from adjudicator.rosters.index import Sheets
from adjudicator.rosters.links import loose_ends
from adjudicator.rosters.loading import dump_roster, load_roster, merge_rosters
from adjudicator.rosters.model import Ability, Character, Extra, Jutsu, Roster, Stun
from parser.errors import InputError
from tests.adjudicator.rosters.test_spreadsheets import as_csv, as_xlsx, refusal

EYE = Ability(name="Eye", initiative=2, upkeep=1, uses=2, when="calm, and dry")
AOI = Character(name="Aoi", complete=True, knows=("Grip", "Raiton: Arc"), abilities=(EYE,))
POCHI = Character(name="Pochi", owner="Aoi", knows=())
GRIP = Jutsu(
    name="Grip",
    cp=5,
    upkeep=2,
    uses=1,
    versus=("dodge",),
    stun=Stun(dc="roll"),
    extra=(Extra(when="the target is wet", damage="1d6"), Extra(when="hidden", attack=2)),
)
ROSTER = Roster(characters=(AOI, POCHI), jutsu=(GRIP,))
YAML = """
characters:
  - name: Aoi
    complete: yes
    knows: [Grip, Raiton: Arc]
    abilities: [{name: Eye, init: +2, upkeep: 1 CP a turn, uses: twice, when: "calm, and dry"}]
  - {name: Pochi, owner: Aoi, knows: []}
jutsu:
  - name: Grip
    cp: 5
    upkeep: 2
    uses: 1/fight
    versus: Dodge
    stun: {dc: roll}
    extra: [{when: the target is wet, damage: 1d6}, {when: hidden, attack: 2}]
"""
CHARACTERS = [
    ["Name", "Owner", "Complete", "Knows", "Ability", "Ability init", "Ability upkeep", "Ability uses", "Ability when"],
    ["Aoi", "", "yes", "Grip, Raiton: Arc", "Eye", 2, 1, 2, "calm, and dry"],
    ["Pochi", "Aoi", "no", "nothing"],
]  # fmt: skip
JUTSU = [
    ["Name", "CP", "Upkeep", "Uses", "Versus", "Stun DC", "Extra when", "Extra attack", "Extra damage"],
    ["Grip", 5, 2, "once", "dodge", "Roll", "the target is wet", "", "1d6"],
    ["", "", "", "", "", "", "hidden", 2, ""],
]
EXTRAS = "If the target is wet, +1d6 DMG. +2 ATK while hidden. Stun, DC is the attack roll."


@pytest.mark.parametrize(
    "files",
    [
        [YAML],
        [dump_roster(ROSTER)],
        [msgspec.json.encode(ROSTER)],
        [as_csv(CHARACTERS), as_csv(JUTSU)],
        [as_csv(CHARACTERS, delimiter="\t"), as_csv([*JUTSU[:2], ["grip", *JUTSU[2][1:]]], delimiter="\t")],
        [as_xlsx(Cast=CHARACTERS, Moves=JUTSU)],
    ],
    ids=["yaml", "written out", "json", "csv", "tsv", "xlsx"],
)
def test_every_form_gives_the_same_roster(files):
    assert merge_rosters(map(load_roster, files)) == ROSTER


@pytest.mark.parametrize(
    "post",
    [
        f"CP Cost) 5\nUses) Once per fight\nUpkeep) 2 CP/round\nVersus) Dodge\nPvP Effect) {EXTRAS}",
        f"CP Cost) 5 + 2 per round\nUses)\n1\nPvP Effect) Cannot be blocked, only dodged. {EXTRAS}",
        f"CP Cost) 5\nPvP Effect) Once per fight. 2 CP upkeep per round. Can only be dodged. {EXTRAS}",
    ],
)
def test_a_forum_post_gives_the_same_jutsu(post):
    assert load_roster(f"Name) Grip\n{post}").jutsu == (GRIP,)


@pytest.mark.parametrize(
    "line",
    [
        "Uses) Once per day",
        "Upkeep) 1 per clone",
        "Once per round",
        "Once per fight, unless stacked",
        "If the target is wet, +1d6",
        "If the target is wet, +2 ATK instead",
        "+2 ATK if hidden and stuns",
        "If hidden, +2 ATK for 3 rounds",
    ],
)
def test_less_than_plain_stays_unread(line):
    assert load_roster(f"Name) Move\nPvP Effect)\n{line}").jutsu == (Jutsu(name="Move", unread=(line,)),)


def test_a_description_may_speak_of_uses():
    assert load_roster("Name) Move\nRP Description) Handy.\nUses: scouting").jutsu == (Jutsu(name="Move"),)


@pytest.mark.parametrize("heading", ["Pierce", "DR", "CP max", "Rolled rounds"])
def test_a_sheet_that_the_first_release_read_is_not_refused_for_a_newer_field(heading):
    [jutsu] = load_roster(f"Name,Rank,Damage,{heading}\nJab,D,2,see the post").jutsu
    assert jutsu.unread == (f"{heading.title()}) see the post",)


def test_a_jutsu_sheets_own_columns_stay_unread():
    [jutsu] = load_roster("Name,Damage,Uses,Users,Owner,Extra\nJab,2,scouting,Aoi,Ren,Loud").jutsu
    assert jutsu.unread == ("Uses) scouting", "Users) Aoi", "Owner) Ren", "Extra) Loud")


@pytest.mark.parametrize("value", ["any", "[all]", "none", "[-]", '","', ""])
def test_only_a_deliberately_empty_list_knows_nothing(value):
    assert load_roster(f"characters:\n  - name: Aoi\n    knows: {value}").characters[0].knows is None


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        ("uses: 0", "(Grip, uses): 0 is out of range"),
        ("uses: once a day", '"once a day" is not a whole number'),
        ("upkeep: -1", "(Grip, upkeep): -1 is out of range"),
        ("versus: [doge]", 'did you mean "dodge"'),
        ("stun: {dc: rol}", 'neither a whole number nor "roll"'),
        ("extra: [{wehn: wet}]", 'did you mean "when"'),
    ],
)
def test_a_bad_value_is_named(field, cause):
    assert cause in refusal(f"jutsu:\n  - name: Grip\n    {field}")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Aoi,aoi,", '"Aoi" is given as its own owner'),
        ("Aoi,sparky,Sparky", '"Aoi" is given as its own owner'),
        ("Flea,Pochi,\nPochi,Aoi,\nAoi,Pochi,", '"Pochi" belongs to "Aoi", who belongs to "Pochi".'),
    ],
)
def test_owners_may_not_loop(rows, cause):
    assert cause in refusal(f"Name,Owner,Aliases\n{rows}")


def test_a_loop_across_rosters_is_refused_unless_a_later_entry_undoes_it():
    turned = load_roster("characters: [{name: Aoi, owner: Pochi}]")
    with pytest.raises(InputError, match="these rosters together: the owners form a loop"):
        merge_rosters([ROSTER, turned])
    assert merge_rosters([ROSTER, turned, load_roster("characters: [Pochi]")]).characters[0].owner == "Pochi"


def test_another_roster_may_supply_an_owner():
    pets = load_roster("characters: [{name: Tama, owner: Aoi}, {name: Flea, owner: Tama}]")
    assert list(loose_ends(pets, pets.characters)) == ['The owner of Tama, "Aoi", is not in the roster.']
    both = merge_rosters([pets, ROSTER])
    assert not list(loose_ends(both, both.characters))


def test_a_sheet_may_name_a_jutsu_by_some_of_its_words():
    roster = load_roster(
        "characters: [{name: Aoi, knows: [Hidden Mist, Fireball, 'Suiton: Whip']}]\n"
        "jutsu: [Hidden Mist Jutsu, 'Katon: Great Fireball', Whip, Mist Clone]"
    )
    known = Sheets(roster).known_to("Aoi") & {one.name for one in roster.jutsu}
    assert known == {"Hidden Mist Jutsu", "Katon: Great Fireball", "Whip"}
