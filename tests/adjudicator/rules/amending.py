"""The examples' roster with a few fields changed."""

from functools import cache

import yaml

from adjudicator.explanations import example_roster
from adjudicator.rosters.loading import load_roster
from adjudicator.rosters.model import Roster


@cache
def amended(changes: str) -> Roster:
    """`changes` is YAML that maps a character or jutsu to its new fields. Its other fields stay."""
    roster = yaml.safe_load(example_roster())
    entries = {entry["name"]: entry for entry in (*roster["characters"], *roster["jutsu"])}
    for name, fields in yaml.safe_load(changes).items():
        entries[name].update(fields)
    return load_roster(yaml.safe_dump(roster))
