"""The API's OpenAPI description. The report's schema is drawn from the structs, so it cannot drift."""

from functools import cache
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import msgspec
import yaml
from flask import Blueprint, Response

from adjudicator.report import Report
from ingest.live.events import Event
from web.access import signed_in_dm
from web.api.answers import json_answer
from web.api.auth import require_token
from web.api.context import current_service

blueprint = Blueprint("openapi", __name__)


@blueprint.get("/api/v1/openapi.json")
def describe() -> Response:
    if not signed_in_dm():
        require_token()
    return json_answer(_description() | {"servers": [{"url": current_service().url("")}]})


@cache
def _description() -> dict[str, Any]:
    description: dict[str, Any] = yaml.safe_load((files("web") / "openapi.yaml").read_text("utf-8"))
    _, schemas = msgspec.json.schema_components([Report, Event], ref_template="#/components/schemas/{name}")
    description["components"]["schemas"] |= schemas
    description["info"]["version"] = version("dicefight")
    return description
