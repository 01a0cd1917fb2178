"""Creating a channel and fetching its report."""

import threading

import msgspec
from flask import Blueprint, Response, request
from sqlalchemy.orm import Session
from werkzeug.exceptions import NotFound

from adjudicator.rosters.loading import load_roster
from adjudicator.rulesets.loading import load_ruleset
from ingest.live.channels import channel_status, create_channel
from ingest.live.stretches import summary_of
from ingest.status import Status
from ingest.store.channels import Channel
from ingest.store.jobs import QUEUED, RUNNING
from ingest.store.sources import CHANNEL
from parser.errors import InputError
from web.api.answers import json_answer, status_answer
from web.api.auth import require_token
from web.api.context import current_service
from web.live.hooks import nwnx_url, rotate_secrets, webhook_url

blueprint = Blueprint("channels_api", __name__, url_prefix="/api/v1/channels")

_NO_CHANNEL = "There is no channel with this id."
_LONG_WAIT_SECONDS, _SHORT_WAIT_SECONDS = 0.25, 0.05
# Fewer than the server's usual eight threads, so that messages and pages always get a turn soon.
_may_wait_long = threading.Semaphore(6)


class _NewChannel(msgspec.Struct):
    name: str
    ruleset: str | None = None
    roster: str | None = None
    notify_url: str | None = None
    scoreboard: bool = False


@blueprint.post("")
def create() -> Response:
    token = require_token()
    service = current_service()
    request.max_content_length = service.config.max_upload_bytes
    try:
        wanted = msgspec.json.decode(request.get_data(), type=_NewChannel)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f'The body must be JSON such as {{"name": "Arena"}}: {error}.') from None
    channel = create_channel(
        service,
        wanted.name,
        by=token.name,
        roster=load_roster(wanted.roster) if wanted.roster else None,
        ruleset=load_ruleset(wanted.ruleset) if wanted.ruleset else None,
        notify_url=wanted.notify_url or "",
        scoreboard=wanted.scoreboard,
    )
    return json_answer(_credentials(channel), 201)


@blueprint.get("/<channel_id>")
def show(channel_id: str) -> Response:
    require_token()
    service = current_service()
    finished = service.jobs.next_finish(CHANNEL, channel_id)
    with service.db.read() as session:
        status = channel_status(session, channel_id)
        if status.state not in (QUEUED, RUNNING) or not service.working.is_set():
            return _report(session, channel_id, status)
    _wait_a_moment(finished)
    with service.db.read() as session:
        return _report(session, channel_id, channel_status(session, channel_id))


def _wait_a_moment(finished: threading.Event) -> None:
    """Answering "not yet" as fast as callers can ask would starve the very work that they wait for."""
    if not _may_wait_long.acquire(blocking=False):
        finished.wait(_SHORT_WAIT_SECONDS)
        return
    try:
        finished.wait(_LONG_WAIT_SECONDS)
    finally:
        _may_wait_long.release()


def _report(session: Session, channel_id: str, status: Status) -> Response:
    if summary := summary_of(session, channel_id):
        return status_answer(session, status, channel_id, summary)
    raise NotFound(_NO_CHANNEL)


@blueprint.post("/<channel_id>/rotate")
def rotate(channel_id: str) -> Response:
    require_token()
    with current_service().db.write() as session:
        channel = find_channel(session, channel_id)
        rotate_secrets(session, channel)
    return json_answer(_credentials(channel))


def find_channel(session: Session, channel_id: str) -> Channel:
    if channel := session.get(Channel, channel_id):
        return channel
    raise NotFound(_NO_CHANNEL)


def _credentials(channel: Channel) -> dict[str, str]:
    return {
        "id": channel.id,
        "webhook_url": webhook_url(channel),
        "secret": channel.secret,
        "nwnx_url": nwnx_url(channel),
    }
