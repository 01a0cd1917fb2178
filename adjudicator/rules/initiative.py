"""Initiative is what the sheet or the roll gives, and the highest goes first."""

from adjudicator.faults import Fault, Found, Gap, Rule, lacks_sheet
from adjudicator.replay.initiatives import Initiative
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part


def check(trace: Trace) -> Found:
    initiatives = trace.opening.initiatives
    for one in initiatives.values():
        yield from _overstated(trace, one)
    rolled = [one for one in initiatives.values() if one.roll]
    if len(rolled) > 1 and not trace.options.initiative_rolled:
        assert rolled[0].roll
        yield Fault(
            actor=rolled[0].who,
            event=rolled[0].roll,
            evidence=[one.roll for one in rolled],
            harmless="Both went along with it.",
            message="Initiative was rolled, though these rules take the DEX modifier with no die.",
        )
    if len(initiatives) < 2:
        if len(trace.fighters) > 1:
            yield Gap("Not everyone's initiative is in the log, so the order as played was taken.")
        return
    turn = trace.turns[0]
    first, best = initiatives.get(turn.actor), max(initiatives.values(), key=lambda one: one.value)
    if first is None or not (first.sure and best.sure) or first.most >= best.value or not turn.actions:
        return
    before = [
        event
        for event in trace.between(best.event.index, turn.start - 1)
        if event.who == best.who or event.dm
    ]
    ceded = any(
        event.said.has("handover") or event.said.has("skip") or event.said.has("stack") for event in before
    )
    emoted = any(event.emoted and event.index > first.event.index and not event.dm for event in before)
    yield Fault(
        actor=turn.actor,
        event=turn.moves[0].event,
        evidence=[first.event, best.event],
        moves=turn.moves[:1],
        silence="turn",
        harmless=f"{best.who} let them go first." if ceded else None,
        doubt=f"{best.who}'s emote may have been their turn" if emoted else None,
        impact=f"{best.who} should have acted first.",
        message=(
            f"{turn.actor} took the first turn with initiative {first.value}, "
            f"against {best.who}'s {best.value}."
        ),
    )


def _overstated(trace: Trace, one: Initiative) -> Found:
    sheet, roll = trace.sheet(one.who), one.roll.roll if one.roll else None
    if sheet is None or "dex" not in sheet.mods:
        yield lacks_sheet(one.who, "mods")
        return
    if (roll is None and trace.options.initiative_rolled) or not (one.own_word or (roll and roll.terms)):
        return
    parts = [Part("DEX", sheet.mods["dex"] if roll is None or roll.modifier is None else roll.modifier)]
    parts += [Part("bonus", sheet.initiative)] * bool(sheet.initiative) + (
        [Part("die", roll.dice[0].value)] if roll else []
    )
    legal, said = sum(part.value for part in parts), max(one.value, one.earlier or 0)
    if said > legal:
        yield Fault(
            actor=one.who,
            event=one.event,
            evidence=[one.roll],
            sheet=True,
            corrected=one.event if one.value <= legal else None,
            arithmetic=Arithmetic(parts, legal, said, "stated"),
            impact=_impact(trace, one, legal),
            message=f"{one.who} gave their initiative as {said}. It comes to {legal}.",
        )


def _impact(trace: Trace, one: Initiative, legal: int) -> str:
    passed = [
        other.who
        for other in trace.opening.initiatives.values()
        if legal < other.value <= one.value and other is not one
    ]
    return f"With {legal}, {passed[0]} goes earlier." if passed else f"With {legal} the order is the same."


RULE = Rule("initiative", check, topics=("init", "handover"))
