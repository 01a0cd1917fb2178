"""DiscordChatExporter's JSON. Older exports lack keys, so nearly everything is optional."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Struct

from parser.dice.mentions import name_mentions
from parser.errors import InputError
from parser.formats.clock import iso_seconds, read_stamp, set_times
from parser.formats.discord import merge_proxies, oldest_first
from parser.formats.discord_embeds import Embed, with_own_embeds
from parser.formats.drafts import Draft, Keys, Transcript
from parser.limits import check_line_count

# Discord's own notices: pins, joins, calls. The exporter gives a number for types that it has no name for.
_NOTICES = ("recipient", "call", "channel", "guildmember", "threadcreated")
_SPOKEN_NUMBERS = ("0", "19", "20", "23")
# A forward refers to its original as a reply does, but answers nobody.
_FORWARD = ("Forward", 1)


class _User(Struct, rename="camel", gc=False):
    id: str | int | None = None
    name: str | None = None
    nickname: str | None = None
    discriminator: str | int | None = None
    is_bot: bool | None = None

    @property
    def shown(self) -> str | None:
        # All of a proxy bot's characters share one id, so the export may give one the nickname of another.
        name = (self.name or self.nickname) if self.is_bot else (self.nickname or self.name)
        return name and name.strip()


class _Part(Struct, gc=False):
    """An embed's author, field or footer."""

    name: str | None = None
    value: str | None = None
    text: str | None = None


class _Embed(Struct):
    author: _Part | None = None
    title: str | None = None
    url: str | None = None
    description: str | None = None
    fields: list[_Part] | None = None
    footer: _Part | None = None

    def read(self) -> Embed:
        fields = [line for field in self.fields or () for line in (field.name, field.value)]
        author, footer = self.author or _Part(), self.footer or _Part()
        parts = [author.name, self.title, self.description, *fields, footer.text]
        return Embed([part for part in parts if part], self.url or "")


class _Link(Struct, rename="camel", gc=False):
    """A reply's reference or a command's interaction."""

    type: str | int | None = None
    message_id: str | int | None = None
    user: _User | None = None


class _Message(Struct, rename="camel", gc=False):
    author: _User
    id: str | int | None = None
    type: str | int | None = None
    timestamp: str | None = None
    timestamp_edited: str | None = None
    content: str | None = None
    embeds: list[_Embed] | None = None
    mentions: list[_User] | None = None
    reference: _Link | None = None
    interaction: _Link | None = None


class _Export(Struct):
    messages: list[_Message]


_DECODER = msgspec.json.Decoder(_Export | list[_Message])


def read(text: str) -> Transcript:
    messages = _decode(_unwrapped(text))
    check_line_count(len(messages))
    names = {
        str(user.id): name
        for message in messages
        for user in (message.author, *(message.mentions or ()))
        if (name := user.shown)
    }
    keys = Keys()
    drafts = [_draft(position, message, names, keys) for position, message in enumerate(messages, 1)]
    if all(draft.time is None for draft in drafts):
        set_times(drafts, [read_stamp(message.timestamp or "") for message in messages])
    return Transcript(merge_proxies(oldest_first(drafts)))


def message_text(
    content: str, embeds: Sequence[Mapping[str, object]], *, app: bool = True, bot: bool = True
) -> str:
    """A live message worded as an exported one. The embeds are in the shape of Discord's own API."""
    return _with_embeds(content, msgspec.convert(embeds, list[_Embed]), app, bot)


def _with_embeds(content: str, embeds: list[_Embed] | None, app: bool | None, bot: bool) -> str:
    if embeds:
        content = with_own_embeds(content, [embed.read() for embed in embeds], app=app, bot=bot)
    return content.replace("\r\n", "\n").strip()


def _unwrapped(text: str) -> str:
    """The export without a title above it or a code fence around it."""
    if not text[:2000].lstrip().startswith(("{", "[")):
        text = text[text.find("\n{") + 1 :].rstrip().removesuffix("```")
    return text


def _decode(text: str) -> list[_Message]:
    try:
        export = _DECODER.decode(text)
    except msgspec.ValidationError as error:
        raise InputError(f"The file is JSON but not a DiscordChatExporter export: {error}.") from None
    except msgspec.DecodeError as error:
        if "truncated" in str(error):
            raise InputError("The JSON export is cut off before its end; export the channel again.") from None
        raise InputError(f"The JSON export is damaged: {error}.") from None
    except RecursionError:
        raise InputError("The file is JSON nested too deeply to be a Discord export.") from None
    messages: list[_Message] = export.messages if isinstance(export, _Export) else export
    return messages


def _draft(position: int, message: _Message, names: dict[str, str], keys: Keys) -> Draft:
    author = message.author
    # A webhook's number is 0000; a bot with an account has a real one.
    bot = bool(author.is_bot and str(author.discriminator or "").strip("0"))
    text = name_mentions(_with_embeds(message.content or "", message.embeds, author.is_bot, bot), names)
    kind = str(message.type or 0).lower()
    spoken = kind in _SPOKEN_NUMBERS if kind.isdecimal() else not kind.startswith(_NOTICES)
    draft = Draft(position, (author.shown or "Unknown") if spoken else None, text)
    draft.key = (
        keys.of_id(str(message.id)) if message.id else keys.of_text(f"{author.name}{message.timestamp}")
    )
    draft.time = iso_seconds(message.timestamp or "")
    draft.edited = bool(message.timestamp_edited)
    draft.app, draft.bot = author.is_bot, bot
    if author.name != draft.speaker and spoken:
        draft.account = author.name
    if message.reference and message.reference.message_id and message.reference.type not in _FORWARD:
        draft.reply_to = str(message.reference.message_id)
    draft.asked_by = _asker(message, names, replies=bool(draft.reply_to))
    return draft


def _asker(message: _Message, names: dict[str, str], replies: bool) -> str | None:
    if message.interaction and (user := message.interaction.user):
        return names.get(str(user.id), user.shown) if user.id else user.shown
    return message.mentions[0].shown if message.author.is_bot and replies and message.mentions else None
