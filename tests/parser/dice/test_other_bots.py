"""The rarer forms of the known bots, the general reader, and what is listed as a missed roll."""

import pytest

from parser.dice.missed import missed_rolls
from parser.messages import Message
from parser.reading import attach_rolls
from tests.parser.dice.test_dialects import faces


def answer(text, speaker="Goblin"):
    asked = Message("a", 1, "Ren", "*cuts*")
    return attach_rolls([asked, Message("b", 2, speaker, text, bot=True, reply_to="a")])


def shown(roll):
    return " ".join([faces(roll), *(f"{term.value:+}" for term in roll.terms), f"= {roll.total}"])


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("🎲 **Ren** Request: `s 1d20+5` = **14**", ["20:9 +5 = 14"]),
        ("🎲 Ren Request: s 1d20+5 = 14", ["20:9 +5 = 14"]),
        ("Ren Request: `[s 2d6+1]` Result: `8`", ["0:7 +1 = 8"]),
        ("🎲 **Ren** Request: `1d20 adv1 + 2` Roll: `[15, 4]` ~~[4]~~ = **17**", ["20:15 (20:4) +2 = 17"]),
        ("🎲 Ren Request: 1d20 dis1 Roll: [15, 4] [15] = 4", ["(20:15) 20:4 = 4"]),
        ("🎲 Ren Request: 3d20 km1 + 1 Roll: [18, 9, 2] [18, 2] = 10", ["(20:18) 20:9 (20:2) +1 = 10"]),
        ("🎲 **Ren** Request: `ul 2d6` Roll: `[2, 5]` = **7**", ["6:2 6:5 = 7"]),
        ("🎲 **Ren** Request: `(Set 2) 1d20 - 1` **Set 2**: Roll: `[5]` = **4**", ["20:5 -1 = 4"]),
        ("🎲 **Ren** Request: `s 2 d20`\n**Set 1**: = **3**\n**Set 2**: = **9**", ["20:3 = 3", "20:9 = 9"]),
        (
            "🎲 **Ren** Request: `d20+1` Roll: `[5]` = **6**\nRequest: `d6` Roll: `[2]` = **2**",
            ["20:5 +1 = 6", "6:2 = 2"],
        ),
        ("Ren Roll: `[12]` Result: `17`", ["0:12 +5 = 17"]),
        ("**Failure!** ⟵ 22 >= 27 ⟵ [10] 1d20 + 12 >= 27", ["20:10 +12 = 22"]),
        ("'dodge', Success! ⟵ 9 < 14 ⟵ 9 < [11] 1d20 + 3", ["20:11 +3 = 14"]),
        ("**Success!** ⟵ 9 > 4 ⟵ [9] 1d20 > [4] 1d20", ["20:9 = 9", "20:4 = 4"]),
        ("||` 19 ` ⟵ [14] 1d20 + 5||", ["20:14 +5 = 19"]),
        ("` 19 ` ⟵ 19 ⟵ [14] ⟵ 1d20 + 5", ["20:14 +5 = 19"]),
        ("` 11 ` ⟵ [7, 4]  ⟵ [5, 2] 2d6 ++ 2", ["6:5 6:2 +4 = 11"]),
        ("*dodges - 2 steps (barely)* (1d20 (10) + 12 = `22`) and 3 more", ["20:10 +12 = 22"]),
        ("hits ((1d8 (5) + 2) = `7`)", ["8:5 +2 = 7"]),
        ("Ren was added to combat with initiative 1d20 (8) + 1 = `9`.", ["20:8 +1 = 9"]),
        ("@Ren: `1d20+5` = (9)+5 = 14", ["20:9 +5 = 14"]),
        ("@Ren: `2d6+1d4` = (3+4)+(2) = 9", ["6:3 6:4 4:2 = 9"]),
        ("Ren rolled 2d20kh1+3: [4, 17] + 3 → **20**", ["(20:4) 20:17 +3 = 20"]),
        ("🎲 Ren rolls 1d20-1\nRolls: 7\nTotal: 6", ["20:7 -1 = 6"]),
        ("# 14\nDetails:[1d20+5 (9)]", ["20:9 +5 = 14"]),
        ("**14** = 1d20+5 {9}", ["20:9 +5 = 14"]),
        ("Ren rolled **24** using 1d20+10", ["20:14 +10 = 24"]),
        ("@Ren You rolled a 14 (1d20+5)", ["20:9 +5 = 14"]),
        ("@Ren d20(9) + 5 = 14", ["20:9 +5 = 14"]),
        ("Rolling 1d20+5 for Ren: 14", ["20:9 +5 = 14"]),
        ("Ren rolls 2d6+1: 3, 4 (+1) = 8", ["6:3 6:4 +1 = 8"]),
        ("(1D20+5) ＞ 9[9]+5 ＞ 14", ["20:9 +5 = 14"]),
        ("@Ren 1d20+5: **14**", ["20:9 +5 = 14"]),
        ("@Ren d20 → 3\nd6+1 → [2] + 1 = 3", ["20:3 = 3", "6:2 +1 = 3"]),
    ],
)
def test_a_bots_answer(text, rolls):
    messages = answer(text)
    assert [shown(roll) for roll in messages[1].rolls] == rolls
    assert {(roll.roller, roll.source) for roll in messages[1].rolls} == {("Ren", "bot")}
    assert missed_rolls(messages) == []


@pytest.mark.parametrize(
    ("text", "label", "stat"),
    [
        ("🎲 **Ren** Request: `(wis) 1d20` **wis**: Roll: `[5]` = **5**", "wis", "wis"),
        (
            "🎲 Ren Request: 2 d20\nSet 1: Roll: [3] = 3\nSet 2: Roll: [9] = 9\nTotal: 12 Reason: dex",
            "dex",
            "dex",
        ),
        ("I try (Dexterity Check: 1d20 (4) + 1 = `5`) again", "Dexterity Check", "dex"),
        ("Mai casts Fog!\nMeta\nDC: 12\nRen\nWIS Save: 1d20 (4) = 4; Failure!", "WIS Save", "wis"),
        ("Ren rolled 24 using 1d20+10. Wis defense.", "Wis defense", "wis"),
    ],
)
def test_labels(text, label, stat):
    assert {(roll.roller, roll.label, roll.stat) for roll in answer(text)[1].rolls} == {("Ren", label, stat)}


@pytest.mark.parametrize(
    "text",
    [
        "@Ren: `1d20+5` = (9)+5 = 17",
        "@Ren: `1d20+5` = (29)+5 = 34",
        "🎲 **Ren** Request: `nr 1d20` Roll: `[5]`",
        "🎲 **Ren** Request: `3d10 t7` Roll: `[9, 8, 2]` = **2** successes",
        "` 1 ` ⟵ [5, 2] 2d6 >> 4",
        "Ren attacks with a Kunai!\n**To Hit**: 1d20 (5)... = `HIT`\n**Damage**: 1d4 (3) = `3`",
        "You rolled a 17!",
        "1d20+5\n\n\n9 / 41",
        "",
    ],
)
def test_a_bots_roll_that_cannot_be_read_is_listed(text):
    assert [one.line for one in missed_rolls(answer(text))] == [2]


@pytest.mark.parametrize("text", ["Ember Lance: 2d6+2 for 4 CP", "Burn 1d6: 3 rounds", "Try !r 1d20+5"])
def test_a_bot_that_talks_of_dice_has_not_rolled(text):
    messages = answer(text)
    assert (messages[1].rolls, missed_rolls(messages)) == ((), [])


def said(*texts):
    return attach_rolls([Message(str(n), n, *text.split(": ", 1)) for n, text in enumerate(texts, 1)])


@pytest.mark.parametrize(
    ("text", "roll"),
    [
        ("((22:09, Today: Ren Aburai rolled 24 using 1d20+10. Dodge.))", "20:14 +10 = 24"),
        ("Hammer: 1d20 + 4 ⇒ (17) + 4 = 21", "20:17 +4 = 21"),
        ("Stealth: 1D20+2 = [17]+2 = 19", "20:17 +2 = 19"),
        ("Attack: 1d20+5 14 [1d20=9]", "20:9 +5 = 14"),
        ("Attack: [1d20+5] = 14", "20:9 +5 = 14"),
        ("Ren rolls 1d20+5 and gets 14", "20:9 +5 = 14"),
        ("WIS Save - (1d20-1) (14) - 1 = 13", "20:14 -1 = 13"),
    ],
)
def test_a_forums_dice_in_a_post_are_its_authors_and_unvouched(text, roll):
    (read,) = said(f"Ren: {text}")[0].rolls
    assert (shown(read), read.roller, read.source) == (roll, "Ren", "hand")


@pytest.mark.parametrize(
    "text",
    [
        "Mai rolled 24 using 1d20+10",
        "2d6 + 1d4 = 9",
        "(1d20+5)[14]",
        "[dice]1d20+5[/dice] 14",
        "1d20! [20, 3] makes 23",
    ],
)
def test_a_players_line_that_only_looks_like_their_roll_is_listed(text):
    messages = said(f"Ren: {text}")
    assert (messages[0].rolls, [one.line for one in missed_rolls(messages)]) == ((), [1])


@pytest.mark.parametrize(
    "text", ["!r 1d20+5 = 3", "2d6+2 = 14 max", "[Ember Lance, 2d6 (4 CP)]", "2d6+2 = 11", "> d20 [4] = 4"]
)
def test_talk_of_dice_is_not_listed(text):
    assert missed_rolls(said("Ren: Roll 2d6: 4 + 5 = Total: 9", f"Ren: {text}")) == []


def test_an_unmarked_bot_is_known_by_rolling_for_others():
    messages = said("Imp: @Ren: 1d20 = (9) = 9", "Ren: ha", "Imp: @Mai: 1d20+1 = (2)+1 = 3")
    assert [(m.bot, *(roll.roller for roll in m.rolls)) for m in messages] == [
        (True, "Ren"),
        (False,),
        (True, "Mai"),
    ]


def test_the_same_roll_twice_is_two_rolls_unless_one_restates_the_other():
    assert [len(m.rolls) for m in said("Ren: 1d6 = 3, 1d6 = 3", "Ren: (1d6+1=4): d6+1 = 4")] == [2, 1]
