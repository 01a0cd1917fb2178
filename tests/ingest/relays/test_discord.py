import threading
import time
from contextlib import contextmanager, suppress
from functools import partial
from types import SimpleNamespace

import pytest

from ingest.relays import discord_sessions
from ingest.relays.discord_bot import follow_discord
from ingest.relays.sources import bot_id, discord_relay
from parser.errors import InputError
from tests.ingest.relays.discord_stand_in import (
    ARENA,
    AVRAE,
    BOT,
    GUILD,
    KAITO,
    PRIVATE_THREAD,
    REN,
    TAVERN,
    THREAD,
    TOKEN,
    user,
)
from tests.ingest.relays.running import drain, in_background
from tests.waiting import wait_for


@pytest.fixture
def relay(discord, spool):
    @contextmanager
    def running(*channels):
        with in_background(partial(follow_discord, TOKEN, channels or [ARENA], spool)) as said:
            wait_for(lambda: said)
            yield said

    return running


@pytest.fixture
def forwarded(discord, spool):
    def up_to_now():
        """Events keep their order, so once one more message is through, all before it are."""
        last, events = discord.post(REN, "that is all"), []
        wait_for(lambda: events.extend(drain(spool)) or any(event["id"] == last for event in events))
        return [event for event in events if event["id"] != last]

    return up_to_now


def brief(events):
    return [(event["type"], event.get("author"), event.get("text")) for event in events]


def test_messages_edits_and_deletes(discord, relay, forwarded):
    with relay() as said:
        first = discord.post(KAITO, "*lunges* [Ember Lance]")
        discord.post(REN, "no counter", type=19, message_reference={"message_id": first, "channel_id": ARENA})
        discord.edit(first, content="*lunges* [Cinder Rain]")
        discord.delete(first)
        events = forwarded()
    assert said == ["Listening to #arena."]
    assert brief(events) == [
        ("created", "Kaito Mizuno", "*lunges* [Ember Lance]"),
        ("created", "Ren", "no counter"),
        ("updated", "Kaito Mizuno", "*lunges* [Cinder Rain]"),
        ("deleted", None, None),
    ]
    assert [events[0]["id"], events[1]["reply_to"], events[2]["id"], events[3]["id"]] == [first] * 4
    assert (events[0]["account"], events[0]["seq"], "edited_at" in events[2]) == (
        "kaito_92",
        int(first),
        True,
    )
    assert discord.identified[0]["intents"] == 1 | 1 << 9 | 1 << 15


def test_only_chosen_channels_and_their_public_threads(discord, relay, forwarded):
    places = {ARENA: "arena", TAVERN: "tavern", THREAD: "thread", PRIVATE_THREAD: "private"}
    for place, name in places.items():
        discord.post(REN, f"earlier in {name}", place)
    with relay():
        for place, name in places.items():
            discord.post(REN, name, place)
        assert [event["text"] for event in forwarded()] == [
            "earlier in arena",
            "earlier in thread",
            "arena",
            "thread",
        ]


def test_bots_embeds_and_proxy_characters(discord, relay, forwarded):
    sheet = {
        "type": "rich",
        "title": "Kaito makes a Wisdom check!",
        "fields": [{"name": "Roll", "value": "9"}],
    }
    command = {"id": "1", "type": 2, "user": KAITO, "authorizing_integration_owners": {}}
    with relay():
        discord.post(AVRAE, f"<@{KAITO['id']}> :game_die:", mentions=[KAITO], embeds=[sheet])
        discord.post(
            AVRAE, "1d20 (4)", type=20, webhook_id="5", application_id="5", interaction_metadata=command
        )
        for name in ("Sayo", "Goro", "Dicefight"):
            discord.post(
                user(9, name, bot=True), "*bows*", webhook_id=user(9, name)["id"], application_id="6"
            )
        discord.post(REN, "", type=6)
        discord.edit(discord.post(REN, "a link"), embeds=[{"type": "link", "title": "A preview"}])
        roll, slash, sayo, goro, *link = forwarded()
    assert roll["text"] == "@Kaito Mizuno :game_die:\nKaito makes a Wisdom check!\nRoll\n9"
    assert (roll["bot"], slash["asked_by"], slash.get("proxy")) == (True, "Kaito Mizuno", None)
    assert [(one["author"], one["proxy"], one.get("bot")) for one in (sayo, goro)] == [
        ("Sayo", True, None),
        ("Goro", True, None),
    ]
    assert [event["text"] for event in link] == ["a link", "a link"]


def test_previews_quotes_and_forwards_are_not_the_authors_words(discord, relay, forwarded):
    sayo = user(9, "Sayo", bot=True)
    proxy = {"webhook_id": sayo["id"], "application_id": "6"}
    link = "https://example.com/post"
    preview = {"type": "rich", "url": link, "description": "[Iron Knee]"}
    quote = {"type": "rich", "author": {"name": "Avrae ↩️"}, "description": "**Reply to:** 1d20 (4) = `4`"}
    with relay():
        roll = discord.messages[discord.post(AVRAE, "1d20 (4) = `4`")]
        discord.post(REN, link, embeds=[preview])
        discord.post(sayo, link, embeds=[preview], **proxy)
        discord.post(sayo, "*bows*", embeds=[quote], **proxy)
        origin = {"type": 1, "message_id": roll["id"], "channel_id": roll["channel_id"]}
        discord.post(REN, "", message_reference=origin, message_snapshots=[{"message": roll}])
        events = forwarded()[1:]
    assert [(event.get("text", ""), event.get("reply_to")) for event in events] == [
        (text, None) for text in (link, link, "*bows*", "")
    ]


def test_it_catches_up_after_a_disconnect(discord, relay, forwarded):
    with relay() as said:
        _, edited, gone = (discord.post(KAITO, text) for text in ("kept", "to be edited", "to be deleted"))
        forwarded()
        discord.drop()
        discord.edit(edited, content="edited")
        discord.delete(gone)
        missed = [f"missed {number}" for number in range(120)]
        for text in missed:
            discord.post(KAITO, text)
        discord.online = True
        wait_for(lambda: len(discord.identified) == 2 and said[-1].startswith("Listening"))
        events = forwarded()
    assert (events[0]["type"], events[0]["id"]) == ("deleted", gone)
    assert (events[1]["id"], events[1]["text"], "edited_at" in events[1]) == (edited, "edited", True)
    assert brief(events[2:]) == [("created", "Kaito Mizuno", text) for text in missed]


@pytest.mark.parametrize("may_read_history", [True, False])
def test_a_restart_repeats_nothing_and_invents_no_deletion(discord, relay, forwarded, may_read_history):
    with relay():
        discord.post(KAITO, "before")
        forwarded()
    discord.post(KAITO, "while it was off")
    discord.may_read_history = may_read_history
    with relay():
        assert [event["text"] for event in forwarded()] == ["while it was off"] * may_read_history


def test_a_bot_that_is_invited_after_it_started_reads_back_the_hour(discord, relay, forwarded):
    discord.invited = False
    discord.post(KAITO, "before the invitation")
    with relay() as said:
        assert "invite it to the server" in said[-1]
        discord.invite()
        wait_for(lambda: said[-1] == "Listening to #arena.")
        assert [event["text"] for event in forwarded()] == ["before the invitation"]


def test_it_stops_saying_listening_once_the_channel_or_the_gateway_has_gone(discord, relay):
    with relay() as said:
        discord.remove_channel(ARENA)
        wait_for(lambda: "has no channel" in said[-1])
        discord.drop()
        wait_for(lambda: "connection to Discord is lost" in said[-1])
        discord.online = True


@pytest.mark.parametrize("is_listening", [True, False], ids=["seen", "while it was off"])
def test_a_purge_is_never_put_down_to_the_players(discord, relay, forwarded, is_listening):
    with relay():
        first, second, own, _ = (discord.post(KAITO, text) for text in "abcd")
        discord.delete(own)
        if is_listening:
            discord.purge([first, second])
        assert [event["id"] for event in forwarded() if event["type"] == "deleted"] == [own]
    if not is_listening:
        discord.purge([first, second])
    for _ in range(2):
        with relay():
            assert forwarded() == []


def test_what_was_said_while_a_dm_had_it_off_is_not_read(discord, spool, relay, forwarded):
    with relay():
        forwarded()
    discord.post(KAITO, "in private")
    time.sleep(0.01)
    with in_background(partial(follow_discord, TOKEN, [ARENA], spool, since=time.time())) as said:
        wait_for(lambda: said)
        assert forwarded() == []


def test_a_message_that_is_laid_out_in_components_keeps_its_words(discord, relay, forwarded):
    button = {"type": 2, "style": 1, "label": "Reroll", "custom_id": "again"}
    section = {"type": 9, "components": [{"type": 10, "content": "1d20 (4) = `4`"}], "accessory": button}
    container = {"type": 17, "components": [{"type": 10, "content": "Ren rolls"}, {"type": 14}, section]}
    with relay():
        discord.post(AVRAE, "", flags=1 << 15, components=[container])
        assert [event["text"] for event in forwarded()] == ["Ren rolls\n1d20 (4) = `4`"]


def test_a_pluralkit_reply_is_one_message_with_its_original(discord, relay, forwarded, chat):
    sayo = user(9, "Sayo", bot=True)
    with relay():
        asked = discord.post(REN, "*lunges* [Ember Lance]")
        jump = f"https://discord.com/channels/{GUILD}/{ARENA}/{asked}"
        quote = {
            "author": {"name": "Ren\u2004↩️"},
            "description": f"**[Reply to:]({jump})** *lunges* [Ember Lance]",
        }
        typed = discord.post(
            KAITO, "s: *ducks*", type=19, message_reference={"message_id": asked, "channel_id": ARENA}
        )
        discord.post(
            sayo, "*ducks*", embeds=[{"type": "rich", **quote}], webhook_id=sayo["id"], application_id="6"
        )
        discord.delete(typed)
        events = [{"type": f"message.{event.pop('type')}", "data": event} for event in forwarded()]
    assert chat.say(*events).judged().log.messages == 2


def test_a_lasting_fault_never_uses_up_the_days_sessions(discord, spool, monkeypatch):
    def broken(*_):
        raise ValueError("a message that cannot be read")

    monkeypatch.setattr("ingest.relays.discord_bot.Translator.events", broken)
    monkeypatch.setattr("ingest.relays.discord_bot.LONGEST_WAIT_SECONDS", 0)
    monkeypatch.setattr(discord_sessions, "FREE_SESSIONS", 3)
    discord.post(KAITO, "poison")
    for _restart in range(2):
        with in_background(partial(follow_discord, TOKEN, [ARENA], spool)) as said:
            wait_for(lambda said=said: said and "every five minutes" in said[-1])
    assert len(discord.identified) == 3


def test_sessions_stay_far_below_discords_limit_for_a_day(spool, monkeypatch):
    sessions, begun = discord_sessions.Sessions(spool), 0
    for second in range(0, 86_400, 20):
        monkeypatch.setattr(discord_sessions, "time", SimpleNamespace(time=lambda now=second: now))
        with suppress(discord_sessions.TooSoonError):
            sessions.begin()
            begun += 1
    assert 200 < begun < 400


@pytest.mark.parametrize(("code", "cause"), [(4004, "token"), (4013, "code 4013")])
def test_it_does_not_come_back_when_discord_says_not_to(discord, spool, code, cause):
    discord.closes_with = code
    with pytest.raises(InputError, match=cause):
        follow_discord(TOKEN, [ARENA], spool, threading.Event(), print)
    assert len(discord.identified) == 1


def test_an_unknown_channel_is_named(relay):
    with relay(ARENA, 123456789012345678) as said:
        assert said == ["Listening to #arena. Discord has no channel 123456789012345678: copy its ID again."]


def test_a_wrong_token_is_named(discord, spool):
    with pytest.raises(InputError, match="refused the bot's token"):
        follow_discord("wrong", [ARENA], spool, threading.Event(), print)


def test_a_missing_intent_is_named(discord, spool):
    discord.content_intent = False
    with pytest.raises(InputError, match="Message Content Intent"):
        follow_discord(TOKEN, [ARENA], spool, threading.Event(), print)


def test_channels_as_people_copy_them():
    typed = f"https://discord.com/channels/{GUILD}/{ARENA}, {TAVERN} <#{THREAD}> {ARENA}"
    settings = discord_relay(f" Bot {TOKEN} ", typed)
    assert (settings.token, settings.channels) == (TOKEN, [ARENA, TAVERN, THREAD])
    assert (bot_id(TOKEN), bot_id("x.y.z")) == (str(BOT), None)
    with pytest.raises(InputError, match="Copy Link"):
        discord_relay(TOKEN, "#arena")
