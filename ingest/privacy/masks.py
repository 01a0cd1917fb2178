"""Covers accounts, addresses and private words in a message, and in the findings that repeat them."""

from collections.abc import Callable

import regex
from msgspec.structs import replace

from adjudicator.report import Finding, Mark
from ingest.privacy.stand_ins import StandIns

# Where a chat line names an account or an address. Each branch starts at the edge of a word, to stay linear.
_PRIVATE = regex.compile(
    r"""
      (?P<roller> \A<?@[^\n]{1,80}?(?=\ *+(?::game_die:|🎲|\nRolling\ ))
                | (?<=\A(?:🎲|:game_die:)?\ ?)[^\s🎲:][^\n]{0,80}?(?=\ Request:\ ) )
    | (?P<address> (?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)++
                 | (?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?::\d{1,5})?(?!\w|\.\d) )
    | (?P<mention> <@[!&]?\d++> | (?<![\w@])@(?!\d++(?:hp|cp)?\b)\w++(?:\.\w++)*+(?:\#\d{4})? )
    """,
    regex.VERBOSE | regex.IGNORECASE,
)

_WORD = regex.compile(r"\p{L}+")
_QUOTED = regex.compile(r'"([^"]+)"')


class Mask:
    """A message with accounts and addresses covered, and where its other words have moved to."""

    def __init__(
        self,
        text: str,
        combatants: list[str],
        roller: str | None,
        unseen: StandIns | None = None,
        instead: str | None = None,
    ) -> None:
        self._combatants = combatants
        self._roller = roller
        # For each pass over the text: the start and end of what was covered, and the cover's length.
        self._passes: list[list[tuple[int, int, int]]] = []
        self.secret = text if instead else None
        self.hidden: set[str] = set(_WORD.findall((self.secret or "").casefold()))
        self.text = instead or text
        self._replace(_PRIVATE, self._cover)
        if unseen:
            self._replace(unseen.pattern, unseen.of)

    def moved(self, mark: Mark) -> Mark:
        start, end = mark.start, mark.end
        for covered in self._passes:
            start, end = _moved(start, covered), _moved(end, covered)
        return Mark(mark.line, start, end)

    def _replace(self, pattern: regex.Pattern[str], cover: Callable[[regex.Match[str]], str]) -> None:
        def noted(found: regex.Match[str]) -> str:
            words = cover(found)
            self._passes[-1].append((*found.span(), len(words)))
            return words

        self._passes.append([])
        self.text = pattern.sub(noted, self.text)

    def _cover(self, found: regex.Match[str]) -> str:
        if found["address"]:
            cover = "(address)"
        elif found["roller"] and self._roller is not None:
            cover = self._roller
        elif any(found[0][1:].casefold() in name.casefold().split() for name in self._combatants):
            cover = found[0]
        else:
            cover = "@someone"
        if cover != found[0] and not found["roller"]:
            self.hidden.update(_WORD.findall(found[0].casefold()))
        return cover


def _moved(offset: int, covered: list[tuple[int, int, int]]) -> int:
    shift = 0
    for start, end, length in covered:
        if offset >= end:
            shift += length - (end - start)
        elif offset > start:
            return start + shift + length
    return offset + shift


def masked_finding(finding: Finding, masks: dict[int, Mask]) -> Finding:
    """A sum's parts are labelled in the player's words, so what its messages cover is covered there too."""
    marks = [masks[m.line].moved(m) for m in finding.marks if m.line in masks and not masks[m.line].secret]
    cited = [masks[line] for line in {finding.line, *finding.evidence} & masks.keys()]
    secrets = [mask.secret.casefold() for mask in cited if mask.secret]

    def unquoted(words: str) -> str:
        return _QUOTED.sub(
            lambda it: '"…"' if any(it[1].casefold() in one for one in secrets) else it[0], words
        )

    reason = finding.reason and unquoted(finding.reason)
    finding = replace(finding, marks=marks, message=unquoted(finding.message), reason=reason)
    hidden = {word for mask in cited for word in mask.hidden}
    if not (hidden and finding.arithmetic):
        return finding
    message, parts = finding.message, []
    for part in finding.arithmetic.parts:
        label = _WORD.sub(lambda word: "…" if word[0].casefold() in hidden else word[0], part.label)
        label = regex.sub(r"…(?: …)+", "…", label)
        message = message.replace(f"{part.value:+} {part.label}", f"{part.value:+} {label}")
        parts.append(replace(part, label=label))
    return replace(finding, message=message, arithmetic=replace(finding.arithmetic, parts=parts))
