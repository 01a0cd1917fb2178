"""Runs a relay: one thread reads the chat into the spool, another empties the spool in order."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from ingest.live.signatures import Signer
from ingest.notices.outgoing import UnreachableError, check_url, send_json
from ingest.relays.spool import Delivery, Spool
from parser.errors import InputError

# A new relay reads back this far, so that it can be started in the middle of a fight.
LOOK_BACK_SECONDS = 3600
FIRST_WAIT_SECONDS = 0.25
LONGEST_WAIT_SECONDS = 30.0

# Tells whoever runs the relay how it is doing, in a sentence.
Say = Callable[[str], None]
# Reads a chat into the spool until the event is set. Raises InputError for what only the DM can fix.
Source = Callable[[Spool, threading.Event, Say], None]
# Hands one event to the service. Raises TryLaterError, or InputError if it will never be taken.
Deliver = Callable[[Delivery], None]


class TryLaterError(Exception):
    def __init__(self, reason: str, wait: float | None = None) -> None:
        super().__init__(reason)
        self.wait = wait


class WebhookClient:
    """Delivers to a channel's signed webhook."""

    def __init__(self, url: str, secret: str) -> None:
        check_url(url, allow_private=True)
        self._url = url
        self._signer = Signer(secret)

    def __call__(self, delivery: Delivery) -> None:
        headers = self._signer.headers(delivery.id, delivery.body)
        try:
            # Whoever runs the relay typed this address, and it is often their own computer.
            answer = send_json("POST", self._url, delivery.body, allow_private=True, headers=headers)
        except UnreachableError as error:
            raise TryLaterError(str(error)) from None
        if answer.ok and answer.fields.get("stored") is True:
            return
        if answer.status in (400, 413) and "error" in answer.fields:
            raise InputError(str(answer.fields["error"]))
        reasons = {
            401: "The service refused the signature: check the secret, and this computer's clock.",
            404: "The service has no channel at that address.",
            429: "The service asked for a pause.",
        }
        reason = reasons.get(answer.status, f"The service did not take the message (HTTP {answer.status}).")
        raise TryLaterError(reason, answer.retry_after)


def forward(spool: Spool, deliver: Deliver, stop: threading.Event, say: Say) -> None:
    wait = FIRST_WAIT_SECONDS
    trouble = None
    while not stop.is_set():
        spool.added.clear()
        delivery = spool.oldest()
        if delivery is None:
            spool.added.wait(0.25)
            continue
        try:
            deliver(delivery)
        except InputError as error:
            say(f"One message was refused and is skipped. {error}")
        except TryLaterError as error:
            if str(error) != trouble:
                trouble = str(error)
                say(f"{trouble} Messages are kept and will be sent when it works again.")
            stop.wait(error.wait or wait)
            wait = min(wait * 2, LONGEST_WAIT_SECONDS)
            continue
        spool.remove(delivery)
        if trouble:
            say("Messages are getting through again.")
        wait, trouble = FIRST_WAIT_SECONDS, None


def run_relay(source: Source, spool: Spool, deliver: Deliver, stop: threading.Event, say: Say) -> None:
    """Returns once `stop` is set, and raises if either half fails."""
    with ThreadPoolExecutor(1, "relay-forward") as pool:
        forwarding = pool.submit(forward, spool, deliver, stop, say)
        forwarding.add_done_callback(lambda _: stop.set())
        try:
            source(spool, stop, say)
        finally:
            stop.set()
        forwarding.result()


def only_news(say: Say) -> Say:
    last = ""

    def say_if_new(news: str) -> None:
        nonlocal last
        if news != last:
            say(last := news)

    return say_if_new
