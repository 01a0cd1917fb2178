from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.notices.wording import MAX_CONTENT, Notice, content_of, plain


def test_players_words_format_nothing_and_ping_nobody():
    shown = plain("@everyone <@123> *hi*\n# [x](https://a.test) `y`")
    assert shown == "@\u200beveryone \\<@\u200b123\\> \\*hi\\* \\# \\[x\\](https:\u200b//a.test) \\`y\\`"


def test_a_long_emote_keeps_its_end_where_the_jutsu_is():
    assert plain("start " + "word " * 200 + "Ember Lance", 60).endswith("Ember Lance")


def test_a_digest_says_less_about_each_as_it_grows():
    def digest(count):
        return content_of(
            [Notice(f"Headline {n}", "Detail. " * 10, link="http://f.test") for n in range(count)]
        )

    assert digest(5).count("Detail. " * 10) == 5
    assert digest(5).count("http://f.test") == 1
    assert "Headline 49" in digest(50)
    assert "Detail" not in digest(50)
    shown = digest(500).count("Headline")
    assert digest(500).endswith(f"… and {500 - shown} more, on the channel's page.")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(1, 40), st.sampled_from("a*🔥"), st.integers(0, 1500), st.booleans())
def test_nothing_is_too_long_for_discord(count, letter, length, withdrawn):
    words = plain(letter * length, 1500)
    notice = Notice(plain(words, 80), words, (words, words), "http://f.test", words if withdrawn else None)
    assert 0 < len(content_of([notice] * count).encode("utf-16-le")) <= MAX_CONTENT * 2
