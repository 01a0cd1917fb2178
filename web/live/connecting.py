"""The forms that connect a channel to its chat: relays in, and notices out."""

from contextlib import suppress

from flask import Blueprint
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from ingest.live import channels
from ingest.notices.addresses import in_thread
from ingest.notices.outbox import queue_test_notice, set_notice_address
from ingest.relays import hosting
from ingest.relays.nwn_files import log_folder
from ingest.relays.sources import (
    DiscordRelay,
    NwnRelay,
    bot_token,
    discord_relay,
)
from ingest.store.channels import Channel, HostedRelay
from ingest.store.notices import NoticeAddress
from parser.errors import InputError
from web.api.context import current_service
from web.live.api import find_channel
from web.live.pages import field, make_change

blueprint = Blueprint("connecting", __name__, url_prefix="/channels")


@blueprint.post("/<channel_id>/relay")
def relay(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        if field("kind") == "nwn":
            hosting.set_relay(session, channel.id, NwnRelay(str(log_folder(field("folder")).absolute())))
        elif field("kind") == "discord":
            token = field("token") or getattr(_saved_bot(session, channel.id), "token", "")
            hosting.set_relay(session, channel.id, discord_relay(token, field("channels")))
        else:
            for running in hosting.relays_of(session, channel.id).values():
                hosting.stop_relay(running)
            return "The relay is stopped."
        return "The relay is starting. It runs whenever Dicefight does."

    if field("kind") == "discord" and field("token"):
        _keep_token(channel_id)
    return make_change(change, channel_id)


def _saved_bot(session: Session, channel_id: str) -> DiscordRelay | None:
    row = session.get(HostedRelay, (channel_id, "discord"))
    saved = row and hosting.settings_of(row)
    return saved if isinstance(saved, DiscordRelay) else None


def _keep_token(channel_id: str) -> None:
    """Discord shows a token only once, so it is kept even if the rest of the form is refused."""
    with suppress(InputError), current_service().db.write() as session:
        row = session.get(HostedRelay, (find_channel(session, channel_id).id, "discord"))
        bot = DiscordRelay(
            bot_token(field("token")), getattr(_saved_bot(session, channel_id), "channels", [])
        )
        hosting.set_relay(session, channel_id, bot, is_on=row is not None and row.is_on)


@blueprint.post("/<channel_id>/relay/on")
def turn_relay_on(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        hosting.set_relay(session, channel.id, hosting.settings_of(_named_relay(session, channel)))
        return "The relay is starting."

    return make_change(change, channel_id)


@blueprint.post("/<channel_id>/relay/off")
def turn_relay_off(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        hosting.stop_relay(_named_relay(session, channel))
        return "The relay is off. Its settings are kept."

    return make_change(change, channel_id)


@blueprint.post("/<channel_id>/relay/forget")
def forget_relay(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        session.delete(_named_relay(session, channel))
        return "The relay and its settings are removed."

    return make_change(change, channel_id)


def _named_relay(session: Session, channel: Channel) -> HostedRelay:
    if row := hosting.relays_of(session, channel.id).get(field("kind")):
        return row
    raise InputError("That relay has been removed.")


@blueprint.post("/<channel_id>/notices")
def notices(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        if field("off"):
            set_notice_address(current_service(), session, channel.id, "")
            return "Notices are off."
        url, saved = field("notify_url"), session.get(NoticeAddress, channel.id)
        if not (url or (saved and field("thread"))):
            raise InputError("Paste the address that Discord’s Copy Webhook URL button gives.")
        url = url or (saved.url if saved else "")
        url = in_thread(url, field("thread")) if field("thread") else url
        set_notice_address(current_service(), session, channel.id, url)
        queue_test_notice(session, channel)
        return "Saved. A test notice is on its way."

    return make_change(change, channel_id)


@blueprint.post("/<channel_id>/scoreboard")
def scoreboard(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        channels.set_scoreboard(current_service(), session, channel, bool(field("on")))
        return f"The scoreboard is {'on' if channel.scoreboard else 'off'}."

    return make_change(change, channel_id)
