"""Reading what a form sent, and finding what an address names."""

from typing import TypeVar

from flask import request
from sqlalchemy import select
from sqlalchemy.orm import Session
from werkzeug.exceptions import NotFound

from ingest.store.fights import StoredFight, StoredFinding
from ingest.store.sources import Source
from parser.errors import InputError

T = TypeVar("T")

MAX_COMMENT = 1000
MAX_NAME = 100


def typed(name: str, longest: int = MAX_NAME) -> str:
    """A text field, trimmed."""
    text = request.form.get(name, "").replace("\r\n", "\n").strip()
    if len(text) > longest:
        raise InputError(f"The {name} may be at most {longest:,} characters long.")
    return text


def sent_facts(*besides: str) -> dict[str, str]:
    """The fields of a form about one roster entry."""
    others = ("csrf_token", *besides)
    return {
        field: text for field, text in request.form.items() if field not in others and len(field) < MAX_NAME
    }


def sent_files(name: str) -> list[tuple[str, bytes]]:
    """The names and contents of the files chosen in a field."""
    return [(file.filename, file.read()) for file in request.files.getlist(name) if file.filename]


def page_number(pages: int) -> int:
    return max(1, min(request.args.get("page", 1, type=int), pages))


def found(row: T | None, otherwise: str) -> T:
    if row is None:
        raise NotFound(otherwise)
    return row


def fight_at(session: Session, fight_id: str) -> StoredFight:
    return found(session.get(StoredFight, fight_id), "There is no such fight; its log may have been deleted.")


def source_at(session: Session, source_id: str) -> Source:
    return found(session.get(Source, source_id), "There is no such log; it may have been deleted.")


def held_source(session: Session, source_id: str) -> Source:
    """For a change: until it is committed, nobody else can delete the log or change its decisions."""
    session.execute(select(Source.id).filter_by(id=source_id).with_for_update(key_share=True))
    return source_at(session, source_id)


def held_fight(session: Session, fight_id: str) -> StoredFight:
    fight = fight_at(session, fight_id)
    held_source(session, fight.source_id)
    session.refresh(fight)
    return fight


def source_and_fight(session: Session, source_id: str) -> tuple[Source, StoredFight | None]:
    """The log or channel, and the fight of it that the DM came from."""
    fight = session.get(StoredFight, request.args.get("fight", ""))
    return source_at(session, source_id), fight if fight and fight.source_id == source_id else None


def sent_finding(session: Session, fight_id: str) -> StoredFinding:
    finding = session.get(StoredFinding, (fight_id, request.form.get("finding", "")))
    return found(finding, "A replay has since done away with this finding; go back and reload the report.")
