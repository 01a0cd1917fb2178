"""The queue of fights, and one character's record across them."""

from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from math import ceil

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from adjudicator.explanations import explanations
from ingest.store import search
from ingest.store.search import Search
from ingest.store.sources import KeptHabit
from parser.errors import InputError
from web.api.context import current_service
from web.pages.forms import page_number

blueprint = Blueprint("queue", __name__)

# Counting every match would make the queue slower with each night's fights.
MOST_COUNTED = 500
MOST_PAGES = 1_000_000


@blueprint.get("/")
def index() -> str:
    asked = request.args
    wanted = Search(
        character=asked.get("character", "").strip(),
        rule=asked.get("rule", ""),
        since=_start_of(asked.get("from", "")),
        before=_start_of(asked.get("to", ""), days_later=1),
        state=asked["state"] if asked.get("state") in search.STATES else "",
    )
    with current_service().db.read() as session:
        return render_template(
            "desk/queue.html",
            **fight_list(session, wanted),
            wanted=wanted,
            filtered=wanted != Search(),
            rules=sorted(((page.id, page.title) for page in explanations()), key=lambda rule: rule[1]),
        )


@blueprint.get("/record")
def record() -> str:
    name = request.args.get("name", "").strip() or "Nobody"
    with current_service().db.read() as session:
        upheld = search.upheld_against(session, name)
        return render_template(
            "desk/record.html",
            **fight_list(session, Search(combatant=name)),
            name=name,
            upheld=upheld,
            habits=session.scalars(select(KeptHabit).filter_by(who=name).order_by(KeptHabit.id)).all(),
            by_rule=Counter(finding.rule for finding, _ in upheld).most_common(),
        )


@blueprint.post("/record/forget")
def forget_habit() -> ResponseReturnValue:
    name = request.form.get("name", "")
    with current_service().db.write() as session:
        session.execute(delete(KeptHabit).filter_by(who=name, fact=request.form.get("fact", "")))
    flash("The habit is forgotten. Fights that were judged with it change when they are replayed.")
    return redirect(url_for(".record", name=name))


def fight_list(session: Session, wanted: Search) -> dict[str, object]:
    """What desk/fights.html needs to show the page of results that the address asks for."""
    page = page_number(MOST_PAGES)
    ids = search.find_fights(session, wanted, MOST_COUNTED, skip=(page - 1) * search.PAGE_SIZE)
    if not ids and page > 1:
        page, ids = 1, search.find_fights(session, wanted, MOST_COUNTED)
    total = (page - 1) * search.PAGE_SIZE + len(ids)
    return {
        "entries": search.describe_fights(session, ids[: search.PAGE_SIZE]),
        "total": total,
        "and_more": len(ids) == MOST_COUNTED,
        "page": page,
        "pages": ceil(total / search.PAGE_SIZE),
    }


def _start_of(day: str, days_later: int = 0) -> datetime | None:
    """Midnight where the DM is: the form's script adds the browser's distance from UTC."""
    if not day:
        return None
    try:
        behind = timedelta(days=days_later, minutes=request.args.get("zone", 0, type=int))
        return datetime.combine(date.fromisoformat(day), time(), UTC) + behind
    except (ValueError, OverflowError):
        raise InputError("A date is written like 2026-03-31.") from None
