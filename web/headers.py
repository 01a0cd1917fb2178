"""What the browser is told about every answer."""

from urllib.parse import urlsplit

from flask import Flask, Response, request
from flask.sessions import SecureCookieSessionInterface

from web.api.context import current_service

SAFETY = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # A player's link is a secret, so it is neither passed on nor indexed.
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex",
}
# Python would ask Windows' registry, where other programs often leave .js as text/plain.
_STATIC_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


class _Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        """A DM may use plain HTTP at home while players come through an HTTPS tunnel."""
        public = urlsplit(current_service().config.public_url)
        return request.is_secure or (public.scheme == "https" and request.host == public.netloc)


def register(app: Flask) -> None:
    app.session_interface = _Cookies()
    app.after_request(_add_headers)


def _add_headers(response: Response) -> Response:
    response.headers.update(SAFETY)
    response.headers.setdefault("Cache-Control", "no-store")
    is_static = request.endpoint == "static" and response.status_code < 300
    if is_static and (kind := _STATIC_TYPES.get(request.path.rpartition(".")[2])):
        response.mimetype = kind
    return response
