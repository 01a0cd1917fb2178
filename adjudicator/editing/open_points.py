"""A plain question for a doubt that no fact in the log would settle, so that the answer is a ruling."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from adjudicator.editing.questions import doubts_of_reviews
from adjudicator.grading.doubts import Graded
from adjudicator.report import Finding, OpenPoint
from adjudicator.rules.kit.matters import MatterKind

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


def open_points_of(graded: Sequence[Graded], findings: Sequence[Finding]) -> Iterator[OpenPoint]:
    for finding, (first, *rest) in doubts_of_reviews(graded, findings):
        if first.matter:
            question, reason = ASKED[first.matter.kind]
            others = list(dict.fromkeys(doubt.words for doubt in rest if doubt.words != first.words))
            yield OpenPoint(finding.id, question.format(**asdict(first.matter)), reason, others)
