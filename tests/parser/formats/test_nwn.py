import pytest

from parser.formats.nwn import LineReader
from parser.reading import attach_rolls, read_log, read_logs

ROLL = "Dexterity Check, Roll 1d20: 14 + Modifier: 3 = Total: 17"


def window(body, stamp="Sat Apr 03 11:52:31"):
    return f"[CHAT WINDOW TEXT] [{stamp}] {body}"


def read(*lines):
    return read_log("\r\n".join(lines).encode("latin-1"))


def said(*lines):
    return [(m.speaker, m.channel, m.text) for m in read(*lines).messages]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Ren: hello: there", ("Ren", "talk", "hello: there")),
        (" Ren  Aburai : [Party] hi", ("Ren Aburai", "party", "hi")),
        ("Ren : hi", ("Ren", "talk", "hi")),
        ('~Ren~, "the Bold": [Whisper] hi', ('~Ren~, "the Bold"', "whisper", "hi")),
        ("Ren: the Bold: [Shout] hi", ("Ren: the Bold", "shout", "hi")),
        ("Ren: [DM] help", ("Ren", "dm", "help")),
        ("Ren: [Iron Knee]", ("Ren", "talk", "[Iron Knee]")),
        ("Ren: *bows* asks: [DM] please", ("Ren", "talk", "*bows* asks: [DM] please")),
        ("Ren: wait\x85 now", ("Ren", "talk", "wait… now")),
        ("<c\xfe>\x01>Ren</c>: <c\x01\x85\r>hi", ("Ren", "talk", "hi")),
        ("Ren: <czzz>grey</c>", ("Ren", "talk", "grey")),
        ("Ren: *swipes* <claw>", ("Ren", "talk", "*swipes* <claw>")),
        ("Your Grace: kneel", ("Your Grace", "talk", "kneel")),
    ],
)
def test_speech(body, expected):
    assert said(window(body)) == [expected]


@pytest.mark.parametrize(
    "body",
    [
        "Acquired Item: Rope",
        "Experience Points Gained:  40",
        "Ren has joined the party.",
        "Ren : Initiative Roll : 19 : (11 + 8 = 19)",
        "Ren attacks Wolf : *hit* : (5 + 28 = 33)",
        "Sneak Attack : Ren attacks Wolf : *miss* : (1 + 9 = 10)",
        "Ren damages Wolf: 6 (6 Physical)",
        "Ren : Will Save vs. Fear : *success* : (9 + 9 = 18 vs. DC: 12)",
        "Ren : Healed 9 hit points.",
    ],
)
def test_the_games_own_text_is_nobodys_speech_or_roll(body):
    (message,) = read(window(body)).messages
    assert (message.speaker, message.channel, message.text, message.rolls) == (None, "system", body, ())


def test_a_colour_byte_may_be_a_line_feed():
    log = read(window("Ren: <c\x01\n\x01>hi</c> all"), window("Kaito: yo"))
    assert [(m.line, m.text) for m in log.messages] == [(1, "hi all"), (3, "yo")]


def test_copies_are_paired_so_identical_rolls_survive():
    pair = window(f"Ren: {ROLL}"), f"[ren_1] Ren: [Talk] {ROLL} "
    messages = read(*pair, *pair).messages
    assert [(m.line, m.account, m.rolls[0].total) for m in messages] == [(1, "ren_1", 17), (3, "ren_1", 17)]


def test_the_copy_of_a_long_message_is_dropped_whole():
    assert said(window("Ren: one"), "two", "[r] Ren: [Talk] one", "two ") == [("Ren", "talk", "one\ntwo")]


def test_a_new_line_after_a_copy_is_not_lost():
    assert said(window("Ren: one"), "[r] Ren: [Talk] one", "two") == [("Ren", "talk", "one\ntwo")]


def test_echoes_are_dropped():
    lines = window("Ren: hi"), "[r] Ren: [Talk] hi", window("[Talk] Ren hi"), window("Ren: hi")
    assert said(*lines) == [("Ren", "talk", "hi")] * 2


def test_a_log_of_only_the_unprefixed_form():
    log = read("[r] Ren: [Talk] hi ", "[r] Ren: [Talk] hi ", "Kaito: [Party]  yo ")
    assert log.format == "nwn"
    assert [(m.speaker, m.channel, m.time) for m in log.messages] == [
        *[("Ren", "talk", None)] * 2,
        ("Kaito", "party", None),
    ]


@pytest.mark.parametrize("proof", [window("Ren: the Bold: [Party] yo"), "[r] Ren: the Bold: [Talk] hi"])
def test_a_name_with_a_colon_is_learnt_from_a_tagged_line(proof):
    assert said(window("Ren: the Bold: hi"), proof)[0] == ("Ren: the Bold", "talk", "hi")


@pytest.mark.parametrize(
    "bodies",
    [
        (f"Ren: {ROLL}", f"Ren: [DM] {ROLL}"),
        (f"Ren: {ROLL}", f"Ren : {ROLL}"),
        (f"Ren: [DM] {ROLL}", f"Ren: {ROLL}"),
        (f"Ren : {ROLL}", f"Ren : [DM] {ROLL}"),
    ],
)
@pytest.mark.parametrize("times", [1, 2])
def test_a_dm_client_shows_each_roll_twice(bodies, times):
    assert said(*map(window, bodies * times)) == [("Ren", "talk", ROLL)] * times


def test_a_dm_duplicate_with_copies_of_both():
    lines = (
        window(f"Ren: {ROLL}"),
        f"[r] Ren: [Talk] {ROLL}",
        window(f"Ren: [DM] {ROLL}"),
        f"[r] Ren: [DM] {ROLL}",
    )
    assert said(*lines, *lines) == [("Ren", "talk", ROLL)] * 2


def test_the_same_roll_twice_is_two_rolls():
    assert len(said(window(f"Ren : {ROLL}"), window(f"Ren : {ROLL}"))) == 2
    assert len(said(window(f"Ren: {ROLL}"), window(f"Ren: [DM] {ROLL}", "Sat Apr 03 11:53:31"))) == 2


@pytest.mark.parametrize("body", [ROLL, "Roll 2d6: 1 + 2 = Total: 3", "[?] Hide Check = D20: 4 = 4 [?]"])
def test_a_private_roll_has_no_speaker(body):
    (message,) = read(window(body)).messages
    assert (message.speaker, message.rolls[0].roller) == (None, None)


@pytest.mark.parametrize(
    "lines",
    [
        (window("Ren: [Tell] secret"), "secret too"),
        (window("Ren : [TELL] secret"), "[r] Ren: [Tell]  secret", "secret too"),
        (window("Ren: [Tell] secret"), window("[Tell] Ren secret"), "secret too"),
        (window("[Tell] To Ren: secret"),),
        (window("Ren: *the* Bold: [Tell] secret"),),
        (window("Ren: the Bold [Tell]: secret"),),
        (window(f"Ren: [Tell] {ROLL} secret"),),
    ],
)
def test_a_tell_keeps_no_text(lines):
    log = read(*lines)
    assert [(m.channel, m.text, m.rolls) for m in log.messages] == [("tell", "", ())]
    assert "secret" not in repr(log)


def test_a_tells_key_says_nothing_about_its_text():
    assert read(window("Ren: [Tell] yes")) == read(window("Ren: [Tell] no"))


@pytest.mark.parametrize(
    "noise",
    ["nwsync: ready", "Error: 40964", "*** ValidateGFFResource sent by user.", "Joining 192.0.2.7:5121"],
)
def test_engine_noise_is_counted_and_kept_out_of_messages(noise):
    log = read(window("Ren: hi"), noise, "more of it", window("Ren: bye"))
    assert [m.text for m in log.messages] == ["hi", "bye"]
    assert [unread.line for unread in log.unread] == [2, 3]


def test_a_heading_that_is_never_copied_is_the_servers():
    chat = [window("Ren: hi"), "[r] Ren: [Talk] hi"] * 6
    assert (None, "system", "Weather: rain") in said(*chat, window("Weather: rain"), *chat)


@pytest.mark.parametrize(
    ("first", "second", "seconds"),
    [
        ("Sat Apr 03 23:59:59", "Sun Apr  4 00:00:01", 2),
        ("Wed Dec 31 23:59:59", "Thu Jan  1 00:00:01", 2),
        ("Sat Feb 28 23:59:59", "Sun Mar  1 00:00:01", 2),
        ("Wed Feb 28 23:59:59", "Fri Mar  1 00:00:01", 86_402),
        ("Sun Oct 25 02:59:59", "Sun Oct 25 02:00:01", 2),
        ("Sun Oct 25 02:00:05", "Sun Oct 25 02:00:01", 0),
    ],
)
def test_the_clock_never_runs_backwards(first, second, seconds):
    early, late = read(window("Ren: a", first), window("Ren: b", second)).messages
    assert late.time - early.time == seconds


def test_rolled_over_files_are_ordered_by_their_content():
    old = window("Ren: one", "Wed Dec 31 23:59:00").encode()
    new = f"[r] Ren: [Talk] one\n{window('Ren: two', 'Thu Jan  1 00:01:00')}\n".encode()
    log = read_logs([new, b"", old, new])
    assert [(m.line, m.text) for m in log.messages] == [(1, "one"), (3, "two")]


def test_files_that_begin_in_the_same_second_keep_their_order():
    late = window("Ren: three", "Sat Apr 03 12:00:00").encode()
    log = read_logs([late, window("Ren: one").encode(), window("Ren: two").encode()])
    assert [m.text for m in log.messages] == ["one", "two", "three"]


def test_following_a_file_gives_what_reading_it_gives():
    lines = [
        window("Ren: one"),
        "two",
        window(f"Ren: {ROLL}"),
        f"[r] Ren: [Talk] {ROLL}",
        window("Kaito: ok"),
    ]
    reader, messages = LineReader(), []
    for line in lines:
        reader.feed(line + "\r\n")
        messages += reader.take()
    assert attach_rolls(messages + reader.take(finished=True)) == read(*lines).messages


def test_rotator_archive():
    time = "<span class='timestamp'>[22:21]</span>"
    log = read_log(
        f"<html><head><style>.tells {{}}</style></head><h4>Log</h4>{time} You are rested.<br />"
        f"{time}<span class='actors'> Ren: </span><span class='emotes'>*cuts*</span> <Moon Step>\nagain<br />"
        f"{time}<span class='actors'> Ren</span><span class='party'> [Party]: 3 > 2</span><br />"
        f"{time}<span class='actors'> Ren</span><span class='tells'> [Tell]: secret\nsecret</span></html>"
    )
    assert [(m.line, m.speaker, m.channel, m.text) for m in log.messages] == [
        (1, None, "system", "You are rested."),
        (2, "Ren", "talk", "*cuts* <Moon Step>\nagain"),
        (3, "Ren", "party", "3 > 2"),
        (4, "Ren", "tell", ""),
    ]
