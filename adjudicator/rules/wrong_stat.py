"""A roll uses the stat of its jutsu or branch, or of the defense or stun check."""

from adjudicator.faults import Fault, Found, Rule, unlisted
from adjudicator.impact import impact_of_roll
from adjudicator.replay.bonuses import allowed_stats, best_modifier, modifier_term, stat_named
from adjudicator.replay.moves import GUARDS, STRIKES, Move, Throw
from adjudicator.replay.trace import Trace
from parser.language.vocabulary import STATS


def check(trace: Trace) -> Found:
    yield from unlisted((move for move in trace.moves if move.throws), "branch")
    for move in trace.moves:
        if move.throws and move.kind in (*STRIKES, *GUARDS):
            yield from _judge(trace, move, allowed_stats(trace, move), move)
    for stun in trace.effects.all_stuns:
        listed = stun.move.jutsu.stun if stun.move.jutsu else None
        for move in stun.checks:
            if listed and listed.resist and len(listed.resist) > 1:
                yield from _judge(trace, move, listed.resist, stun.move)


def _stat_of(
    trace: Trace, move: Move, throw: Throw, allowed: tuple[str, ...]
) -> tuple[str, int | None, bool] | None:
    """The stat rolled, its modifier, and whether the roll itself says so."""
    roll, sheet = throw.roll, trace.full_sheet(move.actor)
    if roll.stat in STATS:
        return roll.stat, roll.modifier, True
    term = modifier_term(trace, move, roll.terms)
    if term and (named := stat_named(term.label) or stat_named(roll.label)):
        return named, term.value, True
    stats = [stat for stat, value in sheet.mods.items() if value == term.value] if sheet and term else []
    best = best_modifier(trace, move) if move.kind != "stun-check" else None
    if term and stats and not set(stats) & set(allowed) and best is not None and term.value > best:
        merged = len(roll.terms) == 1 and term.value <= best + trace.boosts[move].most
        return None if merged else (stats[0], term.value, False)
    return None


def _judge(trace: Trace, move: Move, allowed: tuple[str, ...] | None, source: Move) -> Found:
    throw, sheet = move.throws[0], trace.full_sheet(move.actor)
    used = _stat_of(trace, move, throw, allowed) if allowed else None
    if allowed is None or used is None or used[0] in allowed:
        return
    stat, modifier, printed = used
    redone = move.throw if move.throw is not throw else None
    mods = {str(name): value for name, value in sheet.mods.items()} if sheet else {}
    fair = max((mods[name] for name in allowed if name in mods), default=None)
    doubt = None if sheet else f"an ability may allow it; {move.actor}'s sheet would settle it"
    if move.use is None and any(named.tagged for emote in move.emotes for named in emote.said.named):
        doubt = "the emote may name a jutsu that was not recognised"
    if move.kind in GUARDS and len(trace.scene.answers_of(move.root, move.actor)) > 1:
        others = [
            allowed_stats(trace, one)
            for one in trace.scene.answers_of(move.root, move.actor)
            if one is not move
        ]
        if any(stats is None or stat in stats for stats in others):
            return
    yield Fault(
        actor=move.actor,
        event=throw.event,
        evidence=[move.event, source.event],
        moves=[move],
        marks=[(throw.event, throw.roll.span)],
        jutsu=[source.use, move.root.use if move.use is None and move.root.jutsu else None],
        sheet=not printed,
        doubt=doubt,
        corrected=redone.event if redone else None,
        harmless="It only hurt their own roll."
        if fair is not None and modifier is not None and modifier <= fair
        else None,
        impact=impact_of_roll(trace, move, throw.total - modifier + fair)
        if fair is not None and modifier is not None and move in trace.clashes
        else None,
        message=(
            f"{move.actor} rolled {stat.upper()} for {move.name}, "
            f"which takes {' or '.join(name.upper() for name in dict.fromkeys(allowed))}."
        ),
    )


RULE = Rule("wrong-stat", check)
