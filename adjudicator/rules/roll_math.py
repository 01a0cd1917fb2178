"""Totals match their parts, dice their faces, modifiers the sheet, and damage dice the jutsu."""

from adjudicator.amounts import dice_of, spell_dice
from adjudicator.events import Event
from adjudicator.faults import Fault, Found, Rule, first_breach, lacks_jutsu, lacks_sheet
from adjudicator.impact import impact_of_damage, impact_of_roll
from adjudicator.replay.bonuses import best_modifier, modifier_term, stale_sheets, stat_named
from adjudicator.replay.harm import breakdown_of, crit_claim
from adjudicator.replay.moves import GUARDS, STRIKES, Move, Tally, Throw
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part


def check(trace: Trace) -> Found:
    for who, (event, stat, listed) in stale_sheets(trace).items():
        assert event.roll
        yield Fault(
            actor=who,
            event=event,
            doubt="the sheet may be out of date; updating it would settle it",
            marks=[(event, event.roll.span)],
            message=(
                f"The dice bag gives {who} {event.roll.modifier:+} {stat.upper()}, and the sheet {listed:+}."
            ),
        )
    for move in trace.moves:
        for throw in move.throws:
            yield from _dice(move, throw.event)
            yield from _totals(trace, move, throw.event, throw.tallies, throw.role != "tie")
        if move.throws and move.throws[0].roll.modifier is None:
            yield from _modifier(trace, move, move.throws[0])
        if move.damage and move.damage.rolls:
            for event in move.damage.rolls:
                yield from _dice(move, event)
            yield from _totals(trace, move, move.damage.rolls[0], move.damage.tallies, rolled=False)
            yield from _damage_dice(trace, move)


def _dice(move: Move, event: Event) -> Found:
    roll = event.roll
    assert roll
    impossible = next((die for die in roll.dice if die.sides and not 1 <= die.value <= die.sides), None)
    parts = (
        sum(die.value for die in roll.dice if die.kept)
        + sum(term.value for term in roll.terms)
        + (roll.modifier or 0)
    )
    if roll.source == "bot":
        return
    if impossible:
        message = (
            f"{move.actor}'s d{impossible.sides} shows {impossible.value}, a face that it does not have."
        )
    elif roll.total > parts:
        message = f"{move.actor}'s roll is given as {roll.total}, but its parts come to {parts}."
    else:
        return
    yield Fault(actor=move.actor, event=event, moves=[move], marks=[(event, roll.span)], message=message)


def _totals(trace: Trace, move: Move, roll: Event, tallies: list[Tally], rolled: bool) -> Found:
    breach = first_breach(
        tallies, [tally.parts is not None and tally.total > tally.parts for tally in tallies]
    )
    if breach is None:
        return
    tally, fixed = breach
    assert tally.parts is not None
    unsaid = tally.total - tally.parts
    boosts = trace.boosts[move]
    spare = {
        source.roll if rolled else dice_of(source.damage).flat
        for source in (*boosts.passives, *boosts.others)
    }
    if not rolled and move.jutsu:
        spare.add(dice_of(move.jutsu.damage).flat)
    shown = tally.sum.starts_bare and tally.sum.totalled
    if not shown and (
        unsaid in spare or not boosts.has_sheet or unsaid + sum(t.value for t in tally.terms) <= boosts.likely
    ):
        return
    yield Fault(
        actor=move.actor,
        event=tally.event,
        evidence=[roll],
        moves=[move],
        marks=[(tally.event, tally.sum.span)],
        corrected=fixed.event if fixed else None,
        doubt=None if tally.sure and not tally.sum.capped else "a part may have gone unsaid",
        arithmetic=Arithmetic([Part("stated total", tally.total)], tally.total, tally.parts, "its parts"),
        impact=impact_of_roll(trace, move, tally.parts)
        if rolled
        else impact_of_damage(trace, move, tally.total, tally.parts),
        message=f"{move.actor} gave a total of {tally.total}, but its parts come to {tally.parts}.",
    )


def _modifier(trace: Trace, move: Move, throw: Throw) -> Found:
    sheet = trace.sheet(move.actor)
    terms = throw.roll.terms or tuple(throw.tallies[0].terms if throw.tallies else ())
    term = modifier_term(trace, move, terms)
    if term is None:
        return
    if sheet is None or not sheet.mods:
        yield lacks_sheet(move.actor, "mods")
        return
    stat = stat_named(term.label) or (
        throw.roll.stat if len(terms) == 1 and not trace.boosts[move].most else None
    )
    listed = (
        next((value for name, value in sheet.mods.items() if name == stat), None)
        if stat
        else best_modifier(trace, move)
    )
    if listed is None or term.value <= listed or (not stat and term.value in sheet.mods.values()):
        return
    # Some fold their bonuses into the modifier.
    added = sum(one.value for one in terms)
    if not stat and (added <= listed + trace.boosts[move].most or move.kind not in (*STRIKES, *GUARDS)):
        return
    redone = move.throw if move.throw is not throw else None
    lowered = throw.tallies[-1] if throw.tallies and throw.total < throw.roll.total else None
    yield Fault(
        actor=move.actor,
        event=throw.event,
        evidence=[move.event],
        moves=[move],
        sheet=True,
        marks=[(throw.event, throw.roll.span)],
        corrected=redone.event if redone else lowered.event if lowered else None,
        arithmetic=Arithmetic([Part("typed modifier", term.value)], term.value, listed, "on the sheet"),
        impact=impact_of_roll(trace, move, throw.total - term.value + listed),
        message=f"{move.actor} typed a modifier of {term.value:+}. The sheet gives {listed:+}.",
    )


def _damage_dice(trace: Trace, move: Move) -> Found:
    assert move.damage
    surplus = breakdown_of(trace, move).surplus
    if move.use and not move.jutsu:
        yield lacks_jutsu(move.use, "damage")
    if not surplus or move.jutsu is None or move.kind == "support":
        return
    event = move.damage.rolls[0]
    assert event.roll
    listed = dice_of(move.jutsu.damage).sides
    first = [die.sides for die in event.roll.dice]
    if (
        not listed
        or not any(die in event.roll.dice for die in surplus)
        or (len(first) <= len(listed) and max(first) <= max(listed))
    ):
        return
    boosts = trace.boosts[move]
    doubt = (
        None
        if boosts.has_sheet and not boosts.unlisted
        else "a bonus may add dice; a sheet and the buffs' entries would settle it"
    )
    twice = [
        other
        for other in trace.scene.exchange_of(move)
        if other is not move and other.kind == "attack" and not other.damage
    ]
    multiplied = any(tally.before_crit or tally.sum.factor for tally in move.damage.tallies)
    if (crit_claim(move) and not multiplied) or (twice and len(first) % len(listed) == 0):
        doubt = "the extra dice may stand for a crit or a second hit"
    yield Fault(
        actor=move.actor,
        event=event,
        evidence=[move.event],
        moves=[move],
        jutsu=[move.use],
        marks=[(event, event.roll.span)],
        doubt=doubt,
        impact=(
            f"{spell_dice(listed)} averages {sum(listed) / 2 + len(listed) / 2:g}; "
            f"these dice came to {sum(die.value for die in event.roll.dice)}."
        ),
        message=f"{move.actor} rolled {spell_dice(first)} for {move.name}, which deals {move.jutsu.damage}.",
    )


RULE = Rule("roll-math", check, yields_to=("wrong-stat", "total-bonus-cap", "reroll-bonus"))
