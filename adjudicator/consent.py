"""Whether the other players agreed to something."""

from msgspec import Struct

from adjudicator.events import Event
from adjudicator.faults import Fault, Rule
from adjudicator.replay.trace import Trace
from parser.language.clauses import Zone

# How many events a yes may come after the question that it answers.
ANSWER_REACH = 8


class Agreement(Struct):
    given: list[Event]
    refused: list[Event]
    # Those who said something that may or may not be an answer, and those who said nothing.
    unclear: list[str]
    silent: list[str]
    asked: Event | None


def agreement(trace: Trace, rule: Rule, fault: Fault) -> Agreement:
    assert fault.window
    events = [event for event in trace.between(*fault.window) if event.roll is None]
    asked = next(
        (event for event in events if event.who == fault.actor and _raises(event, rule, fault)), None
    )
    others = _parties(trace, fault, events, with_dms="stack" in rule.topics)
    found = Agreement([], [], [], [], asked)
    for who in others:
        answers = [event for event in events if event.who == who and _may_answer(event, asked, events, rule)]
        clear = [event for event in answers if answer(event)]
        standing = _standing_yes(trace, rule, fault, who)
        if clear and answer(clear[-1] if is_firm(clear[-1]) else clear[0]) == "no":
            found.refused.append(clear[-1])
        elif clear or standing:
            found.given += clear[:1] or standing
        elif (
            any(
                event.out_of_character and not event.said.sums and len(event.said.clauses[0].words) > 1
                for event in answers
            )
            or _may_have_another_name(trace, who, events, asked)
            or _has_replied(trace, rule, fault, who, events)
        ):
            found.unclear.append(who)
        elif not (who in trace.scene.cast.dms and not any(event.who == who for event in events)):
            found.silent.append(who)
    return found


def _has_replied(trace: Trace, rule: Rule, fault: Fault, who: str, events: list[Event]) -> bool:
    """Whether the two spoke out of character beforehand, in words that were not understood."""
    opening = trace.between(0, trace.turns[0].start - 1)
    for talk, in_general in ((events, False), (opening, True)):
        broached = None
        for event in talk:
            said = event.said
            if event.index >= fault.event.index or event.roll or not event.out_of_character:
                continue
            cues = said.said | said.asked | said.denied
            if event.who == fault.actor:
                on_topic = not cues.isdisjoint(rule.topics)
                if on_topic or not (in_general or event.emoted or said.sums or "counter" in cues):
                    broached = event
            elif event.who == who and broached and event.index - broached.index <= ANSWER_REACH // 2:
                wordy = any(one.words[1:] for one in said.clauses)
                if wordy and said.answer != "no" and not said.sums:
                    return True
    return False


def _may_have_another_name(trace: Trace, who: str, events: list[Event], asked: Event | None) -> bool:
    """A player may emote as their character and talk under their account, which no roster ties together."""
    if asked is None or any(
        event.who == who and event.out_of_character and not event.tags
        for event in trace.between(0, trace.turns[min(8, len(trace.turns) - 1)].start)
    ):
        return False
    # Without sheets, the request too may have come from an account.
    since = asked.index if trace.sheet(who) else -1
    strangers = {
        event.who for event in events if event.index > since and answer(event) == "yes" and not event.dm
    }
    return any(
        name not in trace.scene.fighters
        and trace.sheet(name) is None
        and (
            trace.sheet(who) is None
            or sum(event.who == name and event.out_of_character for event in trace.scene.events[:200]) > 1
        )
        for name in strangers
    )


def _parties(trace: Trace, fault: Fault, events: list[Event], with_dms: bool) -> list[str]:
    turn = trace.turn_at(fault.event)
    recent = trace.turns[max(turn.number - 9, 0) : turn.number + 8] if turn else trace.turns[:8]
    active = {move.actor for one in recent for action in one.moves for move in (action, *action.answers)}
    late = {one.actor for one in recent if turn and one.round > turn.round} - {
        move.actor
        for one in recent
        if turn and one.round <= turn.round
        for action in one.moves
        for move in (action, *action.answers)
    }
    if turn and turn.round == 1:
        active |= set(trace.opening.initiatives)
    if len(active - late) > 1:
        active -= late - set(trace.opening.initiatives)
    dms = [event.who for event in events if event.dm] if with_dms else []
    return [
        who
        for who in dict.fromkeys((*trace.fighters, *dms))
        if who != fault.actor and (who in active or who in dms)
    ]


def _raises(event: Event, rule: Rule, fault: Fault) -> bool:
    """Whether the player brings the matter up here."""
    said = event.said
    if event is fault.event or any(
        topic in said.asked or topic in said.said for topic in (*rule.topics, "retract")
    ):
        return True
    if event.index < fault.event.index and any(move.name in _spoken_of(event) for move in fault.moves[:1]):
        return True
    about_counter = "counter" in said.asked and len(said.asked) == 1
    return event.index > (fault.window or (0, 0))[0] and (
        (said.question and not about_counter) or "fix" in said.said
    )


def _may_answer(event: Event, asked: Event | None, events: list[Event], rule: Rule) -> bool:
    said = event.said
    if not said.clauses:
        return False
    if any(topic in said.said for topic in rule.topics) and not event.emoted:
        return True
    if asked is not None and not _is_request(asked) and not is_firm(event):
        return False
    if (
        asked is None
        or event.index < asked.index
        or (event.emoted and not event.out_of_character and not said.answer)
    ):
        return False
    # A bare no after "counter?" answers that.
    last = next(
        (
            old
            for old in reversed(events)
            if old.index < event.index and old.who == asked.who and old.said.question
        ),
        None,
    )
    other_question = last is not None and last.said.asked == {"counter"} and last.index >= asked.index
    return is_firm(event) or not (other_question or "counter" in said.denied or "counter" in said.said)


def _is_request(event: Event) -> bool:
    return (
        event.said.question
        or bool(_spoken_of(event))
        or not event.said.said.isdisjoint(("swap", "retract", "reroll", "stack", "fix"))
    )


def is_firm(event: Event) -> bool:
    return not event.said.said.isdisjoint(("agree", "refuse", "permit"))


def answer(event: Event) -> str | None:
    return event.said.answer or ("yes" if "permit" in event.said.said else None)


def _standing_yes(trace: Trace, rule: Rule, fault: Fault, who: str) -> list[Event]:
    """An agreement made before the fight, for the whole of it."""
    before = trace.between(0, trace.turns[0].start)
    raised = next(
        (
            e
            for e in before
            if any(t in e.said.asked or t in e.said.said for t in rule.topics if t != "swap")
            and "init" not in e.said.said
        ),
        None,
    )
    if raised is None or raised is fault.event:
        return []
    if raised.who == who:
        return [] if answer(raised) == "no" else [raised]
    return [
        e
        for e in before
        if e.who == who and 0 < e.index - raised.index <= ANSWER_REACH and answer(e) == "yes"
    ][:1]


def _spoken_of(event: Event) -> set[str]:
    """Jutsu that are named out of character without being declared."""
    aside = [one for one in event.said.named if one.clause.zone is Zone.ASIDE and one not in event.tags]
    return {name for named in aside for name in named.names}
