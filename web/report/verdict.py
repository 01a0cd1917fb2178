"""A fight's findings with what the DMs and players have said about them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from adjudicator.report import Finding
from ingest.public import PublicFight, PublicQuote
from ingest.store.disputes import Dispute
from ingest.store.rulings import Ruling, standing_level
from web.report import wording
from web.report.gaps import gaps_in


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
        self, fight: PublicFight, rulings: Mapping[str, Ruling], disputes: Sequence[Dispute]
    ) -> None:
        self.fight = fight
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
        self.gaps = gaps_in(fight.unchecked)
        self.unchecked_rules = list(dict.fromkeys(entry.rule for entry in fight.unchecked))
        self.title = wording.versus([combatant.name for combatant in fight.combatants])
        self.ending = wording.ending(fight.ending.kind, fight.ending.who, fight.rounds)

    @property
    def tone(self) -> str:
        return next((level for level in ("violation", "review") if self.counts[level]), "ok")

    @property
    def headline(self) -> str:
        found = wording.tally(self.counts)
        if self.counts["violation"]:
            return found
        clean = "No violations stand" if self.counts["overruled"] else "No violations found"
        return f"{clean}; {found}" if found else clean

    def counts_for(self, name: str) -> Counter[str]:
        return Counter(case.level for case in self.cases if case.finding.actor == name)
