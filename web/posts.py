"""Forms that are sent twice, or from a page that is out of date. Each rendered form has a one-time id."""

import time
from contextlib import suppress

import msgspec
from flask import Flask, Response, flash, g, redirect, request
from flask.typing import ResponseReturnValue
from sqlalchemy import delete, update
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.exceptions import Conflict

from ingest.errors import StorageError
from ingest.store.base import digest, new_secret
from ingest.store.form_posts import FormPost, claim_post
from web.api.context import current_service

# How long the second of two taps waits to see where the first one leads.
_PATIENCE_SECONDS = 10


def register(app: Flask) -> None:
    """After `web.access`, so that only a form which has been let in is recorded."""
    app.before_request(_only_once)
    app.after_request(_note_outcome)
    app.jinja_env.globals.update(new_form_id=new_secret, state_of=state_of)


def state_of(*facts: object) -> str:
    """Goes in a form's `seen` field, to say what its page showed."""
    return digest(msgspec.json.encode(facts).decode())[:16]


def is_stale(*facts: object) -> bool:
    """Whether the form came from a page that showed other facts than these."""
    return g.get("seen") not in (None, state_of(*facts))


def shown_once(instead: str) -> None:
    """This answer is a page that cannot be given again, so a repeat goes to another."""
    g.led_to = instead


def _only_once() -> ResponseReturnValue | None:
    # Signing in sets a cookie, which a repeat needs too. The API and the hooks take no forms.
    if request.method != "POST" or not g.get("csrf_valid") or request.blueprint == "entrance":
        return None
    sent = list(request.form.items(multi=True))
    has_id, g.seen = "form_id" in request.form, request.form.get("seen")
    request.form = ImmutableMultiDict([one for one in sent if one[0] not in ("form_id", "seen")])
    # An upload is known again by its content.
    if not has_id or any(file.filename for _, file in request.files.items(multi=True)):
        return None
    post_id = digest(msgspec.json.encode([request.full_path, sent]).decode())
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with current_service().db.write() as session:
            if claim_post(session, post_id):
                g.post_id = post_id
                return None
            first = session.get(FormPost, post_id)
        if first and first.led_to:
            flash("That had been sent already, so it was done only once.", "note")
            return redirect(first.led_to)
        time.sleep(0.1)
    raise Conflict("This form was sent a moment ago and has not finished; reload the page to see if it took.")


def _note_outcome(response: Response) -> Response:
    """A refusal or a preview changed nothing, so its form may be sent again."""
    if post_id := g.pop("post_id", None):
        led_to = g.get("led_to") or response.location
        change = update(FormPost).values(led_to=led_to) if led_to else delete(FormPost)
        # What the form did is stored by now, and its answer must not be lost over this note.
        with suppress(StorageError), current_service().db.write() as session:
            session.execute(change.where(FormPost.id == post_id))
    return response
