"""Rolls typed by hand. Only what presents itself as a roll is one: `27 + 6 = 33` is talk of a bonus."""

import re

from msgspec.structs import replace

from parser.dice.stats import stat_of_labels
from parser.dice.sums import read_sum
from parser.messages import Die, Roll, Term
from parser.patterns import when_needed

_N = r"\d{1,6}(?!\d)"
# A label has no digits, and no lone x, which multiplies.
_LABEL = r"(?:[(\[][a-z][a-z '’,]{0,40}[)\]] ?|(?!x\b)[a-z][a-z '’]{0,30})?"
_ADDED = rf"(?:[-+−] ?-?{_N} ?{_LABEL}){{0,20}}"
_DIE = r"\d{0,4}d\d{1,6}(?!\d)"
_FACES = r"[(\[]\d[\d, +]{0,4000}[)\]]"
_EQUALS = r"(?:=>?|->|→) ?\**"
_TOTAL = rf"{_EQUALS}(?P<total>-?{_N})(?![.,]\d|d\d| ?(?:max|min|avg|average)\b)"
_SUM = rf"(?P<first>{_N}) ?{_LABEL}(?P<added>{_ADDED})"

# 2d6 (3,4) + 2 = 9
_WITH_FACES = when_needed(
    rf"(?<![\w.])(?P<sum>{_DIE} ?{_FACES} ?(?:[-+−] ?(?:{_DIE} ?{_FACES}|{_N}) ?{_LABEL}){{0,20}}){_TOTAL}",
    re.I,
)
# d20: 14+5=19, and 1d20+5 = 14+5 = 19
_DIE_THEN_SUM = when_needed(
    rf"(?<![\w.])(?P<die>{_DIE}) ?(?:[-+] ?{_N} ?){{0,9}}(?:[:→]|=>?|->|roll(?:ed)?:?)? ?(?<=[ :=>→])"
    rf"(?=\d+ ?{_LABEL}[-+−] ?\d){_SUM}{_TOTAL}",
    re.IGNORECASE,
)
# 1d20+5 = 19, and d20: 14
_DIE_THEN_TOTAL = when_needed(
    rf"(?<![\w.])(?P<die>{_DIE}) ?(?P<added>{_ADDED})(?:{_TOTAL}|: ?(?P<shown>{_N})(?= ?(?:$|[)\]\n])))", re.I
)
_MAKES = r",? ?(?:=|is|so|makes|for) ?"
# rolled 14 on a d20, +5 makes 19
_SUM_ON_DIE = when_needed(
    rf"\b(?:roll(?:ed|s)?|got) (?:an? )?(?P<first>{_N})(?P<faces>(?: ?\+ ?{_N}){{0,20}}) on (?:an? |the )?"
    rf"(?P<die>{_DIE})(?:,? ?(?P<added>(?:[-+−] ?{_N} ?){{1,8}}){_MAKES}(?P<total>{_N}))?",
    re.IGNORECASE,
)
# d20 gives 14, so 14+5 = 19
_DIE_GIVES = when_needed(
    rf"(?<![\w.])(?P<die>{_DIE}) (?:gives|shows|lands on|is|came up) \d[\d+ ]{{0,60}}, ?"
    rf"(?:so )?{_SUM}{_TOTAL}",
    re.IGNORECASE,
)
# rolled 14 + 5 = 19
_ROLLED = when_needed(rf"\broll(?:ed|s|ing)?:? (?:an? )?(?:nat(?:ural)? )?{_SUM}(?<![a-z]\d){_TOTAL}", re.I)
# ((10+8=18 for the dodge))
_ASIDE = when_needed(
    rf"\(\( ?(?=\d+ ?\+){_SUM}{_TOTAL}(?P<purpose> for\b)? ?(?P<label>[^()\n]{{0,80}})", re.I
)
# dex 4+9+3 = 16, and rolled 16, +4 dex is 20
_UNMARKED = re.compile(
    rf"(?<![\w.+-])(?<![-+] )(?P<first>[1-9]\d?) ?,? ?"
    rf"(?P<added>(?:[-+−] ?{_N} ?(?:(?!is\b|so\b|makes\b)[a-z]{{2,20}} ?){{0,3}}){{1,8}})"
    rf",? ?(?:=|is|so|makes) ?(?P<total>{_N})(?P<label>[a-z ]{{0,40}})",
    re.IGNORECASE,
)
_NO_D20 = when_needed(r"\b(?:dmg|damage|hp|cp|heal\w*|burst|crit|tick\w*|cap)\b", re.IGNORECASE)
_TERM = when_needed(rf"([-+−]) ?(-?{_N}) ?({_LABEL})", re.IGNORECASE)
_HAS_DIE = re.compile(r"[dD]\d")


def read_hand(text: str, speaker: str | None, *, any_aside: bool = False) -> list[Roll]:
    """The rolls typed in a message. With `any_aside`, a sum in double brackets needs no `for`."""
    patterns = (
        [_WITH_FACES(), _DIE_GIVES(), _SUM_ON_DIE(), _DIE_THEN_SUM(), _DIE_THEN_TOTAL()]
        if _HAS_DIE.search(text)
        else []
    )
    patterns += [_ROLLED(), _ASIDE()] if "=" in text else []
    rolls, whole = [], text
    for pattern in patterns:
        for found in pattern.finditer(text):
            if roll := _roll(found, speaker, any_aside):
                rolls.append(roll)
        # Blank out what is read, so that a looser form cannot read it again.
        if rolls:
            letters = list(text)
            for start, end in (roll.span for roll in rolls):
                letters[start:end] = "\n" * (end - start)
            text = "".join(letters)
    return _without_restated(sorted(rolls, key=lambda roll: roll.span), whole)


def _without_restated(rolls: list[Roll], text: str) -> list[Roll]:
    """A roll may be shown in brackets and again outside them, on the same line."""
    kept = rolls[:1]
    for roll in rolls[1:]:
        last = kept[-1]
        between = text[last.span[1] : roll.span[0]]
        crosses = sum(map(between.count, "([")) != sum(map(between.count, ")]"))
        if crosses and "\n" not in between and (last.dice, last.total) == (roll.dice, roll.total):
            kept[-1] = replace(last, span=(last.span[0], roll.span[1]))
        else:
            kept.append(roll)
    return kept


def read_unmarked(text: str, speaker: str | None) -> Roll | None:
    """A sum that starts with a d20's face, from someone who uses no dice tool."""
    found = _UNMARKED.search(text)
    if (
        found is None
        or int(found["first"]) > 20
        or _NO_D20().search(text[max(found.start() - 12, 0) : found.end()])
    ):
        return None
    terms = _terms(found["added"])
    label = " ".join((*re.findall("[a-zA-Z]+", text[: found.start()])[-2:], found["label"].strip())).strip()
    span = (found.start(), found.end("total"))
    dice = (Die(0, int(found["first"])),)
    return Roll(
        speaker,
        dice,
        int(found["total"]),
        "hand",
        stat_of_labels(label, terms),
        None,
        tuple(terms),
        label,
        span,
    )


def _roll(found: re.Match[str], speaker: str | None, any_aside: bool) -> Roll | None:
    parts = found.groupdict()
    if "faces" in parts:
        parts["added"] = parts["faces"] + (parts["added"] or "")
    ending = next((name for name in ("total", "shown") if parts.get(name)), None)
    total = (
        int(parts[ending]) if ending else sum(map(int, re.findall(r"\d+", parts["first"] + parts["faces"])))
    )
    if "sum" in parts:
        read = read_sum(_in_avrae_spelling(parts["sum"]))
        dice, terms = read.dice, read.terms
        if not dice:
            return None
    else:
        terms = _terms(parts["added"])
        first = int(parts["first"]) if "first" in parts else total - sum(term.value for term in terms)
        dice, terms = _dice(parts.get("die"), first, terms, "first" in parts)
        if "purpose" in parts and not (first <= 20 and (parts["purpose"] or any_aside)):
            return None
        # In `2d6 + 1d4 = 9` the last die is not the whole roll.
        if "die" in parts and found.string[max(found.start() - 2, 0) : found.start()].strip().endswith("+"):
            return None
    label = (parts.get("label") or "").strip()
    span = found.start() + (2 if "purpose" in parts else 0), found.end(ending or 0)
    return Roll(
        speaker, tuple(dice), total, "hand", stat_of_labels(label, terms), None, tuple(terms), label, span
    )


def _terms(added: str) -> list[Term]:
    return [
        Term(int(number) * (1 if sign == "+" else -1), label.strip("()[] "))
        for sign, number, label in _TERM().findall(added)
    ]


def _dice(named: str | None, first: int, terms: list[Term], summed: bool) -> tuple[list[Die], list[Term]]:
    """The dice behind a first number. Zero sides means that it is not known to be one die's face."""
    count, _, sides = (named or "d0").lower().partition("d")
    more = int(count or 1) - 1
    if more <= 0:
        return [Die(int(sides), first)], terms
    faces = [first, *(term.value for term in terms[:more] if not term.label)]
    if summed and len(faces) == more + 1 and all(0 < face <= int(sides) for face in faces):
        return [Die(int(sides), face) for face in faces], terms[more:]
    return [Die(0, first)], terms


def _in_avrae_spelling(text: str) -> str:
    text = re.sub(r"[(\[](\d[\d, +]*)[)\]]", lambda faces: f"({faces[1].replace('+', ',')})", text)
    return re.sub(r"(?i)(?<=[\d)]) ?[(\[]?(?!d\d)([a-z][a-z '’,]*)[)\]]?", r" [\1]", text)
