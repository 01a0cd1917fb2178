"""Initiative is what the sheet or the roll gives, and the highest goes first."""

from adjudicator.replay.initiative import Initiative
from adjudicator.report import Arithmetic, Part
from adjudicator.rules.kit import Fault, Found, Gap, Impact, Trace, breach, gaps, rule
from adjudicator.rules.kit.play import has_said
from adjudicator.rules.kit.premises import sheet_is_current, sheet_lists_all
from adjudicator.scoresheet import InitiativeRolled

# No bonus to initiative is larger.
_MOST_UNSAID = 6


@rule("initiative", topics=["turn"])
def check(trace: Trace) -> Found:
    initiatives = {who: one for who, one in trace.initiatives.items() if who in trace.players}
    for who, one in initiatives.items():
        yield from _overstated(trace, who, one)
    rolled = [one.rolled for one in initiatives.values() if one.rolled]
    if len(rolled) > 1 and not trace.options.initiative_rolled:
        message = "Initiative was rolled, though these rules take the DEX modifier with no die."
        fault = Fault(rolled[0].who, rolled[0], message, harmless="Both went along with it.")
        fault.cite(*rolled)
        yield fault
    if len(initiatives) < 2:
        yield Gap("Not everyone's initiative is in the log, so the order as played was taken.")
    else:
        yield from _first_turn(trace, initiatives)


def _bonus(trace: Trace, who: str) -> int:
    sheet = trace.sheets.characters.get(who)
    return sheet.initiative + sum([one.initiative for one in sheet.abilities]) if sheet else 0


def _first_turn(trace: Trace, initiatives: dict[str, Initiative]) -> Found:
    turn, best = trace.turns[0], max(initiatives, key=lambda who: initiatives[who].value)
    who, move, highest = turn.actor, turn.moves[0], initiatives[best]
    own = initiatives.get(who)
    if own is None or not turn.actions():
        return
    behind = highest.value - own.value
    if behind <= (0 if own.stated else _bonus(trace, who)):
        return
    message = f"{who} took the first turn with initiative {own.value}, against {best}'s {highest.value}."
    fault = Fault(move, move.declared, message)
    fault.impact = Impact(f"{best} should have acted first.", uncounted=True)
    if has_said(trace, best, "cedes", highest.fact.index, turn.start):
        fault.harmless = f"{best} let them go first."
    fault.cite(own.fact, highest.fact)
    fault.doubt(
        f"it came before {best}'s initiative, and may be no move", unless=highest.fact.index < move.index
    )
    if not own.stated and behind <= _MOST_UNSAID:
        fault.assume(sheet_lists_all(trace, who, "a bonus may have gone unsaid"))
    fault.needs_window(max(own.fact.index, highest.fact.index) + 1, move.index, best, turn=True)
    yield fault


def _overstated(trace: Trace, who: str, one: Initiative) -> Found:
    sheet, rolled = trace.sheets.characters.get(who), one.rolled
    if sheet is None or "dex" not in sheet.mods:
        yield gaps.lacks_sheet(who, "mods")
        return
    if rolled is None and (trace.options.initiative_rolled or trace.facts(InitiativeRolled)):
        return
    parts = _parts(sheet.mods["dex"], _bonus(trace, who), rolled)
    legal = sum([part.value for part in parts])
    claims = [fact for fact in (rolled, *one.stated) if fact and fact.who == who]
    for claim, fixed in breach(claims, lambda fact: fact.value > legal):
        message = f"{who} gave their initiative as {claim.value}. It comes to {legal}."
        fault = Fault(who, claim, message, legal, fixed, impact=_impact(trace, who, claim.value, legal))
        fault.arithmetic = Arithmetic(parts, legal, claim.value, "stated")
        if one.stated and one.stated[0].index < claim.index:
            fault.doubt("they had given their initiative already, so this may be something else")
        if sheet.initiative:
            fault.assume(sheet_is_current(trace, who, ["roll"]))
        else:
            fault.assume(sheet_lists_all(trace, who, "they may have a bonus to initiative"))
        if rolled:
            fault.cite(rolled)
            # A log that starts in the middle of an exchange also opens with two d20s.
            fault.needs_window(claim.index, claim.index, ever=True)
        yield fault


def _parts(dex: int, bonus: int, rolled: InitiativeRolled | None) -> list[Part]:
    parts = [Part("DEX", dex if rolled is None or rolled.modifier is None else rolled.modifier)]
    if bonus:
        parts.append(Part("bonus", bonus))
    return [*parts, Part("die", rolled.die)] if rolled else parts


def _impact(trace: Trace, who: str, claimed: int, legal: int) -> Impact:
    for other, theirs in trace.initiatives.items():
        if other != who and legal < theirs.value <= claimed:
            return Impact(f"With {legal}, {other} goes earlier.", uncounted=True)
    return Impact(f"With {legal} the order is the same.")
