"""Numbers that are written out in words."""

from parser.language.clauses import Clause
from parser.language.vocabulary import NUMBERS, UNITS, wordset

_ADDING = wordset("plus minus + my")
# Up to here a number is an everyday word as well: "that one", "you two".
_EVERYDAY = 3


def spell_in_digits(clause: Clause) -> None:
    """Rewrites "twenty-six" as 26 in talk about the game."""
    words, spans = clause.words, clause.spans
    for at, word in enumerate(words):
        if (value := NUMBERS.get(word)) is None:
            continue
        if value >= 20 and 0 < NUMBERS.get("".join(words[at + 1 : at + 2]), 0) < 10:
            value += NUMBERS[words.pop(at + 1)]
            spans[at] = (spans[at][0], spans.pop(at + 1)[1])
        if _is_counted(clause, at, value):
            words[at] = str(value)


def _is_counted(clause: Clause, at: int, value: int) -> bool:
    before, after = clause.words[max(at - 1, 0) : at], clause.words[at + 1 : at + 2]
    if any(UNITS.get(word) not in (None, "attack", "defense") for word in (*before, *after)):
        return True
    if clause.zone == "bracket" and clause.lead != "(" and after and len(clause.words) <= 5 and not at:
        # A tag such as [Eight Gates].
        return False
    adding = not _ADDING.isdisjoint(before) or after in (["from"], ["plus"])
    return adding or (value > _EVERYDAY and clause.zone != "chat")
