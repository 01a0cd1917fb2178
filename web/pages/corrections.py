"""Putting the reading of a log right, filling in a missing fact, and replaying."""

import time
from bisect import bisect_left

import regex
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from adjudicator import corrections as kinds
from adjudicator.observed import observe
from adjudicator.rosters.loading import merge_rosters
from adjudicator.rosters.model import Roster
from adjudicator.rulesets.loading import builtin_ruleset
from ingest.desk import rosters, sources
from ingest.status import status_of
from ingest.store.community import community_roster, community_ruleset, set_community_roster
from ingest.store.fights import StoredFight, load_fight
from ingest.store.jobs import DONE, FAILED
from ingest.store.sources import Source, add_correction, stored_corrections
from parser.errors import InputError
from parser.messages import Log
from web.access import dm_name
from web.api.context import current_service
from web.pages.forms import sent_facts, source_at, typed
from web.pages.logs import source_url
from web.pages.roster import import_preview

blueprint = Blueprint("corrections", __name__, url_prefix="/logs/<source_id>")

MESSAGES_AROUND = 40
# Most replays take less, so the page that follows already shows the result.
REPLAY_WAIT_SECONDS = 2
_BRACKETED = regex.compile(r"(?r)[\[({<~]([^\[\](){}<>~]{2,60})[\])}>~]")
_LONGEST_KEY = 500


@blueprint.get("/messages")
def messages(source_id: str) -> str:
    with current_service().db.read() as session:
        source, fight = _subject(session, source_id)
        said = sorted(sources.messages_of(session, source, fight), key=lambda message: message.line)
        known = (sources.roster_of(session, source, fight), community_roster(session))
        report = load_fight(session, fight.id) if fight else None
        made = stored_corrections(session, source_id)
    line = request.args.get("line", type=int)
    around = line or request.args.get("around", fight.first_line if fight else 0, type=int)
    middle = max(bisect_left(said, around, key=lambda message: message.line), MESSAGES_AROUND)
    start, end = middle - MESSAGES_AROUND, middle + MESSAGES_AROUND
    chosen = next((message for message in said[start:end] if message.line == line), None)
    tag = _BRACKETED.search(chosen.text) if chosen else None
    return render_template(
        "desk/messages.html",
        source=source,
        fight=fight,
        back=url_for("reports.desk", fight_id=fight.id) if fight else source_url(source),
        messages=said[start:end],
        earlier=said[max(start - MESSAGES_AROUND, 0)].line if start and said else None,
        later=said[min(end + MESSAGES_AROUND, len(said) - 1)].line if end < len(said) else None,
        chosen=chosen,
        tag=tag[1] if tag else "",
        steps={line: step for step in reversed(report.trace) for line in step.lines} if report else {},
        characters=sorted(
            {one.name for roster in known for one in roster.characters}
            | {one.name for one in (report.combatants if report else ())}
        ),
        jutsu=sorted({one.name for roster in known for one in roster.jutsu}),
        made=made,
        lines={message.key: message.line for message in said} if made else {},
    )


@blueprint.post("/corrections")
def correct(source_id: str) -> ResponseReturnValue:
    correction, service = _sent_correction(), current_service()
    with service.db.write() as session:
        source, fight = _subject(session, source_id)
        add_correction(session, source_id, correction, dm_name())
        known = sources.roster_of(session, source, fight)
        roster = _with_named_entry(session, correction, known)
        if request.form.get("remember"):
            _remember(session, correction, known)
        sources.replay(service, session, source, fight, roster=roster)
    return _to_result(source, fight, "The correction is saved.")


@blueprint.post("/corrections/undo")
def undo(source_id: str) -> ResponseReturnValue:
    service = current_service()
    with service.db.write() as session:
        source, fight = _subject(session, source_id)
        for row in stored_corrections(session, source_id):
            if str(row.id) == request.form.get("id"):
                session.delete(row)
        session.flush()
        sources.replay(service, session, source, fight)
    return _to_result(source, fight, "The correction is undone.")


@blueprint.post("/facts")
def fill_in(source_id: str) -> ResponseReturnValue:
    kind = "characters" if typed("about") == "character" else "jutsu"
    name = typed("name", _LONGEST_KEY)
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
            roster = merge_rosters([sources.roster_of(session, source, fight), community_roster(session)])
        if rules := typed("ruleset"):
            ruleset = community_ruleset(session) if rules == "house" else builtin_ruleset(rules)
        sources.replay(service, session, source, fight, roster=roster, ruleset=ruleset)
    return _to_result(source, fight, "")


@blueprint.post("/draft")
def draft(source_id: str) -> str:
    """Offers what the log shows of characters and jutsu that the saved roster lacks."""
    with current_service().db.read() as session:
        said = sources.messages_of(session, *_subject(session, source_id))
        saved = community_roster(session)
    return import_preview(observe(Log("plain", said), saved))


def _subject(session: Session, source_id: str) -> tuple[Source, StoredFight | None]:
    """The log or channel, and the fight of it that the DM came from."""
    fight = session.get(StoredFight, request.args.get("fight", ""))
    return source_at(session, source_id), fight if fight and fight.source_id == source_id else None


def _sent_correction() -> kinds.Correction:
    def needed(field: str) -> str:
        if not (text := typed(field, _LONGEST_KEY)):
            raise InputError(f"The correction needs its {field}.")
        return text

    match typed("kind"):
        case "talk":
            return kinds.JustTalk(needed("message"))
        case "roll":
            return kinds.RollFor(needed("message"), needed("action"))
        case "name":
            return kinds.SameCharacter(needed("name"), needed("character"))
        case "tag":
            return kinds.TagMeans(needed("tag"), needed("jutsu"))
        case "start":
            return kinds.FightStarts(needed("message"))
        case "end":
            return kinds.FightEnds(needed("message"))
    raise InputError("There is no such kind of correction.")


def _alias_in(correction: kinds.Correction) -> tuple[str, str, str] | None:
    """The kind of entry, its name, and the other name that the correction gives it."""
    if isinstance(correction, kinds.SameCharacter):
        return "characters", correction.character, correction.name
    if isinstance(correction, kinds.TagMeans):
        return "jutsu", correction.jutsu, correction.tag
    return None


def _remember(session: Session, correction: kinds.Correction, known: Roster) -> None:
    if alias := _alias_in(correction):
        set_community_roster(session, rosters.with_alias(community_roster(session), *alias, known=known))


def _with_named_entry(session: Session, correction: kinds.Correction, known: Roster) -> Roster | None:
    """The fight's roster plus the sheet that the correction names, if that was saved only after the fight."""
    if alias := _alias_in(correction):
        kind, name, _ = alias
        if not rosters.find_entry(known, kind, name) and (
            entry := rosters.find_entry(community_roster(session), kind, name)
        ):
            return rosters.with_entry(known, kind, entry)
    return None


def _to_result(source: Source, fight: StoredFight | None, news: str) -> ResponseReturnValue:
    flash(f"{news} {_await_replay(source, fight)}".strip())
    return redirect(url_for("reports.desk", fight_id=fight.id) if fight else source_url(source))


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
