"""What the commands that need no server share: their arguments, and how they fail."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from dicefight.inputs import open_log, open_roster_with_warnings
from dicefight.terminal.output import Refusal, inert
from parser.errors import InputError
from parser.limits import MAX_LOG_BYTES
from parser.messages import Log

if TYPE_CHECKING:
    from adjudicator.rosters.model import Roster

INTERRUPTED = 130


class OfflineCommand(click.Command):
    """Exit 1 means "a violation", so no failure may end with it, as Python's and Click's would."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            raise Refusal(f"{error.format_message()} See {ctx.command_path} --help.") from None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (InputError, MemoryError, click.ClickException, click.exceptions.Exit):
            raise
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except OSError as error:
            raise Refusal(f"Could not finish: {error.strerror or error}.") from error
        except Exception as error:
            import traceback

            frame = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{type(error).__name__} in {Path(frame.filename).name}, line {frame.lineno}"
            raise Refusal(
                f"Dicefight failed on this input, which is a bug in Dicefight ({where})."
            ) from error


# Paths are not checked here: the one-line errors come from reading them.
roster_option = click.option(
    "--roster",
    "rosters",
    multiple=True,
    metavar="FILE",
    type=Path,
    help="Characters and jutsu as YAML, CSV, xlsx or forum text. Repeat it for several; later ones win.",
)
ruleset_option = click.option(
    "--ruleset", metavar="NAME_OR_FILE", help="elements (the default), narutoverse, or a file of house rules."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")


def roster_from(paths: Sequence[Path]) -> "Roster | None":
    roster, warnings = open_roster_with_warnings(paths)
    for warning in warnings:
        click.echo(inert(warning), err=True)
    return roster


def log_from(names: Sequence[str]) -> Log:
    return open_log(
        [sys.stdin.buffer.read(MAX_LOG_BYTES + 1) if name == "-" else Path(name) for name in names]
    )
