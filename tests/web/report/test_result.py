import pytest

from adjudicator.report import Ending, Standing, Undone
from web.report.result import how_it_ended, if_undone


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        (Ending("unfinished"), "Unfinished after 3 rounds"),
        (Ending("stopped"), "Stopped after 3 rounds"),
        (Ending("stopped", winners=("Aoi",)), "Aoi won in round 3"),
        (Ending("escape", "Bunta"), "Bunta escaped in round 3"),
        (Ending("surrender", "Bunta", winners=("Aoi", "Chie")), "Aoi and Chie won: Bunta gave up in round 3"),
    ],
)
def test_an_ending_in_words(ending, words):
    assert how_it_ended(ending, 3) == words


@pytest.mark.parametrize(
    ("played", "fair", "winners", "could_change", "words"),
    [
        (0, 6, ("Aoi",), True, "Bunta has 6 HP, not 0. The winner could have changed."),
        (6, 0, (), True, "Bunta has 0 HP, not 6. The outcome could have changed."),
        (6, 9, (), None, "Bunta has 9 HP, not 6. There is no winner either way."),
        (0, 0, ("Aoi",), False, "Nobody's HP is known to change. The winner stays the same."),
        (None, None, ("Aoi",), True, "Nobody's HP is known to change. The winner could still have changed."),
    ],
)
def test_a_fight_with_its_violations_undone(played, fair, winners, could_change, words):
    undone = Undone([Standing("Bunta", fair, None)], could_change)
    said = if_undone(undone, [Standing("Bunta", played, None)], Ending("stopped", winners=winners))
    assert " ".join(said) == words
