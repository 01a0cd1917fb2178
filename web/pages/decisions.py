"""A DM's decisions on a fight: rulings, answers to disputes, and the players' link."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ingest.desk import sources
from ingest.store.disputes import disputes_for
from ingest.store.fights import renew_link, revoke_link
from ingest.store.rulings import OVERRULED, UPHELD, record_ruling, withdraw_ruling
from parser.errors import InputError
from web.access import dm_name
from web.api.context import current_service
from web.pages.forms import MAX_COMMENT, fight_at, found, sent_finding, typed

blueprint = Blueprint("decisions", __name__, url_prefix="/fights/<fight_id>")

AGREED = "Agreed elsewhere."


@blueprint.post("/ruling")
def rule(fight_id: str) -> ResponseReturnValue:
    verdict, reason = typed("verdict"), typed("reason", MAX_COMMENT)
    if verdict == "agreed":
        verdict, reason = OVERRULED, f"{AGREED} {reason}".strip()
    if verdict not in (UPHELD, OVERRULED, "withdrawn"):
        raise InputError("A finding is either upheld or overruled.")
    if verdict == OVERRULED and not reason:
        raise InputError("Give a reason for overruling, since the players will read it.")
    service = current_service()
    with service.db.write() as session:
        finding = sent_finding(session, fight_id)
        if verdict == "withdrawn":
            withdraw_ruling(session, finding)
        else:
            record_ruling(session, finding, verdict, reason, dm_name())
            for dispute in disputes_for(session, fight_id):
                if dispute.finding_id == finding.id and dispute.answer is None:
                    dispute.settle(f"The finding was {verdict}.", dm_name())
        sources.after_ruling(service, session, finding)
    return _back_to(fight_id, f"finding-{finding.id}")


@blueprint.post("/answer")
def answer(fight_id: str) -> ResponseReturnValue:
    if not (words := typed("answer", MAX_COMMENT)):
        raise InputError("The answer is empty.")
    with current_service().db.write() as session:
        raised = {str(dispute.id): dispute for dispute in disputes_for(session, fight_id)}
        dispute = found(raised.get(request.form.get("dispute", "")), "This fight has no such dispute.")
        dispute.settle(words, dm_name())
    return _back_to(fight_id, f"finding-{dispute.finding_id}")


@blueprint.post("/link")
def link(fight_id: str) -> ResponseReturnValue:
    revoking = bool(request.form.get("revoke"))
    with current_service().db.write() as session:
        (revoke_link if revoking else renew_link)(fight_at(session, fight_id))
    flash("The link is revoked: it opens nothing now." if revoking else "The fight has a new link.")
    return _back_to(fight_id, None)


def _back_to(fight_id: str, anchor: str | None) -> ResponseReturnValue:
    return redirect(url_for("reports.desk", fight_id=fight_id, _anchor=anchor))
