"""Indented JSON a piece at a time, since the whole of a long report takes more memory than the report."""

from collections.abc import Iterator

import msgspec

_SLICE = 1000
# A report, its list of fights, and a fight.
_OPENED_LEVELS = 3


def json_pieces(value: object, level: int = 0) -> Iterator[bytes]:
    margin = b"\n" + b"  " * level
    if isinstance(value, list) and len(value) > _SLICE:
        for at in range(0, len(value), _SLICE):
            items = _indented(value[at : at + _SLICE])[1:-2]
            yield (b"," if at else b"[") + items.replace(b"\n", margin)
        yield margin + b"]"
    elif level < _OPENED_LEVELS and isinstance(value, list) and value:
        for at, item in enumerate(value):
            yield b"%b%b  " % (b"," if at else b"[", margin)
            yield from json_pieces(item, level + 1)
        yield margin + b"]"
    elif level < _OPENED_LEVELS and isinstance(value, msgspec.Struct):
        for at, (name, item) in enumerate(msgspec.structs.asdict(value).items()):
            yield b'%b%b  "%b": ' % (b"," if at else b"{", margin, name.encode())
            yield from json_pieces(item, level + 1)
        yield margin + b"}"
    else:
        yield _indented(value).replace(b"\n", margin)


def _indented(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=2)
