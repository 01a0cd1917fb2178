import pytest

pytest.register_assert_rewrite("tests.adjudicator.rules.table")
