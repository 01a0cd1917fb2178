"""What the community has set: its roster, its rules and other named values."""

from collections.abc import Sequence
from functools import lru_cache

import msgspec
from sqlalchemy import select
from sqlalchemy.orm import Mapped, Session, mapped_column

from adjudicator.rosters.model import Character, Jutsu, Roster
from adjudicator.rulesets.loading import load_ruleset
from adjudicator.rulesets.model import Ruleset
from ingest.store.base import Base, upsert

DEFAULT_RULESET = "elements"

# A live channel asks for both at every message.
_read_roster = lru_cache(maxsize=1)(msgspec.json.Decoder(Roster).decode)
_read_rules = lru_cache(maxsize=1)(load_ruleset)


class Setting(Base):
    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


def get_setting(session: Session, name: str) -> str | None:
    return session.scalar(select(Setting.value).where(Setting.name == name))


def put_setting(session: Session, name: str, value: str) -> None:
    insert = upsert(session, Setting).values(name=name, value=value)
    session.execute(insert.on_conflict_do_update(index_elements=["name"], set_={"value": value}))


def community_roster(session: Session) -> Roster:
    return _read_roster(get_setting(session, "roster") or "{}")


def set_community_roster(session: Session, roster: Roster) -> None:
    before, retired = community_roster(session), retired_entries(session)
    retired = Roster(
        dms=_gone([*retired.dms, *before.dms], roster.dms),
        characters=tuple(
            Character(name=name)
            for name in _gone(_names(*retired.characters, *before.characters), _names(*roster.characters))
        ),
        jutsu=tuple(
            Jutsu(name=name) for name in _gone(_names(*retired.jutsu, *before.jutsu), _names(*roster.jutsu))
        ),
    )
    put_setting(session, "retired_entries", msgspec.json.encode(retired).decode())
    put_setting(session, "roster", msgspec.json.encode(roster).decode())


def retired_entries(session: Session) -> Roster:
    """The names that the roster once had, so that a replay can drop them from an old fight's copy."""
    return msgspec.json.decode(get_setting(session, "retired_entries") or "{}", type=Roster)


def _names(*entries: Character | Jutsu) -> list[str]:
    return [entry.name for entry in entries]


def _gone(had: Sequence[str], has: Sequence[str]) -> tuple[str, ...]:
    return tuple(sorted(set(had) - set(has)))


def community_rules_text(session: Session) -> str | None:
    """A ruleset's name or house rules, as the DM gave them; None until someone has chosen."""
    return get_setting(session, "rules")


def community_ruleset(session: Session) -> Ruleset:
    return _read_rules(community_rules_text(session) or DEFAULT_RULESET)


def set_community_rules(session: Session, text: str) -> None:
    """Raises InputError, and stores nothing, if the text is neither a ruleset's name nor house rules."""
    load_ruleset(text)
    put_setting(session, "rules", text)
