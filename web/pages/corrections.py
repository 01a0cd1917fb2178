"""Putting the reading of a log right, filling in a missing fact, and replaying."""

import time

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from adjudicator.observed import observe
from adjudicator.rulesets.loading import builtin_ruleset
from ingest.desk import correcting, rosters, sources
from ingest.status import status_of
from ingest.store.community import community_roster, community_ruleset, retired_entries, set_community_roster
from ingest.store.fights import StoredFight
from ingest.store.jobs import DONE, FAILED
from ingest.store.sources import Source, stored_corrections
from parser.errors import InputError
from parser.messages import Log
from web.access import dm_name
from web.api.context import current_service
from web.pages.forms import held_source, sent_facts, source_and_fight, typed
from web.pages.logs import source_url
from web.pages.roster import import_preview
from web.pages.sent_corrections import LONGEST_KEY, sent_correction
from web.posts import is_stale

blueprint = Blueprint("corrections", __name__, url_prefix="/logs/<source_id>")

# Most replays take less, so the page that follows already shows the result.
REPLAY_WAIT_SECONDS = 2


@blueprint.post("/corrections")
def correct(source_id: str) -> ResponseReturnValue:
    correction, service = sent_correction(), current_service()
    with service.db.write() as session:
        source, fight = _subject(session, source_id)
        remember = bool(request.form.get("remember"))
        correcting.correct(service, session, source, fight, correction, by=dm_name(), remember=remember)
    return _to_result(source, fight, "The correction is saved.")


@blueprint.post("/corrections/undo")
def undo(source_id: str) -> ResponseReturnValue:
    service = current_service()
    with service.db.write() as session:
        source, fight = _subject(session, source_id)
        made = {str(row.id): row for row in stored_corrections(session, source_id)}
        row = made.get(request.form.get("id", ""))
        # SQLite gives a deleted row's id to the next one.
        if row is None or is_stale(row.body):
            flash("That correction had been undone already.", "note")
            return redirect(_page_of(source, fight))
        correcting.undo(service, session, source, fight, row)
    return _to_result(source, fight, "The correction is undone.")


@blueprint.post("/facts")
def fill_in(source_id: str) -> ResponseReturnValue:
    kind = "characters" if typed("about") == "character" else "jutsu"
    name = typed("name", LONGEST_KEY)
    facts = {field: text for field, text in sent_facts("about", "name", "remember").items() if text.strip()}
    if not facts:
        raise InputError("Fill in at least one of the missing facts first.")
    service = current_service()
    with service.db.write() as session:
        source, fight = _subject(session, source_id)
        judged_with, saved = sources.roster_of(session, source, fight), community_roster(session)
        filled = rosters.with_facts(judged_with, kind, name, facts, known=saved)
        if request.form.get("remember"):
            set_community_roster(session, rosters.with_facts(saved, kind, name, facts, known=filled))
        sources.replay(service, session, source, fight, roster=filled)
    return _to_result(source, fight, "The roster is filled in.")


@blueprint.post("/replay")
def replay(source_id: str) -> ResponseReturnValue:
    service = current_service()
    with service.db.write() as session:
        source, fight = _subject(session, source_id)
        roster = ruleset = None
        if request.form.get("roster") == "saved":
            judged_with = sources.roster_of(session, source, fight)
            roster = rosters.todays(judged_with, community_roster(session), retired_entries(session))
        elif request.form.get("roster") == "sent":
            roster = sources.sent_roster(session, source)
        if rules := typed("ruleset"):
            ruleset = community_ruleset(session) if rules == "house" else builtin_ruleset(rules)
        sources.replay(service, session, source, fight, roster=roster, ruleset=ruleset)
    return _to_result(source, fight, "")


@blueprint.post("/draft")
def draft(source_id: str) -> str:
    """Offers what the log shows of characters and jutsu that the saved roster lacks."""
    with current_service().db.read() as session:
        said = sources.messages_of(session, *source_and_fight(session, source_id))
        saved = community_roster(session)
    return import_preview(observe(Log("plain", said), saved))


def _subject(session: Session, source_id: str) -> tuple[Source, StoredFight | None]:
    held_source(session, source_id)
    return source_and_fight(session, source_id)


def _page_of(source: Source, fight: StoredFight | None) -> str:
    """Back among the messages if that is where the DM was editing facts, and otherwise at the report."""
    if line := request.args.get("line", type=int):
        return url_for(
            "messages.show", source_id=source.id, fight=fight and fight.id, line=line, _anchor="chosen"
        )
    return url_for("reports.desk", fight_id=fight.id) if fight else source_url(source)


def _to_result(source: Source, fight: StoredFight | None, news: str) -> ResponseReturnValue:
    flash(f"{news} {_await_replay(source, fight)}".strip())
    return redirect(_page_of(source, fight))


def _await_replay(source: Source, before: StoredFight | None) -> str:
    """What came of the replay, as far as can be told after a short wait."""
    deadline = time.monotonic() + REPLAY_WAIT_SECONDS
    while time.monotonic() < deadline:
        with current_service().db.read() as session:
            state = status_of(session, source.kind, source.id).state
            after = before and session.get(StoredFight, before.id)
        if state == DONE:
            same = before and after and not after.retired and after.version == before.version
            return (
                "The replay changed nothing in this fight." if same else "This is the result of the replay."
            )
        if state == FAILED:
            break
        time.sleep(0.03)
    return "A replay was asked for."
