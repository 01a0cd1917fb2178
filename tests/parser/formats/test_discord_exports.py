import json

import pytest

from parser.errors import InputError
from parser.formats.discord_json import message_text
from parser.reading import read_log, read_logs
from tests import writers
from tests.writers import FIGHT

REN = {"id": "1", "name": "ren_92", "nickname": "Renny", "isBot": False}
AVRAE = {"id": "2", "name": "Avrae", "discriminator": "6944", "isBot": True}
ROLL = "<@1>  :game_die:\n**Result**: 1d20 (15) + 5\n**Total**: 20"


def proxied(name):
    return {"id": "3", "name": name, "nickname": "Somebody Else", "discriminator": "0000", "isBot": True}


def export(*posts):
    messages = [
        {
            "id": str(n),
            "timestamp": f"2026-03-01T18:04:{n:02}+00:00",
            "author": author,
            "content": text,
            **dict(*more),
        }
        for n, (author, text, *more) in enumerate(posts, 1)
    ]
    return read_log(json.dumps({"messages": messages})).messages


def test_a_raw_mention_names_the_roller():
    command, answer = export((REN, "!r 1d20+5"), (AVRAE, ROLL))
    assert (command.speaker, command.account, command.rolls) == ("Renny", "ren_92", ())
    assert (answer.bot, answer.rolls[0].roller, answer.text[:6]) == (True, "Renny", "@Renny")


def test_a_player_who_imitates_the_bot_has_typed_the_roll():
    (message,) = export((REN, ROLL.replace("<@1>", "@Kaito")))
    assert (message.bot, message.rolls[0].source, message.rolls[0].roller) == (False, "hand", "Renny")


def test_proxied_characters_are_players_and_a_repost_is_one_message():
    messages = export(
        (REN, "r: *draws*"),
        (proxied("Ren"), "*draws*"),
        (proxied("Mai"), "*waits*"),
        (proxied("Ren"), "*cuts*"),
    )
    assert [(m.line, m.speaker, m.account, m.bot) for m in messages] == [
        (2, "Ren", "Renny", False),
        (3, "Mai", None, False),
        (4, "Ren", "Renny", False),
    ]


def test_two_players_may_say_the_same():
    script = [
        writers.Say("Ren", "ooc: good fight, same time next week"),
        writers.Say("Mai", "same time next week"),
    ]
    assert len(read_log(writers.discord_txt(script)).messages) == 2


def test_a_roll_in_an_embed():
    embed = {"title": "Ren Aburai makes a Dexterity check!", "description": "1d20 (15) + 5 = `20`"}
    (message,) = export((AVRAE, "", {"embeds": [embed]}))
    assert (message.rolls[0].roller, message.rolls[0].stat, message.rolls[0].total) == (
        "Ren Aburai",
        "dex",
        20,
    )
    assert message_text("", [embed | {"type": "rich", "color": 1}]) == message.text


@pytest.mark.parametrize("link", [{"reference": {"messageId": "1"}}, {"interaction": {"user": REN}}, {}])
def test_a_bot_that_names_nobody_answers_whoever_asked(link):
    rollem = {"id": "9", "name": "Dice Goblin", "isBot": True}
    answer = export((REN, "1d20+5"), (rollem, "` 19 ` ⟵ [14] 1d20 + 5", link))[1]
    assert (answer.bot, answer.rolls[0].roller, answer.rolls[0].source) == (True, "Renny", "bot")


def test_edits_notices_and_repeated_ids():
    edited, notice = export(
        (REN, "hi", {"timestampEdited": "2026-03-01T18:05:00Z"}),
        (REN, "Pinned a message.", {"type": "ChannelPinnedMessage", "id": "1"}),
    )
    assert (edited.edited, notice.speaker, notice.channel) == (True, None, "system")
    assert edited.key == "1" != notice.key


def test_an_export_made_newest_first():
    data = json.loads(writers.discord_json(FIGHT))
    data["messages"].reverse()
    assert read_log(json.dumps(data)) == read_log(writers.discord_json(FIGHT))


def test_overlapping_exports_are_joined():
    data = json.loads(writers.discord_json(FIGHT))["messages"]
    log = read_logs([json.dumps({"messages": part}).encode() for part in (data[5:], data[:8])])
    assert [m.key for m in log.messages] == [message["id"] for message in data]


def test_files_of_different_formats_that_share_nothing_are_refused():
    with pytest.raises(InputError, match="different formats"):
        read_logs([writers.nwn(FIGHT[:6]).encode(), writers.discord_json(FIGHT[6:]).encode()])


@pytest.mark.parametrize(
    "write", [writers.discord_json, writers.discord_html, writers.discord_txt, writers.discord_csv]
)
def test_a_truncated_export_is_refused(write):
    text = write(FIGHT)
    with pytest.raises(InputError, match="cut off"):
        read_log(text[: text.index("his fists")])


def test_a_text_export_trimmed_between_messages_is_read_with_a_warning():
    text = writers.discord_txt(FIGHT)
    trimmed = text[: text.rindex("\n\n=") + 2]
    log = read_log(trimmed)
    assert [one.text for one in log.messages] == [one.text for one in read_log(text).messages]
    assert ["may be cut off" in one.reason for one in log.unread] == [True]


def test_text_export_blocks():
    log = read_log(
        "[20.02.2026 17:45] ren#1234 (pinned)\nhi\n\n{Attachments}\nhttps://example.com/a.png\n\n"
        "{Reactions}\n🔥 (2)\n\n[20.02.2026 17:46] Avrae#6944\n\n\n{Embed}\nRen makes a Wisdom save!\n"
        "1d20 (4) + 1 = `5`\nhttps://example.com/b.png\n"
    )
    hello, answer = log.messages
    assert (log.format, hello.speaker, hello.text) == ("discord-txt", "ren", "hi")
    assert (answer.line, answer.rolls[0].roller, answer.rolls[0].stat) == (10, "Ren", "wis")


@pytest.mark.parametrize(
    "date", ["2026-02-20T17:45:00.0000000+00:00", "20-Feb-26 05:45 PM", "20/02/2026 17:45"]
)
@pytest.mark.parametrize("mark", ",;\t")
def test_a_csv_that_a_spreadsheet_has_saved(date, mark):
    rows = ["Our spar", "", "AUTHORID|author|Date|Content", "|||", f'1E+17|Ren|{date}|"say ""hi""\nagain"']
    (message,) = read_log("\r\n".join(rows).replace("|", mark)).messages
    assert (message.line, message.speaker, message.text, message.time) == (
        1,
        "Ren",
        'say "hi"\nagain',
        1771609500,
    )


def page(*messages):
    parts = (
        f'<div class="chatlog__message-container" data-message-id="{n}">{m}</div>'
        for n, m in enumerate(messages)
    )
    return read_log(f"<!DOCTYPE html><html><body>{''.join(parts)}</body></html>").messages


def content(html):
    return f'<div class="chatlog__content"><span class="chatlog__markdown-preserve">{html}</span></div>'


def test_html_gives_back_markdown():
    quote = (
        '<div class="chatlog__markdown-quote"><div class="chatlog__markdown-quote-border"></div>'
        '<div class="chatlog__markdown-quote-content">Iron Knee\n4 CP</div></div>'
    )
    (message,) = page(
        '<span class="chatlog__author" title="ren_92">Ren</span>'
        + content(f"<em>a</em> <strong>b</strong> <s>c</s> <code>&lt;d&gt;</code>\n{quote}HP 4")
        + '<span class="chatlog__edited-timestamp">(edited)</span><div class="chatlog__reactions">2</div>'
    )
    assert message.text == "*a* **b** ~~c~~ `<d>`\n> Iron Knee\n> 4 CP\nHP 4"
    assert (message.speaker, message.account, message.edited) == ("Ren", "ren_92", True)


def test_html_replies_and_embeds():
    bot = '<span class="chatlog__author">Avrae</span><span class="chatlog__author-tag">BOT</span>'
    reply = (
        '<div class="chatlog__reply"><div class="chatlog__reply-author">Ren</div>'
        '<span class="chatlog__reply-link" onclick="scrollToMessage(event, \'0\')">!check</span></div>'
    )
    embed = (
        '<div class="chatlog__embed"><div class="chatlog__embed-title">Roll</div>'
        '<div class="chatlog__embed-description">1d20 (4) = <code>4</code></div></div>'
    )
    asked, answer = page('<span class="chatlog__author">Ren</span>' + content("!check"), reply + bot + embed)
    assert (answer.text, answer.reply_to, answer.rolls[0].roller) == (
        "Roll\n1d20 (4) = `4`",
        asked.key,
        "Ren",
    )


def test_json_in_a_code_fence():
    text = writers.discord_json(FIGHT)
    assert read_log(f"Our spar\n```json\n{text}\n```\n") == read_log(text)


def test_a_csv_without_its_content_column():
    with pytest.raises(InputError, match="needs the columns"):
        read_log("AuthorID,Author,Date\n1,Ren,2026-02-20 17:45\n")
