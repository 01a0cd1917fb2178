"""A bot that listens to chosen Discord channels and their public threads. Needs the `discord` extra."""

import asyncio
import threading
import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import aiohttp
import discord
import msgspec

from ingest.live.events import Event, Posted
from ingest.relays.discord_messages import Translator
from ingest.relays.discord_sessions import Sessions, TooSoonError
from ingest.relays.forwarding import (
    FIRST_WAIT_SECONDS,
    LONGEST_WAIT_SECONDS,
    LOOK_BACK_SECONDS,
    Say,
    only_news,
)
from ingest.relays.spool import Spool
from parser.errors import InputError

# After a disconnect, this many of each channel's last messages are checked for edits and deletions.
REMEMBERED = 50
# How often the chosen channels are looked at again, for a change of access that no event tells of.
RECHECK_SECONDS = 60.0
# The Gateway's closing codes after which Discord says not to connect again.
_BAD_TOKEN, _HOPELESS = 4004, (4010, 4011, 4012, 4013)

_Place = discord.TextChannel | discord.Thread | discord.VoiceChannel


class _Listener(discord.Client):
    def __init__(self, chosen: Collection[int], spool: Spool, say: Say, since: float) -> None:
        intents = discord.Intents(guilds=True, guild_messages=True, message_content=True)
        super().__init__(intents=intents, max_messages=None, chunk_guilds_at_startup=False)
        self._chosen = chosen
        self._spool = spool
        self._say = say
        self._since = discord.utils.time_snowflake(datetime.fromtimestamp(since, UTC)) if since else 0
        self._translator = Translator()
        # Events wait their turn behind a catch-up, so a bookmark never jumps over a gap.
        self._turn = asyncio.Lock()
        self._gave_up = self._is_connected = False
        # The chosen channels that have been read up to the present in this session.
        self._caught_up: set[int] = set()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        Sessions(self._spool).begin()

    async def on_connect(self) -> None:
        """A new session. Discord replays nothing of what it missed, unlike a resumed one."""
        async with self._turn:
            self._translator, self._caught_up, self._is_connected = Translator(), set(), True
            await self._look_at_channels()

    async def on_resumed(self) -> None:
        self._is_connected = True
        await self.on_access_change()

    async def on_disconnect(self) -> None:
        self._is_connected = False
        if not self.is_closed():
            self._say("The connection to Discord is lost. Trying again.")

    async def on_access_change(self, *_: object) -> None:
        async with self._turn:
            await self._look_at_channels()

    # The bot is invited or thrown out, or what it may see has changed.
    on_guild_join = on_guild_remove = on_guild_available = on_guild_role_update = on_access_change
    on_guild_channel_update = on_guild_channel_delete = on_raw_thread_delete = on_access_change

    async def _look_at_channels(self) -> None:
        news = [await self._catch_up_on(channel_id) for channel_id in self._chosen if self._is_connected]
        if self._is_connected:
            self._say(" ".join(news))

    async def on_message(self, message: discord.Message) -> None:
        async with self._turn:
            if not await self._is_followed(message.channel.id):
                return
            behind = set(self._chosen) - self._caught_up
            if behind & {message.channel.id, getattr(message.channel, "parent_id", None)}:
                await self._look_at_channels()
                if message.id in self._recent(message.channel.id):
                    return
            self._keep(message.channel.id, await self._translator.events(message), seen=[message.id])

    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        async with self._turn:
            if await self._is_followed(edit.channel_id):
                self._keep(edit.channel_id, await self._translator.events(edit.message, "message.updated"))

    async def on_raw_message_delete(self, deletion: discord.RawMessageDeleteEvent) -> None:
        async with self._turn:
            if await self._is_followed(deletion.channel_id):
                self._keep_deletions(deletion.channel_id, [deletion.message_id])

    async def on_raw_bulk_message_delete(self, purge: discord.RawBulkMessageDeleteEvent) -> None:
        """Only a moderator or a bot can make one, so it is no player's doing."""
        async with self._turn:
            if await self._is_followed(purge.channel_id):
                self._note_gone(purge.channel_id, purge.message_ids)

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
            if not isinstance(channel, _Place | discord.ForumChannel):
                return f"{channel_id} is not a text channel, forum or thread."
            if channel_id not in self._caught_up:
                await self._read_with_threads(channel)
        except discord.NotFound:
            self._caught_up.discard(channel_id)
            return f"Discord has no channel {channel_id}: copy its ID again."
        except discord.Forbidden:
            self._caught_up.discard(channel_id)
            return (
                f"The bot cannot read channel {channel_id}: invite it to the server, "
                "and allow View Channel and Read Message History."
            )
        self._caught_up.add(channel_id)
        return f"Listening to #{channel.name}."

    async def _read_with_threads(self, channel: _Place | discord.ForumChannel) -> None:
        if isinstance(channel, _Place):
            await self._read_history(channel)
        if isinstance(channel, discord.TextChannel | discord.ForumChannel):
            threads = await channel.guild.active_threads()
            threads += [thread async for thread in channel.archived_threads(limit=25)]
            for thread in threads:
                if thread.parent_id == channel.id and not thread.is_private():
                    await self._read_history(thread)

    async def _read_history(self, place: _Place) -> None:
        known = [message_id for message_id in self._recent(place.id) if message_id > self._since]
        after = discord.Object(known[0] - 1 if known else max(self._first_start(), self._since))
        messages = [message async for message in place.history(limit=None, after=after, oldest_first=True)]
        missing = set(known) - {message.id for message in messages} - set(self._ids(f"{place.id} gone"))
        # Without Read Message History the answer is empty, and that must not pass for deletions.
        if messages and len(missing) == 1:
            self._keep_deletions(place.id, missing)
        elif messages and missing:
            # Nothing shows who deleted them, and several at once may be a moderator's purge.
            self._note_gone(place.id, missing)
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
        return self._ids(str(channel_id))

    def _ids(self, bookmark: str) -> list[int]:
        return msgspec.json.decode(self._spool.bookmark(bookmark) or "[]", type=list[int])

    def _keep(self, channel_id: int, events: list[Event], seen: Iterable[int] = ()) -> None:
        if self._gave_up:
            return
        recent = sorted({*self._recent(channel_id), *seen})[-REMEMBERED:]
        self._spool.add(events, {str(channel_id): msgspec.json.encode(recent).decode()})

    def _keep_deletions(self, channel_id: int, ids: Collection[int]) -> None:
        self._keep(channel_id, [Event("message.deleted", Posted(id=str(id))) for id in ids])
        self._note_gone(channel_id, ids)

    def _note_gone(self, channel_id: int, ids: Collection[int]) -> None:
        """So that a later catch-up does not take their absence for news."""
        if not self._gave_up:
            bookmark = f"{channel_id} gone"
            gone = sorted({*self._ids(bookmark), *ids}.intersection(self._recent(channel_id)))
            self._spool.add([], {bookmark: msgspec.json.encode(gone).decode()})


async def _listen(listener: _Listener, token: str, stop: threading.Event) -> None:
    async with listener:
        session = asyncio.create_task(listener.start(token))
        checked_at = time.monotonic()
        while not stop.is_set() and not session.done():
            await asyncio.wait([session], timeout=0.2)
            if time.monotonic() - checked_at > RECHECK_SECONDS:
                checked_at = time.monotonic()
                listener.dispatch("access_change")
        if session.done():
            session.result()
        session.cancel()


def follow_discord(
    token: str, chosen: Collection[int], spool: Spool, stop: threading.Event, say: Say, since: float = 0.0
) -> None:
    # Voice is never used, so its missing libraries are not worth a warning.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    wait, say = FIRST_WAIT_SECONDS, only_news(say)
    while not stop.is_set():
        if pause := Sessions(spool).seconds_to_wait():
            say("The connection to Discord keeps failing. Trying again every five minutes.")
            stop.wait(pause)
            continue
        try:
            asyncio.run(_listen(_Listener(chosen, spool, say, since), token, stop))
            if not stop.is_set():
                say("The bot ran into a fault, which the program's output shows. Trying again.")
        except TooSoonError:
            continue
        except (OSError, aiohttp.ClientError, discord.DiscordException) as error:
            if lasting := _only_a_dm_can_mend(error):
                raise InputError(lasting) from None
            say(f"Discord cannot be reached ({type(error).__name__}). Trying again.")
        stop.wait(wait)
        wait = min(wait * 2, LONGEST_WAIT_SECONDS)


def _only_a_dm_can_mend(error: Exception) -> str | None:
    code = error.code if isinstance(error, discord.ConnectionClosed) else None
    if isinstance(error, discord.LoginFailure) or code == _BAD_TOKEN:
        return "Discord refused the bot's token: reset it and paste the new one."
    if isinstance(error, discord.PrivilegedIntentsRequired):
        return "Discord would send the messages empty: turn on Message Content Intent on the bot's page."
    return f"Discord will not take this bot (code {code}); upgrade Dicefight." if code in _HOPELESS else None
