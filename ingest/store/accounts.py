"""Who may act as a DM: accounts, API tokens and the one-time link that makes the first account."""

from datetime import datetime

from sqlalchemy import ForeignKey, bindparam, delete, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from ingest.store.base import Base, digest, new_id, new_secret, now


class User(Base):
    __tablename__ = "users"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str]
    # The name, case-folded.
    name_key: Mapped[str] = mapped_column(unique=True)
    password_hash: Mapped[str]
    # What a session cookie holds, so that changing it signs the DM out everywhere.
    session_key: Mapped[str] = mapped_column(unique=True, default=new_secret)
    created_at: Mapped[datetime] = mapped_column(default=now)


class ApiToken(Base):
    __tablename__ = "api_tokens"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str]
    token_hash: Mapped[str] = mapped_column(unique=True)
    # None for a token made on the command line.
    user_id: Mapped[str | None] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    created_at: Mapped[datetime] = mapped_column(default=now)


class SetupLink(Base):
    __tablename__ = "setup_links"

    token_hash: Mapped[str] = mapped_column(primary_key=True)


class SignOut(Base):
    """A cookie that no longer signs anyone in."""

    __tablename__ = "sign_outs"

    cookie_hash: Mapped[str] = mapped_column(primary_key=True)


# Built once, since every API call runs it.
_TOKEN = select(ApiToken).where(ApiToken.token_hash == bindparam("hash"))


def create_token(session: Session, name: str, user_id: str | None = None) -> str:
    """The new token, which cannot be read back later."""
    token = f"df_{new_secret()}"
    session.add(ApiToken(name=name, token_hash=digest(token), user_id=user_id))
    return token


def find_token(session: Session, token: str) -> ApiToken | None:
    return session.scalar(_TOKEN, {"hash": digest(token)})


def has_users(session: Session) -> bool:
    return session.scalar(select(User.id).limit(1)) is not None


def create_setup_link(session: Session) -> str | None:
    """A token that lets its holder make the first account, or None if there is one already."""
    if has_users(session):
        return None
    token = new_secret()
    session.add(SetupLink(token_hash=digest(token)))
    return token


def is_setup_link(session: Session, token: str) -> bool:
    return session.get(SetupLink, digest(token)) is not None and not has_users(session)


def use_setup_link(session: Session, token: str) -> bool:
    """Spends every setup link, if this is one. Add the account in the same transaction."""
    if not is_setup_link(session, token):
        return False
    return digest(token) in session.scalars(delete(SetupLink).returning(SetupLink.token_hash)).all()
