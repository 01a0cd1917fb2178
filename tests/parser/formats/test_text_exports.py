"""DiscordChatExporter's text in any locale, order and age, and text copied from its HTML."""

import re
import subprocess
import sys
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path

import pytest
from babel.dates import format_date, format_datetime, format_time, get_date_format

from adjudicator.judge import judge
from parser.reading import read_log

RULE = "=" * 62
MOMENTS = [datetime(2025, 10, 31, 11, 58) + timedelta(minutes=minutes) for minutes in (0, 3, 130, 750)]
LOCALES = "ar_EG bg cs da de el en_GB es et fi fr_CA he hi hr hu id it ja ko lt lv ms nb nl pl pt_BR ro ru sk"
LOCALES += " sl sq sr_Latn sv th tr uk vi zh zh_Hant"


def export(*posts, count=None):
    body = "".join(f"[{date}] {name}\n{text}\n\n\n" for date, name, text in posts)
    banner = f"{RULE}\nGuild: G\nChannel: C\n{RULE}\n\n"
    return f"{banner}{body}{RULE}\nExported {count or len(posts)} message(s)\n{RULE}\n"


def minutes(dates):
    messages = read_log(export(*((date, "ren", "hi") for date in dates))).messages
    return [(later.time - earlier.time) / 60 for earlier, later in pairwise(messages)]


@pytest.mark.parametrize("locale", LOCALES.split())
def test_dates_in_any_locale(locale):
    # .NET writes the year in full.
    date = re.sub("y+", "yyyy", get_date_format("short", locale).pattern)
    short = [f"{format_date(m, date, locale)} {format_time(m, 'short', locale=locale)}" for m in MOMENTS]
    assert minutes(short) == [3, 127, 620]
    assert minutes([format_datetime(m, "dd-MMM-yy hh:mm a", locale=locale) for m in MOMENTS]) == [3, 127, 620]


def test_a_twelve_hour_clock_with_no_marker_runs_on_past_noon():
    assert minutes(["03-Okt-22 11:58 ", "03-Okt-22 12:01 ", "03-Okt-22 01:00 "]) == [3, 59]


def test_dates_in_an_unknown_language_still_head_messages():
    assert minutes(["03-Qqq-22 20:01", "03-Qqq-22 20:05"]) == [4]


def test_english_dates_load_no_locale_data():
    program = "import sys; from parser.reading import read_log as r; r(sys.stdin.read()); print(*sys.modules)"
    log = export(("6/3/2025 8:01 PM", "ren", "hi"))
    loaded = subprocess.check_output([sys.executable, "-c", program], input=log, text=True).split()
    assert "parser.formats.locales" in loaded
    assert "babel" not in loaded


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("quoted", ["6/2/2025 7:00 PM", "6/3/2025 8:02 PM"])
def test_a_pasted_header_begins_a_quote(order, quoted):
    texts = ["one", f"you said\n\n[{quoted}] mai\nrolled 3 + 1 = 4\n\nso there", "three", "four"]
    posts = [(f"6/3/2025 8:0{n} PM", "ren", text) for n, text in enumerate(texts, 1)]
    messages = read_log(export(*posts[::order])).messages
    assert [(m.speaker, m.text[:3], m.rolls) for m in messages] == [("ren", t[:3], ()) for t in texts]
    assert messages[1].text.endswith("\n> rolled 3 + 1 = 4\n\nso there")


def test_a_clock_put_back_loses_no_message():
    assert minutes(["26.10.2025 02:50", "26.10.2025 02:59", "26.10.2025 02:01", "26.10.2025 02:05"])[2] == 4


def test_a_fight_exported_newest_first_is_told_oldest_first_with_the_files_lines():
    text = (Path(__file__).parents[3] / "fixtures/cases/logs/reverse.txt").read_text(encoding="utf-8")
    (fight,) = judge(read_log(text)).fights
    assert fight.transcript[0].text == "((init 12))"
    assert (fight.first_line, fight.last_line) == (6, text.split("\n").index("((init 12))"))


@pytest.mark.parametrize("header", ["{}\n{}", "{} {}", "{}{}"])
@pytest.mark.parametrize("date", ["6/3/2025 8:0{} PM", "03.06.2025 20:0{}", "2025. 6. 3. 오후 8:0{}"])
def test_text_copied_from_the_html(header, date):
    ren, mai = header.format("Ren", date.format(1)), header.format("Mai", date.format(3))
    log = read_log(f"Vale\nPlay / ring\n{ren}\ncuts\n20:02\nagain\n{mai}\now\nExported 3 message(s)\n")
    assert [(m.speaker, m.text) for m in log.messages] == [("Ren", "cuts"), ("Ren", "again"), ("Mai", "ow")]


def test_an_export_with_hardly_any_text_says_why():
    posts = [("6/3/2025 8:01 PM", "ren", text) for text in ["@Exporter hi", *[""] * 10]]
    unread = read_log(export(*posts)).unread
    assert len(unread) == 10
    assert "Message Content intent" in unread[0].reason


def test_an_export_from_the_weeks_when_none_had_a_count_is_not_cut_off():
    whole = export(("26-Dec-19 08:59 AM", "ren#1111", "hi"))
    assert [m.text for m in read_log(whole.rsplit(RULE, 2)[0]).messages] == ["hi"]
