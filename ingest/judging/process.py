"""Starts judging processes, hands them cases and ends those that overrun."""

import multiprocessing
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker
from queue import Empty, LifoQueue

import msgspec

from ingest.errors import StoppingError
from ingest.judging.cases import Case, Judged, judge_case, overlap
from ingest.judging.child import Answered, Crashed, Refused, serve
from ingest.judging.likeness import likenesses
from parser.errors import InputError

# A process is kept for the next log, unless this one was large enough to leave it holding much memory.
_LARGE_CASE_BYTES = 4_000_000
_ANSWER: msgspec.msgpack.Decoder[Answered | Refused | Crashed] = msgspec.msgpack.Decoder(
    Answered | Refused | Crashed
)


class EngineCrashError(Exception):
    """The engine raised an error, or its process died."""


class _KilledError(EngineCrashError, MemoryError):
    """Linux kills the largest process when memory runs out."""


class JudgePool:
    def __init__(self, seconds: float, stopping: threading.Event, *, gives_way: bool = False) -> None:
        """With `gives_way`, its processes get the processor only when others do not want it."""
        self._gives_way = gives_way
        self._seconds = seconds
        self._stopping = stopping
        # The one that worked last knows most of what the next call will ask.
        self._idle: LifoQueue[_Process] = LifoQueue()

    def judge(self, case: Case) -> Judged:
        return msgspec.msgpack.decode(self.call(judge_case, msgspec.msgpack.encode(case)), type=Judged)

    def overlap(self, known: list[bytes], sent: list[bytes]) -> bool:
        return bool(self.call(overlap, msgspec.msgpack.encode((known, sent))))

    def likenesses(self, known: list[bytes], sent: list[bytes]) -> list[int]:
        answer = self.call(likenesses, msgspec.msgpack.encode((known, sent)))
        return msgspec.msgpack.decode(answer, type=list[int])

    def call(self, function: Callable[[bytes], bytes], request: bytes) -> bytes:
        """Runs a module-level function in a judging process."""
        request = msgspec.msgpack.encode((function.__module__, function.__name__, request))
        process = self._take_idle() or _Process(self._gives_way)
        try:
            answer = _ANSWER.decode(self._ask(process, request))
        except BaseException:
            process.end()
            raise
        if isinstance(answer, Crashed) or len(request) > _LARGE_CASE_BYTES:
            process.end()
        else:
            self._idle.put(process)
        if isinstance(answer, Crashed):
            raise EngineCrashError(answer.traceback)
        if isinstance(answer, Refused):
            raise InputError(answer.cause)
        return answer.body

    def close(self) -> None:
        while process := self._take_idle():
            process.end()

    def _take_idle(self) -> "_Process | None":
        try:
            while not (process := self._idle.get_nowait()).is_alive():
                process.end()
        except Empty:
            return None
        return process

    def _ask(self, process: "_Process", request: bytes) -> bytes:
        try:
            process.pipe.send_bytes(request)
            deadline = time.monotonic() + self._seconds
            while not process.pipe.poll(0.05):
                if self._stopping.is_set():
                    raise StoppingError
                # On Windows the pipe stays open if the process died before it took its end.
                if not process.is_alive():
                    raise EOFError
                if time.monotonic() > deadline:
                    raise InputError(
                        f"Judging this log took more than {self._seconds:g} seconds; "
                        "split it into smaller logs, or raise the judge_seconds setting."
                    )
            return process.pipe.recv_bytes()
        except (EOFError, OSError) as error:
            if self._stopping.is_set():
                raise StoppingError from error
            if process.was_killed():
                raise _KilledError("The judging process was killed.") from error
            raise EngineCrashError("The judging process died.") from error


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process started in here inherits the block, which covers it until it can ignore Ctrl-C itself."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # which would lift the block if it started inside
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Process:
    def __init__(self, gives_way: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(
            target=serve, args=(theirs, gives_way), name="dicefight-judge", daemon=True
        )
        with _deaf_to_ctrl_c():
            self._process.start()
        theirs.close()

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def was_killed(self) -> bool:
        self._process.join(1)
        return sys.platform != "win32" and self._process.exitcode == -signal.SIGKILL

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()
