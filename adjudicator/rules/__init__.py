"""The rules, one to a module: a trace to faults. A module with a `RULE` is all that it takes to add one."""

import pkgutil
from importlib import import_module

from adjudicator.rules.kit.faults import Rule

RULES: dict[str, Rule] = {
    rule.id: rule
    for module in pkgutil.iter_modules(__path__)
    if not module.ispkg
    for rule in [import_module(f"{__name__}.{module.name}").RULE]
}
