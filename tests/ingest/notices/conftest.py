from tests.ingest.live.by_hand import new_chat
from tests.ingest.notices.webhook import discord

__all__ = ["discord", "new_chat"]
