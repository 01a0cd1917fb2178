"""The fights that the service's benchmarks send."""

from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "fixtures" / "fights" / "veterans"


def roster() -> bytes:
    return (_FOLDER / "roster.yaml").read_bytes()


def night() -> bytes:
    """One NWN client log of a dozen fights."""
    return b"".join(path.read_bytes() for path in sorted(_FOLDER.glob("*.txt")))
