"""Who may call what. A route needs a signed-in DM and a CSRF token unless it says otherwise."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from flask import Blueprint, Flask, current_app, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import LoginManager, UserMixin, current_user, login_user  # type: ignore[import-untyped]
from flask_wtf.csrf import CSRFProtect  # type: ignore[import-untyped]
from sqlalchemy import select

from ingest.store.accounts import SignOut, User
from ingest.store.base import digest, new_secret, upsert
from web.api.context import current_service

View = TypeVar("View", bound=Callable[..., object])

_open_views: set[object] = set()
_self_checking: set[str] = set()


@dataclass(eq=False)
class Dm(UserMixin):  # type: ignore[misc]
    id: str
    name: str
    session_key: str

    def get_id(self) -> str:
        return self.session_key


def open_to_all(view: View) -> View:
    """Anyone may call this view. Its forms still need a CSRF token."""
    _open_views.add(view)
    return view


def checks_its_own_callers(blueprint: Blueprint) -> Blueprint:
    """For bearer tokens and webhook secrets: these routes neither need nor trust the cookie."""
    _self_checking.add(blueprint.name)
    return blueprint


def signed_in_dm() -> Dm | None:
    return Dm(current_user.id, current_user.name, current_user.session_key) if _is_dm() else None


def dm_id() -> str:
    return str(current_user.id)


def dm_name() -> str:
    return str(current_user.name)


def sign_in(user: User) -> None:
    session.clear()
    session.permanent = True
    session["cookie"] = new_secret()
    login_user(Dm(user.id, user.name, user.session_key))


def sign_out() -> None:
    """No copy of this cookie works afterwards. The DM's other browsers stay signed in."""
    with current_service().db.write() as db:
        db.execute(
            upsert(db, SignOut)
            .values(cookie_hash=_cookie_hash(current_user.session_key))
            .on_conflict_do_nothing()
        )
    session.clear()


def _cookie_hash(session_key: str) -> str:
    # The cookies of release 1.0.0 have no id of their own, so all of a DM's are signed out together.
    return digest(session.get("cookie", session_key))


def register(app: Flask) -> None:
    LoginManager(app, add_context_processor=False).user_loader(_load_dm)
    CSRFProtect(app)
    app.before_request(_guard)


def _is_dm() -> bool:
    return bool(current_user.is_authenticated)


def _load_dm(session_key: str) -> Dm | None:
    with current_service().db.read() as db:
        signed_out = select(SignOut).filter_by(cookie_hash=_cookie_hash(session_key)).exists()
        user = db.scalar(select(User).where(User.session_key == session_key, ~signed_out))
    return Dm(user.id, user.name, user.session_key) if user else None


def _guard() -> ResponseReturnValue | None:
    if request.endpoint in (None, "static") or request.blueprint in _self_checking:
        return None
    if current_app.view_functions[str(request.endpoint)] not in _open_views:
        if not _is_dm():
            wanted = request.full_path.rstrip("?") if request.method == "GET" else "/"
            return redirect(url_for("entrance.sign_in", next=None if wanted == "/" else wanted))
        request.max_content_length = request.max_form_memory_size = current_service().config.max_upload_bytes
    current_app.extensions["csrf"].protect()
    return None
