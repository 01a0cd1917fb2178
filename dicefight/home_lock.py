"""One `serve` to a home folder, unless a broker shares the work out among several."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ingest.config import Config
from ingest.errors import ServiceError
from ingest.locks import TakenError, lock_file

_LOCK, _ADDRESS = "serve.lock", "serve.address"


class AlreadyRunningError(ServiceError):
    pass


@contextmanager
def lock_home(config: Config) -> Iterator[None]:
    with ExitStack() as stack:
        if config.embedded:
            try:
                config.home.mkdir(mode=0o700, parents=True, exist_ok=True)
                stack.enter_context(lock_file(config.home / _LOCK))
                (config.home / _ADDRESS).unlink(missing_ok=True)
            except TakenError:
                raise AlreadyRunningError(_already_running(config.home)) from None
            except (OSError, sqlite3.Error):
                # A folder that cannot be written to is explained when the database is opened.
                pass
        yield


def note_address(config: Config, address: str) -> None:
    """For a second `serve` to point at."""
    if config.embedded:
        with suppress(OSError):
            (config.home / _ADDRESS).write_text(address, encoding="utf-8")


def noted_address(home: Path) -> str:
    """Empty until the running `serve` listens."""
    with suppress(OSError, ValueError):
        return (home / _ADDRESS).read_text(encoding="utf-8").strip()
    return ""


def _already_running(home: Path) -> str:
    where = noted_address(home)
    return (
        f"Dicefight is already running{f' at {where}' if where else ''} with the data in {home}; "
        "use that one, or stop it first."
    )
