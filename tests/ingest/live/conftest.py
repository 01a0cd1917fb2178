from tests.ingest.live.by_hand import chat, new_chat

__all__ = ["chat", "new_chat"]
