"""Live channels: their secrets, their messages, and the stretches that they are judged in."""

from sqlalchemy import BigInteger, ForeignKey, Index, Integer, bindparam, false, select
from sqlalchemy.orm import Mapped, Session, mapped_column, relationship

from adjudicator.corrections import FightEnds, FightStarts
from ingest.live.history import Position
from ingest.store.base import Base
from ingest.store.snapshots import Snapshot
from ingest.store.sources import Source, StoredCorrection, add_correction

BEGINNING: Position = (-1e18, 0, 0)

# SQLite numbers rows by itself only in a column that is called INTEGER.
_SERIAL = BigInteger().with_variant(Integer, "sqlite")


def of_channel(*, primary_key: bool = False) -> Mapped[str]:
    return mapped_column(ForeignKey("channels.id", ondelete="CASCADE"), primary_key=primary_key)


class Channel(Base):
    __tablename__ = "channels"

    id: Mapped[str] = mapped_column(ForeignKey(Source.id, ondelete="CASCADE"), primary_key=True)
    source: Mapped[Source] = relationship()
    # Kept as they are: a signature cannot be checked against a hash, and the page shows both.
    secret: Mapped[str]
    nwnx_token: Mapped[str]
    # None means the community's.
    roster_id: Mapped[str | None] = mapped_column(ForeignKey(Snapshot.id))
    ruleset_id: Mapped[str | None] = mapped_column(ForeignKey(Snapshot.id))
    arrivals: Mapped[int] = mapped_column(BigInteger, default=0)
    # The DM who said that a fight starts with the next message.
    starts_next: Mapped[str | None]
    # Unix time at which, if nothing more arrives, the open fight is judged as it stands. None once it was.
    quiet_at: Mapped[float | None] = mapped_column(index=True)
    # When it last fell quiet, on its own clock. What was played by then is no longer held back.
    rested_at: Mapped[float | None]
    # Whether each fight has a message at the notice address that shows how it stands.
    scoreboard: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Whether an `AskedQuestion` waits for its answer.
    has_questions: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Unix time until which messages may still be missing, so notices wait.
    unsettled_until: Mapped[float] = mapped_column(default=0.0)


class Arrival(Base):
    """An event that has been acknowledged, but not yet worked into the channel's messages."""

    __tablename__ = "channel_inbox"
    __table_args__ = (Index(None, "channel_id", "id"),)

    id: Mapped[int] = mapped_column(_SERIAL, primary_key=True)
    channel_id: Mapped[str] = of_channel()
    delivery_id: Mapped[str]
    received_at: Mapped[float]
    body: Mapped[bytes]


class _Placed:
    sent_at: Mapped[float]
    seq: Mapped[int] = mapped_column(BigInteger)
    arrival: Mapped[int] = mapped_column(BigInteger)

    @property
    def position(self) -> Position:
        return self.sent_at, self.seq, self.arrival

    def move_to(self, position: Position) -> None:
        self.sent_at, self.seq, self.arrival = position


class ChannelMessage(_Placed, Base):
    __tablename__ = "channel_messages"
    __table_args__ = (Index(None, "channel_id", "sent_at", "seq", "arrival"),)

    channel_id: Mapped[str] = of_channel(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    # An `ingest.live.history.History`.
    body: Mapped[bytes]


class Stretch(_Placed, Base):
    """A run of messages that is judged by itself, from this position up to the next stretch's."""

    __tablename__ = "channel_stretches"
    __table_args__ = (
        Index(None, "channel_id", "sent_at", "seq", "arrival"),
        Index(None, "channel_id", "changes"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    channel_id: Mapped[str] = of_channel()
    first_line: Mapped[int]
    # How often it has been changed since it was last judged.
    changes: Mapped[int] = mapped_column(default=0)
    # A fight may now reach across its start, so it may have to be joined to the stretch before.
    loose: Mapped[bool] = mapped_column(default=False)
    # The engine crashed on it.
    failed: Mapped[bool] = mapped_column(default=False)
    # What its fights were judged with. While it has no fight, it follows the channel's.
    roster_id: Mapped[str | None] = mapped_column(ForeignKey(Snapshot.id))
    ruleset_id: Mapped[str | None] = mapped_column(ForeignKey(Snapshot.id))
    # A `LogSummary`, once it has been judged.
    summary: Mapped[bytes | None]


class HostedRelay(Base):
    """A relay that `serve` runs itself."""

    __tablename__ = "channel_relays"

    channel_id: Mapped[str] = of_channel(primary_key=True)
    # "nwn" or "discord".
    kind: Mapped[str] = mapped_column(primary_key=True)
    # One that is turned off keeps its settings.
    is_on: Mapped[bool]
    # An `ingest.relays.sources.RelaySettings`.
    settings: Mapped[bytes]
    # New each time a DM saves the settings, which restarts the relay.
    revision: Mapped[str]
    status: Mapped[str]
    # With several web processes, the one that holds the lease runs it.
    runner: Mapped[str | None]
    lease_until: Mapped[float] = mapped_column(default=0.0)


class AskedQuestion(Base):
    """A recent `!status` or `!cap`."""

    __tablename__ = "channel_questions"

    channel_id: Mapped[str] = of_channel(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    asked_at: Mapped[float]
    author: Mapped[str]
    text: Mapped[str]
    is_answered: Mapped[bool] = mapped_column(default=False)
    # For the players' page: an `ingest.live.questions.CapAnswer`.
    answer: Mapped[bytes | None]


class FightMark(Base):
    """A start or an end that a DM set on the channel's page."""

    __tablename__ = "channel_marks"

    correction_id: Mapped[int] = mapped_column(
        ForeignKey(StoredCorrection.id, ondelete="CASCADE"), primary_key=True
    )
    correction: Mapped[StoredCorrection] = relationship()
    # What they did, in words that follow their name.
    label: Mapped[str]


def add_mark(
    session: Session, channel_id: str, boundary: FightStarts | FightEnds, by: str, label: str
) -> None:
    session.add(FightMark(correction=add_correction(session, channel_id, boundary, by), label=label))


_LOCK = select(Channel).where(Channel.id == bindparam("id")).with_for_update(key_share=True)


def lock_channel(session: Session, channel_id: str) -> Channel | None:
    """Whoever changes a channel's stretches or notices holds this. It does not hold up arrivals."""
    return session.scalar(_LOCK, {"id": channel_id})
