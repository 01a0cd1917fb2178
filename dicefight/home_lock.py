"""One `serve` to a home folder, unless a broker shares the work out among several."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ingest.config import Config
from ingest.errors import ServiceError
from ingest.locks import TakenError, lock_file

_LOCK, _ADDRESS = "serve.lock", "serve.address"


@contextmanager
def lock_home(config: Config) -> Iterator[None]:
    with ExitStack() as stack:
        if config.embedded:
            try:
                config.home.mkdir(mode=0o700, parents=True, exist_ok=True)
                stack.enter_context(lock_file(config.home / _LOCK))
                (config.home / _ADDRESS).unlink(missing_ok=True)
            except TakenError:
                raise ServiceError(_already_running(config.home)) from None
            except (OSError, sqlite3.Error):
                # A folder that cannot be written to is explained when the database is opened.
                pass
        yield


def note_address(config: Config, address: str) -> None:
    """For a second `serve` to point at."""
    if config.embedded:
        with suppress(OSError):
            (config.home / _ADDRESS).write_text(address, encoding="utf-8")


def _already_running(home: Path) -> str:
    where = ""
    with suppress(OSError, ValueError):
        where = (home / _ADDRESS).read_text(encoding="utf-8").strip()
    return (
        f"Dicefight is already running{f' at {where}' if where else ''} with the data in {home}; "
        "use that one, or stop it first."
    )
