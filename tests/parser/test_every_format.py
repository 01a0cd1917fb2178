"""One fight, written in every format and saved in every way, reads the same."""

import codecs
from itertools import pairwise

import pytest

from parser.reading import read_log
from tests.writers import FIGHT, WRITERS, Say

every_writer = pytest.mark.parametrize("write", WRITERS, ids=lambda write: write.__name__)

SAVES = {
    "utf-8": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "notepad unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "unmarked utf-16": lambda text: text.encode("utf-16-le"),
    "cp1252": lambda text: text.replace("🎲", "??").replace("\n", "\r\n").encode("cp1252"),
    "classic mac": lambda text: text.replace("\n", "\r").encode(),
    "blank lines around": lambda text: f"\n\n{text}\n\n".encode(),
}


def what_happened(log):
    """Each message, less the asterisks that a paste loses."""
    return [
        [(roll.roller, [(d.sides, d.value) for d in roll.dice], roll.stat, roll.total) for roll in m.rolls]
        or (m.speaker, m.text.replace("*", ""))
        for m in log.messages
    ]


SCRIPTED = [
    (step.speaker, step.text.replace("*", ""))
    if isinstance(step, Say)
    else [(step.speaker, [(step.sides, face) for face in step.faces], step.stat, step.total)]
    for step in FIGHT
]


@every_writer
@pytest.mark.parametrize("save", SAVES)
def test_same_messages_and_rolls(write, save):
    log = read_log(SAVES[save](write(FIGHT)))
    assert log.format == WRITERS[write]
    assert what_happened(log) == SCRIPTED


@every_writer
def test_emotes_keep_their_asterisks_wherever_the_format_does(write):
    kept = read_log(write(FIGHT)).messages[3].text.startswith("*dives aside*")
    assert kept == (WRITERS[write] != "discord-paste")


@every_writer
def test_time_runs_on_through_new_year(write):
    times = [message.time for message in read_log(write(FIGHT)).messages]
    if write.__name__ == "plain":
        assert set(times) == {None}
    else:
        assert {later - earlier for earlier, later in pairwise(times)} == {60}


@every_writer
def test_keys_are_unique_and_outlive_appending(write):
    whole = [message.key for message in read_log(write([*FIGHT, *FIGHT])).messages]
    assert len(set(whole)) == len(whole) == 2 * len(FIGHT)
    assert [message.key for message in read_log(write(FIGHT[:9])).messages] == whole[:9]


@every_writer
def test_a_rolls_span_covers_its_dice_and_total(write):
    message = read_log(write(FIGHT)).messages[4]
    shown = message.text[slice(*message.rolls[0].span)]
    assert "1d20" in shown
    assert shown.endswith("26")
