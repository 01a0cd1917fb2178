"""Uploading a log and fetching its report."""

from typing import Any

import msgspec
from flask import Response, request
from sqlalchemy.orm import undefer
from werkzeug.exceptions import NotFound, RequestEntityTooLarge

from adjudicator.report import Fight
from adjudicator.rosters.loading import load_roster, merge_rosters
from adjudicator.rulesets.loading import load_ruleset
from ingest.intake import submit_log
from ingest.judging.likeness import places_among
from ingest.packing import unpack_report
from ingest.status import status_of
from ingest.store.copies import original_of
from ingest.store.logs import StoredLog, log_summary
from ingest.store.sources import LOG
from parser.errors import InputError
from web.api.answers import json_answer, status_body
from web.api.auth import require_token
from web.api.context import current_service


def upload_log() -> Response:
    token = require_token()
    service = current_service()
    request.max_content_length = request.max_form_memory_size = service.config.max_upload_bytes
    try:
        parts, rosters, rulesets = _sent("log"), _sent("roster"), _sent("ruleset")
    except RequestEntityTooLarge:
        limit = service.config.max_upload_mb
        raise RequestEntityTooLarge(f"The upload is larger than {limit} MB.") from None
    if "log" not in request.files and "log" not in request.form:
        raise InputError('Send the log as a multipart file or field named "log".')
    if len(rulesets) > 1:
        raise InputError("Send one ruleset at most.")
    accepted = submit_log(
        service,
        parts,
        name=", ".join(file.filename for file in request.files.getlist("log") if file.filename),
        by=token.name,
        roster=merge_rosters([load_roster(roster) for roster in rosters]) if rosters else None,
        ruleset=load_ruleset(rulesets[0]) if rulesets else None,
        apart=request.form.get("apart", "").lower() in ("1", "true", "yes"),
    )
    hint = {"other_rules": True} if accepted.other_rules else {}
    return json_answer({"id": accepted.id, "duplicate": accepted.duplicate} | hint, 202)


def show_log(log_id: str) -> Response:
    require_token()
    with current_service().db.read() as session:
        log = session.get(StoredLog, log_id, options=[undefer(StoredLog.own_report)])
        if log is None:
            raise NotFound("There is no log with this id.")
        whole = ((log.own_report and original_of(session, log_id)) or log).id
        body = status_body(session, status_of(session, LOG, whole), whole, log_summary(session, whole))
        return json_answer(body | _on_its_own(log.own_report, whole, body) if log.own_report else body)


def _on_its_own(own_report: bytes, whole_id: str, whole: dict[str, Any]) -> dict[str, object]:
    """An upload that is read with copies keeps its own report. Its links open the joined fights."""
    own = unpack_report(own_report)
    fights = [msgspec.json.decode(one, type=Fight) for one in whole["report"].fights]
    return {
        "report": own,
        "urls": [None if at is None else whole["urls"][at] for at in places_among(own.fights, fights)],
        "joined": {"id": whole_id, "report": whole["report"], "urls": whole["urls"]},
    }


def _sent(name: str) -> list[bytes]:
    """Every file and text field of this name. A blank field counts as not sent, but an empty file is sent."""
    files = [data for file in request.files.getlist(name) if (data := file.read()) or file.filename]
    fields = [text.encode("utf-8") for text in request.form.getlist(name) if text.strip()]
    return files + fields
