"""A fight's report, for players by its link and for DMs at the desk, and its downloads."""

from functools import partial
from importlib.resources import files

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from sqlalchemy.orm import Session
from werkzeug.exceptions import TooManyRequests

from adjudicator.report import Fight
from ingest.desk import sources
from ingest.public import desk_fight, public_fight
from ingest.store import disputes
from ingest.store.disclosures import disclosures_of
from ingest.store.fights import StoredFight, fight_by_link, load_fight, vanished_by_link
from ingest.store.lapsed import lapsed_in
from ingest.store.rulings import rulings_for
from ingest.store.snapshots import find_ruleset
from ingest.store.sources import CHANNEL, Source
from parser.errors import InputError
from web.access import open_to_all
from web.api.context import current_service
from web.pages.at_desk import desk_for
from web.pages.forms import MAX_COMMENT, fight_at, found, held_fight, sent_finding, typed
from web.pages.logs import source_url
from web.posts import state_of
from web.report import exports
from web.report.page import ReportPage
from web.report.rules_used import rules_in_full, rules_title
from web.report.verdict import Verdict

blueprint = Blueprint("reports", __name__)

_NO_SUCH_LINK = "This link is mistyped or was revoked; ask a DM for a new one."
_EXPORT = "report.<any(json, html, md, bbcode):form>"


@blueprint.get("/f/<token>")
@open_to_all
def show(token: str) -> ResponseReturnValue:
    with current_service().db.read() as session:
        stored = fight_by_link(session, token)
        if not stored and (gone := vanished_by_link(session, token)):
            return render_template("report/vanished.html", lapsed=lapsed_in(session, gone)), 404
        stored = found(stored, _NO_SUCH_LINK)
        return _unchanged(session, stored) or _player_page(session, stored)


@blueprint.get(f"/f/<token>/{_EXPORT}")
@open_to_all
def export(token: str, form: str) -> Response:
    with current_service().db.read() as session:
        return _export(session, _by_link(session, token), form)


@blueprint.post("/f/<token>/disputes")
@open_to_all
def dispute(token: str) -> ResponseReturnValue:
    service = current_service()
    try:
        name, comment = typed("name"), typed("comment", MAX_COMMENT)
        if not comment:
            raise InputError("Say what the report got wrong, so that a DM knows what to look at.")
        with service.db.write() as session:
            stored = held_fight(session, _by_link(session, token).id)
            finding = sent_finding(session, stored.id)
            if not disputes.has_room_for_dispute(session, stored.id):
                raise TooManyRequests(
                    "This fight has had many disputes already; give the DMs time to answer."
                )
            disputes.add_dispute(session, finding, name, comment)
            sources.after_dispute(service, session, finding)
    except (InputError, TooManyRequests) as error:
        refusal, status = (str(error), 400) if isinstance(error, InputError) else (error.description, 429)
        with service.db.read() as session:
            return _player_page(session, _by_link(session, token), refusal=refusal), status
    return redirect(url_for(".show", token=token, _anchor=f"finding-{finding.id}"))


@blueprint.get("/fights/<fight_id>")
def desk(fight_id: str) -> ResponseReturnValue:
    with current_service().db.read() as session:
        stored = fight_at(session, fight_id)
        source = session.get_one(Source, stored.source_id)
        if stored.retired:
            return render_template(
                "desk/retired.html", fight=stored, source=source, back=source_url(source)
            ), 410
        if unchanged := _unchanged(session, stored):
            return unchanged
        fight = load_fight(session, fight_id)
        export_url = partial(url_for, ".desk_export", fight_id=fight_id)

        return _render(
            "report/page.html",
            session,
            stored,
            fight,
            desk=desk_for(session, source, stored, fight),
            desk_url=lambda view: url_for(f"corrections.{view}", source_id=source.id, fight=fight_id),
            messages_url=partial(url_for, "messages.show", source_id=source.id, fight=fight_id),
            export_url=export_url,
        )


@blueprint.get("/fights/<fight_id>/preview")
def preview(fight_id: str) -> str:
    """The players' page, whether or not the fight has a link."""
    with current_service().db.read() as session:
        stored = fight_at(session, fight_id)
        export_url = partial(url_for, ".desk_export", fight_id=fight_id)
        fight = load_fight(session, fight_id)
        return _render("report/page.html", session, stored, fight, export_url=export_url, preview=True)


@blueprint.get(f"/fights/<fight_id>/{_EXPORT}")
def desk_export(fight_id: str, form: str) -> Response:
    with current_service().db.read() as session:
        return _export(session, fight_at(session, fight_id), form)


def _by_link(session: Session, token: str) -> StoredFight:
    return found(fight_by_link(session, token), _NO_SUCH_LINK)


def _player_page(session: Session, stored: StoredFight, **more: object) -> str:
    export_url = partial(url_for, ".export", token=stored.link_token)
    fight = load_fight(session, stored.id)
    return _render("report/page.html", session, stored, fight, export_url=export_url, **more)


class _Remarks:
    """What people have added to a fight's report."""

    def __init__(self, session: Session, stored: StoredFight) -> None:
        self.rulings = rulings_for(session, stored.id)
        self.disputes = disputes.disputes_for(session, stored.id)
        self.shown = disclosures_of(session, stored.source_id)
        answered = [(dispute.id, dispute.answered_at) for dispute in self.disputes]
        # Changes with the report, and with any of these.
        self.version = state_of(stored.version, self.rulings, answered, self.shown)


def _unchanged(session: Session, stored: StoredFight) -> Response | None:
    """The cheap answer to an open page that asks whether there is news."""
    since = request.args.get("since")
    return Response(status=204) if since and since == _Remarks(session, stored).version else None


def _verdict(
    session: Session, stored: StoredFight, fight: Fight, *, for_dm: bool = False
) -> tuple[Verdict, str]:
    """With its version."""
    remarks = _Remarks(session, stored)
    view = (desk_fight if for_dm else public_fight)(fight, remarks.shown)
    return Verdict(view, remarks.rulings, remarks.disputes, lapsed_in(session, stored)), remarks.version


def _link(stored: StoredFight) -> str | None:
    return stored.link_token and current_service().fight_url(stored.link_token)


def _render(template: str, session: Session, stored: StoredFight, fight: Fight, **more: object) -> str:
    verdict, version = _verdict(session, stored, fight, for_dm="desk" in more)
    source = session.get_one(Source, stored.source_id)
    rules_id = sources.ruleset_id_of(session, source, stored)
    return render_template(
        template,
        verdict=verdict,
        fight=verdict.fight,
        page=ReportPage(verdict),
        ruleset_title=rules_title(stored.ruleset, find_ruleset(session, rules_id or "")),
        house_rules="+" in stored.ruleset,
        rules_id=rules_id,
        added=stored.created_at,
        live=stored.ending == "unfinished" and source.kind == CHANNEL,
        version=version,
        fight_id=stored.id,
        token=stored.link_token,
        link=_link(stored),
        **more,
    )


def _export(session: Session, stored: StoredFight, form: str) -> Response:
    fight = load_fight(session, stored.id)
    verdict, _ = _verdict(session, stored, fight)
    if form in ("md", "bbcode"):
        markup = exports.MARKDOWN if form == "md" else exports.BBCODE
        ruleset = sources.ruleset_of(session, session.get_one(Source, stored.source_id), stored)
        rules = rules_in_full(stored.ruleset, ruleset)
        post = exports.as_post(verdict, _link(stored), markup, rules)
        return Response(post, mimetype="text/plain")
    if form == "json":
        answer = Response(exports.as_json(verdict), mimetype="application/json")
    else:
        sheets = ((files("web") / "static" / name).read_text("utf-8") for name in ("site.css", "report.css"))
        alone = {"download": True, "stylesheet": Markup("".join(sheets)), "origin": current_service().url("")}
        answer = Response(_render("report/download.html", session, stored, fight, **alone))
    answer.headers.set("Content-Disposition", "attachment", filename=exports.file_name(verdict.title, form))
    return answer
