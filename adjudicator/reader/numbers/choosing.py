"""Tries every reading of each number in a message, and notes the one that fits best."""

from collections.abc import Callable

from adjudicator.reader.fights.opening import as_initiative
from adjudicator.reader.lines.line import Line
from adjudicator.reader.lines.wording import MISFIT, Reading, foreign_words
from adjudicator.reader.numbers.damage import as_damage
from adjudicator.reader.numbers.effects import as_duration, as_tick
from adjudicator.reader.numbers.shares import KnownWords
from adjudicator.reader.numbers.statuses import as_cost, as_gauge, as_level, read_stray_cost
from adjudicator.reader.numbers.totals import as_total
from adjudicator.reader.scene import Scene, last, origin
from adjudicator.scoresheet import Mentioned
from parser.language.sums import Sum

# What a number may be, by its unit.
_READINGS: dict[str, tuple[Callable[[Scene, Line, Sum], Reading | None], ...]] = {
    "": (as_initiative, as_tick, as_cost, as_total, as_damage, as_gauge),
    "hp": (as_damage, as_gauge),
    "cp": (as_tick, as_cost, as_gauge),
    "init": (as_initiative,),
    "level": (as_level,),
    "tick": (as_tick,),
    **dict.fromkeys(("damage", "heal"), (as_tick, as_damage)),
    **dict.fromkeys(("attack", "defense"), (as_total,)),
    **dict.fromkeys(("rounds", "dc"), (as_duration,)),
}
# What it takes for a number to be just talk. Each word that is not the game's makes that likelier.
_JUST_TALK = 4.6
_EACH_FOREIGN_WORD = 1.3
# With a rival reading nearer than this, a number is a guess however it is worded.
_CLEAR_LEAD = 1
# Each is weighed against the rest of its message, and no move has so many.
_MOST_SUMS = 40


def read_numbers(scene: Scene, line: Line) -> None:
    said = line.said
    if said.numbers:
        scene.facts.append(Mentioned(*origin(line, True), values=said.numbers))
    if "d20" in line.message.text and _is_a_typed_roll(scene, line):
        scene.leave_unread(line, "roll")
        return
    for named in said.named:
        if named.cost is not None:
            read_stray_cost(scene, line, named, named.cost)
    if len(said.sums) > _MOST_SUMS:
        scene.leave_unread(line, "number")
    for found in said.sums[:_MOST_SUMS]:
        times = line.tags and any(
            one.times > 1 and one.times in (found.factor, found.value) for one in line.tags
        )
        if not (found.clause.question or found.clause.musing or times or _read(scene, line, found)):
            scene.leave_unread(line, "number")


def _is_a_typed_roll(scene: Scene, line: Line) -> bool:
    """A d20 is spoken of with numbers while its player owes one, in a form that no dice reader knows."""
    owed = line.said.sums and not line.message.rolls and scene.waiting(line.who)
    return bool(owed) and not scene.d20s_ahead(line.who)


def _read(scene: Scene, line: Line, found: Sum) -> bool:
    readers = _READINGS.get(found.unit, ())
    if not found.unit and any(one.versus and one.clause is found.clause for one in line.said.sums):
        # "17 v 24" sets two rolls side by side.
        readers = (as_initiative, as_total)
    readings = [reading for reader in readers if (reading := reader(scene, line, found))]
    if not readings:
        return False
    readings.sort(key=MISFIT)
    best, strain = readings[0], readings[0].misfit
    if strain > 0 and foreign_words(found.clause) > len(found.terms):
        known = KnownWords(scene, line, last(scene.current(line.who)))
        strain += _EACH_FOREIGN_WORD * max(foreign_words(found.clause, known) - len(found.terms), 0)
    if strain >= _JUST_TALK:
        return False
    best.note(len(readings) == 1 or readings[1].misfit - best.misfit >= _CLEAR_LEAD)
    return True
