"""Forum posts beside what was read from them, to edit and confirm."""

from collections import defaultdict

import msgspec
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from adjudicator.rosters import fields
from adjudicator.rosters.posts.words import Reading
from ingest.desk.review import Card, Origin, cards_for, confirm
from ingest.desk.rosters import ONE_A_LINE
from ingest.store.community import community_roster
from parser.errors import InputError
from web.api.context import current_service
from web.report.wording import count

blueprint = Blueprint("roster_review", __name__, url_prefix="/roster/import")

MOST_CARDS = 300
_PARTS = {
    "mods": fields.MODS,
    "bonus": fields.BONUS,
    "dot": fields.DOT,
    "stun": fields.STUN,
    "penalty": fields.PENALTY,
}
_ENTRIES = {"characters": (fields.CHARACTER, "abilities"), "jutsu": (fields.JUTSU, "extra")}
_ROW_FIELDS = {"abilities": fields.ABILITY, "extra": fields.EXTRA}
# Shown even when they are blank.
_USUAL = {"characters": ("name", "level", "hp", "cp"), "jutsu": ("name", "rank", "cp")}


def start_review(readings: list[Reading]) -> str:
    with current_service().db.read() as session:
        cards = cards_for(session, readings)
    return _page(cards[:MOST_CARDS], unchanged=len(readings) - len(cards), waiting=len(cards[MOST_CARDS:]))


@blueprint.post("/review")
def decide() -> ResponseReturnValue:
    cards = _sent_cards()
    which, dropped = request.form.get("confirm"), request.form.get("drop")
    chosen = [
        card
        for at, card in cards.items()
        if which in (at, "all") or (which == "plain" and not card.is_doubtful)
    ]
    if chosen:
        with current_service().db.write() as session:
            saved = confirm(session, chosen)
        if saved:
            flash(f"{count(saved, 'post')} confirmed. Old fights keep their sheets until you replay them.")
    left = [card for at, card in cards.items() if at != dropped and (card.error or card not in chosen)]
    if left:
        return _page(left)
    return redirect(url_for("roster.index", kind=chosen[0].origin.kind if chosen else "characters"))


def _sent_cards() -> dict[str, Card]:
    """A card's fields are named by its number, as in "3:mods.dex"."""
    sent: dict[str, dict[str, str]] = defaultdict(dict)
    for name, text in request.form.items():
        at, _, field = name.partition(":")
        if field:
            sent[at][field] = text
    cards = {}
    for at, facts in sent.items():
        try:
            origin = msgspec.json.decode(facts.pop("origin", ""), type=Origin)
        except msgspec.DecodeError:
            raise InputError("The form arrived damaged; import the page again.") from None
        cards[at] = Card(origin, facts, facts.pop("replaces", ""))
    return cards


def _page(cards: list[Card], **more: object) -> str:
    with current_service().db.read() as session:
        roster = community_roster(session)
    for card in cards:
        card.compare(roster)
    cards.sort(key=lambda card: (not card.error, not card.is_doubtful))
    return render_template(
        "roster/review.html",
        cards=cards,
        layout=_layout,
        ONE_A_LINE=ONE_A_LINE,
        as_json=lambda origin: msgspec.json.encode(origin).decode(),
        **more,
    )


def _layout(card: Card) -> dict[str, list[list[str]]]:
    """The fields that a card shows and those that it folds away: the entry's own first, then each row's."""
    entry, rows = _ENTRIES[card.origin.kind]
    own = []
    for name in entry.readers:
        is_whole = name not in (*_PARTS, rows, "drafted") or card.facts.get(name)
        own += [name] * bool(is_whole) + [
            f"{name}.{part}" for part in getattr(_PARTS.get(name), "readers", ())
        ]
    filled = {field for field, text in card.facts.items() if text.strip()}
    numbers = dict.fromkeys(f.split(".")[1] for f in card.facts if f in filled and f.startswith(f"{rows}."))
    spare = next(str(number) for number in range(len(numbers) + 1) if str(number) not in numbers)
    groups = [
        own,
        *([f"{rows}.{at}.{part}" for part in _ROW_FIELDS[rows].readers] for at in (*numbers, spare)),
    ]
    shown = filled.union(_USUAL[card.origin.kind])
    return {
        "shown": [[field for field in group if field in shown] for group in groups],
        "folded": [[field for field in group if field not in shown] for group in groups],
    }
