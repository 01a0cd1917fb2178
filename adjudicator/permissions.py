"""Whether a DM allowed something."""

from adjudicator.consent import ANSWER_REACH, answer, is_firm
from adjudicator.events import Event
from adjudicator.faults import Fault, Rule
from adjudicator.replay.trace import Trace, once_per_fight
from parser.language.vocabulary import SECOND_PERSON

_TOPICS = frozenset(("stack", "swap", "hide", "free", "counter", "reroll", "init", "challenge"))


def permission(trace: Trace, rule: Rule, fault: Fault) -> Event | None:
    """The message in which a DM allows this."""
    if not trace.scene.cast.dms:
        return None
    turn = trace.turn_at(fault.event)
    since = min(turn.start if turn else 0, fault.event.index)
    if turn and turn.previous:
        rolls = [throw.event.index for move in turn.previous.moves for throw in move.throws]
        since = min(since, max(rolls, default=turn.previous.start))
    elif turn:
        since -= ANSWER_REACH // 2
    until = trace.end_of(turn) + 1
    for event in _dm_words(trace):
        said = event.said
        if event.index > until + ANSWER_REACH:
            break
        allows = (
            "permit" in said.said or "agree" in said.said or (answer(event) == "yes" and not event.emoted)
        )
        if not allows or (answer(event) == "no" and "permit" not in said.said) or "permit" in said.denied:
            continue
        asking = [
            old for old in trace.between(event.index - 4, event.index - 1) if not old.dm and old.roll is None
        ]
        question = next((old for old in reversed(asking) if old.said.question), None)
        cues = said.said | (question.said.asked if question else set())
        on_topic = not cues.isdisjoint(rule.topics)
        if since <= event.index <= until:
            disputed = event.index > fault.event.index and (question is not None or is_firm(event))
            requested = (
                question is not None
                and question.who == fault.actor
                and (on_topic or not _other_topic(cues, rule))
            )
            addressed = (
                fault.actor in trace.scene.people_in(event)
                and "agree" in said.said
                and not _other_topic(cues, rule)
            )
            if (
                on_topic
                or disputed
                or requested
                or addressed
                or ("permit" in said.said and not _other_topic(cues, rule))
            ):
                return event
        elif on_topic and event.index < since and _is_standing(trace, event, fault, question):
            return event
    return None


def unclear_ruling(trace: Trace, rule: Rule, fault: Fault) -> Event | None:
    """A DM's word to the player just before, which was not understood and may have allowed it."""
    first = min(event.index for event in (fault.event, *(move.event for move in fault.moves[:1])))
    for event in trace.between(max(first - 1, fault.event.index - 4), fault.event.index - 1):
        said = event.said
        spoken = event.dm and event.roll is None
        routine = not said.said.isdisjoint(("handover", "init", "hit", "miss", "refuse"))
        wordy = sum(len(clause.words) for clause in said.clauses) > 8
        if spoken and wordy and not routine and fault.actor in trace.scene.people_in(event):
            words = {word for clause in said.clauses for word in clause.words}
            to_them = not SECOND_PERSON.isdisjoint(words) and not said.sums and said.answer != "no"
            if (to_them or not said.said.isdisjoint(rule.topics)) and not _other_topic(said.said, rule):
                return event
    return None


def _other_topic(cues: set[str], rule: Rule) -> bool:
    return not (cues & _TOPICS) <= set(rule.topics)


def _is_standing(trace: Trace, event: Event, fault: Fault, question: Event | None) -> bool:
    """A ruling for the whole fight, or one for this player that they have not used yet."""
    named = trace.scene.people_in(event)
    if named and fault.actor not in named:
        return False
    if event.index < trace.turns[0].start:
        return "permit" in event.said.said or question is not None
    mine = bool(named) or (question is not None and question.who == fault.actor)
    acted = sum(
        turn.actor == fault.actor and event.index < turn.start < fault.event.index
        for turn in trace.turns[:400]
    )
    return (mine and acted <= 1) or (question is None and "permit" in event.said.said)


@once_per_fight
def _dm_words(trace: Trace) -> list[Event]:
    return [event for event in trace.scene.events if event.dm and event.roll is None]
