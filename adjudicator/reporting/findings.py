"""Words graded faults as findings."""

import hashlib

from adjudicator.grading.doubts import Graded
from adjudicator.replay.impact import Impact, of_move
from adjudicator.replay.trace import Trace
from adjudicator.report import Finding, Level, Mark

_RANK: dict[Level, int] = {"note": 0, "review": 1, "violation": 2}


def findings_of(trace: Trace, graded: list[Graded]) -> tuple[list[Finding], list[Impact]]:
    """Also gives what each violation changed."""
    findings: dict[str, Finding] = {}
    impacts = []
    for one in graded:
        impact = one.fault.impact or (of_move(trace, one.fault.move) if one.fault.move else None)
        finding = _finding(trace, one, impact)
        if findings.setdefault(finding.id, finding) is finding and finding.level == "violation" and impact:
            impacts.append(impact)
    return sorted(findings.values(), key=lambda one: (one.line, one.rule)), impacts


def _finding(trace: Trace, graded: Graded, impact: Impact | None) -> Finding:
    rule, fault, place = graded.rule, graded.fault, graded.fault.at.place
    level = min(graded.level, trace.ruleset.rules[rule.id], key=_RANK.__getitem__)
    cited = (fault.at, *fault.facts)
    marks = {(one.place.line, *one.span): None for one in cited if one and one.span[1] > one.span[0]}
    identity = f"{rule.id}\n{place.key}\n{fault.actor}".encode(errors="replace")
    return Finding(
        id=hashlib.sha256(identity).hexdigest()[:16],
        rule=rule.id,
        level=level,
        actor=fault.actor,
        line=place.line,
        evidence=sorted({one.place.line for one in (*cited, *fault.context, *graded.evidence) if one}),
        message=fault.message + graded.remark,
        reason=graded.reason
        or ("The house rules lower this rule's level." if level != graded.level else None),
        impact=impact.words if impact and (level != "note" or fault.impact) else None,
        arithmetic=fault.arithmetic,
        marks=[Mark(*one) for one in marks],
    )
