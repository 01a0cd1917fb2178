"""Places a d20 whose move already has one: a tie rolled off, a second try, or one more target."""

from adjudicator.events import HIDE_SKILLS, Event
from adjudicator.replay.awaiting import add_throw, is_opposed, last_clash
from adjudicator.replay.moves import Move
from adjudicator.replay.scene import Scene


def is_tied(scene: Scene, event: Event) -> bool:
    clash = last_clash(scene, event.who)
    if clash is None or event.roll is None:
        return False
    mine, theirs = clash
    if theirs.throws[-1].role == "tie" and _ties(theirs) > _ties(mine):
        return True
    if mine.throws[-1].total == theirs.throws[-1].total:
        return not scene.loose.get(event.who) or _is_bare(event, mine) or _says_tie(event, mine)
    return _says_tie(event, mine) and (is_opposed(scene, event) or "tie" in event.said.said)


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


def as_reroll(scene: Scene, event: Event) -> bool:
    clash = last_clash(scene, event.who)
    if clash is None:
        return False
    mine, _ = clash
    unstated = not scene.loose.get(event.who) and is_opposed(scene, event) and _is_bare(event, mine)
    if not is_tied(scene, event) and not unstated:
        return False
    add_throw(mine, event).role = "tie"
    return True


def as_second_roll(scene: Scene, event: Event) -> bool:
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
        add_throw(again, event)
        return True
    if move.root.damage and move.kind != "attack":
        return False
    first = move.throws[0].roll
    redone = first.stat != event.roll.stat or [t.value for t in first.terms] != [
        t.value for t in event.roll.terms
    ]
    add_throw(move, event).role = "fixed" if redone else "again"
    return True


def _two_defenses(scene: Scene, attack: Move) -> bool:
    """Whether each of this attacker's rolls gets a defense roll of its own."""
    coming = 0
    for later in scene.ahead():
        if (later.declares and not scene.is_guard(later)) or (later.who == attack.actor and later.emoted):
            break
        if "stun" in later.said.said:
            break
        if (later.emoted and not later.said.has("defend") and later.said.said) or (
            later.roll and later.roll.stat in HIDE_SKILLS
        ):
            break
        coming += later.is_d20 and later.who != attack.actor
    return coming + sum(bool(answer.throws) for answer in attack.answers) >= 2
