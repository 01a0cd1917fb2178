"""Writing to a terminal, a pipe or a file, whatever the text holds and whatever the stream can encode."""

import codecs
import errno
import io
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

import click

# Escape sequences, and the marks that make a terminal show text in another order.
_CONTROLS = [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_INERT = dict.fromkeys(_CONTROLS, "\ufffd") | dict.fromkeys(map(ord, "\t\n\r\u2028\u2029"), " ")
_PLAIN = {"→": "->", "←": "<-", "⟵": "<-", "−": "-", "–": "-", "—": "-", "×": "x", "≤": "<=", "≥": ">="}
_PLAIN |= {"‘": "'", "’": "'", "“": '"', "”": '"', "•": "*", "─": "-"}


def inert(text: str) -> str:
    """Players' text, unable to move the cursor or start a line of its own. Offsets into it still hold."""
    return text if text.isprintable() else text.translate(_INERT)


class Refusal(click.ClickException):
    """One line on standard error, and exit 2."""

    exit_code = 2

    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(inert(self.message), file=file, err=True)


def _nearest_plain(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = (
        _PLAIN.get(c) or unicodedata.normalize("NFKD", c).encode("ascii", "ignore").decode() or "?"
        for c in error.object[error.start : error.end]
    )
    return "".join(plain), error.end


def allow_any_text() -> None:
    """Have a cp1252 stream print Futon for Fūton, rather than stop."""
    codecs.register_error("dicefight-plain", _nearest_plain)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="dicefight-plain")


@contextmanager
def reader_may_leave() -> Iterator[None]:
    """`| head` closing the pipe is no failure, and must not change the exit code."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        # Windows calls a write to a closed pipe an invalid argument.
        is_closed = sys.platform == "win32" and error.errno == errno.EINVAL
        if not (is_closed or isinstance(error, BrokenPipeError)):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def print_lines(lines: Iterable[str]) -> None:
    with reader_may_leave():
        click.echo("\n".join(lines), color=False if os.environ.get("NO_COLOR") else None)


def _escaped(letters: re.Match[bytes]) -> bytes:
    import json

    return json.dumps(letters[0].decode())[1:-1].encode()


def print_json(value: object) -> None:
    """ASCII with LF line ends, so that the bytes are the same in every shell and on every system."""
    from dicefight.terminal.json_pieces import json_pieces

    with reader_may_leave():
        for piece in json_pieces(value):
            sys.stdout.buffer.write(piece if piece.isascii() else re.sub(rb"[\x80-\xff]+", _escaped, piece))
        sys.stdout.buffer.write(b"\n")
