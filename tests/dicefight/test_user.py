import pytest
from click.testing import CliRunner

from dicefight.cli import main
from ingest.store.dms import find_dm, password_matches
from tests.web.desk import make_dm


@pytest.fixture
def reset(idle_service):
    config = idle_service.config
    environ = {"DICEFIGHT_HOME": str(config.home), "DICEFIGHT_DATABASE_URL": config.database_url}

    def run(name, password):
        return CliRunner().invoke(main, ["user", "reset", name], input=f"{password}\n" * 2, env=environ)

    return run


def test_a_reset_sets_the_password_and_ends_old_sessions(idle_service, reset):
    before = make_dm(idle_service)
    result = reset("hoshi", "battery staple")
    assert result.exit_code == 0 and "battery" not in result.output
    with idle_service.db.read() as session:
        after = find_dm(session, "Hoshi")
    assert password_matches(after, "battery staple")
    assert after.session_key != before.session_key


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [("Kumo", "battery staple", "the DMs are Hoshi"), ("Hoshi", "short", "at least 8")],
)
def test_a_refusal_names_its_cause(idle_service, reset, name, password, cause):
    make_dm(idle_service)
    result = reset(name, password)
    assert result.exit_code != 0 and cause in result.stderr
