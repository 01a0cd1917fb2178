import os
import time

import pytest
from sqlalchemy import select

from ingest import game_log
from ingest.relays.hosting import settings_of
from ingest.store.channels import HostedRelay
from ingest.store.fights import StoredFight
from ingest.store.logs import LogPart
from tests.scripts import nwn_line
from tests.waiting import settle
from web.pages.uploads import SAMPLE

FIGHT = (SAMPLE / "fight.txt").read_bytes().splitlines(keepends=True)
NOISE = b"nwsync: Storage 0 attached\r\nError: 40964\r\n"
CHECK, FOLLOW = "[action$='/game-log/check']", "[action$='/game-log/follow']"


@pytest.fixture
def logs(tmp_path, monkeypatch):
    folder = tmp_path / "Zoë & co" / "logs"
    folder.mkdir(parents=True)
    monkeypatch.setattr(game_log, "usual_folders", lambda: [tmp_path / "none", folder])
    return folder


def write(folder, *files):
    """Each file's number and bytes, in the order that the game wrote them."""
    for age, (number, data) in enumerate(reversed(files)):
        path = folder / f"nwclientLog{number}.txt"
        path.write_bytes(data)
        os.utime(path, (time.time() - 60 * age,) * 2)


def said(seconds):
    return f"{nwn_line(seconds, 'Ren: hello')}\r\n".encode()


def stored(service, what):
    with service.db.read() as session:
        return session.scalars(select(what)).all()


def test_one_click_checks_the_rolled_over_files_as_one_log(dm, service, logs):
    write(logs, (3, said(0)), (1, b"".join(FIGHT[:20])), (2, b"".join(FIGHT[20:])))
    page = dm.get("/upload")
    assert "in 2 files" in page.text("#game-log") and str(logs) in page.text("#game-log")
    log = dm.submit(page, CHECK).path
    settle(service)
    assert b"".join(stored(service, LogPart.data)) == b"".join(FIGHT)
    assert len(stored(service, StoredFight.id)) == 1
    assert "Suzume Enjouji" in dm.get(log).text()
    assert "was uploaded before" in dm.submit(dm.get("/upload"), CHECK).text()


def test_the_offer_says_when_there_is_nothing_new_to_check(dm, logs):
    write(logs, (1, said(0)))
    dm.submit(dm.get("/upload"), CHECK)
    offer = dm.get("/upload").text("#game-log")
    assert "checked already" in offer and "check this log first" not in offer
    write(logs, (1, said(0) + said(60)))
    offer = dm.get("/upload").text("#game-log")
    assert "checked already" not in offer and "check this log first" in offer


def test_a_log_that_has_grown_keeps_its_fight(dm, service, logs):
    fights = []
    for lines in (FIGHT[:30], FIGHT):
        write(logs, (1, b"".join(lines)))
        dm.submit(dm.get("/upload"), CHECK)
        settle(service)
        fights.append(stored(service, StoredFight.id))
    assert fights[0] == fights[1] != []


@pytest.mark.parametrize(
    ("files", "joined"),
    [
        ([(2, said(0)), (3, said(60)), (1, said(90_000))], "1"),
        ([(1, said(0)), (2, b""), (3, b"")], "1"),
        ([(1, NOISE), (2, said(0))], "12"),
        ([(2, said(0)), (3, said(900)), (4, said(1800) + NOISE), (1, said(1830))], "2341"),
        ([(2, said(0)), (3, said(900)), (4, said(1800)), (1, said(90_000))], "1"),
        ([(2, said(0)), (1, b"")], ""),
    ],
    ids=["left over", "unused", "noise first", "come round", "a new start after four", "just started"],
)
def test_only_the_latest_run_of_the_game_is_joined(logs, files, joined):
    write(logs, *files)
    assert "".join(path.stem[-1] for path in game_log.find_game_log().files) == joined


def test_a_line_that_is_half_written_is_left_for_later(dm, idle_service, logs):
    write(logs, (1, b"".join(FIGHT[:7]) + FIGHT[7][:-2]))
    dm.submit(dm.get("/upload"), CHECK)
    assert stored(idle_service, LogPart.data) == [b"".join(FIGHT[:7])]


def test_with_no_chat_it_says_how_to_turn_logging_on(dm, logs):
    write(logs, (1, NOISE))
    page = dm.get("/upload")
    assert "Game Log Chat All" in page.text("#game-log")
    assert page.texts(FOLLOW) and not page.texts(CHECK)
    (logs / "nwclientLog1.txt").unlink()
    logs.rmdir()
    page = dm.get("/upload")
    assert "Game Log Chat All" in page.text("#game-log")
    assert not page.texts(FOLLOW)


def test_a_log_that_was_overwritten_meanwhile_is_explained(dm, logs):
    write(logs, (1, said(0)))
    page = dm.get("/upload")
    write(logs, (1, NOISE))
    assert "overwrites it at each start" in dm.submit(page, CHECK).text(".notice.error")


def test_a_log_that_cannot_be_opened_is_not_called_missing(dm, logs):
    (logs / "nwclientLog1.txt").mkdir()
    assert f"{logs} cannot be read" in dm.get("/upload").text("#game-log")


def test_following_makes_one_channel_and_leaves_out_what_was_checked(dm, idle_service, logs):
    write(logs, (1, said(0)))
    before = time.time()
    dm.submit(dm.get("/upload"), CHECK)
    channel = dm.submit(dm.get("/upload"), FOLLOW).path
    [relay] = stored(idle_service, HostedRelay)
    assert settings_of(relay).folder == str(logs) and settings_of(relay).since >= before
    assert dm.get("/upload").attribute("#game-log a", "href") == channel

    dm.post(f"{channel}/relay/off", kind="nwn")
    assert dm.submit(dm.get("/upload"), FOLLOW).path == dm.post("/game-log/follow").path == channel
    assert stored(idle_service, HostedRelay.is_on) == [True]


def test_a_dm_on_another_computer_is_not_offered_it(dm, idle_service, logs):
    write(logs, (1, said(0)))
    dm.client.environ_base["REMOTE_ADDR"] = "192.0.2.7"
    assert not dm.get("/upload").texts("#game-log")
    assert dm.post("/game-log/check").status == dm.post("/game-log/follow").status == 403
    assert not stored(idle_service, LogPart.data)


def test_nor_is_one_who_comes_through_a_tunnel(dm, logs):
    write(logs, (1, said(0)))
    dm.client.set_cookie("dicefight", dm.client.get_cookie("dicefight").value, domain="dojo.example")
    page = dm.get("/upload", base_url="https://dojo.example")
    assert page.texts("#upload") and not page.texts("#game-log")
