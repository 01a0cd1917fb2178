"""`dicefight compare`: show where two copies of a fight differ."""

from collections.abc import Iterator

import click

from dicefight.cli.offline import OfflineCommand, json_option, log_from
from dicefight.terminal.output import inert, print_json, print_lines
from parser.copies.comparing import Row, differences, is_chat, line_up
from parser.copies.wording import NEVER_WHO, heading, summary


@click.command("compare", cls=OfflineCommand)
@click.argument("logs", nargs=2, metavar="LOG LOG")
@json_option
@click.pass_context
def command(ctx: click.Context, logs: tuple[str, str], as_json: bool) -> None:
    """Show where two copies of a fight differ.

    They are lined up by content, so their clocks, formats and channels need not match.
    Exits 0 if they agree, 1 if they do not, and 2 on input that cannot be used.
    """
    first, second = (log_from([name]).messages for name in logs)
    rows = line_up(first, second)
    found = differences(rows)
    if not rows:
        found = [Row("only-first", one, None) for one in first if is_chat(one)]
        found += [Row("only-second", None, one) for one in second if is_chat(one)]
    if as_json:
        listed = [
            {"kind": kind, "first": one and one.line, "second": other and other.line}
            for kind, one, other in found
        ]
        print_json({"version": 1, "shared": sum(row.kind == "same" for row in rows), "differences": listed})
    else:
        print_lines(_lines(rows, logs))
    ctx.exit(int(bool(found)))


def _lines(rows: list[Row], names: tuple[str, str]) -> Iterator[str]:
    yield from summary(rows)
    found = differences(rows)
    for row in found:
        yield "\n" + click.style(heading(row), bold=True)
        for name, message in zip(names, (row.first, row.second), strict=True):
            if message:
                yield inert(f"  {name}, line {message.line}: {message.speaker or 'System'}: {message.text}")
    if found:
        yield f"\n{NEVER_WHO}"
