import json
from itertools import permutations

import pytest
from msgspec.json import encode

from ingest.live.events import read_event, seconds, tidy
from ingest.live.history import heard
from ingest.live.transcript import transcribe
from tests.ingest.live.chat import EVENING, at, created, deleted, updated

NOW = EVENING.timestamp() + 100


def histories(*events):
    """An event may come with its delivery's id, as a pair."""
    known = {}
    for number, sent in enumerate(events):
        body, delivery = sent if isinstance(sent, tuple) else (sent, f"d{number}")
        event = tidy(read_event(json.dumps(body).encode()))
        known[event.data.id] = heard(known.get(event.data.id), event, delivery, NOW)
    return list(known.values())


def messages(*events):
    placed = [
        ((seconds(h.posted.sent_at), 0, n), encode(h)) for n, h in enumerate(histories(*events)) if h.is_known
    ]
    return transcribe(sorted(placed, key=lambda pair: pair[0]), 1).messages


def test_a_repeat_counts_once_and_changes_nothing():
    (message,) = messages(created(1, text="first"), created(1, text="first"), created(1, text="other"))
    assert (message.text, message.earlier, message.edited) == ("first", (), False)


def test_an_edit_keeps_the_earlier_text_and_is_dated_by_the_channels_clock():
    (message,) = messages(created(1, text="a"), updated(1, "b"), updated(1, "b"))
    assert (message.text, message.earlier, message.edited, message.changed_at) == ("b", ("a",), True, NOW)


@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_dated_changes_give_the_same_message_in_any_order(order):
    events = [
        created(1, text="a"),
        updated(1, "b", edited_at=at(20)),
        updated(1, "c", edited_at=at(30)),
        deleted(1),
    ]
    (message,) = messages(*[events[n] for n in order * 2])
    assert (message.speaker, message.earlier, message.text, message.deleted) == (
        "Kaito",
        ("a", "b"),
        "c",
        True,
    )


def test_an_edit_that_outruns_its_message_is_kept_but_not_dated():
    assert messages(updated(1, "b")) == []
    (message,) = messages(updated(1, "b"), created(1, text="a"))
    assert (message.text, message.earlier, message.changed_at) == ("b", ("a",), None)


def test_a_whole_edit_stands_in_for_a_message_that_never_came():
    (message,) = messages(updated(1, "b", author="Ren", sent_at=at(0)))
    assert (message.speaker, message.text, message.earlier, message.edited) == ("Ren", "b", (), True)


def test_a_retried_edit_does_not_undo_a_later_one_but_a_new_edit_does():
    before = [created(1, text="a"), (updated(1, "b"), "x"), (updated(1, "c"), "y")]
    assert messages(*before, (updated(1, "b"), "x"))[0].text == "c"
    assert messages(*before, (updated(1, "b"), "z"))[0].text == "b"


def test_an_update_that_changes_no_word_is_no_edit():
    (message,) = messages(created(1, text="a"), updated(1, "a"))
    assert (message.edited, message.changed_at) == (False, None)


def test_endless_edits_keep_the_first_and_the_last_text():
    (message,) = messages(created(1, text="first"), *[updated(1, str(n)) for n in range(200)])
    assert (message.earlier[0], message.text) == ("first", "199")
    assert len(message.earlier) <= 20


@pytest.mark.parametrize("order", list(permutations(range(2))))
def test_a_tell_keeps_no_text_even_from_an_edit(order):
    events = [created(1, text="[Tell] secret"), updated(1, "secret too")]
    assert "secret" not in repr(histories(*[events[n] for n in order]))


def test_a_leading_tag_names_the_channel():
    said = messages(created(1, text="[Party] +2"), created(2, text="[Ember Lance]"), created(3, "", "Saved."))
    assert [(m.channel, m.text) for m in said] == [
        ("party", "+2"),
        ("talk", "[Ember Lance]"),
        ("system", "Saved."),
    ]


@pytest.mark.parametrize(
    ("typed", "reposted"),
    [
        ("k: *lunges at her with a spear* [Ember Lance]", "*lunges at her with a spear* [Ember Lance]"),
        ("*lunges at her with a spear* [Ember Lance]", "*lunges at her with a spear* [Ember Lance]"),
        ("k: *dodges*", "*dodges*"),
        ("*dodges*", "*dodges*"),
    ],
)
@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_proxys_repost_and_delete_is_one_emote(typed, reposted, order):
    events = [created(1, "kaito_92", typed), created(2, "Kaito", reposted, sent_at=at(16)), deleted(1)]
    (message,) = messages(*[events[n] for n in order])
    assert (message.speaker, message.account, message.text) == ("Kaito", "kaito_92", reposted)
    assert (message.line, message.deleted, message.earlier) == (1, False, ())


def test_deleting_and_typing_something_else_is_no_proxy():
    said = messages(
        created(1, text="*lunges at her with a spear* [Lance]"),
        created(2, text="*lunges at her with a spear*", sent_at=at(17)),
        deleted(1),
    )
    assert [message.deleted for message in said] == [True, False]


def test_a_person_cannot_pass_for_a_dice_bot():
    roll = "@Ren :game_die:\n**Result**: 1d20 (20) + 5\n**Total**: 25"
    bot, person = messages(created(1, "Avrae", roll, bot=True), created(2, "Kaito", roll, bot=False))
    assert (bot.rolls[0].source, person.rolls[0].source) == ("bot", "hand")


def test_a_slash_commands_roll_belongs_to_whoever_asked():
    (message,) = messages(created(1, "Avrae", "**Result**: 1d20 (7)\n**Total**: 7", bot=True, asked_by="Ren"))
    assert message.rolls[0].roller == "Ren"


def test_an_absurd_roll_does_not_stop_the_others_being_read():
    absurd = f"Roll 1500d6: {' + '.join(['1'] * 1500)} = Total: 1500"
    said = messages(created(1, text=absurd), created(2, text="Roll 1d6: 4 = Total: 4"))
    assert [len(message.rolls) for message in said] == [0, 1]
