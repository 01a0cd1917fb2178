"""dicefight serve"""

import errno
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import Any

import click
from waitress.server import create_server

from dicefight.running import plain_errors, run_as_a_server
from dicefight.settings import SETTINGS_FILE, load_config, write_starter_file
from ingest.config import Config
from ingest.duties import COMPANIONS, JOB_KINDS, PERIODIC
from ingest.errors import ServiceError
from ingest.jobs.worker import Worker
from ingest.service import Service
from ingest.store.accounts import create_setup_link
from web.app import create_app

_EVERY_ADDRESS = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), metavar="PORT")
@click.option("--no-worker", is_flag=True, help="Leave the judging to dicefight worker processes.")
def command(host: str, port: int, no_worker: bool) -> None:
    """Run the site and judge what it is given."""
    run_as_a_server()
    with suppress(KeyboardInterrupt), plain_errors(), ExitStack() as stack:
        config = load_config()
        if no_worker and config.embedded:
            raise ServiceError("--no-worker needs DICEFIGHT_BROKER_URL, or nothing would be judged.")
        # First, so that a second server stops here and does not take back the first one's jobs.
        listener = stack.enter_context(_listen(host, port))
        address = _address(host, listener)
        service = stack.enter_context(Service(replace(config, public_url=config.public_url or address)))
        server = create_server(create_app(service), sockets=[listener], **_web_options(config))
        if not no_worker:
            stack.enter_context(Worker(service, JOB_KINDS, PERIODIC))
        stack.enter_context(_companions(service))
        _welcome(service, address)
        server.run()
    click.echo("Stopped.")


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ServiceError(
                f"Port {port} is in use, perhaps by a Dicefight that is already running; "
                "stop that program or choose another port with --port."
            ) from error
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise ServiceError(f"Dicefight cannot listen on {host}, port {port}: {cause}.") from error


def _address(host: str, listener: socket.socket) -> str:
    host = _EVERY_ADDRESS.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"


def _web_options(config: Config) -> dict[str, Any]:
    options: dict[str, Any] = {
        "ident": "Dicefight",
        "threads": config.web_threads,
        "connection_limit": 400,
        # Above the upload limit, so that a log that is merely too large gets the site's own answer.
        "max_request_body_size": 4 * config.max_upload_bytes,
    }
    if config.trusted_proxy:
        options["trusted_proxy"] = config.trusted_proxy
        options["trusted_proxy_headers"] = {"x-forwarded-for", "x-forwarded-proto"}
    return options


@contextmanager
def _companions(service: Service) -> Iterator[None]:
    threads = [threading.Thread(target=run, args=(service,), daemon=True) for run in COMPANIONS]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        service.stopping.set()
        for thread in threads:
            thread.join(5)


def _welcome(service: Service, address: str) -> None:
    config = service.config
    with suppress(OSError):
        write_starter_file(config.home)
    with service.db.write() as session:
        setup_token = create_setup_link(session)
    click.echo(f"Dicefight is running at {address}")
    if config.links_are_local:
        click.echo("Only this computer can open its links. To share them, set public_url in")
        click.echo(f"    {config.home / SETTINGS_FILE}")
    else:
        click.echo(f"Players' links begin with {config.public_url}")
    if setup_token:
        click.echo("Create the first DM account with this link, which works once:")
        click.secho(f"    {address}/setup/{setup_token}", bold=True)
    click.echo("Press Ctrl-C to stop.")
