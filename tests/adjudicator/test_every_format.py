"""One fight gives the same findings whichever format holds it."""

import pytest

from adjudicator.judge import judge
from parser.reading import read_log
from tests.writers import FIGHT, WRITERS


@pytest.mark.parametrize("write", WRITERS, ids=lambda write: write.__name__)
def test_same_findings(write):
    log = read_log(write(FIGHT))
    step_at = {message.line: step for step, message in enumerate(log.messages)}
    (fight,) = judge(log).fights
    found = [
        (finding.rule, finding.level, finding.actor, step_at[finding.line]) for finding in fight.findings
    ]
    assert found == [
        ("total-bonus-cap", "violation", "Kaito Mizuno", 6),
        ("free-action-limit", "violation", "Ren Aburai", 9),
    ]
