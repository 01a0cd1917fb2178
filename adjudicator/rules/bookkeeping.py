"""Nobody states more HP or CP than the fight has left them."""

from adjudicator.replay.damage import is_crit
from adjudicator.replay.pools import Change, Count
from adjudicator.report import Arithmetic, Part
from adjudicator.rules.kit import Fault, Found, Impact, Move, Trace, gaps, rule
from adjudicator.rules.kit.premises import count_is_final, entry_says_all, reduction_is_listed


@rule("bookkeeping", yields_to=["cp-cost"])
def check(trace: Trace) -> Found:
    for (who, gauge), pool in trace.pools.items():
        sheet = trace.sheets.characters.get(who)
        if who in trace.players and (sheet is None or getattr(sheet, gauge) is None):
            yield gaps.lacks_sheet(who, gauge)
        for count in pool.counts:
            if count.stated.value > count.most and count.stated.who in (who, trace.sheets.owner(who)):
                changes = [one for one in count.changes if one.kindest]
                yield from [_fault(trace, count, changes, gauge.upper())] if changes else ()


def _fault(trace: Trace, count: Count, changes: list[Change], unit: str) -> Fault:
    stated, who, following = count.stated, count.stated.about, count.following
    left = max(count.start + sum(one.kindest for one in changes), 0)
    message = f"{who} stated {stated.value} {unit}. From {count.start}, the fight leaves them {left}."
    fault = Fault(stated.who, stated, message, legal=left)
    if following and not following.changes and following.stated.value <= count.most:
        fault.corrected = following.stated
    parts = [Part(f"{unit} before", count.start), *(Part(one.label, one.kindest) for one in changes)]
    fault.arithmetic = Arithmetic(parts, left, stated.value, "stated")
    out = ", and should be knocked out" if not left and unit == "HP" else ""
    owed = {who: left - stated.value} if unit == "HP" else {}
    fault.impact = Impact(f"{who} has {stated.value - left} {unit} too many{out}.", owed)
    _rest_on_the_count(trace, fault, count, changes, unit)
    if unit == "HP":
        _doubt_the_hits(trace, fault, count, changes)
    # Tables differ on the first tick, and one that nobody called is easily lost count of.
    ticks = [one for one in changes if one.tick]
    ticks = [one for one in ticks if one.may_lag or one.index <= trace.turn_of[one.move].end]
    if len(ticks) == 1 and stated.value <= left - ticks[0].kindest:
        fault.doubt("it may be right but for a tick")
    return fault


def _rest_on_the_count(trace: Trace, fault: Fault, count: Count, changes: list[Change], unit: str) -> None:
    stated, who = count.stated, count.stated.about
    # No reduction or discount makes a pool rise.
    rose = stated.value > count.start
    facts = [fact for one in changes for fact in one.facts]
    fault.show(*facts)
    if rose and not count.source:
        fault.doubt(f"it is more than the {count.start} on the sheet, which may be out of date")
    fault.needs_pool(trace, who, count.source, stated.index, stated.who)
    if rose:
        healed = [one for one in trace.unlisted if one.kind == "support" and one.deals]
        fault.assume(*(entry_says_all(one, "restore it") for one in healed if one.index < stated.index))
    else:
        fault.cite(*facts, *(one.move.declared for one in changes if one.move.kind == "defense"))
        fault.assume(reduction_is_listed(trace, who) if unit == "HP" else None)
    for one in changes:
        if one.move.jutsu:
            fault.assume(entry_says_all(one.move, about=["cost" if unit == "CP" else "damage"]))
    fault.assume(count_is_final(count))


def _doubt_the_hits(trace: Trace, fault: Fault, count: Count, changes: list[Change]) -> None:
    who, last = count.stated.about, changes[-1]
    for move in dict.fromkeys(one.move for one in changes if not one.tick):
        if _may_have_missed(trace, count, move):
            fault.doubt(f"{who} may take {move.name} to have missed")
    for one in changes:
        found = trace.breakdowns.get(one.move)
        if found and -one.kindest > found.own + found.allowed and not is_crit(one.move, trace.options):
            fault.doubt(
                f"{who} may have taken less of {one.move.name}, whose damage is more than the sheet gives"
            )
    fault.needs_window(last.index, count.stated.index - 1, last.move.player)


def _may_have_missed(trace: Trace, count: Count, move: Move) -> bool:
    """Damage is also rolled in advance, and then HP that stays put says that the attack missed."""
    clashes = trace.clashes.get(move, ())
    lost = any(clash.surely_wins(clash.other(move)) for clash in clashes)
    early = bool(move.dice) and any(move.dice[0].index < fact.index for one in clashes for fact in one.rolls)
    return lost or (early and count.stated.value == count.start)
