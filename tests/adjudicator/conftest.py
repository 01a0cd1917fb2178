import pytest


@pytest.fixture(autouse=True)
def no_rule_fails(request, caplog):
    """The engine reports a rule's crash and carries on, so a test of a legal fight would pass unawares."""
    yield
    failures = [
        record.exc_text
        for record in caplog.get_records("call")
        if record.name == "adjudicator.grading.grader"
    ]
    assert bool(failures) == ("rule_fails" in request.keywords), failures
