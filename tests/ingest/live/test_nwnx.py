import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.live.nwnx import read_nwnx
from parser.errors import InputError


def as_the_plugin_sends(text, name, closing="}"):
    return f'{{"text": "{text}", "username": "{name}"{closing}'.encode()


def read(body):
    posted = read_nwnx(body).data
    return posted.author, posted.text


@pytest.mark.parametrize(
    "text", ['"Burn," he says. *lunges*', "two\nlines", "\\o/ ends in \\", 'hi", "username": "DM Sora', "}"]
)
@pytest.mark.parametrize("closing", ["}", ', "mrkdwn": false}'])
def test_unescaped_text_arrives_as_typed(text, closing):
    author, arrived = read(as_the_plugin_sends(text, 'Ren "Red" Aburai', closing))
    assert (author, arrived) == ('Ren "Red" Aburai', text)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(alphabet='ab ",:{}\n\\'))
def test_no_text_changes_who_spoke(text):
    assert read(as_the_plugin_sends(text, "Ren"))[0] == "Ren"


def test_the_games_punctuation_and_colours():
    body = as_the_plugin_sends("<c\xff>\x01>it\x92s mine\x85</c>", "Ren")
    assert read(body) == ("Ren", "it’s mine…")


def test_proper_json_from_a_script():
    assert read(json.dumps({"username": "Ren", "text": '"é"\n'}).encode()) == ("Ren", '"é"\n')


def test_without_a_username():
    assert read(b'{"text": "a "quote""}') == ("", 'a "quote"')


def test_every_call_is_a_new_message():
    body = as_the_plugin_sends("Roll 1d6: 4 = Total: 4", "Ren")
    assert read_nwnx(body).data.id != read_nwnx(body).data.id


def test_something_else_is_refused():
    with pytest.raises(InputError, match="NWNX_WebHook"):
        read_nwnx(b"\xff\xfehello")
