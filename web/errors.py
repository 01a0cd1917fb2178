"""One sentence for whatever goes wrong: as a page for people, as JSON for programs."""

import logging

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError  # type: ignore[import-untyped]
from werkzeug.exceptions import HTTPException, NotFound

from ingest.errors import STORAGE_FAULT, StorageError, is_storage_fault
from parser.errors import InputError
from web.api.answers import json_error
from web.api.context import current_service

logger = logging.getLogger(__name__)

_TITLES = {404: "Not found", 410: "No longer here", 500: "Something broke", 503: "Try again shortly"}


def register(app: Flask) -> None:
    for kind in (InputError, StorageError, OSError, HTTPException):
        app.register_error_handler(kind, _answer)


def wants_json() -> bool:
    return request.accept_mimetypes.best == "application/json"


def _answer(error: Exception) -> ResponseReturnValue:
    if isinstance(error, OSError) and not is_storage_fault(error):
        raise error
    if request.path.startswith(("/api/", "/hooks/")):
        return json_error(error)
    status, cause = _status_and_cause(error)
    if wants_json():
        return {"error": cause}, status
    title = _TITLES.get(status, "That did not work")
    # Drawing the DM's menu takes the database, which may be what failed.
    return render_template("error.html", title=title, cause=cause, bare=status >= 500), status


def _status_and_cause(error: Exception) -> tuple[int, str]:
    if is_storage_fault(error):
        logger.error("%s", error)
        return 503, STORAGE_FAULT
    if isinstance(error, CSRFError):
        return 400, "This form has expired or cookies are blocked; go back, reload the page and try again."
    if not isinstance(error, HTTPException):
        return 400, str(error)
    if error.code == 413:
        megabytes = current_service().config.max_upload_mb
        return 413, f"That is too much to send at once; an upload may be at most {megabytes} MB."
    if error.code == 500:
        return 500, "The site hit a fault of its own; the server’s output has the details."
    if error.description == NotFound.description:
        return 404, "There is nothing at this address."
    return error.code or 500, str(error.description)
