"""Uploaded logs: following them from queued to done, and deleting them."""

from math import ceil

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ingest.desk.sources import sent_roster
from ingest.joining import delete_log
from ingest.status import status_of
from ingest.store import log_list
from ingest.store.copies import copies_of, original_of
from ingest.store.fights import fights_of
from ingest.store.jobs import DONE
from ingest.store.logs import log_summary
from ingest.store.search import PAGE_SIZE, Search
from ingest.store.sources import LOG, Source
from web.api.context import current_service
from web.pages.forms import found, held_source, page_number, source_at
from web.pages.queue import fight_list

blueprint = Blueprint("logs", __name__, url_prefix="/logs")


def source_url(source: Source) -> str:
    if source.kind == LOG:
        return url_for("logs.show", source_id=source.id)
    return url_for("channels.show", channel_id=source.id)


@blueprint.get("")
def index() -> str:
    just_sent = request.args.getlist("id")
    with current_service().db.read() as session:
        if just_sent:
            return render_template(
                "logs/index.html", logs=log_list.logs_with_ids(session, just_sent), batch=True
            )
        pages = ceil(log_list.count_logs(session) / PAGE_SIZE)
        page = page_number(pages)
        return render_template(
            "logs/index.html", logs=log_list.newest_logs(session, page), page=page, pages=pages
        )


@blueprint.get("/<source_id>")
def show(source_id: str) -> ResponseReturnValue:
    with current_service().db.read() as session:
        source = source_at(session, source_id)
        if source.kind != LOG:
            return redirect(source_url(source))
        status = status_of(session, LOG, source_id)
        original = original_of(session, source_id)
        if request.args.get("open") and original:
            return redirect(url_for(".show", source_id=original.id, open=1, joined=1))
        if request.args.get("open") and status.state == DONE:
            fights = fights_of(session, source_id)
            if len(fights) == 1:
                return redirect(
                    url_for("reports.desk", fight_id=fights[0].id, joined=request.args.get("joined"))
                )
        return render_template(
            "logs/show.html",
            **fight_list(session, Search(source_id=source_id)),
            source=source,
            status=status,
            summary=log_summary(session, source_id),
            original=original,
            copies=copies_of(session, source_id),
            had_other_roster=sent_roster(session, source) is not None,
            twins=log_list.same_content(session, source_id),
        )


@blueprint.post("/<source_id>/delete")
def delete(source_id: str) -> ResponseReturnValue:
    service = current_service()
    with service.db.write() as session:
        source = held_source(session, source_id)
        found(source if source.kind == LOG else None, "A channel is deleted on its own page.")
        is_copy = original_of(session, source_id) is not None
        delete_log(service, session, source)
    flash(
        "The copy is deleted."
        if is_copy
        else "The log is deleted, with its fights, links, decisions and disputes."
    )
    return redirect(url_for(".index"))
