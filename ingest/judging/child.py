"""The judging process. It imports the engine and nothing of the server."""

import multiprocessing
import os
import signal
import threading
import traceback
from multiprocessing.connection import Connection

import msgspec

from adjudicator.corrections import Correction
from adjudicator.report import LogSummary
from adjudicator.rosters.model import Roster
from adjudicator.rulesets.model import Ruleset
from ingest.packing import PackedFight, pack
from parser.errors import InputError


class Case(msgspec.Struct):
    """Everything that a report depends on."""

    parts: list[bytes]
    roster: Roster
    ruleset: Ruleset
    corrections: list[Correction]


class Judged(msgspec.Struct, tag=True):
    summary: LogSummary
    fights: list[PackedFight]


class Refused(msgspec.Struct, tag=True):
    cause: str


class Crashed(msgspec.Struct, tag=True):
    traceback: str


def serve(parent: Connection) -> None:
    """Answers one case after another until the parent goes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        while True:
            parent.send_bytes(msgspec.msgpack.encode(_answer(parent.recv_bytes())))
    except (EOFError, OSError):
        return


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _answer(request: bytes) -> Judged | Refused | Crashed:
    try:
        # Imported here, so that the server does not load the engine for the shapes above.
        from adjudicator.judge import judge
        from parser.reading import read_logs

        case = msgspec.msgpack.decode(request, type=Case)
        report = judge(read_logs(case.parts), case.roster, case.ruleset, corrections=case.corrections)
        return Judged(report.log, [pack(fight) for fight in report.fights])
    except InputError as error:
        return Refused(str(error))
    except Exception:
        return Crashed(traceback.format_exc())
