"""`dicefight check`: judge a log."""

from pathlib import Path

import click

from dicefight.cli.offline import (
    OfflineCommand,
    json_option,
    log_from,
    roster_from,
    roster_option,
    ruleset_option,
)
from dicefight.inputs import open_ruleset
from dicefight.judging import judge
from dicefight.terminal.output import print_json


@click.command("check", cls=OfflineCommand)
@click.argument("logs", nargs=-1, required=True, metavar="LOG...")
@roster_option
@ruleset_option
@json_option
@click.option("--unchecked", is_flag=True, help="List every missing fact, not just the few that check most.")
@click.pass_context
def command(
    ctx: click.Context,
    logs: tuple[str, ...],
    rosters: tuple[Path, ...],
    ruleset: str | None,
    as_json: bool,
    unchecked: bool,
) -> None:
    """Judge every fight in a log.

    LOG is a file, or - for standard input. Several files are one log, and what they share is read once.
    Exits 0 with no violation, 1 with any, and 2 on input that cannot be used.
    """
    roster, rules = roster_from(rosters), None if ruleset is None else open_ruleset(ruleset)
    report = judge(log_from(logs), roster, rules)
    if as_json:
        print_json(report)
    else:
        from dicefight.terminal.report import print_report

        print_report(report, roster, rules or open_ruleset(None), unchecked)
    ctx.exit(int(any(finding.level == "violation" for fight in report.fights for finding in fight.findings)))
