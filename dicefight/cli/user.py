"""dicefight user"""

import click

from dicefight.running import open_service
from ingest.store.accounts import User
from ingest.store.dms import all_dms, find_dm, hash_password, set_password
from parser.errors import InputError


@click.group("user")
def command() -> None:
    """Look after DMs' accounts."""


@command.command()
@click.argument("name")
def reset(name: str) -> None:
    """Ask for a new password for the DM called NAME, and sign them out everywhere."""
    with open_service() as service:
        with service.db.read() as session:
            user, names = find_dm(session, name), [dm.name for dm in all_dms(session)]
        if user is None:
            known = f"the DMs are {', '.join(names)}" if names else "dicefight serve makes the first account"
            raise InputError(f"There is no DM called {name}; {known}.")
        password_hash = hash_password(click.prompt("New password", hide_input=True, confirmation_prompt=True))
        with service.db.write() as session:
            set_password(session.get_one(User, user.id), password_hash)
    click.echo(f"{user.name} can sign in with the new password.")
