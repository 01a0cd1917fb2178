"""The one view of a fight that players may see. Every player page, download and notice starts here."""

import regex
from msgspec import Struct
from msgspec.structs import replace

from adjudicator.report import (
    Coverage,
    Ending,
    Fight,
    Finding,
    Mark,
    Quote,
    Standing,
    Step,
    Unchecked,
    Undone,
)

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


class PublicQuote(Struct, frozen=True):
    line: int
    speaker: str
    channel: str
    text: str
    earlier: list[str]
    deleted: bool


class PublicFight(Struct, kw_only=True):
    ruleset: str
    combatants: list[Standing]
    start: list[Standing]
    order: list[str]
    next_up: str | None
    rounds: int
    ending: Ending
    undone: Undone | None
    findings: list[Finding]
    unchecked: list[Unchecked]
    coverage: Coverage
    trace: list[Step]
    transcript: list[PublicQuote]


def public_fight(fight: Fight) -> PublicFight:
    names = [combatant.name for combatant in fight.combatants]
    rollers = {roll.line: roll.roller for step in fight.trace for roll in step.rolls}
    cited = {line for step in fight.trace for line in step.lines} | rollers.keys()
    cited |= {line for finding in fight.findings for line in (finding.line, *finding.evidence)}
    quotes = [quote for quote in fight.transcript if _may_show(quote, names, cited)]
    masks = {quote.line: _Mask(quote.text, names, _roller_named_in(quote, rollers)) for quote in quotes}
    return PublicFight(
        ruleset=fight.ruleset,
        combatants=fight.combatants,
        start=fight.start,
        order=fight.order,
        next_up=fight.next_up,
        rounds=fight.rounds,
        ending=fight.ending,
        undone=fight.undone,
        findings=[_public_finding(finding, masks) for finding in fight.findings],
        unchecked=fight.unchecked,
        coverage=fight.coverage,
        trace=fight.trace,
        transcript=[
            PublicQuote(
                line=quote.line,
                speaker=quote.speaker,
                channel=quote.channel,
                text=masks[quote.line].text,
                earlier=[_Mask(text, names, None).text for text in quote.earlier],
                deleted=quote.deleted,
            )
            for quote in quotes
        ],
    )


def _public_finding(finding: Finding, masks: dict[int, "_Mask"]) -> Finding:
    """A sum's parts are labelled in the player's words, so what its messages cover is covered there too."""
    finding = replace(finding, marks=[masks[m.line].moved(m) for m in finding.marks if m.line in masks])
    hidden = {
        word for line in {finding.line, *finding.evidence} & masks.keys() for word in masks[line].hidden
    }
    if not (hidden and finding.arithmetic):
        return finding
    message, parts = finding.message, []
    for part in finding.arithmetic.parts:
        label = _WORD.sub(lambda word: "…" if word[0].casefold() in hidden else word[0], part.label)
        message = message.replace(f"{part.value:+} {part.label}", f"{part.value:+} {label}")
        parts.append(replace(part, label=label))
    return replace(finding, message=message, arithmetic=replace(finding.arithmetic, parts=parts))


def _may_show(quote: Quote, combatants: list[str], cited: set[int]) -> bool:
    """Open talk is shown; anything quieter, or taken back, only where the replay relied on it."""
    if quote.channel == "tell":
        return False
    if quote.line in cited:
        return True
    if quote.deleted:
        return False
    return quote.channel in ("talk", "shout") or (quote.channel == "party" and quote.speaker in combatants)


def _roller_named_in(quote: Quote, rollers: dict[int, str]) -> str | None:
    """What a dice bot's line should call its roller: nothing, if the line already stands under that name."""
    roller = rollers.get(quote.line)
    return "" if roller == quote.speaker else roller


class _Mask:
    """A message with accounts and addresses covered, and where its other words have moved to."""

    def __init__(self, text: str, combatants: list[str], roller: str | None) -> None:
        self._combatants = combatants
        self._roller = roller
        self._covered: list[tuple[int, int, int]] = []
        self.hidden: set[str] = set()
        self.text = _PRIVATE.sub(self._cover, text)

    def moved(self, mark: Mark) -> Mark:
        return Mark(mark.line, self._moved(mark.start), self._moved(mark.end))

    def _moved(self, offset: int) -> int:
        shift = 0
        for start, end, length in self._covered:
            if offset >= end:
                shift += length - (end - start)
            elif offset > start:
                return start + shift + length
        return offset + shift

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
        self._covered.append((*found.span(), len(cover)))
        return cover
