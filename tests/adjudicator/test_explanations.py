import re
from itertools import groupby
from pathlib import Path

import pytest

from adjudicator.explanations import GROUPS, explain, explanations
from parser.errors import InputError
from parser.reading import read_log

RULES_PAGE = Path(__file__).parents[2] / "docs" / "rules.md"


def index() -> str:
    """The list of rules that docs/rules.md must end with."""
    sections = []
    for group, pages in groupby(explanations(), key=lambda page: page.group):
        rows = [
            f"| [`{page.id}`](../adjudicator/explanations/{page.id}.md) "
            f"| {' '.join(name[0].upper() for name in page.rulesets)} | {page.summary} |\n"
            for page in pages
        ]
        sections.append(f"### {group}\n\n| Rule | In | Summary |\n|---|---|---|\n{''.join(rows)}")
    return "\n".join(sections)


def test_the_docs_list_every_rule_as_its_explanation_words_it():
    page = RULES_PAGE.read_text(encoding="utf-8")
    assert page[page.index(f"### {GROUPS[0]}") :] == index()


def test_explanations_come_in_the_order_of_their_groups():
    assert tuple(group for group, _ in groupby(page.group for page in explanations())) == GROUPS


@pytest.mark.parametrize("page", explanations(), ids=lambda page: page.id)
def test_an_explanation_has_all_its_parts(page):
    assert re.fullmatch(r"[^.]+\.", page.summary), "the summary is one sentence"
    assert "## What breaks it" in page.body
    assert "## What does not" in page.body
    for example in (page.legal, page.illegal):
        assert example.ruleset in page.rulesets
        assert len(read_log(example.log).messages) == example.log.count("\n")


def test_a_misspelt_id_gets_a_suggestion():
    with pytest.raises(InputError, match="did you mean 'late-counter'"):
        explain("late-conter")


def test_an_id_is_never_a_path():
    with pytest.raises(InputError, match="no rule called"):
        explain("../../README")
