"""Reads what NWNX_WebHook posts. It pastes the text into a JSON frame unescaped, so it is rarely JSON."""

import uuid
from contextlib import suppress

import msgspec
import regex

from ingest.live.events import Event, Posted
from parser.errors import InputError

_OPENING = '{"text": "'
_BEFORE_NAME = '", "username": "'
_CLOSINGS = ('", "mrkdwn": false}', '"}')
_MAX_NAME = 200

# The plugin widens each byte as Latin-1, but the game writes cp1252: 0x92 is an apostrophe.
_CP1252 = {byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0xA0)}
_COLOUR = regex.compile(r"<c...>|</c>", regex.DOTALL)


class _SlackMessage(msgspec.Struct):
    text: str
    username: str = ""


def read_nwnx(body: bytes) -> Event:
    """The plugin sends no id and no time, so every call is a new message, placed by its arrival."""
    try:
        raw = body.decode("utf-8")
    except UnicodeDecodeError:
        raw = body.decode("latin-1")
    text, name = (_COLOUR.sub("", part).translate(_CP1252) for part in _text_and_name(raw.strip()))
    return Event("message.created", Posted(id=uuid.uuid4().hex, author=name[:_MAX_NAME], text=text))


def _text_and_name(raw: str) -> tuple[str, str]:
    # A script may build proper JSON itself. Then the escapes are real, and the frame below would keep them.
    with suppress(msgspec.DecodeError, RecursionError):
        message = msgspec.json.decode(raw, type=_SlackMessage)
        return message.text, message.username
    for closing in _CLOSINGS:
        if raw.startswith(_OPENING) and raw.endswith(closing):
            inside = raw[len(_OPENING) : -len(closing)]
            # The last name is the plugin's; an earlier one was typed by the player.
            text, found, name = inside.rpartition(_BEFORE_NAME)
            return (text, name) if found else (inside, "")
    raise InputError('The body is not what NWNX_WebHook sends: {"text": "…", "username": "…"}.')
