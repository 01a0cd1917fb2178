"""What the commands that open the service share."""

import gc
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager

import click

from dicefight.settings import load_config
from ingest.errors import ServiceError
from ingest.service import Service
from parser.errors import InputError


@contextmanager
def plain_errors() -> Iterator[None]:
    """Ends the command with one line on standard error, in place of a traceback."""
    try:
        yield
    except (InputError, ServiceError) as error:
        raise click.ClickException(str(error)) from error


@contextmanager
def open_service() -> Iterator[Service]:
    with plain_errors(), Service(load_config()) as service:
        yield service


def run_as_a_server() -> None:
    """Sends warnings to standard error, and makes a service manager's stop signal act as Ctrl-C."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    # Requests that wait for a thread are normal in a burst.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    # What has been imported stays for good. Searching it for garbage would stop every thread for a while.
    gc.freeze()
