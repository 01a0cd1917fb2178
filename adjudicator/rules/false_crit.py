"""A crit needs a first attack die within the crit range."""

from adjudicator.faults import Fault, Found, Rule, lacks_sheet
from adjudicator.impact import impact_of_damage
from adjudicator.replay.effects import effect_rounds, stated
from adjudicator.replay.harm import crit_claim
from adjudicator.replay.moves import STRIKES, Move
from adjudicator.replay.trace import Trace

# "I crit on 19" states a range, which is all there is to go by without a sheet.
_RANGE_WORDS = frozenset(("range", "i", "me", "my"))


def check(trace: Trace) -> Found:
    yield from _later_ticks(trace)
    for move in trace.moves:
        claim = crit_claim(move) if move.kind in STRIKES and move.throws else None
        if claim is None or not _is_applied(move):
            continue
        sheet, throw = trace.sheet(move.actor), move.throw
        sheet = sheet if sheet and sheet.crit_range else trace.full_sheet(move.actor)
        assert throw
        lowest = sheet.crit_range if sheet and sheet.crit_range else trace.options.crit_range
        siblings = [
            one.throw for one in trace.scene.exchange_of(move) if one.throw and one.actor == move.actor
        ]
        rerolled = next((one for one in move.throws[1:] if one.natural >= min(lowest, 19)), None)

        spared = None if trace.options.crit_extends_effects else _uncrittable(move)
        if spared:
            message = f"{move.actor} claimed a crit with {move.name}, but {spared} cannot crit."
        elif max(one.natural for one in (throw, *siblings)) >= lowest:
            continue
        elif rerolled:
            message = (
                f"{move.actor} claimed a crit on a reroll. "
                f"Only the first die, a natural {throw.natural}, can crit."
            )
        else:
            message = (
                f"{move.actor} claimed a crit on a natural {throw.natural}. "
                f"They crit on {lowest}{'' if lowest == 20 else ' and up'}."
            )
        if sheet is None and not rerolled:
            yield lacks_sheet(move.actor, "crit_range")
            if any(
                "crit" in clause.cues and not _RANGE_WORDS.isdisjoint(clause.words)
                for clause in claim.said.clauses
            ):
                continue
        tallies = move.damage.tallies if move.damage else []
        raised = next((tally for tally in tallies if tally.before_crit), None)
        yield Fault(
            actor=move.actor,
            event=claim,
            evidence=[one.event for one in move.throws],
            moves=[move],
            sheet=not rerolled and throw.natural > 15,
            jutsu=[move.use] if spared else [],
            message=message,
            corrected=tallies[-1].event
            if raised and tallies[-1].total <= (raised.before_crit or 0)
            else None,
            doubt=f"{move.actor}'s sheet may widen the crit range"
            if sheet is None and not rerolled and throw.natural > 15
            else None,
            impact=impact_of_damage(trace, move, raised.total, raised.before_crit)
            if raised and raised.before_crit
            else None,
        )


def _uncrittable(move: Move) -> str | None:
    jutsu = move.jutsu
    if jutsu and jutsu.damage is None and jutsu.dot and ("poison" in jutsu.traits or jutsu.dot.pool == "cp"):
        return "poison" if "poison" in jutsu.traits else "CP damage"
    longer = any(
        (claim := stated(move, "rounds", topic)) and claim.sum.value > listed
        for topic, _, listed in effect_rounds(move)
    )
    return "a duration" if longer else None


def _later_ticks(trace: Trace) -> Found:
    for dot in trace.effects.all_dots if not trace.options.crit_extends_effects else ():
        for tick in dot.ticks:
            event, said = tick.statement.event, tick.statement.sum
            if tick.turn and event.who == dot.move.actor and said.factor and said.value > (dot.amount or 0):
                yield Fault(
                    actor=event.who,
                    event=event,
                    evidence=[dot.move.event],
                    marks=[(event, said.span)],
                    impact=f"The tick is {dot.amount or said.value // 2}, not {said.value}.",
                    message=(
                        f"{event.who} applied a crit to a later tick of {dot.move.name}. "
                        "Only its landing can crit."
                    ),
                )


def _is_applied(move: Move) -> bool:
    """Saying "crit" does nothing until something is raised by it."""
    tallies = move.damage.tallies if move.damage else []
    if any(tally.sum.factor or tally.before_crit for tally in tallies):
        return True
    if any(event.who == move.actor and "crit" in event.said.denied for event in move.root.remarks):
        return False
    rounds = any(stated(move, "rounds", topic) for topic in ("stun", "tick", "penalty"))
    return rounds or any(
        tally.total >= 1.4 * (move.damage.rolled if move.damage else 0) and "crit" in tally.event.said.said
        for tally in tallies
    )


RULE = Rule("false-crit", check, topics=("crit",))
