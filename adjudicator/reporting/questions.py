"""The one question that settles each review. Its answer corrects a fact, or else is a ruling."""

from collections.abc import Sequence

from msgspec.structs import asdict

from adjudicator.grading.doubts import Graded
from adjudicator.replay.trace import Trace
from adjudicator.report import Finding, OpenPoint, Question
from adjudicator.rules.kit.matters import MatterKind
from adjudicator.wording.labels import habit_of, label_of
from adjudicator.wording.sentences import question

# The question, and the reason that Yes gives. Yes always clears the player. Players read that reason as it
# stands, so it names nobody and no jutsu.
ASKED: dict[MatterKind, tuple[str, str]] = {
    "lost-message": ("Is a message missing that makes this legal?", "The log lacks a message."),
    "cut-start": (
        "Did something before the log's start make this legal?",
        "The log lacks the start of the fight.",
    ),
    "agreed": ("Did {who} agree to it?", "It was agreed."),
    "settled-by-tell": ("Did {who}'s Tell settle it?", "It was settled in private."),
    "allowed": ("Did {who} allow it on line {line}?", "It was allowed."),
    "cap-waived": ("Does {who}'s leave stand, despite the cap?", "It was allowed."),
    "put-right": ("Did {who} put it right on line {line}?", "It was put right."),
    "other-number": ("Did {who} go by {what} on line {line}?", "It was put right."),
    "no-time-to-counter": (
        "Was the attack rolled before {who} had a fair chance to counter?",
        "There was no time to counter.",
    ),
    "old-sheet": ("Has the sheet changed, so that this is right?", "The sheet was out of date."),
    "short-sheet": ("Does {who} have an ability or an item that gives this?", "The sheet lacked its source."),
    "on-sheet": ("Does something on {who}'s sheet account for this?", "The sheet accounts for it."),
    "ability": ("Does {who} have an ability that would {what}?", "An ability allows it."),
    "jutsu": ("Is {who} meant to {what}?", "The jutsu works that way."),
}


def questions_of(
    trace: Trace, graded: Sequence[Graded], findings: Sequence[Finding]
) -> tuple[list[Question], list[OpenPoint]]:
    """Those about a fact in the log, and those about what no fact there would settle."""
    questions, points = [], []
    doubts = {(one.rule.id, one.fault.at.place.line, one.fault.actor): one.doubts for one in reversed(graded)}
    for finding in findings:
        if finding.level != "review" or not (own := doubts.get((finding.rule, finding.line, finding.actor))):
            continue
        fact, matter = own[0].fact, own[0].matter
        if fact and (label := label_of(fact)) not in ("", "unread:tell"):
            asked = Question(
                finding=finding.id,
                words=question(fact, trace.numbered),
                line=fact.place.line,
                message=fact.place.key,
                span=fact.span,
                fact=label,
                habit_of=fact.who if habit_of(fact) else None,
            )
            questions.append(asked)
        if matter:
            words, reason = ASKED[matter.kind]
            others = list(dict.fromkeys(doubt.words for doubt in own if doubt.words != own[0].words))
            points.append(OpenPoint(finding.id, words.format(**asdict(matter)), reason, others))
    return questions, points
