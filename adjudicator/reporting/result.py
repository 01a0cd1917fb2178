"""How a fight ended, who won, and whether that could have been otherwise without its violations."""

from collections import defaultdict

from msgspec.structs import replace

from adjudicator.replay.impact import Impact
from adjudicator.replay.trace import Trace
from adjudicator.report import Ending, Standing, Undone
from adjudicator.scoresheet import Ended


def ending_of(trace: Trace) -> Ending:
    last = trace.turns[-1]
    said = trace.facts(Ended, (last.previous or last).start)
    ending = _how(trace, [one for one in reversed(said) if one.index >= last.start])
    if named := next((one.about for one in reversed(said) if one.how == "won"), None):
        return replace(ending, winners=(named,))
    if ending.who is None or ending.kind == "escape":
        return ending
    standing = [who for who in trace.fighters if who != ending.who and not _is_out(trace, who)]
    if ending.kind == "knock-out" and are_at_war(trace, standing):
        return ending if said else _broken_off(trace)
    foes = trace.foes.get(ending.who, ())
    winners = [who for who in standing if who in foes and not trace.sheets.owner(who)]
    return replace(ending, winners=tuple(winners))


def are_at_war(trace: Trace, left: list[str]) -> bool:
    """Whether a player among them has met another of them."""
    return any(not trace.foes.get(who, set()).isdisjoint(left) for who in left if who in trace.players)


def _is_out(trace: Trace, who: str) -> bool:
    if who not in trace.fighters:
        return False
    spent = trace.options.zero_cp_knocks_out and trace.pools[who, "cp"].value == 0
    return spent or trace.pools[who, "hp"].value == 0


def _how(trace: Trace, said: list[Ended]) -> Ending:
    """`said` is what was said of it in the last turn, the latest first."""
    for one in said:
        if one.how in ("surrender", "knock-out") and one.about in trace.fighters:
            return Ending(one.how, one.about, one.place.line)
    move = trace.turns[-1].moves[-1]
    if fallen := [who for who in trace.players if _is_out(trace, who)]:
        return Ending("knock-out", fallen[-1], move.declared.place.line)
    if move.kind == "escape" and (move.claim("left") or (move.throws and not trace.was_beaten(move))):
        return Ending("escape", move.actor, move.declared.place.line)
    stop = next((one for one in said if one.how in ("won", "stopped")), None)
    return Ending("stopped", line=stop.place.line) if stop else _broken_off(trace)


def _broken_off(trace: Trace) -> Ending:
    return Ending("stopped" if trace.scoresheet.closed else "unfinished")


def next_up(trace: Trace) -> str | None:
    order, pointer = trace.order.order, trace.order.pointer
    at = order.index(pointer) + 1 if pointer else 0
    waiting = (who for who in order[at:] + order[:at] if who not in trace.order.owes)
    return next((who for who in waiting if not _is_out(trace, who)), None)


def undone(trace: Trace, ending: Ending, final: list[Standing], impacts: list[Impact]) -> Undone | None:
    """Where it would stand without the violations, if play had gone on in the same way."""
    if not impacts:
        return None
    back = _hp_back(impacts)
    fair = [Standing(one.name, _fair_hp(trace, one, back[one.name]), one.cp) for one in final]
    if any((now.hp == 0) != (then.hp == 0) for now, then in zip(final, fair, strict=True)):
        return Undone(fair, True)
    # Somebody who gave up, or lost on a DM's word, might not have with more HP.
    swayed = ending.kind != "knock-out" and any(back.values())
    return Undone(fair, swayed or any(impact.uncounted for impact in impacts) if ending.winners else None)


def _hp_back(impacts: list[Impact]) -> dict[str, int]:
    """A move that is undone whole counts once, whatever else was wrong with it."""
    whole = {impact.undoes: impact for impact in impacts if impact.undoes}
    back: dict[str, int] = defaultdict(int)
    for impact in (*whole.values(), *(one for one in impacts if not one.undoes and one.about not in whole)):
        for who, hp in impact.hp.items():
            back[who] += hp
    return back


def _fair_hp(trace: Trace, standing: Standing, back: int) -> int | None:
    pool = trace.pools[standing.name, "hp"]
    if standing.hp is None:
        return None
    hp = standing.hp + back
    if standing.hp == 0 and pool.changes:
        # The last blow may have dealt more than there was left.
        last = pool.changes[-1]
        if last.amount and (before := pool.at(last.index - 1)) is not None:
            hp += min(before + last.amount, 0)
    return max(min(hp, pool.full or hp), 0)
