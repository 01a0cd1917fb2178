"""The judging process. It runs the functions that its parent names, from bytes to bytes."""

import ctypes
import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from importlib import import_module
from multiprocessing.connection import Connection

import msgspec

from adjudicator.garbage import collect_less
from parser.errors import InputError
from parser.limits import OUT_OF_MEMORY


class Answered(msgspec.Struct, tag=True):
    body: bytes


class Refused(msgspec.Struct, tag=True):
    cause: str


class Crashed(msgspec.Struct, tag=True):
    traceback: str


# Made beforehand, since there may be no room for it later.
_OUT_OF_MEMORY = Refused(OUT_OF_MEMORY)


def serve(parent: Connection, gives_way: bool) -> None:
    """Answers one call after another until the parent goes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    collect_less()
    if gives_way:
        _lower_priority()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        while True:
            parent.send_bytes(msgspec.msgpack.encode(_answer(parent.recv_bytes())))
            # Nobody is waiting now. Left to pile up, the garbage would hold up a later call for long.
            gc.collect(1)
    except (EOFError, OSError):
        return


def _lower_priority() -> None:
    if sys.platform == "win32":
        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(10)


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
    except MemoryError:
        return _OUT_OF_MEMORY
    except Exception:
        return Crashed(traceback.format_exc())
