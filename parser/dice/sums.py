"""A printed sum such as `2d6 (1, 2) + 1d4 (3) [ability] - 2`, as dice and terms."""

import re

from msgspec import Struct

from parser.dice.keeping import apply_operators
from parser.messages import Die, Term
from parser.patterns import when_needed

# Dice with their faces, as Avrae prints them.
ROLLED = r"(?<![\w.])(\d{0,4})d(\d{1,9}|%)((?:[a-z]{1,2}[<>]?\d{0,9}){0,8}) ?\(([\d\s,*~!>.…-]*)\)"
_TOKEN = when_needed(
    rf"{ROLLED}|\[([^\[\]]{{0,200}})\]|(\d{{1,9}}(?:\.\d{{1,9}})?)|(~~|[-+−(),]|[*/%×x<>=!]+)|[a-z]\w*",
    re.IGNORECASE,
)
_UNROLLED = when_needed(r"(?<!\w)(\d{0,3})d(\d{1,9})((?:[kd][hlm]?\d{1,3})*)", re.IGNORECASE)
_DICE_NAME = re.compile(r"\d*d\d+")
_FACE = re.compile(r"\d{1,9}")


class Sum(Struct):
    """Unless something is multiplied, the kept dice and the terms add up to the total."""

    dice: list[Die] = []
    terms: list[Term] = []
    summed: bool = False

    def add_dice(self, dice: list[Die], sign: int, name: str) -> None:
        if sign > 0:
            self.dice += dice
            return
        # A die has no sign, so a subtracted one is shown but not kept, and counts as a term.
        self.dice += [Die(die.sides, die.value, False) for die in dice]
        self.terms.append(Term(-sum(die.value for die in dice if die.kept), name))


def read_faces(printed: str, sides: int) -> list[Die]:
    """`19, ~~18~~, 2 -> 3` as dice. A face that was raised to a minimum counts as what it became."""
    dice, struck = [], False
    for face in printed.split(","):
        marks = face.count("~~")
        if numbers := _FACE.findall(face):
            dice.append(Die(sides, int(numbers[-1]), not (marks or struck)))
        struck ^= marks % 2 == 1
    return dice


def print_dice(count: str, sides: str, dice: list[Die], operators: str = "") -> str:
    """Another bot's dice in Avrae's spelling, for `read_sum`."""
    if operators and all(die.kept for die in dice):
        dice = apply_operators(dice, operators, bare_keeps_highest=True)
    faces = ", ".join(str(die.value) if die.kept else f"~~{die.value}~~" for die in dice)
    return f" {count}d{sides} ({faces}) "


def without_faces(asked: str, total: int) -> Sum | None:
    """A roll that shows only its total. None if that does not tell what the dice came to."""
    groups = _UNROLLED().findall(asked)
    rest = _UNROLLED().sub(" ", asked)
    if not groups or re.search(r"[^\d\s+−-]", rest) or re.search(r"[-−] *\d*d", asked, re.IGNORECASE):
        return None
    terms = read_sum(rest).terms
    rolled = total - sum(term.value for term in terms)
    kept = [
        sum(die.kept for die in apply_operators([Die(0, 1)] * int(count or 1), keep, bare_keeps_highest=True))
        for count, _, keep in groups
    ]
    if (
        not sum(kept)
        <= rolled
        <= sum(count * int(group[1]) for count, group in zip(kept, groups, strict=True))
    ):
        return None
    return Sum([Die(int(groups[0][1]) if kept == [1] else 0, rolled)], terms, summed=kept != [1])


def read_sum(text: str) -> Sum:
    """Read dice text in Avrae's spelling. A multiplier is no term, so it is left out."""
    result = Sum()
    # The sign in force inside each open bracket, and the first term there.
    brackets = [(1, 0)]
    sign, scaling, struck = 1, False, False
    labelled_from = 0
    for token in _TOKEN().finditer(text):
        _, sides, operators, faces, label, number, symbol = token.groups()
        outer = brackets[-1][0]
        if sides or number:
            labelled_from = len(result.terms)
            if sides:
                dice = read_faces(faces, 100 if sides == "%" else int(sides))
                if operators and "~~" not in faces:
                    dice = apply_operators(dice, operators)
                if struck:
                    result.dice += [Die(die.sides, die.value, False) for die in dice]
                else:
                    result.add_dice(dice, sign * outer, f"{token[1]}d{sides}")
            elif not (scaling or struck):
                result.terms.append(Term(sign * outer * int(float(number))))
            sign, scaling = 1, False
        elif label is not None:
            _label(result.terms, labelled_from, label.strip())
            labelled_from = len(result.terms)
        elif symbol == "~~":
            struck = not struck
        elif symbol in ("-", "−"):
            sign = -sign
        elif symbol == "(":
            brackets.append((sign * outer, len(result.terms)))
            sign, scaling = 1, False
        elif symbol == ")":
            labelled_from = brackets.pop()[1] if len(brackets) > 1 else labelled_from
        elif symbol and symbol not in "+,":
            scaling = True
    return result


def _label(terms: list[Term], start: int, label: str) -> None:
    for index in range(max(start, len(terms) - 20), len(terms)):
        if not terms[index].label or _DICE_NAME.fullmatch(terms[index].label):
            terms[index] = Term(terms[index].value, label)
