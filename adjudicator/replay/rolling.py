"""Places each d20: with the move that awaits it, as a reroll, or as an action that nobody tagged."""

from adjudicator.events import HIDE_SKILLS, SAVES, SPOT_SKILLS, Event
from adjudicator.replay.awaiting import add_throw, is_opposed, waiting_move
from adjudicator.replay.moves import Kind, Move
from adjudicator.replay.rerolls import as_reroll, as_second_roll, is_tied
from adjudicator.replay.scene import Scene
from adjudicator.replay.untagged import as_untagged, begin_untagged, untagged_attacker
from adjudicator.replay.uses import woven_use

ACCIDENT = "it is a skill roll that no action called for"


def link_d20(scene: Scene, event: Event) -> str | None:
    """Gives the reason if the roll belongs to nothing."""
    assert event.roll
    if _as_assigned(scene, event) or _as_initiative(scene, event):
        return None
    stat = event.roll.stat
    if stat in SAVES and (scene.d20s_ahead(event.who) or waiting_move(scene, event.who)):
        return ACCIDENT
    for place in (_as_hide_or_spot, _as_stun_check, _as_awaited, as_reroll, _as_unannounced, as_second_roll):
        if place(scene, event):
            return None
    return "no action was waiting for it"


def _as_assigned(scene: Scene, event: Event) -> bool:
    key = scene.assigned.get(event.message.key)
    if key is None:
        return False
    for action in reversed(scene.actions):
        for move in (*action.answers, action):
            if any(emote.message.key == key for emote in (move.event, *move.emotes)):
                if move.actor != event.who:
                    move = move.root.answer_of(event.who) or scene.answer(
                        move.root, Move(event.who, "defense", event)
                    )
                add_throw(move, event).role = "fixed" if len(move.throws) > 1 else "first"
                return True
    return False


def _as_initiative(scene: Scene, event: Event) -> bool:
    assert event.roll
    called = "init" in event.said.said or event.roll.stat == "initiative"
    if not called and (
        event.roll.stat not in (None, "dex") or event.said.said or waiting_move(scene, event.who)
    ):
        return False
    if not called:
        talk = scene.events[max(scene.at - 8, 0) : scene.at + 5]
        mentioned = any("init" in other.said.said or "init" in other.said.asked for other in talk)
        if scene.actions:
            known = event.who in scene.fighters or any(one.who == event.who for one in scene.initiative_rolls)
            attacks = any(emote.said.has("attack") for emote in scene.loose.get(event.who, ()))
            called = mentioned and not known and not attacks and not scene.threats(event.who)
        else:
            following = next(
                (
                    later
                    for later in scene.ahead()
                    if later.declares or later.emoted or (later.roll and not later.is_d20)
                ),
                None,
            )
            asked = max(
                (other.index for other in talk if other.said.has("init") or "init" in other.said.asked),
                default=-1,
            )
            emotes = [emote for loose in scene.loose.values() for emote in loose if emote.index > asked]
            attacked = any(emote.said.has("attack") for emote in emotes) and not any(
                e.said.has("challenge") for e in emotes[-1:]
            )
            opening = (following is None or following.roll is None) and (
                scene.options.initiative_rolled or not emotes
            )
            called = opening and not attacked and (mentioned or scene.options.initiative_rolled)
    if called:
        scene.initiative_rolls.append(event)
    return called


def _as_hide_or_spot(scene: Scene, event: Event) -> bool:
    assert event.roll
    who, stat, label = event.who, event.roll.stat, event.said.said
    hide = next(
        (move for move in reversed(scene.exchange) if move.kind == "hide" and not move.withdrawn), None
    )
    spots = stat in SPOT_SKILLS or "spot" in label
    if hide and hide.actor != who and not hide.answer_of(who) and (spots or _is_plain_spot(scene, event)):
        add_throw(scene.answer(hide, Move(who, "spot", event)), event)
        scene.loose.pop(who, None)
        return True
    if spots:
        if who in scene.fighters and any(move.kind == "hide" for move in scene.actions[-12:]):
            add_throw(begin_untagged(scene, event, "search"), event)
        return True
    if stat not in HIDE_SKILLS and "hide" not in label:
        return False
    if hide and hide.actor == who and not hide.throws:
        add_throw(hide, event)
    elif hide and hide.actor == who and stat == "move silently":
        pass
    elif is_opposed(scene, event, spot=True) or (
        not scene.threats(who) and not waiting_move(scene, who) and (not stat or _is_treated_as_hidden(scene))
    ):
        add_throw(begin_untagged(scene, event, "hide"), event)
    # Otherwise the bag rolled by itself on a word in an emote.
    return True


def _is_plain_spot(scene: Scene, event: Event) -> bool:
    return (
        not waiting_move(scene, event.who)
        and not is_opposed(scene, event)
        and "attack" not in event.said.said
    )


def _is_treated_as_hidden(scene: Scene) -> bool:
    return any(later.said.has("hidden") or "hide" in later.said.said for later in list(scene.ahead())[:4])


def _as_stun_check(scene: Scene, event: Event) -> bool:
    who, label = event.who, event.said.said
    called = "check" in label or "stun" in label or "freed" in label
    source = scene.held.get(who)
    if source and not called and not scene.threats(who):
        around = [
            *scene.loose.get(who, [])[-1:],
            *(later for later in list(scene.ahead())[:1] if later.who == who and not later.emoted),
        ]
        called = any(
            one.said.has("check") or not one.said.said.isdisjoint(("failed", "passed")) for one in around
        )
        called &= not any(move.kind == "stun-check" and move.actor == who for move in scene.exchange)
    if (scene.threats(who) and not (called and source)) or (
        source is None and not (called and scene.actions)
    ):
        return False
    waiting = waiting_move(scene, who)
    if not called and any(move.kind == "stun-check" and move.actor == who for move in scene.exchange):
        return False
    if not called:
        if (waiting and len(scene.d20s_ahead(who)) < 1) or is_tied(scene, event):
            return False
        emotes = scene.loose.get(who, [])
        strikes = any(emote.said.has("attack") for emote in emotes[-1:])
        if not waiting and emotes and is_opposed(scene, event) and (strikes or not scene.d20s_ahead(who)):
            return False
    elif waiting and waiting.kind == "attack" and source is None:
        return False
    check = begin_untagged(scene, event, "stun-check") if not waiting else Move(who, "stun-check", event)
    if waiting:
        scene.actions.insert(scene.actions.index(waiting.root, max(len(scene.actions) - 30, 0)), check)
        scene.exchange.insert(0, check)
    add_throw(check, event)
    return True


def _as_awaited(scene: Scene, event: Event) -> bool:
    who = event.who
    if is_tied(scene, event):
        return False
    threats = scene.threats(who)
    late = _unanswered_before(scene, event)
    waiting = None if late else _named_by_label(scene, event) or waiting_move(scene, who)
    if waiting and (not threats or waiting.against is None or waiting.against is threats[0]):
        add_throw(waiting, event)
        return True
    escape = next((move for move in scene.exchange if move.kind == "escape" and move.actor != who), None)
    if escape and not escape.answer_of(who) and who in scene.fighters and not escape.damage:
        add_throw(scene.answer(escape, Move(who, "stop", scene.loose.pop(who, [event])[-1])), event)
        return True
    attack = late or (threats[0] if threats else None)
    if attack is None or _is_bystander(scene, event, attack) or _has_moved_on(scene, event):
        return False
    emotes = [emote for emote in scene.loose.pop(who, []) if emote.index > attack.event.index]
    countering = "counter" in event.said.said or (
        who in attack.announced_counter and "counter" in attack.announced_counter[who].said.said
    )
    if "counter" not in event.said.said and (
        "defend" in event.said.said or any(emote.said.has("defend") for emote in emotes)
    ):
        countering = False
    kind: Kind = "counter" if countering else "defense"
    move = Move(who, kind, emotes[0] if emotes else event, emotes=emotes)
    move.use = woven_use(scene, emotes, "offensive" if countering else "defensive")
    if move.use and not move.use.jutsu and not move.use.named.tagged:
        move.use = None
    add_throw(scene.answer(attack, move), event)
    return True


def _as_unannounced(scene: Scene, event: Event) -> bool:
    """The roll of an untagged action, or of a defense made before that action is rolled."""
    attacker = untagged_attacker(scene, event)
    if attacker:
        begin_untagged(scene, event, "attack", attacker)
        return _as_awaited(scene, event)
    return as_untagged(scene, event)


def _has_moved_on(scene: Scene, event: Event) -> bool:
    """One defense may be rolled against a burst. After the damage, an opposed roll is the next attack."""
    who, emotes = event.who, scene.loose.get(event.who)
    wounds = [move.damage.events[-1].index for move in scene.exchange if move.damage and move.damage.events]
    if not emotes or not wounds or emotes[-1].index < max(wounds):
        return False
    unanswered = scene.threats(who)
    return (
        any(answer.throws for answer in scene.answers_of(scene.exchange[0], who))
        and all(move.throws and move.throws[-1].event.index < max(wounds) for move in unanswered)
        and not (emotes[-1].said.has("defend") or "defend" in event.said.said)
        and is_opposed(scene, event)
    )


def _named_by_label(scene: Scene, event: Event) -> Move | None:
    names = {name for named in event.said.named for name in named.names}
    waiting = [
        move for move in scene.exchange if move.actor == event.who and not move.throws and not move.withdrawn
    ]
    return next(
        (move for move in waiting if move.kind == "attack" and move.use and move.use.name in names), None
    )


def _unanswered_before(scene: Scene, event: Event) -> Move | None:
    """One post may hold both a defense and the next attack. The defense is then rolled first."""
    who = event.who
    for attack in scene.previous:
        if attack.kind == "attack" and attack.actor != who and not attack.damage and not attack.withdrawn:
            own = attack.answer_of(who)
            if any(answer.throws for answer in attack.answers) or "attack" in event.said.said:
                continue
            if own is None and any(move.damage for move in scene.previous) and scene.answers_of(attack, who):
                # One defense was rolled against the whole burst.
                continue
            if own is None and who not in attack.targets and len(scene.fighters) > 2:
                continue
            if "defend" in event.said.said or (waiting_move(scene, who) and scene.d20s_ahead(who)):
                if own:
                    attack.answers.remove(own)
                    scene.loose[who] = own.emotes
                return attack
    return None


def _is_bystander(scene: Scene, event: Event, attack: Move) -> bool:
    who = event.who
    if who in attack.targets or (who in scene.fighters and len(scene.fighters) == 2):
        return False
    involved = who in scene.fighters or who in scene.movers
    for later in scene.ahead():
        if (later.who == attack.actor and later.roll and not later.is_d20) or (
            later.declares and not scene.is_guard(later)
        ):
            break
        if later.is_d20 and later.who not in (who, attack.actor):
            theirs = later.who in attack.targets or later.who in scene.fighters or later.who in scene.movers
            if not involved and (theirs or who not in attack.reactions):
                return True
    known = len(scene.fighters) > 1 or any(name in scene.movers for name in attack.targets)
    return not involved and known and who not in attack.reactions
