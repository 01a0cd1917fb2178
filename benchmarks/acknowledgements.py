"""Webhook acknowledgements a second from 8 clients, against a bare Flask route with one insert.

Each client posts the signed messages of real fights to its own channel over one kept-alive connection,
while the embedded worker judges them. The two servers take turns, and the median round counts.
"""

import http.client
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from benchmarks import corpus
from benchmarks.backends import wait_until
from benchmarks.results import Result
from benchmarks.serving import Deployment, Server
from benchmarks.webhooks import Hook
from parser.reading import read_log

CLIENTS, MESSAGES_EACH, ROUNDS = 8, 400, 5

Post = tuple[str, bytes, dict[str, str]]


def run() -> Iterator[Result]:
    chat = [(m.speaker, m.text) for m in read_log(corpus.night()).messages if m.speaker][:MESSAGES_EACH]
    floors, rates = [], []
    with tempfile.TemporaryDirectory() as folder, Deployment(Path(folder)) as deployment:
        floor = deployment.serve_module("benchmarks.bare_flask").wait_until_ready()
        service = deployment.serve().wait_until_ready()
        for _ in range(ROUNDS):
            created = [
                deployment.call(service, "POST", "channels", json={"name": "Arena"}) for _ in range(CLIENTS)
            ]
            hooks = [Hook(answer.json()) for answer in created]
            posts = [[(hook.path, *hook.message(n, *said)) for n, said in enumerate(chat)] for hook in hooks]
            floors.append(_rate(floor, posts))
            rates.append(_rate(service, posts))
            for hook in hooks:
                _wait_until_judged(deployment, service, hook)
    detail = f"{median(rates):,.0f} a second against {median(floors):,.0f}"
    ratio = median(rate / floor_rate for rate, floor_rate in zip(rates, floors, strict=True))
    yield Result("Webhook acknowledgements, 8 clients", ratio, "x floor", at_least=0.5, detail=detail)


def _rate(server: Server, posts: list[list[Post]]) -> float:
    def send(own: list[Post]) -> None:
        connection = http.client.HTTPConnection(server.url.removeprefix("http://"), timeout=60)
        for path, body, headers in own:
            connection.request("POST", path, body, headers)
            answer = connection.getresponse()
            said = answer.read()
            if answer.status != 200:
                raise RuntimeError(f"A message was answered {answer.status}: {said!r}")
        connection.close()

    start = time.perf_counter()
    with ThreadPoolExecutor(len(posts)) as clients:
        list(clients.map(send, posts))
    return sum(map(len, posts)) / (time.perf_counter() - start)


def _wait_until_judged(deployment: Deployment, service: Server, hook: Hook) -> None:
    def is_done() -> bool:
        return bool(deployment.call(service, "GET", f"channels/{hook.id}").json()["status"] == "done")

    wait_until(is_done, "a channel to be judged")
