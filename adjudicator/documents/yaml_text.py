"""YAML text to nodes. Built from libyaml's events, so that depth and aliases are bounded as they arrive."""

import re
from collections.abc import Iterator

import yaml

from adjudicator.documents.nodes import Mistake, Node, quoted

MAX_DEPTH = 20
# Values that aliases may repeat in all, a long text counting once per ten characters.
MAX_REPEATED = 200_000

_TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep."
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})


def read_yaml(text: str) -> Node:
    text = text.replace("\xa0", " ").replace("\x85", "…")
    try:
        return _Builder(text).document()
    except yaml.YAMLError:
        mended = _mended(text)
    try:
        return _Builder(mended).document()
    except yaml.YAMLError as error:
        raise _syntax_mistake(error, mended) from None


def _mended(text: str) -> str:
    """Put right what word processors and first-time writers do to YAML. Line numbers stay."""
    text = text.translate({0x201C: '"', 0x201D: '"', 0x201E: '"'})
    text = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].replace("\t", "  "), text)
    # "name: Katon: Ember Lance" needs quotes in YAML, and few people know.
    return re.sub(
        r"""(?im)^( *(?:- +)?name: +)(?=[^\n]*: )([^\s"'#][^"\\#\r\n]*)""",
        lambda found: f'{found[1]}"{found[2]}" ',
        text,
    )


def _syntax_mistake(error: yaml.YAMLError, text: str) -> Mistake:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        bad = re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]", text)
        line = text.count("\n", 0, bad.start()) + 1 if bad else 1
        return Mistake(line, "it holds a control character, which YAML does not allow.")
    line, problem, context = error.problem_mark.line + 1, error.problem or "", error.context or ""
    opened = error.context_mark.line + 1 if error.context_mark else line
    if "nesting" in problem:
        return Mistake(line, _TOO_DEEP)
    if "quoted scalar" in context and "end of" in problem:
        return Mistake(opened, "a quotation mark opens here and never closes.")
    if "flow sequence" in context or "flow mapping" in context:
        bracket = "]" if "sequence" in context else "}"
        return Mistake(opened, f"a comma or the closing {bracket} is missing.")
    if "simple key" in context:
        return Mistake(opened, 'this needs the form "field: value", with a space after the colon.')
    if "mapping values" in problem:
        return Mistake(
            line,
            "a colon is out of place; check the indentation and the colon on the line above, "
            "and put quotes around text that holds a colon.",
        )
    if "block" in context:
        return Mistake(line, "this does not line up with the lines above; check its indentation and quotes.")
    return Mistake(line, f"this is not valid YAML ({problem}); put quotes around text that holds symbols.")


class _Builder:
    def __init__(self, text: str) -> None:
        self._events: Iterator[yaml.Event] = yaml.parse(text, Loader=_LOADER)
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._size = 0
        self._repeated = 0

    def document(self) -> Node:
        root = Node(None, 1)
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                node = self._node(event, 1)
                if root.value is not None and node.value is not None:
                    raise Mistake(node.line, 'a second document starts here; remove the "---" above it.')
                root = root if node.value is None else node
        return root

    def _node(self, event: yaml.Event, depth: int) -> Node:
        assert isinstance(event, yaml.NodeEvent) and event.start_mark is not None
        line, size_before = event.start_mark.line + 1, self._size
        self._size += 1
        if isinstance(event, yaml.ScalarEvent):
            self._size += len(event.value) // 10
            node = Node(None if not event.style and event.value in _NULLS else event.value, line)
        elif isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", line)
        elif depth > MAX_DEPTH:
            raise Mistake(line, _TOO_DEEP)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(self._children(depth), line)
        else:
            node = Node(_pairs(self._children(depth)), line)
        if event.anchor:
            self._anchors[event.anchor] = (node, self._size - size_before)
        return node

    def _children(self, depth: int) -> list[Node]:
        children = []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            children.append(self._node(event, depth + 1))
        return children

    def _alias(self, anchor: str, line: int) -> Node:
        if anchor not in self._anchors:
            raise Mistake(
                line,
                f"{quoted('*' + anchor)} repeats nothing above; put quotes around text that starts with *.",
            )
        node, size = self._anchors[anchor]
        self._size += size
        self._repeated += size
        if self._repeated > MAX_REPEATED:
            raise Mistake(line, f"its YAML aliases repeat more than {MAX_REPEATED:,} values.")
        return node


def _pairs(children: list[Node]) -> dict[str, Node]:
    inherited: dict[str, Node] = {}
    pairs: dict[str, Node] = {}
    for key, node in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key.value, str):
            raise Mistake(key.line, "a field's name is missing before the colon.")
        if key.value in pairs:
            raise Mistake(
                key.line,
                f"{quoted(key.value)} was already given on line {pairs[key.value].line}; "
                'if a new entry starts here, put "- " before it.',
            )
        if key.value != "<<":
            # A field is blamed on the line that names it.
            pairs[key.value] = node if node.line == key.line else Node(node.value, key.line)
            continue
        for parent in node.value if isinstance(node.value, list) else [node]:
            if not isinstance(parent.value, dict):
                raise Mistake(key.line, '"<<" must point to a set of fields.')
            inherited = parent.value | inherited
    return inherited | pairs if inherited else pairs
