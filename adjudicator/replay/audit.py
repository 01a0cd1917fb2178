"""Looks back over the linked moves, and marks those that the dice did not bear out."""

from bisect import bisect_right

from adjudicator.events import Event
from adjudicator.replay.moves import Move
from adjudicator.replay.scene import Scene


def audit(scene: Scene) -> None:
    for action in scene.actions:
        for answer in action.answers:
            if answer.kind == "counter" and answer.doubt and action.remarked("counter", answer.actor):
                answer.doubt = None
            if answer.kind == "counter" and action.replaces and answer.event.index < action.event.index:
                answer.doubt = (
                    "the counter was declared before the attack was changed, and may not have stood"
                )
        if action not in scene.exchange:
            _doubt_unrolled(action)
        if action.kind == "attack" and action.throws:
            if emote := _emote_before_roll(scene, action):
                line = emote.message.line
                action.doubt = (
                    f"{action.actor} emoted again at line {line}, so the roll may be for something else"
                )
            _doubt_roles(action)


def _doubt_unrolled(action: Move) -> None:
    if action.withdrawn:
        return
    if action.kind == "attack" and not action.throws and not action.damage:
        action.doubt = f"{action.name} was never rolled, so it may only have been spoken of"
    for answer in action.answers:
        if answer.kind in ("counter", "cover") and not answer.throws and answer.use is None:
            answer.doubt = f"the {answer.kind} was never rolled, so it may only have been spoken of"


def _emote_before_roll(scene: Scene, action: Move) -> Event | None:
    start = (action.emotes or [action.event])[-1].index + 1
    at = bisect_right(scene.idle, start, key=lambda event: event.index)
    rolled = action.throws[0].event.index
    return next(
        (one for one in scene.idle[at : at + 4] if one.who == action.actor and one.index < rolled), None
    )


def _doubt_roles(action: Move) -> None:
    """Where no roster says which move is the attack, an exchange that looks back to front may be."""
    if action.jutsu or action.basic:
        return
    for answer in action.answers:
        if answer.kind == "defense" and answer.jutsu is None and answer.throws:
            first = answer.throws[0].event.index < action.throws[0].event.index
            worded = answer.event.said.has("defend") or "defend" in answer.throws[0].event.said.said
            if not worded and (first or answer.damage):
                action.doubt = answer.doubt = "which of the two was attacking is a guess"
