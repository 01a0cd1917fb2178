"""An uploaded log on its way to the judging process, and what comes back."""

import msgspec

from adjudicator.corrections import Correction
from adjudicator.judge import judge
from adjudicator.report import LogSummary
from adjudicator.rosters.model import Roster
from adjudicator.rulesets.model import Ruleset
from ingest.packing import PackedFight, pack
from parser.copies.comparing import line_up
from parser.errors import InputError
from parser.reading import read_logs


class Case(msgspec.Struct):
    """Everything that a report depends on."""

    parts: list[bytes]
    roster: Roster
    ruleset: Ruleset
    corrections: list[Correction]


class Judged(msgspec.Struct):
    summary: LogSummary
    fights: list[PackedFight]


def judge_case(request: bytes) -> bytes:
    case = msgspec.msgpack.decode(request, type=Case)
    report = judge(read_logs(case.parts), case.roster, case.ruleset, corrections=case.corrections)
    return msgspec.msgpack.encode(Judged(report.log, [pack(fight) for fight in report.fights]))


def overlap(request: bytes) -> bytes:
    """Not empty if the two logs can be read together and share a stretch of chat."""
    known, sent = msgspec.msgpack.decode(request, type=tuple[list[bytes], list[bytes]])
    try:
        read_logs([*known, *sent])
    except InputError:
        return b""
    return b"yes" if line_up(read_logs(known).messages, read_logs(sent).messages) else b""
