from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone

import pytest
from sqlalchemy import exc, text

from ingest.errors import StorageError
from ingest.store.community import get_setting, put_setting
from ingest.store.database import after_commit
from ingest.store.sources import Source
from tests.ingest.databases import on_both_databases

pytestmark = on_both_databases


@pytest.fixture
def db(idle_service):
    return idle_service.db


def read(db, name):
    with db.read() as session:
        return get_setting(session, name)


def test_a_reader_does_not_wait_for_a_writer(db):
    with db.write() as session, ThreadPoolExecutor() as other:
        put_setting(session, "weather", "rain")
        assert other.submit(read, db, "weather").result(timeout=10) is None
    assert read(db, "weather") == "rain"


def test_a_reader_keeps_one_view_and_holds_up_no_writer(db):
    with db.read() as reading:
        assert get_setting(reading, "weather") is None
        with db.write() as session:
            put_setting(session, "weather", "rain")
        assert get_setting(reading, "weather") is None


def test_a_reader_cannot_write(db):
    with pytest.raises(StorageError, match=r"read-?only"), db.read() as session:
        put_setting(session, "weather", "rain")


def test_a_failed_transaction_stores_nothing_and_calls_nobody(db):
    calls = []
    with pytest.raises(ZeroDivisionError), db.write() as session:
        put_setting(session, "weather", "rain")
        after_commit(session, lambda: calls.append("too soon"))
        raise ZeroDivisionError
    assert (read(db, "weather"), calls) == (None, [])


def test_a_callback_sees_what_was_committed(db):
    calls = []
    with db.write() as session:
        after_commit(session, lambda: calls.append(read(db, "weather")))
        put_setting(session, "weather", "rain")
    assert calls == ["rain"]


def test_a_faulty_statement_is_not_blamed_on_the_storage(db):
    with pytest.raises(exc.DBAPIError), db.read() as session:
        session.execute(text("SELECT * FROM nowhere"))


def test_any_text_and_any_time_zone_can_be_stored(db):
    evening = datetime(2026, 3, 1, 20, tzinfo=timezone(timedelta(hours=9)))
    with db.write() as session:
        session.add(Source(id="a", kind="log", name="風\0'; --\ud83d", created_at=evening))
    with db.read() as session:
        source = session.get(Source, "a")
    assert (source.name, source.created_at) == ("風\ufffd'; --?", evening)
