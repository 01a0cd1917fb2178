"""Places each d20: with the move that awaits it, as a reroll, or as an action that nobody tagged."""

from adjudicator.events import HIDE_SKILLS, SAVES, SPOT_SKILLS, Event
from adjudicator.replay.moves import Kind, Move, Throw
from adjudicator.replay.scene import Scene, is_settled
from adjudicator.replay.uses import woven_use

ACCIDENT = "it is a skill roll that no action called for"
_ROLLED = ("attack", "hide", "escape")


def link_d20(scene: Scene, event: Event) -> str | None:
    """Gives the reason if the roll belongs to nothing."""
    assert event.roll
    if _as_assigned(scene, event) or _as_initiative(scene, event):
        return None
    stat = event.roll.stat
    if stat in SAVES and (scene.d20s_ahead(event.who) or _waiting(scene, event.who)):
        return ACCIDENT
    for place in (_as_hide_or_spot, _as_stun_check, _as_awaited, _as_reroll, _as_untagged, _as_second_roll):
        if place(scene, event):
            return None
    return "no action was waiting for it"


def _throw(move: Move, event: Event) -> Throw:
    assert event.roll
    throw = Throw(event, event.roll)
    move.throws.append(throw)
    return throw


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
                _throw(move, event).role = "fixed" if len(move.throws) > 1 else "first"
                return True
    return False


def _as_initiative(scene: Scene, event: Event) -> bool:
    assert event.roll
    called = "init" in event.said.said or event.roll.stat == "initiative"
    if not called and (event.roll.stat not in (None, "dex") or event.said.said or _waiting(scene, event.who)):
        return False
    if not called:
        talk = scene.events[max(scene.at - 8, 0) : scene.at + 5]
        mentioned = any("init" in other.said.said or "init" in other.said.asked for other in talk)
        if scene.actions:
            called = mentioned and event.who not in scene.fighters and not scene.threats(event.who)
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
        _throw(scene.answer(hide, Move(who, "spot", event)), event)
        scene.loose.pop(who, None)
        return True
    if spots:
        if who in scene.fighters and any(move.kind == "hide" for move in scene.actions[-12:]):
            _throw(_begin(scene, event, "search"), event)
        return True
    if stat not in HIDE_SKILLS and "hide" not in label:
        return False
    if hide and hide.actor == who and not hide.throws:
        _throw(hide, event)
    elif hide and hide.actor == who and stat == "move silently":
        pass
    elif _is_opposed(scene, event, spot=True) or (
        not scene.threats(who) and not _waiting(scene, who) and (not stat or _is_treated_as_hidden(scene))
    ):
        _throw(_begin(scene, event, "hide"), event)
    # Otherwise the bag rolled by itself on a word in an emote.
    return True


def _is_plain_spot(scene: Scene, event: Event) -> bool:
    return (
        not _waiting(scene, event.who) and not _is_opposed(scene, event) and "attack" not in event.said.said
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
    waiting = _waiting(scene, who)
    if not called and any(move.kind == "stun-check" and move.actor == who for move in scene.exchange):
        return False
    if not called:
        if (waiting and len(scene.d20s_ahead(who)) < 1) or _is_tied(scene, event):
            return False
        if not waiting and _is_opposed(scene, event) and scene.loose.get(who) and not scene.d20s_ahead(who):
            return False
    elif waiting and waiting.kind == "attack" and source is None:
        return False
    check = _begin(scene, event, "stun-check") if not waiting else Move(who, "stun-check", event)
    if waiting:
        scene.actions.insert(scene.actions.index(waiting.root, max(len(scene.actions) - 30, 0)), check)
        scene.exchange.insert(0, check)
    _throw(check, event)
    return True


def _waiting(scene: Scene, who: str) -> Move | None:
    """This person's oldest declared move that has no roll yet."""
    for action in scene.exchange:
        move = action if action.actor == who else action.answer_of(who)
        if move and not move.throws and not action.withdrawn and (move.kind in _ROLLED or move is not action):
            return move
    return None


def _as_awaited(scene: Scene, event: Event) -> bool:
    who = event.who
    if _is_tied(scene, event):
        return False
    threats = scene.threats(who)
    late = _unanswered_before(scene, event)
    waiting = None if late else _named_by_label(scene, event) or _waiting(scene, who)
    if waiting and (not threats or waiting.against is None or waiting.against is threats[0]):
        _throw(waiting, event)
        return True
    escape = next((move for move in scene.exchange if move.kind == "escape" and move.actor != who), None)
    if escape and not escape.answer_of(who) and who in scene.fighters and not escape.damage:
        _throw(scene.answer(escape, Move(who, "stop", scene.loose.pop(who, [event])[-1])), event)
        return True
    attack = late or (threats[0] if threats else None)
    if attack is None or _is_bystander(scene, event, attack):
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
    _throw(scene.answer(attack, move), event)
    return True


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
            if own is None and who not in attack.targets and len(scene.fighters) > 2:
                continue
            if "defend" in event.said.said or (_waiting(scene, who) and scene.d20s_ahead(who)):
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


def _last_clash(scene: Scene, who: str) -> tuple[Move, Move] | None:
    """This person's latest move that was rolled against, with the move that opposed it."""
    for action in reversed(scene.exchange):
        for answer in reversed(action.answers):
            if (
                action.throws
                and answer.throws
                and who in (action.actor, answer.actor)
                and answer.kind != "spot"
            ):
                if not action.damage and not answer.damage:
                    return (action, answer) if who == action.actor else (answer, action)
    return None


def _is_tied(scene: Scene, event: Event) -> bool:
    clash = _last_clash(scene, event.who)
    if clash is None or event.roll is None:
        return False
    mine, theirs = clash
    if theirs.throws[-1].role == "tie" and _ties(theirs) > _ties(mine):
        return True
    if mine.throws[-1].total == theirs.throws[-1].total:
        return not scene.loose.get(event.who) or _is_bare(event, mine) or _says_tie(event, mine)
    return _says_tie(event, mine) and (_is_opposed(scene, event) or "tie" in event.said.said)


def _ties(move: Move) -> int:
    return sum(throw.role == "tie" for throw in move.throws)


def _is_bare(event: Event, move: Move) -> bool:
    first = move.throws[0]
    return (
        event.roll is not None
        and event.roll.total == event.roll.dice[0].value
        and first.roll.total != first.natural
    )


def _says_tie(event: Event, move: Move) -> bool:
    since = move.throws[-1].event.index
    talk = [event, *(remark for remark in move.root.remarks if remark.index > since)]
    return any("tie" in one.said.said or "tie" in one.said.asked or "reroll" in one.said.said for one in talk)


def _as_reroll(scene: Scene, event: Event) -> bool:
    clash = _last_clash(scene, event.who)
    if clash is None:
        return False
    mine, _ = clash
    unstated = not scene.loose.get(event.who) and _is_opposed(scene, event) and _is_bare(event, mine)
    if not _is_tied(scene, event) and not unstated:
        return False
    _throw(mine, event).role = "tie"
    return True


def _is_opposed(scene: Scene, event: Event, spot: bool = False) -> bool:
    """Whether somebody else rolls against this roll before anything else begins."""
    answered = False
    for later in scene.ahead():
        answered |= later.who != event.who and later.emoted
        if later.who == event.who:
            if (later.roll and not later.is_d20) or (
                later.emoted and (answered or later.declares or later.said.has("attack"))
            ):
                return False
        elif later.is_d20 and later.roll:
            return not spot or later.roll.stat in (*SPOT_SKILLS, "wis") or "spot" in later.said.said
        elif (later.declares and not scene.is_guard(later)) or (
            later.emoted and not later.said.has("defend") and _is_rolled_against(scene, later)
        ):
            return False
    return False


def _is_rolled_against(scene: Scene, emote: Event) -> bool:
    """Whether this emote is an attack of its own, which someone then defends against."""
    after = [later for later in scene.ahead() if later.index > emote.index]
    rolls = [later for later in after if later.roll][:2]
    if len(rolls) == 2 and rolls[1].is_d20 and rolls[0].who == rolls[1].who:
        return False
    if len(rolls) < 2 or not rolls[1].is_d20 or emote.who not in (rolls[0].who, rolls[1].who):
        return emote.said.has("attack") and len(rolls) == 2 and rolls[0].who == rolls[1].who
    between = [later for later in after if later.index < rolls[1].index and (later.declares or later.emoted)]
    bare = (
        rolls[1].roll is not None
        and rolls[1].roll.total == rolls[1].roll.dice[0].value
        and rolls[1].roll.stat is None
    )
    if ("defend" in rolls[0].said.said and rolls[0].who == emote.who) or not rolls[1].said.said.isdisjoint(
        ("tie", "reroll")
    ):
        return False
    return not bare and not any(
        later.who == emote.who
        or (later.declares and not scene.is_guard(later))
        or (later.said.has("attack") and not later.said.has("defend"))
        for later in between
    )


def _begin(scene: Scene, event: Event, kind: Kind, who: str | None = None) -> Move:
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
    for name, emote in reactions.items():
        move.reactions[name] = emote
        if emote in scene.idle[-8:]:
            scene.idle.remove(emote)
            scene.loose[name] = [emote]
    return move


def anticipate_attack(scene: Scene, event: Event) -> None:
    """A declared defense shows that the untagged emote before it was an attack."""
    if scene.threats(event.who) or not scene.is_guard(event):
        return
    rolls = [later for later in scene.ahead() if later.is_d20][:2]
    emotes = [loose[-1] for who, loose in scene.loose.items() if who != event.who and loose]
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
        _begin(scene, emote, "attack")


def _as_untagged(scene: Scene, event: Event) -> bool:
    who, label = event.who, event.said.said
    emotes = scene.loose.get(who, [])
    if attacker := _untagged_attacker(scene, event):
        _begin(scene, event, "attack", attacker)
        return _as_awaited(scene, event)
    fresh = not any(move.throws for move in scene.recent(who) if move.root in scene.exchange)
    labelled = "attack" in label or "basic" in label or any(named.names for named in event.said.named)
    asides = [old for old in scene.events[max(scene.at - 3, 0) : scene.at] if old.who == who and not old.roll]
    told = {cue for emote in (*emotes[-1:], *asides) for cue in (*emote.said.told, *emote.said.said)} | label
    if not emotes and not (fresh and who in scene.fighters and (labelled or _is_opposed(scene, event))):
        if not (
            labelled and "defend" not in label and _is_opposed(scene, event) and not _last_clash(scene, who)
        ):
            return False
    if "escape" in told and ("attack" not in told or "escape" in label):
        kind: Kind = "escape"
    elif "hide" in told and "attack" not in told and _is_opposed(scene, event, spot=True):
        kind = "hide"
    elif "spot" in told and any(move.kind == "hide" for move in scene.actions[-12:]) and not labelled:
        kind = "search"
    elif "defend" not in label and (
        _is_opposed(scene, event) or (who in scene.fighters and _deals_damage(scene, who))
    ):
        kind = "attack"
    else:
        return False
    move = _begin(scene, event, kind)
    if not move.emotes:
        move.doubt = "no emote comes before this roll, so what it was for is a guess"
    _throw(move, event)
    return True


def _deals_damage(scene: Scene, who: str) -> bool:
    following = next((later for later in scene.ahead() if later.roll), None)
    return (
        following is not None
        and following.who == who
        and not following.is_d20
        and not _last_clash(scene, who)
    )


def _untagged_attacker(scene: Scene, event: Event) -> str | None:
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


def _as_second_roll(scene: Scene, event: Event) -> bool:
    assert event.roll
    own = [move for move in scene.recent(event.who) if move.throws and move.root in scene.exchange]
    if not own or own[-1].kind == "spot":
        return False
    move = own[-1]
    wide = move.has_trait("area") or len(move.targets) > 1 or move.event.said.has("area")
    several = (
        "multicast" in move.event.said.said or "spend" in move.event.said.said or "second" in event.said.said
    )
    if (
        move.kind == "attack"
        and "reroll" not in event.said.said
        and (wide or several or _two_defenses(scene, move))
    ):
        again = Move(move.actor, "attack", move.event, move.use, move.basic, emotes=move.emotes, repeat=True)
        again.doubt = None if wide else "this attack was rolled twice though declared once"
        scene.join(again)
        _throw(again, event)
        return True
    if move.root.damage and move.kind != "attack":
        return False
    first = move.throws[0].roll
    redone = first.stat != event.roll.stat or [t.value for t in first.terms] != [
        t.value for t in event.roll.terms
    ]
    _throw(move, event).role = "fixed" if redone else "again"
    return True


def _two_defenses(scene: Scene, attack: Move) -> bool:
    """Whether each of this attacker's rolls gets a defense roll of its own."""
    coming = 0
    for later in scene.ahead():
        if (later.declares and not scene.is_guard(later)) or (later.who == attack.actor and later.emoted):
            break
        if (later.emoted and not later.said.has("defend") and later.said.said) or (
            later.roll and later.roll.stat in HIDE_SKILLS
        ):
            break
        coming += later.is_d20 and later.who != attack.actor
    return coming + sum(bool(answer.throws) for answer in attack.answers) >= 2
