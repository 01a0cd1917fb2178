"""Reading what a form sent, and finding what an address names."""

from typing import TypeVar

from flask import request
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


def sent_finding(session: Session, fight_id: str) -> StoredFinding:
    finding = session.get(StoredFinding, (fight_id, request.form.get("finding", "")))
    return found(finding, "A replay has since done away with this finding; go back and reload the report.")
