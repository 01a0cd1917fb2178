"""The one door for outgoing HTTP. It follows no redirect and, unless told to, reaches no private address."""

import ipaddress
import socket
from codecs import BOM_UTF8
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from math import isfinite
from typing import Any
from urllib.parse import urlsplit

import msgspec
import requests
from requests.adapters import HTTPAdapter
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.connectionpool import HTTPConnectionPool, HTTPSConnectionPool

from parser.errors import InputError

TIMEOUT_SECONDS = 10
_MAX_ANSWER_BYTES = 64 * 1024
_MAX_URL = 2000
_MAX_WAIT_SECONDS = 3600.0

# IPv6 ranges whose last 32 bits name an IPv4 address: IPv4-compatible, and NAT64.
_WRAPPED_IPV4 = (ipaddress.ip_network("::/96"), ipaddress.ip_network("64:ff9b::/96"))


class UnreachableError(Exception):
    """No answer came. The text never holds the address, whose path is a secret."""


class PrivateAddressError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "The notice address leads to this computer or a private network, "
            "which needs DICEFIGHT_ALLOW_PRIVATE_NOTIFY=1."
        )


@dataclass(frozen=True)
class Answer:
    status: int
    # The JSON object that came back, or nothing.
    fields: dict[str, Any]
    retry_after: float | None
    is_web_page: bool = False

    @property
    def code(self) -> object:
        """Discord's number for what went wrong."""
        return self.fields.get("code")

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if ip.ipv4_mapped or any(ip in network for network in _WRAPPED_IPV4):
            return is_public(str(ipaddress.IPv4Address(ip.packed[-4:])))
        if ip.sixtofour:
            return is_public(str(ip.sixtofour))
        if ip.is_site_local or ip.is_reserved:
            return False
    return ip.is_global and not ip.is_multicast


def check_url(url: str, *, allow_private: bool) -> None:
    """Refuses what is plainly wrong without a look-up. Names are checked again on every connection."""
    try:
        parts = urlsplit(url)
        host = parts.hostname if parts.port != 0 else None
    except ValueError:
        host = None
    odd = len(url) > _MAX_URL or " " in url or "\\" in url or not url.isprintable()
    if not host or odd or parts.scheme not in ("http", "https"):
        raise InputError("The address must be a whole web address that starts with https:// or http://.")
    if not allow_private and _is_plainly_private(host.rstrip(".")):
        raise PrivateAddressError


def _is_plainly_private(host: str) -> bool:
    with suppress(ValueError):
        return not is_public(host)
    with suppress(OSError, ValueError):
        # Older spellings, such as 127.1 and 0x7f000001.
        return not is_public(socket.inet_ntoa(socket.inet_aton(host)))
    return host == "localhost" or host.endswith(".localhost")


def public_addresses(host: str, port: int) -> list[str]:
    addresses = [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    if not all(map(is_public, addresses)):
        raise PrivateAddressError
    return addresses


class _PublicConnection(HTTPConnection):
    def _new_conn(self) -> socket.socket:
        # Connecting to the very addresses that were checked leaves no room for a second, different answer.
        *others, last = public_addresses(self.host, self.port)
        for address in others:
            with suppress(OSError):
                return socket.create_connection((address, self.port), TIMEOUT_SECONDS)
        return socket.create_connection((last, self.port), TIMEOUT_SECONDS)


class _PublicTlsConnection(_PublicConnection, HTTPSConnection):
    pass


class _PublicPool(HTTPConnectionPool):
    ConnectionCls = _PublicConnection


class _PublicTlsPool(HTTPSConnectionPool):
    ConnectionCls = _PublicTlsConnection


def _session(allow_private: bool) -> requests.Session:
    session = requests.Session()
    # A proxy from the environment would make the connection for us, unchecked.
    session.trust_env = False
    if not allow_private:
        adapter = HTTPAdapter()
        adapter.poolmanager.pool_classes_by_scheme = {"http": _PublicPool, "https": _PublicTlsPool}
        session.mount("http://", adapter)
        session.mount("https://", adapter)
    return session


def send_json(
    method: str, url: str, body: bytes, *, allow_private: bool, headers: Mapping[str, str] | None = None
) -> Answer:
    check_url(url, allow_private=allow_private)
    try:
        with (
            _session(allow_private) as session,
            session.request(
                method,
                url,
                data=body,
                headers={"Content-Type": "application/json", "User-Agent": "Dicefight", **(headers or {})},
                timeout=TIMEOUT_SECONDS,
                allow_redirects=False,
                stream=True,
            ) as response,
        ):
            said = _read_start(response)
            fields = _fields_in(said)
            # Its type says nothing, since small servers call everything HTML.
            is_web_page = said.removeprefix(BOM_UTF8).lstrip().startswith(b"<")
            return Answer(response.status_code, fields, _retry_after(fields, response.headers), is_web_page)
    except PrivateAddressError:
        raise
    except (OSError, ValueError) as error:
        raise UnreachableError(f"{urlsplit(url).hostname} did not answer ({type(error).__name__}).") from None


def _read_start(response: requests.Response) -> bytes:
    body = b""
    for chunk in response.iter_content(_MAX_ANSWER_BYTES):
        body += chunk
        if len(body) > _MAX_ANSWER_BYTES:
            break
    return body


def _fields_in(body: bytes) -> dict[str, Any]:
    try:
        return msgspec.json.decode(body, type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return {}


def _retry_after(fields: dict[str, Any], headers: Mapping[str, str]) -> float | None:
    try:
        wait = float(fields.get("retry_after", headers.get("Retry-After", "")))
    except (TypeError, ValueError):
        return None
    return min(max(wait, 0.0), _MAX_WAIT_SECONDS) if isfinite(wait) else None
