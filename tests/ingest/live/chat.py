"""A live channel, driven as an outside program would drive it."""

import json
import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
from standardwebhooks import Webhook

from adjudicator.explanations import example_roster
from adjudicator.report import Report
from parser.reading import read_log
from tests.scripts import write_log
from tests.waiting import wait_for

FIGHTS = Path(__file__).parents[3] / "fixtures" / "fights"
EVENING = datetime(2026, 3, 1, 18, tzinfo=UTC)


def at(seconds):
    return (EVENING + timedelta(seconds=seconds)).isoformat()


def created(number, author="Kaito", text="hello", **more):
    data = {"id": f"m{number}", "author": author, "text": text, **more}
    if "sent_at" not in data:
        data["sent_at"] = at(number * 15)
    return {"type": "message.created", "data": data}


def updated(number, text, **more):
    return {"type": "message.updated", "data": {"id": f"m{number}", "text": text, **more}}


def deleted(number):
    return {"type": "message.deleted", "data": {"id": f"m{number}"}}


def events_of(messages, first=1, start=0):
    """What a sender who knows only the documented fields would post for a log's messages."""
    ids = {message.key: f"m{number}" for number, message in enumerate(messages, first)}
    origin = next((message.time for message in messages if message.time is not None), None)
    events, seconds = [], 0
    for number, message in enumerate(messages, first):
        if origin is None:
            seconds += 15
        elif message.time is not None:
            seconds = max(seconds, message.time - origin)
        tag = "" if message.channel in ("talk", "system") else f"[{message.channel.title()}] "
        more = {"account": message.account, "reply_to": ids.get(message.reply_to), "seq": number}
        events.append(
            created(number, message.speaker or "", tag + message.text, **more, sent_at=at(start + seconds))
        )
    return events


def scripted(script, first=1):
    """The events of a fight written as in the rules' tests."""
    messages = read_log(write_log(script)).messages
    return events_of(
        [msgspec.structs.replace(message, time=None) for message in messages], first, first * 15 - 15
    )


def signed(secret, body, *, when=None, delivery=None):
    when, delivery = when or datetime.now(UTC), delivery or uuid.uuid4().hex
    return {
        "webhook-id": delivery,
        "webhook-timestamp": str(int(when.timestamp())),
        "webhook-signature": Webhook(secret).sign(delivery, when, body),
    }


class Chat:
    def __init__(self, client, auth, **settings):
        self.client, self.auth = client, auth
        settings = {"name": "Arena", "roster": example_roster(), **settings}
        answer = client.post("/api/v1/channels", json=settings, headers=auth)
        assert answer.status_code == 201, answer.json
        self.created = answer.json
        self.id, self.secret = answer.json["id"], answer.json["secret"]
        self.path = urlsplit(answer.json["webhook_url"]).path

    def post(self, event, **signing):
        body = event if isinstance(event, str) else json.dumps(event)
        return self.client.post(self.path, data=body, headers=signed(self.secret, body, **signing))

    def say(self, *events):
        for event in events:
            answer = self.post(event)
            assert answer.status_code == 200, answer.json
        return self

    def status(self):
        return self.client.get(f"/api/v1/channels/{self.id}", headers=self.auth).json

    def judged(self):
        answer = wait_for(lambda: (status := self.status())["status"] in ("done", "failed") and status)
        assert answer["status"] == "done", answer
        return msgspec.convert(answer["report"], Report)
