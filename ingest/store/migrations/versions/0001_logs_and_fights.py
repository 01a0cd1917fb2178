"""Accounts, logs, jobs, fights and findings."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(name: str, kind: Any, *constraints: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *constraints, nullable=False, **options)


def _part_of(name: str, parent: str, **options: Any) -> sa.Column[Any]:
    return _required(name, sa.Text, sa.ForeignKey(parent, ondelete="CASCADE"), **options)


def upgrade() -> None:
    _accounts()
    _logs()
    _jobs()
    _fights()


def _accounts() -> None:
    op.create_table("settings", _required("name", sa.Text, primary_key=True), _required("value", sa.Text))
    op.create_table(
        "users",
        _required("id", sa.Text, primary_key=True),
        _required("name", sa.Text),
        _required("name_key", sa.Text, unique=True),
        _required("password_hash", sa.Text),
        _required("session_key", sa.Text, unique=True),
        _required("created_at", sa.DateTime),
    )
    op.create_table(
        "api_tokens",
        _required("id", sa.Text, primary_key=True),
        _required("name", sa.Text),
        _required("token_hash", sa.Text, unique=True),
        sa.Column("user_id", sa.Text, sa.ForeignKey("users.id", ondelete="CASCADE")),
        _required("created_at", sa.DateTime),
    )
    op.create_table("setup_links", _required("token_hash", sa.Text, primary_key=True))


def _logs() -> None:
    op.create_table(
        "snapshots", _required("id", sa.Text, primary_key=True), _required("body", sa.LargeBinary)
    )
    op.create_table(
        "sources",
        _required("id", sa.Text, primary_key=True),
        _required("kind", sa.Text),
        _required("name", sa.Text),
        _required("created_by", sa.Text),
        _required("created_at", sa.DateTime, index=True),
    )
    op.create_table(
        "corrections",
        _required("id", sa.Integer, primary_key=True),
        _part_of("source_id", "sources.id", index=True),
        _required("body", sa.Text),
        _required("made_by", sa.Text),
        _required("made_at", sa.DateTime),
    )
    op.create_table(
        "logs",
        _part_of("id", "sources.id", primary_key=True),
        _required("content_hash", sa.Text, index=True),
        _required("fingerprint", sa.Text, unique=True),
        _required("size", sa.Integer),
        _required("roster_id", sa.Text, sa.ForeignKey("snapshots.id")),
        _required("ruleset_id", sa.Text, sa.ForeignKey("snapshots.id")),
        sa.Column("summary", sa.LargeBinary),
    )
    op.create_table(
        "log_parts",
        _part_of("log_id", "logs.id", primary_key=True),
        _required("position", sa.Integer, primary_key=True),
        _required("data", sa.LargeBinary),
    )


def _jobs() -> None:
    op.create_table(
        "jobs",
        _required("kind", sa.Text, primary_key=True),
        _required("subject", sa.Text, primary_key=True),
        _required("state", sa.Text),
        _required("requests", sa.Integer),
        _required("crashes", sa.Integer),
        _required("interruptions", sa.Integer),
        _required("due", sa.Double),
        sa.Column("claim", sa.Text),
        sa.Column("error", sa.Text),
    )
    op.create_index("ix_jobs_state_kind_due", "jobs", ["state", "kind", "due"])


def _fights() -> None:
    op.create_table(
        "fights",
        _required("id", sa.Text, primary_key=True),
        _part_of("source_id", "sources.id"),
        _required("key", sa.Text),
        sa.Column("link_token", sa.Text, unique=True),
        _required("retired", sa.Boolean),
        _required("title", sa.Text),
        _required("ruleset", sa.Text),
        _required("first_line", sa.Integer),
        _required("last_line", sa.Integer),
        _required("rounds", sa.Integer),
        _required("ending", sa.Text),
        _required("violations", sa.Integer),
        _required("reviews", sa.Integer),
        _required("notes", sa.Integer),
        _required("version", sa.Text),
        _required("created_at", sa.DateTime),
        _required("updated_at", sa.DateTime),
    )
    op.create_index("ix_fights_source_id_key", "fights", ["source_id", "key"])
    op.create_index("ix_fights_created_at_first_line", "fights", ["created_at", "first_line"])
    op.create_table(
        "fight_reports",
        _part_of("fight_id", "fights.id", primary_key=True),
        _required("body", sa.LargeBinary),
    )
    op.create_table(
        "combatants",
        _part_of("fight_id", "fights.id", primary_key=True),
        _required("name_key", sa.Text, primary_key=True, index=True),
        _required("name", sa.Text),
    )
    op.create_table(
        "findings",
        _part_of("fight_id", "fights.id", primary_key=True),
        _required("id", sa.Text, primary_key=True),
        _required("source_id", sa.Text),
        _required("rule", sa.Text, index=True),
        _required("level", sa.Text),
        _required("actor", sa.Text),
        _required("actor_key", sa.Text, index=True),
        _required("line", sa.Integer),
        _required("message", sa.Text),
    )
    op.create_index("ix_findings_source_id_id", "findings", ["source_id", "id"])
