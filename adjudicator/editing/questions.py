"""The one question that a DM can answer to settle each review."""

from collections.abc import Iterator, Sequence

from adjudicator.editing.labels import habit_of, label_of
from adjudicator.editing.wording import question
from adjudicator.grading.doubts import Doubt, Graded
from adjudicator.replay.trace import Trace
from adjudicator.report import Finding, Question


def doubts_of_reviews(
    graded: Sequence[Graded], findings: Sequence[Finding]
) -> Iterator[tuple[Finding, list[Doubt]]]:
    doubts = {(one.rule.id, one.fault.at.place.line, one.fault.actor): one.doubts for one in reversed(graded)}
    for finding in findings:
        if finding.level == "review" and (own := doubts.get((finding.rule, finding.line, finding.actor))):
            yield finding, own


def questions_of(trace: Trace, graded: Sequence[Graded], findings: Sequence[Finding]) -> Iterator[Question]:
    """None where the doubt is about no fact in the log, as when a sheet is missing."""
    moves = {move.declared.move: move for move in trace.moves}
    for finding, doubts in doubts_of_reviews(graded, findings):
        fact = doubts[0].fact
        if fact and (label := label_of(fact)) not in ("", "unread:tell"):
            yield Question(
                finding=finding.id,
                words=question(fact, moves),
                line=fact.place.line,
                message=fact.place.key,
                span=fact.span,
                fact=label,
                habit_of=fact.who if habit_of(fact) else None,
            )
