"""Runs part of a relay in a thread, and reads its spool."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager


@contextmanager
def in_background(work):
    """Calls `work(stop, say)`, and gives the list of what it says."""
    stop, said = threading.Event(), []
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(work, stop, said.append)
        try:
            yield said
        finally:
            stop.set()
        running.result()


def drain(spool):
    """The waiting events, each as its data with its type."""
    events = []
    while delivery := spool.oldest():
        event = json.loads(delivery.body)
        events.append({"type": event["type"].removeprefix("message."), **event["data"]})
        spool.remove(delivery)
    return events
