"""A log's messages with the facts that were read from each, where a DM puts the reading right."""

from bisect import bisect_left

import regex
from flask import Blueprint, render_template, request, url_for

from adjudicator.editing.listing import margins
from adjudicator.wording import labels
from ingest.desk import sources
from ingest.store.community import community_roster, community_ruleset
from ingest.store.sources import corrections_of, stored_corrections
from parser.messages import Message
from web.api.context import current_service
from web.pages.forms import source_and_fight
from web.pages.logs import source_url

blueprint = Blueprint("messages", __name__, url_prefix="/logs/<source_id>")

MESSAGES_AROUND = 40
# Of a long log, only so many messages either way are read for the facts of those in view.
_READ_AROUND = 2000
_BRACKETED = regex.compile(r"(?r)[\[({<~]([^\[\](){}<>~]{2,60})[\])}>~]")


class _Window:
    """The messages in view, in the order of their lines."""

    def __init__(self, played: list[Message], around: int) -> None:
        said = sorted(played, key=lambda message: message.line)
        middle = max(bisect_left(said, around, key=lambda message: message.line), MESSAGES_AROUND)
        start, end = middle - MESSAGES_AROUND, middle + MESSAGES_AROUND
        self.messages = said[start:end]
        self.earlier = said[max(start - MESSAGES_AROUND, 0)].line if start and said else None
        self.later = said[min(end + MESSAGES_AROUND, len(said) - 1)].line if end < len(said) else None
        near = {message.key for message in said[max(start - _READ_AROUND, 0) : end + _READ_AROUND]}
        self.context = [message for message in played if message.key in near]


@blueprint.get("/messages")
def show(source_id: str) -> str:
    with current_service().db.read() as session:
        source, fight = source_and_fight(session, source_id)
        played = sources.messages_of(session, source, fight)
        judged_with, saved = sources.roster_of(session, source, fight), community_roster(session)
        ruleset = sources.ruleset_of(session, source, fight) or community_ruleset(session)
        made, in_force = stored_corrections(session, source_id), corrections_of(session, source_id)
    line = request.args.get("line", type=int)
    window = _Window(played, line or request.args.get("around", fight.first_line if fight else 0, type=int))
    beside = margins(window.context, judged_with, ruleset, in_force)
    chosen = next((message for message in window.messages if message.line == line), None)
    tag = _BRACKETED.search(chosen.text) if chosen else None
    fighters = {name for one in window.messages if one.key in beside for name in beside[one.key].fighters}
    return render_template(
        "desk/messages.html",
        source=source,
        fight=fight,
        back=url_for("reports.desk", fight_id=fight.id) if fight else source_url(source),
        messages=window.messages,
        earlier=window.earlier,
        later=window.later,
        chosen=chosen,
        tag=tag[1] if tag else "",
        margins=beside,
        labels=labels,
        characters=sorted(fighters | {one.name for one in (*judged_with.characters, *saved.characters)}),
        jutsu=sorted({one.name for one in (*judged_with.jutsu, *saved.jutsu)}),
        made=made,
        lines={message.key: message.line for message in played} if made else {},
    )
