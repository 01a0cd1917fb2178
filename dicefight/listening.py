"""The web server: its socket, and waitress as Dicefight sets it up."""

import errno
import json
import logging
import socket
import sys
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.utilities import Error

from ingest.config import Config
from ingest.errors import STORAGE_FAULT, ServiceError

_EVERY_ADDRESS = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}
_NEARBY_PORTS = 20

logger = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ServiceError(
                f"Port {port} is in use, perhaps by a Dicefight that is already running; "
                "stop that program or choose another port with --port."
            ) from error
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise ServiceError(f"Dicefight cannot listen on {host}, port {port}: {cause}.") from error


def listen_near(host: str, port: int) -> socket.socket:
    """The next ports come first, so that the address is the same tomorrow. Windows also reserves some."""
    for nearby in range(port, min(port + _NEARBY_PORTS, 65536)):
        with suppress(ServiceError):
            return listen(host, nearby)
    return listen(host, 0)


def address_of(host: str, listener: socket.socket) -> str:
    """What to type into a browser on this computer."""
    host = _EVERY_ADDRESS.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"


def web_server(app: Flask, listener: socket.socket, config: Config) -> Any:
    """A server whose `run()` returns on Ctrl-C."""
    options: dict[str, Any] = {
        "ident": "Dicefight",
        "threads": config.web_threads,
        # Windows can watch 512 sockets at most.
        "connection_limit": 400,
        # Above the upload limit, so that a log that is merely too large gets the site's own answer.
        "max_request_body_size": 4 * config.max_upload_bytes,
        # An answer is in memory already, and reports must stay readable on a full disk.
        "outbuf_overflow": sys.maxsize,
    }
    if config.trusted_proxy:
        options["trusted_proxy"] = config.trusted_proxy
        options["trusted_proxy_headers"] = {"x-forwarded-for", "x-forwarded-proto"}
    server: Any = create_server(app, sockets=[listener], **options)
    server.channel_class = _Channel
    return server


class _NoRoom(Error):
    def to_response(self, ident: str | None = None) -> Any:
        headers = [("Content-Type", "application/json"), ("Retry-After", "5")]
        return "503 Service Unavailable", headers, json.dumps({"error": self.body}).encode()


class _Body(OverflowableBuffer):
    """Waitress keeps a large body in a temporary file, and on a full disk would just hang up."""

    lost = False

    def append(self, s: bytes) -> None:
        if self.lost:
            return
        try:
            super().append(s)
            if self.overflowed:
                self.getfile().flush()
        except OSError as error:
            logger.error("An upload found no room in the temporary folder: %s", error)
            self.lost = True

    def close(self) -> None:
        try:
            super().close()
        except OSError:
            if not self.lost:
                raise


class _Parser(HTTPRequestParser):
    _body: _Body | None = None

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = self._body = _Body(self.adj.inbuf_overflow)

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if self.completed and self._body is not None and self._body.lost:
            self.error = _NoRoom(STORAGE_FAULT)
        return consumed


class _Channel(HTTPChannel):
    parser_class = _Parser
