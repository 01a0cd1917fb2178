import pytest
from sqlalchemy import func, select

from adjudicator.report import Coverage, Ending, Fight, Finding, Quote, Standing, Step
from ingest.store.fights import (
    Combatant,
    FightReport,
    StoredFight,
    StoredFinding,
    fight_by_link,
    fights_of,
    load_fight,
    revoke_link,
)
from ingest.store.saving import save_fights
from ingest.store.sources import Source, delete_source
from tests.ingest.databases import on_both_databases

pytestmark = on_both_databases


def fight(first, last, faults=()):
    """A fight with one action on each line, and a violation on the lines in `faults`."""
    lines = list(range(first, last + 1))
    plain = {"jutsu": [], "free": False, "targets": [], "summary": "", "outcome": None, "damage": None}
    plain |= {"round": 1, "turn": 1, "actor": "Akane", "kind": "attack", "rolls": [], "sure": True}
    fault = {"rule": "hide-limit", "level": "violation", "actor": "Akane", "message": "Hid again."}
    return Fight(
        key=f"m{first}",
        ruleset="elements",
        first_line=first,
        last_line=last,
        combatants=[Standing("Akane", 10, None), Standing("Botan", None, None)],
        order=["Akane", "Botan"],
        next_up=None,
        rounds=1,
        ending=Ending("stopped"),
        findings=[Finding(id=f"f{line}", line=line, evidence=[line], **fault) for line in faults],
        unchecked=[],
        coverage=Coverage(rolls=0, rolls_placed=0, actions=0, actions_placed=0, unplaced=[]),
        trace=[Step(line=line, lines=[line], state=[], **plain) for line in lines],
        transcript=[Quote(f"m{line}", line, "Akane", "talk", "*strikes*") for line in lines],
    )


@pytest.fixture
def db(idle_service):
    with idle_service.db.write() as session:
        session.add(Source(id="night", kind="log", name="A night"))
    return idle_service.db


def save(db, *fights, **how):
    with db.write() as session:
        return [(row.id, row.link_token) for row in save_fights(session, "night", fights, **how)]


def findings(db):
    with db.read() as session:
        return sorted(map(tuple, session.execute(select(StoredFinding.id, StoredFinding.fight_id))))


def test_a_fight_reads_back_as_it_was_judged(db):
    [(_, token)] = save(db, fight(1, 9, faults=[4]))
    with db.read() as session:
        row = fight_by_link(session, token)
        assert load_fight(session, row.id) == fight(1, 9, faults=[4])
    assert (row.title, row.violations, row.reviews) == ("Akane vs Botan", 1, 0)


def test_saving_twice_stores_nothing_twice(db):
    first = save(db, fight(1, 9, faults=[4]), fight(20, 29))
    assert save(db, fight(1, 9, faults=[4]), fight(20, 29)) == first
    assert findings(db) == [("f4", first[0][0])]


def test_a_replay_replaces_the_findings(db):
    [(fight_id, _)] = save(db, fight(1, 9, faults=[4, 5]))
    save(db, fight(1, 9, faults=[5, 6]))
    assert findings(db) == [("f5", fight_id), ("f6", fight_id)]


def test_a_fight_keeps_its_link_when_a_correction_moves_its_start(db):
    assert save(db, fight(1, 9), fight(20, 29)) == save(db, fight(3, 9), fight(18, 29))


def test_a_split_leaves_the_link_with_the_first_half_and_moves_the_findings(db):
    [whole] = save(db, fight(1, 9, faults=[8]))
    first, second = save(db, fight(1, 4), fight(5, 9, faults=[8]))
    assert first == whole != second
    assert findings(db) == [("f8", second[0])]


def test_a_link_never_passes_to_an_unrelated_fight(db):
    [(_, token)] = save(db, fight(1, 9))
    assert save(db, fight(20, 29))[0][1] != token
    with db.read() as session:
        assert fight_by_link(session, token) is None


def test_a_fight_that_a_correction_removed_comes_back_with_its_link(db):
    before = save(db, fight(1, 9, faults=[4]))
    save(db)
    with db.read() as session:
        assert fights_of(session, "night") == []
    assert findings(db) == []
    assert save(db, fight(1, 9, faults=[4])) == before
    assert findings(db) == [("f4", before[0][0])]


def test_a_revoked_link_stays_revoked_after_a_replay(db):
    [(fight_id, _)] = save(db, fight(1, 9))
    with db.write() as session:
        revoke_link(session.get(StoredFight, fight_id))
    assert save(db, fight(1, 12)) == [(fight_id, None)]


def test_a_window_leaves_earlier_fights_alone(db):
    old, running = save(db, fight(1, 9), fight(20, 22))
    assert save(db, fight(21, 29), replacing=[running[0]]) == [running]
    with db.read() as session:
        assert [row.id for row in fights_of(session, "night")] == [old[0], running[0]]


def test_deleting_a_source_deletes_all_that_came_from_it(db):
    save(db, fight(1, 9, faults=[4]))
    with db.write() as session:
        delete_source(session, "night")
        for table in (StoredFight, FightReport, Combatant, StoredFinding):
            assert session.scalar(select(func.count()).select_from(table)) == 0
