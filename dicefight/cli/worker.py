"""dicefight worker"""

import time
from contextlib import suppress

import click

from dicefight.running import open_service, run_as_a_server
from ingest.duties import JOB_KINDS, PERIODIC
from ingest.jobs.worker import Worker


@click.command("worker")
@click.option(
    "--queue",
    "queues",
    multiple=True,
    type=click.Choice([kind.name for kind in JOB_KINDS]),
    help="Take only this kind of job; may be repeated.  [default: all]",
)
def command(queues: tuple[str, ...]) -> None:
    """Judge for web processes that share a broker."""
    run_as_a_server()
    kinds = [kind for kind in JOB_KINDS if not queues or kind.name in queues]
    with suppress(KeyboardInterrupt), open_service() as service:
        if service.config.embedded:
            raise click.ClickException(
                "A separate worker needs DICEFIGHT_BROKER_URL; without it, dicefight serve does the judging."
            )
        with Worker(service, kinds, PERIODIC):
            click.echo(f"Taking {', '.join(kind.name for kind in kinds)} jobs. Press Ctrl-C to stop.")
            while True:
                time.sleep(60)
    click.echo("Stopped.")
