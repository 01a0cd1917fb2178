"""A DM's decisions on a fight: rulings, answers to disputes, and what players may see."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ingest.desk import sources
from ingest.desk.ruling import rule_on
from ingest.public import name_subject
from ingest.store.disclosures import disclose
from ingest.store.disputes import disputes_for
from ingest.store.fights import load_fight, renew_link, revoke_link
from ingest.store.rulings import OVERRULED, UPHELD, WITHDRAWN, history_for
from parser.errors import InputError
from web.access import dm_name
from web.api.context import current_service
from web.pages.forms import MAX_COMMENT, found, held_fight, sent_finding, typed
from web.posts import is_stale

blueprint = Blueprint("decisions", __name__, url_prefix="/fights/<fight_id>")

AGREED = "Agreed elsewhere."
# Messages travel in a cookie, which holds only so much.
_MOST_QUOTED = 300


@blueprint.post("/ruling")
def rule(fight_id: str) -> ResponseReturnValue:
    verdict, reason = typed("verdict"), typed("reason", MAX_COMMENT)
    if verdict == OVERRULED:
        reason = reason or typed("if_overruled", MAX_COMMENT)
    elif verdict == "agreed":
        verdict, reason = OVERRULED, f"{AGREED} {reason}".strip()
    if verdict not in (UPHELD, OVERRULED, WITHDRAWN):
        raise InputError("A finding is either upheld or overruled.")
    if verdict == OVERRULED and not reason:
        raise InputError("Give a reason for overruling, since the players will read it.")
    service = current_service()
    with service.db.write() as session:
        finding = sent_finding(session, held_fight(session, fight_id).id)
        history = history_for(session, fight_id).get(finding.id, [])
        if history and is_stale(len(history)):
            last = history[-1]
            did = "reopened" if last.verdict == WITHDRAWN else last.verdict
            return _too_late(fight_id, f"{last.by} {did} this finding", last.reason, reason)
        rule_on(service, session, finding, verdict, reason, dm_name())
    return _back_to(fight_id, f"finding-{finding.id}")


@blueprint.post("/answer")
def answer(fight_id: str) -> ResponseReturnValue:
    if not (words := typed("answer", MAX_COMMENT)):
        raise InputError("The answer is empty.")
    with current_service().db.write() as session:
        raised = {str(one.id): one for one in disputes_for(session, held_fight(session, fight_id).id)}
        dispute = found(raised.get(request.form.get("dispute", "")), "This fight has no such dispute.")
        if is_stale(dispute.answer):
            return _too_late(fight_id, f"{dispute.answered_by} answered this dispute", dispute.answer, words)
        dispute.settle(words, dm_name())
    return _back_to(fight_id, f"finding-{dispute.finding_id}")


@blueprint.post("/link")
def link(fight_id: str) -> ResponseReturnValue:
    revoking = bool(request.form.get("revoke"))
    with current_service().db.write() as session:
        fight = held_fight(session, fight_id)
        if not revoking and is_stale(fight.link_token):
            return _too_late(fight_id, "Another DM made a new link", None, None)
        (revoke_link if revoking else renew_link)(fight)
    flash("The link is revoked: it opens nothing now." if revoking else "The fight has a new link.")
    return _back_to(fight_id, None)


@blueprint.post("/disclosure")
def disclosure(fight_id: str) -> ResponseReturnValue:
    """Shows a message or a fighter's name to players, or keeps it from them."""
    service, shown = current_service(), bool(request.form.get("shown"))
    with service.db.write() as session:
        stored = held_fight(session, fight_id)
        fight = load_fight(session, fight_id)
        lines = {quote.key: quote.line for quote in fight.transcript}
        name, key = request.form.get("name"), request.form.get("message", "")
        subject = name_subject(name) if name in fight.accounts else key if key in lines else None
        disclose(
            session,
            stored.source_id,
            found(subject, "A replay has since taken that out of this fight."),
            shown,
        )
        sources.after_disclosure(service, session, stored)
    return _back_to(fight_id, request.form.get("then") or None)


def _too_late(fight_id: str, news: str, theirs: str | None, yours: str | None) -> ResponseReturnValue:
    said = f": “{theirs[:_MOST_QUOTED]}”" if theirs else "."
    kept = f" You wrote: “{yours[:_MOST_QUOTED]}”" if yours else ""
    flash(f"Nothing was saved. While your page was open, {news}{said}{kept}", "error")
    return _back_to(fight_id, None)


def _back_to(fight_id: str, anchor: str | None) -> ResponseReturnValue:
    return redirect(url_for("reports.desk", fight_id=fight_id, _anchor=anchor))
