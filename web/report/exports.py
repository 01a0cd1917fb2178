"""A verdict as data, or as text to paste into Discord or a forum. Players' words stay inert in each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import msgspec
import regex

from adjudicator.documents.spelling import unaccented
from ingest.store.lapsed import Lapsed
from web.report import wording
from web.report.gaps import SHORT_LIST, Gap
from web.report.verdict import Case, Verdict

ZERO_WIDTH = "\u200b"
# Where Discord or a forum would make a ping, a link or a picture out of plain words.
_COMES_ALIVE = regex.compile(r"(?<=@)|(?<=:)(?=//)|(?<=\w\w)(?=\.[a-z]{2})|(?<=<)(?=\S)", regex.IGNORECASE)


def as_json(verdict: Verdict) -> bytes:
    fight = msgspec.to_builtins(verdict.fight)
    fight["findings"] = [
        msgspec.to_builtins(case.finding) | {"ruling": case.ruling} for case in verdict.cases
    ]
    return msgspec.json.format(msgspec.json.encode({"version": 1, "fight": fight}))


def _one_quiet_line(text: str) -> str:
    return _COMES_ALIVE.sub(ZERO_WIDTH, " ".join(text.split()))


def _inert_markdown(text: str) -> str:
    return regex.sub(r"[\\`*_~|<>\[\]#&]|^[-+]|(?<=^\d+)\.", r"\\\g<0>", _one_quiet_line(text))


def _inert_bbcode(text: str) -> str:
    # Forums agree on no escape for brackets, so they become their full-width twins.
    return _one_quiet_line(text).translate(str.maketrans("[]<>", "［］＜＞"))


@dataclass(frozen=True)
class Markup:
    inert: Callable[[str], str]
    bold: str
    quote: str
    link: str


MARKDOWN = Markup(_inert_markdown, bold="**{}**", quote="> {}\n", link="<{}>")
BBCODE = Markup(_inert_bbcode, bold="[b]{}[/b]", quote="[quote]{}[/quote]\n", link="[url]{}[/url]")


def as_post(verdict: Verdict, link: str | None, markup: Markup, rules: str) -> str:
    inert, bold = markup.inert, markup.bold.format
    lines = [bold(inert(verdict.title)), inert(f"{verdict.ending}. {verdict.headline}.")]
    if verdict.if_undone:
        lines.append(f"{bold('With the violations undone:')} {inert(' '.join(verdict.if_undone))}")
    lines += [inert(f"Judged by {rules}."), ""]
    for case in verdict.cases:
        finding = case.finding
        level = wording.LEVEL_NAMES.get(case.level, "Overruled")
        lines.append(bold(inert(f"{level}: {wording.rule_title(finding.rule)} ({finding.actor})")))
        lines.append(inert(f"{finding.message} {finding.reason or ''}"))
        if finding.impact or case.level in ("violation", "review"):
            lines.append(inert(f"Did it matter? {finding.impact or 'That could not be worked out.'}"))
        lines += map(inert, _said_of(case))
        said = [f"{quote.speaker}: {quote.text}" for quote in case.quotes if quote.line == finding.line]
        lines.append("".join(markup.quote.format(inert(words)) for words in said))
    for lapsed in verdict.lapsed:
        title = wording.rule_title(lapsed.rule) if lapsed.rule else "a finding"
        lines += [bold(inert(f"No longer found: {title}")), *map(inert, _said_of(lapsed)), ""]
    if unplaced := verdict.fight.coverage.unplaced:
        places = [f"Line {one.line}: {one.reason}" for one in unplaced[:SHORT_LIST]]
        lines.append(f"{bold('Not followed:')} {inert(_and_more(places, len(unplaced) - len(places)))}")
    if verdict.gaps:
        facts = [_lacking(gap) for gap in verdict.gaps]
        lines.append(f"{bold('Not checked:')} {inert(_and_more(facts, verdict.lesser_facts))}")
    if link:
        lines.append(f"Full report: {markup.link.format(link)}")
    return "\n".join(lines).strip() + "\n"


def _said_of(case: Case | Lapsed) -> Iterator[str]:
    for dispute in case.disputes:
        yield f"Disputed by {dispute.name or 'a player'}: {dispute.comment}"
        if dispute.answer is not None:
            yield f"Answered by {dispute.answered_by}: {dispute.answer}"
    if ruling := case.ruling:
        yield f"{ruling.verdict.capitalize()} by {ruling.by}. {ruling.reason}"


def _lacking(gap: Gap) -> str:
    return (
        f"{gap.title}: {', '.join(map(wording.fact_name, gap.fields))} unknown." if gap.about else gap.title
    )


def _and_more(sentences: list[str], more: int) -> str:
    return " ".join(sentences) + (f" And {more} more." if more else "")


def file_name(title: str, extension: str) -> str:
    plain = "-".join(regex.findall(r"[a-z0-9]+", unaccented(title).lower()))
    return f"{plain[:60] or 'fight'}.{extension}"
