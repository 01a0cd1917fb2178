"""The addresses that messages are posted to."""

import hmac
import logging

import regex
from flask import Blueprint, Response, current_app, request
from flask.blueprints import BlueprintSetupState
from sqlalchemy import bindparam, select
from werkzeug.exceptions import NotFound, RequestEntityTooLarge, TooManyRequests, Unauthorized

from ingest.live import signatures
from ingest.live.events import MAX_BODY_BYTES, Event, TooLongError, read_event
from ingest.live.intake import Intake, NoSuchChannelError, TooFastError
from ingest.live.nwnx import read_nwnx
from ingest.store.channels import Channel
from web.api.answers import json_answer
from web.api.context import current_service

INTAKE = "dicefight.intake"

blueprint = Blueprint("hooks", __name__, url_prefix="/hooks")

_NO_CHANNEL = "There is no channel at this address."
_TOKEN = regex.compile(r"(?<=/nwnx/)\S+")
_SECRETS = select(Channel.secret, Channel.nwnx_token).where(Channel.id == bindparam("id"))


def webhook_url(channel: Channel) -> str:
    return current_service().url(f"/hooks/{channel.id}")


def nwnx_url(channel: Channel) -> str:
    return f"{webhook_url(channel)}/nwnx/{channel.nwnx_token}"


@blueprint.post("/<channel_id>")
def signed(channel_id: str) -> Response:
    secret, _ = _secrets(channel_id)
    body = _body()
    headers = {name: request.headers.get(name, "") for name in signatures.HEADERS}
    if not signatures.is_signed(body, headers, secret):
        raise Unauthorized("The signature is missing, wrong, or more than five minutes old.")
    return _accept(channel_id, read_event(body), headers["webhook-id"])


@blueprint.post("/<channel_id>/nwnx/<token>")
def nwnx(channel_id: str, token: str) -> Response:
    _, expected = _secrets(channel_id)
    if not hmac.compare_digest(token.encode(), expected.encode()):
        raise Unauthorized("The secret in this address is wrong, or has been replaced.")
    return _accept(channel_id, read_nwnx(_body()))


@blueprint.record_once
def _keep_tokens_out_of_logs(state: BlueprintSetupState) -> None:
    # Flask names the path of a request that crashed, and the NWNX address has its secret there.
    state.app.logger.addFilter(_hide_token)


def _hide_token(record: logging.LogRecord) -> bool:
    record.msg, record.args = _TOKEN.sub("…", record.getMessage()), None
    return True


def _secrets(channel_id: str) -> tuple[str, str]:
    """The signing secret and the NWNX token."""
    with current_service().db.read() as session:
        if found := session.connection().execute(_SECRETS, {"id": channel_id}).first():
            return found.secret, found.nwnx_token
    raise NotFound(_NO_CHANNEL)


def _body() -> bytes:
    request.max_content_length = MAX_BODY_BYTES
    try:
        return request.get_data()
    except RequestEntityTooLarge:
        raise RequestEntityTooLarge(f"The body is larger than {MAX_BODY_BYTES // 1024} kB.") from None


def _accept(channel_id: str, event: Event, delivery_id: str = "") -> Response:
    intake: Intake = current_app.extensions[INTAKE]
    try:
        intake.accept(channel_id, event, delivery_id)
    except TooLongError as error:
        raise RequestEntityTooLarge(str(error)) from None
    except TooFastError:
        raise TooManyRequests("This channel is being sent messages too fast.", retry_after=1) from None
    except NoSuchChannelError:
        raise NotFound(_NO_CHANNEL) from None
    return json_answer({"stored": True})
