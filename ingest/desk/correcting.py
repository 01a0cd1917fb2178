"""Makes a correction with all that goes with it, and takes all of it back."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import delete
from sqlalchemy.orm import Session

from adjudicator.corrections import Correction, Habit, SameCharacter, TagMeans
from adjudicator.rosters.model import Roster
from ingest.desk import rosters, sources
from ingest.service import Service
from ingest.store.community import community_roster, set_community_roster
from ingest.store.fights import StoredFight
from ingest.store.sources import KeptHabit, Source, StoredCorrection, add_correction


class _Change(Struct):
    """The entries of one roster that a correction touched, as they were and as it left them."""

    before: Roster
    after: Roster


class _Changes(Struct):
    saved: _Change
    judged_with: _Change


def correct(
    service: Service,
    session: Session,
    source: Source,
    fight: StoredFight | None,
    correction: Correction,
    *,
    by: str,
    remember: bool,
) -> None:
    """With `remember`, a name, a tag or a habit also holds for later logs."""
    row = add_correction(session, source.id, correction, by)
    roster = None
    if isinstance(correction, Habit) and remember:
        session.flush()
        session.add(KeptHabit(**msgspec.structs.asdict(correction), made_by=by, correction_id=row.id))
    if alias := _alias_in(correction):
        kind, name, _ = alias
        known, saved = sources.roster_of(session, source, fight), community_roster(session)
        # The sheet that it names may have been saved only after the fight.
        late = None if rosters.find_entry(known, kind, name) else rosters.find_entry(saved, kind, name)
        roster = rosters.with_entry(known, kind, late) if late else known
        kept = rosters.with_alias(saved, *alias, known=known) if remember else saved
        if remember:
            set_community_roster(session, kept)
        changes = _Changes(_change(saved, kept, kind), _change(known, roster, kind))
        row.roster_changes = msgspec.json.encode(changes).decode()
    sources.replay(service, session, source, fight, roster=roster)


def undo(
    service: Service, session: Session, source: Source, fight: StoredFight | None, row: StoredCorrection
) -> None:
    roster = None
    if alias := _alias_in(row.correction):
        known, saved = sources.roster_of(session, source, fight), community_roster(session)
        changes = msgspec.json.decode(row.roster_changes, type=_Changes) if row.roster_changes else None
        # Release 1.0.0 kept no record, and its corrections remembered their alias unless told not to.
        if changes is None or changes.saved.after != Roster():
            # A replay with today's sheets may since have brought the alias to the fight's roster.
            known, saved = (_without_alias(one, *alias) for one in (known, saved))
        if changes:
            known = _reverted(known, changes.judged_with, alias)
            saved = _reverted(saved, changes.saved, alias)
        roster = known
        set_community_roster(session, saved)
    session.execute(delete(KeptHabit).filter_by(correction_id=row.id))
    session.delete(row)
    session.flush()
    sources.replay(service, session, source, fight, roster=roster)


def _alias_in(correction: Correction) -> tuple[str, str, str] | None:
    """The kind of entry, its name, and the other name that the correction gives it."""
    if isinstance(correction, SameCharacter):
        return "characters", correction.character, correction.name
    if isinstance(correction, TagMeans):
        return "jutsu", correction.jutsu, correction.tag
    return None


def _change(before: Roster, after: Roster, kind: str) -> _Change:
    def only_in(roster: Roster, other: Roster) -> Roster:
        theirs = rosters.entries(other, kind)
        return replace(
            Roster(), **{kind: tuple(one for one in rosters.entries(roster, kind) if one not in theirs)}
        )

    return _Change(only_in(before, after), only_in(after, before))


def _without_alias(roster: Roster, kind: str, name: str, alias: str) -> Roster:
    entry = rosters.find_entry(roster, kind, name)
    kept = (
        rosters.lacking_alias(one, alias) if one is entry else one for one in rosters.entries(roster, kind)
    )
    return replace(roster, **{kind: tuple(kept)})


def _reverted(roster: Roster, change: _Change, alias: tuple[str, str, str]) -> Roster:
    """An entry that somebody has edited since stays as they left it."""
    kind, _, spelt = alias
    before = {one.name: one for one in rosters.entries(change.before, kind)}
    untouched = [rosters.lacking_alias(one, spelt) for one in rosters.entries(change.after, kind)]
    owners = {one.owner for one in roster.characters}
    entries = []
    for entry in rosters.entries(roster, kind):
        if rosters.lacking_alias(entry, spelt) not in untouched:
            entries.append(entry)
        elif entry.name in before or entry.name in owners:
            entries.append(before.get(entry.name, entry))
    return replace(roster, **{kind: tuple(entries)})
