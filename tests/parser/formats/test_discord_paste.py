import pytest

from parser.reading import read_log


def said(text):
    log = read_log(text)
    assert log.format == "discord-paste"
    return [(m.line, m.speaker, m.text) for m in log.messages]


@pytest.mark.parametrize(
    "header",
    [
        "Ren — Today at 5:45 PM",
        "Ren — Yesterday at 17:45",
        "Ren — 5:45\u202fPM",
        "Ren — 17:45",
        "Ren — 6/3/25, 5:45 PM",
        "Ren — 20/02/2026 17:45",
        "Ren — 20.02.2026, 17:45",
        "Ren — 2026-02-20 5:45 p.m.",
        "Ren — heute um 17:45 Uhr",
        "Ren — Aujourd’hui à 17:45",
        "Ren — hoy a las 17:45",
        "Ren - Today at 5:45 PM",
        "RenToday at 5:45 PM",
        "Ren\nAPP\n — 5:45 PM",
        "Ren\nBOT\n — 5:45 PM",
        "Ren\nOP\n — 5:45 PM",
        "Ren\n\n — 5:45 PM",
        "RenRole icon, Moderator — 5/9/2026 5:45 PM",
        "Ren\nRole icon, Moderator — 5/9/2026 5:45 PM",
        "Ren [LEAF],  — 5:45 PM",
        "Ren [LEAF], Server Tag: LEAFLEAF — 7/10/26, 5:45 PMFriday, July 10, 2026 at 5:45 PM",
        "Ren — 20/02/2026 17:45Friday, 20 February 2026 at 17:45",
        "Ren — 20.02.2026 17:45Freitag, 20. Februar 2026 um 17:45",
    ],
)
def test_headers(header):
    first, second = read_log(f"{header}\nhello\n{header}\nagain").messages
    assert [(m.speaker, m.text, m.bot) for m in (first, second)] == [
        ("Ren", "hello", False),
        ("Ren", "again", False),
    ]
    assert (first.line, first.time % 86_400, first.time_step) == (1, 17 * 3600 + 45 * 60, 60)


@pytest.mark.parametrize(
    "line",
    [
        "He lunges. — Iron Knee",
        "see you — tomorrow at 5:45 PM",
        "back - 5:45",
        "He waits — 3.50",
        "Reply soon",
    ],
)
def test_chat_that_resembles_a_header(line):
    assert said(f"Ren — 9:05 AM\nhi\n{line}") == [(1, "Ren", f"hi\n{line}")]


@pytest.mark.parametrize(
    "time", ["[9:06 AM]", "[09:06]", "[9:06 AM]Friday, July 10, 2026 at 9:06 AM", "[\n9:06 AM\n]"]
)
def test_a_bare_time_starts_a_message_by_the_same_author(time):
    assert said(f"Ren — 9:05 AM\none\ntwo\n{time}\nthree") == [(1, "Ren", "one\ntwo"), (4, "Ren", "three")]


def test_the_apps_noise_is_left_out():
    text = (
        "Ren — 9:05 AM\nhi (edited)\nImage\n:fire:\n2\nAdd Reaction\nReply\nJuly 11, 2026\nKaito — 9:06 AM\n2"
    )
    assert said(text) == [(1, "Ren", "hi"), (9, "Kaito", "2")]
    assert [m.edited for m in read_log(text).messages] == [True, False]


@pytest.mark.parametrize("name", ["@Ren", "Ren"])
def test_a_reply_quote_becomes_a_link(name):
    first, second, reply = read_log(
        f"Ren — 9:05 AM\nlunges at Kaito [Iron Knee]\nMai — 9:05 AM\nouch\n{name}\nlunges at Kaito…\n"
        "Kaito — 9:06 AM\ndodges"
    ).messages
    assert (second.text, reply.line, reply.text, reply.reply_to) == ("ouch", 7, "dodges", first.key)


def test_a_quote_from_before_the_paste_is_dropped_but_a_ping_is_kept():
    start = "Ren — 9:05 AM\nhi\nMai — 9:05 AM\nhm\n"
    assert said(f"{start}@Sora\nan old post\nRen — 9:06 AM\nok")[1] == (3, "Mai", "hm")
    assert said(f"{start}@Ren\nyour turn\nRen — 9:06 AM\nok")[1] == (3, "Mai", "hm\n@Ren\nyour turn")


def test_unmarked_bot_answers_each_keep_their_roller():
    (message,) = read_log(
        "Avrae\nAPP\n — 9:05 AM\n@Ren  🎲\nResult: 1d20 (3)\nTotal: 3\n"
        "@Kaito  🎲\nResult: 2d20kh1 (4, 9)\nTotal: 9"
    ).messages
    assert message.bot
    assert [(r.roller, [die.kept for die in r.dice]) for r in message.rolls] == [
        ("Ren", [True]),
        ("Kaito", [False, True]),
    ]


def test_rollem_answers_the_quoted_author():
    messages = read_log(
        "Ren — 9:05 AM\n1d20+5 atk\nKaito — 9:05 AM\n1d20+5 def\n@Ren\n1d20+5 atk\n"
        "rollem\nAPP\n — 9:05 AM\n'atk',  19  ⟵ [14] 1d20 + 5\n@Kaito\n1d20+5 def\n"
        "rollem\nAPP\n — 9:05 AM\n'def',  8  ⟵ [3] 1d20 + 5"
    ).messages
    assert [[roll.roller for roll in m.rolls] for m in messages] == [[], [], ["Ren"], ["Kaito"]]
    assert messages[1].text == "1d20+5 def"


@pytest.mark.parametrize(
    "used", ["Ren used /roll", "Ren\n used \n/roll", "Ren\nused\n\nroll", "Ren used\n/roll"]
)
def test_a_slash_command_line_is_not_speech(used):
    text = f"Ren — 9:05 AM\nswings\n{used}\nDice Maiden\nAPP\n — 9:05 AM\n🎲 Ren Request: d20 Roll: [3] = 3"
    assert said(text)[0] == (1, "Ren", "swings")


@pytest.mark.parametrize("badge", ["BOT", "APP", "\nAPP\n", " \nBOT\n "])
def test_compact_mode(badge):
    text = f"[15:17] Ren | Lv 9: swings\nHP: 40\n[15:18] {badge}Dice Maiden: Ren Request: d20 Roll: [3] = 3"
    assert said(text) == [
        (1, "Ren | Lv 9", "swings\nHP: 40"),
        (3, "Dice Maiden", "Ren Request: d20 Roll: [3] = 3"),
    ]


def test_lines_above_the_first_header_are_counted():
    log = read_log("the end of an earlier post\nRen — 9:05 AM\nhi")
    assert [unread.line for unread in log.unread] == [1]


@pytest.mark.parametrize(
    ("stamps", "minutes"),
    [
        (("Yesterday at 9:00 AM", "Today at 9:01 AM"), 1441),
        (("Yesterday at 9:00 AM", "9:01 AM"), 1441),
        (("11:59 PM", "12:01 AM"), 2),
        (("01/02/2026 23:59", "02/02/2026 00:01"), 2),
        (("01/02/2026 23:59", "01/03/2026 00:01"), 2),
    ],
)
def test_days(stamps, minutes):
    early, late = read_log("".join(f"Ren — {stamp}\nhi\n" for stamp in stamps)).messages
    assert late.time - early.time == minutes * 60


def test_a_quote_pasted_below_its_header():
    first, reply = read_log("Ren — 9:05 AM\nlunges\nKaito — 9:06 AM\n@Ren\nlunges\ndodges").messages
    assert (reply.text, reply.reply_to) == ("dodges", first.key)


def test_a_quote_in_compact_mode():
    text = "[9:05 AM] Ren: lunges\n[9:05 AM] Mai: ouch\n@Ren\nlunges\n[9:06 AM] Kaito: dodges"
    assert said(text) == [(1, "Ren", "lunges"), (2, "Mai", "ouch"), (5, "Kaito", "dodges")]


def test_a_bot_that_lost_its_badge():
    (message,) = read_log("Avrae — 9:05 AM\n@Ren  🎲\nResult: 1d20 (3)\nTotal: 3").messages
    assert (message.bot, message.rolls[0].roller, message.rolls[0].source) == (True, "Ren", "bot")


@pytest.mark.parametrize("form", ["{quote}\n{header}\n{answer}", "{header}\n{quote}\n{answer}"])
def test_rollem_when_the_request_was_deleted(form):
    reply = form.format(quote="@Ren\n1d20+5", header="rollem\nAPP\n — 9:05 AM", answer="19 ⟵ [14] 1d20 + 5")
    emote, answer = read_log(f"Ren — 9:05 AM\nlunges\n{reply}").messages
    assert (emote.text, answer.rolls[0].roller) == ("lunges", "Ren")
