"""What could not be checked, gathered by whom it is about: a log with no roster lacks dozens of facts."""

from dataclasses import dataclass, field

from adjudicator.report import Unchecked


@dataclass
class Gap:
    """Either one character or jutsu and the fields that it lacks, or a reason that no roster would cure."""

    about: str | None
    title: str
    fields: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)


def gaps_in(unchecked: list[Unchecked]) -> list[Gap]:
    """Characters first, then jutsu, then the rest."""
    gaps: dict[tuple[str | None, str], Gap] = {}
    for entry in unchecked:
        key = (entry.missing.about, entry.missing.name) if entry.missing else (None, entry.reason)
        gap = gaps.setdefault(key, Gap(*key))
        if entry.missing and entry.missing.field not in gap.fields:
            gap.fields.append(entry.missing.field)
        if entry.rule not in gap.rules:
            gap.rules.append(entry.rule)
    return sorted(gaps.values(), key=lambda gap: ("character", "jutsu", None).index(gap.about))
