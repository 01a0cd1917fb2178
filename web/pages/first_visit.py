"""Leads a new DM through three of the site's own pages: the rulebook, the sheets and the first log."""

from flask import Blueprint, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

blueprint = Blueprint("first_visit", __name__)

_UNDER_WAY = "first_visit"
# By endpoint, or else by blueprint.
_STEPS = {"house_rules.welcome": 1, "roster": 2, "roster_review": 2, "uploads": 3}
# Where a first log leads.
_ENDS = ("logs.show", "reports.desk", "channels.show")


def begin() -> None:
    session[_UNDER_WAY] = True


@blueprint.app_template_global()
def first_visit_step() -> int | None:
    """Which step this page is, while the visit lasts."""
    if not session.get(_UNDER_WAY):
        return None
    return _STEPS.get(request.endpoint or "") or _STEPS.get(request.blueprint or "")


@blueprint.before_app_request
def _end_at_the_first_log() -> None:
    if request.endpoint in _ENDS and _UNDER_WAY in session:
        del session[_UNDER_WAY]


@blueprint.get("/welcome/done")
def done() -> ResponseReturnValue:
    session.pop(_UNDER_WAY, None)
    return redirect(url_for("queue.index"))
