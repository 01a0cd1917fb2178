"""A pasted or saved forum page as plain lines."""

import html
import re
import unicodedata
from collections.abc import Iterator

from adjudicator.documents.nodes import Mistake
from adjudicator.rosters.posts.labels import DATE
from adjudicator.rosters.posts.numbers import with_digits

_HTML = re.compile(r"(?i)<(?:!doctype html|html|body|div|br ?/?>|p>|table|span|strong>|b>|li>)")
_OPENS = re.compile(r"(?i)<(?!(?:br|hr|img|input|meta|link|option|p|li|td|tr)\b)[a-z]")
_CLOSES = re.compile(r"(?i)</(?!(?:option|p|li|td|tr)\b)[a-z]")
_MOST_OPEN = 2000
_BLOCKS = "p|div|h[1-6]|li|tr|ul|ol|dl|dt|table|blockquote|article|section|header|footer|pre|summary|details"
# Pages mark their furniture in much the same way.
_FURNITURE = (
    "head, script, style, noscript, nav, form[role=search], select, button, textarea, footer, aside, "
    "[class*=signature], .sig, .postprofile, .message-user, .post_author, .poster"
)
_BBCODE = re.compile(
    r"(?i)\[(?:img|youtube)[^\[\]\n]{0,99}\][^\[\]\n]{0,500}\[/(?:img|youtube)\]|\[s\][^\[\]]{0,500}\[/s\]"
    r"|\[/?(?:b|i|u|color|colour|size|font|center|centre|left|right|justify"
    r"|align|quote|spoiler|hide|url|list|ul|ol"
    r"|code|table|indent|highlight|sup|sub|div|h[1-6]|td|th)(?:[= ][^\[\]\n]{0,200})?\]"
    r"|\*\*+|(?<!_)__(?!_)|(?<!~)~~[^~\s][^~\n]{0,200}~~(?!~)|`"
    r"|(?<=[\w.)\"!?])\*(?![\w*])|(?<![\w*])\*(?=[A-Za-z(\"])|(?<![\w:]):[a-z_]{2,30}:(?![\w:])"
    r"|'{2,5}|\[\[(?:[^\[\]|\n]{0,99}\|)?|\]\]|\{\{[^{}|\n]{0,60}|\}\}|[【】「」『』《》]"
    r"|\[edit(?: source)?\]"
)
# What people put between a label and its value, and between one field and the next.
_LEADER = re.compile(
    r"(?m)^([^\w\n]{0,9}[A-Za-z][A-Za-z'. ]{0,24}?(?: ?[(\[][A-Za-z ]{1,12}[)\]])?)"
    r" ?(?:[⇒→➤➔►▸▶⟶»›~](?![^\n]{0,200}[»›~])|[=-]{1,3}>|[:;>]{2}|\.{3,40}+|(?<= )\.\.|_{3,40}+) ?(?=[\w+-])"
)
# A label in bold needs no colon.
_BOLD_LABEL = re.compile(
    r"(?m)^([^\w\n]{0,4}?(?:\*\*|\[[bB]\])[A-Za-z][A-Za-z' ]{0,30}[a-z])(\*\*|\[/[bB]\]) (?=[A-Z0-9+])"
)
_ORNAMENT = re.compile(
    "[\u22c6\u2500-\u259f\u2600-\u27bf\u2b00-\u2bff\u231a-\u23ff\U0001f000-\U0001faff\ufe0f]+"
)
_COLUMN_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")
_DIVIDER = re.compile(r"(?<=[\w)\]]) (?:[•·∙⋆◦▪◆◇♦✦✧★☆│┃║~]|//|\|\|) (?=[\w+-])")
_RESPELT = (
    # What a chat puts before each message.
    (
        re.compile(
            r"(?m)^(?:\[[0-9:/ APM-]{4,22}\] ?(?:<[\w .-]{1,30}>|[\w .-]{1,30}:)|<[a-z][\w.-]{0,29}>) "
        ),
        "\n",
    ),
    (re.compile(r"(?mi)^[\w .-]{1,30} [(\[][0-9]{1,2}:[0-9]{2}(?: ?[ap]m)?[)\]]: "), "\n"),
    (re.compile(r"(?m)^[QA]: "), ""),
    # A label between ornaments, such as ".:: Level ::."
    (
        re.compile(
            r"(?m)^[.:~=*+<-]{2,6} ?([A-Za-z][A-Za-z ]{0,24}?) ?[.:~=*+>-]{2,6}(?: (?=\w)|(?<=[:.])$)"
        ),
        r"\1: ",
    ),
    (re.compile(r"(?m)^([^\w\n]{0,4}[A-Za-z][A-Za-z' ]{1,24}?)(?: = |:(?=[A-Za-z]))"), r"\1: "),
    (re.compile(r"[{<] ?([+-]?[0-9]{1,3}) ?[}>]"), r"(\1)"),
    (re.compile(r"(?m)^([^\w\n<]{0,4})<<? ?([A-Z][^<>\n]{1,60}?) ?>>?"), r"\1\2"),
    (
        re.compile(r'(?m)^((?:\W{0,4}|[0-9]{1,2}[.)] |\([a-z]\) ))"([A-Z][^"\n]{1,40}\w)"(?! [A-Z]|\.|$)'),
        r"\1\2",
    ),
    (re.compile(r"(?m)^(\W{0,4}[A-Z]\w{1,3}t[oō]n) [|/] (?=[A-Z][a-z]+ [A-Z])"), r"\1: "),
)
_POSTER = re.compile(
    r"(?i)(?:(?<=\n\n)|\A)(?:[\w .-]{1,24}\n){1,2}(?=(?:posts|joined|join date|messages) ?:)"
    rf"|(?:(?<=\n\n)|\A)[\w.-]{{1,24}}\n(?:[\w .-]{{1,24}}\n)?(?=(?:- )?{DATE})"
)
_PLAIN = str.maketrans("−–—’‘“”：（）［］⟨⟩〔〕", "---''\"\":()[]()[]", "\0\u200b")


def is_html(text: str) -> bool:
    return bool(_HTML.search(text))


def plain_lines(text: str) -> list[str]:
    """Struck-out words are dropped, since sheets keep their old values that way."""
    text = _from_html(text) if is_html(text) else html.unescape(text) if ";" in text else text
    # Fancy letters become plain ones.
    text = re.sub(r"(?m)^(?:>(?: |$))+", "", unicodedata.normalize("NFKC", text))
    text = re.sub(r"(?i)\[/t[dh]\]\s{0,9}\[t[dh]\]", " | ", text)
    text = re.sub(r"(?i)\[spoiler=\"?([^\[\]\n\"]{1,60})\"?\]", r"\n\1\n", text)
    text = re.sub(r"(?i)\n?\[(?:\*|li)\]", "\n- ", re.sub(r"(?i)\[/(?:tr|li|\*)\]\n?|\[tr\]", "\n", text))
    text = _BBCODE.sub("", re.sub(r"(?i)\[hr\]", "\n----\n", _BOLD_LABEL.sub(r"\1:\2 ", text)))
    text = re.sub(r"(?<=\w)—(?=[\w+])|(?<=[\w)]) -- ", " - ", text).translate(_PLAIN).replace("\t", " | ")
    text = _DIVIDER.sub(" | ", _LEADER.sub(r"\1: ", with_digits(text)))
    for pattern, plain in _RESPELT:
        text = pattern.sub(plain, text)
    return [_plain(line) for line in _with_columns(text.split("\n"))]


def _plain(line: str) -> str:
    """A line of ornaments alone is a rule, and one at a line's start a bullet."""
    line = line.strip()
    if any(map(str.isalnum, line)):
        start = _ORNAMENT.match(line)
        line = ("" if not start else "== " if len(start[0]) > 2 else "* ") + _ORNAMENT.sub(" ", line)
    return " ".join(line.split()).strip("| ")


def _with_columns(lines: list[str]) -> Iterator[str]:
    """A table may be lined up with spaces."""
    in_table = False
    for line in lines:
        cells = _COLUMN_GAP.split(line.strip())
        is_header = len(cells) > 2 and all(re.fullmatch(r"[A-Za-z ./]{1,20}", cell) for cell in cells)
        in_table = is_header or (in_table and bool(line.strip()))
        yield " | ".join(cells) if in_table else line


def with_posters_marked(lines: list[str]) -> list[str]:
    """A poster's name and title, over their count of posts, would join the sheet above."""
    text = _POSTER.sub(lambda found: re.sub("(?m)^(?=.)", "Posted by ", found[0]), "\n".join(lines))
    return text.split("\n")


def _from_html(text: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    # The parser's time grows with the square of the depth.
    if len(_OPENS.findall(text)) - len(_CLOSES.findall(text)) > _MOST_OPEN:
        raise Mistake(1, "the page nests its markup too deeply; copy its text and paste that instead.")
    # Breaks go in as a character of their own, since the source's own line ends mean nothing.
    text = re.sub(rf"(?i)<br\b[^<>]{{0,99}}>|(?=</?(?:{_BLOCKS})\b)", "\ue000", text)
    text = re.sub(r"(?i)<hr\b[^<>]{0,99}>", "\ue000----\ue000", text)
    text = re.sub(r"(?i)\ue000(</?tr\b[^<>]{0,500}>)", r"\1", text)
    text = re.sub(r"(?i)(?=</t[dh]>\s{0,99}</tr>)", "\ue000", text)
    page = LexborHTMLParser(re.sub(r"(?i)(?=</(?:t[dh]|dd)>)", " | ", text))
    for node in page.css(f"{_FURNITURE}, s, del, strike")[::-1]:
        node.decompose()
    words = " ".join((page.body.text() if page.body else "").split())
    return re.sub(r"\ue000(?: ?\ue000)+", "\n\n", words).replace("\ue000", "\n")
