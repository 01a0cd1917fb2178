"""A channel whose jobs run when the test says, so that every step in between can be looked at."""

import time

import pytest
from msgspec.json import encode
from sqlalchemy import update

from ingest.judging.process import EngineCrashError
from ingest.live.events import read_event, tidy
from ingest.live.intake import wake_channels
from ingest.live.judging import judge_channel
from ingest.store.channels import Arrival, Channel
from ingest.store.sources import CHANNEL
from tests.ingest.live.chat import Chat, created, scripted
from web.app import create_app

OPENING = """
    Akane: //spar? init 12
    Botan: //sure. init 8, you first
"""
# Akane switches jutsu at the fifth message.
SWITCH = f"""{OPENING}
    Akane: *thrusts a palm of wind at Botan* [Gale Palm]
    Botan: *dodges*
    Akane: *spins up a whirlwind at Botan instead* [Great Cyclone]
    Akane: <wis 5+10>
    Botan: <dex 14+8>
    Botan: *throws a punch at Akane* [basic attack]
    Akane: *dodges*
    Botan: <str 4+10>
    Akane: <dex 11+12>
"""
ROUND = """
    Akane: *throws a punch at Botan* [basic attack]
    Botan: *dodges*
    Akane: <str 3+6>
    Botan: <dex 14+8>
    Botan: *throws a punch at Akane* [basic attack]
    Akane: *dodges*
    Botan: <str 4+10>
    Akane: <dex 11+12>
"""
YIELD = "Akane: *raises her hands* I yield.\n"


def two_duels():
    ours = scripted(OPENING + ROUND * 2)
    theirs = scripted((OPENING + ROUND * 2).replace("Akane", "Chie").replace("Botan", "Daiki"))
    both = [event["data"] for pair in zip(ours, theirs, strict=True) for event in pair]
    return [created(number, data["author"], data["text"]) for number, data in enumerate(both, 1)]


class SteppedChat(Chat):
    def __init__(self, service, client, auth, **settings):
        super().__init__(client, auth, **settings)
        self.service = service

    def has_heard(self, events):
        """A long history, put in the inbox at one go: a request and a sync for each would take seconds."""
        bodies = [encode(tidy(read_event(encode(event)))) for event in events]
        with self.service.db.write() as session:
            session.add_all(
                Arrival(channel_id=self.id, delivery_id="", received_at=time.time(), body=body)
                for body in bodies
            )
        return self

    def catch_up(self):
        wake_channels(self.service)
        for _ in range(2000):
            if (claim := self.service.jobs.claim(CHANNEL)) is None:
                return self
            judge_channel(self.service, claim)
        raise AssertionError("The channel's job never came to an end")

    def judged(self):
        self.catch_up()
        return super().judged()

    def goes_quiet(self):
        self.catch_up()
        with self.service.db.write() as session:
            session.execute(update(Channel).filter_by(id=self.id).values(quiet_at=0))
        return self


def _in_this_process(function, request):
    """Saves starting a process for every test, and lets one watch the engine."""
    try:
        return function(request)
    except Exception as error:
        raise EngineCrashError from error


@pytest.fixture
def new_chat(idle_service, auth, monkeypatch):
    # Only `goes_quiet` ends a backlog, however slow the machine.
    monkeypatch.setattr("ingest.live.inbox.BACKLOG_SECONDS", 3600)
    monkeypatch.setattr("ingest.live.intake.PAUSE_SECONDS", 0)
    monkeypatch.setattr(idle_service.live_judges, "call", _in_this_process)
    client = create_app(idle_service).test_client()
    return lambda **settings: SteppedChat(idle_service, client, auth, **settings)


@pytest.fixture
def chat(new_chat):
    return new_chat()
