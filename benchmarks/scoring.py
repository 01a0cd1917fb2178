"""Compares the findings on labelled fights with their labels. docs/accuracy.md defines the measures."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from adjudicator.judge import judge
from adjudicator.report import Finding
from adjudicator.rosters.loading import load_roster
from adjudicator.rulesets.loading import builtin_ruleset
from parser.reading import read_log

# Rules that one fault can pass for. The wrong one of a family is a miss, but accuses nobody falsely.
_FAMILIES = [
    family.split()
    for family in (
        "ability-bonus-cap total-bonus-cap",
        "jutsu-not-declared jutsu-not-at-end",
        "out-of-turn forfeited-turn stack-limit action-limit initiative escape acted-while-stunned",
        "tie-not-rerolled reroll-bonus unearned-reroll wrong-outcome",
        "false-crit crit-math crit-multiple-effects",
        "damage-bonus-cap basic-attack-bonus defense-damage-bonus burst-bonus-repeated",
    )
]


class Label(msgspec.Struct):
    level: str
    rule: str
    names: list[str]
    line: int
    span: tuple[int, int]
    why: str

    def covers(self, finding: Finding) -> bool:
        near = any(self.span[0] <= line <= self.span[1] for line in (finding.line, *finding.evidence))
        too_harsh = self.level == "review" and finding.level == "violation"
        return near and finding.actor in self.names and not too_harsh


class _Answers(msgspec.Struct):
    ruleset: str
    labels: list[Label]


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    # One line for each disagreement.
    remarks: list[str] = field(default_factory=list)

    @property
    def caught(self) -> float:
        return 100 * self.counts["caught"] / max(self.counts["labelled"], 1)

    @property
    def raised(self) -> float:
        return self.caught + 100 * self.counts["only a review"] / max(self.counts["labelled"], 1)

    @property
    def noise(self) -> float:
        return self.counts["noise"] / max(self.counts["logs"], 1)


def score(folder: Path, with_roster: bool) -> Score:
    """Of every labelled fight under this folder."""
    total = Score()
    for index in sorted(folder.rglob("expected.json")):
        roster = load_roster(index.with_name("roster.yaml").read_bytes()) if with_roster else None
        for name, answers in msgspec.json.decode(index.read_bytes(), type=dict[str, _Answers]).items():
            log = read_log(index.with_name(name).read_bytes())
            fights = judge(log, roster, builtin_ruleset(answers.ruleset)).fights
            total.counts["logs"] += 1
            total.counts["labelled"] += sum(label.level == "violation" for label in answers.labels)
            for verdict, about in verdicts(
                answers.labels, [one for fight in fights for one in fight.findings]
            ):
                total.counts[verdict] += 1
                if verdict != "caught":
                    words = about.why if isinstance(about, Label) else about.message
                    total.remarks.append(
                        f"{index.parent.name}/{name}:{about.line} {verdict}, {about.rule}: {words}"
                    )
    return total


def verdicts(labels: list[Label], findings: list[Finding]) -> Iterator[tuple[str, Label | Finding]]:
    """A finding answers one label at most. Violations choose first, and their own rule before its family."""
    left = [one for level in ("violation", "review") for one in findings if one.level == level]
    waiting = sorted(labels, key=lambda label: label.level != "violation")
    for own_rule in (True, False):
        for label in waiting[:]:
            rules = [label.rule] if own_rule else next((one for one in _FAMILIES if label.rule in one), [])
            found = next((one for one in left if one.rule in rules and label.covers(one)), None)
            if found is None:
                continue
            left.remove(found)
            waiting.remove(label)
            if label.level == "violation":
                convicted = "caught" if found.level == "violation" else "only a review"
                yield convicted if own_rule else "misnamed", label
    yield from (("missed", label) for label in waiting if label.level == "violation")
    yield from (("false" if one.level == "violation" else "noise", one) for one in left)
