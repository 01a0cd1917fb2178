"""The site with no worker, which is all that most pages need. Ask for `service` too to have logs judged."""

import pytest
from jinja2 import FileSystemBytecodeCache

from tests.web import fights
from tests.web.desk import Visitor, make_dm
from web.app import create_app


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Compiling the templates anew would be most of each test's time."""
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def site(idle_service, compiled_templates):
    app = create_app(idle_service)
    app.jinja_env.bytecode_cache = compiled_templates
    return app


@pytest.fixture
def player(site):
    return Visitor(site)


@pytest.fixture
def dm(site, idle_service):
    return Visitor(site).signed_in_as(make_dm(idle_service))


@pytest.fixture
def fight(idle_service):
    """A stored fight with a violation, whose id is "cap", and a review, whose id is "late"."""
    return fights.store(idle_service, fights.spar())[0]
