"""DMs' names and passwords, and the invitations by which more of them join."""

from datetime import datetime, timedelta
from functools import cache

from sqlalchemy import ForeignKey, delete, select
from sqlalchemy.orm import Mapped, Session, mapped_column
from werkzeug.security import check_password_hash, generate_password_hash

from ingest.store.accounts import User
from ingest.store.base import Base, digest, new_secret, now
from parser.errors import InputError

SHORTEST_PASSWORD = 8
LONGEST_NAME = 40
INVITE_DAYS = 7


class Invite(Base):
    __tablename__ = "invites"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    # Who it is meant for, as a reminder.
    note: Mapped[str]
    invited_by: Mapped[str] = mapped_column(ForeignKey(User.id, ondelete="CASCADE"))
    expires_at: Mapped[datetime]


def hash_password(password: str) -> str:
    """Slow by design, so call it outside a transaction."""
    if len(password) < SHORTEST_PASSWORD:
        raise InputError(f"A password needs at least {SHORTEST_PASSWORD} characters.")
    return generate_password_hash(password)


def password_matches(user: User | None, password: str) -> bool:
    """Takes as long for an unknown name as for a known one."""
    return check_password_hash(user.password_hash if user else _decoy(), password) and user is not None


@cache
def _decoy() -> str:
    return generate_password_hash(new_secret())


def set_password(user: User, password_hash: str) -> None:
    """Also signs the DM out everywhere."""
    user.password_hash, user.session_key = password_hash, new_secret()


def dm_key(name: str) -> str:
    return " ".join(name.split()).casefold()


def find_dm(session: Session, name: str) -> User | None:
    return session.scalar(select(User).where(User.name_key == dm_key(name)))


def all_dms(session: Session) -> list[User]:
    return list(session.scalars(select(User).order_by(User.name_key)))


def add_dm(session: Session, name: str, password_hash: str) -> User:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise InputError(f"A name needs 1 to {LONGEST_NAME} printable characters.")
    if find_dm(session, name):
        raise InputError(f"There is already a DM called {name}.")
    user = User(name=name, name_key=dm_key(name), password_hash=password_hash)
    session.add(user)
    session.flush()
    return user


def create_invite(session: Session, note: str, invited_by: str) -> str:
    """The secret for the invitation's link, which cannot be read back later."""
    token, expires_at = new_secret(), now() + timedelta(days=INVITE_DAYS)
    session.add(Invite(token_hash=digest(token), note=note, invited_by=invited_by, expires_at=expires_at))
    return token


def open_invites(session: Session) -> list[Invite]:
    return list(session.scalars(select(Invite).where(Invite.expires_at > now()).order_by(Invite.expires_at)))


def is_invite(session: Session, token: str) -> bool:
    invite = session.get(Invite, digest(token))
    return invite is not None and invite.expires_at > now()


def use_invite(session: Session, token: str) -> bool:
    """Spends the invitation. Add the account in the same transaction."""
    spend = delete(Invite).where(Invite.token_hash == digest(token), Invite.expires_at > now())
    return session.scalar(spend.returning(Invite.token_hash)) is not None
