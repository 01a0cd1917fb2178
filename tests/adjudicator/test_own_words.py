import pytest

from adjudicator.reader.lines.own_words import own_words
from parser.messages import Message

ATTACK = "*drives a knee at Mai*\n[Anvil Knee]"


def words(text, earlier=ATTACK, by="Ren"):
    own = own_words([Message("a", 1, by, earlier), Message("b", 2, "Mai", text)], 1)
    return " ".join((own or "").split())


@pytest.mark.parametrize(
    "text",
    [
        f"*dodges*\n>>> {ATTACK}",
        f"*dodges*\n>>> Ren said:\n{ATTACK}",
        "*dodges*\n>>> drives a knee at Mai\n[Anvil Knee]",
        f">>> {ATTACK}\n*dodges*",
        "*dodges* [[1D20+14]]",
        "*dodges* [[14 + 1d20 [dex] ]]",
        "*dodges* [[c:dex]]",
        "*dodges* [2d20kh1+14 dodge]",
        "*dodges* [2#d20+14]",
    ],
)
def test_quotes_and_requests_for_dice_are_not_the_authors_words(text):
    assert words(text) == "*dodges*"


@pytest.mark.parametrize("by", ["Ren", "Mai"])
def test_a_post_set_off_as_a_quote_is_the_authors(by):
    text = ">>> *knees him back*\n[Anvil Knee]"
    assert words(text, f">>> {ATTACK}", by) == " ".join(text.split())
