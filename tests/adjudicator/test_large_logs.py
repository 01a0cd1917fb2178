import pytest

from adjudicator.judge import judge
from benchmarks.shapes import LINES, WORDS, long_messages, many_lines
from dicefight import judging
from parser import limits
from parser.errors import InputError
from parser.reading import read_log
from tests.fights import house_rules


@pytest.mark.parametrize("shape", [*LINES, *WORDS])
def test_a_log_of_any_shape_is_judged_by_every_rule(shape):
    log = many_lines(shape, 60) if shape in LINES else long_messages(shape, 3000)
    fights = judge(read_log(log)).fights
    assert fights
    assert not [gap for fight in fights for gap in fight.unchecked if "bug in Dicefight" in gap.reason]


def test_jutsu_without_end_are_not_all_answers_to_one_attack():
    (fight,) = judge(read_log(many_lines("jutsu with no rolls", 600, rolling=True))).fights
    assert fight.trace[-1].turn > 4
    assert not [finding for finding in fight.findings if finding.level == "violation"]


@pytest.mark.parametrize("shape", ["loose sums", "d20s with no emotes", "jutsu with no rolls"])
def test_only_what_is_near_dice_counts_against_the_limit_on_play(monkeypatch, shape):
    monkeypatch.setattr(limits, "MAX_PLAY_BYTES", 1_000_000)
    assert len(judge(read_log(many_lines("chat", 3000))).fights) == 1
    with pytest.raises(InputError, match="more play than can be judged at once"):
        judge(read_log(many_lines(shape, 450)))


def test_a_log_with_no_dice_has_the_same_report_without_the_engine():
    log = read_log("A title\nRen: *lunges at Mai* [Iron Knee]\nMai: *dodges*")
    assert judging.judge(log, None, house_rules("elements")) == judge(log)
