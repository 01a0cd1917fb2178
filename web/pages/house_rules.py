"""Choosing the rulebook, answering its open readings, and writing house rules."""

from collections.abc import Mapping

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from adjudicator.documents.nodes import text_of
from adjudicator.rulesets.loading import builtin_ruleset, load_ruleset
from adjudicator.rulesets.model import Ruleset
from adjudicator.rulesets.readings import READINGS
from ingest.desk.house_rules import (
    HouseChanges,
    answered,
    changes_between,
    changes_from_book,
    save_answers,
    usual_answers,
)
from ingest.store.community import community_rules_text, community_ruleset, set_community_rules
from parser.errors import InputError
from web.api.context import current_service
from web.pages import first_visit
from web.pages.forms import sent_files, typed
from web.posts import is_stale, state_of

blueprint = Blueprint("house_rules", __name__)

_SAVED = "Saved. New logs are judged by these rules; old fights keep theirs until you replay them."


@blueprint.get("/welcome")
def welcome() -> str:
    first_visit.begin()
    return index(first=True)


@blueprint.get("/house-rules")
def index(first: bool = False) -> str:
    with current_service().db.read() as session:
        house, usual = changes_from_book(community_ruleset(session)), usual_answers(session)
    return render_template("rules/house.html", first=first, usual=usual, house=house, readings=READINGS)


@blueprint.post("/house-rules")
def answer() -> ResponseReturnValue:
    book = builtin_ruleset(typed("book"))
    answers = {
        reading.option: choice.value
        for reading in READINGS
        for choice in reading.choices
        if book.name in reading.rulesets and request.form.get(reading.option) == str(choice.value)
    }
    with current_service().db.write() as session:
        now, text = community_ruleset(session), community_rules_text(session)
        is_switch = changes_from_book(now).book.name != book.name and not request.form.get("first")
        is_overtaken = bool(request.form.get("switch")) and is_stale(text)
        if is_switch and (is_overtaken or not request.form.get("switch")):
            after = load_ruleset(answered(session, book.name, answers))
            return _switch_preview(now, after, answers, state_of(text), is_overtaken)
        save_answers(session, book.name, answers)
    if request.form.get("first"):
        return redirect(url_for("roster.preview_import"))
    flash(_SAVED)
    return redirect(url_for(".index"))


def _switch_preview(
    now: Ruleset, after: Ruleset, answers: Mapping[str, object], seen: str, is_overtaken: bool
) -> ResponseReturnValue:
    alert = "Not switched: the house rules were changed after that preview. This is what would change now."
    return render_template(
        "rules/switch.html",
        old_book=changes_from_book(now).book,
        switch=changes_between(now, after),
        house=changes_from_book(after),
        answers=answers,
        seen=seen,
        error=alert if is_overtaken else None,
    ), 409 if is_overtaken else 200


@blueprint.route("/house-rules/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    db = current_service().db
    if request.method == "GET":
        with db.read() as session:
            ruleset, text = community_ruleset(session), community_rules_text(session)
        return _editor(text or f"extends: {ruleset.name}\n", changes_from_book(ruleset), seen=state_of(text))
    text = request.form.get("text", "")
    try:
        for name, data in sent_files("file"):
            text = text_of(data, name)
        ruleset = load_ruleset(text)
    except InputError as error:
        return _editor(text, None, error=str(error), seen=g.get("seen")), 400
    if not request.form.get("save"):
        return _editor(text, changes_from_book(ruleset), unsaved=True, seen=g.get("seen"))
    with db.write() as session:
        if is_stale(saved := community_rules_text(session)):
            alert = (
                "Not saved: the house rules were changed after you opened them. Save again to replace them."
            )
            return _editor(
                text, changes_from_book(ruleset), unsaved=True, seen=state_of(saved), error=alert
            ), 409
        set_community_rules(session, text)
    flash(_SAVED)
    return redirect(url_for(".edit"))


def _editor(text: str, house: HouseChanges | None, **more: object) -> str:
    return render_template("rules/edit.html", text=text, house=house, **more)
