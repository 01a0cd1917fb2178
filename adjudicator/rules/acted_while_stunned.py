"""A stunned character does nothing but try to break free."""

from adjudicator.replay.effects import Stun
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule
from adjudicator.rules.kit.premises import entry_says_all, unlisted
from adjudicator.scoresheet import STRIKES, Said


def check(trace: Trace) -> Found:
    yield from unlisted(
        (move for move in trace.moves if move.kind in STRIKES and trace.victims[move]), "stun"
    )
    for stun in trace.effects.stuns:
        cause = stun.move
        resist = cause.jutsu.stun.resist if cause.jutsu and cause.jutsu.stun else None
        null = (
            resist is not None
            and len(resist) < trace.options.stun_resist_stats
            and "null-stun" in trace.ruleset.rules
        )
        if not stun.defied or null or (stun.over and (cause.dice or cause.damages)):
            continue
        move = next((one for one in stun.defied if one.kind != "counter"), stun.defied[0])
        failed = stun.checks[-1].throw if stun.checks else None
        why = f" Their check was {failed.total} against DC {stun.dc}." if failed and stun.dc else ""
        yield Fault(
            actor=move.player,
            at=move.declared,
            facts=[*move.facts, *cause.facts],
            context=[failed.rolled if failed else None],
            premises=[
                Premise(
                    "the rulebook does not say whether a stunned character may counter",
                    move.kind != "counter",
                ),
                Premise("the log does not show that the stun landed", trace.victims[cause][stun.victim]),
                Premise("how long the stun lasts is unknown", stun.rounds is not None or not stun.lost_turns),
                None
                if stun.checks and stun.checks[-1].claim("failed")
                else entry_says_all(cause, "not stun", about=["effect"]),
                _check_failed(trace, stun),
            ],
            absences=[Absence(failed.rolled.index if failed else cause.index, move.index, [move.player])],
            move=move,
            message=f"{move.actor} {'countered' if move.kind == 'counter' else 'acted'} while stunned "
            f"by {cause.name}.{why}",
        )


def _check_failed(trace: Trace, stun: Stun) -> Premise:
    check = stun.checks[-1] if stun.checks else None
    if check is None or check.throw is None:
        return Premise(
            "no check against the stun is in the log, and one may be missing", _needs_no_check(trace, stun)
        )
    if check.claim("failed", check.player):
        return Premise("", known=True)
    if stun.dc is None:
        return Premise("the stun's DC is unknown")
    unsaid = 0 if check.throw.totals else trace.allowances[check].most
    return Premise(
        "a bonus that was not stated may have passed the check", check.throw.total + unsaid < stun.dc
    )


def _needs_no_check(trace: Trace, stun: Stun) -> bool:
    """Whether no check could have freed them, or the other side says that they are still held."""
    move = stun.defied[0]
    objected = any(
        "stun" in said.topics and said.who != move.player
        for said in trace.facts(Said, move.index, trace.turn_of[move].end)
    )
    listed = stun.move.jutsu.stun if stun.move.jutsu else None
    return objected or (listed is not None and listed.dc is None and not listed.resist)


RULE = Rule("acted-while-stunned", check, topics=("stun",))
