"""The rules that a fight was judged by, in words."""

from adjudicator.rulesets.loading import RULESET_NAMES, builtin_ruleset
from adjudicator.rulesets.model import Ruleset
from adjudicator.rulesets.titles import OPTION_TITLES
from ingest.desk.house_rules import changes_from_book
from web.report.wording import rule_title, setting


def rules_title(name: str, ruleset: Ruleset | None) -> str:
    book, _, house = name.partition("+")
    if house and ruleset:
        return ruleset.title
    title = builtin_ruleset(book).title if book in RULESET_NAMES else book
    return f"{title} with house rules" if house else f"{title} rules"


def rules_in_full(name: str, ruleset: Ruleset | None) -> str:
    """With what the house changed, for a post that is read away from the site."""
    if ruleset is None or not (house := changes_from_book(ruleset)):
        return rules_title(name, ruleset)
    options = (f"{OPTION_TITLES[option]}: {setting(now)}" for option, (_, now) in house.options.items())
    levels = (f"{rule_title(rule)}: {now}" for rule, (_, now) in house.rules.items())
    return f"{rules_title(name, ruleset)} ({'; '.join((*options, *levels))})"
