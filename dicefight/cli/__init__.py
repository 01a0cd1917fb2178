"""The command line. Each command is imported only when it runs, so `check` starts fast."""

from importlib import import_module

import click

from adjudicator.garbage import collect_less
from dicefight.terminal.output import Refusal, allow_any_text
from parser.errors import InputError
from parser.limits import OUT_OF_MEMORY

OFFLINE = ("check", "parse", "compare", "roster", "rules")
COMMANDS = (*OFFLINE, "serve", "worker", "relay", "token", "user", "backup")


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"dicefight.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from adjudicator.documents.nodes import quoted
            from adjudicator.documents.spelling import suggestion

            raise Refusal(f"{quoted(args[0])} is not a command{suggestion(args[0], COMMANDS)}")
        if args[0] in OFFLINE:
            collect_less()
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        allow_any_text()
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise Refusal(str(error)) from None
        except MemoryError:
            pass  # Out here the traceback is gone, and with it what filled the memory.
        raise Refusal(OUT_OF_MEMORY)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dicefight")
def main() -> None:
    """A referee for text roleplay dice fights."""
