"""The DMs' pages for live channels."""

from collections.abc import Callable
from importlib.util import find_spec
from urllib.parse import urlsplit

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from adjudicator.rulesets.loading import RULESET_NAMES, builtin_ruleset
from adjudicator.rulesets.model import Ruleset
from ingest.live import channels, marks
from ingest.live.facts import current_facts
from ingest.notices.addresses import thread_of
from ingest.relays import hosting
from ingest.relays.nwn_files import HOW_TO_LOG
from ingest.relays.sources import (
    DISCORD_PERMISSIONS,
    DiscordRelay,
    bot_id,
)
from ingest.store.channels import Channel
from ingest.store.fights import fights_under_way
from ingest.store.notices import NoticeAddress, StoredNotice
from ingest.store.search import Search, describe_fights, find_fights
from ingest.store.sources import delete_source
from parser.errors import InputError
from web.access import dm_name
from web.api.context import current_service
from web.live.activity import last_seen, relay_lines, troubles_of, what_is_wrong
from web.live.api import find_channel
from web.live.hooks import nwnx_url, rotate_secrets, webhook_url

blueprint = Blueprint("channels", __name__, url_prefix="/channels", template_folder="templates")

_FIGHTS_SHOWN = 10
_LAST_PAGE = 1_000_000
# In the choice of rules: those that a program gave the channel.
_AS_THEY_ARE = "as-they-are"
# Makes a change, and says what it did.
_Change = Callable[[Session, Channel], str]


@blueprint.get("")
def index(error: str | None = None) -> str:
    with current_service().db.read() as session:
        found = sorted(session.scalars(select(Channel)), key=lambda channel: channel.source.name.casefold())
        listed = [(one, last_seen(session, one.id, 1), troubles_of(session, one.id)) for one in found]
        return render_template("live/index.html", channels=listed, error=error)


@blueprint.post("")
def create() -> ResponseReturnValue:
    try:
        channel = channels.create_channel(
            current_service(), field("name"), by=dm_name(), ruleset=_chosen_rules()
        )
    except InputError as error:
        return index(str(error)), 400
    return redirect(url_for(".show", channel_id=channel.id))


@blueprint.get("/<channel_id>")
def show(channel_id: str, error: str | None = None) -> str:
    page = min(max(request.args.get("page", 1, type=int), 1), _LAST_PAGE)
    with current_service().db.read() as session:
        channel = find_channel(session, channel_id)
        seen = last_seen(session, channel_id)
        ruleset = current_facts(session, channel).ruleset
        found = find_fights(
            session, Search(source_id=channel_id), _FIGHTS_SHOWN + 1, (page - 1) * _FIGHTS_SHOWN
        )
        return render_template(
            "live/show.html",
            error=error,
            channel=channel,
            ruleset=ruleset,
            rules_choice=_choice_of(ruleset) if channel.ruleset_id else "",
            status=channels.channel_status(session, channel_id),
            seen=seen,
            trouble=what_is_wrong(seen),
            fights=describe_fights(session, found[:_FIGHTS_SHOWN]),
            page=page,
            has_older=len(found) > _FIGHTS_SHOWN,
            under_way=fights_under_way(session, channel_id),
            marks=marks.latest_marks(session, channel_id),
            **_connections(session, channel),
            **_notices(session, channel),
        )


def _connections(session: Session, channel: Channel) -> dict[str, object]:
    saved = {kind: hosting.settings_of(row) for kind, row in hosting.relays_of(session, channel.id).items()}
    discord = saved.get("discord")
    return {
        "relays": relay_lines(session, channel.id),
        "nwn": saved.get("nwn"),
        "discord": discord,
        "has_discord": find_spec("discord") is not None,
        "invite": _invite(discord.token) if isinstance(discord, DiscordRelay) else None,
        "how_to_log": HOW_TO_LOG,
        "webhook_url": webhook_url(channel),
        "nwnx": urlsplit(nwnx_url(channel)),
    }


def _notices(session: Session, channel: Channel) -> dict[str, object]:
    address = session.get(NoticeAddress, channel.id)
    waiting = (StoredNotice.channel_id == channel.id, StoredNotice.due.is_not(None))
    return {
        "address": address,
        "notice_host": address and urlsplit(address.url).hostname,
        "notice_thread": address and thread_of(address.url),
        "notices_waiting": session.scalar(select(func.count()).where(*waiting)),
    }


@blueprint.post("/<channel_id>/settings")
def settings(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        before = channel.ruleset_id
        channels.rename_channel(channel, field("name"))
        if field("ruleset") != _AS_THEY_ARE:
            channels.set_rules(session, channel, _chosen_rules())
        return "Saved." if channel.ruleset_id == before else "Saved. The next fight is judged by these rules."

    return make_change(change, channel_id)


@blueprint.post("/<channel_id>/retry")
def retry(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        channels.retry_channel(current_service(), session, channel.id)
        return "Trying again."

    return make_change(change, channel_id)


@blueprint.post("/<channel_id>/rotate")
def rotate(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        rotate_secrets(session, channel)
        return "The old secret and NWNX address no longer work. Give the new ones to whatever posts here."

    return make_change(change, channel_id)


@blueprint.post("/<channel_id>/delete")
def delete(channel_id: str) -> ResponseReturnValue:
    with current_service().db.write() as session:
        delete_source(session, find_channel(session, channel_id).id)
    flash("The channel is deleted, with its messages and fights.")
    return redirect(url_for(".index"))


def make_change(change: _Change, channel_id: str) -> ResponseReturnValue:
    try:
        with current_service().db.write() as session:
            done = change(session, find_channel(session, channel_id))
    except InputError as error:
        return show(channel_id, str(error)), 400
    flash(done)
    return redirect(url_for("channels.show", channel_id=channel_id))


def field(name: str) -> str:
    return request.form.get(name, "").strip()


def _chosen_rules() -> Ruleset | None:
    name = field("ruleset")
    if name and name not in RULESET_NAMES:
        raise InputError("Choose the rules from the list.")
    return builtin_ruleset(name) if name else None


def _choice_of(ruleset: Ruleset) -> str:
    return next((name for name in RULESET_NAMES if builtin_ruleset(name) == ruleset), _AS_THEY_ARE)


def _invite(token: str) -> str | None:
    authorize = "https://discord.com/oauth2/authorize"
    client = bot_id(token)
    return client and f"{authorize}?client_id={client}&scope=bot&permissions={DISCORD_PERMISSIONS}"
