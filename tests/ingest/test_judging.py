import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from adjudicator.corrections import JustTalk
from adjudicator.judge import judge
from adjudicator.rosters.model import Roster
from adjudicator.rulesets.loading import builtin_ruleset
from ingest import tasks
from ingest.errors import StoppingError
from ingest.intake import replay_log, submit_log
from ingest.jobs.queue import ClaimLostError
from ingest.judging.cases import Case
from ingest.judging.process import EngineCrashError, JudgePool
from ingest.service import Service
from ingest.status import status_of
from ingest.store.community import set_community_rules
from ingest.store.fights import fights_of, load_fight
from ingest.store.snapshots import Snapshot
from ingest.store.sources import LOG, add_correction, delete_source
from parser.errors import InputError
from parser.reading import read_log
from tests.ingest.databases import on_both_databases
from tests.ingest.live.chat import FIGHTS
from tests.ingest.uploads import SPAR
from tests.waiting import settle, wait_for

CASE = Case([SPAR], Roster(), builtin_ruleset("elements"), [])


@pytest.fixture
def idle_service(config):
    """It shares no judging process with the next test, since these count and kill them."""
    with Service(config) as service:
        yield service


def only_fight(service, log_id):
    settle(service)
    with service.db.read() as session:
        [row] = fights_of(session, log_id)
        return row, load_fight(session, row.id)


def test_a_log_over_the_time_limit_is_refused_and_its_process_ended():
    with pytest.raises(InputError, match=r"took more than 0\.001 seconds"):
        JudgePool(0.001, threading.Event()).judge(CASE)
    assert multiprocessing.active_children() == []


def test_stopping_ends_the_process():
    stopping = threading.Event()
    stopping.set()
    with pytest.raises(StoppingError):
        JudgePool(60, stopping).judge(CASE)
    assert multiprocessing.active_children() == []


def test_a_process_is_used_again_and_replaced_if_it_dies():
    with closing(JudgePool(60, threading.Event())) as pool:
        first = pool.judge(CASE)
        [child] = multiprocessing.active_children()
        assert (pool.judge(CASE), multiprocessing.active_children()) == (first, [child])
        child.kill()
        child.join()
        assert pool.judge(CASE) == first


def exhaust(request):
    return bytes(1 << 60)


def be_killed(request):
    os.kill(os.getpid(), signal.SIGKILL)


def test_running_out_of_memory_is_called_by_its_name():
    with closing(JudgePool(60, threading.Event())) as pool:
        with pytest.raises(InputError, match="ran out of memory"):
            pool.call(exhaust, b"")
        if hasattr(signal, "SIGKILL"):
            with pytest.raises(MemoryError):
                pool.call(be_killed, b"")


def test_an_error_in_the_engine_comes_back_with_its_traceback():
    with pytest.raises(EngineCrashError, match="Traceback"):
        JudgePool(60, threading.Event()).judge(Case([SPAR], Roster(), "no ruleset at all", []))


def test_a_log_that_kills_the_engine_fails_blocks_nothing_and_is_retried_when_sent_again(service):
    def status():
        with service.db.read() as session:
            return status_of(session, LOG, log_id)

    def has_failed():
        for child in multiprocessing.active_children():
            child.kill()
        return status().state == "failed"

    log_id = submit_log(service, [SPAR]).id
    wait_for(has_failed)
    assert ("ran out of memory" if hasattr(signal, "SIGKILL") else "a fault of its own") in status().error
    assert only_fight(service, submit_log(service, [SPAR + b"Botan: Phew.\n"], apart=True).id)
    assert submit_log(service, [SPAR]).id == log_id
    assert only_fight(service, log_id)


def test_a_replay_keeps_the_link_and_the_rules_and_applies_corrections(service):
    log_id = submit_log(service, [SPAR]).id
    before, fight = only_fight(service, log_id)
    with service.db.write() as session:
        set_community_rules(session, "narutoverse")
        add_correction(session, log_id, JustTalk(fight.transcript[0].key), by="Sora")
        replay_log(service, session, log_id)
    after, _ = only_fight(service, log_id)
    assert (before.violations, after.violations) == (1, 0)
    assert (after.id, after.link_token, after.ruleset) == (before.id, before.link_token, "elements")

    with service.db.write() as session:
        replay_log(service, session, log_id, ruleset=builtin_ruleset("narutoverse"))
    assert only_fight(service, log_id)[0].ruleset == "narutoverse"


@on_both_databases
def test_one_log_sent_by_many_at_once_is_stored_once(idle_service):
    with ThreadPoolExecutor(8) as senders:
        answers = list(senders.map(lambda _: submit_log(idle_service, [SPAR]), range(8)))
    assert len({answer.id for answer in answers}) == 1
    assert [answer.duplicate for answer in answers].count(False) == 1


@on_both_databases
def test_deleting_a_log_deletes_its_roster_unless_another_log_has_it(idle_service):
    def snapshots():
        with idle_service.db.read() as session:
            return b"".join(session.scalars(select(Snapshot.body)))

    first, second = (
        submit_log(idle_service, [log], roster=Roster(dms=("Sora",))) for log in (SPAR, SPAR * 2)
    )
    with idle_service.db.write() as session:
        delete_source(session, first.id)
    assert b"Sora" in snapshots()
    with idle_service.db.write() as session:
        delete_source(session, second.id)
    assert snapshots() == b""


@pytest.mark.parametrize("database", ["sqlite"])
def test_a_large_log_is_saved_in_parts_and_whole_even_if_that_is_broken_off(idle_service, monkeypatch):
    night = b"".join(path.read_bytes() for path in sorted((FIGHTS / "veterans").glob("*.txt")))
    log_id = submit_log(idle_service, [night]).id
    monkeypatch.setattr(tasks, "FIGHTS_AT_ONCE", 2)
    claim = idle_service.jobs.claim(LOG)
    # Another worker takes the job over after the first part.
    taken = SimpleNamespace(sleep=lambda _: idle_service.jobs.take_back(at_once=True))
    monkeypatch.setattr(tasks, "time", taken)
    with pytest.raises(ClaimLostError):
        tasks.judge_log(idle_service, claim)
    with idle_service.db.read() as session:
        early = [row.id for row in fights_of(session, log_id)]
    tasks.judge_log(idle_service, idle_service.jobs.claim(LOG))
    with idle_service.db.read() as session:
        rows = fights_of(session, log_id)
    assert (len(early), [row.id for row in rows[:2]]) == (2, early)
    assert [row.key for row in rows] == [fight.key for fight in judge(read_log(night)).fights]
