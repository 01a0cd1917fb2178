"""Anything at all gives a log or one clear sentence."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parser.decoding import decode
from parser.errors import InputError
from parser.limits import MAX_DICE, MAX_LINES, MAX_LOG_BYTES, MAX_MESSAGE_CHARS
from parser.reading import read_log, read_logs
from tests.writers import FIGHT, WRITERS, Say, Throw, discord_html, nwn

seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)
every_writer = pytest.mark.parametrize("write", WRITERS, ids=lambda write: write.__name__)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "picture"),
        (b"%PDF-1.7", "PDF"),
        (b"PK\x03\x04", "zip"),
        (bytes(range(256)), "binary"),
        (b"characters:\n  - name: Ren\n    hp: 4\n", "roster"),
        (b"<html><body>Sign in</body></html>", "web page"),
        (b'{"name": "Ren"}', "not a DiscordChatExporter export"),
        (b'{"messages": []}', "no messages"),
        (b'{"messages": [}', "damaged"),
        (b'{"a":' * 50_000, "nested too deeply"),
        (b"Dear Sora,\nThe weather is fine.\nNote: bring tea.\n", "not look like a chat log"),
        (b"name,hp\nRen,40\n", "not look like a chat log"),
        (b"def f():\n    if x: y\n    else: z\n    return 1\n", "not look like a chat log"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_log(data)


def test_size_limits():
    with pytest.raises(InputError, match="larger than 50 MB"):
        read_logs([b"a" * (MAX_LOG_BYTES // 2 + 1)] * 2)
    with pytest.raises(InputError, match="1,000,000 lines"):
        read_log("Ren: hi" + "\n" * (MAX_LINES + 1))
    with pytest.raises(InputError, match="1,000,000 lines"):
        read_logs([start + b"\n" * (MAX_LINES // 2 + 1) for start in (b"Ren: hi", b"Mai: ho")])


@every_writer
def test_message_limit(write):
    assert len(read_log(write([*FIGHT, Say("Ren", "a" * MAX_MESSAGE_CHARS)])).messages) == len(FIGHT) + 1
    with pytest.raises(InputError, match="longer than 20,000 characters"):
        read_log(write([*FIGHT, Say("Ren", "a" * (MAX_MESSAGE_CHARS + 1))]))


@every_writer
def test_dice_limit(write):
    assert len(read_log(write([Throw("Ren", (2,) * MAX_DICE)])).messages[0].rolls[0].dice) == MAX_DICE
    with pytest.raises(InputError, match="more than 1,000 dice"):
        read_log(write([Throw("Ren", (2,) * (MAX_DICE + 1))]))


@pytest.mark.parametrize(("depth", "cause"), [(200, "levels deep"), (100_000, "5,000 tags")])
def test_html_nesting_limit(depth, cause):
    with pytest.raises(InputError, match=cause):
        read_log(discord_html([Say("Ren", "HERE")]).replace("HERE", "<span>" * depth))


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("Fūton".encode() + b"\nwait\x85", "Fūton\nwait…"),
        (b"<c\xfe\x01\xfe>" + "Fūton".encode(), "<c\xfe\x01\xfe>Fūton"),
        ("Michał miałby wiązkę".encode("cp1250"), "Michał miałby wiązkę"),
        ("¿Qué? señor".encode("cp1252"), "¿Qué? señor"),
        (b"hi\r\n" + bytes(500), "hi\n"),
    ],
)
def test_decoding(data, text):
    assert decode(data) == text


def assert_sound(data):
    with contextlib.suppress(InputError):
        messages = read_log(data).messages
        assert len({message.key for message in messages}) == len(messages)
        assert [m.line for m in messages] == sorted(m.line for m in messages)
        for message in messages:
            stored = json.dumps(
                [message.key, message.speaker, message.text, message.account], ensure_ascii=False
            )
            assert b"\\u0000" not in stored.encode()
            assert message.channel != "tell" or not (message.text or message.rolls)
            assert all(0 <= roll.span[0] < roll.span[1] <= len(message.text) for roll in message.rolls)


@seeded
@given(st.binary() | st.text(st.characters()))
def test_any_input(data):
    assert_sound(data)


@seeded
@given(st.sampled_from([write(FIGHT).encode() for write in WRITERS]), st.data())
def test_any_damage_to_a_good_log(log, data):
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(log)))
        log = log[:start] + data.draw(st.binary(max_size=6)) + log[start + data.draw(st.integers(0, 40)) :]
    assert_sound(log)


PIECES = "1d20|2d6kh1|(|)|[|]|14| |+|-|=|:|,|*|~~|`|\n|Total|Roll|Request| ⟵ |@Ren|((|rolled"
PIECES += "|[Tell]|<c|>|²|9999999999"


@seeded
@given(
    st.lists(st.sampled_from(PIECES.split("|")), max_size=30).map("".join), st.sampled_from(["Ren", "Avrae"])
)
def test_any_jumble_of_dice_text(text, speaker):
    assert_sound(nwn([Say(speaker, text)]))
