"""A jutsu is named before it is rolled."""

from adjudicator.events import Event
from adjudicator.faults import Fault, Found, Rule, tag_mark
from adjudicator.replay.bonuses import modifier_term, stat_named
from adjudicator.replay.moves import STRIKES, Move
from adjudicator.replay.trace import Trace
from parser.language.clauses import Zone
from parser.language.lexicon import Fit


def check(trace: Trace) -> Found:
    for move in trace.moves:
        throw = move.throw
        if throw is None or move.repeat:
            continue
        if move.named_late and move.use:
            yield Fault(
                actor=move.actor,
                event=throw.event,
                evidence=[*move.emotes, move.use.event],
                moves=[move],
                marks=tag_mark(move),
                silence="turn" if move.emotes else "history",
                doubt=_doubt(trace, move),
                message=f"{move.actor} rolled first and named {move.name} only afterwards.",
            )
        elif (
            move.use is None
            and not move.basic
            and move.kind in STRIKES
            and (sign := _sign_of_jutsu(trace, move))
        ):
            reason, sure = sign
            named = any(one.tagged or one.names for emote in move.emotes for one in emote.said.named)
            named |= any(map(_ends_in_title, move.emotes))
            yield Fault(
                actor=move.actor,
                event=throw.event,
                evidence=[*move.emotes, *(move.damage.events if move.damage else ())],
                moves=[move],
                silence="turn" if move.emotes else "history",
                waits=True,
                doubt=None
                if sure and not named
                else "it may have been a basic attack, or named in words that were not recognised",
                message=f"{move.actor} rolled an attack without naming a jutsu, though {reason}.",
            )


def _ends_in_title(emote: Event) -> bool:
    """Its last words are short, and capitalised like a name."""
    if len(emote.said.clauses) < 2:
        return False
    last = emote.said.clauses[-1]
    capitals = [emote.message.text[start].isupper() for start, _ in last.spans]
    return 1 < len(capitals) <= 5 and capitals[0] and capitals[-1]


def _doubt(trace: Trace, move: Move) -> str | None:
    if move.use and not move.use.sure:
        return f'"{move.use.named.text}" may not be the name of a jutsu'
    if any(
        named.tagged
        for emote in move.emotes
        for named in emote.said.named
        if named.clause.zone is not Zone.CHAT
    ):
        return "the emote may have named it in words that were not recognised"
    return None


def _sign_of_jutsu(trace: Trace, move: Move) -> tuple[str, bool] | None:
    """Why this cannot be a basic attack, and whether that is certain."""
    assert move.throw
    label = move.throw.event.said
    if listed := [name for named in label.named for name in named.names if name in trace.scene.sheets.jutsu]:
        return f"the roll is labelled {listed[0]}", all(named.fit is Fit.EXACT for named in label.named)
    if "basic" in label.said or move.remarked("basic", move.actor):
        return None
    sheet, roll = trace.full_sheet(move.actor), move.throw.roll
    term = modifier_term(trace, move, roll.terms)
    stat = roll.stat or (stat_named(term.label) if term else None)
    if stat is None and term and sheet:
        stats = [name for name, value in sheet.mods.items() if value == term.value]
        stat = stats[0] if len(stats) == 1 else None
    mental = stat in ("wis", "int") and not (sheet and any(one.stat == stat for one in sheet.abilities))
    dice = (
        len(move.damage.rolls[0].roll.dice)
        if move.damage and move.damage.rolls and move.damage.rolls[0].roll
        else 0
    )
    seals = any(emote.said.has("seals") for emote in move.emotes)
    paid = any(found.unit == "cp" and found.value <= 15 for emote in move.emotes for found in emote.said.sums)
    if mental and stat:
        return f"it was rolled with {stat.upper()}, which no basic attack uses", bool(
            sheet
        ) or seals or dice > 1
    return ("it was paid for in CP", False) if paid and dice > 1 else None


RULE = Rule("jutsu-not-declared", check, correctable=False)
