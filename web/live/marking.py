"""The forms with which a DM starts or ends a live fight."""

from flask import Blueprint
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from adjudicator.corrections import FightEnds, FightStarts
from ingest.live import marks
from ingest.store.channels import Channel
from web.access import dm_name
from web.api.context import current_service
from web.live.pages import field, make_change

blueprint = Blueprint("marking", __name__, url_prefix="/channels")


@blueprint.post("/<channel_id>/start")
def start_fight(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        service = current_service()
        if field("cancel"):
            channel.starts_next = None
            return "The next message starts nothing."
        if field("fight"):
            title = marks.end_fight(service, session, channel.id, field("fight"), dm_name())
            return f"{title} is ended, and their next move starts a new fight."
        if key := field("message"):
            marks.mark_boundary(
                service, session, channel.id, FightStarts(key), dm_name(), "started a new fight"
            )
            return "A fight starts with that message."
        marks.start_with_next_message(session, channel, dm_name())
        return "A new fight starts with the next message."

    return make_change(change, channel_id)


@blueprint.post("/<channel_id>/end")
def end_fight(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        service = current_service()
        if key := field("message"):
            marks.mark_boundary(service, session, channel.id, FightEnds(key), dm_name(), "ended a fight")
            return "The fight ends with that message."
        return f"{marks.end_fight(service, session, channel.id, field('fight'), dm_name())} is ended."

    return make_change(change, channel_id)


@blueprint.post("/<channel_id>/undo")
def undo_mark(channel_id: str) -> ResponseReturnValue:
    def change(session: Session, channel: Channel) -> str:
        marks.undo_mark(current_service(), session, channel.id, field("mark"))
        return "Undone."

    return make_change(change, channel_id)
