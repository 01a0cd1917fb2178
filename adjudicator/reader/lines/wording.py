"""How far some words are about the game and nothing else."""

from collections.abc import Callable, Container
from operator import attrgetter

from msgspec import Struct

from adjudicator.reader.lines.line import Line
from parser.language.clauses import Clause
from parser.language.sums import Sum
from parser.language.vocabulary import GAME_WORDS, wordset

_BESIDE_A_NUMBER = wordset("so vs v to your ur you u with w total hit hits miss crit is thats its and on at")


class Reading(Struct, frozen=True):
    """One way to read a number. Of all that fit, the one with the least misfit is noted."""

    misfit: float
    # Takes whether no other reading comes near.
    note: Callable[[bool], None]


MISFIT = attrgetter("misfit")


def best_of(readings: list[Reading]) -> Reading | None:
    return min(readings, key=MISFIT) if readings else None


def foreign_words(clause: Clause, known: Container[str] = ()) -> int:
    """How many of its words are neither the game's nor names."""
    count = 0
    for word in clause.words:
        if word not in GAME_WORDS and word.isalpha() and word not in known:
            count += 1
    return count


def is_plain(clause: Clause, known: Container[str] = (), slack: int = 0) -> bool:
    return not clause.question and not clause.musing and foreign_words(clause, known) <= slack


def is_lone(clause: Clause, known: Container[str], also: Container[str] = ()) -> bool:
    """Whether it holds a number and nothing that the number could be about instead."""
    for word in clause.words:
        if word.isalpha() and word not in _BESIDE_A_NUMBER and word not in also and word not in known:
            return False
    return True


def is_chatty(line: Line, found: Sum) -> bool:
    """ "+1" before a word such as "to" agrees with somebody."""
    wordy = len(found.clause.words) > 2 * len(found.terms) + 2 * (found.added != 1)
    return found.result is None and wordy and not line.tags
