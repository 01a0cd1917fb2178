"""What the chat is told of a finding, a dispute and the end of a fight."""

from collections import Counter
from collections.abc import Iterator

from adjudicator.explanations import explain
from adjudicator.report import Finding
from ingest.notices.scoreboard import how_it_ended
from ingest.notices.wording import Notice, plain
from ingest.public import PublicFight, PublicQuote
from ingest.store.rulings import OVERRULED, Ruling
from parser.errors import InputError

_MOST_QUOTES = 3


def finding_notice(
    finding: Finding, level: str, ruling: Ruling | None, quotes: dict[int, PublicQuote], link: str | None
) -> Notice:
    """`level` is the one that stands after the ruling."""
    mattered = f" Did it matter? {plain(finding.impact)}" if finding.impact else ""
    return Notice(
        f"⚠️ **{plain(finding.actor, 80)}**: {_rule_name(finding.rule)}",
        plain(finding.message, 600) + mattered,
        tuple(_quoted(finding, quotes)),
        link,
        withdrawn=None if level == "violation" else _why_not(finding, level, ruling),
    )


def dispute_notice(title: str, actor: str, rule: str, link: str) -> Notice:
    """The comment stays on the desk: anyone with the link can write one, and players may read this chat."""
    return Notice(
        f"💬 A finding is disputed: **{plain(actor, 80)}**, {_rule_name(rule)}",
        f"The fight is {plain(title, 200)}. A DM can answer on the desk.",
        link=link,
    )


def _quoted(finding: Finding, quotes: dict[int, PublicQuote]) -> Iterator[str]:
    others = [line for line in finding.evidence if line != finding.line]
    for line in sorted([finding.line, *others[-(_MOST_QUOTES - 1) :]]):
        if quote := quotes.get(line):
            speaker = plain(quote.speaker, 80)
            if quote.earlier:
                yield f"{speaker}, before an edit: {plain(quote.earlier[0], 200)}"
            yield f"{speaker}{', since deleted' if quote.deleted else ''}: {plain(quote.text, 200)}"


def _why_not(finding: Finding, level: str, ruling: Ruling | None) -> str:
    if level == OVERRULED and ruling:
        return f"Overruled by a DM. {plain(ruling.reason)}".strip()
    now = "Now a question for a DM." if level == "review" else "No longer a violation."
    return f"{now} {plain(finding.reason or '')}".strip()


def summary_notice(
    title: str, fight: PublicFight, violations: list[Finding], reviews: int, link: str | None
) -> Notice:
    sentences = [how_it_ended(fight.ending, fight.rounds)]
    by_player = Counter(finding.actor for finding in violations)
    tally = ", ".join(f"{plain(actor, 80)} {count}" for actor, count in by_player.items())
    unchecked, unplaced = {entry.rule for entry in fight.unchecked}, fight.coverage.unplaced
    if violations:
        sentences += [f"Violations: {tally}.", *_undone(fight, violations)]
    else:
        sentences.append(
            f"No violation was found{' in what could be checked' * bool(unchecked or unplaced)}."
        )
    if reviews:
        sentences.append(f"For a DM to review: {reviews}.")
    if unchecked:
        sentences.append(f"Rules that could not be checked: {len(unchecked)}.")
    if unplaced:
        sentences.append(f"Places that could not be followed: {len(unplaced)}.")
    return Notice(f"🏁 **Fight over: {plain(title, 200)}**", " ".join(sentences), link=link)


def _undone(fight: PublicFight, violations: list[Finding]) -> Iterator[str]:
    """Says nothing once a ruling has changed the violations, since the engine undid the ones it found."""
    found = [finding for finding in fight.findings if finding.level == "violation"]
    if fight.undone is None or violations != found:
        return
    played = {one.name: one.hp for one in fight.combatants}
    if changed := [
        f"{one.name} has {one.hp} HP, not {played[one.name]}"
        for one in fight.undone.combatants
        if one.hp != played[one.name]
    ]:
        yield f"With them undone, {plain('; '.join(changed), 400)}."
    if fight.undone.winner_could_change:
        yield f"The {'winner' if fight.ending.winners else 'outcome'} could have changed."
    elif fight.undone.winner_could_change is not None:
        yield "The winner stays the same without them."


def _rule_name(rule: str) -> str:
    try:
        return f"{explain(rule).title} (`{rule}`)"
    except InputError:
        # A stored finding may name a rule that a later release has dropped.
        return f"`{rule}`"
