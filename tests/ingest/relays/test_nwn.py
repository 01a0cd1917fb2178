import os
import random
import time
from datetime import datetime
from functools import partial

import pytest

from ingest.relays import nwn_files
from ingest.relays.nwn import LogFollower, follow_logs
from ingest.relays.nwn_files import log_folder
from parser.errors import InputError
from parser.reading import read_log
from tests.ingest.live.chat import FIGHTS
from tests.ingest.relays.running import drain, in_background
from tests.waiting import wait_for


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "logs").mkdir()
    return tmp_path / "logs"


def line(second, said):
    return f"[CHAT WINDOW TEXT] [Sat Apr 03 11:52:{second:02}] {said}\r\n"


def write(folder, text, number=1, mode="ab"):
    with (folder / f"nwclientLog{number}.txt").open(mode) as file:
        file.write(text if isinstance(text, bytes) else text.encode("cp1252"))


def texts(follower, spool):
    follower.poll()
    follower.poll()
    return [event["text"] for event in drain(spool)]


def test_a_half_written_line_waits_for_its_end(folder, spool):
    follower, whole = LogFollower(folder, spool), line(2, "Ren: it’s mine…")
    write(folder, line(1, "Ren: hello") + whole[:-8])
    assert texts(follower, spool) == ["hello"]
    write(folder, whole[-8:])
    assert texts(follower, spool) == ["it’s mine…"]


def test_a_message_of_several_lines_stays_one_and_a_late_line_is_not_lost(folder, spool):
    follower = LogFollower(folder, spool)
    write(folder, line(1, "Ren: *lunges*"))
    follower.poll()
    write(folder, "[Ember Lance]\r\n")
    follower.poll()
    assert texts(follower, spool) == ["*lunges*\n[Ember Lance]"]
    write(folder, "and laughs\r\n")
    assert texts(follower, spool) == ["and laughs"]


def test_a_tell_is_only_a_marker_even_on_disk(folder, spool, tmp_path):
    follower = LogFollower(folder, spool)
    write(folder, line(1, "Ren : [Tell] s3cret"))
    follower.poll()
    follower.poll()
    write(folder, "s3cret goes on\r\n[ren_92] Ren: [Tell] s3cret\r\n")
    follower.poll()
    follower.poll()
    assert [(e["author"], e["channel"], e["text"]) for e in drain(spool)] == [("Ren", "tell", "")]
    assert not any(b"s3cret" in path.read_bytes() for path in tmp_path.glob("spool*"))


def test_of_the_games_own_lines_only_rolls_are_forwarded(folder, spool):
    write(folder, line(1, "Experience Points Gained:  20") + "nwsync: 203.0.113.9\r\n")
    write(folder, line(2, "Roll 1d6: 4 = Total: 4"))
    assert texts(LogFollower(folder, spool), spool) == ["Roll 1d6: 4 = Total: 4"]


def test_roll_over_with_a_copy_on_the_far_side(folder, spool):
    follower = LogFollower(folder, spool)
    write(folder, line(1, "Ren: one"))
    assert texts(follower, spool) == ["one"]
    write(folder, line(2, "Ren: two"))
    write(folder, "[ren_92] Ren: [Talk] two\r\n" + line(3, "Ren: three"), number=2)
    assert texts(follower, spool) == ["two", "three"]


@pytest.mark.parametrize("after", [["x"], ["new"], ["a much longer first line", "and more"]])
def test_an_overwritten_file_is_read_from_its_start(folder, spool, after):
    follower = LogFollower(folder, spool)
    write(folder, line(1, "Ren: old"))
    assert texts(follower, spool) == ["old"]
    write(folder, "".join(line(2, f"Ren: {text}") for text in after), mode="wb")
    assert texts(follower, spool) == after


def test_files_left_from_an_earlier_session_are_passed_over(folder, spool):
    write(folder, line(1, "Ren: yesterday"), number=2)
    os.utime(folder / "nwclientLog2.txt", (time.time() - 86_400,) * 2)
    write(folder, line(2, "Ren: today"))
    assert texts(LogFollower(folder, spool), spool) == ["today"]


def test_so_are_those_of_another_folder_and_those_copied_in(folder, spool, tmp_path):
    write(folder, line(1, "Ren: today"))
    assert texts(LogFollower(folder, spool), spool) == ["today"]
    follower = None
    for number in (1, 2):
        write(tmp_path, line(number, "Ren: last month"), number)
        os.utime(tmp_path / f"nwclientLog{number}.txt", (time.time() - 30 * 86_400,) * 2)
        follower = follower or LogFollower(tmp_path, spool)
        assert texts(follower, spool) == []
    write(tmp_path, line(3, "Ren: now"))
    assert texts(follower, spool) == ["now"]


def test_what_was_written_while_a_dm_had_it_off_is_not_read(folder, spool):
    write(folder, line(1, "Ren: on"))
    assert texts(LogFollower(folder, spool), spool) == ["on"]
    write(folder, line(5, "Ren: off") + line(50, "Ren: on again"))
    assert texts(LogFollower(folder, spool, since=time.time() - 20), spool) == ["on again"]


def test_after_a_restart_it_reads_back_an_hour_at_most(folder, spool):
    write(folder, line(1, "Ren: a").replace("11:52", "08:00"))
    assert texts(LogFollower(folder, spool), spool) == ["a"]
    write(folder, line(1, "Ren: b").replace("11:52", "09:00") + line(1, "Ren: c").replace(":52", ":30"))
    write(folder, line(1, "Ren: d"))
    assert texts(LogFollower(folder, spool), spool) == ["c", "d"]


def test_what_is_read_back_is_marked_so_that_old_questions_get_no_answer(folder, spool):
    write(folder, line(1, "Ren: !status").replace(":52", ":30") + line(1, "Ren: !status"))
    follower = LogFollower(folder, spool)
    follower.poll()
    follower.poll()
    assert [event.get("read_back") for event in drain(spool)] == [True, None]


def test_it_stops_saying_forwarding_once_the_game_is_silent(folder, spool, monkeypatch):
    write(folder, line(1, "Ren: hello"))
    with in_background(partial(follow_logs, folder, spool)) as said:
        wait_for(lambda: said and said[-1].startswith("Forwarding"))
        monkeypatch.setattr("ingest.relays.nwn.IDLE_SECONDS", 0)
        wait_for(lambda: "is the game running?" in said[-1])


def test_the_logs_own_pauses_and_order_are_kept(folder, spool):
    write(folder, line(1, "Ren: a") + line(41, "Ren: b") + line(41, "Ren: b"))
    follower = LogFollower(folder, spool)
    follower.poll()
    follower.poll()
    events = drain(spool)
    first, second, third = (datetime.fromisoformat(event["sent_at"]).timestamp() for event in events)
    assert (second - first, third - second) == pytest.approx((40, 0), abs=0.01)
    assert [event["seq"] for event in events] == [1, 2, 3]
    assert len({event["id"] for event in events}) == 3


@pytest.mark.parametrize("log", sorted((FIGHTS / "veterans").glob("*.txt")), ids=lambda path: path.stem)
def test_a_log_written_in_scraps_across_restarts_gives_the_uploads_messages(folder, spool, log):
    chance, data = random.Random(log.stem), log.read_bytes()
    follower, position = LogFollower(folder, spool), 0
    while position < len(data):
        size = chance.randint(1, 600)
        write(folder, data[position : position + size])
        position += size
        for _ in range(chance.randint(0, 2)):
            follower.poll()
        if chance.random() < 0.3:
            follower = LogFollower(folder, spool)
    follower.poll()
    follower.poll()
    uploaded = [(m.speaker or "", m.channel, m.text) for m in read_log(data).messages if m.speaker or m.rolls]
    assert [(event["author"], event["channel"], event["text"]) for event in drain(spool)] == uploaded


def test_it_says_how_to_turn_logging_on_until_chat_appears(folder, spool):
    with in_background(partial(follow_logs, folder, spool)) as said:
        wait_for(lambda: said)
        write(folder, line(1, "Ren: hello"))
        wait_for(lambda: len(said) == 2)
    assert "Game Log Chat All" in said[0]
    assert said[1].startswith("Forwarding")


def test_it_does_not_say_so_where_the_game_has_logged_chat(folder, spool):
    write(folder, line(1, "Ren: hello"))
    with in_background(partial(follow_logs, folder, spool, since=time.time() + 60)) as said:
        wait_for(lambda: said)
    assert said[0].endswith("No new chat has been written there yet.")


def test_finding_the_folder(folder, monkeypatch):
    write(folder, "")
    for given in (folder, f'"{folder}"', folder.parent, folder / "nwclientLog1.txt"):
        assert log_folder(str(given)) == folder
    monkeypatch.setattr(nwn_files, "usual_folders", lambda: [folder / "none", folder])
    assert log_folder() == folder
    monkeypatch.setattr(nwn_files, "usual_folders", lambda: [folder / "none"])
    with pytest.raises(InputError, match="say where it is"):
        log_folder()
    with pytest.raises(InputError, match="no folder at"):
        log_folder(str(folder / "none"))
