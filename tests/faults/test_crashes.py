import os
import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest
import requests

from ingest.store.jobs import QUEUED, RUNNING
from ingest.store.sources import LOG
from tests.faults.cluster import NIGHT
from tests.ingest.uploads import SPAR_LINES
from tests.waiting import wait_for


def insist(send):
    """Tries until it is acknowledged, as a relay does."""

    def attempt():
        with suppress(requests.RequestException):
            return send()

    return wait_for(attempt)


def keep_uploading(cluster, enough):
    while not enough.wait(0.05):
        if len(cluster.jobs(QUEUED, kind=LOG)) < 2:
            insist(partial(cluster.upload, NIGHT * 3))


def keep_fighting(cluster, enough):
    while not enough.is_set():
        hook = insist(cluster.new_channel)
        for number in range(len(SPAR_LINES)):
            insist(partial(cluster.say, hook, number))
            time.sleep(0.05)


def living_members(group):
    """The processes of one process group that have not ended."""
    members = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, its_group = path.read_text(encoding="utf-8").rpartition(")")[2].split()[:3]
            if int(its_group) == group and state != "Z":
                members.append(path.parent.name)
    return members


def test_kill_9_at_random_moments_loses_nothing(cluster, request):
    kills, chance, enough = request.config.getoption("--kills"), random.Random(8), threading.Event()
    victims = cluster.workers * 2 + cluster.servers
    mid_job = 0
    with ThreadPoolExecutor() as senders:
        traffic = [senders.submit(send, cluster, enough) for send in (keep_uploading, keep_fighting)]
        try:
            for _ in range(kills):
                wait_for(lambda: cluster.jobs(RUNNING, kind=LOG))
                time.sleep(chance.uniform(0, 1.5))
                victim = chance.choice(victims)
                mid_job += bool(cluster.jobs(RUNNING))
                victim.kill()
                wait_for(lambda group=victim.popen.pid: not living_members(group))
                victim.start()
                victim.wait_until_ready()
        finally:
            enough.set()
    for sender in traffic:
        sender.result()
    cluster.assert_nothing_is_lost_or_doubled()
    messages = sum(map(len, cluster.channels.values()))
    print(
        f"{kills} kills, {mid_job} while a job ran: {len(cluster.logs)} logs, {messages} messages, none lost"
    )


def test_ctrl_c_mid_job_stops_cleanly_and_the_job_is_done_after_the_restart(cluster):
    cluster.upload(NIGHT * 10)
    wait_for(lambda: cluster.jobs(RUNNING, kind=LOG))
    processes = cluster.workers + cluster.servers
    for process in processes:
        os.killpg(process.popen.pid, signal.SIGINT)  # as a terminal does, to the judging process too
    for process in processes:
        assert process.popen.wait(30) == 0
        assert process.output.endswith("Press Ctrl-C to stop.\nStopped.\n")
        wait_for(lambda group=process.popen.pid: not living_members(group))
    assert [(job.crashes, job.interruptions) for job in cluster.jobs(QUEUED)] == [(0, 0)]

    for process in processes:
        process.start()
    for process in processes:
        process.wait_until_ready()
    cluster.assert_nothing_is_lost_or_doubled()


@pytest.mark.parametrize("setup", ["scaled"])
def test_a_stalled_worker_that_wakes_after_its_job_was_taken_over_stores_nothing_twice(cluster):
    stalled, spare = cluster.workers
    spare.kill()
    log_id = cluster.upload(NIGHT * 4).json()["id"]
    wait_for(lambda: cluster.jobs(RUNNING, kind=LOG))
    stalled.popen.send_signal(signal.SIGSTOP)
    spare.start()
    wait_for(lambda: not cluster.jobs(QUEUED, RUNNING))
    links = cluster.call("GET", f"logs/{log_id}").json()["urls"]
    assert [job.interruptions for job in cluster.jobs("done", kind=LOG)] == [1]

    spare.kill()
    stalled.popen.send_signal(signal.SIGCONT)
    cluster.upload()  # which it can judge only once it has dealt with the first
    cluster.assert_nothing_is_lost_or_doubled()
    assert tokens(cluster.call("GET", f"logs/{log_id}").json()["urls"]) == tokens(links)
    assert "Traceback" not in stalled.output


def tokens(links):
    return [link.rpartition("/")[2] for link in links]


def test_messages_for_one_fight_that_arrive_at_once_and_twice_all_count_once(cluster):
    hooks = [cluster.new_channel() for _ in range(4)]
    deliveries = [(hook, number) for hook in hooks for number in range(len(SPAR_LINES))] * 2
    random.Random(8).shuffle(deliveries)
    with ThreadPoolExecutor(8) as senders:
        answers = senders.map(lambda delivery: cluster.say(*delivery).status_code, deliveries)
    assert set(answers) == {200}
    cluster.assert_nothing_is_lost_or_doubled()
