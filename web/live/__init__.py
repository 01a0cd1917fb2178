"""Live channels on the web: their API, their webhooks and their pages."""

from flask import Flask

from ingest.live.intake import Intake
from ingest.live.keyring import Keyring
from ingest.service import Service
from web import access
from web.live import api, connecting, hooks, marking, pages, table


def register(app: Flask) -> None:
    service: Service = app.extensions["dicefight"]
    app.extensions[hooks.INTAKE] = Intake(service)
    app.extensions[hooks.KEYRING] = Keyring(service.db)
    app.register_blueprint(access.checks_its_own_callers(hooks.blueprint))
    app.register_blueprint(access.checks_its_own_callers(api.blueprint))
    for module in (pages, connecting, marking, table):
        app.register_blueprint(module.blueprint)
