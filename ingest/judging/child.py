"""The judging process. It runs the functions that its parent names, from bytes to bytes."""

import gc
import multiprocessing
import os
import signal
import threading
import traceback
from importlib import import_module
from multiprocessing.connection import Connection

import msgspec

from parser.errors import InputError


class Answered(msgspec.Struct, tag=True):
    body: bytes


class Refused(msgspec.Struct, tag=True):
    cause: str


class Crashed(msgspec.Struct, tag=True):
    traceback: str


def serve(parent: Connection) -> None:
    """Answers one call after another until the parent goes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    # The engine makes many small objects, and collecting them every 700 costs it a sixth of its time.
    gc.set_threshold(100_000)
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


def _answer(call: bytes) -> Answered | Refused | Crashed:
    try:
        module, name, request = msgspec.msgpack.decode(call, type=tuple[str, str, bytes])
        return Answered(getattr(import_module(module), name)(request))
    except InputError as error:
        return Refused(str(error))
    except Exception:
        return Crashed(traceback.format_exc())
