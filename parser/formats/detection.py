"""Which format a log is in, told from its content."""

import re

from parser.errors import InputError

_SAMPLE = 200_000
# Those that begin with a line break are tried once a line, where `^` would be tried at every character.
_NWN_WINDOW = (
    r"(?i)\n[ \t>]{0,12}(?:\[\w{1,8}(?:=[^\]\n]{0,60})?\]){0,3}"
    r"\[(?:chat window text|[a-z]{3} [a-z]{3}  ?\d\d? \d\d:\d\d:\d\d)\]"
)
_NWN_CHAT = r"(?i)\n(?:\[[^\]\n:]{1,60}\] )?[^\[\n][^\n]{0,100}?: \[(talk|party|whisper|shout|tell|dm)\]"
_JSON = r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[{]|\]\s*$|\[\s*\[))'
# Under a title, or in a code fence.
_JSON_EXPORT = r'\n\{\s{0,20}"(?:guild|messages)":'
_HTML = r"(?i)\s*<(?:!doctype|!--|\?xml|(?:html|head|body|div|meta|span|style|h4)[ >])"
_CSV_HEADER = (
    r'(?im)\n(?=.{0,200}\bcontent\b)(?=.{0,200}\bdate\b)(?=.{0,200}\bauthor\b)[\w" ]*[,;\t|][\w" ,;\t|]*$'
)
_TXT_BANNER = r"(?i)\n={20,}\s{1,9}guild:"
_TXT_HEADER = r"(?m)\n\[([^\]\n]{10,40})\] ([^\n]{1,80})$"
_COMPACT = r"\n\[\d\d?:\d\d(?:\s[AP]M\] ?[^\n:]{1,60}:|\]\s{0,4}(?:BOT|APP))"
_PLAIN_LINE = r"\n(?!Result|Total)[^\n:]{1,40}(?::\d\d[^\n:]{0,40}){0,2}: "
_ROSTER = r"\n(?:characters|jutsu):[ \t]*(?:\[|\n\s{0,80}(?:-|#))"


def detect(text: str) -> str:
    """The name of the format. Text that is nothing else is tried as `plain`, which may still refuse it."""
    sample = "\n" + text[:_SAMPLE]
    top = sample[:2000]
    if re.match(_JSON, sample) or re.search(_JSON_EXPORT, top):
        return "discord-json"
    if re.match(_HTML, sample):
        return _html_kind(text)
    window = len(re.findall(_NWN_WINDOW, sample[:20_000])) or len(re.findall(_NWN_WINDOW, sample))
    # A few game lines may be quoted in a Discord channel, so they do not settle it.
    if window * 3 > text.count("\n", 0, 20_000):
        return "nwn"
    if text.startswith("AuthorID") or ("author" in top.lower() and re.search(_CSV_HEADER, top)):
        return "discord-csv"
    if re.search(_TXT_BANNER, top):
        return "discord-txt"
    counts = {
        "nwn": window or _unprefixed_chat(sample),
        "discord-paste": _paste_headers(sample),
        "discord-txt": _txt_headers(sample),
    }
    best = max(counts, key=counts.__getitem__)
    if counts[best] and (best == "nwn" or counts[best] * 25 > _lines_with_text(sample)):
        return best
    if _page_headers(sample) * 25 > _lines_with_text(sample):
        return "discord-page"
    if re.search(_ROSTER, sample):
        raise InputError("This is a roster, not a chat log.")
    if "[CHAT WINDOW TEXT]" in text:
        return "nwn"
    return "discord-compact" if re.search(_COMPACT, sample) else "plain"


def _html_kind(text: str) -> str:
    if "chatlog" in text:
        return "discord-html"
    if re.search(r"""class=["']?(?:timestamp|actors)\b""", text):
        return "nwn-rotator"
    raise InputError("The file is a web page, but not one from DiscordChatExporter or NWN Log Rotator.")


def _lines_with_text(sample: str) -> int:
    return len(re.findall(r"\n[^\S\n]*\S", sample))


def _unprefixed_chat(sample: str) -> int:
    """Only the game tags Talk, but one such line may be quoted anywhere."""
    tags = [tag.lower() for tag in re.findall(_NWN_CHAT, sample)] if ": [talk]" in sample.lower() else []
    return len(tags) if "talk" in tags and len(tags) * 3 > _lines_with_text(sample) else 0


def _paste_headers(sample: str) -> int:
    from parser.formats.discord_paste import read_header

    headers = [(line, read_header(line.strip())) for line in sample.split("\n")]
    # `Ren: see you — 9:00 PM` is a plain line.
    return sum(1 for line, header in headers if header and (": " not in header[0] or "Server Tag" in line))


def _page_headers(sample: str) -> int:
    from parser.formats.discord_page import read_header

    lines = [line.strip() for line in sample.split("\n")]
    headers = sum(1 for line in lines if read_header(line))
    # A plain log may have a date above it, or one for each day.
    return headers if (headers * 2 - 1) > len(re.findall(_PLAIN_LINE, sample)) else 0


def _txt_headers(sample: str) -> int:
    from parser.formats.clock import read_stamp
    from parser.formats.locales import looks_dated

    found = re.findall(_TXT_HEADER, sample)
    names = [name for date, name in found if read_stamp(date) or looks_dated(date)]
    bare = sum(": " not in name and not name.startswith("<") for name in names)
    return bare if bare * 10 >= len(names) * 9 else 0
