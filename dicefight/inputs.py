"""From what a caller hands over (paths, bytes or text) to a log, a roster and a ruleset."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from adjudicator.documents.nodes import quoted
from adjudicator.documents.spelling import fold, suggestion
from adjudicator.rosters.model import Roster
from adjudicator.rulesets.model import Ruleset
from parser.errors import InputError
from parser.limits import MAX_LOG_BYTES
from parser.messages import Log
from parser.reading import read_log, read_logs

Source = str | bytes | os.PathLike[str]


def open_log(sources: Source | Sequence[Source]) -> Log:
    parts: list[bytes] = []
    room = MAX_LOG_BYTES
    for source in _listed(sources):
        data = _content(source, max(room, 0))
        parts.append(data if isinstance(data, bytes) else data.encode(errors="replace"))
        room -= len(parts[-1])
    if not parts:
        raise InputError("No log was given.")
    return read_log(parts[0]) if len(parts) == 1 else read_logs(parts)


def open_roster(sources: Source | Sequence[Source] | None) -> Roster | None:
    return open_roster_with_warnings(sources)[0]


def open_roster_with_warnings(sources: Source | Sequence[Source] | None) -> tuple[Roster | None, list[str]]:
    if sources is None or not (listed := _listed(sources)):
        return None, []
    from adjudicator.rosters.loading import MAX_BYTES

    return _roster_of(tuple((_content(source, MAX_BYTES), _name(source, "the roster")) for source in listed))


# A script checks log after log with one roster, which takes longer to read than a fight.
@lru_cache(maxsize=4)
def _roster_of(files: tuple[tuple[bytes | str, str], ...]) -> tuple[Roster, list[str]]:
    from adjudicator.rosters.loading import load_with_warnings, merge_rosters

    loaded = [load_with_warnings(content, name) for content, name in files]
    return merge_rosters(roster for roster, _ in loaded), [one for _, warnings in loaded for one in warnings]


def open_ruleset(source: Source | None) -> Ruleset:
    from adjudicator.rulesets import loading as rulesets

    if source is None:
        return rulesets.builtin_ruleset(rulesets.RULESET_NAMES[0])
    if isinstance(source, str) and source.isalnum():
        if fold(source) in rulesets.RULESET_NAMES:
            return rulesets.builtin_ruleset(fold(source))
        if not _is_file(source):
            hint = suggestion(source, rulesets.RULESET_NAMES)
            raise InputError(f"{quoted(source)} is neither a ruleset nor a file{hint}")
    return rulesets.load_ruleset(_content(source, rulesets.MAX_BYTES), _name(source, "the house rules"))


def _listed(sources: Source | Sequence[Source]) -> Sequence[Source]:
    return [sources] if isinstance(sources, str | bytes | os.PathLike) else sources


def _is_file(name: str) -> bool:
    # Unlike Path.is_file, this never raises, not even for a name too long to be one.
    return os.path.isfile(name)  # noqa: PTH113


def _path(source: Source) -> Path | None:
    if isinstance(source, bytes):
        return None
    if isinstance(source, str):
        # A misspelt path should be reported as missing, not as a log with no chat in it.
        is_text = not source.strip() or any(mark in source for mark in ("\n", "\r", "\0", ": ", "> ", "{"))
        if is_text and not _is_file(source):
            return None
    return Path(source)


def _name(source: Source, otherwise: str) -> str:
    return str(_path(source) or otherwise)


def _content(source: Source, limit: int) -> bytes | str:
    """Reads one byte past the limit, which is enough for the reader to refuse the file."""
    if (path := _path(source)) is None:
        assert isinstance(source, str | bytes)
        return source
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"Cannot read {path}: there is no such file.") from None
    except OSError as error:
        cause = "it is a folder" if os.path.isdir(path) else (error.strerror or str(error)).lower()  # noqa: PTH112
        raise InputError(f"Cannot read {path}: {cause}.") from None
