"""A log of any format, read into messages and rolls."""

from collections.abc import Mapping, Sequence, Set
from importlib import import_module
from typing import AnyStr

from msgspec.structs import replace

from parser.decoding import decode, tidy
from parser.dice.linking import link_rolls
from parser.dice.missed import missed_rolls
from parser.errors import InputError
from parser.formats.detection import detect
from parser.formats.drafts import Keys, Transcript
from parser.limits import check_line_count, check_log_size
from parser.messages import Log, Message, UnreadLine

# Each format's module, imported only when a log needs it.
_READERS = {
    "nwn": "nwn",
    "nwn-rotator": "nwn_rotator",
    "discord-json": "discord_json",
    "discord-html": "discord_html",
    "discord-txt": "discord_txt",
    "discord-csv": "discord_csv",
    "discord-paste": "discord_paste",
    "discord-page": "discord_page",
    "discord-compact": "plain",
    "plain": "plain",
}
# Where a message's `line` is its position in the export, not a line of the file.
_COUNTED_BY_MESSAGE = ("discord-json", "discord-html", "discord-csv", "nwn-rotator")
_EXPORTS = ("discord-json", "discord-html", "discord-csv", "discord-txt")
_WITH_IDS = ("discord-json", "discord-html")


def read_log(data: bytes | str) -> Log:
    """Read one log, whatever its format. Raises `InputError` if it is not one."""
    check_log_size(len(data))
    text = tidy(data) if isinstance(data, str) else decode(data)
    if not text or text.isspace():
        raise InputError("The log is empty.")
    kind = detect(text)
    return _finish(kind, _transcribe(kind, text))


def read_logs(parts: Sequence[bytes]) -> Log:
    """Read the files of one log, given in any order. What they share is read once, and lines count on."""
    check_log_size(sum(map(len, parts)))
    # The game leaves unused files empty, and the same file is easily picked twice.
    texts = longest_saves([text for text in map(decode, parts) if text.strip()])
    if len(texts) < 2:
        return read_log(texts[0] if texts else "")
    kinds = [detect(text) for text in texts]
    by_line = (text for text, kind in zip(texts, kinds, strict=True) if kind not in _WITH_IDS)
    check_line_count(sum(text.count("\n") for text in by_line))
    if copies := _read_as_copies(texts, kinds):
        return copies
    # A client log with nothing but engine noise in it has no format of its own.
    if "nwn" in kinds and set(kinds) <= {"nwn", "plain"}:
        return _finish("nwn", _transcribe("nwn", _join_client_logs(texts)))
    _refuse_mixed(kinds)
    return _finish(kinds[0], _join_transcripts(kinds[0], texts))


def attach_rolls(
    messages: Sequence[Message],
    names: Mapping[str, str] | None = None,
    *,
    asked_by: Mapping[str, str] | None = None,
    people: Set[str] = frozenset(),
) -> list[Message]:
    """Fill in `rolls` and `bot` for messages that did not come from a file.

    `<@id>` becomes `@Name` where `names` has the id, or where it is the account of one speaker only.
    By message key, `asked_by` names who used the command that a bot answers, and `people` holds
    the messages known not to be a bot's.
    """
    speakers: dict[str, set[str]] = {}
    for message in messages:
        if message.account and message.speaker:
            speakers.setdefault(message.account, set()).add(message.speaker)
    known = {account: next(iter(found)) for account, found in speakers.items() if len(found) == 1}
    return link_rolls(messages, asked_by or {}, people, {**known, **(names or {})})


def _transcribe(kind: str, text: str) -> Transcript:
    if kind not in _WITH_IDS:
        check_line_count(text.count("\n"))
    transcript: Transcript = import_module(f"parser.formats.{_READERS[kind]}").read(text)
    return transcript


def _finish(kind: str, transcript: Transcript) -> Log:
    drafts = transcript.drafts
    if not drafts:
        raise InputError("The log holds no messages.")
    messages = [draft.message() for draft in drafts]
    asked_by = {draft.key: draft.asked_by for draft in drafts if draft.asked_by}
    people = {draft.key for draft in drafts if draft.app is False}
    # A large log should not be held twice over.
    drafts.clear()
    messages = link_rolls(messages, asked_by, people, {})
    unread = transcript.unread + missed_rolls(messages)
    if kind in _EXPORTS:
        unread += _lost_text(messages)
    name = "discord-paste" if kind in ("discord-compact", "discord-page") else kind
    return Log(name, messages, sorted(unread, key=lambda one: one.line))


def _lost_text(messages: list[Message]) -> list[UnreadLine]:
    """Without the intent, Discord gives a bot the text of only those few messages that mention it."""
    spoken = [message for message in messages if message.speaker]
    blank = [message for message in spoken if not message.text]
    if len(blank) < 2 or len(blank) < 0.9 * len(spoken):
        return []
    cause = "the bot that exported it probably lacks Discord's Message Content intent"
    if all(message.bot or message.proxied for message in blank):
        cause = "these are a bot's, whose embeds the export may have lost"
    if len(blank) == len(spoken):
        raise InputError(f"No message in the export has any text; {cause}.")
    return [UnreadLine(message.line, f"no text; {cause}") for message in blank if not message.bot]


def longest_saves(texts: list[AnyStr]) -> list[AnyStr]:
    """A file that has since grown takes the place of its earlier save."""
    return list(dict.fromkeys(max((one for one in texts if one.startswith(text)), key=len) for text in texts))


def _read_as_copies(texts: list[str], kinds: list[str]) -> Log | None:
    """None if no two of them overlap."""
    from parser.copies.merging import end_to_end, merge_overlapping

    logs = []
    for text, kind in zip(texts, kinds, strict=True):
        try:
            logs.append(_finish(kind, _transcribe(kind, text)))
        except InputError:
            # One of a client's files may hold nothing but engine noise.
            if "nwn" not in kinds or kind not in ("nwn", "plain") or "[CHAT WINDOW TEXT]" in text:
                raise
    merged = merge_overlapping(logs)
    if len(merged) == len(logs):
        return None
    _refuse_mixed([log.format for log in merged])
    if all(log.messages[0].time for log in merged):
        merged.sort(key=lambda log: log.messages[0].time or 0)
    return end_to_end(merged)


def _refuse_mixed(kinds: list[str]) -> None:
    if len(formats := sorted(set(kinds))) > 1:
        raise InputError(f"The files are in different formats ({', '.join(formats)}); send them apart.")


def _join_client_logs(texts: list[str]) -> str:
    from parser.formats.nwn import first_time
    from parser.formats.nwn_clock import YEAR

    starts = [first_time(text) for text in texts]
    times = sorted(start for start in starts if start is not None)
    if len(times) == len(texts):
        # There is no year, so the log begins after the longest gap in the calendar.
        begins = max(zip(times, times[-1:] + times, strict=False), key=lambda t: (t[0] - t[1]) % YEAR)[0]
        order = [((start or 0) - begins) % YEAR for start in starts]
        texts = [text for _, text in sorted(zip(order, texts, strict=True), key=lambda pair: pair[0])]
    return "".join(text if text.endswith("\n") else text + "\n" for text in texts)


def _join_transcripts(kind: str, texts: list[str]) -> Transcript:
    parts = [(_transcribe(kind, text), text) for text in texts]
    starts = [next((d.time for d in part.drafts if d.time is not None), None) or 0 for part, _ in parts]
    # Without dates, the files stay in the order given.
    if min(starts) > 365 * 86_400:
        parts = [part for _, part in sorted(zip(starts, parts, strict=True), key=lambda pair: pair[0])]
    whole, keys, offset = Transcript([]), Keys(), 0
    for part, text in parts:
        renamed: dict[str | None, str] = {}
        for draft in part.drafts:
            key = keys.of_id(draft.key)
            if kind in _WITH_IDS and key != draft.key:
                continue  # The exports overlap.
            renamed[draft.key] = key
            reply_to = renamed.get(draft.reply_to, draft.reply_to)
            whole.drafts.append(replace(draft, key=key, line=draft.line + offset, reply_to=reply_to))
        whole.unread += [replace(unread, line=unread.line + offset) for unread in part.unread]
        if kind in _COUNTED_BY_MESSAGE:
            offset += max((draft.line for draft in part.drafts), default=0)
        else:
            offset += text.removesuffix("\n").count("\n") + 1
    return whole
