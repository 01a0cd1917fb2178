import threading
from dataclasses import replace

from ingest.errors import StoppingError, StorageError
from ingest.jobs.kinds import JobKind, Periodic
from ingest.jobs.queue import MAX_CRASHES
from ingest.jobs.worker import Worker
from ingest.service import Service
from ingest.status import Status, status_of
from parser.errors import InputError
from tests.waiting import settle, wait_for


def request(service, kind, subject):
    with service.db.write() as session:
        service.jobs.request(session, kind, subject)


def status(service, kind, subject):
    with service.db.read() as session:
        return status_of(session, kind, subject)


def test_a_job_runs_as_a_celery_task(idle_service):
    from celery import current_task

    requests = []
    with Worker(idle_service, [JobKind("chore", lambda *_: requests.append(current_task.request))]):
        request(idle_service, "chore", "a")
        settle(idle_service)
    assert [(request.is_eager, request.called_directly) for request in requests] == [(False, False)]


def test_a_busy_queue_holds_up_no_other(idle_service):
    quick_is_done = threading.Event()
    slow = JobKind("slow", lambda *_: quick_is_done.wait(60))
    with Worker(idle_service, [slow, JobKind("quick", lambda *_: quick_is_done.set())]):
        request(idle_service, "slow", "a")
        wait_for(lambda: status(idle_service, "slow", "a").state == "running")
        request(idle_service, "quick", "b")
        settle(idle_service, seconds=30)


def test_a_job_whose_message_was_lost_is_found_by_the_sweep(idle_service):
    runs = []
    idle_service.jobs.wake = lambda kind: None
    with Worker(idle_service, [JobKind("chore", lambda _, claim: runs.append(claim.subject))]):
        request(idle_service, "chore", "a")
        settle(idle_service)
    assert runs == ["a"]


def test_bad_input_fails_at_once_and_a_crash_after_a_few_tries(idle_service, caplog):
    runs = []

    def run(_, claim):
        runs.append(claim.subject)
        raise InputError("The log is empty.") if claim.subject == "empty" else KeyError("a secret")

    with Worker(idle_service, [JobKind("chore", run)]):
        request(idle_service, "chore", "empty")
        request(idle_service, "chore", "cursed")
        settle(idle_service)
    assert (runs.count("empty"), runs.count("cursed")) == (1, MAX_CRASHES)
    assert status(idle_service, "chore", "empty") == Status("failed", "The log is empty.")
    assert "a fault of its own" in status(idle_service, "chore", "cursed").error
    assert "KeyError: 'a secret'" in caplog.text


def test_a_storage_fault_is_not_held_against_the_job(idle_service, monkeypatch):
    monkeypatch.setattr("ingest.jobs.worker._STORAGE_PAUSE_SECONDS", 0)
    monkeypatch.setattr("ingest.jobs.worker._SWEEP_SECONDS", 0.02)
    faults = [StorageError("The disk is full.")] * (MAX_CRASHES + 1)

    def run(*_):
        if faults:
            raise faults.pop()

    with Worker(idle_service, [JobKind("chore", run)]):
        request(idle_service, "chore", "a")
        settle(idle_service)
    assert status(idle_service, "chore", "a") == Status("done")


def test_a_job_outlasts_its_lease_while_its_worker_lives(config):
    runs, finish = [], threading.Event()
    with Service(replace(config, lease_seconds=1)) as service:
        with Worker(service, [JobKind("chore", lambda _, claim: (runs.append(claim), finish.wait(60)))]):
            request(service, "chore", "a")
            wait_for(lambda: runs)
            finish.wait(1.5)
            service.jobs.take_back()  # as another worker would
            finish.set()
            settle(service)
        assert len(runs) == 1


def test_stopping_hands_the_job_back_and_leaves_no_thread(idle_service):
    def run(service, _):
        service.stopping.wait(60)
        raise StoppingError

    before = set(threading.enumerate())
    with Worker(idle_service, [JobKind("chore", run, threads=2)]):
        request(idle_service, "chore", "a")
        wait_for(lambda: status(idle_service, "chore", "a").state == "running")
    assert status(idle_service, "chore", "a") == Status("queued")
    assert set(threading.enumerate()) <= before


def test_a_periodic_chore_goes_on_after_an_error(idle_service):
    calls = []
    with Worker(idle_service, [], [Periodic(lambda _: calls.append(1) or 1 / 0, seconds=0.01)]):
        wait_for(lambda: len(calls) > 2)


def test_a_chore_rests_until_the_jobs_that_it_follows_run(idle_service, monkeypatch):
    monkeypatch.setattr("ingest.jobs.worker._SWEEP_SECONDS", 600)
    resting, steady = [], []
    chores = [Periodic(resting.append, 0.01, follows=("chore",)), Periodic(steady.append, 0.01)]
    with Worker(idle_service, [JobKind("chore", lambda *_: None)], chores):
        wait_for(lambda: resting and len(steady) > 10)
        assert len(resting) == 1
        request(idle_service, "chore", "a")
        wait_for(lambda: len(resting) > 10)
