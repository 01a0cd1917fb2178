"""The bearer token that a DM's API calls carry."""

from flask import request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from ingest.store.accounts import ApiToken, find_token
from web.api.context import current_service


def require_token() -> ApiToken:
    """The caller's token. Without a valid one, the request ends with a 401."""
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    cause = "This call needs a DM's API token, sent as Authorization: Bearer TOKEN."
    if scheme.lower() == "bearer":
        with current_service().db.read() as session:
            if token := find_token(session, secret.strip()):
                return token
        cause = "This API token is not known, or has been revoked."
    raise Unauthorized(cause, www_authenticate=WWWAuthenticate("bearer"))
