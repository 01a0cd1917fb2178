"""A stun that names fewer than two stats to resist it does nothing."""

from adjudicator.faults import Fault, Found, Rule, lacks_jutsu, tag_mark
from adjudicator.replay.trace import Trace
from parser.language.vocabulary import STATS


def check(trace: Trace) -> Found:
    for stun in trace.effects.all_stuns:
        move = stun.move
        listed = move.jutsu.stun if move.jutsu else None
        said = move.remarked("stun", move.actor)
        named = {
            STATS[word]
            for clause in (said.said.clauses if said else ())
            for word in clause.words
            if word in STATS
        }
        resist = set(listed.resist) if listed and listed.resist is not None else None
        if resist is None and move.use:
            yield lacks_jutsu(move.use, "stun")
        stats = named if resist is None else resist
        if len(stats) >= trace.options.stun_resist_stats or (resist is None and not named):
            continue
        conceded = next(
            (
                check.remarked("failed", stun.victim)
                or check.remarked("forfeit")
                or check.remarked("stun", move.actor)
                for check in stun.checks
            ),
            None,
        )
        enforced = stun.lost_turns[0] if stun.lost_turns else None if stun.defied else conceded
        if enforced is None:
            continue
        yield Fault(
            actor=move.actor,
            event=enforced,
            waits=not stun.lost_turns,
            evidence=[move.event, said, *(one.event for one in stun.checks)],
            moves=[move],
            jutsu=[move.use] if listed else [],
            marks=tag_mark(move),
            impact=f"{stun.victim} lost a turn that was theirs.",
            doubt=f"{move.name} may list another stat; its entry in the roster would settle it"
            if resist is None
            else None,
            message=(
                f"The stun of {move.name} was enforced, though it names "
                f"{' and '.join(sorted(stats)).upper() or 'no stat'}{' alone' * bool(stats)} to resist it. "
                "Such a stun is null."
            ),
        )


RULE = Rule("null-stun", check, topics=("stun",))
