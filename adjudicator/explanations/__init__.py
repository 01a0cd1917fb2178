"""Each rule explained for players, read from the Markdown file that bears its id.

A file holds front matter (`group`, `rulesets`), a title, a one-sentence summary, the body, and then a legal
and an illegal example: a caption and a fenced log whose info string names the ruleset.
"""

import re
from functools import cache
from pathlib import Path

from msgspec import Struct

from adjudicator.documents.spelling import nearest
from parser.errors import InputError

FOLDER = Path(__file__).parent
GROUPS = ("Declaring", "Caps and costs", "Turns", "Rolls", "Counters", "Lasting effects")

_PAGE = (
    r"---\ngroup: (?P<group>[^\n]+)\nrulesets: (?P<rulesets>[^\n]+)\n---\n+"
    r"# (?P<title>[^\n]+)\n\n(?P<summary>.+?)\n\n(?P<body>.+?)\n+"
    r"## Legal example\n+(?P<legal>.+?)\n+## Illegal example\n+(?P<illegal>.+?)\n*"
)
_EXAMPLE = r"(?P<caption>.+?)\n+```log (?P<ruleset>\S+)\n(?P<log>.+\n)```"


class Example(Struct, frozen=True, kw_only=True):
    # What to look for, in plain text, with the facts from the roster that it rests on.
    caption: str
    log: str
    # The YAML of the roster that all examples share.
    roster: str
    # The name of a built-in ruleset.
    ruleset: str


class Explanation(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    group: str
    # The built-in rulesets that have this rule.
    rulesets: tuple[str, ...]
    summary: str
    # Markdown, without the title, the summary or the examples.
    body: str
    legal: Example
    illegal: Example


def explanations() -> list[Explanation]:
    """Every explanation, by group and then by id."""
    return sorted(map(explain, _rule_ids()), key=lambda page: (GROUPS.index(page.group), page.id))


@cache
def explain(rule_id: str) -> Explanation:
    """One rule's explanation. An unknown id is an InputError that suggests the nearest one."""
    if rule_id not in _rule_ids():
        near = nearest(rule_id, _rule_ids())
        hint = f"; did you mean {near!r}?" if near else "."
        raise InputError(f"There is no rule called {rule_id!r}{hint}")
    page = _match(_PAGE, (FOLDER / f"{rule_id}.md").read_text(encoding="utf-8"), rule_id)
    return Explanation(
        id=rule_id,
        title=page["title"],
        group=page["group"],
        rulesets=tuple(page["rulesets"].split(", ")),
        summary=_unwrap(page["summary"]),
        body=page["body"],
        legal=_example(page["legal"], rule_id),
        illegal=_example(page["illegal"], rule_id),
    )


@cache
def example_roster() -> str:
    """The YAML roster of the characters and jutsu in the examples."""
    return (FOLDER / "roster.yaml").read_text(encoding="utf-8")


@cache
def _rule_ids() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("*.md")))


def _example(section: str, rule_id: str) -> Example:
    parts = _match(_EXAMPLE, section, rule_id)
    return Example(
        caption=_unwrap(parts["caption"]), log=parts["log"], roster=example_roster(), ruleset=parts["ruleset"]
    )


def _match(pattern: str, text: str, rule_id: str) -> re.Match[str]:
    found = re.fullmatch(pattern, text, re.DOTALL)
    if found is None:
        raise ValueError(f"{rule_id}.md is not laid out like the other explanations.")
    return found


def _unwrap(paragraph: str) -> str:
    return " ".join(paragraph.split())
