"""A report for a person to read: the verdict, then each fight's findings and what could not be checked."""

from collections import Counter
from collections.abc import Iterable

from rich.text import Text

from adjudicator.report import Arithmetic, Fight, Finding, Level, Mark, Quote, Report, Standing
from adjudicator.rosters.model import Roster
from adjudicator.rulesets.model import Ruleset
from dicefight.terminal.output import inert, reader_may_leave
from dicefight.terminal.page import Page
from dicefight.terminal.wording import by_reason, line_list, unread_reasons
from web.report.gaps import SHORT_LIST, ranked_unknowns, shortfalls
from web.report.result import how_it_ended, if_undone
from web.report.wording import count, of_level, versus

COLOURS: dict[Level, str] = {"violation": "bold red", "review": "bold yellow", "note": "bold cyan"}
# Characters of a long emote that are shown at each end and around the marked words.
_CONTEXT = 90


def print_report(
    report: Report, roster: Roster | None, ruleset: Ruleset, all_unchecked: bool = False
) -> None:
    page = Page()
    with reader_may_leave():
        _verdict(page, report, ruleset)
        for number, fight in enumerate(report.fights, 1):
            _fight(page, fight, f"Fight {number}: " if len(report.fights) > 1 else "")
            _unchecked(page, fight, all_unchecked)
            _coverage(page, fight)
            _unread_jutsu(page, fight, roster)
        _rest_of_log(page, report)
        _next_steps(page, report, roster)


def _verdict(page: Page, report: Report, ruleset: Ruleset) -> None:
    log, fights = report.log, report.fights
    levels = Counter[str](finding.level for fight in fights for finding in fight.findings)
    gaps = shortfalls(
        (entry for fight in fights for entry in fight.unchecked), (fight.coverage for fight in fights)
    )
    if fights and log.stray_rolls:
        gaps.append(f"{count(len(log.stray_rolls), 'roll')} in no fight")
    others = "".join(f", {of_level(levels[level], level)}" for level in ("review", "note") if levels[level])
    rest = (f" {count(len(fights), 'fight')}{others}.", "bold")
    if not fights:
        page.say(("No fight found.", "bold"))
    elif levels["violation"]:
        page.say((count(levels["violation"], "violation"), COLOURS["violation"]), (" in", "bold"), rest)
    elif gaps:
        page.say(("No violations found in what could be checked of", "bold"), rest)
    else:
        page.say(("No violations found", "bold green"), (" in", "bold"), rest)
    if gaps:
        page.say((f"Gaps: {', '.join(gaps)}.", "yellow"))
    read = f"{count(log.messages, 'message')} and {count(log.rolls, 'roll')}"
    page.say((f"Read {read} ({log.format}). Rules: {ruleset.title}.", "dim"))


def _fight(page: Page, fight: Fight, number: str) -> None:
    ended = how_it_ended(fight.ending, fight.rounds)
    page.gap()
    page.say((number + versus([one.name for one in fight.combatants]), "bold underline"))
    page.say(f"Lines {fight.first_line}-{fight.last_line}. {ended}.")
    if standings := list(filter(None, map(_standing, fight.combatants))):
        page.say(f"At the end: {'; '.join(standings)}.")
    if undone := fight.undone:
        hp, winner = if_undone(undone, fight.combatants, fight.ending)
        stress = COLOURS["violation"] if undone.winner_could_change else ""
        page.say(("With the violations undone:", "bold"), f" {hp} ", (winner, stress))
    quotes: dict[int, list[Quote]] = {}
    for quote in fight.transcript:
        quotes.setdefault(quote.line, []).append(quote)
    for finding in sorted(fight.findings, key=lambda f: (list(COLOURS).index(f.level), f.line)):
        _finding(page, finding, quotes)


def _standing(one: Standing) -> str:
    pools = [f"{value} {pool}" for value, pool in ((one.hp, "HP"), (one.cp, "CP")) if value is not None]
    return f"{one.name} {', '.join(pools)}" if pools else ""


def _finding(page: Page, finding: Finding, quotes: dict[int, list[Quote]]) -> None:
    colour = COLOURS[finding.level]
    page.gap()
    page.say(
        (finding.level.upper(), colour),
        (f"  {finding.actor}", "bold"),
        f", line {finding.line}: {finding.rule}",
        indent=2,
    )
    page.say(finding.message, indent=4)
    lines = sorted({*finding.evidence, finding.line})
    for line in lines:
        gutter = (f"{line:>{len(str(lines[-1]))}} | ", colour if line == finding.line else "dim")
        if line not in quotes:
            page.say(("(not quoted: private, or not part of the fight)", "dim"), indent=6, lead=gutter)
        for quote in quotes.get(line, []):
            marks = [mark for mark in finding.marks if mark.line == line]
            speaker = (f"{quote.speaker}: " if quote.speaker else "", "bold")
            page.say(speaker, excerpt(quote.text, marks), indent=6, lead=gutter)
    details = {
        "Sum": finding.arithmetic and _sum(finding.arithmetic),
        "Did it matter?": finding.impact,
        "Why review?" if finding.level == "review" else "Why a note?": finding.reason,
    }
    for label, words in details.items():
        if words:
            page.say((label + ("" if label.endswith("?") else ":"), "bold"), f" {words}", indent=4)


def excerpt(words: str, marks: list[Mark]) -> Text:
    """Both ends of an emote are kept, since its jutsu is named at the end."""
    text = Text(inert(words))
    for mark in marks:
        text.stylize("bold underline", mark.start, mark.end)
    wanted = sorted([(0, 0), (len(text), len(text)), *((mark.start, mark.end) for mark in marks)])
    kept, shown = Text(), 0
    for start, end in wanted:
        if start - shown > 3 * _CONTEXT:
            cut, resume = words.find(" ", shown + _CONTEXT, start), words.rfind(" ", shown, start - _CONTEXT)
            if not 0 <= cut < resume:
                cut, resume = shown + _CONTEXT, start - _CONTEXT
            kept.append_text(text[shown:cut]).append(" [...]", "dim")
            shown = resume
        if end > shown:
            kept.append_text(text[shown:end])
            shown = end
    return kept


def _sum(arithmetic: Arithmetic) -> str:
    parts = " ".join(f"{'-' if p.value < 0 else '+'} {abs(p.value)} ({p.label})" for p in arithmetic.parts)
    total = parts.removeprefix("+ ")
    if [part.value for part in arithmetic.parts] != [arithmetic.total]:
        total += f"{' = ' if parts else ''}{arithmetic.total}"
    limit, label = arithmetic.limit, arithmetic.limit_label
    return f"{total}, against {limit}: {label}" if "(" in label else f"{total}, against {limit} ({label})"


def _unchecked(page: Page, fight: Fight, in_full: bool) -> None:
    unknowns = ranked_unknowns(fight.unchecked, fight.trace)
    shown = unknowns if in_full else unknowns[:SHORT_LIST]
    items = [f"{unknown.reason} ({', '.join(unknown.rules)})" for unknown in shown]
    if rest := len(unknowns) - len(shown):
        items.append(f"And {count(rest, 'more missing fact')}; --unchecked lists them all.")
    _section(page, "Not checked. These facts would check the most" if rest else "Not checked", items)


def _coverage(page: Page, fight: Fight) -> None:
    coverage = fight.coverage
    placed = (
        f"Placed {coverage.rolls_placed} of {count(coverage.rolls, 'roll')} "
        f"and {coverage.actions_placed} of {count(coverage.actions, 'action')}"
    )
    page.gap()
    page.say((placed, "bold" if coverage.unplaced else "dim"), indent=2)
    _bullets(page, by_reason((entry.line, entry.reason) for entry in coverage.unplaced))
    if by_hand := [roll.line for step in fight.trace for roll in step.rolls if roll.source == "hand"]:
        _bullets(page, [f"{line_list(by_hand)}: typed by hand, so nothing vouches for the dice."])


def _unread_jutsu(page: Page, fight: Fight, roster: Roster | None) -> None:
    used = {name for step in fight.trace for name in step.jutsu}
    unread = [
        f"{j.name}: {' / '.join(j.unread)}" for j in (roster or Roster()).jutsu if j.unread and j.name in used
    ]
    _section(page, "Effect text not understood, which holds back the rules it may bear on", unread)


def _rest_of_log(page: Page, report: Report) -> None:
    log = report.log
    if log.stray_rolls:
        page.gap()
        page.say(
            (f"{count(len(log.stray_rolls), 'roll')} in no fight", "bold"), f": {line_list(log.stray_rolls)}"
        )
    _section(page, f"{count(len(log.unread), 'line')} not read", unread_reasons(log.unread), indent=0)


def _next_steps(page: Page, report: Report, roster: Roster | None) -> None:
    tips = []
    if rule := next((finding.rule for fight in report.fights for finding in fight.findings), None):
        tips.append(f'To have a rule explained, run "dicefight rules {rule}".')
    if roster is None and any(entry.missing for fight in report.fights for entry in fight.unchecked):
        tips.append('A roster lets more be checked; "dicefight roster LOG" drafts one.')
    if tips:
        page.gap()
    for tip in tips:
        page.say((tip, "dim"))


def _section(page: Page, title: str, items: list[str], indent: int = 2) -> None:
    if items:
        page.gap()
        page.say((title, "bold"), indent=indent)
        _bullets(page, items, indent + 2)


def _bullets(page: Page, items: Iterable[str], indent: int = 4) -> None:
    for item in items:
        page.say(item, indent=indent, lead="- ")
