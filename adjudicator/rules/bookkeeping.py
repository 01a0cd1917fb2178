"""Nobody states more HP or CP than the fight has left them."""

from adjudicator.replay.damage import is_crit
from adjudicator.replay.impact import Impact
from adjudicator.replay.pools import Change, Count
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule
from adjudicator.rules.kit.premises import (
    count_is_final,
    entry_says_all,
    lacks_sheet,
    reduction_is_listed,
    sheet_is_current,
)


def check(trace: Trace) -> Found:
    for (who, gauge), pool in trace.pools.items():
        sheet = trace.sheets.characters.get(who)
        if who in trace.players and (sheet is None or getattr(sheet, gauge) is None):
            yield lacks_sheet(who, gauge)
        for count in pool.counts:
            own = count.stated.who in (who, trace.sheets.owner(who))
            if own and count.stated.value > count.most and any(one.kindest for one in count.changes):
                yield _fault(trace, count, gauge.upper())


def _landed(trace: Trace, count: Count, change: Change) -> Premise:
    """Damage is also rolled in advance, and then HP that stays put says that the attack missed."""
    move = change.move
    clashes = trace.clashes.get(move, ())
    lost = any(clash.surely_wins(clash.other(move)) for clash in clashes)
    early = bool(move.dice) and any(move.dice[0].index < fact.index for one in clashes for fact in one.rolls)
    unsaid = early and count.stated.value == count.start and not (move.claim("hit") or move.taken)
    return Premise(f"{count.stated.about} may take {move.name} to have missed", not (lost or unsaid))


def _fault(trace: Trace, count: Count, unit: str) -> Fault:
    stated, who = count.stated, count.stated.about
    changes = [one for one in count.changes if one.kindest]
    left = max(count.start + sum(one.kindest for one in changes), 0)
    # No reduction or discount makes a pool rise.
    rose = stated.value > count.start
    odd = [
        one
        for one in changes
        if (found := trace.breakdowns.get(one.move))
        and unit == "HP"
        and -one.kindest > found.own + found.allowed
        and not is_crit(one.move, trace.options)
    ]
    # Tables differ on the first tick, and one that nobody called is easily lost count of.
    ticks = [
        one.kindest
        for one in changes
        if one.tick and (one.may_lag or one.index <= trace.turn_of[one.move].end)
    ]
    following = count.following
    soon = following is not None and not following.changes and following.stated.value <= count.most
    return Fault(
        actor=stated.who,
        at=stated,
        facts=[count.source, *(fact for one in changes for fact in one.facts if not rose)],
        context=[fact for one in changes for fact in one.facts],
        premises=[
            None
            if count.source
            else Premise(
                f"it is more than the {count.start} on the sheet, which may be out of date", not rose
            ),
            None if count.source else sheet_is_current(trace, who),
            None if rose or unit == "CP" else reduction_is_listed(trace, who),
            *(
                entry_says_all(one.move, about=["cost" if unit == "CP" else "damage"])
                for one in changes
                if one.move.jutsu
            ),
            count_is_final(count),
            *(_landed(trace, count, one) for one in changes if unit == "HP" and not one.tick),
            Premise(
                f"{who} may have taken less of {odd[0].move.name}, whose damage is more than the sheet gives"
            )
            if odd
            else None,
            Premise("it may be right but for a tick", stated.value > left - sum(ticks) or len(ticks) > 1),
        ],
        absences=[
            Absence(count.source.index if count.source else 0, stated.index, [stated.who]),
            *(
                Absence(one.index, stated.index - 1, [one.move.player], figure=True)
                for one in changes[-1:]
                if unit == "HP"
            ),
        ],
        legal=left,
        corrected=following.stated if following and soon else None,
        arithmetic=Arithmetic(
            [Part(f"{unit} before", count.start), *(Part(one.label, one.kindest) for one in changes)],
            left,
            stated.value,
            "stated",
        ),
        impact=Impact(
            f"{who} has {stated.value - left} {unit} too "
            f"many{', and should be knocked out' if not left and unit == 'HP' else ''}.",
            {who: left - stated.value} if unit == "HP" else {},
        ),
        message=f"{who} stated {stated.value} {unit}. From {count.start}, the fight leaves them {left}.",
    )


RULE = Rule("bookkeeping", check, yields_to=("cp-cost",))
