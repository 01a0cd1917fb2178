"""Stored histories as the log that the engine judges."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from ingest.live.history import History, Position, read_history
from parser.errors import InputError
from parser.formats.discord import merge_proxies
from parser.formats.drafts import Draft
from parser.messages import Message
from parser.reading import attach_rolls

_REPOST_REACH = 3
_REPOST_SECONDS = 10


@dataclass(frozen=True)
class Transcript:
    messages: list[Message]
    # By key: the place before which the channel may be cut without parting a repost from its original.
    starts: dict[str, Position]


def transcribe(rows: Sequence[tuple[Position, bytes]], first_line: int) -> Transcript:
    stored = [(position, history) for position, body in rows if (history := read_history(body)).is_known]
    histories = {str(history.posted.id): history for _, history in stored}
    drafts = [_draft(position, history) for position, history in stored]
    kept = merge_proxies(_note_reposts(drafts, histories))

    # A sender that knows only the minute gives every message a whole one, which says nothing of seconds.
    time_step = 1 if any(position[0] % 60 for position, _ in stored) else 60
    messages = []
    for line, draft in enumerate(kept, first_line):
        draft.line, draft.time_step = line, time_step
        message, history = draft.message(), histories[draft.key]
        if history.edits or history.deleted:
            earlier = tuple(history.texts()[:-1])
            message = replace(
                message, earlier=earlier, deleted=history.deleted, changed_at=history.changed_at()
            )
        messages.append(message)
    return Transcript(_with_rolls(messages, histories), _starts(stored, {draft.key for draft in kept}))


def _draft(position: Position, history: History) -> Draft:
    posted, texts = history.posted, history.texts()
    return Draft(
        line=0,
        speaker=posted.author,
        text=texts[-1].strip(),
        channel=posted.channel or "talk",
        time=position[0],
        key=str(posted.id),
        account=str(posted.account) if posted.account else None,
        reply_to=str(posted.reply_to) if posted.reply_to else None,
        bot=bool(posted.bot),
        edited=len(texts) > 1 or posted.edited_at is not None or not history.created,
        app=True if posted.proxy else posted.bot,
    )


def _note_reposts(drafts: list[Draft], histories: dict[str, History]) -> list[Draft]:
    """Live, a proxy shows itself in a way that no export does: the original is deleted."""
    copied = set()
    for index, original in enumerate(drafts):
        if not histories[original.key].deleted or original.app:
            continue
        nearby = drafts[index + 1 : index + 1 + _REPOST_REACH] + drafts[max(index - 1, 0) : index]
        for repost in nearby:
            soon = abs((repost.time or 0) - (original.time or 0)) <= _REPOST_SECONDS
            if not (soon and repost.text) or repost.bot or repost.app is False or repost.key in copied:
                continue
            other_name = repost.speaker != original.speaker
            if repost.text == original.text:
                copied.add(original.key)
                repost.account = original.speaker if other_name else repost.account
                break
            if other_name and repost.text in original.text:
                repost.app = True
    return [draft for draft in drafts if draft.key not in copied]


def _starts(stored: Sequence[tuple[Position, History]], kept: set[str]) -> dict[str, Position]:
    starts: dict[str, Position] = {}
    start = None
    for position, history in stored:
        start = start or position
        if (key := str(history.posted.id)) in kept:
            starts[key], start = start, None
    return starts


def _with_rolls(messages: list[Message], histories: dict[str, History]) -> list[Message]:
    asked_by = {key: history.posted.asked_by for key, history in histories.items() if history.posted.asked_by}
    people = {key for key, history in histories.items() if history.posted.bot is False}
    link = partial(attach_rolls, asked_by=asked_by, people=people)
    try:
        return link(messages)
    except InputError:
        # An upload with an absurd roll is refused whole. A channel has to go on without that message.
        readable = [message if _is_readable(message) else replace(message, text="") for message in messages]
        return link(readable)


def _is_readable(message: Message) -> bool:
    try:
        attach_rolls([message])
    except InputError:
        return False
    return True
