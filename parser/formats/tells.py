"""The ways in which logs and players mark a private message, other than the game's own `[Tell]`."""

import re

_NAME = r"[^:*\[\]()\"]{1,60}?"
_MARK = r"[\[(] ?(?:tell|pm)(?:(?: to | from |: ?)[^\])]{1,60})? ?[\])]"
_COMMAND = r"/(?:tp|t|tell|msg|pm) +\S"
# Each stands where a line's speaker or its first words do, so a story that uses the word is no Tell.
_TELLS = (
    rf"(?:you tell|tell to) {_NAME} ?:",
    rf"tell from (?P<who>{_NAME}) ?:",
    rf"(?P<who>{_NAME}) tells you ?(?::|, ?[\"'“])",
    rf"{_MARK}(?: *(?P<who>{_NAME}) ?: )?",
    _COMMAND,
    rf"(?:\[[^\]]{{1,60}}\] )?<?(?P<who>{_NAME})(?:> ?| ?: ?| )(?:\[\w{{2,7}}\] ?)?{_MARK}",
    rf"(?:\[[^\]]{{1,60}}\] )?<?(?P<who>{_NAME})(?:> ?| ?: ?)(?:\[\w{{2,7}}\] ?)?{_COMMAND}",
)


def teller(line: str) -> str | None:
    """Who sent this Tell, "" if the line does not say, and None if it is no Tell. It has no time in front."""
    lowered = line.lower()
    if not ("tell" in lowered or "pm" in lowered or ("/" in line and ("/t" in lowered or "/msg" in lowered))):
        return None
    line = line.replace("**", "")
    found = next(filter(None, (re.match(pattern, line, re.IGNORECASE) for pattern in _TELLS)), None)
    return " ".join((found.groupdict().get("who") or "").split()) if found else None
