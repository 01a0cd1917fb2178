import re

import pytest

from adjudicator.rosters.loading import load_roster
from adjudicator.rosters.model import Bonus, Dot, Extra, Jutsu, Penalty, Stun
from parser.errors import InputError

POST = """\
Approved earth jutsu

Name) Doton: Pebble Storm
Type) Ninjutsu
Rank) D
CP Cost) 4 CP
RP Description) The user kicks up stones.
They sting, and deal 9d9 DMG to pride.
PvP Effect) 1d6 DMG, 2 DR Pierce.
Special Note) Cannot be countered.

----------
Name) Wind Style: Second Breath
Type) Supplementary
CP Cost) 1 - 5
PvP Effect)
WIS Block.
Range) Self
Weather) Dry only
"""
JUTSU = (
    Jutsu(
        name="Doton: Pebble Storm",
        branch="ninjutsu",
        types=("earth",),
        rank="D",
        cp=4,
        damage="1d6",
        pierce=2,
        traits=("uncounterable",),
    ),
    Jutsu(
        name="Wind Style: Second Breath",
        types=("wind",),
        categories=("supplemental", "defensive"),
        stat="wis",
        defense="block",
        cp=1,
        cp_max=5,
        unread=("Weather) Dry only",),
    ),
)
LABEL = r"(?m)^(Name|Type|Rank|CP Cost|RP Description|PvP Effect|Special Note)\)"
SAVED = {
    "plain": POST,
    "utf-16": POST.replace("\n", "\r\n").encode("utf-16"),
    "bbcode": "[quote=Sora]\n" + re.sub(LABEL, r"[b]\1)[/b]", POST) + "[/quote]",
    "markdown": re.sub(LABEL, r"> **\1)**", POST),
    "colons": re.sub(LABEL, r"\1:", POST),
    "lower-case labels": re.sub(LABEL, lambda label: label[0].lower(), POST),
    "double spaced": POST.replace("\n", "\n\n"),
    "a heading like YAML's": "Jutsu:\n" + POST,
    "quoted in a reply": POST + POST.partition("\n")[2],
}


@pytest.mark.parametrize("form", SAVED)
def test_every_pasted_form_gives_the_same_jutsu(form):
    assert load_roster(SAVED[form]).jutsu == JUTSU


def test_a_post_that_lost_its_line_breaks():
    [jutsu] = load_roster("Name) Jab Type) Taijutsu CP Cost) 2 PvP Effect) 1d4 DMG").jutsu
    assert jutsu == Jutsu(name="Jab", branch="taijutsu", cp=2, damage="1d4")


@pytest.mark.parametrize("prefix", ["Fūton:", "Fuuton -", "FUTON", "Wind Release:", "wind style"])
def test_the_element_comes_from_the_prefix(prefix):
    assert load_roster(f"Name) {prefix} Gust").jutsu[0].types == ("wind",)


def test_an_element_elsewhere_in_the_name_is_no_type():
    assert load_roster("Name) Wind Up Punch").jutsu[0].types == ()


@pytest.mark.parametrize(
    ("effect", "facts"),
    [
        ("Deals 2d6 + 2 damage.", {"damage": "2d6+2"}),
        ("Heals 1d8 HP", {"heal": "1d8"}),
        ("1d6 DMG and 2 DMG per round for 3 rounds", {"damage": "1d6", "dot": Dot(damage=2, rounds=3)}),
        ("1d4 CP DoT for 2 rounds", {"dot": Dot(damage="1d4", rounds=2, pool="cp")}),
        ("Free Action) Adds +1 to ATK Roll", {"free_action": True, "bonus": Bonus(attack=1)}),
        ("+2 to ATK and DEF rolls for 3 rounds", {"bonus": Bonus(attack=2, defense=2), "active": "buff", "rounds": 3}),
        ("Target takes -2 to attack rolls for 1 round.", {"penalty": Penalty(attack=-2, rounds=1)}),
        ("Physical Stun - WIS vs Dodge.", {"stun": Stun(type="physical"), "stat": "wis", "versus": ("dodge",)}),
        ("Mental stun for 2 rounds, DC 18. INT vs. INT / WIS", {"stun": Stun(type="mental", rounds=2, dc=18, resist=("int", "wis")), "stat": "int"}),
        ("Dexterity Dodge; AoE", {"stat": "dex", "defense": "dodge", "traits": ("area",)}),
        ("WIS Block. +1 to WIS Roll vs Water Jutsu", {"stat": "wis", "defense": "block", "extra": (Extra(when="vs Water Jutsu", defense=1),)}),
        ("1d10 DMG + Physical Stun for 2 rounds. STR vs DC to break", {"damage": "1d10", "stun": Stun(type="physical", rounds=2, resist=("str",))}),
        ("Stuns. They can roll STR or CON against DC 16 each turn", {"stun": Stun(dc=16, resist=("str", "con"))}),
        ("1d6 DMG + 2 DoT for 3 rounds", {"damage": "1d6", "dot": Dot(damage=2, rounds=3)}),
        ("Adds 2 to attack rolls and 1d4 to damage", {"bonus": Bonus(attack=2, damage="1d4")}),
        ("1d6 DMG. -1 to ATK roll", {"damage": "1d6", "unread": ("-1 to ATK roll",)}),
        ("-2 ATK, -1 DEF. Lasts 2 rounds", {"penalty": Penalty(attack=-2, defense=-1, rounds=2)}),
        ("Rank Tai + 2 DMG", {"damage": 2}),
        ("INT vs INT / WIS", {"stat": "int", "versus": ("int", "wis")}),
        ("Dodge) WIS vs ATK", {"stat": "wis", "defense": "dodge"}),
        ("WIS Block VS Melee", {"stat": "wis", "defense": "block", "unchecked": ("WIS Block VS Melee",)}),
        ("Must be used after a hide - Adds +1 to ATK Roll", {"bonus": Bonus(attack=1), "unchecked": ("Must be used after a hide",)}),
        ("Mental stun for 1d3 rounds (DC 15, WIS or INT to resist)", {"stun": Stun(type="mental", dc=15, resist=("wis", "int")), "rolled_rounds": "1d3"}),
        ("Block with +2. +5 instead against Katon", {"defense": "block", "bonus": Bonus(defense=2), "extra": (Extra(when="against Katon", defense=3),)}),
        ("2d6 DMG (3d6 against clones)", {"damage": "2d6", "extra": (Extra(when="against clones", damage="1d6"),)}),
        ("A punch that does 1d6+1 damage with a +1 bonus to the attack roll", {"damage": "1d6+1", "bonus": Bonus(attack=1)}),
        ("Increases attack and damage by 2 for the next three rounds", {"bonus": Bonus(attack=2, damage=2), "active": "buff", "rounds": 3}),
        ("The target deals 2 less damage and has -1 ATK for 3 rounds", {"penalty": Penalty(attack=-1, damage=-2, rounds=3)}),
        ("Drains 3 CP per round for two rounds", {"dot": Dot(damage=3, rounds=2, pool="cp")}),
        ("Poison: 3 DMG/round, 4 rounds", {"dot": Dot(damage=3, rounds=4), "traits": ("poison",)}),
        ("2d8 + half STR mod DMG", {"damage": "2d8", "unread": ("2d8 + half STR mod DMG",)}),
        ("Buff lasting 2 rounds: +1 ATK and +3 DMG", {"active": "buff", "rounds": 2, "bonus": Bonus(attack=1, damage=3)}),
        ("Physically stuns for 2 rounds (DEX/CON, DC 12)", {"stun": Stun(type="physical", rounds=2, dc=12, resist=("dex", "con"))}),
        ("Stuns. Break with STR against the caster's roll", {"stun": Stun(dc="roll", resist=("str",))}),
        ("Stuns. Damage does not wake them. Stacks with other stuns", {"stun": Stun(), "traits": ("stun-holds", "stun-stacks")}),
        ("Stuns. Targets defend with CHA", {"stun": Stun(), "versus": ("cha",)}),
        ("1d4 DMG, or use as a Dodge with +2 DEF", {"damage": "1d4", "defense": "dodge", "bonus": Bonus(defense=2)}),
        ("For 3 CP it restores 1d8 HP", {"cp": 3, "heal": "1d8"}),
        ("Grants the user 3 DR for 2 rounds", {"dr": 3, "rounds": 2, "active": "buff"}),
        ("Ignores 2 points of DR. Rolled with DEX rather than WIS", {"pierce": 2, "stat": "dex"}),
        ("2 poison damage at the start of each of the target's next 3 turns", {"dot": Dot(damage=2, rounds=3), "traits": ("poison",)}),
        ("Counts as a hide. May be rolled to escape", {"traits": ("hide", "escape")}),
        ("1d4 DMG. Inflicts Bleed (2 DMG, 3 rounds)", {"damage": "1d4", "dot": Dot(damage=2, rounds=3)}),
        ("A sand clone that lasts for 4 rounds. 2 uses", {"active": "clone", "rounds": 4, "uses": 2}),
        ("Burn, 2 per round for 2 rounds", {"dot": Dot(damage=2, rounds=2)}),
        ("1d6 DMG, and if it rains they slip", {"damage": "1d6", "unread": ("if it rains they slip",)}),
        ("1d6 DMG. 2d6 DMG.", {"damage": "1d6", "unread": ("2d6 DMG",)}),
        ("1d6 DMG\nOn a crit:\nPhysical stun", {"damage": "1d6", "unread": ("On a crit:", "Physical stun")}),
    ],
)  # fmt: skip
def test_plain_mechanics_are_read(effect, facts):
    assert load_roster(f"Name) Move\nPvP Effect) {effect}").jutsu == (Jutsu(name="Move", **facts),)


@pytest.mark.parametrize(
    "effect",
    [
        "If the target is wet, 2d6 DMG",
        "2d6 DMG, if the target is wet",
        "1d6 DMG per clone",
        "1d6 or 2d6 DMG",
        "1 - 5 DMG",
        "1-5 DMG",
        "Not a free action",
        "Cannot be blocked or dodged",
        "The user takes 1d4 damage",
        "Allies gain +2 ATK for 2 rounds",
        "The target loses 2 DR",
        "Grants 2 DR against fire",
        "If they fail to break out, 2d6 DMG",
        "Three d6 plus two damage",
        "Destroys 2 DR",
        "A clone is destroyed by this",
        "Target takes 1d6 damage on their next turn",
        "Prevents them from using an escape jutsu",
        "25% chance to stun",
        "Does not stun",
        "WIS vs DC to shake off a genjutsu",
        "On a crit, burns for 1d6 for 2 rounds",
        "Targets are wet for 2 rounds",
        "99999d6 DMG",
    ],
)
def test_anything_less_than_plain_is_kept_whole_and_never_guessed(effect):
    assert load_roster(f"Name) Move\nPvP Effect) {effect}").jutsu == (Jutsu(name="Move", unread=(effect,)),)


@pytest.mark.parametrize(
    ("cost", "facts"),
    [
        ("2 per clone (max 3)", {"cp": 2, "cp_per": "clone"}),
        ("3 + 1 per round maintained (Per Clone)", {"cp": 3, "upkeep": 1, "cp_per": "clone"}),
        ("5 Cp, 1 Cp/round", {"cp": 5, "upkeep": 1}),
        ("2 per round", {"upkeep": 2}),
        ("4 (upkeep 1)", {"cp": 4, "upkeep": 1}),
        ("4-8 CP", {"cp": 4, "cp_max": 8}),
        ("3 x level", {"unread": ("CP Cost) 3 x level",)}),
    ],
)
def test_costs_as_posts_give_them(cost, facts):
    assert load_roster(f"Name) Move\nCP Cost) {cost}").jutsu == (Jutsu(name="Move", **facts),)


def test_a_list_takes_its_ranks_from_its_headings():
    page = "Fire jutsu\n\nC-Rank\n- Ember Shot (3 CP): 1d8 fire damage.\n- Flame Whip - 5 CP - 2d6 DMG\nB-Rank\n- Ash Cloud | 7 CP | AoE, 2d6 damage"
    read = [(one.name, one.rank, one.cp, one.damage) for one in load_roster(page).jutsu]
    assert read == [
        ("Ember Shot", "C", 3, "1d8"),
        ("Flame Whip", "C", 5, "2d6"),
        ("Ash Cloud", "B", 7, "2d6"),
    ]


def test_a_jutsu_told_in_words_alone_does_not_pass_for_one_that_does_nothing():
    [jutsu] = load_roster("Sand Coffin (B-Rank ninjutsu, 8 CP)\nSand closes round the victim.").jutsu
    assert jutsu == Jutsu(
        name="Sand Coffin", branch="ninjutsu", rank="B", cp=8, unread=("Sand closes round the victim",)
    )


def test_a_post_that_lost_its_name_is_refused():
    with pytest.raises(InputError, match="Line 4 of the roster: a second jutsu seems to start here"):
        load_roster("Name) Jab\nRank) D\n\nRank) C\nPvP Effect) 3d6 DMG")
