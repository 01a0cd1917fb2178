"""A DM's own password, the other DMs, and API tokens."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import delete, select

from ingest.store import dms
from ingest.store.accounts import ApiToken, User, create_token
from parser.errors import InputError
from web import access, posts
from web.api.context import current_service
from web.pages import throttle
from web.pages.forms import typed

blueprint = Blueprint("accounts", __name__, url_prefix="/account")


@blueprint.get("")
def index(**shown_once: str) -> str:
    with current_service().db.read() as session:
        return render_template(
            "accounts/index.html",
            dms=dms.all_dms(session),
            invites=dms.open_invites(session),
            tokens=session.scalars(select(ApiToken).order_by(ApiToken.created_at)).all(),
            **shown_once,
        )


@blueprint.errorhandler(InputError)
def _refused(error: InputError) -> ResponseReturnValue:
    return index(error=str(error)), 400


@blueprint.post("/password")
def change_password() -> ResponseReturnValue:
    db = current_service().db
    throttle.count_try(access.dm_name())
    with db.read() as session:
        user = session.get(User, access.dm_id())
    if not dms.password_matches(user, request.form.get("current", "")):
        raise InputError("That is not your current password.")
    throttle.forget_tries(access.dm_name())
    password_hash = dms.hash_password(request.form.get("password", ""))
    with db.write() as session:
        user = session.get_one(User, access.dm_id())
        dms.set_password(user, password_hash)
    access.sign_in(user)
    return _done("Your password is changed, and your other browsers are signed out.")


@blueprint.post("/invites")
def invite() -> ResponseReturnValue:
    service = current_service()
    with service.db.write() as session:
        token = dms.create_invite(session, typed("note"), access.dm_id())
    posts.shown_once(instead=url_for(".index"))
    return index(new_invite=service.url(url_for("entrance.join", token=token)))


@blueprint.post("/invites/withdraw")
def withdraw_invite() -> ResponseReturnValue:
    with current_service().db.write() as session:
        session.execute(delete(dms.Invite).filter_by(token_hash=typed("id")))
    return _done("The invitation is withdrawn.")


@blueprint.post("/dms/remove")
def remove_dm() -> ResponseReturnValue:
    if typed("id") == access.dm_id():
        raise InputError("You cannot remove yourself; another DM can.")
    with current_service().db.write() as session:
        session.execute(delete(User).filter_by(id=typed("id")))
    return _done("The DM is removed, with their invitations and API tokens. Their decisions stand.")


@blueprint.post("/tokens")
def new_token() -> ResponseReturnValue:
    if not (name := typed("label")):
        raise InputError("Give the token a name that says what it is for.")
    with current_service().db.write() as session:
        token = create_token(session, name, access.dm_id())
    posts.shown_once(instead=url_for(".index"))
    return index(new_token=token)


@blueprint.post("/tokens/revoke")
def revoke_token() -> ResponseReturnValue:
    with current_service().db.write() as session:
        session.execute(delete(ApiToken).filter_by(id=typed("id")))
    return _done("The token is revoked.")


def _done(news: str) -> ResponseReturnValue:
    flash(news)
    return redirect(url_for(".index"))
