"""The history of rulings, copies of a log, habits, what players may see, and forms and cookies once spent."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _source(*, primary_key: bool) -> sa.Column[str]:
    its_source = sa.ForeignKey("sources.id", ondelete="CASCADE")
    return sa.Column(
        "source_id", sa.Text, its_source, nullable=False, primary_key=primary_key, index=not primary_key
    )


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def upgrade() -> None:
    _decisions()
    _logs()
    op.add_column("corrections", sa.Column("roster_changes", sa.Text))
    op.create_table(
        "habits",
        sa.Column("id", sa.Integer, primary_key=True),
        *_texts("who", "fact", "made_by"),
        sa.Column("holds", sa.Boolean, nullable=False),
        sa.Column("made_at", sa.DateTime, nullable=False),
        sa.Column("correction_id", sa.Integer, sa.ForeignKey("corrections.id", ondelete="SET NULL")),
    )
    op.create_table(
        "form_posts",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("led_to", sa.Text),
        sa.Column("at", sa.DateTime, nullable=False, index=True),
    )
    op.create_table("sign_outs", sa.Column("cookie_hash", sa.Text, primary_key=True))


def _decisions() -> None:
    op.create_table(
        "ruling_history",
        sa.Column("id", sa.Integer, primary_key=True),
        _source(primary_key=False),
        *_texts("finding_id", "verdict", "reason", "made_by"),
        sa.Column("made_at", sa.DateTime, nullable=False),
    )
    columns = "source_id, finding_id, verdict, reason, made_by, made_at"
    op.execute(f"INSERT INTO ruling_history ({columns}) SELECT {columns} FROM rulings ORDER BY made_at")
    op.create_table(
        "lapsed_findings",
        _source(primary_key=True),
        sa.Column("finding_id", sa.Text, primary_key=True),
        sa.Column("fight_id", sa.Text, sa.ForeignKey("fights.id", ondelete="CASCADE"), nullable=False),
        *_texts("rule", "actor", "message", "message_key", "evidence_keys"),
    )
    op.create_table(
        "disclosures",
        _source(primary_key=True),
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("shown", sa.Boolean, nullable=False),
    )


def _logs() -> None:
    with op.batch_alter_table("logs") as logs:
        logs.add_column(sa.Column("apart", sa.Boolean, nullable=False, server_default=sa.false()))
        logs.add_column(sa.Column("own_report", sa.LargeBinary))
        for roster in ("sent_roster_id", "own_roster_id"):
            logs.add_column(sa.Column(roster, sa.Text))
            logs.create_foreign_key(f"fk_logs_{roster}", "snapshots", [roster], ["id"])
    op.execute("UPDATE logs SET sent_roster_id = roster_id")
    op.create_table(
        "log_copies",
        sa.Column("log_id", sa.Text, sa.ForeignKey("logs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column(
            "of_log_id", sa.Text, sa.ForeignKey("logs.id", ondelete="CASCADE"), nullable=False, index=True
        ),
    )
