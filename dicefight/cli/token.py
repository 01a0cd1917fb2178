"""dicefight token"""

import click

from dicefight.running import open_service
from ingest.store.accounts import create_token


@click.group("token")
def command() -> None:
    """Make tokens for the HTTP API."""


@command.command()
@click.argument("name")
def create(name: str) -> None:
    """Print a new API token for a DM. NAME says whose it is; the token cannot be shown again."""
    if not name.strip():
        raise click.BadParameter("The name is empty.", param_hint="NAME")
    with open_service() as service, service.db.write() as session:
        token = create_token(session, name.strip())
    click.echo(token)
