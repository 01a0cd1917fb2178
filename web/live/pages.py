"""The DMs' pages for live channels."""

from collections.abc import Callable
from importlib.util import find_spec
from urllib.parse import urlsplit

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from adjudicator.corrections import FightEnds, FightStarts
from adjudicator.rulesets.loading import load_ruleset
from ingest.live import channels
from ingest.live.facts import current_facts
from ingest.notices.outbox import queue_test_notice, set_notice_address
from ingest.relays.hosting import set_relay, settings_of
from ingest.relays.nwn_files import HOW_TO_LOG, log_folder
from ingest.relays.sources import DISCORD_PERMISSIONS, DiscordRelay, NwnRelay, bot_id, discord_relay
from ingest.store.channels import Channel, HostedRelay
from ingest.store.notices import NoticeAddress, StoredNotice
from ingest.store.search import Search, describe_fights, find_fights
from ingest.store.sources import delete_source
from parser.errors import InputError
from web.access import dm_name
from web.api.context import current_service
from web.live.activity import last_seen, what_is_wrong
from web.live.api import find_channel
from web.live.hooks import nwnx_url, rotate_secrets, webhook_url

blueprint = Blueprint("channels", __name__, url_prefix="/channels", template_folder="templates")

_FIGHTS_SHOWN = 10
# Makes a change, and says what it did.
_Change = Callable[[Session, Channel], str]


@blueprint.get("")
def index(error: str | None = None) -> str:
    with current_service().db.read() as session:
        found = sorted(session.scalars(select(Channel)), key=lambda channel: channel.source.name.casefold())
        listed = [(channel, last_seen(session, channel.id, 1)) for channel in found]
        return render_template("live/index.html", channels=listed, error=error)


@blueprint.post("")
def create() -> ResponseReturnValue:
    try:
        ruleset = load_ruleset(name) if (name := request.form.get("ruleset")) else None
        channel = channels.create_channel(current_service(), _field("name"), by=dm_name(), ruleset=ruleset)
    except InputError as error:
        return index(str(error)), 400
    return redirect(url_for(".show", channel_id=channel.id))


@blueprint.get("/<channel_id>")
def show(channel_id: str, error: str | None = None) -> str:
    with current_service().db.read() as session:
        channel = find_channel(session, channel_id)
        seen = last_seen(session, channel_id)
        relay = session.get(HostedRelay, channel_id)
        settings = relay and settings_of(relay)
        address = session.get(NoticeAddress, channel_id)
        waiting = (StoredNotice.channel_id == channel_id, StoredNotice.due.is_not(None))
        return render_template(
            "live/show.html",
            error=error,
            channel=channel,
            ruleset=current_facts(session, channel).ruleset,
            status=channels.channel_status(session, channel_id),
            seen=seen,
            trouble=what_is_wrong(seen),
            fights=describe_fights(
                session, find_fights(session, Search(source_id=channel_id), _FIGHTS_SHOWN)
            ),
            relay=relay,
            nwn=settings if isinstance(settings, NwnRelay) else None,
            discord=settings if isinstance(settings, DiscordRelay) else None,
            has_discord=find_spec("discord") is not None,
            invite=_invite(settings.token) if isinstance(settings, DiscordRelay) else None,
            how_to_log=HOW_TO_LOG,
            address=address,
            notice_host=address and urlsplit(address.url).hostname,
            notices_waiting=session.scalar(select(func.count()).where(*waiting)),
            webhook_url=webhook_url(channel),
            nwnx=urlsplit(nwnx_url(channel)),
        )


@blueprint.post("/<channel_id>/relay")
def relay(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        if _field("kind") == "nwn":
            set_relay(session, channel.id, NwnRelay(str(log_folder(_field("folder")).absolute())))
        elif _field("kind") == "discord":
            running = session.get(HostedRelay, channel.id)
            token = _field("token") or getattr(running and settings_of(running), "token", "")
            set_relay(session, channel.id, discord_relay(token, _field("channels")))
        else:
            set_relay(session, channel.id, None)
            return "The relay is stopped."
        return "The relay is starting. It runs whenever Dicefight does."

    return _make(change, channel_id)


@blueprint.post("/<channel_id>/notices")
def notices(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        if _field("off"):
            set_notice_address(current_service(), session, channel.id, "")
            return "Notices are off."
        if not _field("notify_url"):
            raise InputError("Paste the address that Discord’s Copy Webhook URL button gives.")
        set_notice_address(current_service(), session, channel.id, _field("notify_url"))
        queue_test_notice(session, channel)
        return "Saved. A test notice is on its way."

    return _make(change, channel_id)


@blueprint.post("/<channel_id>/start")
def start_fight(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        if key := request.form.get("message"):
            channels.mark_boundary(current_service(), session, channel.id, FightStarts(key), dm_name())
            return "A fight starts with that message."
        channel.starts_next = dm_name()
        return "A new fight starts with the next message."

    return _make(change, channel_id)


@blueprint.post("/<channel_id>/end")
def end_fight(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        ending = FightEnds(request.form.get("message", ""))
        channels.mark_boundary(current_service(), session, channel.id, ending, dm_name())
        return "The fight is ended."

    return _make(change, channel_id)


@blueprint.post("/<channel_id>/retry")
def retry(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        channels.retry_channel(current_service(), session, channel.id)
        return "Trying again."

    return _make(change, channel_id)


@blueprint.post("/<channel_id>/rotate")
def rotate(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        rotate_secrets(session, channel)
        return "The old secret and NWNX address no longer work. Give the new ones to whatever posts here."

    return _make(change, channel_id)


@blueprint.post("/<channel_id>/delete")
def delete(channel_id: str) -> ResponseReturnValue:
    with current_service().db.write() as session:
        delete_source(session, find_channel(session, channel_id).id)
    flash("The channel is deleted, with its messages and fights.")
    return redirect(url_for(".index"))


def _make(change: _Change, channel_id: str) -> ResponseReturnValue:
    try:
        with current_service().db.write() as session:
            done = change(session, find_channel(session, channel_id))
    except InputError as error:
        return show(channel_id, str(error)), 400
    flash(done)
    return redirect(url_for(".show", channel_id=channel_id))


def _field(name: str) -> str:
    return request.form.get(name, "").strip()


def _invite(token: str) -> str | None:
    authorize = "https://discord.com/oauth2/authorize"
    client = bot_id(token)
    return client and f"{authorize}?client_id={client}&scope=bot&permissions={DISCORD_PERMISSIONS}"
