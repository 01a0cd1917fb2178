"""A stunned character does nothing but try to break free."""

from adjudicator.replay.effects import Stun
from adjudicator.rules.kit import Fault, Found, Move, Trace, gaps, rule
from adjudicator.rules.kit.play import who_spoke_of
from adjudicator.rules.kit.premises import check_fell_short, entry_says_all
from adjudicator.scoresheet import STRIKES


@rule("acted-while-stunned", topics=["stun"])
def check(trace: Trace) -> Found:
    landed = [move for move in trace.unlisted if move.kind in STRIKES and trace.victims[move]]
    yield from gaps.unlisted(landed, "stun")
    for stun in trace.effects.stuns:
        broken_by_its_hit = stun.over and stun.move.deals
        if stun.defied and not broken_by_its_hit and not _is_null(trace, stun):
            yield _defied(trace, stun)


def _is_null(trace: Trace, stun: Stun) -> bool:
    jutsu = stun.move.jutsu
    resist = jutsu.stun.resist if jutsu and jutsu.stun else None
    too_few = resist is not None and len(resist) < trace.options.stun_resist_stats
    return too_few and "null-stun" in trace.ruleset.rules


def _defied(trace: Trace, stun: Stun) -> Fault:
    cause, check = stun.move, stun.checks[-1] if stun.checks else None
    move, failed = stun.defied[0], check.throw if check else None
    verb = "countered" if move.kind == "counter" else "acted"
    why = f" Their check was {failed.total} against DC {stun.dc}." if failed and stun.dc else ""
    what = cause.name if cause.named else cause.title
    fault = Fault(move, move.declared, f"{move.actor} {verb} while stunned by {what}.{why}")
    fault.cite(*move.facts, *cause.facts)
    fault.show(failed.rolled if failed else None)
    fault.needs_window(failed.rolled.index if failed else cause.index, move.index, move.player)
    if move.kind == "counter":
        fault.doubt("the rulebook does not say whether a stunned character may counter")
    fault.doubt("the log does not show that the stun landed", unless=trace.victims[cause][stun.victim])
    fault.doubt("how long the stun lasts is unknown", unless=stun.rounds is not None or not stun.lost_turns)
    if not (check and check.claim("failed")):
        fault.assume(entry_says_all(cause, "not stun", about=["effect"]))
    if check is None or failed is None:
        missing = "no check against the stun is in the log, and one may be missing"
        fault.doubt(missing, unless=_needs_no_check(trace, cause, move))
    elif not check.claim("failed", check.player):
        fault.doubt("the stun's DC is unknown", unless=stun.dc)
        fault.assume(check_fell_short(trace, check, failed, stun.dc or 0))
    return fault


def _needs_no_check(trace: Trace, cause: Move, move: Move) -> bool:
    """Whether no check could have freed them, or the other side says that they are still held."""
    objectors = who_spoke_of(trace, "stun", move.index, trace.turn_of[move].end) - {move.player}
    listed = cause.jutsu.stun if cause.jutsu else None
    return bool(objectors) or (listed is not None and listed.dc is None and not listed.resist)
