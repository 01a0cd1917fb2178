"""The rule pages that findings link to."""

from itertools import groupby

import regex
from flask import Blueprint, render_template, request
from werkzeug.exceptions import NotFound

from adjudicator.explanations import Example, explain, explanations
from ingest.desk.house_rules import changes_from_book
from ingest.store.community import community_ruleset
from ingest.store.snapshots import find_ruleset
from parser.errors import InputError
from web.access import open_to_all
from web.api.context import current_service

blueprint = Blueprint("rules", __name__, url_prefix="/rules")

_LINE = regex.compile(
    r"(?:\[CHAT WINDOW TEXT\] \[[^]]* (?P<time>[\d:]+)\] )?(?:(?P<speaker>[^:]+): )?(?P<words>.+)"
)


@blueprint.app_template_global()
def example_lines(example: Example, other: Example) -> list[dict[str, object]]:
    """An example as chat, marking the lines that set it apart from the other one."""
    return [
        line.groupdict("") | {"differs": line[0] not in other.log.splitlines()}
        for line in map(_LINE.fullmatch, example.log.splitlines())
        if line
    ]


@blueprint.get("")
@open_to_all
def index() -> str:
    with current_service().db.read() as session:
        ruleset = community_ruleset(session)
    groups = [(group, list(pages)) for group, pages in groupby(explanations(), lambda page: page.group)]
    return render_template(
        "rules/index.html", groups=groups, ruleset=ruleset, house=changes_from_book(ruleset)
    )


@blueprint.get("/<rule>")
@open_to_all
def show(rule: str) -> str:
    try:
        page = explain(rule)
    except InputError as error:
        raise NotFound(str(error)) from None
    with current_service().db.read() as session:
        played_by = find_ruleset(session, request.args.get("rules", ""))
        today = community_ruleset(session)
    ruleset = played_by or today
    siblings = [other for other in explanations() if other.group == page.group]
    house = changes_from_book(ruleset).about(rule, page.body)
    return render_template(
        "rules/show.html",
        page=page,
        siblings=siblings,
        ruleset=ruleset,
        house=house,
        of_then=ruleset != today,
    )
