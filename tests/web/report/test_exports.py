import re

from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ingest.public import public_fight
from tests.web.fights import spar
from web.report.exports import BBCODE, MARKDOWN, as_post, file_name
from web.report.verdict import Verdict

PIECES = ["**", "_", "`", "```", "\n", "\n\n", "# ", "> ", "- ", "1. ", "\\", "[", "]", "(", ")", "!", "<b>"]
PIECES += [
    "[/quote]",
    "[img]",
    "https://evil.test",
    "evil.test",
    "@everyone",
    "<@&1>",
    "&lt;",
    "||",
    "a",
    " ",
]
hostile = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map(lambda pieces: "".join(pieces) + "z")
quick = settings(max_examples=150, derandomize=True, deadline=None)


def post(markup, words):
    return as_post(
        Verdict(public_fight(spar(first=f"{words}", said=words)), {}, []), None, markup, "the book"
    )


def markdown_shape(text):
    tokens = MarkdownIt("commonmark").parse(text)
    return [part.type for token in tokens for part in token.children or [token] if part.type != "text"]


@quick
@given(hostile)
@example("[click](https://evil.test) @everyone")
def test_players_words_add_no_markdown_ping_or_link(words):
    text = post(MARKDOWN, f"a{words}")
    assert markdown_shape(text) == markdown_shape(post(MARKDOWN, "plain"))
    assert not re.search(r"@everyone|<@|://|evil\.test|\|\|", text)


@quick
@given(hostile)
def test_players_words_add_no_bbcode(words):
    def tags(text):
        return re.findall(r"[\[<].*?[\]>]", text)

    assert tags(post(BBCODE, words)) == tags(post(BBCODE, "plain"))


def test_a_post_tells_the_whole_verdict():
    text = as_post(Verdict(public_fight(spar()), {}, []), "https://fights.test/f/abc", MARKDOWN, "the book")
    assert text.splitlines()[:3] == [
        "**Aoi vs Bunta**",
        "Aoi won: Bunta gave up in round 2. 1 violation, 1 to review.",
        "**With the violations undone:** Bunta has 40 HP, not 33. The winner could have changed.",
    ]
    assert "Did it matter? It misses, and Bunta keeps 7 HP." in text
    assert "> Aoi: so 20 + 12 = 32" in text
    assert text.endswith("**Not checked:** Bunta: level unknown.\nFull report: <https://fights.test/f/abc>\n")


def test_a_file_name_is_plain():
    assert file_name('Émi "..\\\r\n vs 蒼', "json") == "emi-vs.json"
