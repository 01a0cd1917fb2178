"""The rules, one to a module: a trace to faults. A new one needs only a `check` that is marked `@rule`."""

import pkgutil
from importlib import import_module

from adjudicator.rules.kit.faults import Rule

_NAMES = [module.name for module in pkgutil.iter_modules(__path__) if not module.ispkg]
_RULES: list[Rule] = [import_module(f"{__name__}.{name}").check for name in _NAMES]
RULES = {rule.id: rule for rule in _RULES}
