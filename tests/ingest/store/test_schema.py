import pkgutil
from contextlib import closing
from importlib import import_module

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

import ingest.store
from ingest.errors import ServiceError
from ingest.service import Service
from ingest.store.base import Base
from ingest.store.database import connect
from tests.ingest.databases import on_both_databases

pytestmark = on_both_databases


def test_the_migrations_build_the_tables_that_the_models_describe(idle_service):
    for module in pkgutil.walk_packages(ingest.store.__path__, "ingest.store."):
        import_module(module.name)
    with idle_service.db.read() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), Base.metadata) == []


def test_a_database_from_a_newer_release_is_refused_and_left_alone(config):
    with Service(config) as service, service.db.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(ServiceError, match=r"newer release of Dicefight .* upgrade Dicefight"):
        Service(config)
    with closing(connect(config)) as db, db.read() as session:
        assert session.scalar(text("SELECT version_num FROM alembic_version")) == "9999"
