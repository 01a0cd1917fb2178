"""Finding an entry's name, and saying so when there is none."""

import json

import pytest
from click.testing import CliRunner

from adjudicator.rosters.loading import load_roster, load_with_posts, load_with_warnings
from dicefight.cli.roster import command
from parser.errors import InputError

NAMED = "Name: Emi Sato\nLevel: 10\nHP: 33\nCP: 40\nDEX +3, WIS +5\n"
REPLY = "\nkit wrote:\n"
SHEET = "Level: 7\nHP: 21\nCP: 18\n\nSTR +2, DEX +4\n"
JUTSU = "Rank: C\nCost: 5\nEffect: 2d6 DMG\n"


@pytest.mark.parametrize(("post", "cp"), [(REPLY + SHEET, 18), (REPLY + JUTSU, 5), ("----\n" + JUTSU, 5)])
def test_facts_under_no_name_are_an_entry_to_name(post, cp):
    roster, readings = load_with_posts(NAMED + post, "page.txt")
    assert roster == load_roster(NAMED)
    assert [(one.entry.name, one.entry.cp) for one in readings] == [("Emi Sato", 40), ("", cp)]
    assert readings[1].doubts[0].startswith("No name could be found") and f": {cp}" in readings[1].doubts[0]


@pytest.mark.parametrize(
    "talk", [REPLY + "Level: 10\nHP: 33\nDEX +3, WIS +5", REPLY + "my guy has 30 hp", "\n--\nlvl 7, 21 HP"]
)
def test_a_quote_talk_or_a_signature_is_no_lost_entry(talk):
    assert load_with_warnings(NAMED + talk, "page.txt")[1] == []


def test_a_page_with_no_name_at_all_is_refused_where_nobody_can_be_asked():
    with pytest.raises(InputError, match=r"No name could be found.*Name: Aoi Kaze"):
        load_roster(SHEET)


def test_the_command_line_warns_of_what_it_left_out(tmp_path):
    (page := tmp_path / "page.txt").write_text(NAMED + REPLY + SHEET)
    result = CliRunner().invoke(command, ["--roster", str(page), "--json"])
    assert [one["name"] for one in json.loads(result.stdout)["characters"]] == ["Emi Sato"]
    assert "was left out" in result.stderr and "Level: 7" in result.stderr


@pytest.mark.parametrize(
    "post",
    [
        "Jutsu: Ember Lance\nType: Ninjutsu   Rank: C   CP: 5\n2d6 damage.",
        "Move: Ember Lance\nNinjutsu, Fire. C Rank.\nCosts 5 CP\n2d6 DMG.",
        "name ;; Ember Lance\nrank ;; C\ncost ;; 5\neffect ;; 2d6 DMG",
    ],
)
@pytest.mark.parametrize("poster", ["Post #2 by kit", "kit wrote on Sat 10:41:", "Message 2 of 5"])
def test_a_jutsu_in_the_post_below_a_sheet_is_not_the_sheets(poster, post):
    roster = load_roster(f"{NAMED}\n{poster}\n\n{post}")
    assert roster.characters == load_roster(NAMED).characters
    assert [(one.name, one.rank, one.cp) for one in roster.jutsu] == [("Ember Lance", "C", 5)]
