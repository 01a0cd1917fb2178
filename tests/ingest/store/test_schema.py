import pkgutil
from importlib import import_module

from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

import ingest.store
from ingest.store.base import Base


def test_the_migrations_build_the_tables_that_the_models_describe(config):
    from ingest.store.database import connect
    from ingest.store.schema import migrate

    for module in pkgutil.walk_packages(ingest.store.__path__, "ingest.store."):
        import_module(module.name)
    db = connect(config)
    migrate(db)
    with db.read() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), Base.metadata) == []
    db.close()
