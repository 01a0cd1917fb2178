"""Turn a test's script into a log.

A script is `Name: text` lines, indented as you like, with two short forms:

    Akane: <wis 14+10>       a dice bag's check (die + modifier); also <2d6 3+4> and <1d20 8>
    +45s Botan: //counter!   45 seconds after the line before, which makes the whole script an NWN log
"""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

STAT_NAMES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
    "hide": "Hide",
    "spot": "Spot",
}
EVENING = datetime(2021, 4, 3, 20, 0, 0)
USUAL_PAUSE = 15

_CHECK = re.compile(rf"<({'|'.join(STAT_NAMES)}) (\d+)\+(\d+)>")
_DICE = re.compile(r"<(\d+)d(\d+) ([\d+]+)>")
_PAUSE = re.compile(r"\+(\d+)s ")


def script_lines(script: str) -> list[str]:
    return [line.strip() for line in script.split("\n") if line.strip()]


def write_log(script: str) -> str:
    lines = [_write_rolls(line) for line in script_lines(script)]
    if any(_PAUSE.match(line) for line in lines):
        lines = _stamp(lines)
    return "".join(f"{line}\n" for line in lines)


def bag_check(stat: str, die: int, modifier: int) -> str:
    added = f" + Modifier: {modifier}" if modifier else ""
    return f"{STAT_NAMES[stat]} Check, Roll 1d20: {die}{added} = Total: {die + modifier}"


def bag_dice(sides: int, faces: Sequence[int]) -> str:
    return f"Roll {len(faces)}d{sides}: {' + '.join(map(str, faces))} = Total: {sum(faces)}"


def nwn_line(seconds: int, line: str) -> str:
    return f"[CHAT WINDOW TEXT] [{EVENING + timedelta(seconds=seconds):%a %b %d %H:%M:%S}] {line}"


def _write_rolls(line: str) -> str:
    line = _CHECK.sub(lambda check: bag_check(check[1], int(check[2]), int(check[3])), line)
    return _DICE.sub(_write_dice, line)


def _write_dice(dice: re.Match[str]) -> str:
    faces = [int(face) for face in dice[3].split("+")]
    assert len(faces) == int(dice[1]), f"{dice[0]} shows the wrong number of dice"
    return bag_dice(int(dice[2]), faces)


def _stamp(lines: list[str]) -> list[str]:
    stamped, seconds = [], 0
    for line in lines:
        pause = _PAUSE.match(line)
        seconds += int(pause[1]) if pause else USUAL_PAUSE
        stamped.append(nwn_line(seconds, line[pause.end() :] if pause else line))
    return stamped
