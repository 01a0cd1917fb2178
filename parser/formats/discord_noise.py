"""What the Discord app adds to copied text: badges, buttons, dividers and edit marks."""

import re

from parser.formats.clock import read_stamp
from parser.formats.drafts import Draft

_APP_BADGES = ("APP", "BOT")
BADGES = (*_APP_BADGES, "OP")
_BUTTONS = frozenset(
    {"Image", "Add Reaction", "Reply", "Forward", "More", "Edit", "Click to react", "NEW", "GIF", "Expand"}
    | {"Bild", "Imagen", "Imagem", "Remove all embeds", "Jump To Present", "Mark As Read", "Spoiler"}
)
_EDITED = re.compile(
    r"\((?:edited|bearbeitet|modifié|editado|modificato|bewerkt)\)(.{0,100})$", re.IGNORECASE
)
_DECORATION = re.compile(
    r"(?:\s?\[[^\]]{1,8}\],\s*)?Server Tag:.*|\s?\[[^\]]{1,8}\],$|Role icon,.*", re.IGNORECASE
)
_REACTION = re.compile(r":\w{1,40}:")


def split_name(shown: str) -> tuple[str, bool]:
    """An author's name without its role icon, server tag and badge, and whether the badge is an app's."""
    name = _DECORATION.sub("", shown[:260]).strip()
    if name.upper() in BADGES or name in ("Verified App", "Verified AppAPP", "Verified BotBOT"):
        return "", name.upper() != "OP"
    # In a name written all in capitals, the last three letters are not a badge.
    if name.endswith(_APP_BADGES) and (not name[:-3].isupper() or name[-4] == " "):
        return name[:-3].removesuffix("Verified App").strip(), True
    return name, False


def is_noise(line: str) -> bool:
    line = line.strip()
    if line in _BUTTONS:
        return True
    # A divider is a whole date and no time.
    divider = read_stamp(line) if len(line) < 40 and line[-4:].isdecimal() and " " in line else None
    return divider is not None and divider.seconds is None


def add_pasted_lines(draft: Draft, lines: list[str]) -> None:
    """Add the lines that the author wrote, leaving out the app's."""
    after_reaction = False
    for index, line in enumerate(lines):
        if line.endswith(":") and _REACTION.fullmatch(line) and (index or draft.text):
            after_reaction = True
            continue
        counted, after_reaction = after_reaction and line.isdecimal(), False
        if counted or is_noise(line):
            continue
        if (
            "(" in line
            and (edited := _EDITED.search(line))
            and (not edited[1].strip() or read_stamp(edited[1]))
        ):
            draft.edited = True
            line = line[: edited.start()].rstrip()
        if line or not draft.text.endswith("\n"):
            draft.add_line(line)
    draft.text = draft.text.strip()
