"""What Discord asks of a webhook's address and of whoever calls it."""

from functools import cache
from importlib.metadata import version
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import regex

from parser.errors import InputError

# An address as Discord copies it names no version, and so gets a deprecated one.
_UNVERSIONED = regex.compile(
    r"\A(https://(?:\w+\.)?discord(?:app)?\.com/api)(?=/webhooks/)", regex.IGNORECASE
)
# A link to a post ends with its id, after the server's or the forum's. A link to a message has one more.
_THREAD = regex.compile(
    r"(?:https://[\w.]+/channels/\d+/(?:\d+/threads/)?|<#)?(\d{15,20})(?:/\d+|>)?/?", regex.ASCII
)


def with_api_version(url: str) -> str:
    return _UNVERSIONED.sub(r"\1/v10", url)


def in_thread(url: str, thread: str) -> str:
    """The address that posts into a thread or forum post, given by its link or id."""
    found = _THREAD.fullmatch(thread)
    if found is None:
        raise InputError("Name the thread or post by its link: right-click it and choose Copy Link.")
    address, _, query = url.partition("#")[0].partition("?")
    return f"{address}?{urlencode(dict(parse_qsl(query)) | {'thread_id': found[1]})}"


def thread_of(url: str) -> str | None:
    return dict(parse_qsl(urlsplit(url).query)).get("thread_id")


@cache
def user_agent(site: str) -> str:
    return f"DiscordBot ({quote(site, safe=':/[]')}, {version('dicefight')})"
