"""Reads everyone's initiative out of the talk before a fight, where HP, CP and levels fly about too."""

from msgspec import Struct

from adjudicator.events import Event
from adjudicator.replay.scene import Scene
from parser.language.sums import Sum

_HIGHEST = 60
_USUAL_BONUS = 3
# A bare number further than this above the sheet or the roll is something else.
_LARGEST_SLIP = 8


class Initiative(Struct, eq=False):
    who: str
    value: int
    event: Event
    roll: Event | None = None
    # They gave the number themselves, and it can only be their initiative.
    own_word: bool = False
    # It is surely this person's initiative, whoever said it.
    sure: bool = True
    # A bag's roll lacks the bonus, unless someone says what it comes to.
    unsaid: int = 0
    listed: bool = True
    earlier: int | None = None

    @property
    def most(self) -> int:
        return self.value + self.unsaid


def read_initiatives(scene: Scene, before: list[Event]) -> dict[str, Initiative]:
    found: dict[str, Initiative] = {}
    for event in scene.initiative_rolls:
        if event.roll and event.who in scene.fighters and event.index <= before[-1].index:
            sheet = scene.sheets.characters.get(event.who)
            unsaid = 0 if len(event.roll.terms) > 1 else max(sheet.initiative, 0) if sheet else _USUAL_BONUS
            found[event.who] = Initiative(
                event.who, event.roll.total, event, event, unsaid=unsaid, listed=bool(sheet)
            )
    numbered = [
        (event, numbers) for event in before if event.roll is None and (numbers := _numbers(scene, event))
    ]
    called = any("init" in event.said.said or "init" in event.said.asked for event in before)
    for event, numbers in numbered:
        if not event.declares or "init" in event.said.said:
            owners = _owners(scene, event, numbers, found)
            for who, number, marked in owners:
                alone = len(numbers) == 1 and len(number.clause.words) <= 4 and (called or len(numbered) > 1)
                worded = number.unit == "init" or "init" in number.clause.cues
                _note(
                    scene,
                    found,
                    Initiative(who, number.value, event),
                    number,
                    marked and (worded or alone or len(owners) > 1),
                )
    return found


def _numbers(scene: Scene, event: Event) -> list[Sum]:
    sheet = scene.sheets.characters.get(event.who)
    pools = (sheet.hp, sheet.cp) if sheet else ()
    sums = [
        found
        for found in event.said.sums
        if found.unit == "init"
        or (not found.unit and not _counts_something(found) and found.value not in pools)
        if not found.out_of and not found.clause.musing and not found.factor and abs(found.value) <= _HIGHEST
    ]
    if any(found.unit == "init" for found in sums):
        return [
            found
            for found in sums
            if found.unit == "init" or found.versus or found.about == "you" or event.said.people
        ]
    return sums


def _counts_something(found: Sum) -> bool:
    """ "first to 3 hits", "1v1"."""
    return not found.terms and (found.value <= 1 or found.label.split(" ")[0].endswith("s"))


def _expected(scene: Scene, who: str, found: dict[str, Initiative]) -> int | None:
    rolled, sheet = found.get(who), scene.sheets.characters.get(who)
    if rolled and rolled.roll and rolled.roll.roll:
        return rolled.roll.roll.total + rolled.unsaid * rolled.listed
    if sheet and "dex" in sheet.mods and not scene.options.initiative_rolled:
        return sheet.mods["dex"] + sheet.initiative
    return None


def _owners(
    scene: Scene, event: Event, numbers: list[Sum], found: dict[str, Initiative]
) -> list[tuple[str, Sum, bool]]:
    """Whose each number is, and whether the words leave no doubt of it."""
    others = scene.others(event.who)
    owners: list[tuple[str, Sum, bool]] = []
    words = {word for clause in event.said.clauses for word in clause.words}
    speaks_of_others = bool(event.said.people) or not words.isdisjoint(("you", "u", "your", "ur", "youre"))
    for number in numbers:
        named = scene.cast.called(number.about) or scene.cast.called(number.label.split(" ")[0])
        taken = [who for who, _, _ in owners]
        if number.about == "me":
            owners.append((event.who, number, True))
        elif len(named) == 1:
            owners.append((named[0], number, True))
        elif (number.about == "you" or number.versus) and len(others) == 1 and not event.dm:
            owners.append((others[0] if others[0] not in taken else event.who, number, number.about == "you"))
        elif not named and not event.dm and event.who not in taken and not number.versus:
            yours = any(other.about == "you" for other in numbers)
            owners.append(
                (
                    event.who,
                    number,
                    yours
                    or (
                        len(numbers) == 1
                        and not (
                            speaks_of_others and number.clause.lead != "\n" and len(number.clause.words) > 4
                        )
                    ),
                )
            )
    if len(owners) == 2 and not all(marked for _, _, marked in owners):
        # "You lead, 9 to 4" gives the winner's first, whoever that is.
        (one, first, _), (other, second, _) = owners
        if _expected(scene, one, found) == second.value or _expected(scene, other, found) == first.value:
            owners = [(one, second, False), (other, first, False)]
    return [owner for owner in owners if owner[0] in scene.fighters]


def _note(scene: Scene, found: dict[str, Initiative], new: Initiative, number: Sum, clear: bool) -> None:
    who, old = new.who, found.get(new.who)
    expected = _expected(scene, who, found)
    worded = number.unit == "init" or "init" in number.clause.cues
    new.roll = old.roll if old else None
    if number.result is None and not number.starts_bare:
        if old is None or old.roll is None or old.roll.roll is None or len(old.roll.roll.terms) > 1:
            return
        new.value = old.roll.roll.total + number.added
    if (
        expected is not None
        and not (worded and not new.roll)
        and not -_LARGEST_SLIP <= new.value - expected <= _LARGEST_SLIP
    ):
        return
    if old and old.roll and old.roll.roll and new.value < old.roll.roll.total:
        return
    new.own_word = clear and who == new.event.who
    new.sure = new.value == expected or (
        clear and (worded or expected is not None or new.value <= _HIGHEST // 2)
    )
    if (
        old
        and not old.roll
        and old.sure
        and not (new.own_word and (worded or "fix" in new.event.said.said or new.value < old.value))
    ):
        return
    if old and old.own_word:
        if not new.own_word:
            return
        new.earlier = old.earlier or old.value
    found[who] = new
