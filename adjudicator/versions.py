"""Where copies of a log differ, each version is judged, and only what all of them show convicts."""

from collections import Counter
from collections.abc import Sequence, Set

from msgspec.structs import replace

from adjudicator.report import Fight, OpenPoint, Report

_NOT_IN_ALL = "The copies of this log differ, and not all of them show this."
_IN_ANOTHER = "The copies of this log differ. Another copy shows this, and the one quoted here does not."
_NOT_EVERYWHERE = "the copies of this log differ, and not all of them show this"
_BEYOND = "Only one copy of this fight reaches these lines, so the other cannot bear them out."
_WERE_THEY_ADDED = "Could these lines have been added to that copy?"
_NOT_BORNE_OUT = "The copies do not bear it out."
_IN_PRIVATE = "This rests on something that another copy has as said in private."


def agreed(report: Report, others: Sequence[Report]) -> Report:
    """The first version's report, with every violation that is not in all of them put to the DM."""
    proved = set.intersection(*map(_violations, (report, *others)))
    everywhere = set.intersection(*map(_accusations, (report, *others)))
    for fight in report.fights:
        for at, finding in enumerate(fight.findings):
            if finding.level == "violation" and finding.id not in proved:
                fight.findings[at] = replace(finding, level="review", reason=_NOT_IN_ALL)
    homes = {quote.key: at for at, fight in enumerate(report.fights) for quote in fight.transcript}
    for other in (fight for version in others for fight in version.fights):
        shared = Counter(homes[quote.key] for quote in other.transcript if quote.key in homes)
        for at, _ in shared.most_common(1):
            _add_violations_of(other, report.fights[at])
    for fight in report.fights:
        _drop_idle_undone(fight)
        # One answer cannot uphold what may rest on a line that the copies give differently.
        fight.open_points = [
            replace(point, other_doubts=[*point.other_doubts, _NOT_EVERYWHERE])
            if point.finding not in everywhere
            else point
            for point in fight.open_points
        ]
        fight.open_points += [
            OpenPoint(one.id, f"Is the copy that clears {one.actor} the true one?", _NOT_BORNE_OUT, [])
            for one in fight.findings
            if one.reason in (_NOT_IN_ALL, _IN_ANOTHER)
        ]
    return report


def within_reach(report: Report, witnessed: Set[str]) -> Report:
    """Where two players' copies hold a fight, the lines that only the longer reaches may have been added."""
    for fight in report.fights:
        if both := [quote.line for quote in fight.transcript if quote.key in witnessed]:
            _doubt_beyond(range(min(both), max(both) + 1), fight)
    return report


def _doubt_beyond(reach: range, fight: Fight) -> None:
    # Copies may also meet in the talk around a fight that only one of them holds.
    if not any(roll.line in reach for step in fight.trace for roll in step.rolls):
        return
    for at, one in enumerate(fight.findings):
        if one.level == "violation" and not all(line in reach for line in (one.line, *one.evidence)):
            fight.findings[at] = replace(one, level="review", reason=_BEYOND)
            fight.open_points.append(OpenPoint(one.id, _WERE_THEY_ADDED, _NOT_BORNE_OUT, []))
    _drop_idle_undone(fight)


def _drop_idle_undone(fight: Fight) -> None:
    if not any(finding.level == "violation" for finding in fight.findings):
        fight.undone = None


def _violations(report: Report) -> set[str]:
    return {one.id for fight in report.fights for one in fight.findings if one.level == "violation"}


def _accusations(report: Report) -> set[str]:
    return {one.id for fight in report.fights for one in fight.findings if one.level != "note"}


def _add_violations_of(other: Fight, fight: Fight) -> None:
    """They point at the lines that the two share, since the other version's own are not quoted."""
    lines = {quote.key: quote.line for quote in fight.transcript}
    shared = {quote.line: lines[quote.key] for quote in other.transcript if quote.key in lines}
    private = {quote.line for quote in other.transcript if quote.channel in ("dm", "whisper")} - shared.keys()
    findings = {finding.id: finding for finding in fight.findings}
    for finding in (one for one in other.findings if one.level == "violation"):
        if known := findings.get(finding.id):
            if known.level == "note":
                findings[known.id] = replace(known, level="review", reason=_NOT_IN_ALL)
            continue
        if private.intersection((finding.line, *finding.evidence)):
            # With no quote of that line here, nothing could cover its words for players.
            finding = replace(finding, message=_IN_PRIVATE, arithmetic=None, impact=None)
        findings[finding.id] = replace(
            finding,
            level="review",
            reason=_IN_ANOTHER,
            line=max((at for line, at in shared.items() if line <= finding.line), default=fight.first_line),
            evidence=[shared[line] for line in finding.evidence if line in shared],
            marks=[],
        )
    fight.findings = sorted(findings.values(), key=lambda one: (one.line, one.rule))
