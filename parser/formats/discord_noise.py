"""What the Discord app adds to copied text: badges, buttons, dividers and edit marks."""

import re
from collections.abc import Iterator

from parser.formats.clock import read_stamp
from parser.formats.discord_embeds import LINK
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
_PICTURES = frozenset({"Image", "Bild", "Imagen", "Imagem", "GIF"})
# Sites whose name, with which a preview begins, is not in their address.
_SITE = re.compile(r"X|Twitter|.{1,40}(?:pedia| Wiki)")
# A site's name, then an author, a title and a description.
_PREVIEW_LINES = 4
_FORWARD_SOURCE = re.compile(r"[^•]{1,100} • [^•]{0,30}\d[^•]{0,10}")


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


def _without_previews(lines: list[str], above: str) -> Iterator[str]:
    """A paste does not mark a link's preview, which is known only by the site's name that heads it."""
    host, skipped = _host(above), 0
    for index, line in enumerate(lines):
        if index < skipped:
            continue
        if host and _names_site(line.strip(), host):
            rest = [later.strip() for later in lines[index + 1 : index + 1 + _PREVIEW_LINES]]
            # With no picture to end it, take only a title and a description: more may be the next post.
            skipped = index + 1 + next((n for n, later in enumerate(rest) if later in _PICTURES), 2)
        else:
            host = _host(line) or host
            yield line


def _host(line: str) -> str:
    return " ".join(LINK.findall(line)).lower() if "://" in line else ""


def _names_site(line: str, host: str) -> bool:
    name = line.lower().replace(" ", "")
    return bool(_SITE.fullmatch(line)) or (
        len(name) > 3 and name in (*re.split("[. ]", host), host.replace(".", ""))
    )


def _without_forwards(lines: list[str]) -> Iterator[str]:
    """A forward runs from its label to the line with its channel and time, or else to the end."""
    inside = False
    for line in lines:
        if inside:
            inside = not _FORWARD_SOURCE.fullmatch(line.strip())
        elif not (inside := line.strip() == "Forwarded"):
            yield line


def add_pasted_lines(draft: Draft, lines: list[str]) -> None:
    """Add the lines that the author wrote, leaving out the app's."""
    after_reaction = False
    for index, line in enumerate(_without_previews(list(_without_forwards(lines)), draft.text)):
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
