import json
from pathlib import Path

from click.testing import CliRunner

from dicefight.cli import main

FIXTURES = Path(__file__).parents[2] / "fixtures"
KENTA, RAIDEN = (FIXTURES / "cases" / "copies" / name for name in ("kenta.txt", "raiden.txt"))


def compare(*arguments):
    return CliRunner().invoke(main, ["compare", *map(str, arguments)])


def test_copies_that_agree_exit_0():
    result = compare(KENTA, KENTA, "--json")
    assert (result.exit_code, json.loads(result.stdout)["differences"]) == (0, [])


def test_the_changed_die_leads_and_nobody_is_blamed():
    result = compare(KENTA, RAIDEN)
    assert result.exit_code == 1
    assert result.stdout.split("\n\n")[1].startswith("The dice differ")
    assert "does not show which copy is right" in result.stdout
    first = json.loads(compare(KENTA, RAIDEN, "--json").stdout)["differences"][0]
    assert first == {"kind": "changed", "first": 13, "second": 13}


def test_unrelated_logs_do_not_agree():
    result = compare(KENTA, FIXTURES / "fights" / "veterans" / "01.txt")
    assert (result.exit_code, "not copies of one fight" in result.stdout) == (1, True)


def test_a_missing_file_exits_2():
    assert compare(KENTA, "nowhere.txt").exit_code == compare(KENTA).exit_code == 2
