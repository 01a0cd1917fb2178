"""Runs inside `serve` the relays that DMs have set up on the site, so that no second terminal is needed."""

import logging
import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from ingest.errors import StorageError
from ingest.live.events import read_event
from ingest.live.intake import Intake, NoSuchChannelError, TooFastError
from ingest.relays.forwarding import LOOK_BACK_SECONDS, TryLaterError, run_relay
from ingest.relays.sources import RelaySettings, kind_of, source_for
from ingest.relays.spool import Delivery, Spool
from ingest.service import Service
from ingest.store.base import new_id
from ingest.store.channels import Channel, HostedRelay
from parser.errors import InputError

CHECK_SECONDS = 1.0
_LEASE_SECONDS = 30.0
_RESTART_SECONDS = 10.0
_OFF = "Off. What is said meanwhile is never read."

_SETTINGS: msgspec.json.Decoder[RelaySettings] = msgspec.json.Decoder(RelaySettings)

logger = logging.getLogger(__name__)


def set_relay(session: Session, channel_id: str, settings: RelaySettings, *, is_on: bool = True) -> None:
    """Starts the channel's relay of this kind anew, or only saves its settings."""
    source_for(settings)
    row = session.get(HostedRelay, (channel_id, kind_of(settings)))
    if row is None:
        row = HostedRelay(channel_id=channel_id, kind=kind_of(settings))
        settings = replace(settings, since=max(settings.since, time.time() - LOOK_BACK_SECONDS))
    else:
        # One that has only been saved has no gap to leave out.
        was_stopped = not row.is_on and row.status == _OFF
        settings = replace(settings, since=time.time() if was_stopped else settings_of(row).since)
    row.settings, row.revision, row.is_on = msgspec.json.encode(settings), new_id(), is_on
    row.status = "Starting." if is_on else row.status or "Not started yet."
    row.runner, row.lease_until = None, 0.0
    session.add(row)


def stop_relay(relay: HostedRelay) -> None:
    relay.is_on, relay.revision, relay.status = False, new_id(), _OFF


def relays_of(session: Session, channel_id: str) -> dict[str, HostedRelay]:
    rows = session.scalars(select(HostedRelay).filter_by(channel_id=channel_id).order_by(HostedRelay.kind))
    return {row.kind: row for row in rows}


def status_of(service: Service, relay: HostedRelay) -> str:
    """What it last said, unless the web process that ran it has gone without a word."""
    is_orphan = (
        relay.is_on and relay.runner and not service.config.embedded and relay.lease_until < time.time()
    )
    return "Stopped. The process that ran it has gone." if is_orphan else relay.status


def settings_of(relay: HostedRelay) -> RelaySettings:
    return _SETTINGS.decode(relay.settings)


def host_relays(service: Service) -> None:
    """Keeps the running relays as the database describes them, until the service stops."""
    host = _Host(service)
    try:
        while not service.stopping.is_set():
            try:
                host.check()
            except StorageError as error:
                logger.warning("%s", error)
            service.stopping.wait(CHECK_SECONDS)
    finally:
        host.stop()


class _Host:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._name = new_id()
        self._intake = Intake(service)
        self._folder = service.config.home / "relays" / "hosted"
        self._running: dict[str, _Relay] = {}
        self._forget_deleted_channels()

    def check(self) -> None:
        with self._service.db.read() as session:
            rows = session.scalars(select(HostedRelay).filter_by(is_on=True)).all()
        mine = {row.revision: row for row in rows if self._hold(row)}
        if ended := self._running.keys() - mine.keys():
            for revision in ended:
                self._running.pop(revision).end()
            self._forget_deleted_channels()
        for revision in mine.keys() - self._running.keys():
            row = mine[revision]
            self._running[revision] = _Relay(self._service, self._intake, row, self._spool_of(row))

    def stop(self) -> None:
        for relay in self._running.values():
            relay.end()

    def _spool_of(self, row: HostedRelay) -> Path:
        path = self._folder / f"{row.channel_id}.{row.kind}.sqlite3"
        # From when a channel had one relay, which is the first to start.
        with suppress(OSError):
            for old in sorted(self._folder.glob(f"{row.channel_id}.sqlite3*"), reverse=True):
                old.rename(path.with_suffix(old.suffix))
        return path

    def _hold(self, row: HostedRelay) -> bool:
        now = time.time()
        # The embedded server is alone, so it need not wait for the lease of its own last run.
        is_mine = row.runner == self._name or self._service.config.embedded
        if is_mine and (self._service.config.embedded or row.lease_until > now + _LEASE_SECONDS / 2):
            return True
        if not is_mine and row.lease_until > now:
            return False
        unchanged = (HostedRelay.revision == row.revision, HostedRelay.lease_until == row.lease_until)
        take = (
            update(HostedRelay).where(*unchanged).values(runner=self._name, lease_until=now + _LEASE_SECONDS)
        )
        with self._service.db.write() as session:
            return session.scalar(take.returning(HostedRelay.revision)) is not None

    def _forget_deleted_channels(self) -> None:
        with suppress(OSError, StorageError), self._service.db.read() as session:
            for spool in list(self._folder.iterdir()):
                if session.get(Channel, spool.name.partition(".")[0]) is None:
                    spool.unlink()


class _Relay:
    def __init__(self, service: Service, intake: Intake, row: HostedRelay, spool: Path) -> None:
        self._service, self._intake, self._row = service, intake, row
        self._spool = spool
        self._ended, self._stop = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._keep_running, name="dicefight-relay", daemon=True)
        self._thread.start()

    def end(self) -> None:
        self._ended.set()
        self._stop.set()
        self._thread.join(3)

    def _keep_running(self) -> None:
        while not self._ended.is_set():
            try:
                with closing(Spool(self._spool)) as spool:
                    run_relay(source_for(settings_of(self._row)), spool, self._deliver, self._stop, self._say)
            except InputError as error:
                # Discord bars a bot that keeps trying a bad token, so this waits for the DM.
                self._say(f"Stopped. {error}")
                return
            except (OSError, sqlite3.Error) as error:
                self._say(f"The relay cannot keep its messages on disk ({error}). Trying again.")
            except Exception:
                logger.exception("The relay of channel %s crashed.", self._row.channel_id)
                self._say("The relay ran into a fault; the server's output has the details. Trying again.")
            self._stop = threading.Event()
            self._ended.wait(_RESTART_SECONDS)

    def _deliver(self, delivery: Delivery) -> None:
        try:
            self._intake.accept(self._row.channel_id, read_event(delivery.body), delivery.id)
        except TooFastError:
            raise TryLaterError("Messages are coming faster than a channel takes them.", 1.0) from None
        except (StorageError, NoSuchChannelError):
            raise TryLaterError("The database is not taking messages.") from None

    def _say(self, news: str) -> None:
        with suppress(StorageError), self._service.db.write() as session:
            session.execute(update(HostedRelay).filter_by(revision=self._row.revision).values(status=news))
