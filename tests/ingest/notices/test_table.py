"""The scoreboard, and the answers to `!status` and `!cap`."""

import pytest

from adjudicator.corrections import JustTalk
from ingest.live import channels, questions
from ingest.store.fights import fights_of
from ingest.store.sources import add_correction
from tests.fights import judge, only_fight
from tests.ingest.live.by_hand import OPENING, ROUND, SWITCH, YIELD, two_duels
from tests.ingest.live.chat import created, scripted, updated
from tests.ingest.notices.webhook import URL

HIT = """
    Akane: *thrusts a palm of wind at Botan* [Gale Palm]
    Botan: *dodges*
    Akane: <wis 15+10>
    Botan: <dex 5+8>
    Akane: <2d6 3+4>
"""


@pytest.fixture
def chat(new_chat, discord):
    return new_chat(notify_url=URL)


@pytest.fixture
def ask(chat, discord):
    numbers = iter(range(100, 200))

    def ask(text, author="Akane", **more):
        chat.catch_up()
        discord.hears()
        chat.say(created(next(numbers), author, text, **more)).catch_up()
        return [content for _, content in discord.hears()]

    return ask


def test_a_fight_has_one_scoreboard_which_is_edited_to_its_end(new_chat, discord):
    chat, heard = new_chat(notify_url=URL, scoreboard=True), []
    for event in scripted(OPENING + ROUND + HIT + f"    {YIELD}"):
        chat.say(event).catch_up()
        heard += [call for call in discord.hears() if call[1].startswith("📋")]
    methods, boards = zip(*heard, strict=True)
    assert methods == ("POST", *["PATCH"] * (len(heard) - 1))
    assert "Round 1. Turn: **Botan**.\n" in boards[0]
    assert any("Round 2. Turn: **Akane**, then Botan." in board for board in boards)
    botan = chat.judged().fights[0].combatants[1]
    assert f"**Botan**: {botan.hp} HP, {botan.cp} CP" in boards[-1]
    assert "Botan won. Akane gave up in round 2." in boards[-1]


def test_hp_stays_known_while_an_attack_is_rolled_and_a_new_round_shows_before_its_first_move(chat, ask):
    events = scripted(OPENING + ROUND + HIT)
    chat.say(*events[:5])
    assert "only just beginning" in ask("!status")[0]
    chat.say(*events[5:10])
    (between,) = ask("!status")
    assert "Round 2. Turn: **Akane**.\n" in between
    hp = between.partition("**Botan**: ")[2].partition(",")[0]
    assert hp != "HP unknown"
    for event in events[10:-1]:
        chat.say(event)
        assert f"**Botan**: {hp}," in ask("!status", "Passer-by")[0]


def test_a_deleted_scoreboard_is_posted_again_and_a_finished_fight_gets_none(new_chat, discord):
    chat = new_chat(notify_url=URL, scoreboard=True)
    chat.say(*scripted(f"{OPENING}{ROUND}    {YIELD}")).catch_up()
    assert [content[0] for _, content in discord.hears()] == ["🏁"]
    chat.say(*scripted(OPENING + ROUND, 20)).catch_up()
    discord.hears()
    discord.trouble = [(404, {"code": 10008})]
    chat.say(*scripted(ROUND, 30)).catch_up()
    assert [method for method, _ in discord.hears()] == ["PATCH", "POST"]


def test_what_is_unknown_is_shown_as_unknown(new_chat, discord):
    new_chat(notify_url=URL, scoreboard=True, roster="dms: []").say(*scripted(OPENING + ROUND)).catch_up()
    assert "**Akane**: HP unknown, CP unknown" in discord.hears()[0][1]


def test_status_gives_the_askers_own_fight_and_anybody_else_all(chat, ask):
    assert "No fight is under way" in ask("!status")[0]
    chat.say(*two_duels())
    (own,), (every,) = ask("((!STATUS))", "Daiki"), ask("[Party] !status", "Passer-by")
    assert ("Chie vs Daiki" in own, "Akane" in own) == (True, False)
    assert ("Chie vs Daiki" in every, "Akane vs Botan" in every) == (True, True)


def test_cap_gives_the_very_limits_that_the_rules_hold_a_player_to(ask):
    def limit(words, rule):
        findings = only_fight(judge(OPENING + words)).findings
        return next(one.arithmetic.limit for one in findings if one.rule == rule)

    damage = limit(HIT + "    Akane: //7 + 60 passives = 67 damage", "damage-bonus-cap")
    total = limit(HIT.replace("Botan: <dex", "Akane: //25 + 30 = 55\n    Botan: <dex"), "total-bonus-cap")
    least = limit(HIT.replace("[Gale Palm]", "[Gale Palm] ((paid 0 cp))"), "cp-cost")
    (answer,) = ask("!cap [gale palm]")
    assert "Caps for Akane: Gale Palm" in answer
    for words in (f"+{total} in all", f"Bonus damage: at most +{damage}.", f"Least cost: {least} CP"):
        assert words in answer


def test_cap_guesses_nothing_and_repeats_no_account_or_typed_words(ask):
    (stranger,), (unlisted,) = ask("!cap Gale Palm", "kaito_92"), ask("!cap @everyone me@example.com")
    assert ("the roster lacks your level" in stranger, "kaito" in stranger) == (True, False)
    assert ("Least cost: unknown" in unlisted, "example" in unlisted) == (True, False)


def test_an_account_is_answered_for_the_character_that_it_plays(chat, ask):
    chat.say(created(1, "Akane", "*bows*", account="kaito_92", proxy=True))
    assert "Caps for Akane" in ask("!cap Gale Palm", "kaito_92")[0]


@pytest.mark.parametrize(
    "more",
    [{"channel": "whisper"}, {"channel": "tell"}, {"channel": "dm"}, {"bot": True}, {"read_back": True}],
)
def test_a_private_stale_or_bots_question_gets_no_answer(ask, more):
    assert ask("!cap Gale Palm", **more) == []


def test_questions_are_rationed_for_each_asker_and_for_the_channel(ask):
    assert sum(len(ask("!status")) for _ in range(10)) == questions.MOST_FROM_ONE
    others = sum(len(ask("!status", f"Guest {number}")) for number in range(20))
    assert others == questions.MOST_FROM_ALL - questions.MOST_FROM_ONE


def test_an_answer_waits_neither_for_a_pause_nor_behind_notices(chat, discord, monkeypatch):
    monkeypatch.setattr("ingest.live.inbox.SETTLE_SECONDS", 600)
    asking = created(12, "Akane", "!status")
    chat.say(*scripted(SWITCH), asking, asking).catch_up()
    assert [content[0] for _, content in discord.hears()] == ["📋"]


def test_a_question_is_never_play_but_play_cannot_be_edited_into_one(chat):
    asking = ROUND.replace("Botan: *dodges*", "Akane: !cap Great Cyclone\n    Botan: *dodges*")
    fight = only_fight(chat.say(*scripted(OPENING + asking)).goes_quiet().judged())
    assert (fight.findings, [quote for quote in fight.transcript if "!cap" in quote.text]) == ([], [])
    assert only_fight(judge(OPENING + asking)).findings == []
    assert "m3" in [quote.key for quote in only_fight(chat.say(updated(3, "!status")).judged()).transcript]


def test_a_dms_correction_strikes_a_notice_out_at_once(chat, discord, idle_service):
    chat.say(*scripted(SWITCH)).catch_up()
    discord.hears()
    with idle_service.db.write() as session:
        add_correction(session, chat.id, JustTalk("m5"), "DM")
        channels.replay_fight(idle_service, session, fights_of(session, chat.id)[0])
    chat.catch_up()
    assert "withdrawn" in discord.hears()[0][1]


def test_the_scoreboard_does_not_name_a_jutsu_that_was_only_whispered(new_chat, discord):
    chat = new_chat(notify_url=URL, scoreboard=True)
    whispered = "    Akane: [Whisper] *wraps herself in flame* [Blazing Aura]\n    Botan: //I pass\n"
    for event in scripted(OPENING + ROUND + whispered + ROUND):
        chat.say(event).catch_up()
    chat.say(created(99, "Botan", "!status")).catch_up()
    heard = [content for _, content in discord.hears()]
    assert "Secret jutsu 1" in heard[-1] and any("Secret jutsu 1" in content for content in heard[:-1])
    assert not any("Blazing" in content for content in heard)
