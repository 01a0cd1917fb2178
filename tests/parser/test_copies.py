import random
from itertools import combinations, permutations
from pathlib import Path

import pytest

from parser.copies.comparing import differences, line_up
from parser.copies.matching import equal_places
from parser.reading import read_log, read_logs
from tests import writers
from tests.writers import FIGHT, Say, Throw

FIXTURES = Path(__file__).parents[2] / "fixtures"
LOGS = sorted((FIXTURES / "fights" / "veterans").glob("*.txt"))
KENTA, RAIDEN = (
    (FIXTURES / "cases" / "copies" / name).read_text("utf-8") for name in ("kenta.txt", "raiden.txt")
)


def found(first, second):
    rows = line_up(read_log(first).messages, read_log(second).messages)
    assert rows, "they were not taken for copies"
    return [(kind, one and one.line, other and other.line) for kind, one, other in differences(rows)]


def said(messages):
    return [(one.speaker, one.text) for one in messages if one.channel != "system"]


def edited(text, line, *new):
    lines = text.splitlines()
    lines[line - 1 : line] = [lines[line - 1].partition("] [")[0] + "] " + one for one in new]
    return "\n".join(lines)


def test_changed_dice_come_first():
    assert found(KENTA, RAIDEN) == [
        ("changed", 13, 13),
        ("only-second", None, 16),
        ("changed", 14, 14),
        ("only-first", 16, None),
        ("only-second", None, 17),
    ]


@pytest.mark.parametrize(("one", "other"), list(combinations(writers.WRITERS, 2)), ids=lambda f: f.__name__)
def test_any_two_formats_line_up(one, other):
    forged = [*FIGHT[:5], FIGHT[5]._replace(faces=(19,)), *FIGHT[6:]]
    assert found(one(FIGHT), other(FIGHT)) == []
    assert [kind for kind, _, _ in found(one(FIGHT), other(forged))] == ["changed"]
    assert len(read_logs([one(FIGHT).encode(), other(FIGHT).encode()]).messages) == len(
        read_log(one(FIGHT)).messages
    )


@pytest.mark.parametrize(
    ("line", "new", "expected"),
    [
        (1, ["Kenta Inuzuka: [Talk] //exam match, to 0. 19 init"], ("changed", 1, 1)),
        (30, ["Kenta Inuzuka: [Talk] //52 hp"], ("changed", 30, 30)),
        (14, ["Kenta Inuzuka: [Talk] //18"], ("changed", 14, 14)),
        (11, ["Raiden Hozuki: [Talk] *spits a ball of water at Kenta* Water Bullet"], ("changed", 11, 11)),
        (9, [], ("only-first", 9, None)),
        (10, ["Raiden Hozuki: [Talk] //67", "DM Sora: [Talk] allowed"], ("only-second", None, 11)),
    ],
)
def test_one_edit_is_one_difference(line, new, expected):
    assert found(KENTA, edited(KENTA, line, *new)) == [expected]


def test_a_missing_channel_is_no_difference_and_is_read():
    whole = KENTA.replace("[Talk] //", "[Party] //")
    open_talk = "\n".join(line for line in whole.splitlines() if "[Party]" not in line)
    assert found(whole, open_talk) == found(open_talk, whole) == []
    log = read_logs([open_talk.encode(), whole.encode()])
    assert (said(log.messages), log.versions) == (said(read_log(whole).messages), [])


def test_a_copy_that_starts_late_and_stops_early_agrees():
    assert found(KENTA, "\n".join(KENTA.splitlines()[6:20])) == []


@pytest.mark.parametrize("seed", range(30))
def test_overlapping_pieces_in_any_order_are_the_whole_log(seed):
    chance = random.Random(seed)
    lines = "".join(path.read_text("utf-8-sig") for path in chance.sample(LOGS, 4)).splitlines(True)
    starts = [at for at, line in enumerate(lines) if line.startswith("[CHAT")]
    one, two = sorted(chance.sample(range(25, len(starts) - 25, 25), 2))
    cuts = [(0, starts[one + chance.randint(4, 20)]), (starts[one], starts[two + 9]), (starts[two], None)]
    pieces = ["".join(lines[start:end]).encode() for start, end in chance.choice(list(permutations(cuts)))]
    log = read_logs(pieces)
    assert (said(log.messages), log.versions) == (said(read_log("".join(lines)).messages), [])
    assert len({one.key for one in log.messages}) == len(log.messages)
    assert [one.line for one in log.messages] == sorted({one.line for one in log.messages})


def test_files_that_share_one_line_hold_it_once():
    lines = KENTA.splitlines(True)
    log = read_logs(["".join(lines[12:]).encode(), "".join(lines[:13]).encode()])
    assert log.messages == read_log(KENTA).messages


def test_different_fights_are_not_copies():
    logs = [read_log(path.read_bytes()).messages for path in LOGS]
    assert not any(line_up(one, other) for one, other in combinations(logs, 2))


def test_a_rematch_with_the_same_emotes_is_not_a_copy():
    rematch = [
        one
        if isinstance(one, Say)
        else Throw(*one)._replace(faces=tuple(f % one.sides + 1 for f in one.faces))
        for one in FIGHT
    ]
    assert not line_up(*(read_log(writers.nwn(script)).messages for script in (FIGHT, rematch)))


def test_the_first_copy_keeps_its_keys_and_the_other_is_a_version():
    log = read_logs([KENTA.encode(), RAIDEN.encode()])
    assert log.messages == read_log(KENTA).messages
    assert [said(version) for version in log.versions] == [said(read_log(RAIDEN).messages)]


def test_the_same_script_between_other_people_is_not_a_copy():
    assert not line_up(read_log(KENTA).messages, read_log(KENTA.replace("Kenta Inuzuka", "Goro")).messages)


def test_totals_with_one_hash_are_not_taken_for_equal():
    assert equal_places([(4, -1), "ok"], [(4, -2), "ok"]) == [(1, 1)]
