import json
import re
import shutil
import sqlite3
from contextlib import closing

import msgspec
import pytest
from markupsafe import escape
from sqlalchemy import select, text

from ingest.backup import restore
from ingest.duties import JOB_KINDS, PERIODIC
from ingest.intake import replay_log
from ingest.jobs.worker import Worker
from ingest.service import Service
from ingest.store.community import community_roster
from ingest.store.database import DATABASE_FILE, connect
from ingest.store.logs import StoredLog
from ingest.store.sources import StoredCorrection
from tests.ingest.databases import on_both_databases
from tests.releases.community import send
from tests.releases.freeze import FOLDER, VERSION, freeze
from tests.waiting import settle, wait_for
from web.app import create_app


@pytest.fixture(params=sorted(FOLDER.glob("*.sqlite3")), ids=lambda path: path.stem)
def frozen(request):
    return request.param


@pytest.fixture
def record(frozen):
    return json.loads(frozen.with_suffix(".json").read_text(encoding="utf-8"))


@pytest.fixture
def service(config, frozen):
    """With no worker. SQLite opens the file where it lies, and PostgreSQL is restored from it."""
    with closing(connect(config)) as db:
        if db.is_sqlite:
            shutil.copyfile(frozen, config.home / DATABASE_FILE)
        else:
            restore(db, frozen, config.home)
    with Service(config) as service:
        yield service


@pytest.fixture
def api(service, record):
    client = create_app(service).test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {record['token']}"
    return client


def as_then(now, then):
    """`now`, without the fields that later releases have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_then(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def rows_of(frozen, query):
    with closing(sqlite3.connect(f"{frozen.as_uri()}?immutable=1", uri=True)) as db:
        return [value for (value,) in db.execute(query)]


def row_counts(frozen):
    tables = rows_of(frozen, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: rows_of(frozen, f"SELECT count(*) FROM {name}")[0] for name in tables}


def wrongly_shown(record, path, page):
    """The words that the page lacks, and those that it should have kept back."""
    lacking = [said for said in record["pages"].get(path, []) if escape(said) not in page.text]
    return lacking + [said for said in record.get("hidden", {}).get(path, []) if escape(said) in page.text]


def test_this_release_is_frozen():
    assert (FOLDER / f"{VERSION}.sqlite3").exists()


def test_freezing_fills_every_table_of_today(tmp_path):
    freeze(target := tmp_path / "today.sqlite3")
    assert [name for name, rows in row_counts(target).items() if not rows] == []


def test_the_frozen_database_has_a_row_in_every_table(frozen):
    assert [name for name, rows in row_counts(frozen).items() if not rows] == []


@on_both_databases
def test_no_row_is_lost_and_the_roster_and_corrections_read_back(service, frozen):
    then = row_counts(frozen)
    [roster] = map(json.loads, rows_of(frozen, "SELECT value FROM settings WHERE name = 'roster'"))
    corrections = list(map(json.loads, rows_of(frozen, "SELECT body FROM corrections ORDER BY id")))
    with service.db.read() as session:
        assert {name: session.scalar(text(f"SELECT count(*) FROM {name}")) for name in then} == then
        rows = session.scalars(select(StoredCorrection).order_by(StoredCorrection.id))
        now = msgspec.json.encode([community_roster(session), [row.correction for row in rows]])
    assert as_then(json.loads(now), [roster, corrections]) == [roster, corrections]


@on_both_databases
def test_every_report_and_link_reads_back(api, record):
    for path, then in record["answers"].items():
        now = api.get(path).json
        if record["channel"]["id"] in path:
            then["status"] = "queued"  # a message was left waiting
        assert as_then(now, then) == then
        assert all(api.get(url).status_code == 200 for url in then["urls"] if url)


@pytest.mark.parametrize("form", ["", "/report.html", "/report.json", "/report.md", "/report.bbcode"])
def test_every_stored_report_opens_in_every_form(api, record, form):
    urls = [url for then in record["answers"].values() for url in then["urls"] if url]
    assert {api.get(url + form).status_code for url in urls} == {200}


@on_both_databases
def test_the_dm_signs_in_and_finds_their_work(client, record):
    token = re.search(r'name="csrf_token" value="([^"]+)"', client.get("/sign-in").text)[1]
    assert client.post("/sign-in", data=record["sign_in"] | {"csrf_token": token}).status_code == 302
    record["pages"][f"/channels/{record['channel']['id']}"] = ["Arena"]
    for path in record["pages"]:
        page = client.get(path)
        assert (page.status_code, wrongly_shown(record, path, page)) == (200, []), path


@on_both_databases
def test_waiting_work_is_done_and_replays_keep_their_links(service, api, record):
    channel = f"/api/v1/channels/{record['channel']['id']}"
    with Worker(service, JOB_KINDS, PERIODIC):
        with service.db.write() as session:
            for log_id in session.scalars(select(StoredLog.id)).all():
                if log_id != record["queued_log"]:
                    replay_log(service, session, log_id)
        send(api, record["channel"], record["messages"], "Akane", "You too.")
        settle(service)
        wait_for(lambda: api.get(channel).json["status"] == "done")
    assert api.get(f"/api/v1/logs/{record['queued_log']}").json["report"]["fights"]
    assert api.get(channel).json["report"]["log"]["messages"] == record["messages"] + 1
    for path, then in record["answers"].items():
        now = api.get(path).json
        assert (now["status"], now["urls"]) == (then["status"], then["urls"])
    # A ruling and a dispute are shown only while their finding keeps its id.
    for path in record["pages"]:
        if path.startswith("/f/"):
            assert wrongly_shown(record, path, api.get(path)) == [], path
