"""The same facts in other hands: prose, headings over lists, tables and decorated templates."""

import pytest
from msgspec.structs import replace

from adjudicator.rosters.loading import load_roster, load_with_posts
from adjudicator.rosters.model import Ability, Character, Jutsu
from parser.errors import InputError

LANCE = Jutsu(
    name="Ember Lance",
    branch="ninjutsu",
    types=("fire",),
    categories=("offensive",),
    rank="C",
    cp=5,
    damage="2d6",
)
EMI = Character(name="Emi Sato", level=10, hp=33, cp=40, mods={"cha": -1}, types=("fire",))
SHEET = "Name: Emi Sato\nLevel: 10\nHP: 33\nCP: 40\nElement: Fire\nCHA 8 (-1)\n"


@pytest.mark.parametrize(
    "page",
    [
        "Ember Lance is a C-rank offensive fire ninjutsu costing 5 chakra. It deals 2d6 damage.",
        "kit wrote:\ni'd like a C rank fire ninjutsu called Ember Lance. offensive, 5 cp, does 2d6",
        "After that comes Ember Lance, an offensive C-rank Fire ninjutsu. It costs five chakra and deals 2d6 damage.",
        "Could I get Ember Lance approved? It would be a C rank offensive fire ninjutsu for 5 chakra, dealing 2d6 damage.",
        "Requesting: Ember Lance\nRank of Jutsu: C\nType of Jutsu: Offensive Ninjutsu\nElement Used: Fire\nChakra Required: 5\nDamage Dealt: 2d6",
        "New ninjutsu: Ember Lance. Rank C, offensive, katon, 5 CP. 2d6 damage.",
        "2. Ember Lance\nC-Rank Ninjutsu / Fire / Offensive\nCost - 5 CP\nOne bright thrust.\nPvP - 2d6 DMG",
        "## Ember Lance\n*C-rank Ninjutsu (Fire), Offensive*\n**Cost:** 5 CP\n**Effect:** 2d6 damage",
        "Ember Lance\nNinjutsu • Fire • Offensive • Rank C • 5 CP\nDamage: 2d6\nFree action: No",
        "Ember Lance\nRank C\nFire Ninjutsu, Offensive\nChakra: 5\nEffect: 2d6 DMG",
        "Jutsu: Ember Lance\nJutsu Rank: C | Type: Ninjutsu | Role: Offensive | Cost: 5\nJutsu Element: Fire\nDoes: 2d6",
        "【 Ember Lance 】\n» Rank ⇒ C\n» Kind ⇒ Offensive Fire Ninjutsu\n» Cost...... 5\n» Effect ⇒ 2d6 damage",
        "Ninjutsu List\n\n== Fire Release ==\n\nC-RANK\nEmber Lance (5 CP) - Offensive. 2d6 damage.",
        "Our library\nAll of these are fire ninjutsu.\n\nEmber Lance - C - 5 CP - Offensive - 2d6 dmg",
        "Fire ninjutsu\n\nJutsu | Rank | CP | Type | What it does\nEmber Lance | C | 5 | Offensive | 2d6 DMG\n\nAsk me for more.",
    ],
)
def test_a_jutsu_in_any_hand(page):
    roster = load_roster(page)
    assert (roster.jutsu, roster.characters) == ((LANCE,), ())


@pytest.mark.parametrize(
    "page",
    [
        SHEET,
        "Name's Emi Sato. Twenty years old, level 10. I have 33 HP and 40 CP. I use Fire. CHA -1.",
        "Name: Emi Sato\nLvl/Rank: 10 / Genin\nHP: 33\nCP: 40\nNature 1: Fire\nCharisma - 8 - -1",
        SHEET.replace(
            "CP: 40",
            "History:\n\nHer rival Ren Oda is level 14 with 50 HP, and she cannot stand the sight of him.\nCP: 40",
        ),
        "=====\nEMI SATO\n=====\nLv: 10\nHP: 33 | CP: 40\nElements: Fire\nCha -1",
        "Our scout Emi Sato is level 10 with 33 HP and 40 CP. She uses taijutsu and a little fire. CHA -1.",
        "Mine's Emi Sato. She just hit level 10! 33 hit points, 40 chakra, CHA -1. Fire is her only element, but she envies wind.",
        "Late to this. Emi Sato here, level 10. HP is 33 and CP is 40. Trained in Fire release. She has a -1 in Charisma.",
        "Emi Sato has been around for years. She sits at level 10, with 33 HP and 40 CP. She's all ninjutsu, a Fire user. CHA -1.",
        "**Emi Sato**\nlvl 10 // hp 33 // cp 40\ncha -1\nfire",
        "[Name] Emi Sato\n[Level] 9 -> 10\n[HP] 30 -> 33\n[CP] 40\n[Discipline] Fire\nCHA 6 (-2) -> 8 (-1)",
        "{{Infobox\n| name = Emi Sato\n| level = 10\n| hp = 33\n| cp = 40\n| nature = [[Fire]]\n| cha = -1\n}}",
        "Our genin\n\n| Name | Lvl | HP | CP | CHA | Element |\n|---|---|---|---|---|---|\n| Emi Sato | 10 | 33 | 40 | -1 | Fire |\n\nIs yours right?",
        f"{SHEET}Abilities:\n\nHoshi (Moderator): Checked, see you in 30 days.",
        f"{SHEET}Abilities:\n\nkit\nMember\nPosts: 12",
        f"{SHEET}\nmy other one is not finished, but he is level 4 with 12 HP, +3 STR and uses water",
    ],
)
def test_a_sheet_in_any_hand(page):
    assert load_roster(page).characters == (EMI,)


@pytest.mark.parametrize(
    "text",
    [
        "She has an ability called Hot Blood which adds 2 damage to fire, and another, Cold Read, for +1 on defense rolls.",
        "Her first ability, Hot Blood, gives +2 damage with fire. Her second, Cold Read, is a flat +1 to defense.",
        "Two abilities: Hot Blood (+2 DMG with fire) and Cold Read (+1 on all defensive rolls).",
        "Ability | Effect\nHot Blood | Fire jutsu deal 2 extra\nCold Read | +1 DEF",
        "Traits:\n+ Hot Blood -- +2 DMG with fire\n+ Cold Read -- +1 DEF",
    ],
)
def test_each_ability_keeps_its_own_bonus(text):
    [emi] = load_roster(SHEET + text).characters
    assert emi.abilities == (
        Ability(name="Hot Blood", applies_to=("fire",), damage=2),
        Ability(name="Cold Read", defense=1),
    )


def test_a_sentence_may_lead_into_the_list_of_jutsu():
    [emi] = load_roster(
        f"{SHEET}Quick Seals takes 1 CP off any jutsu.\nShe knows the following:\n- Gust\n- Jab"
    ).characters
    assert (emi.abilities, emi.knows) == ((Ability(name="Quick Seals", cp=-1),), ("Gust", "Jab"))


def test_an_active_on_one_line_does_not_make_the_next_one():
    [emi] = load_roster(f"{SHEET}Active: Surge (1/fight) - +2 ATK\nCold Read - +1 DEF").characters
    assert [(one.active, one.uses) for one in emi.abilities] == [(True, 1), (False, None)]


def test_a_nickname_hides_and_a_closed_list_in_prose():
    text = "Everyone calls her Em. She crits on an 18 and can hide twice per fight. She knows Gust and Jab, and that's all."
    [emi] = load_roster(SHEET + text).characters
    assert (emi.aliases, emi.crit_range, emi.hides, emi.knows) == (("Em",), 18, 2, ("Gust", "Jab"))


@pytest.mark.parametrize(
    "text",
    [
        "Pet) Taro\nBreed) Akita\nLevel) 5\nHP) 16\nDEX 16 (+3)",
        "Her summon is a stoat named Taro, level 5 with 16 HP and +3 DEX.",
        "She is never without Taro, a grey fox summon (level 5, 16 HP, DEX +3).",
        "Taro (Emi's ninken)\nLevel 5, HP 16, DEX +3",
        "Name: Taro\nOwner: Emi Sato\nLevel: 5\nHP: 16\nDEX +3",
    ],
)
def test_a_pets_figures_are_its_own(text):
    taro = Character(name="Taro", level=5, hp=16, mods={"dex": 3}, owner="Emi Sato")
    assert load_roster(f"{SHEET}\n{text}").characters == (EMI, taro)


def test_figures_after_a_pets_name_may_still_be_the_owners():
    emi, taro = load_roster(f"{SHEET}Pet: Taro\nDEX +3").characters
    assert (emi.mods, taro.mods) == ({"cha": -1, "dex": 3}, {})


@pytest.mark.parametrize(
    ("between", "types"),
    [
        ("", ("fire",)),
        ("== Water Release ==", ("water",)),
        ("== Wind and Water ==", ()),
        ("== Odds And Ends ==", ()),
        ("== Taijutsu ==", ()),
        ("Yoton: Glare (D-Rank, 2 CP): 1d4 DMG", ()),
    ],
)
def test_a_heading_reaches_no_further_than_the_next(between, types):
    page = f"Fire jutsu\n\nSpark (D-Rank, 2 CP): 1d4 DMG\n\n{between}\n\nJab (D-Rank, 2 CP): 1d4 DMG"
    first, *_, last = load_roster(page).jutsu
    assert (first.types, last.types) == (("fire",), types)


def test_an_exception_told_with_no_number_is_kept():
    page = "Wall is a C-rank earth ninjutsu, 5 CP. Next time I lose my turn.\nAdditional Effects: Block, +2"
    [wall] = load_roster(page).jutsu
    assert (wall.defense, wall.unread) == ("block", ("Next time I lose my turn",))


def test_an_exception_in_a_players_own_words_is_read_and_flagged():
    page = "Wall is a C-rank earth ninjutsu, 5 CP. Block, +2. For a friend I don't lose my turn."
    [wall] = load_with_posts(page, "it")[1]
    assert (wall.entry.traits, wall.entry.unread) == (("free-cover",), ())
    assert wall.doubts == ('Check that "For a friend I don\'t lose my turn" was understood.',)


def test_a_templates_own_labels_are_read_beside_its_effect():
    [jab] = load_roster("Name: Jab\nRank: D\nAttack Roll: DEX\nEffect: 1d4 DMG\nCooldown: None").jutsu
    assert jab == Jutsu(name="Jab", rank="D", stat="dex", damage="1d4")


def test_a_paragraph_about_an_unnamed_jutsu_adds_nothing_to_the_one_above():
    page = (
        "Ember Lance is a C-rank offensive fire ninjutsu costing 5 chakra. It deals 2d6 damage.\n\n"
        "i have no name yet for my B rank one at 8 CP, which stuns for 2 rounds and cannot be countered"
    )
    assert load_roster(page).jutsu == (LANCE,)


@pytest.mark.parametrize(
    "page",
    [
        "Honestly Fire Dragon at 10 CP for 4d6 is too cheap for an A rank ninjutsu.",
        "Water Wall is too strong, a C rank block for 3 CP? My level 12 has 40 HP and can't get through.",
        "When Aoi Kaze was level 10 she had 35 HP and it was fine.",
        "Aoi: (( wis: d20 gives 9, so 9+11 = 20 ))\nRen: ooc: block 11+10=21\nHP 48/48 | CP 46/50\n" * 3,
        "Damage Cap\n"
        + "".join(f"A jutsu of {cost} CP never adds over half of {cost}d6.\n" for cost in range(40)),
    ],
)
def test_talk_logs_and_rulebooks_give_no_entries(page):
    with pytest.raises(InputError):
        load_roster(page)


LANCE_POST = "Ember Lance is a C-rank offensive fire ninjutsu costing 5 chakra. It deals 2d6 damage.\n\n"


@pytest.mark.parametrize(
    ("reply", "changes"),
    [
        ("DM Hoshi wrote:\nApproved, but make it 6 CP.", {"cp": 6}),
        ("DM Hoshi wrote:\nDrop the damage to 2d4 and raise the cost from 5 to 7.", {"damage": "2d4", "cp": 7}),
        ("Hoshi wrote:\nFine, but at 1d8 instead of 2d6.", {"damage": "1d8"}),
        ("EDIT: Ember Lance is now B rank.", {"rank": "B"}),
        ("kit wrote:\nCould you make it 3 CP?", {}),
        ("kit wrote:\nMy own one is at 9 CP now.", {}),
        ("DM Hoshi wrote:\nApproved. It costs 400 ryo to learn, with 2 days of training.", {}),
        ("DM Hoshi wrote:\nApproved. I think it would be fairer at 6 CP.", {}),
        ("DM Hoshi wrote:\nApproved. Water Wall is now 3 CP.", {}),
    ],
)  # fmt: skip
def test_a_ruling_in_a_reply_changes_the_post_and_is_flagged(reply, changes):
    [lance] = load_with_posts(LANCE_POST + reply, "it")[1]
    assert lance.entry == replace(LANCE, **changes)
    assert any("later reply" in doubt for doubt in lance.doubts) == bool(changes)


def test_a_ruling_that_names_none_of_several_changes_none():
    page = f"{LANCE_POST}Jab (D-Rank, 2 CP): 1d4 DMG\n\nDM Hoshi wrote:\nApproved, but make it 6 CP."
    assert [one.cp for one in load_roster(page).jutsu] == [5, 2]


def test_a_ruling_leaves_the_rest_of_a_sheet_as_it_was():
    sheet = f"{SHEET}Hot Blood: +2 DMG with fire\nJutsu: Gust, Jab\n\n"
    [before], [after] = (load_roster(sheet + reply).characters for reply in ("", "DM Ren: HP should be 35."))
    assert after == replace(before, hp=35)


@pytest.mark.parametrize(
    "effect",
    [
        "1d6 DMG. The target loses ties",
        "1d6 DMG. The target cannot take an action",
        "1d6 DMG. Does not stack",
        "1d6 DMG. The user cannot block next turn",
        "1d6 DMG. The target cannot counter for a round",
        "1d6 DMG. You cannot use your next turn",
        "1d6 DMG. Has no effect on an area",
    ],
)
def test_the_gist_of_another_rule_is_not_taken_for_an_exception(effect):
    [move] = load_roster(f"Name) Move\nPvP Effect) {effect}").jutsu
    assert (move.traits, move.versus, move.free_action) == ((), (), False)
    assert move.unread + move.unchecked == (effect.partition(". ")[2],)
