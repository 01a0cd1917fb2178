import json
from contextlib import closing
from functools import partial

import pytest
from standardwebhooks import Webhook

from ingest.live.events import Event, Posted
from ingest.live.signatures import new_secret
from ingest.relays import forwarding
from ingest.relays.forwarding import WebhookClient, forward
from ingest.relays.spool import Spool
from parser.errors import InputError
from tests.ingest.notices.listener import Listener
from tests.ingest.relays.running import in_background
from tests.waiting import wait_for

SECRET = new_secret()
STORED = 200, {}, b'{"stored": true}'


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(forwarding, "FIRST_WAIT_SECONDS", 0.005)


def events(*ids):
    return [Event("message.created", Posted(id=id, author="Ren", text="é")) for id in ids]


def ids_heard(listener):
    return [
        Webhook(SECRET).verify(body, dict(headers))["data"]["id"] for _, headers, body in listener.received
    ]


def test_nothing_is_lost_while_the_service_is_down_or_the_relay_restarts(tmp_path):
    with Listener() as gone:
        client = WebhookClient(gone.url, SECRET)
    with closing(Spool(tmp_path / "spool")) as spool:
        spool.add(events("a", "b"))
        with in_background(partial(forward, spool, client)) as said:
            wait_for(lambda: said)
        assert "Messages are kept" in said[0]
    with closing(Spool(tmp_path / "spool")) as spool, Listener(lambda *_: STORED, gone.port) as service:
        spool.add(events("c"))
        with in_background(partial(forward, spool, client)):
            wait_for(lambda: spool.oldest() is None)
    assert ids_heard(service) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "refusal",
    [
        (503, {}, b"{}"),
        (429, {"Retry-After": "0.01"}, b"{}"),
        (401, {}, b'{"error": "no"}'),
        (404, {}, b"tunnel offline"),
        (400, {}, b"<html>a proxy's complaint"),
        (200, {}, b"<html>a hotel's sign-in page"),
    ],
    ids=lambda refusal: str(refusal[0]),
)
def test_a_message_is_sent_again_until_it_is_stored(spool, refusal):
    answers = [refusal, refusal, STORED, STORED]
    spool.add(events("a", "b"))
    with (
        Listener(lambda *_: answers.pop(0)) as service,
        in_background(partial(forward, spool, WebhookClient(service.url, SECRET))) as said,
    ):
        wait_for(lambda: spool.oldest() is None)
    assert ids_heard(service) == ["a", "a", "a", "b"]
    assert len({headers["webhook-id"] for _, headers, _ in service.received}) == 2
    assert said[1:] == ["Messages are getting through again."]


def test_a_message_that_can_never_be_taken_does_not_block_the_rest(spool):
    answers = [(400, {}, json.dumps({"error": "Too odd."}).encode()), STORED]
    spool.add(events("a", "b"))
    with (
        Listener(lambda *_: answers.pop(0)) as service,
        in_background(partial(forward, spool, WebhookClient(service.url, SECRET))) as said,
    ):
        wait_for(lambda: spool.oldest() is None)
    assert ids_heard(service) == ["a", "b"]
    assert said == ["One message was refused and is skipped. Too odd."]


@pytest.mark.parametrize("secret", ["", "whsec_", "whsec_a", "é"])
def test_a_broken_secret_is_named_at_once(secret):
    with pytest.raises(InputError, match="copy it again"):
        WebhookClient("http://localhost/hooks/1", secret)
