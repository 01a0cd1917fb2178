"""A stunned character does nothing but try to break free."""

from adjudicator.faults import Fault, Found, Rule, tag_mark, unlisted
from adjudicator.replay.effects import Stun
from adjudicator.replay.moves import STRIKES, Move
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    yield from unlisted(
        (move for move in trace.moves if move.kind in STRIKES and move in trace.wounds), "stun"
    )
    for stun in trace.effects.all_stuns:
        listed = stun.move.jutsu.stun if stun.move.jutsu else None
        void = (
            listed is not None
            and listed.resist is not None
            and len(listed.resist) < trace.options.stun_resist_stats
        )
        if (
            not stun.defied
            or (void and "null-stun" in trace.ruleset.rules)
            or (stun.over and stun.move.damage)
        ):
            continue
        move = next((one for one in stun.defied if one.kind != "counter"), stun.defied[0])
        failed = stun.checks[-1].throw if stun.checks else None
        why = f" Their check was {failed.total} against DC {stun.dc}." if failed and stun.dc else ""
        yield Fault(
            actor=move.actor,
            event=move.event,
            evidence=[stun.move.event, failed.event if failed else None],
            moves=[move, stun.move],
            jutsu=[stun.move.use] if listed else [],
            marks=tag_mark(move),
            order=True,
            doubt=_doubt(trace, stun, move),
            message=(
                f"{move.actor} {'countered' if move.kind == 'counter' else 'acted'} while stunned by "
                f"{stun.move.name}.{why}"
            ),
        )


def _doubt(trace: Trace, stun: Stun, move: Move) -> str | None:
    check = stun.checks[-1] if stun.checks else None
    if move.kind == "counter":
        return "the rulebook does not say whether a stunned character may counter"
    if (
        move.use is None
        and not move.basic
        and not move.damage
        and not any(answer.throws for answer in move.answers)
    ):
        return "the roll may have been a check against the stun"
    if check is None and stun.move.jutsu is None:
        return f"only {stun.move.actor}'s words show a stun; the jutsu's entry in the roster would settle it"
    if not stun.sure:
        return "the log does not show that the stun landed"
    if stun.rounds is None and stun.lost_turns:
        return "how long the stun lasts is unknown"
    if check and check.throw and not check.remarked("failed"):
        if stun.dc is None:
            return "the stun's DC is unknown"
        if (
            not check.throw.complete
            and check.throw.total + trace.boosts[check].most >= stun.dc
            and trace.boosts[check].has_sheet
        ):
            return "a bonus that was not stated may have passed the check"
    return None


RULE = Rule("acted-while-stunned", check, topics=("stun",))
