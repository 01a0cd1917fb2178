import dataclasses
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest
from sqlalchemy import func, select

from ingest.errors import StorageError
from ingest.live import intake
from ingest.live.events import read_event
from ingest.live.signatures import new_secret
from ingest.store.channels import Arrival, Channel
from ingest.store.sources import CHANNEL
from tests.fights import violations
from tests.ingest.live.by_hand import SWITCH
from tests.ingest.live.chat import Chat, created, scripted, signed
from tests.waiting import wait_for

BODY = json.dumps(created(1))


def count(service, table):
    with service.db.read() as session:
        return session.scalar(select(func.count()).select_from(table))


def nwnx(chat, author, text):
    path = urlsplit(chat.created["nwnx_url"]).path
    return chat.client.post(f"{path}?wait=true", data=f'{{"text": "{text}", "username": "{author}"}}')


def test_from_webhook_through_a_real_worker_to_the_players_page(client, auth):
    chat = Chat(client, auth)
    assert chat.created["webhook_url"] == f"http://localhost/hooks/{chat.id}"
    assert violations(chat.say(*scripted(SWITCH)).judged()) == [("declaration-changed", "Akane", 5)]
    assert "Great Cyclone" in client.get(chat.status()["urls"][0]).text


def test_a_burst_is_taken_and_judged_by_the_real_worker(client, auth):
    chat = Chat(client, auth).say(*(created(number) for number in range(600)))
    assert chat.judged().log.messages == 600


def test_a_burst_in_one_channel_holds_up_no_other(new_chat, idle_service, monkeypatch):
    monkeypatch.setattr(intake, "_BURST_SECONDS", 3600)
    flooded, calm = new_chat(), new_chat()
    flooded.say(*(created(number) for number in range(40))).catch_up()
    flooded.say(created(40))
    calm.say(created(1))
    assert idle_service.jobs.claim(CHANNEL).subject == calm.id
    assert idle_service.jobs.claim(CHANNEL) is None


def test_a_message_is_stored_before_the_200(chat, idle_service):
    assert chat.post(BODY).json == {"stored": True}
    assert count(idle_service, Arrival) == 1


def test_when_it_cannot_be_stored_there_is_no_200(chat, idle_service, monkeypatch):
    def full():
        raise StorageError("The disk is full.")

    monkeypatch.setattr(idle_service.db, "write", full)
    assert chat.post(BODY).status_code == 503


@pytest.mark.parametrize(
    "headers",
    [
        lambda secret: {},
        lambda secret: signed(new_secret(), BODY),
        lambda secret: signed(secret, BODY + " "),
        lambda secret: signed(secret, BODY, when=datetime.now(UTC) - timedelta(minutes=6)),
        lambda secret: signed(secret, BODY, when=datetime.now(UTC) + timedelta(minutes=6)),
        lambda secret: signed(secret, BODY) | {"webhook-id": "another"},
        lambda secret: signed(secret, BODY) | {"webhook-signature": "é"},
        lambda secret: signed(secret, BODY) | {"webhook-timestamp": "1e999"},
    ],
    ids=["none", "other secret", "other body", "stale", "future", "other id", "garbled", "endless"],
)
def test_a_bad_signature_is_401_and_stores_nothing(chat, idle_service, headers):
    answer = chat.client.post(chat.path, data=BODY, headers=headers(chat.secret))
    assert (answer.status_code, "signature" in answer.json["error"]) == (401, True)
    assert count(idle_service, Arrival) == 0


@pytest.mark.parametrize(
    ("event", "status", "cause"),
    [
        ("{", 400, "not JSON"),
        ("[" * 100_000, 400, "not"),
        ({"type": "message.liked", "data": {"id": "1"}}, 400, "$.type"),
        ({"type": "message.created", "data": {"id": "1", "author": "Ren"}}, 400, "data.text"),
        ({"type": "message.created", "data": {"id": "1", "text": "hi"}}, 400, "data.author"),
        (created(1, sent_at="last night"), 400, "$.data.sent_at"),
        (created(1, seq=2**70), 400, "seq"),
        (created(1, id=10**300), 400, "id"),
        (created(1, text="x" * 10_001), 413, "10,000 characters"),
        (created(1, padding="x" * 200_000), 413, "128 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_bad_body_is_refused_with_its_cause(chat, idle_service, event, status, cause):
    answer = chat.post(event)
    assert (answer.status_code, cause in answer.json["error"]) == (status, True)
    assert count(idle_service, Arrival) == 0


def test_odd_but_usable_messages_are_judged(chat):
    chat.say(
        created(1, id=17, reply_to=16, account=15),
        created(2, "N\0ul", "a\0b", id="m\0"),
        created(3, sent_at="0001-01-01T00:00:00+14:00"),
        created(4, sent_at="9999-12-31T23:59:59.999999-14:00"),
        created(5, sent_at="2026-03-01T18:00:00"),
        created(6, sent_at=None),
        created(7, text="🔥" * 10_000),
        created(8, text=""),
    )
    assert chat.judged().log.messages == 8


def test_a_flood_is_429_for_that_channel_only(new_chat, monkeypatch):
    monkeypatch.setattr(intake, "BURST", 5)
    flooded, other = new_chat(), new_chat()
    for _ in range(9):
        flooded.client.post(flooded.path, data=BODY)
    answers = [flooded.post(created(number)) for number in range(6)]
    assert [answer.status_code for answer in answers] == [200] * 5 + [429]
    assert (answers[-1].headers["Retry-After"], other.post(BODY).status_code) == ("1", 200)


def test_the_text_of_a_tell_is_never_stored(chat, config):
    chat.say(created(1, text="[Tell] s3cret"), created(2, text="s3cret", channel="tell"))
    assert nwnx(chat, "Ren", "[Tell] s3cret").status_code == 200
    with chat.service.db.read() as session:
        bodies = session.scalars(select(Arrival.body)).all()
    assert [b"s3cret" in body for body in bodies] == [False] * 3


def test_nwnx_messages_are_judged_in_the_order_they_arrive(chat):
    for event in scripted(SWITCH.replace("*dodges*", '"Not today." *dodges*')):
        assert nwnx(chat, event["data"]["author"], event["data"]["text"]).status_code == 200
    assert violations(chat.judged()) == [("declaration-changed", "Akane", 5)]


def test_a_crash_does_not_log_the_nwnx_secret(chat, monkeypatch, caplog):
    monkeypatch.setattr("web.live.hooks.read_nwnx", lambda body: 1 / 0)
    assert nwnx(chat, "Ren", "hello").status_code == 500
    assert f"/hooks/{chat.id}/nwnx/" in caplog.text
    assert chat.created["nwnx_url"].rpartition("/")[2] not in caplog.text


def test_rotating_replaces_both_secrets(chat):
    chat.say(BODY)
    rotated = chat.client.post(f"/api/v1/channels/{chat.id}/rotate", headers=chat.auth).json
    assert (chat.post(BODY).status_code, nwnx(chat, "Ren", "hello").status_code) == (401, 401)
    chat.created, chat.secret = rotated, rotated["secret"]
    assert (chat.post(BODY).status_code, nwnx(chat, "Ren", "hello").status_code) == (200, 200)


def test_another_web_process_takes_the_new_secret_at_once_and_soon_drops_the_old(chat, site):
    chat.say(BODY)
    rotated = site.test_client().post(f"/api/v1/channels/{chat.id}/rotate", headers=chat.auth).json
    wait_for(lambda: chat.post(BODY).status_code == 401)
    chat.secret = rotated["secret"]
    assert chat.post(BODY).status_code == 200


def test_callers_at_once_are_each_stored_and_a_deleted_channel_fails_alone(new_chat, idle_service):
    chat, accept = new_chat(), intake.Intake(idle_service).accept

    def send(number):
        try:
            accept(
                "deleted" if number % 7 == 0 else chat.id, read_event(json.dumps(created(number)).encode())
            )
        except intake.NoSuchChannelError:
            return False
        return True

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(send, range(140))) == [number % 7 != 0 for number in range(140)]
    assert count(idle_service, Arrival) == 120


def test_unknown_channels_and_callers(chat):
    client, path = chat.client, f"/api/v1/channels/{chat.id}"
    assert client.post("/hooks/none", data=BODY, headers=signed(chat.secret, BODY)).status_code == 404
    assert client.get("/api/v1/channels/none", headers=chat.auth).status_code == 404
    anonymous = (
        client.get(path),
        client.post(f"{path}/rotate"),
        client.post("/api/v1/channels", json={"name": "A"}),
    )
    assert [answer.status_code for answer in anonymous] == [401] * 3


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({}, "name"),
        ({"name": " "}, "name"),
        ({"name": "A", "ruleset": "chess"}, "not a ruleset"),
        ({"name": "A", "roster": "characters: [{level: 3}]"}, "name"),
        ({"name": "A", "notify_url": "chat.test"}, "web address"),
        ({"name": "A", "notify_url": "http://127.0.0.1:9/hook"}, "private"),
    ],
)
def test_a_channel_that_cannot_be_made(chat, idle_service, settings, cause):
    idle_service.config = dataclasses.replace(idle_service.config, allow_private_notify=False)
    answer = chat.client.post("/api/v1/channels", json=settings, headers=chat.auth)
    assert (answer.status_code, cause in answer.json["error"]) == (400, True)
    assert count(idle_service, Channel) == 1
