"""The game's log files as they grow, roll over and are overwritten."""

import hashlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import platformdirs
import regex
from msgspec import Struct

from parser.errors import InputError

HOW_TO_LOG = (
    "To turn logging on, open the game's Options, search for “log”, and enable Game Log Chat All. "
    "In version 1.69, put ClientEntireChatWindowLogging=1 under [Game Options] in nwnplayer.ini."
)

_NAMES = [f"nwclientlog{number}.txt" for number in range(1, 5)]
# With logging off the game still writes the files, but only its own notes.
_CHAT = regex.compile(rb"\[(?:CHAT WINDOW TEXT|Talk|Party|Whisper|Shout|DM)\]")
_FINGERPRINT_BYTES = 4096


class Place(Struct, frozen=True):
    """How far a file has been read. The hash of the bytes just before shows whether it is the same file."""

    offset: int = 0
    fingerprint: str = hashlib.sha256().hexdigest()


@dataclass(frozen=True)
class Growth:
    """The whole lines that a file has gained."""

    name: str
    lines: bytes
    written_at: float
    place: Place


def usual_folders() -> list[Path]:
    documents = [platformdirs.user_documents_path(), Path.home() / "OneDrive" / "Documents"]
    folders = [parent / "Neverwinter Nights" / "logs" for parent in documents]
    if sys.platform == "win32":
        return [*folders, Path("C:/NeverwinterNights/NWN/logs")]
    return [*folders, Path.home() / ".local" / "share" / "Neverwinter Nights" / "logs"]


def log_folder(given: str = "") -> Path:
    """The folder that was named, which may also be the game's folder or a log; else the usual one."""
    if not given.strip():
        if found := next(filter(Path.is_dir, usual_folders()), None):
            return found
        raise InputError(f"The game's log folder is not at {usual_folders()[0]}; say where it is.")
    # Windows' "Copy as path" adds the quotes.
    folder = Path(given.strip().strip('"'))
    try:
        folder = folder.expanduser()
        if folder.is_file():
            return folder.parent
        if folder.is_dir():
            return folder / "logs" if (folder / "logs").is_dir() else folder
    except (OSError, RuntimeError):
        pass
    raise InputError(f"There is no folder at {folder}.")


def log_files(folder: Path) -> list[Path]:
    """Oldest first."""
    files = [path for path in folder.iterdir() if path.name.lower() in _NAMES]
    return sorted(files, key=lambda path: (path.stat().st_mtime_ns, path.name))


def has_chat(path: Path) -> bool:
    with path.open("rb") as file:
        return any(map(_CHAT.search, file))


def places_before(folder: Path, moment: float) -> dict[str, Place]:
    """The ends of the files that were last written before then, which count as read."""
    return {
        path.name: _place_at(path, path.stat().st_size)
        for path in log_files(folder)
        if path.stat().st_mtime < moment
    }


def already_read(path: Path, place: Place) -> bytes:
    if not path.is_file() or _place_at(path, place.offset) != place:
        return b""
    with path.open("rb") as file:
        return file.read(place.offset)


def growths(folder: Path, places: dict[str, Place]) -> Iterator[Growth]:
    # Files are opened only for a moment, since on Windows an open file cannot be replaced.
    for path in log_files(folder):
        place = places.get(path.name, Place())
        with path.open("rb") as file:
            start = file.seek(max(place.offset - _FINGERPRINT_BYTES, 0))
            before = file.read(place.offset - start)
            if _fingerprint(before) != place.fingerprint:
                place, before = Place(), b""
                file.seek(0)
            gained = file.read()
        if lines := gained[: gained.rfind(b"\n") + 1]:
            reached = Place(place.offset + len(lines), _fingerprint(before + lines))
            yield Growth(path.name, lines, path.stat().st_mtime, reached)


def _place_at(path: Path, offset: int) -> Place:
    with path.open("rb") as file:
        start = file.seek(max(offset - _FINGERPRINT_BYTES, 0))
        return Place(offset, _fingerprint(file.read(offset - start)))


def _fingerprint(data: bytes) -> str:
    return hashlib.sha256(data[-_FINGERPRINT_BYTES:]).hexdigest()
