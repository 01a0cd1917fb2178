"""Shows the site in the DM's browser."""

import time
import webbrowser
from contextlib import closing, suppress

import click
import requests

from dicefight.home_lock import noted_address
from ingest.config import Config
from ingest.store.accounts import create_setup_link
from ingest.store.database import connect

# The other one may have started a moment ago, and have a database to migrate.
_PATIENCE_SECONDS = 60


def open_site(address: str, setup_token: str | None) -> None:
    page = f"{address}/setup/{setup_token}" if setup_token else f"{address}/"
    if not webbrowser.open(page):
        click.echo(f"No browser could be opened. Go to {page}")


def open_running_site(config: Config) -> bool:
    """False if the `serve` that holds the home folder does not answer."""
    if not (address := _once_it_answers(config)):
        return False
    # Not a Service: a newer release must not migrate the database under the one that is running.
    with closing(connect(config)) as db, db.write() as session:
        setup_token = create_setup_link(session)
    click.echo(f"Dicefight is already running at {address}")
    open_site(address, setup_token)
    return True


def _once_it_answers(config: Config) -> str | None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    with requests.Session() as caller:
        caller.trust_env = False  # A system proxy cannot reach this computer's own address.
        while time.monotonic() < deadline:
            if address := noted_address(config.home):
                with suppress(requests.RequestException):
                    caller.get(f"{address}/healthz", timeout=5)
                    return address
            time.sleep(0.2)
    return None
