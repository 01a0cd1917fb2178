"""What templates may use besides their own variables."""

from datetime import UTC, datetime
from functools import cache
from typing import get_args
from urllib.parse import quote, urlencode

from flask import Flask, request
from flask_wtf.csrf import generate_csrf  # type: ignore[import-untyped]
from markdown_it import MarkdownIt
from markupsafe import Markup

from adjudicator.rosters.model import Branch, Stat, Trait
from adjudicator.rulesets.loading import RULESET_NAMES, builtin_ruleset
from adjudicator.rulesets.titles import OPTION_TITLES, with_titles
from adjudicator.wording.labels import fact_title, habit_title
from ingest.store.disputes import count_waiting
from web.access import signed_in_dm
from web.api.context import current_service
from web.pages.forms import MAX_COMMENT, MAX_NAME
from web.report import chart, result, timeline, wording
from web.report.gaps import SHORT_LIST

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def register(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(
        count_of=wording.count,
        fact_name=wording.fact_name,
        field_title=wording.field_title,
        first_few=lambda items: items[:5],
        initials=wording.initials,
        markdown=_markdown,
        minus=lambda number: str(number).replace("-", "−"),
        of_level=wording.of_level,
        rule_summary=wording.rule_summary,
        rule_title=wording.rule_title,
        setting=wording.setting,
        signed=lambda number: f"{number:+}".replace("-", "−"),
        utc=_utc,
        with_titles=with_titles,
        won_by=result.won_by,
    )
    app.jinja_env.globals.update(
        BOOK_SKETCHES=wording.BOOK_SKETCHES,
        BRANCHES=get_args(Branch),
        LEVEL_NAMES=wording.LEVEL_NAMES,
        MAX_COMMENT=MAX_COMMENT,
        MAX_NAME=MAX_NAME,
        OPTION_TITLES=OPTION_TITLES,
        SHORT_LIST=SHORT_LIST,
        STATS=get_args(Stat),
        TRAITS=get_args(Trait),
        csrf_token=generate_csrf,
        disputes_waiting=_disputes_waiting,
        fact_title=fact_title,
        gauge=chart.gauge,
        habit_title=habit_title,
        links_are_local=lambda: current_service().config.links_are_local,
        marks_by_line=timeline.marks_by_line,
        ruleset_choices=lambda: [(name, builtin_ruleset(name).title) for name in RULESET_NAMES],
        signed_in_dm=signed_in_dm,
        split_at_marks=timeline.split_at_marks,
        this_page_with=_this_page_with,
    )


@cache
def _markdown(text: str) -> Markup:
    """For the project's own pages only, never for what users write."""
    return Markup(_MARKDOWN.render(text))


def _this_page_with(**changes: object) -> str:
    """This page's address with some of its query changed. An empty value takes that part out."""
    query = {name: value for name, value in (request.args.to_dict() | changes).items() if value != ""}
    return f"{quote(request.path)}?{urlencode(query)}".rstrip("?")


def _utc(moment: datetime | float) -> datetime:
    return moment.astimezone(UTC) if isinstance(moment, datetime) else datetime.fromtimestamp(moment, UTC)


def _disputes_waiting() -> int:
    with current_service().db.read() as session:
        return count_waiting(session)
