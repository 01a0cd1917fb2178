"""What a forum wraps around a reposted log."""

import re

_BLOCK = r"(?i)\[/?(?:quote|code|spoiler|pre|hide(?==))(?:[= ][^\]\[\n]{0,120})?\]"
_STYLE = r"(?i)\[/?(?:[biu]|(?:colou?r|size|font)(?:=[^\]\[\n]{0,40})?)\]"


def strip_forum_markup(text: str) -> str:
    """The text without BBCode, on the same lines. With no closing tag anywhere, `[B]` is a jutsu's rank."""
    if "[/" not in text:
        return text
    text = re.sub(_BLOCK, "", text)
    return re.sub(_STYLE, "", text) if re.search(r"(?i)\[/(?:[biu]|colou?r|size|font)\]", text) else text
