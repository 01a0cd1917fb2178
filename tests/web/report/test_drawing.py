import pytest

from adjudicator.report import Arithmetic, Mark, Part, Standing
from web.report.chart import MOST_ROUND_LABELS, bands, chart, gauge
from web.report.timeline import split_at_marks


def hp_chart(*values):
    return chart("HP", [[Standing("Aoi", value, None)] for value in values])


def test_a_line_breaks_where_the_value_is_unknown():
    assert hp_chart(40, 30, None, 20, -5).series[0].path == "M0.0 0.0L25.0 25.0M75.0 50.0L100.0 100.0"


def test_nothing_known_draws_no_chart():
    assert hp_chart(None, None) is None


@pytest.mark.parametrize("highest", [0, 1, 7, 25, 26, 46, 84, 250, 251, 99_999])
def test_the_scale_has_a_few_ticks_and_holds_the_highest_value(highest):
    ticks = hp_chart(highest, 0).ticks
    assert 2 <= len(ticks) <= 6 and ticks[-1].value >= highest


def test_a_long_fight_labels_only_some_rounds():
    assert sum(band.labelled for band in bands(list(range(1, 500)))) == MOST_ROUND_LABELS


def test_a_gauge_is_divided_only_when_its_parts_add_up():
    summed = gauge(Arithmetic([Part("a", 5), Part("b", 15)], 20, 10, "cap"))
    assert (summed.end, summed.joints, summed.limit) == (100, [25], 50)
    assert gauge(Arithmetic([Part("a", 5), Part("b", -2)], 3, 0, "cap")).joints == []


def test_overlapping_marks_lose_no_text():
    runs = list(
        split_at_marks("one two three", [Mark(1, 4, 10), Mark(1, 0, 7), Mark(1, 5, 6), Mark(1, 50, 60)])
    )
    assert "".join(words for words, _ in runs) == "one two three"
    assert "".join(words for words, marked in runs if marked) == "one two th"
