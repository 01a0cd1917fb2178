import pytest
import requests

from ingest.errors import StorageError
from ingest.store.jobs import RUNNING
from ingest.store.sources import LOG
from tests.faults.cluster import NIGHT
from tests.ingest.uploads import SPAR_LINES
from tests.waiting import wait_for

scaled = pytest.mark.parametrize("setup", ["scaled"])


def health(cluster):
    return {requests.get(f"{server.url}/healthz", timeout=60).status_code for server in cluster.servers}


def assert_all_is_refused(cluster, hook):
    # The large upload passes through a temporary file.
    for answer in (cluster.upload(), cluster.upload(NIGHT * 12), cluster.say(hook, len(SPAR_LINES) - 1)):
        assert answer.status_code == 503
        assert "full, read-only or out of reach" in answer.json()["error"]


def assert_it_recovers(cluster, hook):
    wait_for(lambda: health(cluster) == {200})
    assert cluster.upload().status_code == 202
    assert cluster.say(hook, len(SPAR_LINES) - 1).status_code == 200
    cluster.assert_nothing_is_lost_or_doubled()
    assert len(cluster.jobs("done", kind=LOG)) == len(cluster.logs)


def begin_work(cluster):
    """Leaves a log being judged and a live fight one message short."""
    hook = cluster.new_channel()
    for number in range(len(SPAR_LINES) - 1):
        cluster.say(hook, number)
    cluster.upload(NIGHT * 4)
    wait_for(lambda: cluster.jobs(RUNNING, kind=LOG))
    return hook


@scaled
def test_redis_emptied_then_stopped_then_restarted(cluster, redis):
    hook = begin_work(cluster)
    for _ in range(3):
        cluster.upload()
    redis.empty()
    cluster.assert_nothing_is_lost_or_doubled()

    redis.stop()
    try:
        assert cluster.upload().status_code == 202
        cluster.fight_live()
        assert health(cluster) == {503}
    finally:
        redis.start()
    assert_it_recovers(cluster, hook)


@scaled
def test_postgresql_crashed_and_restarted(cluster, postgresql):
    hook = begin_work(cluster)
    postgresql.stop()
    try:
        assert_all_is_refused(cluster, hook)
        assert health(cluster) == {503}
        with pytest.raises(StorageError):
            cluster.jobs(RUNNING)
    finally:
        postgresql.start()
    assert_it_recovers(cluster, hook)


@scaled
def test_postgresql_turned_read_only(cluster, postgresql):
    name = cluster.deployment.config.database_url.rpartition("/")[2]

    def set_read_only(value):
        postgresql.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {value}")
        postgresql.execute(
            f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
        )

    hook = begin_work(cluster)
    set_read_only("on")
    assert_all_is_refused(cluster, hook)
    assert cluster.call("GET", f"channels/{hook.id}").status_code == 200
    set_read_only("off")
    assert_it_recovers(cluster, hook)


@pytest.mark.parametrize("setup", ["embedded"])
def test_a_disk_that_takes_no_more(cluster):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit the files of a running process.")

    def limit_files_to(size):
        resource.prlimit(cluster.servers[0].popen.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    cluster.upload()
    cluster.assert_nothing_is_lost_or_doubled()
    [link] = cluster.call("GET", f"logs/{next(iter(cluster.logs))}").json()["urls"]
    hook = begin_work(cluster)
    limit_files_to(0)  # every write now fails, as on a full or read-only disk
    assert_all_is_refused(cluster, hook)
    assert health(cluster) == {503}
    assert requests.get(link, timeout=60).status_code == 200
    limit_files_to(resource.RLIM_INFINITY)
    assert_it_recovers(cluster, hook)
