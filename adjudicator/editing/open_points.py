"""A plain question for a doubt that no fact in the log would settle, so that the answer is a ruling."""

import re
from collections.abc import Iterator, Sequence

from adjudicator.grading.doubts import Graded
from adjudicator.report import Finding, OpenPoint

_SHEET = r"; a sheet with (.+)'s abilities would settle it"
_ENTRY = r"; its entry in the roster would settle it"
# A doubt's words, its question, and the reason that Yes gives. Yes always clears the player. Players read
# that reason as it stands, so it names nobody and no jutsu.
_ASKED = (
    (r"nobody remarked on it, .+", "Is a message missing that makes this legal?", "The log lacks a message."),
    (r"(.+) may have agreed, in a Tell .+", "Did {0} agree to it?", "It was agreed."),
    (r"(.+) sent a Tell, .+", "Did {0}'s Tell settle it?", "It was settled in private."),
    (r"what (.+) said on (line \d+) may have allowed it", "Did {0} allow it on {1}?", "It was allowed."),
    (r"(.+) allowed it, but .+", "Does {0}'s leave stand, despite the cap?", "It was allowed."),
    (r"(.+) may have put it right on (line \d+)", "Did {0} put it right on {1}?", "It was put right."),
    (r"(.+) also gives the legal (\S+) on (line \d+)", "Did {0} go by the {1} on {2}?", "It was put right."),
    (r"another number of (.+) on (line \d+) .+", "Does {0} number on {1} put it right?", "It was put right."),
    (
        r"the log does not show the start .+",
        "Did something before the log's start make this legal?",
        "The log lacks the start of the fight.",
    ),
    (
        r".+ so a message may be missing|a turn (?:seems to|may) be missing.+",
        "Is a message missing that makes this legal?",
        "The log lacks a message.",
    ),
    (
        r"the log's times do not show whether (.+) had a fair chance to announce it",
        "Was the attack rolled before {0} had a fair chance to counter?",
        "There was no time to counter.",
    ),
    (
        r"(?:the|.+'s) sheet (?:may|seems to) be out of date.*",
        "Has the sheet changed, so that this is right?",
        "The sheet was out of date.",
    ),
    (
        r"(.+)'s sheet may lack an ability or an item.+",
        "Does {0} have an ability or an item that gives this?",
        "The sheet lacked its source.",
    ),
    (r"an ability may let (.+) win ties;.+", "Does an ability let {0} win ties?", "An ability allows it."),
    (rf"an ability may (.+){_SHEET}", "Does {1} have an ability to {0}?", "An ability allows it."),
    (rf".+{_SHEET}", "Does something on {0}'s sheet account for this?", "The sheet accounts for it."),
    (rf"(.+) may not (.+){_ENTRY}", "Is it so that {0} does not {1}?", "The jutsu works that way."),
    (rf"(.+) may be (.+){_ENTRY}", "Is {0} {1}?", "The jutsu works that way."),
    (rf"(.+) may (.+){_ENTRY}", "Does {0} {1}?", "The jutsu works that way."),
)


def open_points_of(graded: Sequence[Graded], findings: Sequence[Finding]) -> Iterator[OpenPoint]:
    doubts = {(one.rule.id, one.fault.at.place.line, one.fault.actor): one.doubts for one in reversed(graded)}
    for finding in (one for one in findings if one.level == "review"):
        own = doubts.get((finding.rule, finding.line, finding.actor), [])
        said = list(dict.fromkeys(doubt.words for doubt in own))
        if said and (asked := _asked(said[0])):
            yield OpenPoint(finding.id, *asked, other_doubts=said[1:])


def _asked(doubt: str) -> tuple[str, str] | None:
    for pattern, question, reason in _ASKED:
        if found := re.fullmatch(pattern, doubt):
            return question.format(*found.groups()), reason
    return None
