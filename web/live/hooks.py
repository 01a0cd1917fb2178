"""The addresses that messages are posted to."""

import hmac
import logging
from collections.abc import Callable

import regex
from flask import Blueprint, Response, current_app, request
from flask.blueprints import BlueprintSetupState
from sqlalchemy.orm import Session
from werkzeug.exceptions import NotFound, RequestEntityTooLarge, TooManyRequests, Unauthorized

from ingest.live import signatures
from ingest.live.channels import new_secrets
from ingest.live.events import MAX_BODY_BYTES, Event, TooLongError, read_event
from ingest.live.intake import Intake, NoSuchChannelError, TooFastError
from ingest.live.keyring import Keyring, Secrets
from ingest.live.nwnx import read_nwnx
from ingest.store.channels import Channel
from ingest.store.database import after_commit
from web.api.answers import json_answer
from web.api.context import current_service

INTAKE, KEYRING = "dicefight.intake", "dicefight.keyring"

blueprint = Blueprint("hooks", __name__, url_prefix="/hooks")

_NO_CHANNEL = "There is no channel at this address."
_TOKEN = regex.compile(r"(?<=/nwnx/)\S+")


def rotate_secrets(session: Session, channel: Channel) -> None:
    keyring: Keyring = current_app.extensions[KEYRING]
    new_secrets(channel)
    after_commit(session, lambda: keyring.forget(channel.id))


def webhook_url(channel: Channel) -> str:
    return current_service().url(f"/hooks/{channel.id}")


def nwnx_url(channel: Channel) -> str:
    return f"{webhook_url(channel)}/nwnx/{channel.nwnx_token}"


@blueprint.post("/<channel_id>")
def signed(channel_id: str) -> Response:
    body = _body()
    headers = {name: request.headers.get(name, "") for name in signatures.HEADERS}
    if not _is_allowed(channel_id, lambda known: signatures.is_signed(body, headers, known.signing)):
        raise Unauthorized("The signature is missing, wrong, or more than five minutes old.")
    return _accept(channel_id, read_event(body), headers["webhook-id"])


@blueprint.post("/<channel_id>/nwnx/<token>")
def nwnx(channel_id: str, token: str) -> Response:
    if not _is_allowed(channel_id, lambda known: hmac.compare_digest(token.encode(), known.nwnx.encode())):
        raise Unauthorized("The secret in this address is wrong, or has been replaced.")
    return _accept(channel_id, read_nwnx(_body()))


@blueprint.record_once
def _keep_tokens_out_of_logs(state: BlueprintSetupState) -> None:
    # Flask names the path of a request that crashed, and the NWNX address has its secret there.
    state.app.logger.addFilter(_hide_token)


def _hide_token(record: logging.LogRecord) -> bool:
    record.msg, record.args = _TOKEN.sub("…", record.getMessage()), None
    return True


def _is_allowed(channel_id: str, proves: Callable[[Secrets], bool]) -> bool:
    keyring: Keyring = current_app.extensions[KEYRING]
    if (remembered := keyring.remembered(channel_id)) and proves(remembered):
        return True
    if secrets := keyring.look_up(channel_id):
        return proves(secrets)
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
