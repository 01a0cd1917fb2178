from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import update

from ingest.jobs.queue import MAX_CRASHES, MAX_INTERRUPTIONS, ClaimLostError, JobQueue
from ingest.status import Status, status_of
from ingest.store.community import get_setting, put_setting
from ingest.store.jobs import Job
from tests.ingest.databases import on_both_databases

pytestmark = on_both_databases


@pytest.fixture
def wakes():
    return []


@pytest.fixture
def jobs(idle_service, wakes):
    return JobQueue(idle_service.db, wakes.append, lease_seconds=600)


def request(jobs, *subjects):
    for subject in subjects:
        with jobs.db.write() as session:
            jobs.request(session, "chore", subject)


def status(jobs, subject):
    with jobs.db.read() as session:
        return status_of(session, "chore", subject)


def let_time_pass(jobs):
    with jobs.db.write() as session:
        session.execute(update(Job).values(due=0))


def test_requests_coalesce_and_keep_their_place_in_line(jobs, wakes):
    request(jobs, "a", "b", "a", "a")
    assert [jobs.claim("chore").subject, jobs.claim("chore").subject, jobs.claim("chore")] == ["a", "b", None]
    assert wakes == ["chore", "chore"]


def test_a_request_during_a_run_brings_one_more_run_after_it(jobs):
    request(jobs, "a")
    first = jobs.claim("chore")
    request(jobs, "a", "a")
    assert jobs.claim("chore") is None
    with first.finish():
        pass
    assert status(jobs, "a").state == "queued"
    with jobs.claim("chore").finish():
        pass
    assert (status(jobs, "a").state, jobs.claim("chore")) == ("done", None)


def test_workers_that_race_never_get_the_same_job(jobs):
    subjects = [f"job {number:02}" for number in range(30)]
    request(jobs, *subjects)
    with ThreadPoolExecutor(8) as workers:
        claims = list(workers.map(jobs.claim, ["chore"] * 40))
    assert sorted(claim.subject for claim in claims if claim) == subjects


def test_of_two_workers_given_one_job_only_the_later_can_save(jobs):
    request(jobs, "a")
    stalled = jobs.claim("chore")
    let_time_pass(jobs)
    jobs.take_back()
    with jobs.claim("chore").finish() as session:
        put_setting(session, "result", "later")
    with pytest.raises(ClaimLostError), stalled.finish() as session:
        put_setting(session, "result", "stalled")
    with jobs.db.read() as session:
        assert get_setting(session, "result") == "later"


def test_a_renewed_lease_is_not_taken_back_except_at_once(jobs):
    request(jobs, "a")
    claim = jobs.claim("chore")
    let_time_pass(jobs)
    jobs.renew([claim])
    jobs.take_back()
    assert status(jobs, "a").state == "running"
    jobs.take_back(at_once=True)
    assert status(jobs, "a").state == "queued"


def test_a_job_that_keeps_crashing_lets_others_pass_then_fails_and_can_be_retried(jobs):
    request(jobs, "bad", "good")
    jobs.claim("chore").crash("It broke.")
    assert jobs.claim("chore").subject == "good"
    for _ in range(MAX_CRASHES - 1):
        jobs.claim("chore").crash("It broke.")
    assert (status(jobs, "bad"), jobs.claim("chore")) == (Status("failed", "It broke."), None)
    request(jobs, "bad")
    assert status(jobs, "bad") == Status("queued")


def test_a_job_that_keeps_killing_its_worker_fails_in_the_end(jobs):
    request(jobs, "a")
    for _ in range(MAX_INTERRUPTIONS):
        let_time_pass(jobs)
        assert jobs.claim("chore")
        jobs.take_back(at_once=True)
    assert status(jobs, "a") == Status("failed", "The worker stopped every time that it tried this.")
