"""What a channel's page says about the messages that have come in."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from ingest.live.history import read_history
from ingest.live.stretches import newest_messages

_SHOWN = 8


@dataclass(frozen=True)
class Seen:
    key: str
    author: str
    channel: str
    text: str
    sent_at: float
    edited: bool
    deleted: bool


def last_seen(session: Session, channel_id: str, count: int = _SHOWN) -> list[Seen]:
    """Oldest first."""
    seen = []
    for row in reversed(newest_messages(session, channel_id, count)):
        history = read_history(row.body)
        if history.is_known:
            posted, texts = history.posted, history.texts()
            author, channel = posted.author or "", posted.channel or "talk"
            seen.append(
                Seen(row.key, author, channel, texts[-1], row.sent_at, len(texts) > 1, history.deleted)
            )
    return seen


def what_is_wrong(seen: list[Seen]) -> str | None:
    """The likely cause, if most of the last messages have arrived with a part missing."""
    spoken = [message for message in seen if message.channel not in ("tell", "system")]
    if sum(not message.text.strip() for message in spoken) * 2 > len(spoken):
        return (
            "Messages are arriving empty. Discord hides what people write from a bot until Message Content "
            "Intent is turned on, on the Bot page of its application. Pictures and stickers are always empty."
        )
    if sum(not message.author for message in spoken) * 2 > len(spoken):
        return "Messages are arriving without a name. With NWNX, pass the speaker’s name as the username."
    return None
