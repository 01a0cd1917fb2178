"""What the moves around a d20 say of it: whether one awaits it, and whether anyone rolls against it."""

from adjudicator.events import SPOT_SKILLS, Event
from adjudicator.replay.moves import Move, Throw
from adjudicator.replay.scene import Scene

_ROLLED = ("attack", "hide", "escape")


def add_throw(move: Move, event: Event) -> Throw:
    assert event.roll
    throw = Throw(event, event.roll)
    move.throws.append(throw)
    return throw


def waiting_move(scene: Scene, who: str) -> Move | None:
    """This person's oldest declared move that has no roll yet."""
    for action in scene.exchange:
        move = action if action.actor == who else action.answer_of(who)
        if move and not move.throws and not action.withdrawn and (move.kind in _ROLLED or move is not action):
            return move
    return None


def last_clash(scene: Scene, who: str) -> tuple[Move, Move] | None:
    """This person's latest move that was rolled against, with the move that opposed it."""
    for action in reversed(scene.exchange):
        for answer in reversed(action.answers):
            if (
                (
                    action.throws
                    and answer.throws
                    and who in (action.actor, answer.actor)
                    and answer.kind != "spot"
                )
                and not action.damage
                and not answer.damage
            ):
                return (action, answer) if who == action.actor else (answer, action)
    return None


def is_opposed(scene: Scene, event: Event, spot: bool = False) -> bool:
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


def without_rerolls(rolls: list[Event]) -> list[Event]:
    """A bare die after the first roll is most likely a tie being rolled off."""
    return [
        one for one in rolls if one.roll and (one is rolls[0] or one.roll.total != one.roll.dice[0].value)
    ]
