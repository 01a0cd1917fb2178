"""The log that Neverwinter Nights has left on this computer: finding it, checking it and following it."""

import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.orm import Session

from ingest.intake import Accepted, submit_log
from ingest.live.channels import create_channel
from ingest.relays import hosting
from ingest.relays.nwn_files import has_chat, log_files, usual_folders
from ingest.relays.sources import NwnRelay
from ingest.service import Service
from ingest.store.channels import HostedRelay
from ingest.store.community import get_setting, put_setting
from parser.errors import InputError
from parser.formats.nwn import first_time
from parser.formats.nwn_clock import YEAR
from parser.limits import check_log_size

CHANNEL_NAME = "Game log"

_LAST_FILE = 4
_ROLL_OVER_SECONDS = 600
_END_BYTES = 64 * 1024
_CHECKED_AT = "game_log_checked_at"


@dataclass(frozen=True)
class GameLog:
    folder: Path
    # Those of the game's latest run, oldest first. There are none if it logged no chat.
    files: tuple[Path, ...] = ()
    size: int = 0
    written_at: float = 0.0
    problem: str = ""


def find_game_log() -> GameLog | None:
    """The newest among the usual folders. None if the game has no log folder here."""
    found = []
    for folder in usual_folders():
        try:
            found.append(_log_in(folder))
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            found.append(GameLog(folder, problem=_unreadable(folder, error)))
    return max(found, key=lambda log: log.written_at, default=None)


def _unreadable(folder: Path, error: OSError) -> str:
    return f"The game’s log in {folder} cannot be read: {error.strerror}."


def _log_in(folder: Path) -> GameLog:
    files = _latest_run(log_files(folder))
    if not any(map(has_chat, files)):
        return GameLog(folder)
    return GameLog(folder, files, sum(path.stat().st_size for path in files), files[-1].stat().st_mtime)


def _latest_run(files: list[Path]) -> tuple[Path, ...]:
    """A start overwrites only the first file, so the others may be left from a longer evening."""
    written = [path for path in files if path.stat().st_size or _number(path) == 1]
    run = written[-1:]
    for earlier in reversed(written[:-1]):
        if not _rolled_over(earlier, run[0]):
            break
        run.insert(0, earlier)
    return tuple(run)


def _rolled_over(earlier: Path, later: Path) -> bool:
    if (_number(earlier), _number(later)) != (_LAST_FILE, 1):
        return _number(earlier) + 1 == _number(later)
    # Only the clock tells a run that has come round to the first file again from a new start.
    with earlier.open("rb") as full, later.open("rb") as fresh:
        full.seek(max(earlier.stat().st_size - _END_BYTES, 0))
        tail, head = full.read().decode("latin-1"), fresh.read(_END_BYTES).decode("latin-1")
    stamps = (first_time(line) for line in reversed(tail.split("\n")))
    ended, began = next((stamp for stamp in stamps if stamp is not None), None), first_time(head)
    return ended is not None and began is not None and (began - ended) % YEAR < _ROLL_OVER_SECONDS


def _number(path: Path) -> int:
    return int(path.stem[-1])


def check_game_log(service: Service, log: GameLog, by: str) -> Accepted:
    check_log_size(log.size)
    read_at = time.time()
    try:
        parts = [path.read_bytes() for path in log.files]
    except OSError as error:
        raise InputError(_unreadable(log.folder, error)) from error
    # The game may be halfway through a line, and half a roll is a wrong roll.
    parts[-1] = parts[-1][: parts[-1].rfind(b"\n") + 1]
    written = datetime.fromtimestamp(log.written_at)
    accepted = submit_log(service, parts, name=f"Game log of {written.day} {written:%b %Y}", by=by)
    with service.db.write() as session:
        put_setting(session, _CHECKED_AT, str(read_at))
    return accepted


def last_checked_at(session: Session) -> float:
    return float(get_setting(session, _CHECKED_AT) or 0)


def relay_for(session: Session, folder: Path) -> HostedRelay | None:
    """The one that follows this folder, or else one that used to."""
    relays = session.scalars(select(HostedRelay).filter_by(kind="nwn").order_by(HostedRelay.is_on.desc()))
    return next((relay for relay in relays if _folder_of(relay) == folder), None)


def _folder_of(relay: HostedRelay) -> Path | None:
    settings = hosting.settings_of(relay)
    return Path(settings.folder) if isinstance(settings, NwnRelay) else None


def follow_game_log(service: Service, folder: Path, by: str) -> str:
    """Gives the id of the channel that follows the folder from now on."""
    with service.db.read() as session:
        relay = relay_for(session, folder)
        # What has been checked as a log must not go on anyone's record a second time.
        since = last_checked_at(session)
    channel_id = relay.channel_id if relay else create_channel(service, CHANNEL_NAME, by=by).id
    if not (relay and relay.is_on):
        with service.db.write() as session:
            hosting.set_relay(session, channel_id, NwnRelay(str(folder), since))
    return channel_id
