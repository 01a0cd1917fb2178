"""The Avrae reader against `d20`, the package that prints Avrae's dice."""

import random

import d20
import pytest

from parser.dice.avrae import read_avrae

OPERATORS = (
    "",
    "",
    "",
    "kh1",
    "kl1",
    "kh3",
    "pl1",
    "ph1",
    "k>2",
    "p<3",
    "ro<3",
    "ro1",
    "rr1",
    "mi2",
    "ma3",
    "e4",
)
LABELS = ("", "", " [dex]", " [fire affinity]", " [rank 2, capped]", " [d20: +5]")


def expression(rng, depth=0):
    parts = []
    for index in range(rng.randint(1, 4)):
        if index == 0 or rng.random() < 0.3:
            part = f"{rng.randint(1, 5)}d{rng.choice((4, 6, 8, 20, 100))}{rng.choice(OPERATORS)}"
        elif depth < 2 and rng.random() < 0.15:
            part = f"({expression(rng, depth + 1)})"
        else:
            part = str(rng.randint(-3, 25))
        parts.append((rng.choice("++-") if index else "") + part + rng.choice(LABELS))
    return "".join(parts)


def true_dice(node, sign=1):
    """Each printed face, and whether it is added into the total."""
    if isinstance(node, d20.Dice):
        return [
            (die.size, face.values[-1], face.kept and die.kept and sign > 0)
            for die in node.values
            for face in die.values
        ]
    if isinstance(node, d20.BinOp):
        return true_dice(node.left, sign) + true_dice(node.right, -sign if node.op == "-" else sign)
    return [die for child in node.children for die in true_dice(child, sign)]


@pytest.mark.parametrize("pasted", [False, True], ids=["exported", "pasted"])
def test_three_thousand_rolls(pasted, monkeypatch):
    rng = random.Random(20)
    monkeypatch.setattr(d20.expression, "random", rng)
    for _ in range(3000):
        result = d20.roll(expression(rng))
        printed = str(result).rpartition(" = ")[0]
        text = f"@Ren  :game_die:\n**Result**: {printed}\n**Total**: {result.total}"
        (roll,) = read_avrae(text.replace("*", "").replace("~~", "") if pasted else text)
        assert [(die.sides, die.value, die.kept) for die in roll.dice] == true_dice(result.expr), text
        added = sum(die.value for die in roll.dice if die.kept) + sum(term.value for term in roll.terms)
        assert added == roll.total == result.total, text
