"""A running community, with a record of everything that it has acknowledged."""

import itertools
from functools import cache

import requests
from sqlalchemy import func, select

from benchmarks.webhooks import Hook
from ingest.store.database import connect
from ingest.store.fights import StoredFinding
from ingest.store.jobs import QUEUED, RUNNING, Job
from tests.ingest.uploads import LOGS, ROSTER, SPAR_LINES, report_on
from tests.waiting import wait_for

NIGHT = b"".join(LOGS)


@cache
def expected_report(log):
    return report_on(log, ROSTER)


def findings_in(report):
    return [(f["rule"], f["actor"], f["line"]) for fight in report["fights"] for f in fight["findings"]]


class Cluster:
    def __init__(self, deployment, servers, workers):
        self.deployment, self.servers, self.workers = deployment, servers, workers
        for process in servers + workers:
            process.wait_until_ready()
        self.db = connect(deployment.config)
        self.logs, self.channels = {}, {}
        self._numbers = itertools.count(1)
        self._next_server = itertools.cycle(servers).__next__

    def call(self, method, path, **request):
        return self.deployment.call(self._next_server(), method, path, **request)

    def upload(self, log=LOGS[0]):
        # Blank lines at the end make each upload a new one with the same report.
        answer = self.call(
            "POST",
            "logs",
            files={"log": log + b"\n" * next(self._numbers), "roster": ROSTER},
            data={"apart": "yes"},
        )
        if answer.status_code == 202:
            self.logs[answer.json()["id"]] = log
        return answer

    def new_channel(self):
        answer = self.call("POST", "channels", json={"name": f"Arena {next(self._numbers)}"})
        answer.raise_for_status()
        hook = Hook(answer.json())
        self.channels[hook.id] = set()
        return hook

    def say(self, hook, number):
        """Sends the nth message of a short fight that holds one violation."""
        body, headers = hook.message(number, *SPAR_LINES[number])
        answer = requests.post(self._next_server().url + hook.path, body, headers=headers, timeout=60)
        if answer.status_code == 200:
            self.channels[hook.id].add(number)
        return answer

    def fight_live(self):
        hook = self.new_channel()
        assert [self.say(hook, number).status_code for number in range(len(SPAR_LINES))] == [200] * len(
            SPAR_LINES
        )

    def jobs(self, *states, kind=None):
        query = select(Job).where(Job.state.in_(states))
        with self.db.read() as session:
            return list(session.scalars(query.where(Job.kind == kind) if kind else query))

    def assert_nothing_is_lost_or_doubled(self):
        assert self.logs or self.channels
        wait_for(lambda: not self.jobs(QUEUED, RUNNING), seconds=180)
        for log_id, log in self.logs.items():
            assert self._report("logs", log_id) == expected_report(log)
        for channel_id, acknowledged in self.channels.items():
            report = self._report("channels", channel_id)
            assert report["log"]["messages"] == len(acknowledged)
            if len(acknowledged) == len(SPAR_LINES):
                assert findings_in(report).count(("free-action-limit", "Akane", 2)) == 1

    def _report(self, kind, source_id):
        def settled():
            answer = self.call("GET", f"{kind}/{source_id}").json()
            return answer["status"] not in (QUEUED, RUNNING) and answer

        answer = wait_for(settled)
        assert answer["status"] == "done", answer
        with self.db.read() as session:
            stored = session.scalar(select(func.count()).where(StoredFinding.source_id == source_id))
        assert stored == len(findings_in(answer["report"]))
        return answer["report"]
