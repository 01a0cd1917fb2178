"""Turns Discord's messages into events, worded as an export of the same channel would word them."""

from collections.abc import Iterable, Iterator

import discord

from ingest.live.events import MAX_TEXT, Event, EventType, Posted
from ingest.notices.wording import SENDER
from parser.dice.mentions import name_mentions
from parser.formats.discord_json import message_text


def _texts_in(components: Iterable[discord.Component]) -> Iterator[str]:
    """A message that is laid out in components has all its words there, and no content."""
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        elif isinstance(component, discord.Container | discord.SectionComponent):
            yield from _texts_in(component.children)


class Translator:
    def __init__(self) -> None:
        self._nicknames: dict[int, str] = {}

    async def events(self, message: discord.Message, kind: EventType = "message.created") -> list[Event]:
        """Nothing for Discord's own notices (pins, joins) or for Dicefight's."""
        command = message.interaction_metadata
        # An answer to a slash command also comes through a webhook: the application's own.
        proxy = message.webhook_id not in (None, message.application_id) and command is None
        if message.is_system() or (proxy and message.author.name == SENDER):
            return []
        guild = message.guild
        author = message.author.name if proxy else await self._name(guild, message.author)
        names = {str(user.id): await self._name(guild, user) for user in message.mentions}
        # A link's preview is added by Discord a moment later, and would look like an edit.
        embeds = [embed.to_dict() for embed in message.embeds if embed.type == "rich"]
        # The library leaves the attribute out where Discord does.
        laid_out = _texts_in(getattr(message, "components", ()))
        content = "\n".join(filter(None, [message.content, *laid_out]))
        bot = message.author.bot and not proxy
        text = message_text(content, embeds, app=proxy or bot, bot=bot)
        # A forward refers to its original as a reply does. Its snapshot is another's words, and is not read.
        reply = None if message.message_snapshots else message.reference
        posted = Posted(
            id=str(message.id),
            author=author,
            text=name_mentions(text, names)[:MAX_TEXT],
            sent_at=message.created_at,
            seq=message.id,
            account=message.author.name if message.author.name != author else None,
            reply_to=str(reply.message_id) if reply and reply.message_id else None,
            edited_at=message.edited_at,
            bot=None if proxy else message.author.bot,
            asked_by=await self._name(guild, command.user) if command else None,
            proxy=proxy,
        )
        return [Event(kind, posted)]

    async def _name(self, guild: discord.Guild | None, user: discord.User | discord.Member) -> str:
        """The name shown in the server. Fetched history leaves nicknames out, so they are looked up."""
        if isinstance(user, discord.Member):
            self._nicknames[user.id] = user.display_name
        elif guild and user.id not in self._nicknames:
            try:
                self._nicknames[user.id] = (await guild.fetch_member(user.id)).display_name
            except discord.NotFound:
                self._nicknames[user.id] = user.display_name
        return self._nicknames.get(user.id, user.display_name)
