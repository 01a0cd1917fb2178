"""Infers the actions that nobody tagged, from the rolls and defenses that follow an emote."""

from adjudicator.events import Event
from adjudicator.replay.answering import note_counter_talk
from adjudicator.replay.awaiting import add_throw, is_opposed, last_clash
from adjudicator.replay.moves import Kind, Move
from adjudicator.replay.scene import Scene, is_settled
from adjudicator.replay.uses import woven_use


def begin_untagged(scene: Scene, event: Event, kind: Kind, who: str | None = None) -> Move:
    """An action that only its roll gives away. The emote before it is its declaration."""
    who = who or event.who
    emotes = scene.loose.get(who, [])
    start = len(emotes) - 1
    while start > 0 and emotes[start].index - emotes[start - 1].index == 1:
        start -= 1
    emotes, scene.loose[who] = emotes[start:], emotes[:start]
    scene.release(who)
    if (
        not emotes
        and scene.exchange
        and (last := scene.exchange[-1]).actor == who
        and (last.free or last.switches_on)
    ):
        # One emote may switch something on and attack as well.
        emotes = [emote for emote in last.emotes if emote.emoted and last.kind == "support"]
    move = Move(who, kind, emotes[-1] if emotes else event, emotes=emotes)
    reactions = {
        name: loose[0]
        for name in scene.loose
        if (loose := [e for e in scene.loose[name] if e.index > move.event.index])
    }
    if kind == "attack":
        move.use = woven_use(scene, emotes, "offensive")
        if move.use:
            scene.used.setdefault(who, set()).add(move.use.name)
    scene.begin(move)
    if kind == "attack":
        _recall_counter_talk(scene, move)
    for name, emote in reactions.items():
        move.reactions[name] = emote
        if emote in scene.idle[-8:]:
            scene.idle.remove(emote)
            scene.loose[name] = [emote]
    return move


def _recall_counter_talk(scene: Scene, attack: Move) -> None:
    """It was asked and answered before anything showed that the emote was an attack."""
    for event in scene.events[max(scene.at - 6, 0) : scene.at]:
        if event.index < attack.event.index or event.roll:
            continue
        if event.who != attack.actor:
            note_counter_talk(event, [attack])
        elif "counter" in event.said.asked:
            attack.asked_counter = attack.asked_counter or event


def anticipate_attack(scene: Scene, event: Event) -> None:
    """A declared defense shows that the untagged emote before it was an attack."""
    if scene.threats(event.who) or not scene.is_guard(event):
        return
    rolls = [later for later in scene.ahead() if later.is_d20][:2]
    emotes = [loose[-1] for who, loose in scene.loose.items() if who != event.who and loose]
    emotes = [one for one in emotes if any(roll.who == one.who for roll in rolls)]
    emote = max(emotes, key=lambda one: one.index, default=None)
    if (
        emote is None
        or event.index - emote.index > 6
        or {roll.who for roll in rolls} != {emote.who, event.who}
    ):
        return
    own = next(
        (later for later in scene.ahead() if later.who == emote.who and (later.emoted or later.is_d20)), None
    )
    if own is None or not own.is_d20 or "defend" in own.said.said:
        return
    listed = any(name in scene.sheets.jutsu for named in event.tags for name in named.names)
    just_acted = bool(scene.exchange) and scene.exchange[0].actor == emote.who
    if (
        listed
        or event.said.has("counter")
        or (rolls[0].who == emote.who and (not just_acted or emote.said.has("attack")))
    ):
        begin_untagged(scene, emote, "attack")


def as_untagged(scene: Scene, event: Event) -> bool:
    who, label = event.who, event.said.said
    emotes = scene.loose.get(who, [])

    fresh = not any(move.throws for move in scene.recent(who) if move.root in scene.exchange)
    labelled = "attack" in label or "basic" in label or any(named.names for named in event.said.named)
    asides = [old for old in scene.events[max(scene.at - 3, 0) : scene.at] if old.who == who and not old.roll]
    told = {cue for emote in (*emotes[-1:], *asides) for cue in (*emote.said.told, *emote.said.said)} | label
    if not (
        emotes
        or (fresh and who in scene.fighters and (labelled or is_opposed(scene, event)))
        or (labelled and "defend" not in label and is_opposed(scene, event) and not _has_rolled(scene, event))
    ):
        return False
    if "escape" in told and ("attack" not in told or "escape" in label):
        kind: Kind = "escape"
    elif "hide" in told and "attack" not in told and is_opposed(scene, event, spot=True):
        kind = "hide"
    elif "spot" in told and any(move.kind == "hide" for move in scene.actions[-12:]) and not labelled:
        kind = "search"
    elif "defend" not in label and (
        is_opposed(scene, event) or (who in scene.fighters and _deals_damage(scene, who))
    ):
        kind = "attack"
    else:
        return False
    move = begin_untagged(scene, event, kind)
    if not move.emotes:
        move.doubt = "no emote comes before this roll, so what it was for is a guess"
    add_throw(move, event)
    return True


def _has_rolled(scene: Scene, event: Event) -> bool:
    """Whether the roll's label may be that of a move which its roller has rolled for already."""
    names = {name for named in event.said.named for name in named.names}
    return last_clash(scene, event.who) is not None or any(
        move.actor == event.who and move.throws and move.name in names and not is_settled(move)
        for move in scene.exchange
    )


def _deals_damage(scene: Scene, who: str) -> bool:
    following = next((later for later in scene.ahead() if later.roll), None)
    return (
        following is not None and following.who == who and not following.is_d20 and not last_clash(scene, who)
    )


def untagged_attacker(scene: Scene, event: Event) -> str | None:
    """The defender may roll first, against an emote that has no tag."""
    who = event.who
    own = scene.loose.get(who, [])
    defends = "defend" in event.said.said or (
        bool(own) and own[-1].said.has("defend") and not own[-1].said.has("attack")
    )
    just_acted = (
        bool(scene.exchange) and scene.exchange[0].actor == who and all(map(is_settled, scene.exchange))
    )
    if not defends and not (just_acted and not (own and own[-1].said.has("attack"))):
        return None
    following = next((later for later in scene.ahead() if later.is_d20 or later.declares), None)
    if following is None or following.who == who or not following.is_d20:
        return None
    theirs = scene.loose.get(following.who, [])
    if any(
        later.who == following.who and later.emoted
        for later in scene.ahead()
        if later.index < following.index
    ):
        return None
    if theirs and theirs[-1].said.has("defend") and not theirs[-1].said.has("attack"):
        return None
    return following.who if theirs and (not own or theirs[-1].index < own[-1].index) else None
