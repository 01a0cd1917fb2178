"""Logs for the service's tests, and what the engine alone makes of them."""

from pathlib import Path

import msgspec

from adjudicator.judge import judge
from adjudicator.rosters.loading import load_roster
from parser.reading import read_log

_FOLDER = Path(__file__).parents[2] / "fixtures" / "fights" / "veterans"
ROSTER = (_FOLDER / "roster.yaml").read_bytes()
LOGS = [path.read_bytes() for path in sorted(_FOLDER.glob("*.txt"))]
PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(range(256))

SPAR = b"""\
Akane: *wind gathers at her heels* [Free action: Tailwind]
Akane: *her fists catch fire* [Free action: Ember Fists]
Akane: *throws a punch at Botan* [Basic attack]
Akane: Strength Check, Roll 1d20: 15 + Modifier: 4 = Total: 19
Botan: *tries to step aside*
Botan: Dexterity Check, Roll 1d20: 6 + Modifier: 5 = Total: 11
Botan: *kicks back at Akane* [Basic attack]
Botan: Strength Check, Roll 1d20: 3 + Modifier: 6 = Total: 9
Akane: Dexterity Check, Roll 1d20: 12 + Modifier: 7 = Total: 19
"""
SPAR_LINES = [line.split(": ", 1) for line in SPAR.decode().splitlines()]


def report_on(log, roster=None, ruleset=None):
    """As JSON would give it."""
    report = judge(read_log(log), roster and load_roster(roster), ruleset)
    return msgspec.json.decode(msgspec.json.encode(report))
