"""Channels' secrets, remembered for a moment so that a burst does not read them for every message."""

import time
from typing import NamedTuple

from sqlalchemy import bindparam, select

from ingest.store.channels import Channel
from ingest.store.database import Database

# For this long after a rotation, another web process may still take the old secret.
_REMEMBERED_SECONDS = 1.0
_SECRETS = select(Channel.secret, Channel.nwnx_token).where(Channel.id == bindparam("id"))


class Secrets(NamedTuple):
    signing: str
    nwnx: str


class Keyring:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._known: dict[str, tuple[Secrets, float]] = {}

    def remembered(self, channel_id: str) -> Secrets | None:
        secrets, until = self._known.get(channel_id, (None, 0.0))
        return secrets if time.monotonic() < until else None

    def look_up(self, channel_id: str) -> Secrets | None:
        until = time.monotonic() + _REMEMBERED_SECONDS
        with self._db.read() as session:
            row = session.connection().execute(_SECRETS, {"id": channel_id}).first()
        if row is None:
            return None
        self._known[channel_id] = (secrets := Secrets(*row)), until
        return secrets

    def forget(self, channel_id: str) -> None:
        self._known.pop(channel_id, None)
