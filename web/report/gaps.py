"""What could not be checked. A log with no roster lacks dozens of facts, so the few that matter most lead."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from adjudicator.report import Coverage, MissingFact, Step, Unchecked
from web.report.wording import count

SHORT_LIST = 5


@dataclass
class Unknown:
    """One fact and the rules that wait for it. `missing` is None where no roster would supply it."""

    missing: MissingFact | None
    reason: str
    rules: list[str] = field(default_factory=list)


@dataclass
class Gap:
    """Either one character or jutsu and the fields that it lacks, or a reason that no roster would cure."""

    about: str | None
    title: str
    fields: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    draft: bool = False


def ranked_unknowns(unchecked: Sequence[Unchecked], trace: Sequence[Step]) -> list[Unknown]:
    """Most useful first: a fact unlocks one check for each of its rules on each action that it bears on."""
    unknowns: dict[MissingFact | str, Unknown] = {}
    for entry in unchecked:
        unknown = unknowns.setdefault(entry.missing or entry.reason, Unknown(entry.missing, entry.reason))
        if entry.rule not in unknown.rules:
            unknown.rules.append(entry.rule)
    actions = Counter(("character", name) for step in trace for name in {step.actor, *step.targets})
    actions.update(("jutsu", name) for step in trace for name in step.jutsu)

    def rank(unknown: Unknown) -> tuple[int, int]:
        missing = unknown.missing
        borne_on = max(actions[missing.about, missing.name], 1) if missing else 1
        return -len(unknown.rules) * borne_on, ("character", None, "jutsu").index(missing and missing.about)

    return sorted(unknowns.values(), key=rank)


def gaps_in(unknowns: Iterable[Unknown]) -> list[Gap]:
    """Gathered by whom they are about, since one form fills in one roster entry."""
    gaps: dict[tuple[str | None, str], Gap] = {}
    for unknown in unknowns:
        missing = unknown.missing
        key = (missing.about, missing.name) if missing else (None, unknown.reason)
        gap = gaps.setdefault(key, Gap(*key))
        if missing:
            gap.fields.append(missing.field)
            gap.draft = missing.draft
        gap.rules += [rule for rule in unknown.rules if rule not in gap.rules]
    return list(gaps.values())


def shortfalls(unchecked: Iterable[Unchecked], coverages: Iterable[Coverage]) -> list[str]:
    """What keeps fights from being wholly checked. Only when there is nothing may a report say so."""
    rules = len({entry.rule for entry in unchecked})
    places = sum(len(coverage.unplaced) for coverage in coverages)
    said = ((rules, "rule", "not fully checked"), (places, "place", "not followed"))
    return [f"{count(number, thing)} {how}" for number, thing, how in said if number]
