"""DiscordChatExporter's CSV, also after a spreadsheet has saved it again."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from parser.errors import InputError
from parser.formats.clock import iso_seconds, set_times
from parser.formats.discord import author_of, merge_proxies, oldest_first
from parser.formats.drafts import Draft, Keys, Transcript
from parser.formats.locales import read_dates
from parser.limits import message_too_long
from parser.messages import UnreadLine

_NEEDED = ("author", "date", "content")
_CUT_OFF = "The CSV export is cut off in its last row; export the channel again."


def read(text: str) -> Transcript:
    start, delimiter, columns = _header(text)
    author, date, content = (columns.index(name) for name in _NEEDED)
    identity = columns.index("authorid") if "authorid" in columns else author
    drafts: list[Draft] = []
    unread: list[UnreadLine] = []
    dates: list[str] = []
    identities: list[str] = []
    keys = Keys()
    position = 0
    for row in _rows(text[start:], delimiter):
        if not "".join(row).strip() or _column_names(row) == columns:
            continue
        position += 1
        if len(row) <= max(author, date, content, identity) or not row[author].strip():
            unread.append(UnreadLine(position, "a row with no author or content"))
            continue
        speaker, app = author_of(row[author])
        key = keys.of_text(f"{speaker}\n{row[date]}")
        drafts.append(Draft(position, speaker, row[content].strip(), key=key, app=app))
        dates.append(row[date].strip())
        identities.append(row[identity])
    if unread and unread[-1].line == position and not text.endswith("\n") and len(row) > 1:
        raise InputError(_CUT_OFF)
    if unread and not drafts:
        raise InputError("No row of the CSV export has both an author and content.")
    _mark_webhooks(drafts, identities)
    for draft, printed in zip(drafts, dates, strict=True):
        draft.time = iso_seconds(printed) if len(printed) > 16 else None
    if any(draft.time is None for draft in drafts):
        set_times(drafts, read_dates(dates))
    return Transcript(merge_proxies(oldest_first(drafts)), unread)


def _mark_webhooks(drafts: list[Draft], identities: list[str]) -> None:
    """Only a webhook posts under several names. A spreadsheet rounds ids, which makes them useless."""
    speakers = {(author_id, draft.speaker) for draft, author_id in zip(drafts, identities, strict=True)}
    names = Counter(author_id for author_id, _ in speakers)
    for draft, author_id in zip(drafts, identities, strict=True):
        if names[author_id] > 1 and author_id.isdecimal() and not author_id.endswith("000"):
            draft.app = True


def _header(text: str) -> tuple[int, str, list[str]]:
    """Where the rows start, their delimiter and their columns. A title may stand above the header."""
    for line in re.finditer(r".+", text[:4000]):
        for delimiter in ",;\t|":
            columns = _column_names(line[0].split(delimiter))
            if all(name in columns for name in _NEEDED):
                return line.end() + 1, delimiter, columns
    raise InputError("The CSV export needs the columns Author, Date and Content.")


def _column_names(cells: list[str]) -> list[str]:
    return [cell[:40].lower().strip("\"' \t").replace(" ", "").replace("_", "") for cell in cells]


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    count = 0
    try:
        for row in rows:
            count += bool(row)
            yield row
    except csv.Error as error:
        if "end of data" in str(error):
            raise InputError(_CUT_OFF) from None
        if "field limit" in str(error):
            raise message_too_long(count + 1) from None
        raise InputError(f"Row {count + 1} of the CSV export has a stray quotation mark.") from None
