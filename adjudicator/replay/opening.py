"""How a fight began: whether the log shows its start, and who had the initiative."""

from itertools import pairwise

from msgspec import Struct

from adjudicator.events import Event
from adjudicator.replay.initiatives import Initiative, read_initiatives
from adjudicator.replay.scene import Scene


class Opening(Struct):
    initiatives: dict[str, Initiative]
    # Nothing shows that the fight was already under way.
    fresh: bool
    # The players are seen to begin it, so nothing can have happened before.
    seen: bool

    def order(self) -> list[str]:
        """Empty unless the numbers leave no doubt."""
        ranked = sorted(self.initiatives.values(), key=lambda one: -one.most)
        clear = all(one.sure for one in ranked) and all(
            first.value > second.most or (first.most > second.most and first.listed and second.listed)
            for first, second in pairwise(ranked)
        )
        return [one.who for one in ranked] if clear and len(ranked) > 1 else []


def read_opening(scene: Scene) -> Opening:
    first = scene.actions[0]
    start = min(event.index for event in (first.event, *first.emotes))
    for event in scene.events:
        if event.index >= start:
            break
        # To give one's initiative is to join the fight, though one may never get a turn.
        if not event.dm and (
            event in scene.initiative_rolls
            or any(found.unit == "init" and not found.about for found in event.said.sums)
        ):
            scene.fighters.setdefault(event.who)
    before = [
        event for event in scene.events if event.index <= start and (event.dm or event.who in scene.fighters)
    ]
    under_way = any(
        "resume" in event.said.said or "resume" in event.said.asked for event in scene.events[:40]
    )
    under_way |= any(event.index < start and event.who in scene.fighters for event, _ in scene.unplaced)
    under_way |= first.doubt is not None
    initiatives = read_initiatives(scene, before) if not under_way or scene.initiative_rolls else {}
    if not initiatives:
        under_way |= scene.resumed or any(_is_wounded(scene, event) for event in before)
    talk = [event for event in before if event.index < start]
    begun = any(
        event.said.has("challenge")
        or event.said.has("first")
        or "challenge" in event.said.asked
        or event.said.has("reset")
        for event in talk
    )
    fresh = bool(initiatives) or not under_way
    return Opening(initiatives, fresh, seen=bool(initiatives) or (fresh and (begun or len(talk) > 1)))


def _is_wounded(scene: Scene, event: Event) -> bool:
    sheet = scene.sheets.characters.get(event.who)
    return any(
        found.value < (found.out_of or (sheet and sheet.hp) or 0)
        for found in event.said.sums
        if found.unit == "hp" and found.about in ("", "me")
    )
