"""A bot that listens to chosen Discord channels and their public threads. Needs the `discord` extra."""

import asyncio
import threading
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import aiohttp
import discord
import msgspec

from ingest.live.events import Event, Posted
from ingest.relays.discord_messages import Translator
from ingest.relays.forwarding import FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS, LOOK_BACK_SECONDS, Say
from ingest.relays.spool import Spool
from parser.errors import InputError

# After a disconnect, this many of each channel's last messages are checked for edits and deletions.
REMEMBERED = 50

_Place = discord.TextChannel | discord.Thread | discord.VoiceChannel


class _Listener(discord.Client):
    def __init__(self, chosen: Collection[int], spool: Spool, say: Say) -> None:
        intents = discord.Intents(guilds=True, guild_messages=True, message_content=True)
        super().__init__(intents=intents, max_messages=None, chunk_guilds_at_startup=False)
        self._chosen = chosen
        self._spool = spool
        self._say = say
        self._translator = Translator()
        # Events wait their turn behind a catch-up, so a bookmark never jumps over a gap.
        self._turn = asyncio.Lock()
        self._gave_up = False

    async def on_connect(self) -> None:
        """A new session. Discord replays nothing of what it missed, unlike a resumed one."""
        async with self._turn:
            self._translator = Translator()
            news = [await self._catch_up_on(channel_id) for channel_id in self._chosen]
            self._say(" ".join(news))

    async def on_message(self, message: discord.Message) -> None:
        async with self._turn:
            if await self._is_followed(message.channel.id):
                self._keep(message.channel.id, await self._translator.events(message), seen=[message.id])

    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        async with self._turn:
            if await self._is_followed(edit.channel_id):
                self._keep(edit.channel_id, await self._translator.events(edit.message, "message.updated"))

    async def on_raw_message_delete(self, deletion: discord.RawMessageDeleteEvent) -> None:
        async with self._turn:
            if await self._is_followed(deletion.channel_id):
                self._keep_deletions(deletion.channel_id, [deletion.message_id])

    # Bulk deletions are left out: only a moderator or a bot can make one, so it is no player's doing.

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        """Starting over makes the catch-up fetch whatever this event held."""
        await super().on_error(event_method)
        self._gave_up = True
        await self.close()

    async def _is_followed(self, channel_id: int) -> bool:
        if channel_id in self._chosen:
            return True
        place = self.get_channel(channel_id)
        if place is None:
            with suppress(discord.NotFound, discord.Forbidden):
                place = await self.fetch_channel(channel_id)
        return (
            isinstance(place, discord.Thread) and place.parent_id in self._chosen and not place.is_private()
        )

    async def _catch_up_on(self, channel_id: int) -> str:
        try:
            channel = await self.fetch_channel(channel_id)
            if isinstance(channel, _Place):
                await self._read_history(channel)
            elif not isinstance(channel, discord.ForumChannel):
                return f"{channel_id} is not a text channel, forum or thread."
            if isinstance(channel, discord.TextChannel | discord.ForumChannel):
                threads = await channel.guild.active_threads()
                threads += [thread async for thread in channel.archived_threads(limit=25)]
                for thread in threads:
                    if thread.parent_id == channel_id and not thread.is_private():
                        await self._read_history(thread)
        except discord.NotFound:
            return f"Discord has no channel {channel_id}: copy its ID again."
        except discord.Forbidden:
            return f"The bot cannot read channel {channel_id}: allow View Channel and Read Message History."
        return f"Listening to #{channel.name}."

    async def _read_history(self, place: _Place) -> None:
        known = self._recent(place.id)
        after = discord.Object(known[0] - 1 if known else self._first_start())
        messages = [message async for message in place.history(limit=None, after=after, oldest_first=True)]
        # Without Read Message History the answer is empty, and that must not pass for deletions.
        if messages:
            self._keep_deletions(place.id, sorted(set(known) - {message.id for message in messages}))
        for message in messages:
            if message.edited_at or message.id not in known:
                self._keep(place.id, await self._translator.events(message), seen=[message.id])

    def _first_start(self) -> int:
        if (start := self._spool.bookmark("start")) is None:
            start = str(
                discord.utils.time_snowflake(datetime.now(UTC) - timedelta(seconds=LOOK_BACK_SECONDS))
            )
            self._spool.add([], {"start": start})
        return int(start)

    def _recent(self, channel_id: int) -> list[int]:
        return msgspec.json.decode(self._spool.bookmark(str(channel_id)) or "[]", type=list[int])

    def _keep(self, channel_id: int, events: list[Event], seen: Iterable[int] = ()) -> None:
        if self._gave_up:
            return
        recent = sorted({*self._recent(channel_id), *seen})[-REMEMBERED:]
        self._spool.add(events, {str(channel_id): msgspec.json.encode(recent).decode()})

    def _keep_deletions(self, channel_id: int, ids: Iterable[int]) -> None:
        self._keep(channel_id, [Event("message.deleted", Posted(id=str(id))) for id in ids])


async def _listen(listener: _Listener, token: str, stop: threading.Event) -> None:
    async with listener:
        session = asyncio.create_task(listener.start(token))
        while not stop.is_set() and not session.done():
            await asyncio.wait([session], timeout=0.2)
        if session.done():
            session.result()
        session.cancel()


def follow_discord(
    token: str, chosen: Collection[int], spool: Spool, stop: threading.Event, say: Say
) -> None:
    # Voice is never used, so its missing libraries are not worth a warning.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    wait = FIRST_WAIT_SECONDS
    while not stop.is_set():
        try:
            asyncio.run(_listen(_Listener(chosen, spool, say), token, stop))
        except discord.LoginFailure:
            raise InputError("Discord refused the bot's token: reset it and paste the new one.") from None
        except discord.PrivilegedIntentsRequired:
            raise InputError(
                "Discord would send the messages empty: turn on Message Content Intent on the bot's page."
            ) from None
        except (OSError, aiohttp.ClientError, discord.DiscordException) as error:
            say(f"Discord cannot be reached ({type(error).__name__}). Trying again.")
        stop.wait(wait)
        wait = min(wait * 2, LONGEST_WAIT_SECONDS)
