"""The part of a live fight's page that stands in for the chat, which the game has no way back into."""

import time

from flask import Blueprint, render_template
from markupsafe import Markup
from msgspec.structs import replace
from sqlalchemy import select
from sqlalchemy.orm import Session

from adjudicator.caps import roll_caps
from ingest.live.channels import facts_of
from ingest.live.questions import CapAnswer, cap_answers
from ingest.notices.scoreboard import whose_turn
from ingest.public import stand_ins
from ingest.store.disclosures import disclosures_of
from ingest.store.fights import Combatant, StoredFight, fight_by_link, load_fight
from web.access import open_to_all
from web.api.context import current_service
from web.live.activity import last_seen
from web.pages.forms import found

blueprint = Blueprint("table", __name__)
blueprint.add_app_template_global(whose_turn)

_LONG_SILENCE_SECONDS = 1800
_MOST_ANSWERS = 8


@blueprint.get("/f/<token>/table")
@open_to_all
def show(token: str) -> str:
    return at_the_table(token)


@blueprint.app_template_global()
def at_the_table(token: str) -> Markup:
    with current_service().db.read() as session:
        fight: StoredFight = found(fight_by_link(session, token), "This link is mistyped or was revoked.")
        heard = last_seen(session, fight.source_id, 1) if fight.ending == "unfinished" else []
        if not heard:
            return Markup('<div id="table" hidden></div>')
        is_silent = time.time() - heard[0].sent_at > _LONG_SILENCE_SECONDS
        page = render_template(
            "live/table.html",
            token=token,
            roll_caps=roll_caps(facts_of(session, fight).ruleset),
            answers=_answers_for(session, fight),
            silent_since=heard[0].sent_at if is_silent else None,
        )
    return Markup(page)


def _answers_for(session: Session, fight: StoredFight) -> list[CapAnswer]:
    """Under the names that the rest of the page gives its fighters."""
    fighters = session.scalars(select(Combatant.name).filter_by(fight_id=fight.id)).all()
    answers = cap_answers(session, fight.source_id, fighters)[:_MOST_ANSWERS]
    unseen = (
        stand_ins(load_fight(session, fight.id), disclosures_of(session, fight.source_id)) if answers else {}
    )
    return [replace(answer, who=unseen.get(answer.who or "", answer.who)) for answer in answers]
