"""The community's characters and jutsu: listing, editing and importing them."""

from collections.abc import Iterable
from itertools import islice
from math import ceil

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from adjudicator.rosters.fields import name_key
from adjudicator.rosters.links import check_owners, loose_ends, relinked
from adjudicator.rosters.loading import dump_roster, load_roster, merge_rosters
from adjudicator.rosters.model import Character, Roster
from adjudicator.rosters.sheets import template
from ingest.desk import rosters
from ingest.store.community import community_roster, set_community_roster
from parser.errors import InputError
from web.api.context import current_service
from web.pages.forms import MAX_COMMENT, found, page_number, sent_facts, typed
from web.pages.uploads import sent_rosters

blueprint = Blueprint("roster", __name__, url_prefix="/roster")

KINDS = ("characters", "jutsu")
PAGE_SIZE = 50
SPARE_ROWS = 2
MAX_DOUBTS = 10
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
    return render_template(
        "roster/index.html", roster=roster, kind=kind, listed=shown, page=page, pages=pages
    )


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
        return _editor(kind, rosters.flat_facts(entry), doubts=_doubts(roster, [entry]))
    facts = sent_facts("save")
    try:
        entry = rosters.read_entry(kind, facts)
        with current_service().db.write() as session:
            before = community_roster(session)
            others = rosters.without(before, kind, old_name)
            if any(name_key(other.name) == name_key(entry.name) for other in rosters.entries(others, kind)):
                raise InputError(f"The roster already has {entry.name}; edit that entry instead.")
            after = check_owners(relinked(before, rosters.with_entry(others, kind, entry), old_name, entry))
            doubts = _doubts(after, [entry])
            if not request.form.get("save"):
                changed = [one for each in KINDS for one in rosters.differences(before, after, each)]
                return _editor(kind, facts, preview=changed, doubts=doubts)
            set_community_roster(session, after)
    except InputError as error:
        return _editor(kind, facts, error=str(error)), 400
    news = f"{entry.name[:100]} is saved. Old fights keep their sheets until you replay them."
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
        set_community_roster(session, replace(community_roster(session), dms=tuple(dict.fromkeys(names))))
    flash("The DMs’ names are saved.")
    return redirect(url_for(".index", kind="characters"))


@blueprint.route("/import", methods=["GET", "POST"])
def preview_import() -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("roster/import.html")
    try:
        if not (sent := sent_rosters()):
            raise InputError("Choose a roster file or paste one first.")
        return import_preview(merge_rosters(sent))
    except InputError as error:
        return render_template("roster/import.html", error=str(error)), 400


def import_preview(incoming: Roster) -> str:
    before = _saved()
    after = merge_rosters([before, incoming])
    changed = {kind: rosters.differences(before, after, kind) for kind in KINDS}
    return render_template(
        "roster/preview.html",
        changed=changed,
        unchanged=sum(len(rosters.entries(incoming, kind)) - len(changed[kind]) for kind in KINDS),
        new_dms=[name for name in after.dms if name not in before.dms],
        doubts=_doubts(after, after.characters),
        text=dump_roster(incoming),
    )


@blueprint.post("/import/save")
def save_import() -> ResponseReturnValue:
    incoming = load_roster(request.form.get("text", ""))
    with current_service().db.write() as session:
        set_community_roster(session, merge_rosters([community_roster(session), incoming]))
    flash("The roster is imported. Old fights keep their sheets until you replay them.")
    return redirect(url_for(".index", kind="characters" if incoming.characters else "jutsu"))


@blueprint.get("/roster.yaml")
def download() -> Response:
    return _attachment(dump_roster(_saved()).encode("utf-8"))


@blueprint.get(f"/{_KIND}.xlsx")
def spreadsheet(kind: str) -> Response:
    return _attachment(template("characters" if kind == "characters" else "jutsu", "xlsx"))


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
