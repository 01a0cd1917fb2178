"""Figures that prose spells out: "fifty-two hit points", "level nine", "a twentieth-level medic"."""

import re

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split(), 1)}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_IRREGULAR = {"first": 1, "second": 2, "third": 3, "fifth": 5, "eighth": 8, "ninth": 9, "twelfth": 12}
_ORDINALS = {re.sub("y$", "ie", word) + "th": value for word, value in _VALUES.items()} | _IRREGULAR

_TEN = f"(?:{'|'.join(_TENS.split())})[ -]"
_NUMBER = rf"(?:(?:a|one) hundred(?: and)? )?(?:{_TEN})?(?:{'|'.join(_VALUES)})\b"
_SPELT = re.compile(
    rf"(?i)(?:(?<=level )|(?<=lvl )|(?<=\bdc )|(?<=\bdc of )|(?<=pool of )|(?<=costs ))(?P<after>{_NUMBER})"
    rf"|\b(?P<before>{_NUMBER})(?= (?:hit ?points|health|hp|cp)\b| (?-i:chakra)(?! [a-z]+s\b))"
    rf"|\b(?P<sign>plus|minus) (?P<signed>{_NUMBER})(?! damage)"
    rf"|\b(?P<ordinal>(?:{_TEN})?(?:{'|'.join(_ORDINALS)}))(?=[ -]level\b)"
)


def with_digits(text: str) -> str:
    return _SPELT.sub(_in_digits, text)


def _in_digits(found: re.Match[str]) -> str:
    words = re.findall("[a-z]+", found[found.lastgroup or 0].lower().replace("one hundred", "hundred"))
    value = sum((_VALUES | _ORDINALS | {"hundred": 100}).get(word, 0) for word in words)
    sign = {"plus": "+", "minus": "-"}.get((found["sign"] or "").lower(), "")
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < value < 14 else value % 10, "th")
    return f"{sign}{value}{ending if found['ordinal'] else ''}"
