"""The webhook's body: a message was created, edited or deleted. Every way in ends as one of these."""

from datetime import UTC, datetime
from typing import Annotated, Literal, cast

import msgspec
import regex
from msgspec import Meta, Struct
from msgspec.structs import replace

from parser.errors import InputError
from parser.formats.tells import teller
from parser.messages import Channel

# A Discord message holds 4,000 characters and its embeds 6,000 more.
MAX_TEXT = 10_000
MAX_BODY_BYTES = 128 * 1024

EventType = Literal["message.created", "message.updated", "message.deleted"]
_Number = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
_Id = Annotated[str, Meta(min_length=1, max_length=200)] | _Number
_Name = Annotated[str, Meta(max_length=200)]

_CHANNEL_TAG = regex.compile(r"\s*\[(talk|party|whisper|shout|tell|dm)\] ?", regex.IGNORECASE)


class TooLongError(InputError):
    pass


class Posted(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: _Id
    # Empty on the game's own lines, such as a private roll.
    author: _Name | None = None
    text: str | None = None
    sent_at: datetime | None = None
    seq: _Number | None = None
    account: _Name | _Number | None = None
    reply_to: _Id | None = None
    channel: Channel | None = None
    edited_at: datetime | None = None
    # True for a dice bot or other tool, and False for a person.
    bot: bool | None = None
    # Whose slash command a bot is answering.
    asked_by: _Name | None = None
    # Reposted under a character's name by a proxy bot.
    proxy: bool = False
    # Sent long after it was written, so that a question in it is no longer waiting for its answer.
    read_back: bool = False


class Event(Struct, frozen=True):
    type: EventType
    data: Posted


_decoder = msgspec.json.Decoder(Event)


def read_event(body: bytes) -> Event:
    try:
        event = _decoder.decode(body)
    except msgspec.ValidationError as error:
        raise InputError(f"The body is not a message event: {error}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise InputError("The body is not JSON in UTF-8.") from None
    if event.type != "message.deleted" and event.data.text is None:
        raise InputError(f"A {event.type} event needs `data.text`.")
    if event.type == "message.created" and event.data.author is None:
        raise InputError("A message.created event needs `data.author`.")
    return event


def tidy(event: Event) -> Event:
    """The event as it may be stored: a leading `[Party]` becomes the channel, and a Tell loses its text."""
    posted = event.data
    text, channel = posted.text, posted.channel
    if text and len(text) > MAX_TEXT:
        raise TooLongError(f"A message may hold {MAX_TEXT:,} characters; this one has {len(text):,}.")
    if text and (tag := _CHANNEL_TAG.match(text)):
        tagged = cast("Channel", tag[1].lower())
        if channel is None or tagged == "tell":
            text, channel = text[tag.end() :], tagged
    if text and posted.channel is None and teller(f"Someone: {text}") is not None:
        channel = "tell"
    if channel == "tell":
        text = ""
    return Event(
        event.type,
        replace(
            posted,
            id=_storable(posted.id),
            author=posted.author and _storable(posted.author).strip(),
            text=text and _storable(text),
            channel=channel,
            account=_storable(posted.account) if posted.account else None,
            reply_to=None if posted.reply_to is None else _storable(posted.reply_to),
        ),
    )


def _storable(value: str | int) -> str:
    # PostgreSQL refuses NUL in text.
    return str(value).replace("\0", "")


def seconds(moment: datetime) -> float:
    """A time without a zone is read as UTC."""
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
