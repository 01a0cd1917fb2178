"""Through the real engine: a number that was said in private is in no sum that players see."""

import re

import pytest

from ingest.privacy.numbers import NOT_SHOWN
from ingest.public import chat_fight, public_fight
from tests.web.fights import store
from tests.web.pages.test_corrections import line_with
from tests.web.pages.test_privacy import everywhere
from tests.web.pages.test_private_words import SAMPLE, judged

DAMAGE = "8 + 3 Quarry Hands + 6 Rockfall Temper = 17 dmg. 20 CP"


def whispering(*lines):
    text = SAMPLE
    for line in lines:
        text = text.replace(f"[Party] {line}", f"[Whisper] {line}")
    return text


def left(view, name, pool):
    return [getattr(one, pool) for step in view.trace for one in step.state if one.name.startswith(name)]


def test_a_whispered_sum_is_in_no_finding_roll_or_export_until_it_is_revealed(dm, player, idle_service):
    [fight] = store(idle_service, judged(whispering(DAMAGE)))
    for shown in everywhere(player, fight):
        assert NOT_SHOWN in shown and not re.search(
            r"\+9 bonus|takes 17|17 damage|\": 17,\n *\"source", shown
        )
    page = player.get(f"/f/{fight.link_token}")
    assert len(page.texts(".finding .sum")) == 1 and "32 against 33" in page.text("#findings")
    desk = dm.get(f"/fights/{fight.id}")
    assert len(desk.texts(".finding .sum")) == 2 and "takes 17" in desk.text("#rounds")
    dm.submit(desk, f"#line-{line_with(DAMAGE)} .disclose", shown="yes")
    page = player.get(f"/f/{fight.link_token}")
    assert NOT_SHOWN not in page.html and "takes 17" in page.text("#rounds")


@pytest.mark.parametrize("said", ["20 + 4 = 24, hit", "twenty plus four, twenty-four"])
def test_a_whispered_total_takes_only_its_own_roll_away(said):
    fight = judged(SAMPLE.replace("[Party] 20 + 4 = 24, hit", f"[Whisper] {said}"))
    view = public_fight(fight)
    assert [roll.total for roll in fight.trace[0].rolls] == [33, 24, 10]
    assert [roll.total for roll in view.trace[0].rolls] == [33, 10]
    assert (view.trace[1:], view.combatants) == (fight.trace[1:], fight.combatants)


@pytest.mark.parametrize("view_of", [public_fight, chat_fight])
def test_hp_and_cp_are_unknown_until_they_are_said_in_the_open(view_of):
    view = view_of(judged(whispering(DAMAGE, "ow. 15 HP")), {})
    assert left(view, "Suzume", "hp")[-4:] == [None] * 4 and view.undone is None
    assert 20 not in left(view, "Benkei", "cp") and left(view, "Benkei", "cp")[-1] == 16


def test_a_private_line_with_no_number_covers_none():
    fight = judged(SAMPLE.replace("[Party] sure, go ahead", "[Whisper] sure, go ahead"))
    view = public_fight(fight)
    assert (view.trace, view.undone) == (fight.trace, fight.undone)
