"""Scoreboards, questions, marks that can be undone, and a relay of each kind for a channel."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("channels", sa.Column("rested_at", sa.Double))
    for name in ("scoreboard", "has_questions"):
        op.add_column("channels", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("notices", sa.Column("doubted_at", sa.Integer))
    op.create_table(
        "channel_questions",
        _channel(),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("asked_at", sa.Double, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("is_answered", sa.Boolean, nullable=False),
        sa.Column("answer", sa.LargeBinary),
    )
    op.create_table(
        "channel_marks",
        sa.Column(
            "correction_id", sa.Integer, sa.ForeignKey("corrections.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("label", sa.Text, nullable=False),
    )
    _key_relays_by_kind()


def _channel() -> sa.Column[str]:
    return sa.Column(
        "channel_id", sa.Text, sa.ForeignKey("channels.id", ondelete="CASCADE"), primary_key=True
    )


def _key_relays_by_kind() -> None:
    old = [dict(row) for row in op.get_bind().execute(sa.text("SELECT * FROM channel_relays")).mappings()]
    op.drop_table("channel_relays")
    relays = op.create_table(
        "channel_relays",
        _channel(),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("is_on", sa.Boolean, nullable=False),
        sa.Column("settings", sa.LargeBinary, nullable=False),
        sa.Column("revision", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("runner", sa.Text),
        sa.Column("lease_until", sa.Double, nullable=False),
    )
    op.bulk_insert(
        relays, [row | {"kind": json.loads(row["settings"])["type"], "is_on": True} for row in old]
    )
