"""A stun that names fewer than two stats to resist it does nothing."""

from collections.abc import Sequence

from adjudicator.replay.effects import Stun
from adjudicator.rules.kit import Fault, Found, Impact, Trace, gaps, rule
from adjudicator.rules.kit.matters import Matter
from adjudicator.rules.kit.play import first_roll
from adjudicator.scoresheet import Claimed, Said


@rule("null-stun", topics=["stun"])
def check(trace: Trace) -> Found:
    for stun in trace.effects.stuns:
        move = stun.move
        listed = move.jutsu.stun.resist if move.jutsu and move.jutsu.stun else None
        if listed is None and move.named:
            yield gaps.lacks_jutsu(move, "stun")
        stats = next((one.stats for one in move.resisted if one.stats), None) if listed is None else listed
        if stats is not None and len(stats) < trace.options.stun_resist_stats and _was_enforced(stun):
            yield _fault(trace, stun, stats, is_listed=listed is not None)


def _concession(stun: Stun) -> Claimed | None:
    claims = (claim for one in stun.checks if (claim := one.claim("failed")))
    return None if stun.defied else next(claims, None)


def _was_enforced(stun: Stun) -> bool:
    failed = any(one.throw and one.throw.total < (stun.dc or 0) for one in stun.checks)
    return bool(stun.lost_turns or _concession(stun) or (failed and not stun.defied))


def _fault(trace: Trace, stun: Stun, stats: Sequence[str], is_listed: bool) -> Fault:
    move, conceded, claim = stun.move, _concession(stun), stun.move.claim("stunned", stun.move.player)
    enforced = stun.checks[0] if stun.checks else stun.lost_turns[0].moves[0]
    rolled = first_roll(enforced) if stun.checks else None
    names = f"{' and '.join(sorted(stats)).upper()} alone" if stats else "no stat"
    how = f"The stun of {move.name} was enforced, though it names {names} to resist it"
    fault = Fault(move, rolled or enforced.declared, f"{how}. Such a stun is null.")
    fault.corrected = None if stun.lost_turns else move.claim("freed", move.player)
    fault.impact = Impact(f"{stun.victim} lost a turn that was theirs.", uncounted=True)
    fault.show(claim, enforced.declared, conceded)
    other = f"{move.name} may list another stat; its entry in the roster would settle it"
    fault.doubt(other, Matter("jutsu", move.name, "list another stat"), unless=is_listed)
    fault.go_by(move, about=["roll", "effect"])
    shown = stun.lost_turns or conceded or trace.facts(Said, enforced.index)
    fault.doubt("the log does not show the turn lost", unless=shown)
    fault.doubt(f"{stun.victim} may have given up the turn unasked", unless=claim or move.resisted)
    fault.needs_window(move.index, enforced.index, turn=enforced.actor != stun.victim)
    return fault
