"""Fights sent message by message, with the chat listening after each."""

import pytest

from parser.reading import read_log
from tests.ingest.live.by_hand import OPENING, ROUND, SWITCH
from tests.ingest.live.chat import FIGHTS, created, events_of, scripted
from tests.ingest.live.test_same_as_upload import settings_for
from tests.ingest.notices.webhook import URL

OVER_THE_CAP = ROUND.replace("Botan: <dex", "Akane: //9 + 12 = 21\n    Botan: <dex")


def told(chat, discord, events):
    return [content for event in events if chat.say(event).catch_up() for _, content in discord.hears()]


@pytest.mark.parametrize("name", ["casual/11.txt", "casual/15.txt", "narutoverse/07.txt", "doubtful/11.txt"])
def test_the_chat_hears_each_violation_once_and_nothing_is_struck_out(new_chat, discord, name):
    log = FIGHTS / name
    chat = new_chat(notify_url=URL, **settings_for(log))
    heard = told(chat, discord, events_of(read_log(log.read_bytes()).messages))
    fights = chat.goes_quiet().judged().fights
    heard += [content for _, content in discord.hears()]
    assert [content for content in heard if "withdrawn" in content] == []
    assert "".join(heard).count("⚠️") == sum(
        one.level == "violation" for fight in fights for one in fight.findings
    )


def test_a_wrong_figure_shows_at_once_but_is_announced_only_after_its_exchange(new_chat, discord):
    chat, events = new_chat(notify_url=URL), scripted(OPENING + OVER_THE_CAP)
    assert told(chat, discord, events[:-1]) == []
    assert [one.rule for one in chat.judged().fights[0].findings] == ["total-bonus-cap"]
    assert ["total-bonus-cap" in content for content in told(chat, discord, events[-1:])] == [True]


def test_a_pause_in_the_middle_of_an_exchange_announces_nothing(new_chat, discord):
    chat = new_chat(notify_url=URL).say(*scripted(OPENING + OVER_THE_CAP)[:6])
    assert chat.goes_quiet().judged().fights[0].findings
    assert discord.hears() == []


def test_what_was_said_after_a_silence_is_not_taken_back_by_later_talk(new_chat, discord):
    switch = SWITCH.removeprefix(OPENING).partition("Botan: *throws")[0]
    chat = new_chat(notify_url=URL).say(*scripted(OPENING + ROUND + switch))
    before = chat.goes_quiet().judged().fights[0].findings
    assert len(discord.hears()) == len(before) == 1
    assert told(chat, discord, [created(30, "Akane", "//back again")]) == []
    assert chat.judged().fights[0].findings == before
