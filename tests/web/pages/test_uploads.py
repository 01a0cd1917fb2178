from io import BytesIO

import pytest
from sqlalchemy import func, select

from ingest.store.base import Base
from ingest.store.jobs import FAILED, Job
from ingest.store.sources import LOG
from tests.waiting import settle
from web.pages.uploads import SAMPLE

LOG_TEXT = (SAMPLE / "fight.txt").read_text("utf-8")
PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(range(256))


def file(data, name):
    return BytesIO(data if isinstance(data, bytes) else data.encode()), name


def path_of_upload(dm):
    """The log's own page, even if a quick worker has led on to its fight."""
    return dm.post("/upload", text=LOG_TEXT).response.history[0].location.partition("?")[0]


def test_a_log_waits_in_the_queue_until_a_worker_comes(dm):
    page = dm.post("/upload", text=LOG_TEXT)
    assert page.text(".page-head .badge") == "Queued"
    assert page.tree.css("[data-waiting]")


def test_an_upload_goes_through_a_real_worker_to_its_report(dm, service):
    roster = file((SAMPLE / "roster.yaml").read_bytes(), "ours.yaml")
    dm.post("/upload", log=file(LOG_TEXT, "night.txt"), roster=roster)
    settle(service)
    report = dm.get(dm.get("/").attribute(".fight-list .whole", "href"))
    assert "Suzume Enjouji" in report.text("h1")
    assert "Too much bonus in all" in report.texts(".finding.violation h3")


def test_the_sample_shows_every_level(dm, service):
    dm.post("/sample")
    settle(service)
    report = dm.post("/sample")
    assert report.text(".banner h2") == "2 violations, 1 to review, 1 note"
    assert "Benkei Iwakura was knocked out" in report.text(".banner")
    assert len(report.texts(".chart")) == 2


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({}, "Choose a log file"),
        ({"log": (b"", "empty.txt")}, "empty.txt: The log is empty."),
        ({"log": (PICTURE, "shot.png")}, "picture"),
        (
            {"log": (LOG_TEXT, "night.txt"), "roster": ("characters:\n- name: A\n  level: x", "ours.yaml")},
            "Line 3",
        ),
    ],
)
def test_bad_input_gets_one_sentence(dm, sent, cause):
    page = dm.post("/upload", **{field: file(*content) for field, content in sent.items()})
    assert page.status == 400
    assert cause in page.text("[role=alert]")
    assert "No logs yet" in dm.get("/logs").text()


def test_the_form_keeps_what_was_typed(dm):
    typed = {"text": "\nAoi: </textarea>hello", "roster_text": "jutsu:\n- cp: 1", "ruleset": "narutoverse"}
    kept = dm.post("/upload", **typed).fields("#upload")
    assert {field: kept[field] for field in typed} == typed


def test_several_files_are_taken_although_one_is_bad(dm):
    files = [file(LOG_TEXT, "one.txt"), file(PICTURE, "shot.png"), file(LOG_TEXT + "Aoi: bye\n", "two.txt")]
    page = dm.post("/upload", log=files)
    assert page.texts(".whole") == ["one.txt", "two.txt"]
    assert "0 of 2 finished" in page.text()
    assert page.text(".notice.error").startswith("shot.png:")


def test_files_of_one_session_become_one_log(dm, service):
    lines = LOG_TEXT.splitlines(keepends=True)
    halves = [file("".join(lines[20:]), "nwclientLog2.txt"), file("".join(lines[:20]), "nwclientLog1.txt")]
    dm.post("/upload", log=halves, one_session="on")
    settle(service)
    assert len(dm.get("/logs").texts(".whole")) == len(dm.get("/").texts(".whole")) == 1


def test_the_same_log_twice_is_recognised(dm):
    first = dm.post("/upload", log=file(LOG_TEXT, "night.txt"))
    again = dm.post("/upload", log=file(LOG_TEXT, "copy of night.txt"))
    assert again.path == first.path and "uploaded before" in again.text(".notice")
    other_rules = dm.post("/upload", log=file(LOG_TEXT, "night.txt"), ruleset="narutoverse")
    assert other_rules.attribute(".notice a", "href") == first.path


def test_a_log_with_no_fight_says_what_to_do(dm, service):
    path = dm.post("/upload", text="Aoi: Nice weather.\nBunta: It is.").path
    settle(service)
    page = dm.get(path)
    assert page.text(".empty h2") == "No fight in this log"
    assert dm.get(page.attribute(".empty .button", "href")).texts(".words") == ["Nice weather.", "It is."]


def test_a_failed_log_names_the_cause_and_can_be_retried(dm, service):
    path = path_of_upload(dm)
    settle(service)
    with service.db.write() as session:
        job = session.get_one(Job, (LOG, path.rpartition("/")[2]))
        job.state, job.error = FAILED, "Judging took too long."
    page = dm.get(path)
    assert page.text("[role=alert]") == "Judging took too long."
    dm.submit(page, ".empty form")
    settle(service)
    assert dm.get(path).text(".page-head .badge") == "Done"


def test_deleting_a_log_leaves_nothing_of_it(dm, player, service):
    dm.post("/sample")
    settle(service)
    report = dm.post("/sample")
    link = report.attribute("#manage input[readonly]", "value")
    player.submit(player.get(link), ".dispute form", comment="No.")
    dm.submit(report, ".rule-on", verdict="upheld")
    log = dm.get(report.attribute("#manage a[href^='/logs/']", "href"))
    dm.submit(log, "[action$=delete]")
    assert player.get(link).status == 404
    with service.db.read() as session:
        tables = Base.metadata.tables
        left = {name for name in tables if session.scalar(select(func.count()).select_from(tables[name]))}
    assert left == {"users", "settings", "form_posts"}


def test_a_roster_is_drafted_from_a_log(dm, service):
    path = path_of_upload(dm)
    settle(service)
    roster = dm.submit(dm.submit(dm.get(path), "[action$=draft]"), "[action$=save]")
    assert roster.texts(".whole") == ["Benkei Iwakura", "Suzume Enjouji"]
    assert roster.texts(".linked .badge") == ["Draft", "Draft"]
