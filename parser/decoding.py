"""Bytes to text, however the file was saved."""

import codecs
import re
from itertools import islice

from parser.errors import InputError

_NOT_TEXT = (
    ((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\x00", b"MM\x00*"), "a picture"),
    ((b"%PDF-",), "a PDF"),
    ((b"PK\x03\x04",), "a zip archive or an Office document"),
    ((b"\xd0\xcf\x11\xe0",), "an Office document"),
    ((b"{\\rtf",), "a rich-text document"),
    ((b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf"), "a compressed archive"),
)
# UTF-32 comes first, because its mark begins like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Fixed spaces, and marks of no width.
_INVISIBLE = dict.fromkeys("\xa0\u202f", " ") | dict.fromkeys(
    "\ufeff\u200b\u200e\u200f\u2060\u2068\u2069", ""
)
_SAMPLE = 4096
_CONTROL_BYTES = bytes([*range(9), *range(14, 27), *range(28, 32)])
_TERMINAL_COLOUR = r"\x1b\[[\d;]{0,20}m"
_COLOUR = rb"(?s)(<c...>)"
# Polish and Slovak letters that cp1252 would show as signs in the middle of a word.
_CENTRAL_EUROPEAN = rb"[a-z][\xb9\xb3\xbf\x9f\x9d\xbe][a-z]"


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, cp1252 or cp1250, with every line ending in a line feed."""
    return _plain(_as_saved(data))


def tidy(text: str) -> str:
    """Text with plain line ends, and without the marks and half characters that pasting leaves."""
    return _plain(text if text.isascii() else text.encode("utf-8", "replace").decode("utf-8"))


def _as_saved(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    for signatures, kind in _NOT_TEXT:
        if data.startswith(signatures):
            raise InputError(f"The file is {kind}, not text.")
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        raise InputError("The file is a picture, not text.")
    if wide := _unmarked_utf16(data[:_SAMPLE]):
        return data.decode(wide, "replace")
    # A crash can leave a log padded with zeros.
    data = data.removeprefix(codecs.BOM_UTF8).rstrip(b"\x00")
    _refuse_binary(data[:_SAMPLE])
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return _decode_by_line(data)


def _plain(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
        # Elsewhere a lone CR is a colour byte, and breaking there would shift the line numbers.
        if text.count("\r") > text.count("\n"):
            text = text.replace("\r", "\n")
    if "\x1b" in text:
        text = re.sub(_TERMINAL_COLOUR, "", text)
    for odd, plain in _INVISIBLE.items():
        if odd in text:
            text = text.replace(odd, plain)
    return text


def _unmarked_utf16(sample: bytes) -> str | None:
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 3 > len(sample) and min(even, odd) * 20 < len(sample):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _refuse_binary(sample: bytes) -> None:
    if b"<c" in sample:
        sample = re.sub(_COLOUR, b"", sample)
    controls = len(sample) - len(sample.translate(None, _CONTROL_BYTES))
    if controls > 2 and controls * 20 > len(sample):
        raise InputError("The file holds binary data, not text.")


def _decode_by_line(data: bytes) -> str:
    """A game log may hold UTF-8 from one player, cp1252 from another, and raw colour bytes in either."""
    lines = data.decode("latin-1").split("\n", 2_000_000)
    foreign = {at: line.encode("latin-1") for at, line in enumerate(lines) if not line.isascii()}
    central = len(re.findall(_CENTRAL_EUROPEAN, b" ".join(islice(foreign.values(), 2000)))) > 1
    page = "cp1250" if central else "cp1252"
    table = "".join(bytes([byte]).decode(page, "ignore") or chr(byte) for byte in range(256))
    for at, line in foreign.items():
        lines[at] = _decode_line(line, table)
    return "\n".join(lines)


def _decode_line(line: bytes, table: str) -> str:
    pieces = re.split(_COLOUR, line) if b"<c" in line else [line]
    try:
        return "".join(piece.decode("latin-1" if odd % 2 else "utf-8") for odd, piece in enumerate(pieces))
    except UnicodeDecodeError:
        return codecs.charmap_decode(line, "strict", table)[0]
