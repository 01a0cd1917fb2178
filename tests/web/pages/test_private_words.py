"""Through the real engine: the report's own sentences do not give away what players may not read."""

import pytest

from adjudicator.judge import judge
from adjudicator.rosters.loading import load_roster
from ingest.public import public_fight
from parser.copies.merging import merge_overlapping
from parser.reading import read_log
from tests.fights import only_fight
from tests.web.fights import store
from tests.web.pages.test_corrections import LINES, ROSTER
from tests.web.pages.test_privacy import everywhere

SAMPLE = "\n".join(LINES)


def judged(*copies, roster=ROSTER):
    [log] = merge_overlapping([read_log(text) for text in copies])
    return only_fight(judge(log, roster and load_roster(roster)))


@pytest.mark.parametrize("roster", [ROSTER, None])
def test_a_whispered_jutsu_is_named_nowhere_until_it_is_revealed(dm, player, idle_service, roster):
    report = judged(SAMPLE.replace("*his skin turns", "[Whisper] *his skin turns"), roster=roster)
    [fight] = store(idle_service, report)
    assert not any("Bellringer" in shown for shown in everywhere(player, fight))
    assert "attacks with Secret jutsu" in player.get(f"/f/{fight.link_token}").text("#rounds")
    desk = dm.get(f"/fights/{fight.id}")
    assert "attacks with Bellringer Elbow" in desk.text("#rounds")
    dm.submit(desk, "#line-27 .disclose", shown="yes")
    assert "attacks with Bellringer Elbow" in player.get(f"/f/{fight.link_token}").text("#rounds")


def test_a_jutsu_is_covered_once_every_line_that_names_it_is_hidden():
    fight = judged(SAMPLE)
    first, second = (quote.key for quote in fight.transcript if "[Paper Comet]" in quote.text)
    assert "Secret jutsu" not in repr(public_fight(fight, {first: False}))
    assert "Comet" not in repr(public_fight(fight, {first: False, second: False}))


@pytest.mark.parametrize("tag", ["[Whisper] ", "[DM] "])
def test_a_copy_without_its_tags_does_not_make_a_private_line_public(tag):
    said = SAMPLE.replace("[Party] by one! 16 HP", "{}by one, you cheat! 16 HP")
    for copies in ((said.format(""), said.format(tag)), (said.format(tag), said.format(""))):
        assert "you cheat" not in repr(public_fight(judged(*copies)))


def test_a_finding_from_another_copy_does_not_repeat_its_private_line():
    said = SAMPLE.replace("[Party] 22 + 6 abilities + 6 Lantern Shroud = 34", "[Whisper] {}")
    fight = judged(said.format("22 + 10 = 32"), said.format("22 + 6 abilities + 6 zebra oath = 34"))
    assert "total-bonus-cap" in [finding.rule for finding in fight.findings]
    assert "zebra" not in repr(public_fight(fight))
