import pytest

from parser.reading import read_log


def said(text):
    return [(m.line, m.speaker, m.text) for m in read_log(text).messages]


@pytest.mark.parametrize(
    "form",
    [
        "{}: {}",
        "    {} : {}",
        "<{}> {}",
        "**{}**: {}",
        "**{}:** {}",
        "[b]{}[/b]: {}",
        "> {}: {}",
        "[17:45] {}: {}",
        "(5:45 PM) {}: {}",
        "17:45:09 <{}> {}",
        "2026-02-20 17:45 - {}: {}",
        "[2026-02-20T17:45:00Z] {}: {}",
        "[20 Feb 2026, 17:45] {}: {}",
        "[Feb 20 17:45:00] {}: {}",
        "{} (17:45): {}",
    ],
)
def test_forms(form):
    log = read_log(f"{form.format('Ren Aburai', '*cuts* [Katon: Ember]')}\n{form.format('mai_3', 'ow')}")
    assert [(m.speaker, m.text) for m in log.messages] == [
        ("Ren Aburai", "*cuts* [Katon: Ember]"),
        ("mai_3", "ow"),
    ]
    assert all((m.time is not None) == (":45" in form) for m in log.messages)


@pytest.mark.parametrize(
    "more",
    [
        "and again",
        "HP: 40",
        "Chakra Left: 9",
        "Katon: Ember Lance",
        "Free action: Gale Step",
        "He shouts: run",
        "<Gale Step>",
    ],
)
def test_lines_that_continue_a_message(more):
    assert said(f"Ren: *cuts*\n{more}\nMai: ow") == [(1, "Ren", f"*cuts*\n{more}"), (3, "Mai", "ow")]


@pytest.mark.parametrize("title", ["Ren against Mai", "Spar log: Ren against Mai", "Sora wrote:"])
def test_a_forum_title_is_counted_as_unread(title):
    log = read_log(f'{title}\n\n[quote="Sora"]\nRen: hi\nMai: yo\n[/quote]')
    assert [(m.line, m.text) for m in log.messages] == [(4, "hi"), (5, "yo")]
    assert [unread.line for unread in log.unread] == [1]


def test_an_aside_marked_on_the_name():
    assert [(m.speaker, m.channel) for m in read_log("Ren (OOC): brb").messages] == [("Ren", "party")]


def test_a_known_speaker_needs_no_time():
    assert said("[17:45] Ren: a\n[17:45] Mai: b\nRen: c")[2] == (3, "Ren", "c")


def test_a_rank_in_brackets_is_not_bold():
    assert said("Ren: Iron Knee [B]") == [(1, "Ren", "Iron Knee [B]")]


def test_game_chat_without_its_prefixes():
    log = read_log(
        "Ren: [Party] hi\nMai: [Tell] secret\nsecret\nAcquired Item: Rope\nRen: ok\nMai has left the party."
    )
    assert [(m.speaker, m.channel) for m in log.messages] == [
        ("Ren", "party"),
        ("Mai", "tell"),
        (None, "system"),
        ("Ren", "talk"),
        (None, "system"),
    ]
    assert "secret" not in repr(log)


def test_a_reposted_bot_answer_stays_whole():
    messages = read_log("Ren: *cuts*\nAvrae: @Ren  🎲\nIron Knee: 1d20 (4) + 2\nTotal: 6\nRen: ugh").messages
    assert [[roll.roller for roll in m.rolls] for m in messages] == [[], ["Ren"], []]


@pytest.mark.parametrize(
    "card",
    [
        "Name: Gust\nHand Motions: Ram, Ox\nElement: Wind\nUpkeep: none\nDescription: A gust.",
        "Type: Attack\nRange: Short\nOrigin: Sand",
        "Round 2: begins",
        "Stamina: 40/50",
    ],
)
def test_the_fields_of_a_card_are_no_speakers(card):
    log = f"Ren: *cuts at her*\n{card}\nMai: nice\nMai: *steps back*\n{card}\nRen: ok"
    assert [name for _, name, _ in said(log)] == ["Ren", "Mai", "Mai", "Ren"]


def test_a_card_in_any_language_is_known_by_its_shape():
    card = "Typ: Angriff\nReichweite: kurz\nKosten: 10"
    assert [name for _, name, _ in said(f"Ren: *cuts*\n{card}\nMai: *ducks*\n{card}")] == ["Ren", "Mai"]


def test_whoever_speaks_once_after_a_card_is_a_speaker():
    log = "Ren: *cuts at her*\nType: Attack\nRange: Short\nSora: allowed\nRen: thanks"
    assert [name for _, name, _ in said(log)] == ["Ren", "Sora", "Ren"]
