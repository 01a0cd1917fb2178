"""Nobody attacks a character whose player has refused the fight."""

from adjudicator.events import Event
from adjudicator.faults import Fault, Found, Rule
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from parser.language.clauses import Zone


def check(trace: Trace) -> Found:
    refusals: dict[str, Event] = {}
    # Whoever has rolled for a move has joined the fight.
    joined = {move.actor: move.event.index for move in reversed(trace.moves) if move.throws}
    asked: Event | None = None
    attacks = {move.event: move for move in trace.actions if move.kind == "attack"}
    played = {move.event for move in trace.moves}
    for event in trace.scene.events:
        said, who = event.said, event.who
        move = attacks.get(event)
        if move:
            refusals.pop(who, None)
            targets = [answer.actor for answer in move.answers] or move.targets
            if not targets and len(trace.fighters) == 1:
                targets = list(refusals)
            for target in targets:
                if refusal := refusals.pop(target, None):
                    yield _fault(move, target, refusal)
        elif _declines(event) or (asked and said.answer == "no" and who != asked.who and not event.emoted):
            if joined.get(who, event.index) >= event.index:
                refusals[who] = event
        elif (
            (event in played and event.declares)
            or said.answer == "yes"
            or "init" in said.said
            or (event.roll and not trace.turn_at(event))
        ):
            refusals.pop(who, None)
        if "challenge" in said.asked and event.out_of_character and not trace.turn_at(event):
            asked = event
        elif said.question or move:
            asked = None


def _declines(event: Event) -> bool:
    """In so many words, or as in "I don't want her in this fight"."""
    said = event.said
    if "challenge" not in said.said and "challenge" not in said.denied and "challenge" not in said.asked:
        return "decline-fight" in said.said
    return "decline-fight" in said.said or any(
        "dont" in clause.words and "want" in clause.words and "challenge" in (*clause.cues, *clause.denied)
        for clause in event.said.clauses
        if clause.zone is not Zone.NARRATION and clause.zone is not Zone.SPEECH
    )


def _fault(move: Move, target: str, refusal: Event) -> Fault:
    doubt = None
    if not _declines(refusal) and len(refusal.said.clauses[0].words) > 3:
        doubt = "the no may have been about something else"
    if not refusal.out_of_character:
        doubt = "the refusal may have been the character's, not the player's"
    return Fault(
        actor=move.actor,
        event=move.event,
        evidence=[refusal],
        moves=[move],
        silence="turn",
        doubt=doubt,
        message=f"{move.actor} attacked {target}, whose player had refused the fight.",
    )


RULE = Rule("fight-consent", check, topics=("challenge",))
