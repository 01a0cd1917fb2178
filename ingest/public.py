"""The one view of a fight that players may see. Every player page, download and notice starts here."""

from collections.abc import Callable, Collection, Mapping
from typing import Literal

import msgspec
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
from ingest.stand_ins import StandIns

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

Withheld = Literal["private", "hidden"]
_INSTEAD: dict[Withheld, str] = {"private": "(said in private)", "hidden": "(hidden by a DM)"}


class PublicQuote(Struct, frozen=True):
    line: int
    speaker: str
    channel: str
    text: str
    earlier: list[str]
    deleted: bool
    # Why players do not see its words.
    withheld: Withheld | None = None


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


def name_subject(name: str) -> str:
    """How a DM's choice to show a fighter's name is filed beside their choices about messages."""
    return f"name {name[:200]}"


def stand_ins(fight: Fight, shown: Mapping[str, bool]) -> dict[str, str]:
    """What players read for each name that may be an account's, until a DM has let it through."""
    return {
        one.name: f"Fighter {number}"
        for number, one in enumerate(fight.combatants, 1)
        if one.name in fight.accounts and not shown.get(name_subject(one.name))
    }


def public_fight(fight: Fight, shown: Mapping[str, bool] | None = None) -> PublicFight:
    """`shown` holds the DMs' choices, by message key or `name_subject`."""
    shown = shown or {}
    view = _view(_without_secret_jutsu(fight, shown), shown, for_dm=False)
    if unseen := stand_ins(fight, shown):
        return msgspec.convert(StandIns(unseen).throughout(msgspec.to_builtins(view)), PublicFight)
    return view


def chat_fight(fight: Fight, shown: Mapping[str, bool], quoting: Collection[int] = ()) -> PublicFight:
    """For the chat that it is fought in, where the fighters' names are those that they post under."""
    quotes = [quote for quote in fight.transcript if quote.line in quoting]
    fight = replace(_without_secret_jutsu(fight, shown), transcript=quotes, accounts=[])
    return _view(fight, shown, for_dm=False)


def _without_secret_jutsu(fight: Fight, shown: Mapping[str, bool]) -> Fight:
    """The report's own sentences name jutsu, and would give away one that no open line names."""
    heard = {quote.line for quote in fight.transcript if not _withheld(quote, shown)}
    known = [one.name for one in fight.combatants]
    known += [name for name, lines in fight.named.items() if not heard.isdisjoint(lines)]
    folded = {name.casefold() for name in known}
    secrets = dict.fromkeys(name for name in fight.named if name.casefold() not in folded)
    if not secrets:
        return fight
    # A known name stands for itself, so that it stays whole where a secret one is part of it.
    covers = {name: name for name in known} | {name: f"Secret jutsu {n}" for n, name in enumerate(secrets, 1)}
    worded = msgspec.to_builtins(replace(fight, transcript=[], sightings=[], questions=[], named={}))
    covered = msgspec.convert(StandIns(covers).throughout(worded), Fight)
    return replace(covered, transcript=fight.transcript)


def desk_fight(fight: Fight, shown: Mapping[str, bool]) -> PublicFight:
    """For DMs only: the same view with nothing withheld, and with what players do not see marked."""
    return _view(fight, shown, for_dm=True)


def _view(fight: Fight, shown: Mapping[str, bool], *, for_dm: bool) -> PublicFight:
    names = [combatant.name for combatant in fight.combatants]
    rollers = {roll.line: roll.roller for step in fight.trace for roll in step.rolls}
    cited = {line for step in fight.trace for line in step.lines} | rollers.keys()
    cited |= {line for finding in fight.findings for line in (finding.line, *finding.evidence)}
    withheld = {quote.line: _withheld(quote, shown) for quote in fight.transcript}
    quotes = [
        quote
        for quote in fight.transcript
        if _may_show(quote, names, cited) and (for_dm or quote.line in cited or not withheld[quote.line])
    ]
    secret = {} if for_dm else {line: _INSTEAD[why] for line, why in withheld.items() if why}
    unseen = StandIns(stand_in) if not for_dm and (stand_in := stand_ins(fight, shown)) else None
    masks = {
        quote.line: _Mask(quote.text, names, _roller_named_in(quote, rollers), unseen, secret.get(quote.line))
        for quote in quotes
    }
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
                earlier=[_Mask(text, names, None).text for text in quote.earlier if quote.line not in secret],
                deleted=quote.deleted,
                withheld=withheld[quote.line],
            )
            for quote in quotes
        ],
    )


def _public_finding(finding: Finding, masks: dict[int, "_Mask"]) -> Finding:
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


def _withheld(quote: Quote, shown: Mapping[str, bool]) -> Withheld | None:
    is_private = quote.channel in ("dm", "whisper")
    if shown.get(quote.key, not is_private):
        return None
    return "private" if is_private else "hidden"


def _may_show(quote: Quote, combatants: list[str], cited: set[int]) -> bool:
    """Open talk has a place; anything quieter, or taken back, only where the replay relied on it."""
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
        self.secret = text if instead else ""
        self.hidden: set[str] = set(_WORD.findall(self.secret.casefold()))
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
