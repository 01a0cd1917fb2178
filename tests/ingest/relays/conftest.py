from contextlib import closing

import pytest

from ingest.relays.spool import Spool
from tests.ingest.live.by_hand import chat, new_chat  # noqa: F401


@pytest.fixture
def spool(tmp_path):
    with closing(Spool(tmp_path / "spool.sqlite3")) as spool:
        yield spool


@pytest.fixture
def discord(monkeypatch):
    """The stand-in, with discord.py pointed at it and nowhere else."""
    from discord.gateway import DiscordWebSocket
    from discord.http import Route
    from yarl import URL

    from tests.ingest.relays.discord_stand_in import StandIn

    with StandIn() as stand_in:
        monkeypatch.setattr(Route, "BASE", f"http://{stand_in.address}/api/v10")
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(f"ws://{stand_in.address}/"))
        yield stand_in
