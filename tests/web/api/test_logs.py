from dataclasses import replace
from io import BytesIO

import pytest
from markupsafe import escape
from sqlalchemy import func, select

from adjudicator.rosters.loading import load_roster
from adjudicator.rulesets.loading import builtin_ruleset, load_ruleset
from ingest.store.community import set_community_roster, set_community_rules
from ingest.store.logs import StoredLog
from tests.ingest.databases import on_both_databases
from tests.ingest.uploads import LOGS, PICTURE, ROSTER, SPAR, report_on
from tests.waiting import settle


def file(data, name="fight.txt"):
    return BytesIO(data), name


@pytest.fixture
def upload(client, auth):
    return lambda **form: client.post(
        "/api/v1/logs", data=form, headers=auth, content_type="multipart/form-data"
    )


@pytest.fixture
def judged(service, client, auth, upload):
    def judged(**form):
        accepted = upload(**form)
        assert accepted.status_code == 202, accepted.text
        settle(service)
        return client.get(f"/api/v1/logs/{accepted.json['id']}", headers=auth).json

    return judged


@on_both_databases
def test_an_upload_is_judged_by_the_worker_and_players_can_read_the_report(app, judged):
    answer = judged(log=file(SPAR))
    assert answer["status"] == "done"
    [fight], [url] = answer["report"]["fights"], answer["urls"]
    [violation] = [finding for finding in fight["findings"] if finding["level"] == "violation"]
    assert (violation["rule"], violation["actor"], violation["line"]) == ("free-action-limit", "Akane", 2)

    page = app.test_client().get(url)
    assert page.status_code == 200
    assert escape(violation["message"]) in page.text


def test_the_report_is_the_engines_whether_the_parts_come_as_files_or_as_text(judged):
    answer = judged(log=file(LOGS[0]), roster=file(ROSTER), ruleset=file(b"narutoverse\n"))
    assert answer["report"] == report_on(LOGS[0], ROSTER, builtin_ruleset("narutoverse"))
    house = "extends: elements\noptions:\n  free_actions: 2\n"
    answer = judged(log=SPAR.decode(), roster=ROSTER.decode(), ruleset=house)
    assert answer["report"] == report_on(SPAR, ROSTER, load_ruleset(house)) != report_on(SPAR, ROSTER)


def test_several_log_parts_are_one_log(judged):
    lines = LOGS[0].splitlines(keepends=True)
    answer = judged(log=[file(b"".join(lines[20:])), file(b"".join(lines[:20]))])
    assert answer["report"] == report_on(LOGS[0])


def test_without_a_roster_or_ruleset_the_communitys_are_used(service, judged):
    with service.db.write() as session:
        set_community_roster(session, load_roster(ROSTER))
        set_community_rules(session, "narutoverse")
    answer = judged(log=file(LOGS[0]), roster="", ruleset=" ")
    assert answer["report"] == report_on(LOGS[0], ROSTER, builtin_ruleset("narutoverse"))


def test_a_log_with_no_fight_is_done_with_no_links(judged):
    answer = judged(log="Akane: Good morning.\nBotan: Is it?\n")
    assert (answer["status"], answer["report"]["fights"], answer["urls"]) == ("done", [], [])


def test_a_large_bad_log_fails_visibly_with_the_cause(judged):
    answer = judged(log=file(SPAR + b"Akane: " + b"a" * 600_000))
    assert (answer["status"], answer["report"]) == ("failed", None)
    assert "line 10 is longer than" in answer["error"]


class TestWithoutAWorker:
    @pytest.fixture
    def service(self, idle_service):
        return idle_service

    def test_an_accepted_log_is_queued_and_the_service_is_not_healthy(self, client, auth, upload):
        log_id = upload(log=file(SPAR)).json["id"]
        answer = client.get(f"/api/v1/logs/{log_id}", headers=auth)
        assert answer.json == {"status": "queued", "report": None, "urls": []}
        health = client.get("/healthz")
        assert (health.status_code, health.json) == (503, {"error": "No worker is running."})

    def test_the_same_upload_twice_is_one_log_unless_its_rules_differ(self, upload):
        first = upload(log=file(SPAR)).json
        assert upload(log=file(SPAR, "again.txt")).json == {"id": first["id"], "duplicate": True}
        assert upload(log=file(SPAR), ruleset="narutoverse").json["id"] != first["id"]

    def test_a_pasted_log_may_be_large(self, upload):
        assert upload(log=SPAR.decode() * 4000).status_code == 202

    @pytest.mark.parametrize(
        ("form", "cause"),
        [
            ({"roster": "dms: [Sora]"}, 'field named "log"'),
            ({"log": b""}, "The log is empty."),
            ({"log": " \n"}, "The log is empty."),
            ({"log": PICTURE}, "a picture"),
            ({"log": PICTURE * 2000}, "a picture"),
            ({"log": SPAR, "roster": PICTURE}, "roster"),
            ({"log": SPAR, "roster": b""}, "empty"),
            ({"log": SPAR, "roster": "characters:\n  - name: Akane\n    level: high\n"}, "ine 3"),
            ({"log": SPAR, "ruleset": "chess"}, "not a ruleset"),
            ({"log": SPAR, "ruleset": ["elements", "narutoverse"]}, "one ruleset"),
        ],
    )
    def test_bad_input_is_refused_at_once_with_its_cause(self, service, upload, form, cause):
        answer = upload(
            **{name: file(sent) if isinstance(sent, bytes) else sent for name, sent in form.items()}
        )
        assert answer.status_code == 400
        assert cause in answer.json["error"]
        with service.db.read() as session:
            assert session.scalar(select(func.count()).select_from(StoredLog)) == 0

    def test_a_ruleset_is_never_read_from_the_servers_disk(self, upload, tmp_path):
        (tmp_path / "house.yaml").write_text("extends: elements\n", encoding="utf-8")
        assert upload(log=file(SPAR), ruleset=str(tmp_path / "house.yaml")).status_code == 400

    def test_an_upload_over_the_limit_is_refused(self, service, upload):
        service.config = replace(service.config, max_upload_mb=1)
        answer = upload(log=file(SPAR * 4000))
        assert (answer.status_code, answer.json) == (413, {"error": "The upload is larger than 1 MB."})

    @pytest.mark.parametrize("header", ["", "Bearer", "Bearer df_wrong", "Bearer é", "Basic RE06cHc="])
    def test_every_call_needs_a_token(self, client, upload, header):
        headers = {"Authorization": header}
        for answer in (
            client.get(f"/api/v1/logs/{upload(log=file(SPAR)).json['id']}", headers=headers),
            client.post("/api/v1/logs", data={"log": file(SPAR)}, headers=headers),
        ):
            assert (answer.status_code, answer.headers["WWW-Authenticate"]) == (401, "Bearer")
            assert "token" in answer.json["error"]

    def test_an_unknown_log_is_not_found(self, client, auth):
        answer = client.get("/api/v1/logs/%00nothing", headers=auth)
        assert (answer.status_code, answer.json) == (404, {"error": "There is no log with this id."})
