"""An HTML export's rendered message, turned back into the Markdown that the player typed."""

import re

from selectolax.lexbor import LexborNode

from parser.errors import InputError
from parser.limits import MAX_HTML_DEPTH

_MARKS = {"em": "*", "i": "*", "strong": "**", "b": "**", "u": "__", "s": "~~", "del": "~~", "strike": "~~"}
_HEADINGS = {"h1": "# ", "h2": "## ", "h3": "### ", "li": "- "}
# Stands where a block needs a line of its own, until it is known whether there is a break already.
_BREAK = "\x00"


def markdown(node: LexborNode) -> str:
    text = _inside(node, 0)
    if _BREAK in text:
        text = re.sub(r"\n?\x00+\n?", "\n", text)
    return text.strip()


def _inside(node: LexborNode, depth: int) -> str:
    if depth > MAX_HTML_DEPTH:
        raise InputError(f"The HTML export nests its markup more than {MAX_HTML_DEPTH} levels deep.")
    return "".join([_render(child, depth + 1) for child in node.iter(include_text=True)])


def _render(node: LexborNode, depth: int) -> str:
    tag = node.tag or ""
    if tag == "-text":
        return node.text_content or ""
    if tag == "br":
        return "\n"
    if tag.startswith("-") or tag in ("script", "style"):
        return ""
    if tag == "img":
        return node.attributes.get("alt") or ""
    classes = node.attributes.get("class") or ""
    if "edited-timestamp" in classes or "quote-border" in classes:
        return ""
    return _marked_up(_inside(node, depth), tag, classes)


def _marked_up(text: str, tag: str, classes: str) -> str:
    if tag in _MARKS:
        return f"{_MARKS[tag]}{text}{_MARKS[tag]}"
    if "multiline" in classes:
        return f"{_BREAK}```\n{text}\n```{_BREAK}"
    if tag == "code" or "pre--inline" in classes:
        return f"`{text}`"
    if "spoiler" in classes:
        return f"||{text}||"
    if tag == "blockquote" or classes in ("chatlog__markdown-quote", "quote"):
        return _BREAK + "\n".join(f"> {line}" for line in text.strip(f"\n{_BREAK}").split("\n")) + _BREAK
    if tag in _HEADINGS:
        return f"{_BREAK}{_HEADINGS[tag]}{text.strip()}{_BREAK}"
    return text
