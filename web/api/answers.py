"""JSON answers, errors included."""

import logging
from typing import Any

import msgspec
from flask import Blueprint, Response
from sqlalchemy.orm import Session
from werkzeug.exceptions import HTTPException

from adjudicator.report import LogSummary, Report
from ingest.errors import STORAGE_FAULT, StorageError, is_storage_fault
from ingest.status import Status
from ingest.store.fights import links_and_reports
from parser.errors import InputError
from web.api.context import current_service

logger = logging.getLogger(__name__)


def json_answer(body: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(body), status, mimetype="application/json")


def json_error(error: Exception) -> Response:
    if isinstance(error, InputError):
        return json_answer({"error": str(error)}, 400)
    if is_storage_fault(error):
        logger.error("%s", error)
        answer = json_answer({"error": STORAGE_FAULT}, 503)
        answer.headers["Retry-After"] = "5"
        return answer
    if isinstance(error, HTTPException):
        answer = json_answer({"error": error.description}, error.code or 500)
        answer.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
        return answer
    raise error


def answer_errors_in_json(blueprint: Blueprint) -> None:
    for kind in (InputError, StorageError, OSError, HTTPException):
        blueprint.register_error_handler(kind, json_error)


def status_answer(session: Session, status: Status, source_id: str, summary: LogSummary | None) -> Response:
    """A log's or a channel's status with its latest report. Without a summary there is no report yet."""
    return json_answer(status_body(session, status, source_id, summary))


def status_body(
    session: Session, status: Status, source_id: str, summary: LogSummary | None
) -> dict[str, Any]:
    fights = links_and_reports(session, source_id)
    reports: list[Any] = [report for _, report in fights]
    body = {
        "status": status.state,
        "report": Report(log=summary, fights=reports) if summary else None,
        "urls": [token and current_service().fight_url(token) for token, _ in fights],
    }
    return body | {"error": status.error} if status.error else body
