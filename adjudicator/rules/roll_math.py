"""Totals match their parts, dice their faces, modifiers the sheet, and damage dice the jutsu."""

from collections.abc import Sequence

from adjudicator.replay.damage import is_crit
from adjudicator.replay.impact import of_damage, of_roll
from adjudicator.rosters.amounts import dice_of, spell_dice
from adjudicator.rosters.model import Character
from adjudicator.rules.kit import Fault, Found, Impact, Move, Trace, breach, gaps, rule
from adjudicator.rules.kit.matters import OLD_SHEET
from adjudicator.rules.kit.play import who_spoke_of
from adjudicator.rules.kit.premises import buffs_are_listed, sheet_lists_all
from adjudicator.rules.kit.sums import one_figure
from adjudicator.scoresheet import GUARDS, STRIKES, Figure, Rolled, Share


@rule("roll-math", yields_to=["wrong-stat", "total-bonus-cap", "reroll-bonus"], by_name=True)
def check(trace: Trace) -> Found:
    for who, (rolled, listed) in trace.stale.items():
        printed = f"{rolled.modifier:+} {(rolled.stat or '').upper()}"
        fault = Fault(who, rolled, f"The dice bag gives {who} {printed}, and the sheet {listed:+}.")
        fault.doubt("the sheet may be out of date; updating it would settle it", OLD_SHEET)
        yield fault
    for move in trace.moves:
        for throw in move.throws:
            if throw.totals or throw.rolled.source != "bot":
                yield from _sums(trace, move, throw.rolled, throw.totals)
        if move.throw and move.throw.rolled.modifier is None:
            yield from _modifier(trace, move)
        for rolled in move.dice:
            yield from _sums(trace, move, rolled, move.damages if rolled is move.dice[0] else ())
        if move.dice and move.is_unlisted:
            yield gaps.lacks_jutsu(move, "damage")
        elif move.dice and trace.breakdowns[move].surplus:
            yield from _damage_dice(trace, move, move.dice[0])


def _sums(trace: Trace, move: Move, rolled: Rolled, figures: Sequence[Figure]) -> list[Fault]:
    """In the roll itself, unless a bot made it, and in the figures that were worked out from it."""
    faults = _dice(trace, move, rolled) if rolled.source != "bot" else []
    for figure, fixed in breach(figures, lambda one: one.parts is not None and one.value > one.parts):
        faults.append(_wrong_sum(trace, move, rolled, figure, fixed))
    return faults


def _dice(trace: Trace, move: Move, rolled: Rolled) -> list[Fault]:
    parts = rolled.modifier or 0
    for die in rolled.dice:
        if die.sides and not 1 <= die.value <= die.sides:
            message = f"{move.actor}'s d{die.sides} shows {die.value}, a face that it does not have."
            return [Fault(move, rolled, message)]
        parts += die.value * die.kept
    for share in rolled.shares:
        parts += share.value
    if rolled.value <= parts:
        return []
    message = f"{move.actor}'s roll is given as {rolled.value}, but its parts come to {parts}."
    return [Fault(move, rolled, message, impact=_impact(trace, move, rolled, rolled.value, parts))]


def _impact(trace: Trace, move: Move, rolled: Rolled, given: int, legal: int) -> Impact:
    return of_damage(trace, move, given, legal) if rolled in move.dice else of_roll(trace, move, legal)


def _wrong_sum(trace: Trace, move: Move, rolled: Rolled, figure: Figure, fixed: Figure | None) -> Fault:
    total, parts = figure.value, figure.parts or 0
    message = f"{move.actor} gave a total of {total}, but its parts come to {parts}."
    fault = Fault(move, figure, message, parts, fixed, impact=_impact(trace, move, rolled, total, parts))
    fault.arithmetic = one_figure("stated total", total, parts, "its parts")
    fault.cite(rolled)
    found = trace.breakdowns[move] if rolled in move.dice else None
    if total == (found.own + found.allowed if found else rolled.value + trace.allowances[move].likely):
        fault.doubt("the total is what the sheet gives, so a part may have gone unsaid")
    fault.doubt("it is so far off that it may be a total of something else", unless=total <= 2 * parts)
    return fault


def _modifier(trace: Trace, move: Move) -> Found:
    throw = move.throws[0]
    shares = throw.rolled.shares or (throw.totals[0].shares if throw.totals else ())
    if not shares or move.kind not in (*STRIKES, *GUARDS, "escape", "stun-check"):
        return
    if move.sheet is None or not move.sheet.mods:
        yield gaps.lacks_sheet(move.actor, "mods")
    elif trace.bonuses[move] and (found := _too_high(trace, move, move.sheet, shares)):
        yield _wrong_modifier(trace, move, shares, *found)


def _too_high(
    trace: Trace, move: Move, sheet: Character, shares: Sequence[Share]
) -> tuple[Share, int] | None:
    """The part that stands for the modifier and the sheet's value, if no bonus explains the difference."""
    allowance, modifier = trace.allowances[move], trace.bonuses[move][0].modifier
    typed, stat = modifier.typed, modifier.stat
    if typed is None and len(shares) == 1 and not shares[0].credit:
        typed = shares[0]
    listed = move.listed_modifier(stat) if stat in sheet.mods else allowance.fair
    if typed is None or listed is None or typed.value <= listed:
        return None
    # Some fold their bonuses into the modifier.
    folded = typed.credit != "stat" and _added(shares) <= listed + sum(one.roll for one in allowance.sources)
    another_stat = not stat and typed.value in sheet.mods.values()
    return None if folded or another_stat else (typed, listed)


def _added(shares: Sequence[Share]) -> int:
    return sum(share.value for share in shares if share.value > 0)


def _wrong_modifier(trace: Trace, move: Move, shares: Sequence[Share], typed: Share, listed: int) -> Fault:
    throw, bonuses, most = move.throws[0], trace.bonuses[move], trace.allowances[move].most
    excess, last = typed.value - listed, move.throws[-1].rolled
    message = f"{move.actor} typed a modifier of {typed.value:+}. The sheet gives {listed:+}."
    fault = Fault(move, bonuses[0].fact, message, legal=throw.rolled.value - excess)
    fault.arithmetic = one_figure("typed modifier", typed.value, listed, "on the sheet")
    fault.impact = of_roll(trace, move, throw.total - excess)
    if len(move.throws) > 1 and last.role == "again":
        fault.corrected = last
    elif bonuses[-1].total < bonuses[0].total:
        fault.corrected = bonuses[-1].fact
    fault.cite(throw.rolled)
    fault.show(move.declared)
    fault.assume(sheet_lists_all(trace, move.actor, "it may include a bonus"), buffs_are_listed(trace, move))
    alone = typed.credit == "stat" or _added(shares) - typed.value == most
    fault.doubt("it may be a modifier and a bonus in one", unless=alone)
    return fault


def _damage_dice(trace: Trace, move: Move, rolled: Rolled) -> Found:
    listed, sides = dice_of(move.jutsu.damage).sides if move.jutsu else (), _sides(rolled)
    accounted_for = set(sides).isdisjoint(trace.breakdowns[move].surplus)
    if not listed or accounted_for or (len(sides) <= len(listed) and max(sides) <= max(listed)):
        return
    message = f"{move.actor} rolled {spell_dice(sides)} for {move.name}, which deals {spell_dice(listed)}."
    fault = Fault(move, rolled, message)
    fault.corrected = next((one for one in move.dice[1:] if _sides(one) == listed), None)
    average = f"{spell_dice(listed)} averages {(sum(listed) + len(listed)) / 2:g}"
    fault.impact = Impact(f"{average}; these dice came to {rolled.natural}.", uncounted=True)
    fault.go_by(move, about=["roll"])
    fault.assume(buffs_are_listed(trace, move))
    if who_spoke_of(trace, "swap", move.index, rolled.index):
        fault.doubt("they speak of changing the jutsu")
    if len(sides) > len(listed):
        later = "a later roll may be for something else, and these the jutsu's bonus dice"
        fault.doubt(later, unless=len(move.dice) == 1)
        fault.assume(sheet_lists_all(trace, move.actor, "a bonus may add dice"))
    two_hits = len(sides) % len(listed) == 0 and len(trace.turn_of[move].moves) > 1
    if len(sides) != len(listed) and (two_hits or is_crit(move, trace.options)):
        fault.doubt("the extra dice may stand for a crit or a second hit")
    fault.needs_window(move.index, rolled.index, move.player)
    yield fault


def _sides(rolled: Rolled) -> tuple[int, ...]:
    return tuple(die.sides for die in rolled.dice)
