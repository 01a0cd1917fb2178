"""Offers the game's own log to a DM who sits at the computer that Dicefight runs on."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Forbidden

from ingest.game_log import (
    GameLog,
    check_game_log,
    find_game_log,
    follow_game_log,
    last_checked_at,
    relay_for,
)
from ingest.relays.nwn_files import HOW_TO_LOG, usual_folders
from parser.errors import InputError
from web.access import dm_name
from web.api.context import current_service
from web.pages.uploads import explain_repeats

blueprint = Blueprint("game_log", __name__, url_prefix="/game-log")

_OVERWRITTEN = "The game’s log holds no chat now; the game overwrites it at each start."


@dataclass(frozen=True)
class Offer:
    log: GameLog
    has_folder: bool
    # The id of the channel that follows it.
    followed_by: str | None
    # Nothing has been written to it since it was checked.
    is_checked: bool = False
    how_to_log: str = HOW_TO_LOG


@blueprint.app_template_global()
def game_log_offer() -> Offer | None:
    if not _is_at_this_computer():
        return None
    if (log := find_game_log()) is None:
        return Offer(GameLog(usual_folders()[0]), has_folder=False, followed_by=None)
    with current_service().db.read() as session:
        relay, is_checked = relay_for(session, log.folder), log.written_at <= last_checked_at(session)
    followed_by = relay.channel_id if relay and relay.is_on else None
    return Offer(log, has_folder=True, followed_by=followed_by, is_checked=is_checked)


@blueprint.post("/check")
def check() -> ResponseReturnValue:
    try:
        if not (log := _own_log()).files:
            raise InputError(log.problem or _OVERWRITTEN)
        accepted = check_game_log(current_service(), log, dm_name())
    except InputError as error:
        flash(str(error), "error")
        return redirect(url_for("uploads.upload"))
    explain_repeats([("The game’s log", accepted)])
    return redirect(url_for("logs.show", source_id=accepted.id, open=1))


@blueprint.post("/follow")
def follow() -> ResponseReturnValue:
    channel_id = follow_game_log(current_service(), _own_log().folder, dm_name())
    flash("The game’s log is followed whenever Dicefight runs. Its fights are kept here.")
    return redirect(url_for("channels.show", channel_id=channel_id))


def _own_log() -> GameLog:
    if not _is_at_this_computer():
        raise Forbidden("The game’s log is offered only on the computer that Dicefight runs on.")
    if (log := find_game_log()) is None:
        raise InputError("The game’s log folder is no longer there.")
    return log


def _is_at_this_computer() -> bool:
    """A tunnel calls from this computer too, but asks for the public name."""
    return _is_loopback(request.remote_addr) and _is_loopback(urlsplit(request.host_url).hostname)


def _is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False
