"""A fight's findings with what the DMs and players have said about them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from adjudicator.report import Finding
from ingest.public import PublicFight, PublicQuote
from ingest.store.disputes import Dispute
from ingest.store.lapsed import Lapsed
from ingest.store.rulings import Ruling, standing_level
from web.report import result, wording
from web.report.gaps import SHORT_LIST, gaps_in, ranked_unknowns, shortfalls


@dataclass(frozen=True)
class Case:
    finding: Finding
    quotes: list[PublicQuote]
    ruling: Ruling | None
    disputes: list[Dispute]

    @property
    def level(self) -> str:
        """The finding's level once the DM has spoken, or "overruled"."""
        return standing_level(self.finding.level, self.ruling.verdict if self.ruling else None)

    @property
    def anchor(self) -> str:
        return f"finding-{self.finding.id}"

    @property
    def disputed(self) -> bool:
        return any(dispute.answer is None for dispute in self.disputes)


class Verdict:
    def __init__(
        self,
        fight: PublicFight,
        rulings: Mapping[str, Ruling],
        disputes: Sequence[Dispute],
        lapsed: Sequence[Lapsed] = (),
    ) -> None:
        self.fight, self.lapsed = fight, lapsed
        quotes = {quote.line: quote for quote in fight.transcript}
        # In the engine's order of gravity, so that a card stays put when it is ruled on.
        gravity = list(wording.LEVEL_NAMES)
        self.cases = [
            Case(
                finding,
                [quotes[line] for line in sorted({finding.line, *finding.evidence}) if line in quotes],
                rulings.get(finding.id),
                [dispute for dispute in disputes if dispute.finding_id == finding.id],
            )
            for finding in sorted(fight.findings, key=lambda f: (gravity.index(f.level), f.line))
        ]
        self.counts = Counter(case.level for case in self.cases)
        unknowns = ranked_unknowns(fight.unchecked, fight.trace)
        self.gaps, self.lesser_gaps = gaps_in(unknowns[:SHORT_LIST]), gaps_in(unknowns[SHORT_LIST:])
        self.lesser_facts = len(unknowns[SHORT_LIST:])
        self.shortfalls = shortfalls(fight.unchecked, [fight.coverage])
        self.unchecked_rules = list(dict.fromkeys(entry.rule for entry in fight.unchecked))
        self.title = wording.versus([combatant.name for combatant in fight.combatants])
        self.ending = result.how_it_ended(fight.ending, fight.rounds)
        self.undone = fight.undone if self.counts["violation"] else None

    @property
    def tone(self) -> str:
        clean = "note" if self.shortfalls else "ok"
        return next((level for level in ("violation", "review") if self.counts[level]), clean)

    @property
    def headline(self) -> str:
        found = wording.tally(self.counts)
        if self.counts["violation"]:
            return found
        clean = "No violations stand" if self.counts["overruled"] else "No violations found"
        if self.shortfalls:
            clean += " in what could be checked"
        return f"{clean}; {found}" if found else clean

    @property
    def if_undone(self) -> list[str]:
        """Sentences on how the fight stands without its violations."""
        if self.undone is None:
            return []
        said = list(result.if_undone(self.undone, self.fight.combatants, self.fight.ending))
        # The engine works this out, and it never sees a ruling.
        if any((case.level == "violation") != (case.finding.level == "violation") for case in self.cases):
            said.append("This counts the violations as first found, before the DMs' rulings.")
        return said

    def counts_for(self, name: str) -> Counter[str]:
        return Counter(case.level for case in self.cases if case.finding.actor == name)
