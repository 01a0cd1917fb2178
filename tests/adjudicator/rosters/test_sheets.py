"""Character sheets as forums post them."""

import pytest

from adjudicator.rosters.loading import load_roster, load_with_posts
from adjudicator.rosters.model import Ability, Character
from parser.errors import InputError

AOI = Character(
    name="Aoi Kaze",
    level=12,
    hp=40,
    cp=33,
    mods={"dex": 6, "wis": 8, "cha": -1},
    types=("wind", "water"),
    abilities=(Ability(name="Gale Born", applies_to=("wind",), attack=2, cp=-1),),
    knows=("Gust", "Suiton: Mist"),
)
FORMS = {
    "fields": """
Name: Aoi Kaze
Age: 17   Height: 160cm
Ryo: 2,400
Level: 12
HP: 31/40
Chakra: 33
DEX 22 (+6) WIS 26 (+8) CHA 8 (-1)
Elements: Fuuton (primary), Suiton
Abilities:
Gale Born - +2 ATK with Wind, and Wind costs 1 less CP.
Known jutsu: Gust, Suiton: Mist
""",
    "bbcode": """
[center][b][size=18]Aoi Kaze[/size][/b][/center]
[img]a.png[/img]
[b]Level:[/b] [s]11[/s] 12
[b]HP/CP:[/b] 40/33

[u]Attributes[/u]
Dexterity: 22 / +6
Wisdom: 26 / +8
Charisma: 8 / -1
[b]Chakra Nature:[/b] Wind Release & Water Release
[u]Passives[/u]
[list][*][b]Gale Born[/b]: All Fuuton jutsu cost 1 less CP and get +2 to hit.[/list]
[u]Jutsu[/u]
[list][*]Gust (D)
[*]Suiton: Mist
[/list]
[u]History[/u]
She left home with 12 HP to her name.
""",
    "markdown table": """
**Aoi Kaze** | Level 12 | Genin
> HP 40 • CP 33

| DEX | WIS | CHA | Level |
|---|---|---|---|
| +6 | +8 | -1 | 12 |

**Natures:** Wind / Water
## Abilities
*Gale Born*
Grants +2 to attack rolls with wind jutsu. Reduces the CP cost of wind jutsu by 1.

**Techniques:** Gust; Suiton: Mist
""",
    "prose": "Hi all. Aoi Kaze is a 17 year old genin, currently level 12. She has 40 hit points and 33 chakra. Her "
    "modifiers are +6 Dexterity, +8 Wisdom and -1 Charisma. She uses Wind and Water. Her Gale Born ability gives "
    "+2 ATK to wind jutsu and they cost 1 less. She knows Gust and Suiton: Mist. Thanks for reading!",
    "saved page": "<html><head><title>Level 1</title></head><body><div class='postprofile'>Bo<br>HP: 3</div><div>"
    "<b>Name:</b> Aoi Kaze<br><b>Level:</b> 12<table><tr><th>HP</th><td>40</td></tr><tr><th>CP</th><td>33</td></tr>"
    "<tr><td>DEX</td><td>22</td><td>+6</td></tr></table><p>WIS +8, CHA &minus;1</p><p>Element: Wind, Water</p>"
    "<ul><li>Gale Born: ATK +2, -1 CP (Wind only)</li></ul>Jutsu: Gust, Suiton: Mist</div>"
    "<div class='signature'>Level 99 HP 999</div></body></html>",
}
PAGE = f"""
Forum Index » Applications
Page 1 of 1

[APPROVED] Aoi Kaze - Genin of Suna
Posted by windy on Mar 3
{FORMS["fields"]}_________________
Main: Toshi, level 30

DM Hoshi
Posts: 455
Age: 31

Approved. Level 12 is fine.

Ren Oda
Genin of the Mist
lvl 7, hp 30, cp 25. str 1 dex 5
Ninken
Name: Pochi
HP: 15

Known jutsu:
Palm Wheel (B-Rank)
6 CP. Block rolled with DEX at +3.
"""


@pytest.mark.parametrize("form", FORMS)
def test_every_shape_gives_the_same_sheet(form):
    assert load_roster(FORMS[form]).characters == (AOI,)


def test_a_whole_page_gives_its_sheets_pets_and_jutsu_and_nothing_else():
    roster = load_roster(PAGE)
    assert roster.characters == (
        AOI,
        Character(name="Ren Oda", level=7, hp=30, cp=25, mods={"str": 1, "dex": 5}, knows=("Palm Wheel",)),
        Character(name="Pochi", hp=15, owner="Ren Oda"),
    )
    assert [(one.name, one.cp, one.defense) for one in roster.jutsu] == [("Palm Wheel", 6, "block")]


def reading(lines):
    [one] = load_with_posts(f"Name: Aoi\nLevel: 3\nHP: 20\n{lines}", "it")[1]
    return one


@pytest.mark.parametrize(
    ("stats", "mods", "doubt"),
    [
        ("STR 4 DEX 15", {"str": 4, "dex": 15}, None),
        ("Mods: STR 9 DEX 15", {"str": 9, "dex": 15}, None),
        ("STR 14 DEX 19 CON 12 CHA 8", {"str": 2, "dex": 4, "con": 1, "cha": -1}, "look like scores"),
        ("STR/DEX/CHA: +3/0/-1", {"str": 3, "dex": 0, "cha": -1}, None),
        ("STR 14, DEX 18\nModifiers: +2, +4", {}, "could be scores or modifiers"),
        ("Current HP: 12\nDEX +3", {"dex": 3}, None),
        ("STR 14 DEX 18", {}, "could be scores or modifiers"),
        ("DEX +3\nDEX +4", {"dex": 3}, "also gives DEX as 4; 3 was kept"),
    ],
)
def test_stats_that_are_not_plain_raise_a_doubt(stats, mods, doubt):
    read = reading(stats)
    assert read.entry.mods == mods
    assert doubt in read.doubts[0] if doubt else not read.doubts


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("+2 to all rolls", [{"attack": 2, "defense": 2}]),
        ("+2 ATK, +1 DEF (Ninjutsu)", [{"attack": 2, "defense": 1, "applies_to": ("ninjutsu",)}]),
        ("+2 when blocking", [{"defense": 2, "when": "blocking"}]),
        ("+3 DEF vs Genjutsu", [{"defense": 3, "applies_to": ("genjutsu",)}]),
        ("+1 ATK against Katon", [{"attack": 1, "when": "against Katon"}]),
        ("when she is under 15 HP she gets +2 ATK and +2 DMG", [{"attack": 2, "damage": 2, "when": "she is under 15 HP"}]),
        ("Active. 2 CP a round. +2 to attack and initiative", [{"active": True, "upkeep": 2, "attack": 2, "initiative": 2}]),
        ("Once per fight, +4 to a defense roll", [{"uses": 1, "defense": 4}]),
        ("may roll DEX instead of STR for kenjutsu", [{"stat": "dex", "applies_to": ("kenjutsu",)}]),
        ("+2 ATK with clan jutsu", [{"attack": 2, "when": "clan jutsu"}]),
        ("+2 ATK with fire, +1 DEF with water", [{"attack": 2, "applies_to": ("fire",)}, {"defense": 1, "applies_to": ("water",)}]),
    ],
)  # fmt: skip
def test_abilities_in_a_players_words(text, rows):
    entry = reading(f"Knack: {text}.").entry
    assert (entry.abilities, entry.unread) == (tuple(Ability(name="Knack", **row) for row in rows), ())


@pytest.mark.parametrize(
    "text", ["takes 2 extra DMG from Raiton", "when below 10 HP heals 2d6", "adds her DEX to damage", "enemies get -1 ATK"]
)  # fmt: skip
def test_an_ability_that_the_fields_cannot_hold_stays_unread(text):
    entry = reading(f"Abilities:\nKnack: {text}").entry
    assert (entry.hp, entry.abilities, entry.unread) == (20, (Ability(name="Knack"),), (f"Knack: {text}",))


@pytest.mark.parametrize("text", ["Jutsu: Gust, all academy jutsu", "Custom jutsu: Gust"])
def test_an_open_list_of_jutsu_allows_any(text):
    assert reading(text).entry.knows is None


def test_a_sheet_posted_again_takes_the_later_facts():
    read = reading("DEX +3\n\nName: Aoi\nLevel: 4\nHP: 25")
    assert (read.entry.level, read.entry.hp, read.entry.mods) == (4, 25, {"dex": 3})
    assert "more than once" in read.doubts[0]


def test_the_marks_are_the_words_that_were_used():
    read = reading("Age: 17\nKnack: +2 ATK, rerolls a 1")
    marked = [(read.post[mark.start : mark.end], mark.read) for mark in sorted(read.marks)]
    assert [words for words, was_read in marked if was_read] == ["Level: 3", "HP: 20", "Knack", "+2", "ATK"]
    assert [words for words, was_read in marked if not was_read] == ["rerolls a 1"]


def test_a_log_given_by_mistake_is_refused():
    turn = "Gust (D-Rank, 3 CP)\nAoi: Wisdom Check, Roll 1d20: 9 + Modifier: 8 = Total: 17\n"
    with pytest.raises(InputError, match="looks like a chat log"):
        load_roster(turn * 4)


def test_the_refusal_gives_examples_that_can_be_read():
    with pytest.raises(InputError) as refusal:
        load_roster("Welcome to the forum!\nPlease read the rules.")
    sheet, jutsu = str(refusal.value).split('"')[-4::2]
    assert load_roster(sheet).characters[0].mods == {"dex": 6}
    assert load_roster(jutsu).jutsu[0].damage == "1d6"


@pytest.mark.parametrize(
    "text", ["extends: elements\noptions: {hides: 2}", "name: ours\noptions:\n  ability_cap: 4"]
)
def test_house_rules_given_by_mistake_are_refused(text):
    with pytest.raises(InputError, match="holds house rules"):
        load_roster(text)
