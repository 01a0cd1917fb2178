"""Discord's raw `<@id>` mentions."""

import re
from collections.abc import Mapping

_MENTION = re.compile(r"<@!?(\d{1,24})>")


def name_mentions(text: str, names: Mapping[str, str]) -> str:
    """The text with `@Name` for each id that is known."""
    if "<@" not in text:
        return text
    return _MENTION.sub(lambda found: f"@{names[found[1]]}" if found[1] in names else found[0], text)
