"""Creating a channel and fetching its report."""

import msgspec
from flask import Blueprint, Response, request
from sqlalchemy.orm import Session
from werkzeug.exceptions import NotFound

from adjudicator.rosters.loading import load_roster
from adjudicator.rulesets.loading import load_ruleset
from ingest.live.channels import channel_status, create_channel, rotate_secrets
from ingest.live.stretches import summary_of
from ingest.store.channels import Channel
from parser.errors import InputError
from web.api.answers import json_answer, status_answer
from web.api.auth import require_token
from web.api.context import current_service
from web.live.hooks import nwnx_url, webhook_url

blueprint = Blueprint("channels_api", __name__, url_prefix="/api/v1/channels")


class _NewChannel(msgspec.Struct):
    name: str
    ruleset: str | None = None
    roster: str | None = None
    notify_url: str | None = None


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
    )
    return json_answer(_credentials(channel), 201)


@blueprint.get("/<channel_id>")
def show(channel_id: str) -> Response:
    require_token()
    with current_service().db.read() as session:
        find_channel(session, channel_id)
        status = channel_status(session, channel_id)
        return status_answer(session, status, channel_id, summary_of(session, channel_id))


@blueprint.post("/<channel_id>/rotate")
def rotate(channel_id: str) -> Response:
    require_token()
    with current_service().db.write() as session:
        channel = find_channel(session, channel_id)
        rotate_secrets(channel)
    return json_answer(_credentials(channel))


def find_channel(session: Session, channel_id: str) -> Channel:
    if channel := session.get(Channel, channel_id):
        return channel
    raise NotFound("There is no channel with this id.")


def _credentials(channel: Channel) -> dict[str, str]:
    return {
        "id": channel.id,
        "webhook_url": webhook_url(channel),
        "secret": channel.secret,
        "nwnx_url": nwnx_url(channel),
    }
