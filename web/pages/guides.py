"""Short how-to pages."""

from flask import Blueprint, render_template

from web.api.context import current_service

blueprint = Blueprint("guides", __name__)


@blueprint.get("/sharing")
def sharing() -> str:
    return render_template("sharing.html", config=current_service().config)
