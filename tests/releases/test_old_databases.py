import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from markupsafe import escape
from sqlalchemy import select

from ingest.backup import restore
from ingest.duties import JOB_KINDS, PERIODIC
from ingest.intake import replay_log
from ingest.jobs.worker import Worker
from ingest.service import Service
from ingest.store.database import DATABASE_FILE, connect
from ingest.store.logs import StoredLog
from tests.ingest.databases import on_both_databases
from tests.releases.freeze import FOLDER, send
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


def test_the_frozen_database_has_a_row_in_every_table(frozen):
    with closing(sqlite3.connect(f"{frozen.as_uri()}?immutable=1", uri=True)) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        assert [name for name in tables if not db.execute(f"SELECT 1 FROM {name}").fetchone()] == []


@on_both_databases
def test_every_report_and_link_reads_back(api, record):
    for path, then in record["answers"].items():
        now = api.get(path).json
        if "/channels/" in path:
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
    for path, words in (record["pages"] | {f"/channels/{record['channel']['id']}": ["Arena"]}).items():
        page = client.get(path)
        assert page.status_code == 200, path
        assert [said for said in words if escape(said) not in page.text] == [], path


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
    for path, words in record["pages"].items():
        if path.startswith("/f/"):
            assert [said for said in words if escape(said) not in api.get(path).text] == []
