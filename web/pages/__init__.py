"""The site's pages, one blueprint a module."""

from flask import Flask

from web.pages import (
    accounts,
    copies,
    corrections,
    decisions,
    entrance,
    first_visit,
    game_log,
    guides,
    house_rules,
    logs,
    messages,
    queue,
    reports,
    roster,
    roster_review,
    rules,
    uploads,
)


def register(app: Flask) -> None:
    for_players = (entrance, guides, reports, rules)
    for_dms = (accounts, copies, corrections, decisions, house_rules, logs, messages, queue, uploads)
    for module in (*for_players, *for_dms, first_visit, game_log, roster, roster_review):
        app.register_blueprint(module.blueprint)
