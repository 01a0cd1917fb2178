"""Compares the findings on labelled fights with their labels. docs/accuracy.md defines the measures."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from adjudicator.judge import judge
from adjudicator.report import Fight, Finding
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


class End(msgspec.Struct):
    """A fighter's HP when the fight around this line is over."""

    names: list[str]
    hp: int
    line: int

    def reported(self, fights: list[Fight]) -> int | None:
        begun = [fight for fight in fights if fight.first_line <= self.line]
        values = [one.hp for fight in begun for one in fight.combatants if one.name in self.names]
        return None if not values or values[-1] is None else max(values[-1], 0)


class _Answers(msgspec.Struct):
    ruleset: str
    labels: list[Label]
    fights: int | None = None
    ends: list[End] = []


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    # One line for each disagreement.
    remarks: list[str] = field(default_factory=list)

    def add(self, other: "Score") -> None:
        self.counts += other.counts
        self.remarks += other.remarks

    def percent(self, part: str, whole: str) -> float:
        return 100 * self.counts[part] / max(self.counts[whole], 1)

    @property
    def caught(self) -> float:
        return self.percent("caught", "labelled")

    @property
    def raised(self) -> float:
        return self.caught + self.percent("only a review", "labelled")

    @property
    def noise(self) -> float:
        return self.counts["noise"] / max(self.counts["logs"], 1)

    @property
    def split(self) -> float:
        """Of the logs whose fights were counted, those that were split into that many."""
        return self.percent("split", "counted")


def batches_under(folder: Path) -> list[Path]:
    return [index.parent for index in sorted(folder.rglob("expected.json"))]


def score(folder: Path, with_roster: bool) -> Score:
    """Of every labelled fight under this folder. A log that cannot be judged raises its error."""
    total = Score()
    for batch in batches_under(folder):
        total.add(score_batch(batch, with_roster, strict=True))
    return total


def score_batch(batch: Path, with_roster: bool, *, strict: bool = False) -> Score:
    """Of one folder with an expected.json. If it has no roster.yaml, its logs are judged alone."""
    path = batch / "roster.yaml"
    roster = load_roster(path.read_bytes()) if with_roster and path.exists() else None
    index = msgspec.json.decode((batch / "expected.json").read_bytes(), type=dict[str, _Answers])
    total = Score()
    for name, answers in index.items():
        total.counts.update(
            logs=1,
            labelled=sum(label.level == "violation" for label in answers.labels),
            counted=int(answers.fights is not None),
            ends=len(answers.ends),
        )
        try:
            log = read_log((batch / name).read_bytes())
            fights = judge(log, roster, builtin_ruleset(answers.ruleset)).fights
        except Exception as error:
            if strict:
                raise
            # Its labels count as missed. A traceback would end the run, and might quote an unseen log.
            fights = []
            total.add(Score(Counter(failed=1), [f"{batch.name}/{name}:1 failed, {error!r}"]))
        for verdict, remark in _compare(answers, fights):
            total.counts[verdict] += 1
            if remark:
                total.remarks.append(f"{batch.name}/{name}:{remark}")
    return total


def _compare(answers: _Answers, fights: list[Fight]) -> Iterator[tuple[str, str | None]]:
    """Each verdict, with the line and the words of a disagreement."""
    for verdict, about in verdicts(answers.labels, [one for fight in fights for one in fight.findings]):
        words = about.why if isinstance(about, Label) else about.message
        yield verdict, None if verdict == "caught" else f"{about.line} {verdict}, {about.rule}: {words}"
    if answers.fights == len(fights):
        yield "split", None
    elif answers.fights is not None:
        yield "split wrongly", f"1 split wrongly, into {len(fights)} fights instead of {answers.fights}"
    for end in answers.ends:
        hp, truth = end.reported(fights), f"{end.names[0]} ends on {end.hp}"
        if hp == end.hp:
            yield "HP right", None
        elif hp is None:
            yield "HP unknown", f"{end.line} HP unknown, {truth}"
        else:
            yield "HP wrong", f"{end.line} HP wrong, {truth} and not {hp}"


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
