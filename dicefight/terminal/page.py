"""Coloured, wrapped paragraphs. Text is always passed as Text, so brackets in it are never markup."""

from rich.console import Console
from rich.text import Text

from dicefight.terminal.output import inert

_WIDEST = 110

# Words, or words and their style.
Piece = str | tuple[str, str] | Text


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with 1, which means "a violation".
        raise BrokenPipeError


class Page:
    def __init__(self) -> None:
        self.console = _Console(markup=False, emoji=False, highlight=False)
        self.console.width = max(40, min(self.console.width, _WIDEST) if self.console.is_terminal else 100)

    def say(self, *pieces: Piece, indent: int = 0, lead: Piece = "") -> None:
        """One paragraph. Its later lines hang under the first, past `lead`."""
        margin = Text.assemble(" " * indent, lead)
        text = Text.assemble(*map(_inert, pieces))
        lines = text.wrap(self.console, max(self.console.width - len(margin), 20))
        for number, line in enumerate(lines):
            line.rstrip()
            self.console.print(Text.assemble(" " * len(margin) if number else margin, line), soft_wrap=True)

    def gap(self) -> None:
        self.console.line()


def _inert(piece: Piece) -> Piece:
    if isinstance(piece, Text):
        return piece
    return inert(piece) if isinstance(piece, str) else (inert(piece[0]), piece[1])
