"""The community's characters and jutsu: listing, editing and importing them."""

from collections.abc import Iterable
from itertools import islice
from math import ceil

from flask import Blueprint, Response, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from sqlalchemy.orm import Session

from adjudicator.rosters.fields import name_key
from adjudicator.rosters.links import loose_ends, shared_names
from adjudicator.rosters.loading import dump_roster, load_roster, load_with_posts, merge_rosters
from adjudicator.rosters.model import Character, Roster
from adjudicator.rosters.sheets import template
from ingest.desk import offers, rosters
from ingest.store.community import community_roster, set_community_roster
from ingest.store.fights import load_fight
from parser.errors import InputError
from web.api.context import current_service
from web.pages.forms import MAX_COMMENT, found, page_number, sent_facts, sent_files, typed
from web.pages.roster_review import start_review
from web.posts import is_stale, state_of

blueprint = Blueprint("roster", __name__, url_prefix="/roster")

KINDS = ("characters", "jutsu")
PAGE_SIZE = 50
SPARE_ROWS = 2
MAX_DOUBTS = 10
MAX_OFFERS = 5
MAX_QUOTES = 3
_OLD_FIGHTS = "Old fights keep their sheets until you replay them."
_OVERTAKEN = (
    "Not saved: this entry was changed or removed after you opened it. "
    "The preview shows what saving again would do to it."
)
_KIND = "<any(characters, jutsu):kind>"


def _saved() -> Roster:
    with current_service().db.read() as session:
        return community_roster(session)


@blueprint.get("", defaults={"kind": "characters"})
@blueprint.get("/jutsu", defaults={"kind": "jutsu"})
def index(kind: str) -> str:
    roster, words = _saved(), request.args.get("q", "").casefold().strip()
    listed = sorted(
        (
            e
            for e in rosters.entries(roster, kind)
            if any(words in n.casefold() for n in (e.name, *e.aliases))
        ),
        key=lambda entry: entry.name.casefold(),
    )
    pages = ceil(len(listed) / PAGE_SIZE)
    page = page_number(pages)
    shown = listed[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    with current_service().db.read() as session:
        suggested = offers.open_offers(session)
        quoted = [(offer, _quotes(session, offer)) for offer in suggested[:MAX_OFFERS]]
    return render_template(
        "roster/index.html",
        roster=roster,
        kind=kind,
        listed=shown,
        page=page,
        pages=pages,
        offers=quoted,
        more_offers=len(suggested) - len(quoted),
    )


def _quotes(session: Session, offer: offers.Offer) -> list[tuple[offers.Evidence, str]]:
    """A line from each of the latest fights that show it."""
    shown = list({one.fight_id: one for one in offer.evidence}.values())[:MAX_QUOTES]
    transcripts = (load_fight(session, one.fight_id).transcript for one in shown)
    return [
        (one, next((quote.text for quote in quotes if quote.line == one.sighting.line), ""))
        for one, quotes in zip(shown, transcripts, strict=True)
    ]


@blueprint.post(f"/{_KIND}/offers")
def answer_offer(kind: str) -> ResponseReturnValue:
    accepted = bool(request.form.get("accept"))
    with current_service().db.write() as session:
        offer = next((one for one in offers.open_offers(session) if one.id == typed("offer")), None)
        if offer:
            offers.answer(session, offer, accepted)
    if offer is None:
        flash("That offer has been answered already, or newer fights speak against it.", "note")
    else:
        flash(
            f"{offer.name[:100]} is saved. {_OLD_FIGHTS}" if accepted else "That will not be offered again."
        )
    return redirect(url_for(".index", kind=kind))


@blueprint.route(f"/{_KIND}/edit", methods=["GET", "POST"])
def edit(kind: str) -> ResponseReturnValue:
    old_name = request.args.get("name", "")
    if request.method == "GET":
        if not old_name:
            return _editor(kind, {})
        roster = _saved()
        entry = found(rosters.find_entry(roster, kind, old_name), "The roster has no such entry.")
        if entry.name != old_name:
            return redirect(url_for(".edit", kind=kind, name=entry.name))
        return _editor(kind, rosters.flat_facts(entry), doubts=_doubts(roster, [entry]), seen=state_of(entry))
    return _save(kind, old_name, sent_facts("save"))


def _save(kind: str, old_name: str, facts: dict[str, str]) -> ResponseReturnValue:
    try:
        entry = rosters.read_entry(kind, facts)
        with current_service().db.write() as session:
            before = community_roster(session)
            old, after = rosters.named(before, kind, old_name), rosters.edited(before, kind, old_name, entry)
            doubts, overtaken = _doubts(after, [entry]), is_stale(old)
            if overtaken or not request.form.get("save"):
                changed = [one for each in KINDS for one in rosters.differences(before, after, each)]
                alert = _OVERTAKEN * overtaken
                page = _editor(kind, facts, preview=changed, doubts=doubts, seen=state_of(old), error=alert)
                return page, 409 if overtaken else 200
            set_community_roster(session, after)
    except InputError as error:
        return _editor(kind, facts, error=str(error), seen=g.get("seen")), 400
    news = f"{entry.name[:100]} is saved. {_OLD_FIGHTS}"
    flash(" ".join([news, *doubts[:1]]))
    return redirect(url_for(".index", kind=kind))


@blueprint.post(f"/{_KIND}/delete")
def delete(kind: str) -> ResponseReturnValue:
    with current_service().db.write() as session:
        set_community_roster(session, rosters.without(community_roster(session), kind, request.form["name"]))
    flash("The entry is removed.")
    return redirect(url_for(".index", kind=kind))


@blueprint.post("/dms")
def name_dms() -> ResponseReturnValue:
    names = [name.strip() for name in typed("names", MAX_COMMENT * 4).splitlines() if name.strip()]
    with current_service().db.write() as session:
        roster = community_roster(session)
        if is_stale(roster.dms):
            # Whoever was named meanwhile stays.
            names = [*roster.dms, *names]
            flash("The list had changed after you opened it, so your names were only added.", "note")
        set_community_roster(session, replace(roster, dms=tuple(dict.fromkeys(names))))
    flash("The DMs’ names are saved.")
    return redirect(url_for(".index", kind="characters"))


@blueprint.route("/import", methods=["GET", "POST"])
def preview_import() -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("roster/import.html")
    try:
        sent = sent_files("roster")
        if (pasted := request.form.get("roster_text", "")).strip():
            sent.append(("the pasted roster", pasted.encode("utf-8", "replace")))
        if not sent:
            raise InputError("Choose a roster file or paste one first.")
        loaded = [load_with_posts(data, name) for name, data in sent]
        if not all(readings for _, readings in loaded):
            return import_preview(merge_rosters(roster for roster, _ in loaded))
        return start_review([reading for _, readings in loaded for reading in readings])
    except InputError as error:
        return render_template("roster/import.html", error=str(error)), 400


def import_preview(incoming: Roster, error: str = "") -> str:
    before = _saved()
    after = merge_rosters([before, incoming])
    changed = {kind: rosters.differences(before, after, kind) for kind in KINDS}
    return render_template(
        "roster/preview.html",
        changed=changed,
        unchanged=sum(len(rosters.entries(incoming, kind)) - len(changed[kind]) for kind in KINDS),
        new_dms=[name for name in after.dms if name not in before.dms],
        doubts=[*islice(shared_names(after), MAX_DOUBTS), *_doubts(after, after.characters)][:MAX_DOUBTS],
        text=dump_roster(incoming),
        seen=state_of(_replaced(before, incoming)),
        error=error,
    )


@blueprint.post("/import/save")
def save_import() -> ResponseReturnValue:
    incoming = load_roster(request.form.get("text", ""))
    with current_service().db.write() as session:
        before = community_roster(session)
        if not (overtaken := is_stale(_replaced(before, incoming))):
            set_community_roster(session, merge_rosters([before, incoming]))
    if overtaken:
        return import_preview(
            incoming, "Not saved: the roster changed after that preview. Here is a new one."
        ), 409
    flash(f"The roster is imported. {_OLD_FIGHTS}")
    return redirect(url_for(".index", kind="characters" if incoming.characters else "jutsu"))


@blueprint.get("/roster.yaml")
def download() -> Response:
    return _attachment(dump_roster(_saved()).encode("utf-8"))


@blueprint.get(f"/{_KIND}.xlsx")
def spreadsheet(kind: str) -> Response:
    return _attachment(template("characters" if kind == "characters" else "jutsu", "xlsx"))


def _replaced(saved: Roster, incoming: Roster) -> list[rosters.Entry]:
    names = {(kind, name_key(one.name)) for kind in KINDS for one in rosters.entries(incoming, kind)}
    return [
        one for kind in KINDS for one in rosters.entries(saved, kind) if (kind, name_key(one.name)) in names
    ]


def _attachment(data: bytes) -> Response:
    return Response(data, mimetype="application/octet-stream", headers={"Content-Disposition": "attachment"})


def _doubts(roster: Roster, entries: Iterable[rosters.Entry]) -> list[str]:
    return list(
        islice(loose_ends(roster, (one for one in entries if isinstance(one, Character))), MAX_DOUBTS)
    )


def _editor(kind: str, facts: dict[str, str], **more: object) -> str:
    group = "abilities." if kind == "characters" else "extra."
    filled = [field.split(".")[1] for field, text in facts.items() if text and field.startswith(group)]
    last = max((int(row) for row in filled if row.isdecimal() and len(row) < 4), default=-1)
    return render_template(
        f"roster/{kind}.html",
        kind=kind,
        facts=facts,
        rows=last + 1 + SPARE_ROWS,
        **more,
    )
