"""Whole forum pages, against the facts that their writers labelled."""

import json
import re
import textwrap

import pytest
from click.testing import CliRunner

from adjudicator.rosters.loading import load_roster
from benchmarks.imports import PAGES, main, score_folder

# Where the reading still differs from the labels.
DISAGREEMENTS = json.loads((PAGES / "disagreements.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("folder", sorted(one.parent.name for one in PAGES.glob("*/truth.json")))
def test_a_page_gives_its_labelled_facts_and_no_others(folder):
    assert score_folder(PAGES / folder).remarks == DISAGREEMENTS.get(folder, [])


COPIED = {
    "quoted": lambda text: re.sub("(?m)^", "> ", text),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "wrapped": lambda text: "\n".join(textwrap.fill(line, 72) for line in text.split("\n")),
}


@pytest.mark.parametrize("way", COPIED)
@pytest.mark.parametrize("page", ["reeds/01.txt", "reeds/03.txt", "reeds/07.txt", "salt/07.txt"])
def test_a_page_reads_the_same_however_it_was_copied(page, way):
    text = (PAGES / page).read_text(encoding="utf-8")
    assert load_roster(COPIED[way](text)) == load_roster(text)


def test_totals_count_each_outcome_and_show_no_page(tmp_path):
    (tmp_path / "a.txt").write_text("Gust (D-Rank): 3 CP, 1d6 damage.\n\nJab (E-Rank): 1 CP, 1d4 damage.")
    (tmp_path / "b.txt").write_text("Welcome!")
    truth = {"a.txt": {"Gust": {"rank": "D", "cp": 4, "uses": 1}}, "b.txt": {"Aoi Kaze": {"level": 3}}}
    (tmp_path / "truth.json").write_text(json.dumps(truth))
    assert CliRunner().invoke(main, ["--totals", str(tmp_path)]).output == (
        f"{tmp_path.name}: 4 facts; right 25.0%, wrong 25.0%; unlabelled facts 1, entries lost 1, "
        "entries invented 1, pages refused 1\n"
    )
    assert "wrong: a.txt, Gust: cp is 4, read as 3" in CliRunner().invoke(main, [str(tmp_path)]).output
