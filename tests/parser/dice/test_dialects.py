import pytest

from parser.messages import Message, Term
from parser.reading import attach_rolls


def rolls(text, speaker="Ren"):
    return attach_rolls([Message("k", 1, speaker, text)])[0].rolls


def faces(roll):
    """Such as `20:19 (20:4)`, with a die that is not kept in brackets."""
    return " ".join(("{}:{}" if die.kept else "({}:{})").format(die.sides, die.value) for die in roll.dice)


@pytest.mark.parametrize(
    ("text", "dice", "stat", "modifier", "total"),
    [
        ("Dexterity Check, Roll 1d20: 14 + Modifier: 3 = Total: 17", "20:14", "dex", 3, 17),
        ("Will Save, Roll 1d20: 1 + Modifier: -2 = Total: -1", "20:1", "will", -2, -1),
        ("Move Silently Check, Roll 1d20: 9 = Total: 9", "20:9", "move silently", 0, 9),
        ("HIDE CHECK, ROLL 1D20: 25 = TOTAL: 9", "20:25", "hide", 0, 9),
        ("Roll 3d6: 2 + 5 + 1 = Total: 8", "6:2 6:5 6:1", None, None, 8),
        ("Wisdom Check, Roll: 14 Modifier: -1 = 13", "20:14", "wis", -1, 13),
        ("RenRolled a d20 and gets a: 14", "20:14", None, None, 14),
        ("Ren rolls 3d6 (2, 5, 1): TOTAL = 8.", "6:2 6:5 6:1", None, None, 8),
        ("Ren rolled a [D20] and got a: [14]", "20:14", None, None, 14),
        ("[?] Dexterity Check = D20: 14 + Dexterity Modifier ( 3 ) = 17 [?]", "20:14", "dex", 3, 17),
        ("(DiCE) (d100) 77", "100:77", None, None, 77),
    ],
)
def test_bags(text, dice, stat, modifier, total):
    (roll,) = rolls(text)
    assert (roll.roller, roll.source) == ("Ren", "bag")
    assert (faces(roll), roll.stat, roll.modifier, roll.total) == (dice, stat, modifier, total)


def test_a_bag_that_speaks_names_the_roller():
    (message,) = attach_rolls([Message("k", 1, "Dice Bag", "Ren Aburai rolls 1d20 (4): TOTAL = 4.")])
    assert (message.bot, message.rolls[0].roller) == (True, "Ren Aburai")


def avrae(result, total, comment="Result"):
    return f"@Ren  :game_die:\n**{comment}**: {result}\n**Total**: {total}"


@pytest.mark.parametrize(
    ("text", "dice", "terms", "total"),
    [
        (avrae("2d20kh1 (19, ~~18~~)", 19), "20:19 (20:18)", [], 19),
        (avrae("2d6ro<3 (5, **~~1~~**, 5)", 10), "6:5 (6:1) 6:5", [], 10),
        (avrae("2d6mi3 (5, 2 -> 3)", 8), "6:5 6:3", [], 8),
        (avrae("1d20 (13) + -1", 12), "20:13", [(-1, "")], 12),
        (avrae("2d6 (1, 2) + 1d4 (3) [ability] + 2", 8), "6:1 6:2 4:3", [(2, "")], 8),
        (
            avrae("1d20 (9) - 1d4 (3) [bane] + 2 [rank: 2]", 8),
            "20:9 (4:3)",
            [(-3, "bane"), (2, "rank: 2")],
            8,
        ),
        (avrae("(1d8 (5) + 8) * 1.5", 19), "8:5", [(8, "")], 19),
        (avrae("1d20 (25) + 1", 99), "20:25", [(1, "")], 99),
        ("🎲 **Ren** Request: `1d20+5` Roll: `[14]` = **19** Reason: `x`", "20:14", [(5, "")], 19),
        ("Ren Request: `[1d20 - 5]` Roll: `[14]` Result: `9` Reason: `x`", "20:14", [(-5, "")], 9),
        ("Ren Roll: `[14]` Result: `15` Request: `[1d20+1]`", "20:14", [(1, "")], 15),
        ("🎲 **Ren** Request: `2d20 k1` Roll: `[19, 4]` ~~[4]~~ = **19**", "20:19 (20:4)", [], 19),
        ("🎲 **Ren** Request: `2d20k1` Roll: `[19]` ~~[4]~~ = **19**", "20:19 (20:4)", [], 19),
        ("🎲 Ren Request: -d20+1 Roll: [19, 4] [19] = 5", "(20:19) 20:4", [(1, "")], 5),
        ("🎲 Ren Request: 3d6 d1 Roll: [6, 4, 2] [2] = 10", "6:6 6:4 (6:2)", [], 10),
        ("🎲 Ren Request: 2d6+1d4+2 Roll: [6, 1] + [3] = 12", "6:6 6:1 4:3", [(2, "")], 12),
        ("🎲 Ren Request: 2d6+1d4 Roll: [6, 1, 3] = 10", "6:6 6:1 4:3", [], 10),
        ("@Ren, 'x', ` 19 ` ⟵ [14] 1d20 + 5", "20:14", [(5, "")], 19),
        ("@Ren, ` 23 ` ⟵ [**20**, ~~4~~] 2d20kh1 + [3] 1d4", "20:20 (20:4) 4:3", [], 23),
        ("@Ren,  20  ⟵ [20, 4]2d20d1", "20:20 (20:4)", [], 20),
    ],
)
def test_bots(text, dice, terms, total):
    (roll,) = rolls(text, "Dice Goblin")
    assert (roll.roller, roll.source, roll.modifier) == ("Ren", "bot", None)
    assert (faces(roll), roll.terms, roll.total) == (dice, tuple(Term(*term) for term in terms), total)


@pytest.mark.parametrize(
    ("text", "label", "stat"),
    [
        (avrae("1d20 (4) + 5 [wis]", 9, "Katon: Ember Lance (2d6)"), "Katon: Ember Lance (2d6)", "wis"),
        (avrae("1d20 (4)", 4, "Dex vs wis"), "Dex vs wis", "dex"),
        (avrae("1d20 (4)", 4, "str or con"), "str or con", None),
        (avrae("1d20 (4)", 4, "Hide"), "Hide", "hide"),
        (avrae("1d20 (4)", 4), "", None),
        (
            "🎲 **Ren** Request: `1d20` Roll: `[4]` = **4** Reason: `wis = 3, roll: 2`",
            "wis = 3, roll: 2",
            "wis",
        ),
        ("@Ren, 'Ren's dodge', ` 4 ` ⟵ [4] 1d20", "Ren's dodge", None),
    ],
)
def test_labels(text, label, stat):
    (roll,) = rolls(text, "Avrae")
    assert (roll.roller, roll.label, roll.stat) == ("Ren", label, stat)


@pytest.mark.parametrize(
    "text",
    [
        "@Ren\nRolling 2 iterations...\n1d20 (8) + 5 = `13`\n1d20 (3) + 5 = `8`\n21 total.",
        "Ren attacks with a Kunai!\nWolf\n**To Hit**: 1d20 (8) + 5 = `13`\n"
        "**Damage**: 1d4 (3) + 5 [cut] = `8`",
        "🎲 **Ren** Request: `2 d20+5`\n**Set 1**: Roll: `[8]` = **13**\n"
        "**Set 2**: Roll: `[3]` = **8**\n**Total**: **21**",
        "Ren Request: `[2 1d20+5]` Rolls:\n`[8]` Result: `13`\n`[3]` Result: `8`\nResults Total: `21`",
        "🎲 **Ren** Request: `d20+5; d4+5`\nRequest: `d20+5` Roll: `[8]` = **13**\n"
        "Request: `d4+5` Roll: `[3]` = **8**",
    ],
)
def test_several_rolls_in_one_answer(text):
    read = [
        (roll.roller, roll.dice[0].value, roll.terms[0].value, roll.total) for roll in rolls(text, "Avrae")
    ]
    assert read == [("Ren", 8, 5, 13), ("Ren", 3, 5, 8)]


@pytest.mark.parametrize(
    ("text", "shown", "dice", "terms"),
    [
        ("*ducks* ((10+8=18 for the dodge))", "10+8=18", "0:10", [(8, "")]),
        ("I rolled 14 + 5 = 19, ha", "rolled 14 + 5 = 19", "0:14", [(5, "")]),
        (
            "Roll: 14 + 5 dex - 2 (burn) = 17",
            "Roll: 14 + 5 dex - 2 (burn) = 17",
            "0:14",
            [(5, "dex"), (-2, "burn")],
        ),
        ("d20: 14+5=19", "d20: 14+5=19", "20:14", [(5, "")]),
        ("1d20+5 = 19.", "1d20+5 = 19", "20:14", [(5, "")]),
        ("1d20+5 = 14+5 = 19", "1d20+5 = 14+5 = 19", "20:14", [(5, "")]),
        ("d20+4 → 11+4 → 15", "d20+4 → 11+4 → 15", "20:11", [(4, "")]),
        ("d20+4 => 11+4 => 15", "d20+4 => 11+4 => 15", "20:11", [(4, "")]),
        ("(d20: 14)", "d20: 14", "20:14", []),
        ("2d6 (3,4) + 2 = 9 dmg", "2d6 (3,4) + 2 = 9", "6:3 6:4", [(2, "")]),
        ("2d6 [3+4] + 2 fire = 9", "2d6 [3+4] + 2 fire = 9", "6:3 6:4", [(2, "fire")]),
        ("2d6+2: 3+4+2 = 9", "2d6+2: 3+4+2 = 9", "6:3 6:4", [(2, "")]),
        ("for 4 cp, 2d6 (3,4) + 2 = 9 total", "2d6 (3,4) + 2 = 9", "6:3 6:4", [(2, "")]),
        ("2d6+2 = 9", "2d6+2 = 9", "0:7", [(2, "")]),
        (
            "got a 14 on the d20, +5+1 makes 20!",
            "got a 14 on the d20, +5+1 makes 20",
            "20:14",
            [(5, ""), (1, "")],
        ),
        ("rolled 3+4 on 2d6, ouch", "rolled 3+4 on 2d6", "6:3 6:4", []),
        ("the d20 shows 14, so 14+5 = 19", "d20 shows 14, so 14+5 = 19", "20:14", [(5, "")]),
    ],
)
def test_typed_by_hand(text, shown, dice, terms):
    (roll,) = rolls(text)
    assert (roll.roller, roll.source, text[slice(*roll.span)]) == ("Ren", "hand", shown)
    assert (faces(roll), roll.terms) == (dice, tuple(Term(*term) for term in terms))


@pytest.mark.parametrize(
    "text",
    [
        "27 + 6 = 33",
        "((27 + 6 = 33 for the attack))",
        "((7 + 6 = 13))",
        "4 + 1 + 2 affinity = 7 dmg",
        "!r 1d20+5",
        "!r 1d20+5 dc = 15",
        "/roll 2d6",
        "it does 2d6+2, so 2d6+2 = 14 max",
        "Ember Lance does 2d6 damage = 5 CP",
        "I rolled a 3, lol",
        "2d6 + 1d4 = 9",
        "*rolls 2 paces left* hp = 40",
        "1d6: 3 rounds",
    ],
)
def test_what_is_not_a_roll(text):
    assert rolls(text) == ()


def test_a_total_that_comes_before_the_dice_is_no_roll():
    assert rolls("2 = `9` and then 2d6 (3, 4)", "Avrae") == ()


def test_a_quoted_bag_line_is_not_the_bags():
    assert not [roll for roll in rolls("you got Roll 1d20: 4 = Total: 4 earlier") if roll.source == "bag"]


def conversation(*texts):
    messages = [Message(str(line), line, "Ren", text) for line, text in enumerate(texts, 1)]
    return [[roll.total for roll in message.rolls] for message in attach_rolls(messages)]


def test_adding_bonuses_to_a_bags_roll_is_not_a_second_roll():
    bag = "Roll 2d6: 4 + 5 = Total: 9"
    assert conversation(bag, "((9+2=11 for damage))", "2d6+2 = 11", "d20: 9+2=11") == [[9], [], [], [11]]


def test_a_table_with_no_dice_tool_rolls_in_double_brackets():
    assert conversation("((14+5=19 to hit))", "((3+2=5))") == [[19], [5]]
    assert conversation("((14+5=19 to hit))", "((3+2=5))", "(DiCE) (d20) 7") == [[], [], [7]]


def test_a_live_mention_is_resolved_by_account():
    emote = Message("a", 1, "Ren", "*cuts*", account="42")
    answer = Message("b", 2, "Avrae", avrae("1d20 (4)", 4).replace("@Ren", "<@42>"))
    linked = attach_rolls([emote, answer])
    assert linked[1].rolls[0].roller == "Ren"
    assert attach_rolls(linked) == linked
