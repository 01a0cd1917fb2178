"""Keeps rulings and disputes with their finding when a replay gives it another id, or does away with it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import ForeignKey, bindparam, select, union, update
from sqlalchemy.orm import Mapped, Session, mapped_column

from adjudicator.report import Fight, Finding
from ingest.packing import PackedFight, unpack
from ingest.store.base import Base
from ingest.store.disputes import DISPUTES_FINDING, Dispute
from ingest.store.fights import StoredFight, StoredFinding, absorbed_by, load_fight
from ingest.store.rulings import PastRuling, Ruling, StoredRuling
from ingest.store.sources import Source


class LapsedFinding(Base):
    """One that was ruled on or disputed and is no longer found, with enough of it to know it again."""

    __tablename__ = "lapsed_findings"

    source_id: Mapped[str] = mapped_column(ForeignKey(Source.id, ondelete="CASCADE"), primary_key=True)
    finding_id: Mapped[str] = mapped_column(primary_key=True)
    fight_id: Mapped[str] = mapped_column(ForeignKey(StoredFight.id, ondelete="CASCADE"))
    rule: Mapped[str]
    actor: Mapped[str]
    message: Mapped[str]
    message_key: Mapped[str]
    # One a line.
    evidence_keys: Mapped[str]


_SPOKEN_OF = (StoredRuling, PastRuling, Dispute)
# Built once, since every live message runs it.
_DISCUSSED = union(
    *(select(table.finding_id).where(table.source_id == bindparam("source")) for table in _SPOKEN_OF)
)


def carry_over(
    session: Session, source_id: str, outgoing: Sequence[str], incoming: Sequence[PackedFight]
) -> None:
    """Call before the findings of the `outgoing` fights are replaced."""
    discussed = set(session.connection().scalars(_DISCUSSED, {"source": source_id}))
    if not discussed:
        return
    _note_outgoing(session, source_id, outgoing, discussed)
    lapsed = {
        row.finding_id: row for row in session.scalars(select(LapsedFinding).filter_by(source_id=source_id))
    }
    for finding in (finding for fight in incoming for finding in fight.findings):
        if finding.id in lapsed:
            session.delete(lapsed.pop(finding.id))
    for packed in incoming:
        for finding in packed.findings:
            rivals = [row for row in lapsed.values() if row.rule == finding.rule]
            if (
                rivals
                and finding.id not in discussed
                and (old := _same(finding, unpack(packed.body), rivals))
            ):
                for table in _SPOKEN_OF:
                    its = update(table).filter_by(source_id=source_id, finding_id=old.finding_id)
                    session.execute(its.values(finding_id=finding.id))
                session.delete(lapsed.pop(old.finding_id))
    session.flush()


def _note_outgoing(session: Session, source_id: str, outgoing: Sequence[str], discussed: set[str]) -> None:
    theirs = select(StoredFinding.fight_id).where(
        StoredFinding.source_id == source_id, StoredFinding.id.in_(discussed)
    )
    for fight_id in set(session.scalars(theirs)).intersection(outgoing):
        fight = load_fight(session, fight_id)
        for finding in (one for one in fight.findings if one.id in discussed):
            row = LapsedFinding(source_id=source_id, finding_id=finding.id, fight_id=fight_id)
            row.rule, row.actor, row.message = finding.rule, finding.actor, finding.message
            row.message_key = "".join(_keys(fight, [finding.line]))
            row.evidence_keys = "\n".join(_keys(fight, finding.evidence))
            session.merge(row)
    session.flush()


def _keys(fight: Fight, lines: Iterable[int]) -> list[str]:
    wanted = set(lines)
    return [quote.key for quote in fight.transcript if quote.line in wanted]


def _same(finding: Finding, fight: Fight, lapsed: list[LapsedFinding]) -> LapsedFinding | None:
    """The same fault: its actor has a new name, or it now points at another of the same messages."""
    key, evidence = "".join(_keys(fight, [finding.line])), _keys(fight, finding.evidence)
    fighters = {combatant.name for combatant in fight.combatants}
    theirs = [row for row in lapsed if key and (row.actor == finding.actor or row.actor not in fighters)]
    exact = [row for row in theirs if row.message_key == key]
    close = [row for row in theirs if _rests_on_the_same(row, key, evidence)]
    return next(iter(exact or close), None)


def _rests_on_the_same(old: LapsedFinding, key: str, evidence: list[str]) -> bool:
    """Two faults of one kind may well have one message in common, such as where a buff was switched on."""
    cited = old.evidence_keys.split("\n")
    return key in cited or old.message_key in evidence or len(set(cited).intersection(evidence)) > 1


@dataclass(frozen=True)
class Lapsed:
    """What was said of a finding that a replay has done away with."""

    # Unknown if it went before this was recorded.
    rule: str | None
    # For DMs only: it may repeat what was said in private.
    message: str | None
    ruling: Ruling | None
    disputes: list[Dispute]


def lapsed_in(session: Session, fight: StoredFight) -> list[Lapsed]:
    own = [fight.id, *(part.id for part in absorbed_by(session, fight))]
    gone = ~select(StoredFinding.id).where(DISPUTES_FINDING).exists()
    disputes = session.scalars(
        select(Dispute).where(Dispute.fight_id.in_(own), gone).order_by(Dispute.id)
    ).all()
    known = select(LapsedFinding).filter_by(source_id=fight.source_id).where(LapsedFinding.fight_id.in_(own))
    rows = session.scalars(known.order_by(LapsedFinding.finding_id))
    about = {row.finding_id: (row.rule, row.message) for row in rows}
    found = []
    for finding_id in dict.fromkeys((*about, *(dispute.finding_id for dispute in disputes))):
        row = session.get(StoredRuling, (fight.source_id, finding_id))
        its_disputes = [dispute for dispute in disputes if dispute.finding_id == finding_id]
        if row or its_disputes:
            rule, message = about.get(finding_id, (None, None))
            found.append(Lapsed(rule, message, row.ruling if row else None, its_disputes))
    return found
