"""From a webhook's POST to the message being judged and readable, with 20 fights going at once.

The fights are 100 to 300 messages long, and 20 messages a second are posted in all. After each POST the
channel's report is fetched every 10 ms until it counts that message. The first figure is one message at a
time, after a fight whose fighters have gone on to roll 1,000 idle dice. The third is taken while the worker
also judges and saves one small upload after another, and the last while it judges a large one.
"""

import http.client
import json
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from adjudicator.explanations import example_roster
from benchmarks import corpus
from benchmarks.results import Result, percentile
from benchmarks.serving import Deployment, Server
from benchmarks.webhooks import Hook
from ingest.service import Service
from ingest.status import status_of
from ingest.store.jobs import DONE
from ingest.store.sources import LOG

FIGHTS, PER_SECOND, SECONDS, LONGEST = 20, 20, 20, 300
LARGE_UPLOAD, SMALL_UPLOAD = 10_000_000, 500_000
_POLL_SECONDS = 0.01

_Script = list[tuple[str, str]]
_OPENING = [("Akane", "//spar? init 12"), ("Botan", "//sure. init 8, you first")]
# Nobody is ever hit, so the fight goes on; Botan's bonus is a violation in every round.
_ROUND = [
    ("Akane", "*steps in past the training post and throws a quick punch at Botan* [basic attack]"),
    ("Botan", "*leans back on his heels and lets it go by*"),
    ("Akane", "Strength Check, Roll 1d20: 3 + Modifier: 6 = Total: 9"),
    ("Botan", "Dexterity Check, Roll 1d20: 14 + Modifier: 8 = Total: 22"),
    ("Botan", "*answers with a low kick at Akane's knee* [basic attack]"),
    ("Akane", "*hops over it*"),
    ("Botan", "Strength Check, Roll 1d20: 2 + Modifier: 10 = Total: 12"),
    ("Botan", "//+12 so 24"),
    ("Akane", "Dexterity Check, Roll 1d20: 18 + Modifier: 12 = Total: 30"),
]
_FIGHT = (_OPENING + _ROUND * LONGEST)[:LONGEST]


class _Connection:
    def __init__(self, server: Server) -> None:
        self.turn = threading.Lock()
        self.http = http.client.HTTPConnection(server.url.removeprefix("http://"), timeout=60)

    def call(self, method: str, path: str, body: bytes | None, headers: dict[str, str]) -> bytes:
        self.http.request(method, path, body, headers)
        answer = self.http.getresponse()
        said = answer.read()
        if answer.status != 200:
            raise RuntimeError(f"{method} was answered {answer.status}: {said!r}")
        return said


class _Channel:
    """A sender and a reader, so that a slow answer does not hold back the next message."""

    def __init__(self, deployment: Deployment, server: Server, script: _Script = _FIGHT) -> None:
        self._script = script
        settings = {"name": "Arena", "roster": example_roster()}
        self._hook = Hook(deployment.call(server, "POST", "channels", json=settings).json())
        self._auth = deployment.auth
        self._sender, self._reader = _Connection(server), _Connection(server)
        self._sent = 0
        self._answer = b""
        # When each message was first seen to be judged.
        self._judged: list[float] = []

    def post(self, messages: int) -> float:
        """Posts the fight's next messages, and gives the time at which they were all judged."""
        with self._sender.turn:
            sent = self._sent + messages
            for number in range(self._sent, sent):
                self._sender.call("POST", self._hook.path, *self._hook.message(number, *self._script[number]))
            self._sent = sent
        with self._reader.turn:
            while len(self._judged) < sent:
                self._answer = self._reader.call("GET", f"/api/v1/channels/{self._hook.id}", None, self._auth)
                if self._answer.startswith(b'{"status":"failed"'):
                    raise RuntimeError(json.loads(self._answer)["error"])
                judged = int(self._answer.partition(b'"messages":')[2].partition(b",")[0])
                self._judged += [time.perf_counter()] * (judged - len(self._judged))
                time.sleep(_POLL_SECONDS)
        return self._judged[sent - 1]

    def check(self) -> None:
        fights = json.loads(self._answer)["report"]["fights"]
        if len(fights) != 1 or fights[0]["last_line"] < self._sent - 9 or not fights[0]["findings"]:
            raise RuntimeError("The messages were not judged as one long fight with findings.")
        self._sender.http.close()
        self._reader.http.close()


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder, Deployment(Path(folder)) as deployment:
        server = deployment.serve().wait_until_ready()
        # First, or the other channels would be judged once more in the midst of it, as they fall quiet.
        yield _after_idle_dice(deployment, server)
        yield _result("Live message to readable finding, p95", _latencies(_fights(deployment, server)), 60)
        latencies, saved = _during_uploads(deployment, server, SMALL_UPLOAD)
        yield _result(f"The same while {saved} uploads of 500 kB are saved", latencies, 150)
        # Last, since judging it outlasts the measurement.
        latencies, _ = _during_uploads(deployment, server, LARGE_UPLOAD)
        yield _result("The same while a 10 MB upload is judged", latencies, 150)


def _during_uploads(deployment: Deployment, server: Server, size: int) -> tuple[list[float], int]:
    channels, enough = _fights(deployment, server), threading.Event()
    with ThreadPoolExecutor(1) as pool:
        uploading = pool.submit(_keep_uploading, deployment, server, size, enough)
        try:
            latencies = _latencies(channels)
        finally:
            enough.set()
        return latencies, uploading.result()


def _fights(deployment: Deployment, server: Server) -> list[_Channel]:
    channels = [_Channel(deployment, server) for _ in range(FIGHTS)]
    still_to_come = PER_SECOND * SECONDS // FIGHTS
    for number, channel in enumerate(channels):
        channel.post(LONGEST - still_to_come - 180 * number // (FIGHTS - 1))
    return channels


def _latencies(channels: list[_Channel]) -> list[float]:
    def timed(channel: _Channel, due: float) -> float:
        # From when it was due, so that a slow server cannot thin out its own load.
        return (channel.post(1) - due) * 1000

    start, waits = time.perf_counter(), []
    with ThreadPoolExecutor(PER_SECOND * SECONDS) as pool:
        for number in range(PER_SECOND * SECONDS):
            due = start + number / PER_SECOND
            time.sleep(max(0, due - time.perf_counter()))
            waits.append(pool.submit(timed, channels[number % FIGHTS], due))
    for channel in channels:
        channel.check()
    return [wait.result() for wait in waits]


def _after_idle_dice(deployment: Deployment, server: Server) -> Result:
    rolls = [message for message in _ROUND if "Roll 1d20" in message[1]]
    channel = _Channel(deployment, server, _OPENING + _ROUND + rolls * 400)
    channel.post(len(_OPENING + _ROUND) + 1000)
    latencies = []
    for _ in range(200):
        time.sleep(0.05)
        start = time.perf_counter()
        latencies.append((channel.post(1) - start) * 1000)
    return _result("Live message after 1,000 idle rolls, p95", latencies, 60)


def _keep_uploading(deployment: Deployment, server: Server, size: int, enough: threading.Event) -> int:
    """Gives how many were saved."""
    night, saved = corpus.night(), 0
    while True:
        # Each differs from the last, or it would be known as a repeat.
        log = night * (size // len(night)) + b"\n" * saved
        accepted = deployment.call(server, "POST", "logs", files={"log": log, "roster": corpus.roster()})
        accepted.raise_for_status()
        with Service(deployment.config) as service:
            while _is_waiting(service, accepted.json()["id"]):
                if enough.wait(0.2):
                    return saved
        saved += 1


def _is_waiting(service: Service, log_id: str) -> bool:
    """Asks the database: the API would send the whole report of a thousand fights."""
    with service.db.read() as session:
        status = status_of(session, LOG, log_id)
    if status.error:
        raise RuntimeError(status.error)
    return status.state != DONE


def _result(name: str, latencies: list[float], limit: float) -> Result:
    detail = f"median {median(latencies):.0f} ms, worst {max(latencies):.0f} ms, {len(latencies)} messages"
    return Result(name, percentile(latencies, 95), "ms", at_most=limit, detail=detail)
