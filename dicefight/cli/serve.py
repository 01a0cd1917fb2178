"""dicefight serve"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

import click

from dicefight.browser import open_running_site, open_site
from dicefight.home_lock import AlreadyRunningError, lock_home, note_address
from dicefight.listening import address_of, listen, listen_near, web_server
from dicefight.running import plain_errors, run_as_a_server
from dicefight.settings import SETTINGS_FILE, load_config, write_starter_file
from ingest.duties import COMPANIONS, JOB_KINDS, PERIODIC
from ingest.errors import ServiceError
from ingest.jobs.worker import Worker
from ingest.service import Service
from ingest.store.accounts import create_setup_link
from web.app import create_app


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), metavar="PORT")
@click.option("--no-worker", is_flag=True, help="Leave the judging to dicefight worker processes.")
@click.option(
    "--open", "opens", is_flag=True, help="Show the site in a browser, on another port if this one is busy."
)
def command(host: str, port: int, no_worker: bool, opens: bool) -> None:
    """Run the site and judge what it is given."""
    run_as_a_server()
    with suppress(KeyboardInterrupt), plain_errors(), ExitStack() as stack:
        config = load_config()
        if no_worker and config.embedded:
            raise ServiceError("--no-worker needs DICEFIGHT_BROKER_URL, or nothing would be judged.")
        # First, so that a second server stops here and does not take back the first one's jobs.
        try:
            stack.enter_context(lock_home(config))
        except AlreadyRunningError:
            if opens and open_running_site(config):
                return
            raise
        listener = stack.enter_context((listen_near if opens else listen)(host, port))
        if port not in (0, taken := listener.getsockname()[1]):
            click.echo(f"Port {port} is busy, so Dicefight uses {taken}. A tunnel or proxy must point there.")
        address = address_of(host, listener)
        note_address(config, address)
        service = stack.enter_context(Service(replace(config, public_url=config.public_url or address)))
        server = web_server(create_app(service), listener, config)
        if not no_worker:
            stack.enter_context(Worker(service, JOB_KINDS, PERIODIC))
        stack.enter_context(_companions(service))
        with service.db.write() as session:
            setup_token = create_setup_link(session)
        _welcome(service, address, setup_token)
        if opens:
            click.echo("Keep this window open while you use the site; closing it stops Dicefight.")
            # Some browsers do not return until they are closed.
            threading.Thread(target=open_site, args=(address, setup_token), daemon=True).start()
        server.run()
    click.echo("Stopped.")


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


def _welcome(service: Service, address: str, setup_token: str | None) -> None:
    config = service.config
    with suppress(OSError):
        write_starter_file(config.home)
    click.echo(f"Dicefight is running at {address}")
    if config.links_are_local:
        click.echo("Only this computer can open its links. To share them, set public_url in")
        click.echo(f"    {config.home / SETTINGS_FILE}")
    else:
        click.echo(f"Players' links begin with {config.public_url}")
    if setup_token:
        click.echo("Create the first DM account with this link, which works once:")
        click.secho(f"    {address}/setup/{setup_token}", bold=True)
        if not config.links_are_local:
            click.echo(f"From another computer, it is {service.url(f'/setup/{setup_token}')}")
    click.echo("Press Ctrl-C to stop.")
