"""Links the numbers that are about a combatant rather than a roll: HP, CP, a tick."""

from adjudicator.events import Event
from adjudicator.replay.moves import Move, Statement
from adjudicator.replay.scene import Scene
from parser.language.sums import STATUS_UNITS, Sum


def add_statement(scene: Scene, event: Event, found: Sum, unit: str) -> None:
    during = scene.exchange[-1] if scene.exchange else None
    scene.statements.append(Statement(event, _subject(scene, event, found, during), unit, found, during))


def _subject(scene: Scene, event: Event, found: Sum, during: Move | None) -> str:
    """Whom a number is about: the speaker, unless they say otherwise."""
    earlier = [
        one
        for one in event.said.sums
        if one.clause is found.clause and one.span < found.span and one.unit in ("hp", "cp")
    ]
    if earlier and found.about != "me" and found.about != "you" and not scene.cast.called(found.about):
        return _subject(scene, event, earlier[-1], during)
    if found.about == "you" or (found.versus and not found.about):
        others = scene.others(event.who) or [name for name in sorted(scene.movers) if name != event.who]
        if len(others) != 1 and during:
            others = [move.actor for move in (during, *during.answers) if move.actor != event.who]
        return others[0] if len(others) == 1 else ""
    named = scene.cast.called(found.about)
    if not named and found.about != "me":
        words = [
            word
            for word, clause, at in event.said.people
            if clause is found.clause and clause.spans[at] < found.span
        ]
        named = scene.cast.called(words[-1]) if words else []
    return named[0] if len(named) == 1 else "" if named else event.who


def is_tick(scene: Scene, event: Event, found: Sum, sums: list[Sum]) -> bool:
    clause = found.clause
    if found.unit == "damage" and len(found.terms) > 2:
        # The word is in the name of one of its bonuses.
        return False
    if "tick" in clause.cues:
        mine = [other for other in sums if other.clause is clause and other.unit not in STATUS_UNITS]
        before_cue = found.span[1] <= clause.spans[clause.cues["tick"]][0]
        joined = before_cue and any(
            word in ("and", "plus", "+", "then") and found.span[1] <= span[0]
            for word, span in zip(clause.words[: clause.cues["tick"]], clause.spans, strict=False)
        )
        return not (joined or (before_cue and found is not mine[-1] and found is mine[0] and not found.label))
    if "tick" not in event.said.said or found.unit in ("attack", "defense"):
        return False
    at = event.said.clauses.index(clause)
    before = event.said.clauses[at - 1] if at else None
    return (
        before is not None
        and before.sentence == clause.sentence
        and "tick" in before.cues
        and not any(other.clause is before for other in sums)
    )
