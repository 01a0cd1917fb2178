"""The JSON API for logs and the health check."""

from flask import Blueprint

from web.api import health, logs
from web.api.answers import answer_errors_in_json

blueprint = Blueprint("api", __name__)
blueprint.add_url_rule("/healthz", view_func=health.healthz)
blueprint.add_url_rule("/api/v1/logs", view_func=logs.upload_log, methods=["POST"])
blueprint.add_url_rule("/api/v1/logs/<log_id>", view_func=logs.show_log)
answer_errors_in_json(blueprint)
