"""Tries every reading of each number in a message, and notes the one that fits best."""

from adjudicator.reader.fights.opening import as_initiative
from adjudicator.reader.lines.line import Line
from adjudicator.reader.lines.wording import foreign_words
from adjudicator.reader.numbers.damage import as_damage
from adjudicator.reader.numbers.effects import as_duration, as_tick
from adjudicator.reader.numbers.shares import known_words
from adjudicator.reader.numbers.statuses import as_cost, as_gauge, as_level, read_stray_cost
from adjudicator.reader.numbers.totals import as_total
from adjudicator.reader.scene import Scene, last, origin
from adjudicator.scoresheet import Mentioned
from parser.language.sums import Sum

_READINGS = (as_initiative, as_level, as_duration, as_tick, as_cost, as_total, as_damage, as_gauge)
# What it takes for a number to be just talk. Each word that is not the game's makes that likelier.
_JUST_TALK = 4.6
_EACH_FOREIGN_WORD = 1.3
# With a rival reading nearer than this, a number is a guess however it is worded.
_CLEAR_LEAD = 1
# Each is weighed against the rest of its message, and no move has so many.
_MOST_SUMS = 40


def read_numbers(scene: Scene, line: Line) -> None:
    said = line.said
    if values := [int(word) for word in line.words if word.isdecimal() and len(word) <= 3]:
        scene.facts.append(Mentioned(**origin(line, True), values=frozenset(values)))
    if _is_a_typed_roll(scene, line):
        scene.leave_unread(line, "roll")
        return
    read_stray_cost(scene, line)
    if len(said.sums) > _MOST_SUMS:
        scene.leave_unread(line, "number")
    for found in said.sums[:_MOST_SUMS]:
        times = any(tag.times > 1 and tag.times in (found.factor, found.value) for tag in line.tags)
        if not (found.clause.question or found.clause.musing or times or _read(scene, line, found)):
            scene.leave_unread(line, "number")


def _is_a_typed_roll(scene: Scene, line: Line) -> bool:
    """A d20 is spoken of with numbers while its player owes one, in a form that no dice reader knows."""
    if not line.said.sums or line.message.rolls or "d20" not in line.message.text:
        return False
    return bool(scene.waiting(line.who)) and not scene.d20s_ahead(line.who)


def _read(scene: Scene, line: Line, found: Sum) -> bool:
    # "17 v 24" sets two rolls side by side.
    paired = not found.unit and any(one.versus and one.clause is found.clause for one in line.said.sums)
    readers = (as_initiative, as_total) if paired else _READINGS
    readings = [reading for reader in readers if (reading := reader(scene, line, found))]
    if not readings:
        return False
    best, *rivals = sorted(readings, key=lambda one: one.misfit)
    if best.misfit > 0:
        own = last(scene.current(line.who))
        foreign = foreign_words(found.clause, known_words(scene, line, own)) - len(found.terms)
        if best.misfit + _EACH_FOREIGN_WORD * max(foreign, 0) >= _JUST_TALK:
            return False
    best.note(not rivals or rivals[0].misfit - best.misfit >= _CLEAR_LEAD)
    return True
