"""A service on a fresh home folder, with a real Celery worker. Imports are late to keep other tests quick."""

import os
import shutil
from queue import LifoQueue

import pytest


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="run every service test on PostgreSQL")
    parser.addoption("--kills", type=int, default=3, help="how often the crash test kills a process")


@pytest.fixture(scope="session")
def backends():
    """The module that starts throwaway servers, if this machine has them."""
    from benchmarks import backends

    if missing := backends.missing_backends():
        if os.environ.get("CI", "").lower() in ("true", "1"):
            pytest.fail(f"The scale-out tests must run in CI, but {missing}.")
        pytest.skip(f"The scale-out tests need PostgreSQL and Redis ({missing}).")
    return backends


@pytest.fixture(scope="session")
def postgresql(backends):
    with backends.PostgreSQL() as server:
        yield server


@pytest.fixture(scope="session")
def redis(backends):
    with backends.Redis() as server:
        yield server


@pytest.fixture
def database(request):
    """Which database `config` names. Parametrize it to run a test on both."""
    return "postgresql" if request.config.getoption("--postgresql") else "sqlite"


@pytest.fixture
def config(request, tmp_path, database):
    from dicefight.settings import load_config

    settings = {
        "DICEFIGHT_HOME": str(tmp_path / "home"),
        "DICEFIGHT_PUBLIC_URL": "http://localhost",
        "DICEFIGHT_ALLOW_PRIVATE_NOTIFY": "yes",
    }
    if database == "postgresql":
        settings["DICEFIGHT_DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
    return load_config(settings)


@pytest.fixture(scope="module")
def warm_judges():
    """The processes that wait for an upload or a channel to judge. Starting one for each test is slow."""
    waiting = LifoQueue(), LifoQueue()
    yield waiting
    for processes in waiting:
        while not processes.empty():
            processes.get().end()


@pytest.fixture(scope="session")
def migrated_home(tmp_path_factory):
    """For each test on SQLite to copy."""
    from ingest.config import Config
    from ingest.service import Service

    with Service(Config(home=tmp_path_factory.mktemp("migrated") / "home")) as service:
        return service.config.home


@pytest.fixture
def idle_service(config, migrated_home, warm_judges):
    """Migrated, but with no worker: whatever is submitted stays queued."""
    from ingest.service import Service

    if not (config.database_url or config.home.exists()):
        shutil.copytree(migrated_home, config.home)
    with Service(config) as service:
        service.judges._idle, service.live_judges._idle = warm_judges
        yield service
        service.judges._idle = service.live_judges._idle = LifoQueue()


@pytest.fixture
def service(idle_service):
    from ingest.duties import JOB_KINDS, PERIODIC
    from ingest.jobs.worker import Worker

    with Worker(idle_service, JOB_KINDS, PERIODIC):
        yield idle_service


@pytest.fixture
def app(service):
    from web.app import create_app

    return create_app(service)


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def auth(idle_service):
    """The headers of a DM's API call."""
    from ingest.store.accounts import create_token

    with idle_service.db.write() as session:
        return {"Authorization": f"Bearer {create_token(session, 'tests')}"}
