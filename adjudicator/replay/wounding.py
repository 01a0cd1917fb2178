"""Places each roll that is not a d20: the damage or healing of some move."""

from adjudicator.amounts import dice_of
from adjudicator.events import Event
from adjudicator.replay.moves import GUARDS, STRIKES, Damage, Move
from adjudicator.replay.scene import Scene


def link_damage(scene: Scene, event: Event) -> str | None:
    """Gives the reason if the roll belongs to nothing."""
    assert event.roll
    sides = [die.sides for die in event.roll.dice]
    moves = scene.recent(event.who)
    if key := scene.assigned.get(event.message.key):
        moves = [
            move
            for action in reversed(scene.actions)
            for move in (action, *action.answers)
            if any(emote.message.key == key for emote in (move.event, *move.emotes))
        ]
    elif 100 in sides:
        return "no action calls for these dice"
    elif "tick" in event.said.said and not any(move.throws and not move.damage for move in moves[:1]):
        return None
    ranked = [(_fit(scene, move, event, sides), -at, move) for at, move in enumerate(moves)]
    fit, _, move = max(ranked, key=lambda entry: entry[:2], default=(0, 0, None))
    if key and moves:
        fit, move = 2, move or moves[0]
    emotes = scene.loose.get(event.who)
    if fit <= 1 and emotes and event.index - emotes[-1].index <= 2 and not emotes[-1].said.has("attack"):
        # An emote with dice of its own and no d20: a heal, or the like, that was not named.
        fit, move = 1, None
        if scene.actions and (event.who in scene.fighters or event.who in scene.movers):
            move = scene.begin(Move(event.who, "support", emotes[-1], emotes=scene.loose.pop(event.who)[-1:]))
    missed = (
        move is not None
        and not key
        and move.kind in STRIKES
        and bool(move.throws)
        and _looks_like_hit(move) == -1
    )
    if (fit <= 0 or missed) and any(
        "tick" in near.said.said for near in scene.events[max(scene.at - 1, 0) : scene.at + 2]
    ):
        return None
    if move is None or fit <= 0:
        return "no hit was waiting for its damage"
    damage = move.damage = move.damage or Damage()
    if damage.rolls and _is_redone(scene, event, damage):
        damage.replaced += damage.rolls
        damage.rolls, damage.tallies = [], []
    if not damage.rolls:
        # What was said before the dice fell was a bonus to come, not the damage.
        damage.tallies = []
    damage.rolls.append(event)
    return None


def _is_redone(scene: Scene, event: Event, damage: Damage) -> bool:
    since = [
        old for old in scene.events[max(scene.at - 5, 0) : scene.at + 2] if old.index > damage.rolls[-1].index
    ]
    cues = {cue for old in since if old.who == event.who or old.index < event.index for cue in old.said.said}
    return not cues.isdisjoint(("fix", "reroll", "retract"))


def _fit(scene: Scene, move: Move, event: Event, sides: list[int]) -> float:
    jutsu = move.jutsu
    listed = dice_of(jutsu.heal if jutsu.damage is None else jutsu.damage).sides if jutsu else ()
    matches = bool(listed) and tuple(sides[: len(listed)]) == listed
    named = move.use is not None and any(move.use.name in one.names for one in event.said.named)
    current = move.root in scene.exchange
    if move.damage and move.damage.rolls:
        return 1.5 if current else 0.5 if event.index - move.damage.rolls[-1].index <= 2 else 0
    if move.kind in STRIKES and move.throws:
        conceded = bool(move.verdicts) and not move.verdicts[-1].hit
        fit = 2 + _looks_like_hit(move)
        if not matches and (conceded or (listed and fit <= 1)):
            return 0
    elif move.kind in GUARDS and move.throws and move.use:
        fit = 2 if jutsu is None or jutsu.damage is not None else 0
    elif move.kind == "support":
        fit = (
            4 if jutsu and jutsu.heal is not None else 1 if jutsu is None or "heal" in event.said.said else 0
        )
    else:
        fit = 1 if move.kind in STRIKES else 0
    return fit and fit + matches + 2 * named + current / 2


def _looks_like_hit(move: Move) -> float:
    opposed = [move.against] if move.against else move.answers
    totals = [other.throws[-1].total for other in opposed if other.throws]
    if not totals:
        return 0.5
    margin = move.throws[-1].total - min(totals)
    return 1.5 if margin > 0 else -1 if move.throws[-1].complete else max(margin / 10, -1)
