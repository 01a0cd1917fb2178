"""Reviews that a ruling settles, each asked as a plain question."""

from typing import get_args

import pytest

from adjudicator.judge import judge
from adjudicator.report import OpenPoint
from adjudicator.reporting.questions import ASKED
from adjudicator.rosters.loading import load_roster
from adjudicator.rules.kit.matters import MatterKind
from parser.reading import read_log
from tests.fights import only_fight
from tests.web.fights import spar, store
from tests.web.pages.test_corrections import LINES, ROSTER

SAMPLE = "\n".join(LINES)


def asking(service, *other_doubts):
    report = spar()
    report.open_points = [OpenPoint("late", "Did Aoi agree to it?", "It was agreed.", [*other_doubts])]
    return store(service, report)[0]


@pytest.mark.parametrize(
    ("verdict", "ruling"), [("overruled", "It was agreed."), ("upheld", "Upheld by Hoshi")]
)
def test_the_answer_is_a_ruling(dm, player, idle_service, verdict, ruling):
    fight = asking(idle_service)
    page = dm.get(f"/fights/{fight.id}")
    assert page.texts(".open-point b, .asked") == ["Did Aoi agree to it?"]
    assert page.texts(".open-point button") == ["Yes: overrule", "No: uphold"]
    assert "Did Aoi agree" not in player.get(f"/f/{fight.link_token}").html
    assert not dm.submit(page, ".open-point", verdict=verdict).texts(".open-point")
    said = player.get(f"/f/{fight.link_token}").text(".ruling")
    assert ruling in said and ("agreed" in said) == (verdict == "overruled")


def test_no_does_not_uphold_while_another_doubt_is_left(dm, idle_service):
    page = dm.get(f"/fights/{asking(idle_service, 'a turn may be missing').id}")
    assert page.texts(".open-point button") == ["Yes: overrule"]
    assert "a turn may be missing" in page.text(".open-point")


@pytest.mark.parametrize(
    ("old", "new", "question"),
    [
        ("[Party] sure, go ahead", "[Tell] sure", "Did Suzume Enjouji agree to it?"),
        ("= 34, hit", "= 34, hit\nDM Hoshi: allowed", "Does DM Hoshi's leave stand, despite the cap?"),
        ("", "", "Was the attack rolled before Benkei Iwakura had a fair chance to counter?"),
    ],
)
def test_a_doubt_is_asked_in_its_own_words(old, new, question):
    fight = only_fight(judge(read_log(SAMPLE.replace(old, new)), load_roster(ROSTER)))
    assert question in [point.words for point in fight.open_points]
    reviews = {one.id for one in fight.findings if one.level == "review"}
    assert {point.finding for point in fight.open_points} <= reviews


def test_every_kind_of_matter_has_its_question():
    assert set(ASKED) == set(get_args(MatterKind))
