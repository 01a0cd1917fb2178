"""Ways in: the first account, an invitation, and signing in and out."""

from collections.abc import Callable

import regex
from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session
from werkzeug.exceptions import NotFound, TooManyRequests

from ingest.store.accounts import has_users, is_setup_link, use_setup_link
from ingest.store.dms import add_dm, find_dm, hash_password, is_invite, password_matches, use_invite
from parser.errors import InputError
from web import access
from web.api.context import current_service
from web.pages import throttle
from web.pages.forms import typed

blueprint = Blueprint("entrance", __name__)

TokenCheck = Callable[[Session, str], bool]
_OWN_PATH = regex.compile(r"/(?!/)[^\\\s\p{Cc}]*")


@blueprint.route("/sign-in", methods=["GET", "POST"])
@access.open_to_all
def sign_in() -> ResponseReturnValue:
    name = request.form.get("name", "")
    with current_service().db.read() as db:
        user, set_up = find_dm(db, name), has_users(db)
    if request.method == "GET":
        return render_template("accounts/sign_in.html", set_up=set_up)
    try:
        throttle.count_try(name)
    except TooManyRequests as refusal:
        return render_template("accounts/sign_in.html", set_up=set_up, error=refusal.description), 429
    if not password_matches(user, request.form.get("password", "")) or user is None:
        error = "That name and password do not match."
        return render_template("accounts/sign_in.html", set_up=set_up, error=error), 400
    throttle.forget_tries(name)
    access.sign_in(user)
    wanted = request.args.get("next", "")
    return redirect(wanted if _OWN_PATH.fullmatch(wanted) else url_for("queue.index"))


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    access.sign_out()
    return redirect(url_for(".sign_in"))


@blueprint.route("/setup/<token>", methods=["GET", "POST"])
@access.open_to_all
def setup(token: str) -> ResponseReturnValue:
    spent = NotFound("This set-up link has been used already or is mistyped; sign in, or restart Dicefight.")
    return _new_account(token, is_setup_link, use_setup_link, spent, url_for("house_rules.welcome"))


@blueprint.route("/join/<token>", methods=["GET", "POST"])
@access.open_to_all
def join(token: str) -> ResponseReturnValue:
    spent = NotFound("This invitation has been used, has expired or was withdrawn; ask a DM for another.")
    return _new_account(token, is_invite, use_invite, spent, url_for("queue.index"))


def _new_account(
    token: str, is_valid: TokenCheck, spend: TokenCheck, spent: NotFound, then: str
) -> ResponseReturnValue:
    db = current_service().db
    with db.read() as reading:
        if not is_valid(reading, token):
            raise spent
    if request.method == "GET":
        return render_template("accounts/new.html")
    try:
        password_hash = hash_password(request.form.get("password", ""))
        with db.write() as writing:
            if not spend(writing, token):
                raise spent
            user = add_dm(writing, typed("name"), password_hash)
    except InputError as error:
        return render_template("accounts/new.html", error=str(error)), 400
    access.sign_in(user)
    return redirect(then)
