"""Rations a bot's new sessions, since Discord resets the token of one that starts 1,000 in a day."""

import time

import msgspec

from ingest.relays.spool import Spool

# So many may follow each other freely within an hour. After that they are spaced, to 288 a day.
FREE_SESSIONS = 10
SPACING_SECONDS = 300.0
_HOUR = 3600
_BOOKMARK = "sessions"


class TooSoonError(Exception):
    pass


class Sessions:
    """Kept on disk, so that a relay that is restarted over and over is rationed too."""

    def __init__(self, spool: Spool) -> None:
        self._spool = spool

    def seconds_to_wait(self) -> float:
        recent = self._recent()
        return max(recent[-1] + SPACING_SECONDS - time.time(), 0) if len(recent) >= FREE_SESSIONS else 0

    def begin(self) -> None:
        if self.seconds_to_wait():
            raise TooSoonError
        self._spool.add([], {_BOOKMARK: msgspec.json.encode([*self._recent(), time.time()]).decode()})

    def _recent(self) -> list[float]:
        starts = msgspec.json.decode(self._spool.bookmark(_BOOKMARK) or "[]", type=list[float])
        return [start for start in starts if 0 <= time.time() - start < _HOUR]
