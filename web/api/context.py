"""How a view reaches the service."""

from flask import Flask, current_app

from ingest.service import Service


def attach_service(app: Flask, service: Service) -> None:
    app.extensions["dicefight"] = service


def current_service() -> Service:
    service: Service = current_app.extensions["dicefight"]
    return service
