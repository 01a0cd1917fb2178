"""The rules and their explanations, for a person to read."""

from itertools import groupby

from rich.markdown import Markdown

from adjudicator.explanations import Example, Explanation
from adjudicator.rulesets.loading import builtin_ruleset
from adjudicator.rulesets.model import Ruleset
from dicefight.terminal.output import reader_may_leave
from dicefight.terminal.page import Page


def print_rules(rules: list[Explanation], ruleset: Ruleset | None) -> None:
    page = Page()
    shown = [rule for rule in rules if ruleset is None or rule.id in ruleset.rules]
    width = max((len(rule.id) for rule in shown), default=0) + 2
    with reader_may_leave():
        if ruleset:
            page.say((f"In force under {ruleset.title}", "bold underline"))
            page.gap()
        for group, members in groupby(shown, lambda rule: rule.group):
            page.say((group, "bold"))
            for rule in members:
                page.say(
                    rule.summary,
                    (_remark(rule, ruleset), "dim"),
                    indent=2,
                    lead=(f"{rule.id:{width}}", "cyan"),
                )
            page.gap()
        page.say(('"dicefight rules ID" explains one, with a legal and an illegal example.', "dim"))


def _remark(rule: Explanation, ruleset: Ruleset | None) -> str:
    if ruleset is None:
        return f" ({rule.rulesets[0]} only)" if len(rule.rulesets) == 1 else ""
    return "" if ruleset.rules[rule.id] == "violation" else f" (at most a {ruleset.rules[rule.id]})"


def print_explanation(rule: Explanation, ruleset: Ruleset | None) -> None:
    page = Page()
    books = " and ".join(builtin_ruleset(name).title for name in rule.rulesets)
    with reader_may_leave():
        page.say((rule.title, "bold underline"), (f"  {rule.id}", "cyan"))
        page.say((f"In {books}.", "dim"))
        if ruleset:
            level = ruleset.rules.get(rule.id)
            page.say((f"Under {ruleset.title} it is {f'at most a {level}' if level else 'off'}.", "yellow"))
        page.gap()
        page.say((rule.summary, "bold"))
        page.gap()
        page.console.print(Markdown(rule.body, hyperlinks=False))
        _example(page, ("Legal", "bold green"), rule.legal)
        _example(page, ("Illegal", "bold red"), rule.illegal)


def _example(page: Page, label: tuple[str, str], example: Example) -> None:
    page.gap()
    page.say(label, (f" ({example.ruleset})", "dim"), f": {example.caption}")
    for line in example.log.splitlines():
        page.say(line, indent=2, lead=("| ", "dim"))
