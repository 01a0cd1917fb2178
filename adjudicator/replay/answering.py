"""Links what a player declares on someone else's turn: a defense, a counter, a cover or a stop."""

from adjudicator.events import Event
from adjudicator.replay.moves import GUARDS, Kind, Move, Use
from adjudicator.replay.scene import Scene
from adjudicator.replay.uses import same_jutsu


def declare_answers(scene: Scene, event: Event, uses: list[Use]) -> tuple[list[Use], bool]:
    """Gives back the uses that are no answer, and whether the message answered anything."""
    if not scene.exchange:
        return uses, False
    action, who, said = scene.exchange[-1], event.who, event.said
    if action.actor == who:
        return uses, False
    if action.kind == "escape" and not action.answer_of(who) and _stops(scene, event, action, uses):
        scene.answer(action, _move(scene, event, "stop", uses[-1] if uses else None))
        return uses[:-1], True
    threats = scene.threats(who) or _late_chance(scene, event)
    if not threats or (who not in scene.fighters and who not in scene.movers and not scene.d20s_ahead(who)):
        return uses, False
    harmless = all(use.jutsu and "defensive" not in use.jutsu.categories for use in uses) and not said.has(
        "counter"
    )
    if (
        uses
        and harmless
        and not any(attack.throws for attack in threats)
        and any(move.damage for move in scene.exchange)
    ):
        # The attacker's turn is over, and what they declared besides was never rolled.
        return uses, False
    note_counter_talk(event, threats)
    countering = _is_countering(event, threats[0])
    left = []
    for use in uses:
        kind = _answer_kind(scene, event, use, uses, threats[0], countering)
        if kind:
            _attach(scene, _move(scene, event, kind, use), threats)
        else:
            left.append(use)
    if not uses and (event.emoted or "basic" in said.said or "cover" in said.said):
        if countering and not ((own := threats[0].answer_of(who)) and own.kind == "counter"):
            if not _tag_follows(scene, event):
                _attach(scene, _move(scene, event, "counter", None), threats)
                return [], True
        elif (
            said.has("cover")
            and _ally(scene, event, threats[0])
            and _rolls_next(scene, who)
            and not _tag_follows(scene, event)
        ):
            _attach(scene, _move(scene, event, "cover", None), threats)
            return [], True
    return left, len(left) < len(uses)


def _move(scene: Scene, event: Event, kind: Kind, use: Use | None) -> Move:
    move = Move(event.who, kind, event, use, basic=use is None and "basic" in event.said.said, emotes=[event])
    if use:
        move.called_free = use.named.free
        scene.used.setdefault(event.who, set()).add(use.name)
    scene.loose.pop(event.who, None)
    return move


def _tag_follows(scene: Scene, event: Event) -> bool:
    following = next((later for later in scene.ahead() if later.who == event.who), None)
    return following is not None and bool(following.tags)


def _rolls_next(scene: Scene, who: str) -> bool:
    return bool(scene.d20s_ahead(who))


def _stops(scene: Scene, event: Event, escape: Move, uses: list[Use]) -> bool:
    if any(answer.damage for answer in escape.answers) or (
        any(answer.throws for answer in escape.answers) and "stop" not in event.said.said
    ):
        return False
    if any(use.jutsu and "offensive" not in use.jutsu.categories for use in uses[-1:]):
        return False
    return (
        bool(uses)
        or "basic" in event.said.said
        or (event.said.has("stop") and not _tag_follows(scene, event))
    )


def _late_chance(scene: Scene, event: Event) -> list[Move]:
    """A counter or cover may be declared though the defense is already rolled. The rules judge that."""
    attack = scene.exchange[-1]
    if attack.kind != "attack" or attack.damage or not (event.tags or event.emoted):
        return []
    own = attack.answer_of(event.who)
    counters = "counter" in event.said.said and own is not None and own.kind != "counter"
    covers = own is None and "cover" in event.said.said
    return [attack] if covers or (counters and _only_own_roll_follows(scene, event, attack)) else []


def _only_own_roll_follows(scene: Scene, event: Event, attack: Move) -> bool:
    rollers = [later.who for later in scene.ahead() if later.roll][:2]
    return rollers[:1] == [event.who] and rollers[1:] != [attack.actor]


def note_counter_talk(event: Event, threats: list[Move]) -> None:
    said, who = event.said, event.who
    for attack in threats:
        replying = attack.asked_counter is not None and who not in attack.declined_counter
        if "counter" in said.said or (
            replying
            and said.answer == "yes"
            and not said.has("defend")
            and said.said.isdisjoint(("no", "agree"))
        ):
            if "uncounterable" not in said.said:
                attack.announced_counter.setdefault(who, event)
        elif (
            "counter" in said.denied
            or "uncounterable" in said.said
            or (replying and (said.answer == "no" or "no" in said.said))
        ):
            attack.declined_counter.setdefault(who, event)
            attack.announced_counter.pop(who, None)
        elif "counter" in said.asked:
            attack.announced_counter.setdefault(who, event)
        elif "defend" in said.said and not event.emoted:
            attack.declined_counter.setdefault(who, event)


def _is_countering(event: Event, attack: Move) -> bool:
    said = event.said
    if "counter" in said.denied:
        return False
    if "counter" in said.said or (event.emoted and not said.told.isdisjoint(("counter", "countered"))):
        return True
    word = attack.announced_counter.get(event.who)
    return (
        word is not None and "counter" not in word.said.asked and (bool(event.tags) or "basic" in said.said)
    )


def _ally(scene: Scene, event: Event, attack: Move) -> str | None:
    """Whom this person is stepping in for, if the attack is not aimed at them."""
    who = event.who
    others = [name for name in scene.people_in(event) if name != attack.actor]
    if event.said.has("cover") and others:
        return others[0]
    if who in attack.targets or attack.has_trait("area"):
        return None
    targets = [
        name for name in attack.targets if name in scene.fighters or name in scene.movers or name in others
    ]
    reacted = [
        name
        for name in attack.reactions
        if name in others or (event.said.has("cover") and name != who and name in scene.players)
    ]
    return next(iter(targets or reacted), None)


def _says_cover(scene: Scene, event: Event, attack: Move) -> bool:
    return "cover" in event.said.said and event.who not in attack.targets and len(scene.movers) > 2


def _answer_kind(
    scene: Scene, event: Event, use: Use, uses: list[Use], attack: Move, countering: bool
) -> Kind | None:
    jutsu, who = use.jutsu, event.who
    categories = jutsu.categories if jutsu else ()
    if use.ability:
        return None
    if countering and (use is uses[-1] or "offensive" in categories) and categories != ("defensive",):
        return "counter"
    guard: Kind = "cover" if _ally(scene, event, attack) or _says_cover(scene, event, attack) else "defense"
    if "defensive" in categories or (jutsu and jutsu.defense):
        return "counter" if countering and "counter" in event.said.said and len(uses) == 1 else guard
    rolls = len(scene.d20s_ahead(who))
    if not rolls or any(other.jutsu and "defensive" in other.jutsu.categories for other in uses):
        return None
    if not categories:
        # Unlisted: a defense, unless this is the next turn and the attack simply went unanswered.
        reply = next((later for later in scene.ahead() if later.who != who or later.roll), None)
        if (
            attack.throws
            and reply
            and reply.emoted
            and reply.said.has("defend")
            and not event.said.has("defend")
        ):
            return None
        fresh = not attack.throws or not attack.verdicts
        aimed = guard == "defense" or event.said.has("cover") or attack.actor not in scene.people_in(event)
        if "counter" in event.said.asked or (
            guard == "defense"
            and set(scene.people_in(event)) - {attack.actor}
            and attack.throws
            and not event.said.has("defend")
            and attack.answers
        ):
            return None
        return guard if fresh and aimed and (use is uses[0] or len(scene.threats(who)) > 1) else None
    if rolls > len(scene.threats(who)) or guard == "cover" or _is_rolled_against(scene, event, attack):
        return None
    if "offensive" not in categories and (use.named.free or (jutsu and jutsu.free_action) or len(uses) > 1):
        return None
    if any(answer.throws for answer in scene.answers_of(attack, who)) and all(
        one.throws for one in scene.exchange if one.kind == "attack"
    ):
        return None
    label = scene.d20s_ahead(who)[0].said.said
    if "counter" in label or who in attack.announced_counter:
        return "counter"
    defends = event.said.has("defend") or "defend" in label or who in attack.declined_counter
    return "defense" if defends or "offensive" not in categories else "counter"


def _is_rolled_against(scene: Scene, event: Event, attack: Move) -> bool:
    """The attacker has rolled and is about to roll again, so they are defending against a new attack."""
    coming = [later for later in scene.ahead() if later.roll][:2]
    return (
        bool(attack.throws)
        and len(scene.exchange) == 1
        and any(e.is_d20 and e.who != event.who for e in coming)
    )


def _attach(scene: Scene, move: Move, threats: list[Move]) -> None:
    who, event = move.actor, move.event
    free = [attack for attack in threats if not attack.answer_of(who)]
    for_second = move.use is not None and "second" in move.use.named.clause.cues
    attack = (free[-1] if for_second else free[0]) if free else threats[0]
    if move.kind != "defense":
        move.for_ally = _ally(scene, event, attack)
    old = attack.answer_of(who)
    if old and not old.throws and old.event is not event:
        if (
            move.use is None
            and not move.basic
            and old.kind != "counter"
            and not event.said.has("swap")
            and old.emotes[-1].index + 2 >= event.index
        ):
            # An aside that only says what the last emote was for.
            old.kind, old.for_ally = move.kind, move.for_ally
            return
        if old.kind == move.kind and (old.use is None or move.use is None or same_jutsu(old.use, move.use)):
            old.use = move.use or old.use
            old.called_free |= move.called_free
            old.emotes.append(event)
            return
        changed = (
            event.said.has("swap") or event.said.has("retract") or old.withdrawn or old.event.message.deleted
        )
        if changed or move.kind not in GUARDS or "second" not in event.said.said:
            attack.answers.remove(old)
            move.replaces = old if old.use and (changed or move.use) else None
    if move.kind == "counter" and not (event.said.has("counter") or who in attack.announced_counter):
        move.doubt = "nobody called this a counter, so it may have been a defense or the next turn"
    if move.kind == "cover" and not (
        event.said.has("cover")
        or move.for_ally in scene.people_in(event)
        or move.for_ally in attack.reactions
    ):
        move.doubt = f"{who} may have been the target, and only defending themselves"
    if move.kind == "counter":
        attack.announced_counter.setdefault(who, event)
    scene.answer(attack, move)
