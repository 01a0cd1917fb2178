"""What a channel's page says about the messages that have come in, and about what brings them."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from ingest.live.history import read_history
from ingest.live.stretches import newest_messages
from ingest.relays import hosting
from ingest.store.notices import NoticeAddress
from web.api.context import current_service

_SHOWN = 8
_RELAYS = {"nwn": "Game log", "discord": "Discord bot"}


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


@dataclass(frozen=True)
class RelayLine:
    kind: str
    title: str
    status: str
    is_on: bool

    @property
    def has_failed(self) -> bool:
        return self.status.startswith("Stopped")


def relay_lines(session: Session, channel_id: str) -> list[RelayLine]:
    return [
        RelayLine(kind, _RELAYS[kind], hosting.status_of(current_service(), row), row.is_on)
        for kind, row in hosting.relays_of(session, channel_id).items()
    ]


def troubles_of(session: Session, channel_id: str) -> list[str]:
    """What waits for a DM, in a few words each."""
    found = [f"{relay.title} stopped" for relay in relay_lines(session, channel_id) if relay.has_failed]
    address = session.get(NoticeAddress, channel_id)
    if address and address.problem:
        found.append("Notices stopped" if address.stopped else "Notices in trouble")
    return found
