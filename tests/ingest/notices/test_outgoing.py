"""The address checks are tested without connecting; the only connections go to a listener on loopback."""

import socket
from ipaddress import ip_address

import pytest

from ingest.notices import outgoing
from ingest.notices.outgoing import (
    PrivateAddressError,
    UnreachableError,
    check_url,
    is_public,
    public_addresses,
    send_json,
)
from parser.errors import InputError
from tests.ingest.notices.listener import Listener


def resolve_to(monkeypatch, *addresses):
    def getaddrinfo(host, port, *_, **__):
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (address, port)) for address in addresses]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1"),
        *("224.0.0.1", "255.255.255.255", "::", "::1", "fe80::1", "fd00::1", "fec0::1", "ff02::1"),
        *("::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::"),
    ],
)
def test_private_addresses(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::93.184.216.34"])
def test_public_addresses(address):
    assert is_public(address)


@pytest.mark.parametrize(
    "host",
    ["localhost", "LOCALHOST.", "a.localhost", "127.1", "0x7f000001", "2130706433", "[::1]", "a@10.0.0.1"],
)
def test_a_plainly_private_host_is_refused_unless_allowed(host):
    with pytest.raises(PrivateAddressError):
        check_url(f"http://{host}/hook", allow_private=False)
    check_url(f"http://{host}/hook", allow_private=True)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "chat.test/hook",
        "file:///hook",
        "http://",
        "http://a:x/",
        "http://[",
        "http://a/\n",
        "http://a\\@b",
    ],
)
def test_what_is_no_web_address(url):
    with pytest.raises(InputError, match="whole web address"):
        check_url(url, allow_private=True)


def test_one_private_answer_among_public_ones_is_enough(monkeypatch):
    resolve_to(monkeypatch, "93.184.216.34", "10.0.0.1")
    with pytest.raises(PrivateAddressError):
        public_addresses("chat.test", 443)


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_name_that_leads_to_loopback_is_never_connected_to(monkeypatch, scheme):
    with Listener() as listener:
        resolve_to(monkeypatch, "127.0.0.1")
        with pytest.raises(PrivateAddressError):
            send_json("POST", f"{scheme}://chat.test:{listener.port}/", b"{}", allow_private=False)
        assert listener.received == []


def test_the_connection_goes_to_the_address_that_was_checked(monkeypatch):
    looked_up, real = [], socket.getaddrinfo

    def getaddrinfo(host, *rest, **more):
        looked_up.append(host)
        return real("127.0.0.1", *rest, **more)

    with Listener() as listener:
        monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
        monkeypatch.setattr(outgoing, "is_public", lambda address: ip_address(address).is_loopback)
        assert send_json("POST", f"http://chat.test:{listener.port}/", b"{}", allow_private=False).ok
    assert looked_up == ["chat.test", "127.0.0.1"]
    assert listener.received[0][1]["Host"] == f"chat.test:{listener.port}"


def test_neither_a_redirect_nor_a_proxy_is_followed(monkeypatch):
    with Listener() as other, Listener(lambda *_: (307, {"Location": other.url}, b"")) as listener:
        monkeypatch.setenv("http_proxy", other.url)
        monkeypatch.setenv("no_proxy", "")
        assert send_json("POST", listener.url, b"{}", allow_private=True).status == 307
    assert other.received == []


@pytest.mark.parametrize(
    ("headers", "body", "wait"),
    [
        ({"Retry-After": "2"}, b'{"retry_after": 1.25}', 1.25),
        ({"Retry-After": "2"}, b"busy", 2),
        ({"Retry-After": "nan"}, b"[]", None),
        ({}, b'{"retry_after": 1e12}', 3600),
        ({}, b'{"retry_after": 1, "more": "' + b"x" * 200_000 + b'"}', None),
    ],
    ids=["body", "header", "nonsense", "for-ever", "too-long"],
)
def test_how_long_to_wait(headers, body, wait):
    with Listener(lambda *_: (429, headers, body)) as listener:
        assert send_json("POST", listener.url, b"{}", allow_private=True).retry_after == wait


def test_a_failure_does_not_repeat_the_secret_path():
    with Listener() as listener:
        pass
    with pytest.raises(UnreachableError) as failure:
        send_json("POST", f"{listener.url}/webhooks/1/s3cret", b"{}", allow_private=True)
    assert "s3cret" not in str(failure.value)
    assert failure.value.__suppress_context__
