"""`dicefight rules`: list the rules, or explain one."""

import click

from adjudicator.explanations import explain, explanations
from dicefight.cli.offline import OfflineCommand
from dicefight.inputs import open_ruleset


@click.command("rules", cls=OfflineCommand)
@click.argument("rule_id", required=False, metavar="[ID]")
@click.option(
    "--ruleset", metavar="NAME_OR_FILE", help="Show what is in force under a ruleset or house rules."
)
def command(rule_id: str | None, ruleset: str | None) -> None:
    """List the rules, or explain one with examples."""
    from dicefight.terminal.rules import print_explanation, print_rules

    chosen = None if ruleset is None else open_ruleset(ruleset)
    if rule_id is None:
        print_rules(explanations(), chosen)
    else:
        print_explanation(explain(rule_id.strip().lower().replace("_", "-").replace(" ", "-")), chosen)
