"""The part of a channel's job that runs in a judging process, where it cannot hold up the web server."""

from functools import lru_cache
from itertools import pairwise

import msgspec
from msgspec import Struct

from adjudicator.corrections import Correction
from adjudicator.report import LogSummary, Report
from ingest.live import cuts
from ingest.live.history import Position
from ingest.live.transcript import transcribe
from ingest.live.window import Facts, Window
from ingest.packing import PackedFight, pack


class Question(Struct, kw_only=True):
    # Stored messages. Those from `end` on are only read ahead.
    rows: list[tuple[Position, bytes]]
    end: Position | None
    first_line: int
    # How many messages it had when it was last judged.
    length_before: int
    # `Facts`, packed so that the judging process knows them again without unpacking a large roster.
    facts: bytes
    corrections: list[Correction]
    rested_at: float | None
    # If given, the messages are two stretches, and the only question is whether this cut between them holds.
    cut: Position | None


class Cut(Struct):
    line: int
    position: Position


class CutChecked(Struct, tag=True):
    holds: bool


class Examined(Struct, tag=True):
    summary: LogSummary
    fights: list[PackedFight]
    # Where it could be cut, and where it has grown so long that it should be.
    possible_cuts: list[Cut]
    needed_cuts: list[Cut]
    # Every fight seems to be over, though in one of them nobody has said so.
    is_winding_down: bool


_QUESTION = msgspec.msgpack.Decoder(Question)
_ANSWER: msgspec.msgpack.Decoder[CutChecked | Examined] = msgspec.msgpack.Decoder(CutChecked | Examined)
read_answer = _ANSWER.decode
_read_facts = lru_cache(maxsize=32)(msgspec.msgpack.Decoder(Facts).decode)


def examine(request: bytes) -> bytes:
    question = _QUESTION.decode(request)
    window, starts = window_of(question)
    report = window.judge()
    if question.cut:
        first = next((message for message in window.messages if starts[message.line] >= question.cut), None)
        too_long = len(window.messages) > cuts.LONGEST
        return msgspec.msgpack.encode(
            CutChecked(not first or too_long or cuts.holds(first.line, report.fights))
        )
    possible = cuts.clean_cuts(window.messages, report.fights, more_to_come=window.is_open)
    answer = Examined(
        report.log,
        [pack(fight) for fight in report.fights],
        [Cut(line, starts[line]) for line in possible],
        [Cut(line, starts[line]) for line in _needed_cuts(window, report, possible, question.length_before)],
        is_winding_down=any(fight.open_from for fight in report.fights)
        and all(fight.ending.kind != "unfinished" for fight in report.fights),
    )
    return msgspec.msgpack.encode(answer)


def window_of(question: Question) -> tuple[Window, dict[int, Position]]:
    """With where each message starts, by line."""
    transcript = transcribe(question.rows, question.first_line)
    starts, end = transcript.starts, question.end
    count = sum(position < end for position in starts.values()) if end else len(starts)
    window = Window(
        messages=transcript.messages[:count],
        ahead=transcript.messages[count:],
        facts=_read_facts(question.facts),
        corrections=[
            fix for fix in question.corrections if not hasattr(fix, "message") or fix.message in starts
        ],
        is_open=end is None,
        rested_at=question.rested_at,
    )
    return window, {message.line: starts[message.key] for message in transcript.messages}


def _needed_cuts(window: Window, report: Report, lines: list[int], length_before: int) -> list[int]:
    messages = window.messages
    if len(messages) <= cuts.COMFORTABLE:
        return []
    if window.is_open:
        if (len(messages) - 1) // cuts.TRY_EVERY == (length_before - 1) // cuts.TRY_EVERY:
            return []
        # What looks like a new fight may yet turn out to be more of the old one.
        lines = [line for line in lines if messages[-1].line - line >= cuts.LOOK_AHEAD]
    parts = pairwise([*lines, None])
    lines = [line for line, end in parts if line and _stands_alone(window.from_line(line, end), report)]
    return lines or ([cuts.forced_cut(messages, report.fights)] if len(messages) > cuts.LONGEST else [])


def _stands_alone(part: Window, whole: Report) -> bool:
    """Whether its fights come out the same without what was said before it."""
    keys = {message.key for message in part.messages}
    expected = [(fight.key, fight.findings) for fight in whole.fights if fight.key in keys]
    return expected == [(fight.key, fight.findings) for fight in part.judge().fights]
