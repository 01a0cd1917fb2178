"""`dicefight relay`: watch a chat and forward it to a live channel."""

import hashlib
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from ingest.relays.sources import RelaySettings


@click.group("relay")
def command() -> None:
    """Forward a chat to a live channel as it happens."""


def _to_a_channel(subcommand: Callable[..., None]) -> Callable[..., None]:
    url = click.option("--url", required=True, help="The channel's webhook address.")
    secret = click.option(
        "--secret",
        envvar="DICEFIGHT_RELAY_SECRET",
        show_envvar=True,
        prompt="The channel's secret",
        hide_input=True,
        help="The channel's secret. Asked for if not given.",
    )
    return url(secret(subcommand))


@command.command()
@click.argument("logfolder", default="")
@_to_a_channel
def nwn(logfolder: str, url: str, secret: str) -> None:
    """Follow the Neverwinter Nights chat log. Without LOGFOLDER, the usual one is used."""
    from ingest.relays.nwn_files import log_folder
    from ingest.relays.sources import NwnRelay

    _run(lambda: NwnRelay(str(log_folder(logfolder))), url, secret)


@command.command()
@click.option(
    "--channel", "channels", multiple=True, required=True, help="A Discord channel's link or ID. Repeatable."
)
@_to_a_channel
@click.option(
    "--token",
    envvar="DICEFIGHT_DISCORD_TOKEN",
    show_envvar=True,
    prompt="The bot's token",
    hide_input=True,
    help="The bot's token. Asked for if not given.",
)
def discord(channels: tuple[str, ...], url: str, secret: str, token: str) -> None:
    """Listen to Discord channels and their public threads through your own bot."""
    from ingest.relays.sources import discord_relay

    _run(lambda: discord_relay(token, " ".join(channels)), url, secret)


def _run(read_settings: "Callable[[], RelaySettings]", url: str, secret: str) -> None:
    from dicefight.running import plain_errors, run_as_a_server
    from dicefight.settings import load_config
    from ingest.locks import TakenError, lock_file
    from ingest.relays.forwarding import WebhookClient, run_relay
    from ingest.relays.sources import source_for
    from ingest.relays.spool import Spool

    run_as_a_server()
    with plain_errors(), suppress(KeyboardInterrupt):
        source, deliver = source_for(read_settings()), WebhookClient(url, secret)
        # Named after the channel alone, so that nothing is stranded when a tunnel's address changes.
        channel = url.rstrip("/").rpartition("/")[2]
        path = load_config().home / "relays" / f"{hashlib.sha256(channel.encode()).hexdigest()[:16]}.sqlite3"
        try:
            with closing(Spool(path)) as spool, lock_file(path.with_suffix(".lock")):
                run_relay(source, spool, deliver, threading.Event(), _say)
        except TakenError:
            raise click.ClickException(
                "A relay for this channel is already running on this computer."
            ) from None
        except (OSError, sqlite3.Error) as error:
            raise click.ClickException(f"The relay cannot keep its messages in {path}: {error}.") from error


def _say(news: str) -> None:
    click.echo(f"{time.strftime('%H:%M:%S')} {news}")
