"""Every explanation's examples are judged as their pages say."""

import pytest

from adjudicator.explanations import explanations
from adjudicator.rulesets.loading import builtin_ruleset
from tests.fights import findings, judge, only_fight

every_page = pytest.mark.parametrize("page", explanations(), ids=lambda page: page.id)


@every_page
def test_the_legal_example_is_legal(page):
    report = judge(page.legal.log, page.legal.roster, page.legal.ruleset)
    assert [found for found in findings(report) if found.level != "note"] == []
    assert only_fight(report).trace


@every_page
def test_the_illegal_example_breaks_that_rule_alone(page):
    report = judge(page.illegal.log, page.illegal.roster, page.illegal.ruleset)
    raised = [
        (found.rule, found.level)
        for found in findings(report)
        if found.level != "note" or found.rule == page.id
    ]
    assert raised == [(page.id, builtin_ruleset(page.illegal.ruleset).rules[page.id])]
