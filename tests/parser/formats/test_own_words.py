"""Previews, quotes and forwards are not the words of whoever's message shows them."""

import pytest

from parser.reading import read_log
from tests.parser.formats.test_discord_exports import AVRAE, REN, content, export, page, proxied

JUMP = "https://discord.com/channels/1/2/3"
LINK = "https://youtu.be/abc"
ROLL = "@Mai 🎲\n**damage**: 2d6 (5, 3)\n**Total**: 8"
SHEET = {"title": "Ren makes a Wisdom check!", "description": "1d20 (4) + 1 = `5`"}
PREVIEW = {
    "url": "https://www.youtube.com/watch?v=abc",
    "title": "[Iron Knee]",
    "description": "1d20 (9) = 9",
}
QUOTES = [
    {"author": {"name": "Avrae\u2004↩️"}, "description": f"**[Reply to:]({JUMP})** {ROLL}"},
    {"author": {"name": "Mai ↩️"}, "description": f"*[(click to see attachment)]({JUMP})*"},
    {"description": f"[Reply to]({JUMP}): {ROLL}"},
    {"author": {"name": "Avrae"}, "description": f"{ROLL}\n[jump]({JUMP})"},
]


def as_json(text, embed):
    return export((proxied("Ren"), text, {"embeds": [embed]}))[0]


def as_txt(text, embed):
    parts = [embed.get("author", {}).get("name"), embed.get("url"), embed.get("title"), embed["description"]]
    return read_log(
        f"[20.02.2026 17:45] Ren#0000\n{text}\n\n{{Embed}}\n" + "\n".join(filter(None, parts)) + "\n"
    ).messages[0]


def as_html(text, embed):
    title = embed.get("title", "")
    if "url" in embed:
        title = f'<a class="chatlog__embed-title-link" href="{embed["url"]}">{title}</a>'
    return page(
        '<span class="chatlog__author">Ren</span><span class="chatlog__author-tag">BOT</span>'
        f'{content(text)}<div class="chatlog__embed">'
        f'<div class="chatlog__embed-author">{embed.get("author", {}).get("name", "")}</div>'
        f'<div class="chatlog__embed-title">{title}</div>'
        f'<div class="chatlog__embed-description">{embed["description"]}</div></div>'
    )[0]


every_export = pytest.mark.parametrize("read", [as_json, as_txt, as_html])


@every_export
@pytest.mark.parametrize(("text", "embed"), [(f"dodges {LINK}", PREVIEW), *(("dodges", q) for q in QUOTES)])
def test_a_preview_or_quote_gives_no_text_and_no_roll(read, text, embed):
    message = read(text, embed)
    assert (message.text, message.rolls) == (text, ())


@every_export
@pytest.mark.parametrize("text", ["", "@Ren", f"Sheet: {LINK}"])
def test_an_apps_own_embed_still_gives_its_roll(read, text):
    assert [roll.total for roll in read(text, SHEET).rolls] == [5]


def test_a_dice_bot_may_link_to_the_request_or_the_sheet():
    embed = SHEET | {"url": "https://example.com/ren", "footer": {"text": JUMP}}
    (message,) = export((AVRAE, LINK, {"embeds": [embed]}))
    assert [roll.total for roll in message.rolls] == [5]


def test_no_embed_is_a_persons_own():
    assert export((REN, "hi", {"embeds": [SHEET]}))[0].text == "hi"


def test_the_preview_of_a_masked_link_in_html():
    assert as_html(f'<a href="{LINK}">dodges</a>', PREVIEW).text == "dodges"


def test_a_proxys_reply_is_one_message_with_what_was_typed():
    (message,) = export((REN, "r: *blocks*"), (proxied("Ren"), "*blocks*", {"embeds": QUOTES[:1]}))
    assert (message.key, message.text, message.account) == ("2", "*blocks*", "Renny")


def test_a_forward_is_empty_in_every_export():
    forward = {"reference": {"type": "Forward", "messageId": "9"}, "forwardedMessage": {"content": ROLL}}
    messages = [
        *export((REN, "", forward)),
        *page(
            f'<span class="chatlog__author">Ren</span><div class="chatlog__forwarded">{content(ROLL)}</div>'
        ),
        *read_log(
            f"[20.02.2026 17:45] ren\n\n\n{{Forwarded Message}}\n{ROLL}\nOriginally sent: 19.02.2026 10:00\n"
            "{Embed}\nRen makes a Wisdom check!\n1d20 (4) + 1 = `5`\n"
        ).messages,
    ]
    assert [(m.text, m.rolls, m.reply_to) for m in messages] == [("", (), None)] * 3


PASTED_ROLL = "@Mai 🎲\ndamage: 2d6 (5, 3)\nTotal: 8"
PASTES = {
    "cozy": "Mai — 9:05 AM\nlunges\n[Iron Knee]\nRen\nAPP\n — 9:06 AM\n{}\nMai — 9:07 AM\nok",
    "compact": "[9:05 AM] Mai: lunges\n[Iron Knee]\n[9:06 AM] Ren: {}\n[9:07 AM] Mai: ok",
}


@pytest.mark.parametrize("layout", PASTES)
@pytest.mark.parametrize("after", ["", "\nthen kicks"])
@pytest.mark.parametrize(
    "foreign",
    [
        "Mai ↩️\nReply to: lunges\n[Iron Knee]",
        "Mai\n↩️\nReply to: lunges\n[Iron Knee]",
        "Mai ??\nReply to: lunges\n[Iron Knee]",
        "Sora ↩️\nReply to: from before the paste\n[Iron Knee] and so o…",
        f"Avrae ↩️\nReply to: {PASTED_ROLL}",
        "YouTube\nA channel\n[Iron Knee]\nrolled 9 + 4 = 13\nImage",
        "Narutopedia\nIron Knee\n[Iron Knee] is a kick.",
        f"Forwarded\n{PASTED_ROLL}\n#arena • Yesterday at 8:00 PM",
    ],
)
def test_a_paste_loses_what_is_not_the_authors_and_keeps_their_next_post(layout, foreign, after):
    _, reply, _ = read_log(PASTES[layout].format(f"dodges {LINK}\n{foreign}{after}")).messages
    assert (reply.text, reply.rolls) == (f"dodges {LINK}{after}", ())


@pytest.mark.parametrize(
    "text", [f"{LINK}\nlunges\n[Iron Knee]", "writes\nReply to: the Kage", "hi\nYouTube\nis down"]
)
def test_a_paste_keeps_what_only_resembles_those(text):
    assert read_log(PASTES["cozy"].format(text)).messages[1].text == text


@pytest.mark.parametrize("author", [REN, proxied("Ren")])
@pytest.mark.parametrize(
    "quoted",
    [
        ROLL,
        "rolled 11 + 4 = 15",
        "((11+4=15))",
        "dex 11+4 = 15",
        "Dexterity Check, Roll 1d20: 11 + Modifier: 4 = Total: 15",
        "` 19 ` ⟵ [14] 1d20 + 5",
    ],
)
def test_quoted_dice_stay_in_the_text_and_are_no_roll(author, quoted):
    texts = ["> " + quoted.replace("\n", "\n> ") + "\nlucky", f"lucky\n>>> look\n{quoted}"]
    assert [(m.text, m.rolls) for m in export(*((author, text) for text in texts))] == [
        (t, ()) for t in texts
    ]


def test_a_roll_below_a_quote_is_the_players():
    (message,) = export((REN, "> rolled 11 + 4 = 15\nrolled 12 + 4 = 16"))
    assert [message.text[slice(*roll.span)] for roll in message.rolls] == ["rolled 12 + 4 = 16"]
