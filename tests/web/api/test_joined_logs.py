"""An upload that holds a known fight shares its link, and still gets the report on what was sent."""

from io import BytesIO

import msgspec
import pytest

from adjudicator.judge import judge
from adjudicator.rosters.loading import load_roster
from parser.reading import read_logs
from tests.ingest.databases import on_both_databases
from tests.waiting import settle
from tests.web.pages.test_copies import CASE, CLIENT_LOG
from tests.web.pages.test_corrections import LINES, ROSTER

EARLY, PLAIN = "\n".join(LINES[:30]), "\n".join(LINES[3:])
KENTA, RAIDEN, THEIR_ROSTER = (
    (CASE / name).read_text("utf-8") for name in ("kenta.txt", "raiden.txt", "roster.yaml")
)


@pytest.fixture
def send(client, auth, service):
    """Gives a function that fetches the upload's answer."""

    def sent(text, roster="", **fields):
        form = {"log": (BytesIO(text.encode()), "a.txt"), "roster": roster, **fields}
        log_id = client.post("/api/v1/logs", data=form, headers=auth).json["id"]
        settle(service)
        return lambda: client.get(f"/api/v1/logs/{log_id}", headers=auth).json

    return sent


def checked(*texts, roster=None):
    report = judge(read_logs([text.encode() for text in texts]), roster and load_roster(roster))
    return msgspec.json.decode(msgspec.json.encode(report))


@on_both_databases
def test_each_upload_keeps_its_own_report_and_they_share_a_link(send):
    first = send(EARLY)
    before = first()
    second = send(CLIENT_LOG, ROSTER)
    assert first() == before | {"joined": second()["joined"]}
    assert (second()["report"], second()["urls"]) == (checked(CLIENT_LOG, roster=ROSTER), before["urls"])
    assert second()["joined"]["report"] == checked(EARLY, CLIENT_LOG, roster=ROSTER)


def test_the_links_follow_the_uploads_own_fights(send):
    night = send(KENTA + CLIENT_LOG)
    assert len(set(night()["urls"])) == 2
    assert send(PLAIN)()["urls"] == night()["urls"][1:]


def test_the_joined_report_convicts_nobody_on_a_changed_die(send):
    send(KENTA, THEIR_ROSTER)
    [fight] = send(RAIDEN, THEIR_ROSTER)()["joined"]["report"]["fights"]
    assert [finding["level"] for finding in fight["findings"]] == ["review"]


def test_an_upload_can_be_kept_apart(send):
    first, apart = send(EARLY), send(CLIENT_LOG, apart="true")
    assert first()["urls"] != apart()["urls"] and "joined" not in first() | apart()
