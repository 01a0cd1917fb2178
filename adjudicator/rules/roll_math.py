"""Totals match their parts, dice their faces, modifiers the sheet, and damage dice the jutsu."""

from collections.abc import Sequence

from adjudicator.replay.bonuses import fair_modifier, modifier_of
from adjudicator.replay.damage import is_crit
from adjudicator.replay.impact import Impact, of_damage, of_roll
from adjudicator.replay.moves import Move, Throw
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part
from adjudicator.rosters.amounts import dice_of, spell_dice
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule, breach
from adjudicator.rules.kit.premises import (
    buffs_are_listed,
    entry_says_all,
    lacks_sheet,
    sheet_is_current,
    sheet_lists_all,
    unlisted,
)
from adjudicator.scoresheet import GUARDS, STRIKES, Figure, Rolled, Said


def check(trace: Trace) -> Found:
    for who, (rolled, listed) in trace.stale.items():
        yield Fault(
            actor=who,
            at=rolled,
            premises=[Premise("the sheet may be out of date; updating it would settle it")],
            message=f"The dice bag gives {who} {rolled.modifier:+} {(rolled.stat or '').upper()}, "
            f"and the sheet {listed:+}.",
        )
    for move in trace.moves:
        for rolled in (*(throw.rolled for throw in move.throws), *move.dice):
            yield from _dice(trace, move, rolled)
        for throw in move.throws:
            yield from _sums(trace, move, throw.rolled, throw.totals)
        if move.throw and move.throw.rolled.modifier is None:
            yield from _modifier(trace, move, move.throw)
        if move.dice:
            yield from _sums(trace, move, move.dice[0], move.damages)
            yield from _damage_dice(trace, move)


def _dice(trace: Trace, move: Move, rolled: Rolled) -> Found:
    impossible = next((die for die in rolled.dice if die.sides and not 1 <= die.value <= die.sides), None)
    parts = rolled.natural + sum(share.value for share in rolled.shares) + (rolled.modifier or 0)
    if rolled.source == "bot" or not (impossible or rolled.value > parts):
        return
    yield Fault(
        actor=move.player,
        at=rolled,
        move=move,
        impact=None if impossible else _impact(trace, move, rolled, rolled.value, parts),
        message=f"{move.actor}'s d{impossible.sides} shows {impossible.value}, a face that it does not have."
        if impossible
        else f"{move.actor}'s roll is given as {rolled.value}, but its parts come to {parts}.",
    )


def _impact(trace: Trace, move: Move, rolled: Rolled, given: int, legal: int) -> Impact:
    return of_damage(trace, move, given, legal) if rolled in move.dice else of_roll(trace, move, legal)


def _sums(trace: Trace, move: Move, rolled: Rolled, figures: Sequence[Figure]) -> Found:
    for figure, fixed in breach(figures, lambda one: one.parts is not None and one.value > one.parts):
        parts = figure.parts or 0
        found = trace.breakdowns.get(move)
        room = (
            found.own + found.allowed
            if found and rolled in move.dice
            else rolled.value + trace.allowances[move].likely
        )
        yield Fault(
            actor=move.player,
            at=figure,
            facts=[rolled],
            premises=[
                Premise(
                    "the total is what the sheet gives, so a part may have gone unsaid",
                    figure.value != room or (rolled in move.dice and not move.jutsu),
                ),
                Premise(
                    "it is so far off that it may be a total of something else", figure.value <= 2 * parts
                ),
            ],
            move=move,
            legal=parts,
            corrected=fixed,
            arithmetic=Arithmetic([Part("stated total", figure.value)], figure.value, parts, "its parts"),
            impact=_impact(trace, move, rolled, figure.value, parts),
            message=f"{move.actor} gave a total of {figure.value}, but its parts come to {parts}.",
        )


def _modifier(trace: Trace, move: Move, throw: Throw) -> Found:
    allowance, bonuses = trace.allowances[move], trace.bonuses[move]
    shares = throw.rolled.shares or (throw.totals[0].shares if throw.totals else ())
    if not shares or move.kind not in (*STRIKES, *GUARDS, "escape", "stun-check"):
        return
    if move.sheet is None or not move.sheet.mods:
        yield lacks_sheet(move.actor, "mods")
        return
    modifier = modifier_of(move, throw, allowance)
    typed = (
        modifier.typed
        if modifier and modifier.typed
        else shares[0]
        if len(shares) == 1 and not shares[0].credit
        else None
    )
    stat = modifier.stat if modifier else None
    listed = next(
        (value for name, value in move.sheet.mods.items() if name == stat), fair_modifier(move, allowance)
    )
    if typed is None or listed is None or typed.value <= listed or not bonuses:
        return
    # Some fold their bonuses into the modifier.
    added = sum(share.value for share in shares if share.value > 0)
    held = sum(one.roll for one in allowance.sources)
    if (added <= listed + held and typed.credit != "stat") or (
        not stat and typed.value in move.sheet.mods.values()
    ):
        return
    alone = (
        typed.credit == "stat"
        or added - typed.value == allowance.most
        or (len(shares) == 1 and not allowance.most)
    )
    redone = (
        move.throws[-1].rolled if len(move.throws) > 1 and move.throws[-1].rolled.role == "again" else None
    )
    yield Fault(
        actor=move.player,
        at=bonuses[0].fact,
        facts=[throw.rolled],
        context=[move.declared],
        premises=[
            sheet_is_current(trace, move.actor)
            if typed.credit == "stat"
            else sheet_lists_all(trace, move.actor, "it may include a bonus"),
            buffs_are_listed(trace, move),
            Premise("it may be a modifier and a bonus in one", alone),
        ],
        move=move,
        legal=throw.rolled.value - typed.value + listed,
        corrected=redone or (bonuses[-1].fact if bonuses[-1].total < bonuses[0].total else None),
        arithmetic=Arithmetic([Part("typed modifier", typed.value)], typed.value, listed, "on the sheet"),
        impact=of_roll(trace, move, throw.total - typed.value + listed),
        message=f"{move.actor} typed a modifier of {typed.value:+}. The sheet gives {listed:+}.",
    )


def _damage_dice(trace: Trace, move: Move) -> Found:
    yield from unlisted([move], "damage")
    listed = dice_of(move.jutsu.damage).sides if move.jutsu else ()
    rolled = move.dice[0]
    sides = [die.sides for die in rolled.dice]
    surplus = [one for one in trace.breakdowns[move].surplus if one in sides]
    if not listed or not surplus or (len(sides) <= len(listed) and max(sides) <= max(listed)):
        return
    repeated = is_crit(move, trace.options) or (
        len(sides) % len(listed) == 0 and len(trace.turn_of[move].moves) > 1
    )
    yield Fault(
        actor=move.player,
        at=rolled,
        facts=move.facts,
        premises=[
            entry_says_all(move, about=["roll"]),
            buffs_are_listed(trace, move),
            Premise(
                "they speak of changing the jutsu",
                not any("swap" in one.topics for one in trace.facts(Said, move.index, rolled.index)),
            ),
            sheet_lists_all(trace, move.actor, "a bonus may add dice") if len(sides) > len(listed) else None,
            Premise(
                "the extra dice may stand for a crit or a second hit",
                not repeated or len(sides) == len(listed),
            ),
        ],
        move=move,
        absences=[Absence(move.index, rolled.index, [move.player])],
        corrected=next(
            (one for one in move.dice[1:] if tuple(die.sides for die in one.dice) == listed), None
        ),
        impact=Impact(
            f"{spell_dice(listed)} averages {(sum(listed) + len(listed)) / 2:g}; these dice came to "
            f"{rolled.natural}.",
            uncounted=True,
        ),
        message=f"{move.actor} rolled {spell_dice(sides)} for {move.name}, which deals {spell_dice(listed)}.",
    )


RULE = Rule("roll-math", check, yields_to=("wrong-stat", "total-bonus-cap", "reroll-bonus"), by_name=True)
