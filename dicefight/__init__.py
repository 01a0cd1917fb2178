"""A referee for text roleplay fights. `check` is the whole public API."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

__all__ = ["check"]

_Source = str | bytes | PathLike[str]


def check(
    log: _Source | Sequence[_Source],
    roster: _Source | Sequence[_Source] | None = None,
    ruleset: _Source | None = None,
) -> dict[str, Any]:
    """Judge every fight in a log, and return the report that `dicefight check --json` prints.

    Each argument is a path, or the content as bytes or text. A one-line string that names a file is
    read as a path, so pass text from strangers as bytes. `log` may be a list of rolled-over files and
    `roster` a list of rosters. `ruleset` is "elements" (the default), "narutoverse" or house rules.

    Raises ValueError, with one sentence that names the cause, on input that cannot be used.
    """
    # Imported here because every command, and the server's child processes, import this package first.
    import msgspec

    from adjudicator.garbage import collecting_less
    from dicefight.inputs import open_log, open_roster, open_ruleset
    from dicefight.judging import judge

    facts, rules = open_roster(roster), open_ruleset(ruleset)
    with collecting_less():
        report: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(judge(open_log(log), facts, rules)))
    return report
