import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from click.testing import CliRunner
from sqlalchemy import func, select

from adjudicator.corrections import JustTalk
from dicefight.cli import main
from ingest.intake import submit_log
from ingest.service import Service
from ingest.store.jobs import Job
from ingest.store.logs import StoredLog, log_parts
from ingest.store.sources import add_correction, corrections_of
from tests.ingest.databases import on_both_databases

LOG = b"Akane: Good morning.\n"


def backup(config, *arguments):
    settings = {"DICEFIGHT_HOME": str(config.home), "DICEFIGHT_DATABASE_URL": config.database_url}
    return CliRunner().invoke(main, ["backup", *map(str, arguments)], env=settings, catch_exceptions=False)


def refusal(result):
    assert result.exit_code == 1
    [line] = result.stderr.splitlines()
    return line


@pytest.fixture
def elsewhere(config, tmp_path):
    return replace(config, home=tmp_path / "elsewhere", database_url="")


@pytest.fixture
def saved(idle_service, tmp_path):
    submit_log(idle_service, [LOG])
    assert backup(idle_service.config, tmp_path / "saved").exit_code == 0
    return tmp_path / "saved"


@on_both_databases
def test_a_backup_taken_under_load_is_whole_and_holds_all_acknowledged_before_it(
    idle_service, elsewhere, tmp_path
):
    acknowledged, enough = [submit_log(idle_service, [LOG]).id], threading.Event()

    def keep_uploading():
        while not enough.is_set():
            acknowledged.append(submit_log(idle_service, [LOG * (len(acknowledged) + 1)]).id)

    (tmp_path / "backups").mkdir()
    with ThreadPoolExecutor() as uploader:
        uploading = uploader.submit(keep_uploading)
        before = acknowledged.copy()
        try:
            result = backup(idle_service.config, tmp_path / "backups")
        finally:
            enough.set()
    uploading.result()
    [file] = (tmp_path / "backups").iterdir()
    assert result.stdout == f"{file}\n"

    assert backup(elsewhere, "--restore", file).exit_code == 0
    with Service(elsewhere) as restored, restored.db.read() as session:
        logs = session.scalars(select(StoredLog)).all()
        assert set(before) <= {log.id for log in logs}
        assert all(len(log_parts(session, log.id)[0]) == log.size for log in logs)
        assert session.scalar(select(func.count()).select_from(Job)) == len(logs)


@on_both_databases
def test_a_restored_database_goes_on_where_the_backup_ended(config, elsewhere, tmp_path):
    with Service(elsewhere) as original:
        log_id, key = submit_log(original, [LOG]).id, original.secret_key()
        with original.db.write() as session:
            add_correction(session, log_id, JustTalk("first"), by="Sora")
    backup(elsewhere, tmp_path / "saved")
    with Service(config) as started_once:
        started_once.secret_key()

    assert backup(config, "--restore", tmp_path / "saved").exit_code == 0
    with Service(config) as restored:
        assert restored.secret_key() == key
        with restored.db.write() as session:
            add_correction(session, log_id, JustTalk("second"), by="Sora")
            assert corrections_of(session, log_id) == [JustTalk("first"), JustTalk("second")]


def test_nothing_is_ever_overwritten(config, saved):
    before = saved.read_bytes()
    assert "exists already" in refusal(backup(config, saved))
    assert "in use already" in refusal(backup(config, "--restore", saved))
    assert saved.read_bytes() == before


def test_a_backup_needs_data_and_a_place_to_go(config, saved, elsewhere, tmp_path):
    assert "nothing to back up" in refusal(backup(elsewhere, tmp_path / "empty"))
    assert "Cannot write in" in refusal(backup(config, tmp_path / "nowhere" / "saved"))
    assert not (tmp_path / "empty").exists()


def test_only_a_whole_backup_of_a_known_release_is_restored(saved, elsewhere, tmp_path):
    assert "Cannot read" in refusal(backup(elsewhere, "--restore", tmp_path / "missing"))
    for content, cause in [(LOG, "not a Dicefight backup"), (saved.read_bytes()[:20_000], "damaged")]:
        (tmp_path / "bad").write_bytes(content)
        assert cause in refusal(backup(elsewhere, "--restore", tmp_path / "bad"))
    with closing(sqlite3.connect(saved)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in refusal(backup(elsewhere, "--restore", saved))


def test_a_backup_needs_no_new_file_beside_the_database(config, elsewhere, tmp_path):
    with Service(config) as service:
        log_id = submit_log(service, [LOG]).id
    if config.database_url:
        pytest.skip("Only SQLite keeps files there.")
    # SQLite can no more make this file now than on a full disk.
    (config.home / "dicefight.sqlite3-shm").mkdir()
    assert backup(config, tmp_path / "saved").exit_code == 0
    assert backup(elsewhere, "--restore", tmp_path / "saved").exit_code == 0
    with Service(elsewhere) as service, service.db.read() as session:
        assert log_parts(session, log_id) == [LOG]


def test_an_old_sqlite_is_refused_by_name(elsewhere, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "needs 3.35 or newer" in refusal(backup(elsewhere, tmp_path / "saved"))
