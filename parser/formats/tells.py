"""The ways in which logs and players mark a private message, other than the game's own tags."""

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
    rf"(?P<who>{_NAME}) whispers to you ?:",
    _COMMAND,
    rf"(?:\[[^\]]{{1,60}}\] )?<?(?P<who>{_NAME})(?:> ?| ?: ?| )(?:\[\w{{2,7}}\] ?)?{_MARK}",
    rf"(?:\[[^\]]{{1,60}}\] )?<?(?P<who>{_NAME})(?:> ?| ?: ?)(?:\[\w{{2,7}}\] ?)?{_COMMAND}",
)
_WHISPER = r"[\[(] ?whisper(?: to [^\])]{1,60})? ?[\])]"
_ASIDES = (
    (rf"{_WHISPER} *(?P<who>{_NAME}) ?: ", "Whisper"),
    (rf"(?P<who>{_NAME}) ?{_WHISPER} ?: ", "Whisper"),
    (rf"(?P<who>{_NAME}) ?: ?(?:{_WHISPER} ?|/w(?:hisper)? )", "Whisper"),
    (rf"(?P<who>{_NAME}) whispers(?: to {_NAME}(?<! you))?: ", "Whisper"),
    (rf"(?P<who>{_NAME}) ?: ?/dm ", "DM"),
)


def may_be_private(line: str) -> bool:
    """A quick look, which spares most lines the two functions below."""
    lowered = line.lower()
    if "/" in lowered and ("/t" in lowered or "/w " in lowered or "/dm " in lowered or "/msg" in lowered):
        return True
    return "tell" in lowered or "pm" in lowered or "whisper" in lowered


def with_usual_tag(line: str) -> str:
    """A whisper, or a word to the DMs, as the game writes it: `Name: [Whisper] text`."""
    for pattern, tag in _ASIDES:
        if found := re.match(pattern, line, re.IGNORECASE):
            return f"{found['who']}: [{tag}] {line[found.end() :]}"
    return line


def teller(line: str) -> str | None:
    """Who sent this Tell, "" if the line does not say, and None if it is no Tell. It has no time in front."""
    line = line.replace("**", "")
    found = next(filter(None, (re.match(pattern, line, re.IGNORECASE) for pattern in _TELLS)), None)
    return " ".join((found.groupdict().get("who") or "").split()) if found else None
