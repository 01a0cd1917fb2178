"""Live channels, their relays and their notices."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _required(name: str, kind: Any, *constraints: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *constraints, nullable=False, **options)


def _channel(*, primary_key: bool = False) -> sa.Column[Any]:
    parent = sa.ForeignKey("channels.id", ondelete="CASCADE")
    return _required("channel_id", sa.Text, parent, primary_key=primary_key)


def _facts() -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.Text, sa.ForeignKey("snapshots.id")) for name in ("roster_id", "ruleset_id")]


def _position() -> list[sa.Column[Any]]:
    return [
        _required("sent_at", sa.Double),
        _required("seq", sa.BigInteger),
        _required("arrival", sa.BigInteger),
    ]


def _index(table: str, *columns: str) -> None:
    op.create_index(f"ix_{table}_{'_'.join(columns)}", table, list(columns))


def upgrade() -> None:
    _channels()
    _messages()
    _notices()


def _channels() -> None:
    op.create_table(
        "channels",
        _required("id", sa.Text, sa.ForeignKey("sources.id", ondelete="CASCADE"), primary_key=True),
        _required("secret", sa.Text),
        _required("nwnx_token", sa.Text),
        *_facts(),
        _required("arrivals", sa.BigInteger),
        sa.Column("starts_next", sa.Text),
        sa.Column("quiet_at", sa.Double),
        _required("unsettled_until", sa.Double),
    )
    _index("channels", "quiet_at")
    op.create_table(
        "channel_relays",
        _channel(primary_key=True),
        _required("settings", sa.LargeBinary),
        _required("revision", sa.Text),
        _required("status", sa.Text),
        sa.Column("runner", sa.Text),
        _required("lease_until", sa.Double),
    )


def _messages() -> None:
    op.create_table(
        "channel_inbox",
        _required("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        _channel(),
        _required("delivery_id", sa.Text),
        _required("received_at", sa.Double),
        _required("body", sa.LargeBinary),
    )
    _index("channel_inbox", "channel_id", "id")
    op.create_table(
        "channel_messages",
        _channel(primary_key=True),
        _required("key", sa.Text, primary_key=True),
        _required("body", sa.LargeBinary),
        *_position(),
    )
    _index("channel_messages", "channel_id", "sent_at", "seq", "arrival")
    op.create_table(
        "channel_stretches",
        _required("id", sa.Integer, primary_key=True),
        _channel(),
        _required("first_line", sa.Integer),
        _required("changes", sa.Integer),
        _required("loose", sa.Boolean),
        _required("failed", sa.Boolean),
        *_facts(),
        sa.Column("summary", sa.LargeBinary),
        *_position(),
    )
    _index("channel_stretches", "channel_id", "sent_at", "seq", "arrival")
    _index("channel_stretches", "channel_id", "changes")


def _notices() -> None:
    op.create_table(
        "notice_addresses",
        _channel(primary_key=True),
        _required("url", sa.Text),
        _required("paused_until", sa.Double),
        _required("failures", sa.Integer),
        _required("stopped", sa.Boolean),
        sa.Column("problem", sa.Text),
    )
    op.create_table(
        "notices",
        _channel(primary_key=True),
        _required("subject", sa.Text, primary_key=True),
        sa.Column("fight_id", sa.Text),
        _required("line", sa.Integer),
        _required("body", sa.LargeBinary),
        sa.Column("due", sa.Double),
        sa.Column("post", sa.Text),
        _required("told_withdrawn", sa.Boolean),
    )
    _index("notices", "channel_id", "fight_id")
    _index("notices", "channel_id", "post")
    _index("notices", "due")
