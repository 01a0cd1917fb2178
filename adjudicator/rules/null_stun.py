"""A stun that names fewer than two stats to resist it does nothing."""

from adjudicator.replay.impact import Impact
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule
from adjudicator.rules.kit.premises import entry_says_all, lacks_jutsu
from adjudicator.scoresheet import Said


def check(trace: Trace) -> Found:
    for stun in trace.effects.stuns:
        move = stun.move
        listed = move.jutsu.stun.resist if move.jutsu and move.jutsu.stun else None
        said = next((one.stats for one in move.resisted if one.stats), None)
        stats = said if listed is None else listed
        if listed is None and move.named:
            yield lacks_jutsu(move, "stun")
        conceded = (
            next((claim for one in stun.checks if (claim := one.claim("failed"))), None)
            if not stun.defied
            else None
        )
        failed = not stun.defied and any(
            one.throw and one.throw.total < (stun.dc or 0) for one in stun.checks
        )
        if (
            stats is None
            or len(stats) >= trace.options.stun_resist_stats
            or not (stun.lost_turns or conceded or failed)
        ):
            continue
        claim = move.claim("stunned", move.player)
        enforced = stun.checks[0].declared if stun.checks else stun.lost_turns[0].moves[0].declared
        yield Fault(
            actor=move.player,
            at=stun.checks[0].throws[0].rolled if stun.checks and stun.checks[0].throws else enforced,
            facts=move.facts,
            context=[claim, enforced, conceded],
            premises=[
                Premise(
                    f"{move.name} may list another stat; its entry in the roster would settle it",
                    listed is not None,
                ),
                entry_says_all(move, about=["roll", "effect"]),
                Premise(
                    "the log does not show the turn lost",
                    bool(stun.lost_turns or conceded or trace.facts(Said, enforced.index)),
                ),
                Premise(
                    f"{stun.victim} may have given up the turn unasked",
                    bool(claim or move.lasts or move.resisted),
                ),
            ],
            absences=[
                Absence(
                    move.index, enforced.index, [], turn=not (stun.checks or enforced.actor == stun.victim)
                )
            ],
            move=move,
            corrected=move.claim("freed", move.player) if not stun.lost_turns else None,
            impact=Impact(f"{stun.victim} lost a turn that was theirs.", uncounted=True),
            message=f"The stun of {move.name} was enforced, though it names "
            f"{' and '.join(sorted(stats)).upper() or 'no stat'}{' alone' * bool(stats)} to resist it. "
            "Such a stun is null.",
        )


RULE = Rule("null-stun", check, topics=("stun",))
