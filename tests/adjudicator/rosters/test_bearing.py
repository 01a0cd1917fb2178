import pytest

from adjudicator.rosters.bearing import EVERYTHING, topics_of


@pytest.mark.parametrize(
    ("text", "topics"),
    [
        ("2 DR Pierce", {"damage"}),
        ("CP Cost) 1 - 5", {"cost"}),
        ("Once per day", {"uses"}),
        ("+2 against a Block", {"roll", "damage"}),
        ("Ignores DR. Cannot be countered", {"damage", "action"}),
        ("Only in the rain", EVERYTHING),
        ("A miss gives the breath back", EVERYTHING),
        ("2 DR Pierce. See the clan's scroll", EVERYTHING),
        ("?", EVERYTHING),
    ],
)
def test_what_unread_text_could_bear_on(text, topics):
    assert topics_of(text) == topics
