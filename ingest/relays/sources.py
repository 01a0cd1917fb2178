"""The two chats that a relay can watch, and what each needs to know."""

import base64
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import regex
from msgspec import Struct

from ingest.relays.forwarding import Source
from parser.errors import InputError

# View Channel and Read Message History.
DISCORD_PERMISSIONS = 1 << 10 | 1 << 16

_CHANNEL_ID = regex.compile(r"(?:https://[\w.]+/channels/\d+/|<#)?(\d{15,20})(?:/\d+|>)?", regex.ASCII)


class NwnRelay(Struct, frozen=True, tag="nwn"):
    folder: str
    # Unix time at which it was turned on again. What was said while it was off is not read.
    since: float = 0.0


class DiscordRelay(Struct, frozen=True, tag="discord"):
    token: str
    channels: list[int]
    since: float = 0.0


RelaySettings = NwnRelay | DiscordRelay


def kind_of(settings: RelaySettings) -> str:
    return "nwn" if isinstance(settings, NwnRelay) else "discord"


def bot_token(typed: str) -> str:
    token = typed.strip().removeprefix("Bot ")
    if not regex.fullmatch(r"[\w.-]+", token, regex.ASCII):
        raise InputError("Paste the bot's token, from the Bot page of its application.")
    return token


def discord_relay(token: str, channels: str) -> DiscordRelay:
    """`channels` holds ids or links, as Discord's Copy Channel ID and Copy Link give them."""
    token = bot_token(token)
    found = [_CHANNEL_ID.fullmatch(word) for word in channels.replace(",", " ").split()]
    if not found or not all(found):
        raise InputError("Name each Discord channel by its link or ID: right-click it and choose Copy Link.")
    return DiscordRelay(token, list(dict.fromkeys(int(match[1]) for match in found if match)))


def source_for(settings: RelaySettings) -> Source:
    if isinstance(settings, NwnRelay):
        from ingest.relays.nwn import follow_logs

        return partial(follow_logs, Path(settings.folder), since=settings.since)
    if find_spec("discord") is None:
        raise InputError('The Discord relay needs Dicefight to be installed with its "discord" extra.')
    from ingest.relays.discord_bot import follow_discord

    return partial(follow_discord, settings.token, settings.channels, since=settings.since)


def bot_id(token: str) -> str | None:
    """A token begins with its bot's id in base64, which is all that an invite link needs."""
    try:
        decoded = base64.urlsafe_b64decode(token.partition(".")[0] + "==").decode("ascii")
    except ValueError:
        return None
    return decoded if decoded.isdigit() else None
