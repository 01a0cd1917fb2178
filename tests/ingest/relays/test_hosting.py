import dataclasses
import threading
from contextlib import closing, contextmanager

import pytest

from ingest.live.channels import create_channel
from ingest.live.events import Event, Posted
from ingest.live.stretches import summary_of
from ingest.relays import hosting
from ingest.relays.hosting import host_relays, relays_of, set_relay
from ingest.relays.sources import DiscordRelay, NwnRelay
from ingest.relays.spool import Spool
from ingest.store.sources import delete_source
from tests.ingest.relays.discord_stand_in import ARENA, KAITO, TOKEN
from tests.waiting import wait_for


@contextmanager
def hosts(service, count=1):
    threads = [threading.Thread(target=host_relays, args=(service,)) for _ in range(count)]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        service.stopping.set()
        for thread in threads:
            thread.join()


class Hosted:
    def __init__(self, service):
        self.service, self.id = service, create_channel(service, "Arena").id

    def relays(self, settings):
        with self.service.db.write() as session:
            set_relay(session, self.id, settings)

    def status(self):
        with self.service.db.read() as session:
            return next(iter(relays_of(session, self.id).values())).status

    def messages(self):
        with self.service.db.read() as session:
            return summary_of(session, self.id).messages


@pytest.fixture
def channel(service, monkeypatch):
    monkeypatch.setattr(hosting, "CHECK_SECONDS", 0.02)
    return Hosted(service)


def running_relays():
    return sum(thread.name == "dicefight-relay" for thread in threading.enumerate())


def test_the_games_log_is_followed_until_the_channel_is_deleted(channel, service, tmp_path):
    (tmp_path / "nwclientLog1.txt").write_bytes(b"[CHAT WINDOW TEXT] [Sat Apr 03 11:52:31] Ren: hello\r\n")
    with hosts(service):
        channel.relays(NwnRelay(str(tmp_path)))
        wait_for(lambda: channel.messages() == 1 and channel.status().startswith("Forwarding"))
        spools = service.config.home / "relays" / "hosted"
        assert list(spools.iterdir())
        with service.db.write() as session:
            delete_source(session, channel.id)
        wait_for(lambda: not running_relays() and not list(spools.iterdir()))


def test_a_bad_token_is_reported_and_a_new_one_restarts_the_bot(channel, service, discord):
    with hosts(service):
        channel.relays(DiscordRelay("wrong", [ARENA]))
        wait_for(lambda: channel.status().startswith("Stopped. Discord refused the bot's token"))
        channel.relays(DiscordRelay(TOKEN, [ARENA]))
        wait_for(lambda: channel.status() == "Listening to #arena.")
        discord.post(KAITO, "*bows*")
        wait_for(lambda: channel.messages() == 1)


def test_both_kinds_run_side_by_side_and_one_can_be_turned_off(channel, service, discord, tmp_path):
    (tmp_path / "nwclientLog1.txt").write_bytes(b"[CHAT WINDOW TEXT] [Sat Apr 03 11:52:31] Ren: hello\r\n")
    discord.post(KAITO, "*bows*")
    with hosts(service):
        channel.relays(DiscordRelay(TOKEN, [ARENA]))
        channel.relays(NwnRelay(str(tmp_path)))
        wait_for(lambda: channel.messages() == 2 and running_relays() == 2)
        with service.db.write() as session:
            hosting.stop_relay(relays_of(session, channel.id)["discord"])
        wait_for(lambda: running_relays() == 1)


def test_what_waited_in_an_earlier_releases_spool_is_delivered(channel, service, tmp_path):
    with closing(Spool(service.config.home / "relays" / "hosted" / f"{channel.id}.sqlite3")) as spool:
        spool.add([Event("message.created", Posted(id="1", author="Ren", text="hello"))])
    channel.relays(NwnRelay(str(tmp_path)))
    with hosts(service):
        wait_for(lambda: channel.messages() == 1)


def test_of_several_web_processes_only_one_runs_a_relay(channel, service, tmp_path):
    # Only the hosts look at this; nothing connects to it.
    service.config = dataclasses.replace(service.config, broker_url="redis://broker.test")
    channel.relays(NwnRelay(str(tmp_path)))
    with hosts(service, 3):
        wait_for(lambda: channel.status().startswith("Watching"))
        assert running_relays() == 1
