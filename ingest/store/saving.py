"""Saves what a replay found, so that each fight keeps its id and its link."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from sqlalchemy import Executable, bindparam, delete, insert, or_, select, update
from sqlalchemy.orm import Session

from adjudicator.report import Fight
from ingest.packing import PackedFight, pack, unpack
from ingest.store.base import new_id, new_secret, now
from ingest.store.fights import Combatant, FightReport, StoredFight, StoredFinding, load_fight, name_key
from ingest.store.lapsed import carry_over

_Pair = tuple[StoredFight, PackedFight]

# Built once, since every live message runs them.
_ALL = (
    select(StoredFight)
    .where(StoredFight.source_id == bindparam("source_id"))
    .order_by(StoredFight.retired, StoredFight.first_line)
)
_COVERED = _ALL.where(or_(StoredFight.id.in_(bindparam("ids")), StoredFight.key.in_(bindparam("keys"))))
_NEW_REPORT = insert(FightReport)
_REWRITE_REPORT = update(FightReport).where(FightReport.fight_id == bindparam("fight"))
_LISTS = (Combatant, StoredFinding)
_DELETE = {table: delete(table).where(table.fight_id == bindparam("fight")) for table in _LISTS}
_INSERT = {table: insert(table) for table in _LISTS}


def save_fights(
    session: Session,
    source_id: str,
    fights: Sequence[Fight | PackedFight],
    *,
    replacing: Collection[str] | None = None,
) -> list[StoredFight]:
    """Stores the fights of one report and gives their rows in the same order. Saving twice changes nothing.

    `replacing` holds the ids of the stored fights that the report covers, if that is not all of the
    source's. A covered fight that the report no longer holds is retired.
    """
    packed = [pack(fight) if isinstance(fight, Fight) else fight for fight in fights]
    wanted = {"source_id": source_id, "ids": list(replacing or ()), "keys": [fight.key for fight in packed]}
    stored = list(session.scalars(_ALL if replacing is None else _COVERED, wanted))
    known, moment = _recognise(session, packed, stored), now()
    rows = [known.get(position) or _new_row(session, source_id, moment) for position in range(len(packed))]
    pairs, old = zip(rows, packed, strict=True), set(stored)
    changed = [(row, fight) for row, fight in pairs if row.retired or row.version != fight.version]
    relisted = [(row, fight) for row, fight in changed if row.retired or not fight.lists_as(row.version)]
    gone = [row for row in old.difference(rows) if not row.retired]

    for row, fight in changed:
        _describe(row, fight, moment)
    for row in gone:
        row.retired, row.updated_at = True, moment
    session.flush()
    _relist(session, source_id, relisted, gone, old)
    _write_reports(session, changed, old)
    return rows


def _new_row(session: Session, source_id: str, moment: datetime) -> StoredFight:
    row = StoredFight(
        id=new_id(), source_id=source_id, link_token=new_secret(), created_at=moment, version=""
    )
    session.add(row)
    return row


def _recognise(
    session: Session, fights: list[PackedFight], stored: list[StoredFight]
) -> dict[int, StoredFight]:
    """The row that each fight had before: the one with its key, or else with most of its actions."""
    by_key = {row.key: row for row in reversed(stored)}
    known = {n: by_key.pop(fight.key) for n, fight in enumerate(fights) if fight.key in by_key}
    spare = set(stored) - set(known.values())
    strangers = [n for n in range(len(fights)) if n not in known]
    if not (spare and strangers):
        return known

    owners = {
        key: row
        for row in reversed(stored)
        if row in spare
        for key in _action_keys(load_fight(session, row.id))
    }
    shared = Counter(
        (n, owners[key]) for n in strangers for key in _action_keys(unpack(fights[n].body)) if key in owners
    )
    for (n, row), _ in shared.most_common():
        if n not in known and row in spare:
            known[n] = row
            spare.remove(row)
    return known


def _action_keys(fight: Fight) -> list[str]:
    # Not the whole transcript: fights that run side by side share their DM's lines.
    lines = {line for step in fight.trace for line in step.lines}
    return [quote.key for quote in fight.transcript if quote.line in lines]


def _describe(row: StoredFight, fight: PackedFight, moment: datetime) -> None:
    levels = Counter(finding.level for finding in fight.findings)
    row.key, row.version, row.retired, row.updated_at = fight.key, fight.version, False, moment
    row.title = (" vs " if len(fight.combatants) == 2 else ", ").join(fight.combatants)
    row.ruleset, row.rounds, row.ending = fight.ruleset, fight.rounds, fight.ending
    row.first_line, row.last_line = fight.first_line, fight.last_line
    row.violations, row.reviews, row.notes = levels["violation"], levels["review"], levels["note"]


def _write_reports(session: Session, changed: list[_Pair], old: set[StoredFight]) -> None:
    new = [{"fight_id": row.id, "body": fight.body} for row, fight in changed if row not in old]
    rewritten = [{"fight": row.id, "body": fight.body} for row, fight in changed if row in old]
    _run(session, _NEW_REPORT, new)
    _run(session, _REWRITE_REPORT, rewritten)


def _relist(
    session: Session, source_id: str, changed: list[_Pair], gone: list[StoredFight], old: set[StoredFight]
) -> None:
    if changed or gone:
        outdated = [row.id for row, _ in changed if row in old] + [row.id for row in gone]
        carry_over(session, source_id, outdated, [fight for _, fight in changed])
        _write_lists(session, outdated, changed)


def _write_lists(session: Session, outdated: list[str], changed: list[_Pair]) -> None:
    combatants = [
        {"fight_id": row.id, "name_key": key, "name": name}
        for row, fight in changed
        for key, name in {name_key(name): name for name in fight.combatants}.items()
    ]
    findings = [
        {
            "fight_id": row.id,
            "id": finding.id,
            "source_id": row.source_id,
            "rule": finding.rule,
            "level": finding.level,
            "actor": finding.actor,
            "actor_key": name_key(finding.actor),
            "line": finding.line,
            "message": finding.message,
        }
        for row, fight in changed
        for finding in {finding.id: finding for finding in fight.findings}.values()
    ]
    for table, values in ((Combatant, combatants), (StoredFinding, findings)):
        _run(session, _DELETE[table], [{"fight": fight_id} for fight_id in outdated])
        _run(session, _INSERT[table], values)


def _run(session: Session, statement: Executable, rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        session.connection().execute(statement, rows)
