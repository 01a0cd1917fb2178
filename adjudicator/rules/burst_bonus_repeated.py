"""A damage or healing bonus counts when a lasting effect lands, not on its later ticks."""

from adjudicator.amounts import dice_of
from adjudicator.faults import Fault, Found, Rule
from adjudicator.replay.harm import breakdown_of, damage_sources
from adjudicator.replay.moves import Move, Statement
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part
from parser.language.folding import words_of


def check(trace: Trace) -> Found:
    landings = {
        tick.statement
        for dot in trace.effects.all_dots
        for tick in dot.ticks
        if tick.statement.during is None or trace.turn_of[tick.statement.during] is trace.turn_of[dot.move]
    }
    dots = {tick.statement: dot for dot in trace.effects.all_dots for tick in dot.ticks}
    for statement in trace.scene.statements:
        if statement.unit not in ("tick", "heal") or statement in landings:
            continue
        said, who, dot = statement.sum, statement.event.who, dots.get(statement)
        move = dot.move if dot else _lasting_move(trace, statement)
        if move is None or move.actor != who or (dot and dot.over):
            continue
        listed = dot.amount if dot else dice_of(move.jutsu.heal).most if move.jutsu else None
        burst = sum(term.value for term in said.terms if "burst" in term.label or "bonus" in term.label)
        extra = said.value - listed if listed else burst
        if extra <= 0 or said.factor:
            continue
        offered = {dice_of(one.damage).flat for one in damage_sources(trace.boosts[move])}
        first = breakdown_of(trace, move).harms
        plain = bool(said.terms) or extra in offered or any(harm.total == said.value for harm in first)
        yield Fault(
            actor=who,
            event=statement.event,
            evidence=[move.event],
            jutsu=[] if burst else [move.use],
            marks=[(statement.event, said.span)],
            doubt=None if plain else f'"{said.value}" may be more than this one tick',
            arithmetic=Arithmetic(
                [Part("tick", said.value - extra), Part("bonus", extra)],
                said.value,
                said.value - extra,
                "the tick alone",
            ),
            impact=f"The tick is {said.value - extra}, not {said.value}.",
            message=(
                f"{who} added a +{extra} bonus to a later tick of {move.name}. "
                "It counts only when the jutsu lands."
            ),
        )


def _lasting_move(trace: Trace, statement: Statement) -> Move | None:
    """The heal, or unlisted jutsu, of an earlier turn that this tick belongs to."""
    turn = trace.turn_at(statement.event)
    words = {word for clause in statement.event.said.clauses for word in clause.words}
    for earlier in reversed(trace.turns[max(turn.number - 13, 0) : turn.number - 1] if turn else []):
        for move in earlier.moves:
            if move.actor == statement.event.who and move.use:
                heals = (
                    move.jutsu is not None and move.jutsu.heal is not None and (move.jutsu.rounds or 0) > 1
                )
                named = (
                    not words.isdisjoint(words_of(move.name)) or move.remarked("tick", move.actor) is not None
                )
                recast = turn is not None and any(later.name == move.name for later in turn.moves)
                if not recast and (heals or (move.jutsu is None and named and statement.unit == "tick")):
                    return move
    return None


RULE = Rule("burst-bonus-repeated", check)
