"""GET /healthz"""

from flask import Response

from ingest.health import trouble
from web.api.answers import json_answer
from web.api.context import current_service


def healthz() -> Response:
    if cause := trouble(current_service()):
        return json_answer({"error": cause}, 503)
    return json_answer({"status": "ok"})
