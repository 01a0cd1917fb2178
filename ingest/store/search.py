"""The desk's questions about stored fights: the queue, and a character's record."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import ColumnElement, literal, select, tuple_
from sqlalchemy.orm import Session

from ingest.packing import Outcome, unpack_outcome
from ingest.store.disputes import DISPUTES_FINDING, WAITING, Dispute
from ingest.store.fights import Combatant, FightReport, StoredFight, StoredFinding, name_key
from ingest.store.rulings import RULES_ON_FINDING, UPHELD, StoredRuling, standing_level
from ingest.store.sources import Source

PAGE_SIZE = 25

_FLAGGED = StoredFight.violations + StoredFight.reviews > 0
_ITS_FINDINGS = select(StoredFinding.rule).where(StoredFinding.fight_id == StoredFight.id)
_UNRULED = (
    _ITS_FINDINGS.outerjoin(StoredRuling, RULES_ON_FINDING)
    .where(StoredFinding.level != "note", StoredRuling.verdict.is_(None))
    .exists()
)
_DISPUTED = StoredFight.id.in_(select(StoredFinding.fight_id).join(Dispute, DISPUTES_FINDING).where(WAITING))
STATES: dict[str, ColumnElement[bool]] = {
    "open": _FLAGGED & _UNRULED,
    "disputed": _DISPUTED,
    "settled": _FLAGGED & ~_UNRULED & ~_DISPUTED,
    "clean": ~_FLAGGED,
}
_NEWEST_FIRST = (StoredFight.created_at.desc(), StoredFight.first_line.desc(), StoredFight.id)


@dataclass(frozen=True, kw_only=True)
class Search:
    # Any part of a combatant's name.
    character: str = ""
    # A combatant's whole name.
    combatant: str = ""
    rule: str = ""
    since: datetime | None = None
    before: datetime | None = None
    state: str = ""
    source_id: str = ""

    def conditions(self) -> list[ColumnElement[bool]]:
        found: list[ColumnElement[bool]] = [~StoredFight.retired]
        fought = select(Combatant.fight_id)
        if self.character:
            named = Combatant.name_key.contains(name_key(self.character), autoescape=True)
            found.append(fought.where(Combatant.fight_id == StoredFight.id, named).exists())
        if self.combatant:
            found.append(StoredFight.id.in_(fought.where(Combatant.name_key == name_key(self.combatant))))
        if self.rule:
            # With EXISTS, SQLite would walk all of the rule's findings again for each fight.
            found.append(literal(self.rule, StoredFinding.rule.type).in_(_ITS_FINDINGS))
        if self.since:
            found.append(StoredFight.created_at >= self.since)
        if self.before:
            found.append(StoredFight.created_at < self.before)
        if self.state:
            found.append(STATES[self.state])
        if self.source_id:
            found.append(StoredFight.source_id == self.source_id)
        return found


@dataclass
class Entry:
    """A fight as the queue lists it."""

    fight: StoredFight
    source: Source
    disputed: bool
    outcome: Outcome
    # By level, after the DMs' rulings.
    counts: Counter[str] = field(default_factory=Counter)
    rules: list[str] = field(default_factory=list)
    unruled: int = 0


def find_fights(session: Session, search: Search, most: int, skip: int = 0) -> Sequence[str]:
    """Ids, newest first. The search stops once it has enough, however many fights there are."""
    query = select(StoredFight.id).where(*search.conditions()).order_by(*_NEWEST_FIRST)
    return session.connection().scalars(query.limit(most).offset(skip)).all()


def describe_fights(session: Session, chosen: Sequence[str]) -> list[Entry]:
    rows = (
        select(StoredFight, Source, _DISPUTED, FightReport.body)
        .join_from(StoredFight, Source)
        .join_from(StoredFight, FightReport)
        .where(StoredFight.id.in_(chosen))
    )
    entries = {
        fight.id: Entry(fight, source, disputed, unpack_outcome(body))
        for fight, source, disputed, body in session.execute(rows)
    }
    findings = (
        select(StoredFinding.fight_id, StoredFinding.rule, StoredFinding.level, StoredRuling.verdict)
        .outerjoin(StoredRuling, RULES_ON_FINDING)
        .where(StoredFinding.fight_id.in_(chosen))
        .order_by(StoredFinding.line)
    )
    for fight_id, rule, level, verdict in session.execute(findings):
        entry, standing = entries[fight_id], standing_level(level, verdict)
        entry.counts[standing] += 1
        entry.unruled += level != "note" and verdict is None
        if standing in ("violation", "review") and rule not in entry.rules:
            entry.rules.append(rule)
    return [entries[fight_id] for fight_id in chosen]


def next_to_review(session: Session, after: StoredFight) -> str | None:
    """The next fight that waits for a DM. They come round in turn: disputes first, and newest first."""
    waiting = {"disputed": _DISPUTED, "open": STATES["open"] & ~_DISPUTED}
    own = next(
        (state for state, is_so in waiting.items() if _first(session, is_so, StoredFight.id == after.id)),
        None,
    )
    place = tuple_(StoredFight.created_at, StoredFight.first_line)
    here = tuple_(literal(after.created_at, StoredFight.created_at.type), literal(after.first_line))
    further = (place < here) | ((place == here) & (StoredFight.id > after.id))
    disputed, others = waiting.values()
    rounds = {
        "disputed": (disputed & further, others, disputed),
        "open": (others & further, disputed, others),
        None: (disputed, others & further, others),
    }
    return next(filter(None, (_first(session, one, StoredFight.id != after.id) for one in rounds[own])), None)


def _first(session: Session, *conditions: ColumnElement[bool]) -> str | None:
    query = select(StoredFight.id).where(~StoredFight.retired, *conditions).order_by(*_NEWEST_FIRST)
    return session.connection().scalar(query.limit(1))


def upheld_against(session: Session, name: str) -> list[tuple[StoredFinding, StoredRuling]]:
    """A character's record, newest first. A finding counts only once a DM has upheld it."""
    query = (
        select(StoredFinding, StoredRuling)
        .join(StoredRuling, RULES_ON_FINDING)
        .where(StoredFinding.actor_key == name_key(name), StoredFinding.level != "note")
        .where(StoredRuling.verdict == UPHELD)
        .order_by(StoredRuling.made_at.desc())
    )
    return [(finding, ruling) for finding, ruling in session.execute(query)]
