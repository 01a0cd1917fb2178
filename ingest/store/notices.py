"""The outbox: what a channel's chat has been told, and what it is still to be told."""

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from ingest.store.base import Base
from ingest.store.channels import of_channel

# How a notice's subject begins.
FINDING, SUMMARY, BOARD, ANSWER = "finding:", "summary:", "board:", "answer:"


class NoticeAddress(Base):
    __tablename__ = "notice_addresses"

    channel_id: Mapped[str] = of_channel(primary_key=True)
    url: Mapped[str]
    # Unix time before which nothing is sent, after a 429 or a failure.
    paused_until: Mapped[float] = mapped_column(default=0.0)
    failures: Mapped[int] = mapped_column(default=0)
    # The address is gone for good; nothing is sent until a DM saves it again.
    stopped: Mapped[bool] = mapped_column(default=False)
    problem: Mapped[str | None]


class StoredNotice(Base):
    __tablename__ = "notices"
    __table_args__ = (Index(None, "channel_id", "fight_id"), Index(None, "channel_id", "post"))

    channel_id: Mapped[str] = of_channel(primary_key=True)
    # "finding:ID", "summary:FIGHT" and so on. One row a subject is what announces it once.
    subject: Mapped[str] = mapped_column(primary_key=True)
    fight_id: Mapped[str | None]
    line: Mapped[int]
    # An `ingest.notices.wording.Notice`.
    body: Mapped[bytes]
    # Unix time from which `body` is to be sent; None while the chat is up to date.
    due: Mapped[float | None] = mapped_column(index=True)
    # The chat's id for the message that holds it, which a digest shares. Empty if the chat gave none.
    post: Mapped[str | None]
    # Whether the chat last heard that it no longer stands.
    told_withdrawn: Mapped[bool] = mapped_column(default=False)
    # The fight's last line when new play first put in doubt a violation that the chat has been told of.
    doubted_at: Mapped[int | None]
