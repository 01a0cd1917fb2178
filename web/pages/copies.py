"""The copies of a log: two of them side by side, and setting one apart."""

import regex
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ingest.joining import set_apart
from ingest.store.copies import copies_of, original_of
from ingest.store.logs import log_parts
from parser.copies import wording
from parser.copies.comparing import DIFFERENCES, Row, differences, line_up
from parser.copies.matching import equal_places
from parser.errors import InputError
from parser.reading import read_log
from web.api.context import current_service
from web.pages.forms import held_source, source_at

blueprint = Blueprint("copies", __name__, url_prefix="/logs/<source_id>")

MOST_DIFFERENCES = 200
_CONTEXT = 3
_MOST_WORDS = 400


@blueprint.get("/compare")
def compare(source_id: str) -> str:
    with current_service().db.read() as session:
        source = original_of(session, source_id) or source_at(session, source_id)
        files = [
            (log.name if len(parts) == 1 else f"{log.name}, file {number}", part)
            for log in (source, *copies_of(session, source.id))
            for parts in [log_parts(session, log.id)]
            for number, part in enumerate(parts, 1)
        ]
    if len(files) < 2:
        raise InputError("This log has no other copy. Upload one, and it joins this log.")
    chosen = [
        request.args.get(side, usual, type=int) % len(files) for side, usual in (("first", 0), ("second", -1))
    ]
    rows = line_up(*(read_log(files[number][1]).messages for number in chosen))
    found = differences(rows)
    return render_template(
        "logs/compare.html",
        source=source,
        files=[(number, f"{number + 1}. {name}") for number, (name, _) in enumerate(files)],
        chosen=chosen,
        summary=list(wording.summary(rows)),
        differences=found[:MOST_DIFFERENCES],
        more=len(found[MOST_DIFFERENCES:]),
        passages=_passages(rows),
        wording=wording,
    )


@blueprint.post("/apart")
def apart(source_id: str) -> ResponseReturnValue:
    service = current_service()
    with service.db.write() as session:
        set_apart(service, session, held_source(session, source_id).id)
    flash("This is now a log of its own.")
    return redirect(url_for("logs.show", source_id=source_id))


@blueprint.app_template_global()
def changed_words(text: str, other: str) -> list[tuple[str, bool]]:
    """The text word by word, each with whether the other text lacks it there."""
    ours, theirs = (regex.findall(r"\w+|\W", one) for one in (text, other))
    if text == other or len(ours) > _MOST_WORDS:
        return [(text, False)]
    same = {at for at, _ in equal_places(ours, theirs[:_MOST_WORDS])}
    return [(word, at not in same) for at, word in enumerate(ours)]


def _passages(rows: list[Row]) -> list[list[Row]]:
    """The differences in the order of play, each with the messages around it."""
    places = [at for at, row in enumerate(rows) if row.kind in DIFFERENCES][:MOST_DIFFERENCES]
    near = {at + step for at in places for step in range(-_CONTEXT, _CONTEXT + 1)}
    passages: list[list[Row]] = []
    for at in sorted(near.intersection(range(len(rows)))):
        if at == 0 or at - 1 not in near:
            passages.append([])
        passages[-1].append(rows[at])
    return passages
