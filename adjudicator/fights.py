"""From a log to its replayed fights."""

from collections.abc import Iterator, Sequence

from adjudicator.bouts import split_bouts
from adjudicator.cast import Cast
from adjudicator.corrections import Correction, RollFor
from adjudicator.hearing import read_events
from adjudicator.replay.linking import link
from adjudicator.replay.scene import Scene
from adjudicator.replay.settling import settle_fight
from adjudicator.replay.trace import Trace
from adjudicator.rulesets.model import Ruleset
from adjudicator.sheets import Sheets
from parser.messages import Log, Message


def replay_log(
    log: Log, sheets: Sheets, ruleset: Ruleset, corrections: Sequence[Correction] = ()
) -> Iterator[Trace]:
    cast = Cast(log.messages, sheets, corrections)
    assigned = {fix.message: fix.action for fix in corrections if isinstance(fix, RollFor)}
    events = read_events(_rolls_after_actions(log.messages, assigned), sheets, cast, corrections)
    for bout in split_bouts(events, cast, corrections):
        scene = Scene(bout.events, sheets, cast, ruleset.options)
        scene.assigned, scene.resumed = assigned, bout.resumed
        scene.doubt = "these may be two fights side by side" if bout.may_be_two else None
        link(scene)
        if _is_fight(scene):
            yield settle_fight(scene, ruleset, bout.ended_by_dm or bout.closed)


def _rolls_after_actions(messages: list[Message], assigned: dict[str, str]) -> list[Message]:
    """A roll that a DM gave to a later emote is replayed straight after it."""
    if not assigned:
        return messages
    place = {message.key: at for at, message in enumerate(messages)}
    moved = {key: place[action] + 0.5 for key, action in assigned.items() if action in place}
    return sorted(messages, key=lambda message: max(place[message.key], moved.get(message.key, 0)))


def _is_fight(scene: Scene) -> bool:
    """People also emote, name things in brackets and roll dice in peace."""
    for move in scene.actions:
        if move.kind == "attack" and move.throws:
            opposed = any(answer.throws for answer in move.answers)
            if (
                move.use
                or move.basic
                or (opposed and (move.damage or move.verdicts or move.event.said.has("attack")))
            ):
                return True
        elif move.use and (
            move.called_free or (move.jutsu and move.kind == "attack" and move.use.named.tagged)
        ):
            return True
    return bool(scene.actions) and (
        len(scene.initiative_rolls) > 1 or any("init" in e.said.said for e in scene.events[:30])
    )
