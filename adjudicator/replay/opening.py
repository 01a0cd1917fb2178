"""How a fight began: whether the log shows its start, and who had the initiative."""

from itertools import pairwise

from msgspec import Struct

from adjudicator.events import Event
from adjudicator.replay.scene import Scene
from parser.language.sums import Sum

_HIGHEST_INITIATIVE = 60
_USUAL_BONUS = 3


class Initiative(Struct, eq=False):
    who: str
    value: int
    event: Event
    roll: Event | None = None
    # They gave the number themselves, and it can only be their initiative.
    own_word: bool = False
    # A bag's roll lacks the bonus, unless someone says what it comes to.
    unsaid: int = 0
    listed: bool = True
    earlier: int | None = None

    @property
    def most(self) -> int:
        return self.value + self.unsaid


class Opening(Struct):
    initiatives: dict[str, Initiative]
    # Nothing shows that the fight was already under way.
    fresh: bool
    # The players are seen to begin it, so nothing can have happened before.
    seen: bool

    def order(self) -> list[str]:
        """Empty unless the numbers leave no doubt."""
        ranked = sorted(self.initiatives.values(), key=lambda one: -one.most)
        clear = all(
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
    initiatives = _initiatives(scene, before) if not under_way or scene.initiative_rolls else {}
    if not initiatives:
        under_way |= scene.resumed or any(_is_wounded(scene, event) for event in before)
    talk = [event for event in before if event.index < start]
    begun = any(
        event.said.has("challenge") or "challenge" in event.said.asked or event.said.has("reset")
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


def _initiatives(scene: Scene, before: list[Event]) -> dict[str, Initiative]:
    found: dict[str, Initiative] = {}
    for event in scene.initiative_rolls:
        if event.roll and event.who in scene.fighters and event.index <= before[-1].index:
            sheet = scene.sheets.characters.get(event.who)
            unsaid = 0 if len(event.roll.terms) > 1 else max(sheet.initiative, 0) if sheet else _USUAL_BONUS
            found[event.who] = Initiative(
                event.who, event.roll.total, event, event, False, unsaid, bool(sheet)
            )
    numbered = [event for event in before if event.roll is None and _numbers(event)]
    called = any("init" in event.said.said or "init" in event.said.asked for event in before)
    for event in numbered:
        if event.declares and "init" not in event.said.said:
            continue
        numbers = _numbers(event)
        plain = len(numbers) == 1 and len(numbers[0].clause.words) <= 4
        compared = any(number.versus or number.about == "you" for number in numbers)
        if called or found or compared or len(numbered) > 1 or plain:
            _read_numbers(
                scene, event, numbers, found, sure=called or compared or (plain and len(numbered) > 1)
            )
    return found


def _numbers(event: Event) -> list[Sum]:
    sums = [
        found
        for found in event.said.sums
        if found.unit in ("", "init") and not found.out_of and not found.clause.musing and not found.factor
        and abs(found.value) <= _HIGHEST_INITIATIVE and not _counts_something(found)
    ]  # fmt: skip
    if any(found.unit == "init" for found in sums) :
        return [found for found in sums if found.unit == "init" or found.versus or found.about == "you" or event.said.people]
    return sums


def _counts_something(found: Sum) -> bool:
    """ "first to 3 hits", "1v1", "in 5 mins"."""
    counted = found.label.split(" ")[0].endswith("s") and not found.terms
    return found.unit != "init" and (counted or (found.value <= 2 and not found.terms))


def _read_numbers(
    scene: Scene, event: Event, numbers: list[Sum], found: dict[str, Initiative], sure: bool
) -> None:
    own = False
    for number in numbers:
        who = _whose(scene, event, number, own)
        if who is None or who not in scene.fighters:
            continue
        own |= who == event.who
        old = found.get(who)
        value = number.value
        if number.result is None and not number.starts_bare:
            if old is None or old.roll is None:
                continue
            value = old.value + number.added
        if old and old.own_word and who != event.who:
            continue
        if old and old.roll and not 0 <= value - old.value <= 12:
            continue
        explicit = number.unit == "init" or "init" in number.clause.cues or len(number.clause.words) <= 6
        new = Initiative(
            who, value, event, old.roll if old else None, own_word=who == event.who and sure and explicit
        )
        if old and old.own_word:
            if (
                value > old.value
                and old.roll is None
                and "init" not in event.said.said
                and "fix" not in event.said.said
            ):
                continue
            new.earlier = old.earlier or old.value
        found[who] = new


def _whose(scene: Scene, event: Event, number: Sum, own_given: bool) -> str | None:
    others = scene.others(event.who)
    named = scene.cast.called(number.about) or scene.cast.called(number.label.split(" ")[0])
    if number.about == "me":
        return event.who
    if named:
        return named[0] if len(named) == 1 else None
    if number.about == "you" or number.versus or own_given:
        return (
            others[0]
            if len(others) == 1 and not event.dm and (number.about == "you" or number.versus)
            else None
        )
    return None if event.dm else event.who
