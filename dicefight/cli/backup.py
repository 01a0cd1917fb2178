"""dicefight backup"""

import time
from contextlib import closing
from pathlib import Path

import click

from dicefight.running import plain_errors
from dicefight.settings import load_config
from ingest.backup import back_up, restore
from ingest.store.database import connect


@click.command("backup")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--restore", "restoring", is_flag=True, help="Fill an unused database from FILE instead.")
def command(file: Path | None, restoring: bool) -> None:
    """Copy all data into one file; safe while running.

    FILE may be a folder, and is the current one by default; the backup is then named after the time.
    """
    if restoring and file is None:
        raise click.UsageError("Name the backup to restore.")
    file = file or Path()
    with plain_errors():
        config = load_config()
        with closing(connect(config)) as db:
            if restoring:
                restore(db, file, config.home)
                click.echo(f"Restored {file}.")
                return
            if file.is_dir():
                file /= time.strftime("dicefight-%Y-%m-%d-%H%M%S.sqlite3")
            back_up(db, file)
            click.echo(file)
