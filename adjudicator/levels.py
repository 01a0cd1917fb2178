"""Runs the rules and sets each fault's level. No rule does that for itself."""

import hashlib
import logging

from adjudicator.amends import put_right
from adjudicator.consent import agreement
from adjudicator.doubts import Doubts
from adjudicator.faults import Fault, Gap, Rule
from adjudicator.permissions import permission, unclear_ruling
from adjudicator.replay.trace import Trace
from adjudicator.report import Finding, Level, Mark, Unchecked
from adjudicator.rules import RULES

_log = logging.getLogger(__name__)
_RANK: dict[Level, int] = {"note": 0, "review": 1, "violation": 2}


def find_all(trace: Trace, more_to_come: bool) -> tuple[list[Finding], list[Unchecked]]:
    faults: list[tuple[Rule, Fault]] = []
    unchecked: dict[Unchecked, None] = {}
    for rule_id in trace.ruleset.rules:
        rule = RULES[rule_id]
        try:
            results = list(rule.check(trace))
        except Exception:
            _log.exception("The rule %s failed", rule_id)
            results = [Gap("This rule failed on this fight. That is a bug in Dicefight, not in the log.")]
        faults += [(rule, result) for result in results if isinstance(result, Fault)]
        unchecked.update((result.under(rule_id), None) for result in results if isinstance(result, Gap))
    if not faults:
        return [], list(unchecked)
    doubts = Doubts(trace, [fault for _, fault in faults])
    graded = [(rule, fault, *_grade(trace, doubts, rule, fault)) for rule, fault in faults]
    taken = {
        (rule.id, about): level
        for rule, fault, level, _ in graded
        for about in (*fault.moves[:1], (fault.actor, fault.event))
    }
    open_from = trace.turns[-1].start if more_to_come and trace.ending.kind == "unfinished" else None
    findings: dict[str, Finding] = {}
    for rule, fault, level, reason in graded:
        about = (*fault.moves[:1], (fault.actor, fault.event))
        if any(
            _RANK[taken[other, one]] >= _RANK[level]
            for other in rule.yields_to
            for one in about
            if (other, one) in taken
        ):
            continue
        if open_from is not None and fault.waits and fault.event.index >= open_from:
            continue
        finding = _finding(
            rule, fault, min(level, trace.ruleset.rules[rule.id], key=_RANK.__getitem__), reason
        )
        if finding.level != level:
            finding.reason = reason or "The house rules lower this rule's level."
        findings.setdefault(finding.id, finding)
    return sorted(findings.values(), key=lambda finding: (finding.line, finding.rule)), list(unchecked)


def _grade(trace: Trace, doubts: Doubts, rule: Rule, fault: Fault) -> tuple[Level, str | None]:
    if fault.harmless:
        return "note", fault.harmless
    if fixed := put_right(trace, rule, fault):
        fault.evidence = [*fault.evidence, fixed]
        return "note", "It was put right before the next turn."
    reasons = []
    if rule.agreeable and fault.window:
        agreed = agreement(trace, rule, fault)
        fault.evidence = [*fault.evidence, agreed.asked, *agreed.given, *agreed.refused]
        if agreed.given and not (agreed.refused or agreed.unclear or agreed.silent):
            return "note", "Everyone else agreed to it."
        if agreed.refused:
            fault.message += f" {agreed.refused[0].who} said no."
            fault.silence = None
        elif agreed.silent:
            fault.message += f" {' and '.join(agreed.silent)} did not agree to it."
        elif agreed.unclear:
            reasons.append(f"what {agreed.unclear[0]} said may have been agreement")
    allowed = fault.event if fault.actor in trace.scene.cast.dms else permission(trace, rule, fault)
    if allowed:
        fault.evidence = [*fault.evidence, allowed]
        if rule.waivable:
            return "note", f"{allowed.who} allowed it." if allowed.who != fault.actor else "A DM did it."
        reasons.append(f"{allowed.who} allowed it, but the rulebook lets nobody waive this cap")
    elif ruling := unclear_ruling(trace, rule, fault):
        fault.evidence = [*fault.evidence, ruling]
        reasons.append(f"what {ruling.who} said just before may have allowed it")
    reasons += doubts.about(fault)
    if reasons:
        return "review", f"{reasons[0][0].upper()}{reasons[0][1:]}."
    return "violation", None


def _finding(rule: Rule, fault: Fault, level: Level, reason: str | None) -> Finding:
    message = fault.event.message
    identity = f"{rule.id}\n{message.key}\n{fault.actor}".encode(errors="replace")
    return Finding(
        id=hashlib.sha256(identity).hexdigest()[:16],
        rule=rule.id,
        level=level,
        actor=fault.actor,
        line=message.line,
        evidence=sorted({event.message.line for event in (fault.event, *fault.evidence) if event}),
        message=fault.message,
        reason=reason,
        impact=fault.impact,
        arithmetic=fault.arithmetic,
        marks=list(
            dict.fromkeys(Mark(event.message.line, *span) for event, span in fault.marks if span[1] > span[0])
        ),
    )
