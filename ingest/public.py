"""The one view of a fight that players may see. Every player page, download and notice starts here."""

from collections.abc import Collection, Mapping
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from adjudicator.report import (
    Coverage,
    Ending,
    Fight,
    Finding,
    Quote,
    Standing,
    Step,
    Unchecked,
    Undone,
)
from ingest.privacy.jutsu import without_secret_jutsu
from ingest.privacy.masks import Mask, masked_finding
from ingest.privacy.numbers import without_private_numbers
from ingest.privacy.stand_ins import StandIns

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
    view = _view(_without_secrets(fight, shown), shown, for_dm=False)
    if unseen := stand_ins(fight, shown):
        return msgspec.convert(StandIns(unseen).throughout(msgspec.to_builtins(view)), PublicFight)
    return view


def chat_fight(fight: Fight, shown: Mapping[str, bool], quoting: Collection[int] = ()) -> PublicFight:
    """For the chat that it is fought in, where the fighters' names are those that they post under."""
    quotes = [quote for quote in fight.transcript if quote.line in quoting]
    fight = replace(_without_secrets(fight, shown), transcript=quotes, accounts=[])
    return _view(fight, shown, for_dm=False)


def desk_fight(fight: Fight, shown: Mapping[str, bool]) -> PublicFight:
    """For DMs only: the same view with nothing withheld, and with what players do not see marked."""
    return _view(fight, shown, for_dm=True)


def _without_secrets(fight: Fight, shown: Mapping[str, bool]) -> Fight:
    withheld = {quote.line for quote in fight.transcript if _withheld(quote, shown)}
    return without_secret_jutsu(without_private_numbers(fight, withheld), withheld)


def _view(fight: Fight, shown: Mapping[str, bool], *, for_dm: bool) -> PublicFight:
    names = [combatant.name for combatant in fight.combatants]
    rollers = {roll.line: roll.roller for step in fight.trace for roll in step.rolls}
    cited = {line for step in fight.trace for line in step.lines} | rollers.keys()
    cited |= {line for finding in fight.findings for line in (finding.line, *finding.evidence)}
    unseen = StandIns(stand_in) if not for_dm and (stand_in := stand_ins(fight, shown)) else None
    masks, transcript = {}, []
    for quote in fight.transcript:
        why = _withheld(quote, shown)
        instead = _INSTEAD[why] if why and not for_dm else None
        if quote.channel != "tell" and (quote.line in cited or (_is_open_talk(quote, names) and not instead)):
            masks[quote.line] = Mask(quote.text, names, _roller_named_in(quote, rollers), unseen, instead)
            transcript.append(_public_quote(quote, masks[quote.line], names, why))
    return PublicFight(
        ruleset=fight.ruleset,
        combatants=fight.combatants,
        start=fight.start,
        order=fight.order,
        next_up=fight.next_up,
        rounds=fight.rounds,
        ending=fight.ending,
        undone=fight.undone,
        findings=[masked_finding(finding, masks) for finding in fight.findings],
        unchecked=fight.unchecked,
        coverage=fight.coverage,
        trace=fight.trace,
        transcript=transcript,
    )


def _public_quote(quote: Quote, mask: Mask, combatants: list[str], why: Withheld | None) -> PublicQuote:
    earlier = [] if mask.secret is not None else [Mask(text, combatants, None).text for text in quote.earlier]
    return PublicQuote(quote.line, quote.speaker, quote.channel, mask.text, earlier, quote.deleted, why)


def _withheld(quote: Quote, shown: Mapping[str, bool]) -> Withheld | None:
    is_private = quote.channel in ("dm", "whisper")
    if shown.get(quote.key, not is_private):
        return None
    return "private" if is_private else "hidden"


def _is_open_talk(quote: Quote, combatants: list[str]) -> bool:
    """Anything quieter, or taken back, has a place only where the replay relied on it."""
    if quote.deleted:
        return False
    return quote.channel in ("talk", "shout") or (quote.channel == "party" and quote.speaker in combatants)


def _roller_named_in(quote: Quote, rollers: dict[int, str]) -> str | None:
    """What a dice bot's line should call its roller: nothing, if the line already stands under that name."""
    roller = rollers.get(quote.line)
    return "" if roller == quote.speaker else roller
