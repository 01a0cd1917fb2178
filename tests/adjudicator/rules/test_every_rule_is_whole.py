"""A rule is a module, a table of cases and an explanation, and none may lack another."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

from adjudicator.explanations import explain, explanations
from adjudicator.rules import RULES
from adjudicator.rulesets.loading import RULESET_NAMES, builtin_ruleset
from adjudicator.rulesets.model import Options

RULESETS = [builtin_ruleset(name) for name in RULESET_NAMES]
TABLES = {
    path.stem.removeprefix("test_").replace("_", "-"): module.CASES
    for path in Path(__file__).parent.glob("test_*.py")
    if path.name != Path(__file__).name
    and hasattr(module := import_module(f"{__package__}.{path.stem}"), "CASES")
}
IDS = sorted(
    {*RULES, *TABLES, *(page.id for page in explanations())}.union(*(book.rules for book in RULESETS))
)


@pytest.mark.parametrize("rule", IDS)
def test_has_a_module(rule):
    assert rule in RULES
    assert find_spec(f"adjudicator.rules.{rule.replace('-', '_')}")


@pytest.mark.parametrize("rule", IDS)
def test_has_an_explanation_that_names_its_rulesets(rule):
    assert set(explain(rule).rulesets) == {book.name for book in RULESETS if rule in book.rules}


@pytest.mark.parametrize(("rule", "book"), [(rule, book.name) for book in RULESETS for rule in book.rules])
def test_has_a_legal_and_an_illegal_case_in_each_of_its_rulesets(rule, book):
    highest = builtin_ruleset(book).rules[rule]
    verdicts = [
        [expected.level for expected in case.read(rule, book)[1] if expected.rule == rule]
        for case in TABLES[rule]
        if book in case.under and not case.options
    ]
    assert [] in verdicts
    assert [highest] in verdicts


@pytest.mark.parametrize("option", Options.__struct_fields__)
def test_every_option_is_tried_and_explained(option):
    assert any(option in case.options for cases in TABLES.values() for case in cases)
    assert any(f"`{option}`" in page.body for page in explanations())
