"""Puts the site together."""

from datetime import timedelta

from flask import Flask

from ingest.service import Service
from web import access, api, errors, headers, live, openapi, pages, posts, templating
from web.api.context import attach_service

# What a caller who has not signed in may send. Uploads and webhooks set their own limits.
SMALL_REQUEST_BYTES = 64 * 1024


def create_app(service: Service) -> Flask:
    app = Flask(__name__)
    app.config.update(
        SECRET_KEY=service.secret_key(),
        MAX_CONTENT_LENGTH=SMALL_REQUEST_BYTES,
        SESSION_COOKIE_NAME="dicefight",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=30),
        # A report may stay open all night, and a tunnel may change the host that the site sees.
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_SSL_STRICT=False,
        WTF_CSRF_CHECK_DEFAULT=False,
    )
    attach_service(app, service)
    for part in (access, posts, headers, errors, templating, pages, live):
        part.register(app)
    for blueprint in (api.blueprint, openapi.blueprint):
        app.register_blueprint(access.checks_its_own_callers(blueprint))
    return app
