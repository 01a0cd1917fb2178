"""Comparing words as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from adjudicator.documents.nodes import brief


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def fold(text: str) -> str:
    """Drop case, macrons, spaces and punctuation: "Free Action" and "free_action" are one word."""
    plain = unaccented(text).casefold()
    return plain if plain.isalnum() else re.sub(r"[\W_]+", "", plain)


def nearest(word: str, known: Iterable[str]) -> str | None:
    from rapidfuzz import fuzz, process

    spellings = {fold(name): name for name in known}
    typed = fold(word[:100])
    if close := process.extractOne(typed, list(spellings), scorer=fuzz.ratio, score_cutoff=65):
        return spellings[close[0]]
    return next((name for spelt, name in spellings.items() if len(typed) > 3 and typed in spelt), None)


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a sentence about an unknown word."""
    names = list(dict.fromkeys(known))
    if guess := nearest(word, names):
        return f'; did you mean "{brief(guess)}"?'
    return f"; choose from {', '.join(names)}." if len(names) <= 25 else "."
