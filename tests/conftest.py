"""A service on a fresh home folder, with a real Celery worker. Imports are late to keep other tests quick."""

import pytest


@pytest.fixture
def config(tmp_path):
    from ingest.config import Config

    return Config(home=tmp_path / "home", public_url="http://localhost", allow_private_notify=True)


@pytest.fixture
def idle_service(config):
    """Migrated, but with no worker: whatever is submitted stays queued."""
    from ingest.service import Service

    with Service(config) as service:
        yield service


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
