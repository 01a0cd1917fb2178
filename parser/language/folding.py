"""One spelling for comparing: lower case, no accents, straight quotes."""

import unicodedata
from functools import lru_cache

import regex

_PUNCTUATION = {
    **dict.fromkeys("‘’‛´\x92", "'"),
    **dict.fromkeys("“”„\x93\x94", '"'),
    **dict.fromkeys("–—―−", "-"),
    **dict.fromkeys("…\x85", "."),
    **dict.fromkeys("→⇒➜➔", "="),
    **dict.fromkeys("\ufe0f\u200b\u200d\xa0", " "),
    "×": "x",
    # Its plain form starts with a 1, which would make 16½ into 161.
    "½": " ",
}
_WORD = regex.compile(r"[^\W\d_]+|\d+")


class _Letters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = chr(code)
        folded = _PUNCTUATION.get(letter) or unicodedata.normalize("NFKD", letter)[0].lower()[0]
        self[code] = folded
        return folded


_LETTERS = _Letters()


def fold(text: str) -> str:
    """The result is as long as `text`, so offsets into one fit the other."""
    return text.lower() if text.isascii() else text.translate(_LETTERS)


@lru_cache(maxsize=8192)
def words_of(name: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(fold(unicodedata.normalize("NFC", name)).replace("'", "")))
