"""Covers a jutsu that no open line names, since the report's own sentences would give it away."""

from collections.abc import Set

import msgspec
from msgspec.structs import replace

from adjudicator.report import Fight
from ingest.privacy.stand_ins import StandIns


def without_secret_jutsu(fight: Fight, withheld: Set[int]) -> Fight:
    heard = {quote.line for quote in fight.transcript} - withheld
    known = [one.name for one in fight.combatants]
    known += [name for name, lines in fight.named.items() if not heard.isdisjoint(lines)]
    folded = {name.casefold() for name in known}
    secrets = dict.fromkeys(name for name in fight.named if name.casefold() not in folded)
    if not secrets:
        return fight
    # A known name stands for itself, so that it stays whole where a secret one is part of it.
    covers = {name: name for name in known} | {name: f"Secret jutsu {n}" for n, name in enumerate(secrets, 1)}
    worded = msgspec.to_builtins(replace(fight, transcript=[], sightings=[], questions=[], named={}))
    covered = msgspec.convert(StandIns(covers).throughout(worded), Fight)
    return replace(covered, transcript=fight.transcript)
