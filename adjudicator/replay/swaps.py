"""Tells a new move from one that is said again, and from one that takes another's place."""

from adjudicator.events import Event
from adjudicator.habits import firm_tags
from adjudicator.replay.awaiting import without_rerolls
from adjudicator.replay.moves import Move
from adjudicator.replay.scene import Scene
from adjudicator.replay.uses import same_jutsu, use_of

_SECOND_ACTION_CUES = frozenset(("second", "spend", "stack", "multicast"))


def add_move(scene: Scene, move: Move, alone: bool) -> None:
    event = move.event
    earlier = [
        old
        for old in scene.exchange
        if old.actor == move.actor and old.event is not event and old.replaces is not move
    ]
    for old in reversed(earlier):
        if _is_restated(scene, old, move):
            old.emotes.append(event)
            old.use = move.use or old.use
            old.withdrawn = None
            return
    if old_move := _swapped(scene, move, earlier, alone):
        if old_move.use is None and not old_move.basic and old_move.kind == "attack":
            move.emotes = [*old_move.emotes, event]
        else:
            move.replaces = old_move
        old_move.withdrawn = old_move.withdrawn or event
        move.reactions, move.targets = dict(old_move.reactions), scene.people_in(event) or old_move.targets
        scene.join(move)
        for answer in old_move.answers:
            scene.answer(move, answer)
        old_move.answers = []
    else:
        scene.begin(move)


def _is_restated(scene: Scene, old: Move, new: Move) -> bool:
    if (
        old.throws
        or old.kind != new.kind
        or (old.withdrawn and any(m.replaces is old for m in scene.exchange))
    ):
        return False
    if not (same_jutsu(old.use, new.use) if old.use and new.use else old.use is new.use):
        return False
    if new.called_free and new.use and not {"again", "another"}.isdisjoint(new.use.named.clause.words):
        return False
    if old.kind != "attack":
        return not any(idle.index > old.event.index for idle in _emotes_of_others(scene, old.actor))
    waiting = sum(move.kind == "attack" and not move.throws and not move.withdrawn for move in scene.exchange)
    return len(scene.d20s_ahead(new.actor)) <= waiting


def _emotes_of_others(scene: Scene, who: str) -> list[Event]:
    return [event for name, events in scene.loose.items() if name != who for event in events]


def _swapped(scene: Scene, new: Move, earlier: list[Move], alone: bool) -> Move | None:
    """The declared move that this one takes the place of."""
    if not earlier or (new.kind in ("stack", "skip") and not new.event.said.has("swap")):
        return None
    taken = [move.replaces for move in scene.exchange]
    alike = [old for old in earlier if old.free == new.free and old not in taken and not old.damage]
    alike = [old for old in alike if not old.switches_on or new.switches_on or old.free]
    if not alike:
        return None
    old = next((move for move in alike if move.withdrawn), alike[-1])
    since = [
        event for event in scene.events[max(scene.at - 8, 0) : scene.at + 1] if event.index > old.event.index
    ]
    cues = {cue for event in since if event.who == new.actor for cue in (*event.said.said, *event.said.asked)}
    changed = (
        "swap" in cues
        or (old.kind == "attack" and new.event.said.has("swap"))
        or "retract" in cues
        or old.event.message.deleted
    )
    if old.withdrawn:
        return (
            old if not any(move.throws for move in earlier if move is not old) and len(alike) == 1 else None
        )
    if old.throws:
        named_anew = "swap" in new.event.said.said and old.kind == new.kind == "attack"
        return old if named_anew and not any(answer.throws for answer in old.answers) else None
    if old.kind not in ("attack", "hide", "escape"):
        return old if changed and not (new.kind == "attack" and cues & _SECOND_ACTION_CUES) else None
    if changed:
        return old
    if new.free or new.switches_on or not cues.isdisjoint(_SECOND_ACTION_CUES) or not alone:
        return None
    rolls = len(without_rerolls(scene.d20s_ahead(new.actor)))
    return (
        old
        if rolls < 1 + (new.kind in ("attack", "hide", "escape")) and (rolls or new.event.emoted)
        else None
    )


def link_edits(scene: Scene, event: Event, moves: list[Move]) -> None:
    """An edit that names another jutsu is a swap, though only one message shows."""
    for said in event.earlier:
        olds = [use for named in firm_tags(said) if (use := use_of(scene, event, named))]
        gone = [old for old in olds if not any(move.use and same_jutsu(old, move.use) for move in moves)]
        new = [move for move in moves if not any(move.use and same_jutsu(old, move.use) for old in olds)]
        for old, move in zip(gone, new, strict=False):
            move.replaces = move.replaces or Move(event.who, move.kind, event, old, withdrawn=event)
