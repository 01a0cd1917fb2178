"""Initiative is what the sheet or the roll gives, and the highest goes first."""

from adjudicator.replay.impact import Impact
from adjudicator.replay.initiative import Initiative
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part
from adjudicator.rules.kit.faults import Absence, Fault, Found, Gap, Rule, breach
from adjudicator.rules.kit.premises import lacks_sheet, sheet_is_current, sheet_lists_all
from adjudicator.scoresheet import InitiativeRolled, Said


def check(trace: Trace) -> Found:
    initiatives = {who: one for who, one in trace.initiatives.items() if who in trace.players}
    for who, one in initiatives.items():
        yield from _overstated(trace, who, one)
    rolled = [one.rolled for one in initiatives.values() if one.rolled]
    if len(rolled) > 1 and not trace.options.initiative_rolled:
        yield Fault(
            actor=rolled[0].who,
            at=rolled[0],
            facts=rolled,
            harmless="Both went along with it.",
            message="Initiative was rolled, though these rules take the DEX modifier with no die.",
        )
    if len(initiatives) < 2:
        yield Gap("Not everyone's initiative is in the log, so the order as played was taken.")
    else:
        yield from _first_turn(trace, initiatives)


def _bonus(trace: Trace, who: str) -> int:
    sheet = trace.sheets.characters.get(who)
    return sheet.initiative + sum(one.initiative for one in sheet.abilities) if sheet else 0


def _first_turn(trace: Trace, initiatives: dict[str, Initiative]) -> Found:
    turn = trace.turns[0]
    best = max(initiatives, key=lambda who: initiatives[who].value)
    own, highest = initiatives.get(turn.actor), initiatives[best]
    if (
        own is None
        or not turn.actions()
        or own.value + _bonus(trace, turn.actor) * (not own.stated) >= highest.value
    ):
        return
    ceded = any(
        said.who == best and said.act == "cedes" for said in trace.facts(Said, highest.fact.index, turn.start)
    )
    yield Fault(
        actor=turn.actor,
        at=turn.moves[0].declared,
        facts=[own.fact, highest.fact],
        premises=[
            None
            if own.stated or highest.value - own.value > 6
            else sheet_lists_all(trace, turn.actor, "a bonus may have gone unsaid")
        ],
        absences=[
            Absence(max(own.fact.index, highest.fact.index) + 1, turn.moves[0].index, [best], turn=True)
        ],
        move=turn.moves[0],
        harmless=f"{best} let them go first." if ceded else None,
        impact=Impact(f"{best} should have acted first.", uncounted=True),
        message=f"{turn.actor} took the first turn with initiative {own.value}, "
        f"against {best}'s {highest.value}.",
    )


def _overstated(trace: Trace, who: str, one: Initiative) -> Found:
    sheet, rolled = trace.sheets.characters.get(who), one.rolled
    if sheet is None or "dex" not in sheet.mods:
        yield lacks_sheet(who, "mods")
        return
    if rolled is None and trace.options.initiative_rolled:
        return
    parts = [Part("DEX", sheet.mods["dex"] if rolled is None or rolled.modifier is None else rolled.modifier)]
    parts += [Part("bonus", _bonus(trace, who))] * bool(_bonus(trace, who)) + (
        [Part("die", rolled.die)] if rolled else []
    )
    legal = sum(part.value for part in parts)
    if rolled is None and trace.facts(InitiativeRolled):
        return
    claims = [fact for fact in (rolled, *one.stated) if fact and fact.who == who]
    for claim, fixed in breach(claims, lambda fact: fact.value > legal):
        passed = [
            other
            for other, theirs in trace.initiatives.items()
            if legal < theirs.value <= claim.value and other != who
        ]
        listed = (
            sheet_is_current(trace, who, ["roll"])
            if sheet.initiative
            else sheet_lists_all(trace, who, "they may have a bonus to initiative")
        )
        yield Fault(
            actor=who,
            at=claim,
            facts=[rolled],
            premises=[listed],
            # A log that starts in the middle of an exchange also opens with two d20s.
            absences=[Absence(claim.index, claim.index, [], ever=True)] if rolled else [],
            corrected=fixed,
            arithmetic=Arithmetic(parts, legal, claim.value, "stated"),
            impact=Impact(
                f"With {legal}, {passed[0]} goes earlier."
                if passed
                else f"With {legal} the order is the same.",
                uncounted=bool(passed),
            ),
            message=f"{who} gave their initiative as {claim.value}. It comes to {legal}.",
        )


RULE = Rule("initiative", check, topics=("turn",))
