"""How a fight ended, who won, and whether that could have been otherwise without its violations."""

from adjudicator.replay.impact import Impact
from adjudicator.replay.trace import Trace
from adjudicator.report import Ending, EndingKind, Standing, Undone
from adjudicator.scoresheet import Ended


def ending_of(trace: Trace) -> Ending:
    last = trace.turns[-1]
    said = trace.facts(Ended, (last.previous or last).start)
    named = next((one.about for one in reversed(said) if one.how == "won"), None)
    kind, who, line = _how(trace, said)
    standing = [one for one in trace.scoresheet.fighters if one != who and not _is_out(trace, one)]
    at_war = any(
        not trace.foes.get(one, set()).isdisjoint(standing) for one in standing if one in trace.players
    )
    if kind == "knock-out" and at_war and not said:
        kind, who, line = "stopped" if trace.scoresheet.closed else "unfinished", None, None
    beaten = (
        trace.foes.get(who or "", set())
        if kind != "escape" and not (at_war and kind == "knock-out")
        else set()
    )
    winners = (
        (named,) if named else tuple(one for one in standing if one in beaten and not trace.sheets.owner(one))
    )
    return Ending(kind, who, line, winners)


def _is_out(trace: Trace, who: str) -> bool:
    gauges = ("hp", "cp") if trace.options.zero_cp_knocks_out else ("hp",)
    return any(
        pool.value == 0 for (name, gauge), pool in trace.pools.items() if name == who and gauge in gauges
    )


def _how(trace: Trace, said: list[Ended]) -> tuple[EndingKind, str | None, int | None]:
    last = trace.turns[-1]
    for one in reversed(said):
        if (
            one.how in ("surrender", "knock-out")
            and one.about in trace.scoresheet.fighters
            and one.index >= last.start
        ):
            return one.how, one.about, one.place.line
    fallen = [who for who in trace.players if _is_out(trace, who)]
    if fallen:
        return "knock-out", fallen[-1], last.moves[-1].declared.place.line
    flight = last.moves[-1]
    if flight.kind == "escape" and (
        flight.claim("left")
        or (flight.throws and all(one.winner is flight for one in trace.clashes.get(flight, ())))
    ):
        return "escape", flight.actor, flight.declared.place.line
    stop = next(
        (one for one in reversed(said) if one.how in ("won", "stopped") and one.index >= last.start), None
    )
    return (
        "stopped" if stop or trace.scoresheet.closed else "unfinished",
        None,
        stop.place.line if stop else None,
    )


def next_up(trace: Trace) -> str | None:
    order, pointer = trace.order.order, trace.order.pointer
    at = order.index(pointer) + 1 if pointer else 0
    waiting = [
        who for who in order[at:] + order[:at] if not _is_out(trace, who) and who not in trace.order.owes
    ]
    return next(iter(waiting), None)


def undone(trace: Trace, ending: Ending, final: list[Standing], impacts: list[Impact]) -> Undone | None:
    """Where it would stand without the violations, if play had gone on in the same way."""
    if not impacts:
        return None
    whole = {impact.undoes: impact for impact in impacts if impact.undoes}
    back: dict[str, int] = {}
    for impact in (*whole.values(), *(one for one in impacts if not one.undoes and one.about not in whole)):
        for who, amount in impact.hp.items():
            back[who] = back.get(who, 0) + amount
    fair = [Standing(one.name, _fair_hp(trace, one, back.get(one.name, 0)), one.cp) for one in final]
    crossed = any((now.hp == 0) != (then.hp == 0) for now, then in zip(final, fair, strict=True))
    unsure = any(impact.uncounted for impact in impacts)
    # Somebody who gave up, or lost on a DM's word, might not have with more HP.
    swayed = ending.kind != "knock-out" and any(back.values())
    decided = bool(ending.winners)
    return Undone(fair, crossed or (decided and (unsure or swayed)) if decided or crossed else None)


def _fair_hp(trace: Trace, standing: Standing, back: int) -> int | None:
    pool = trace.pools[standing.name, "hp"]
    if standing.hp is None:
        return None
    last = pool.changes[-1] if pool.changes else None
    before = pool.at(last.index - 1) if last else None
    # The last blow may have dealt more than there was left.
    overkill = (
        min(before + last.amount, 0)
        if standing.hp == 0 and last and last.amount and before is not None
        else 0
    )
    return max(min(standing.hp + overkill + back, pool.full or standing.hp + back), 0)
