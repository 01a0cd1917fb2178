"""The command line. Each command is imported only when it runs, so `check` starts fast."""

from importlib import import_module

import click

COMMANDS = ("check", "parse", "roster", "rules", "serve", "worker", "relay", "token", "user", "backup")


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"dicefight.cli.{cmd_name}").command
        return command


@click.group(cls=_LazyGroup)
@click.version_option(package_name="dicefight")
def main() -> None:
    """A referee for text roleplay dice fights."""
