import sys
from contextlib import closing

import pytest

from benchmarks.serving import Deployment
from tests.faults.cluster import Cluster


@pytest.fixture(params=["embedded", "scaled"])
def setup(request):
    return request.param


@pytest.fixture
def cluster(request, setup, tmp_path):
    """One `serve` on SQLite, or two web processes and two workers on PostgreSQL and Redis."""
    if sys.platform == "win32":
        pytest.skip("The fault tests send POSIX signals.")
    settings = {"lease_seconds": "3"}
    if setup == "scaled":
        settings["database_url"] = request.getfixturevalue("postgresql").new_database()
        settings["broker_url"] = request.getfixturevalue("redis").url
    with Deployment(tmp_path, **settings) as deployment:
        # All at once, so that they also race to migrate the new database.
        if setup == "scaled":
            servers = [deployment.serve("--no-worker") for _ in range(2)]
            workers = [deployment.worker() for _ in range(2)]
        else:
            servers, workers = [deployment.serve()], []
        cluster = Cluster(deployment, servers, workers)
        with closing(cluster.db):
            yield cluster
        # Pytest shows this if the test failed.
        print(*(process.output for process in deployment.processes), sep="\n")
