"""Forum pages with the facts that `dicefight roster --json` must give. See fixtures/README.md."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from dicefight.cli.roster import command

FOLDER = Path(__file__).parents[2] / "fixtures" / "cases" / "rosters"
CASES = json.loads((FOLDER / "cases.json").read_text(encoding="utf-8"))


def fact(entry, path):
    for key in path.split("."):
        entry = {one["name"]: one for one in entry}[key] if isinstance(entry, list) else entry.get(key)
    return entry


@pytest.mark.parametrize("page", sorted(path.name for path in FOLDER.glob("*.txt")))
def test_a_page_is_read_as_it_expects(page):
    roster = json.loads(CliRunner().invoke(command, ["--roster", str(FOLDER / page), "--json"]).stdout)
    assert list(roster) == ["dms", "characters", "jutsu"]
    entries = {one["name"]: one for one in roster["characters"] + roster["jutsu"]}
    expected = CASES[page]["expect"]["facts"]
    assert {
        name: {path: fact(entries[name], path) for path in facts} for name, facts in expected.items()
    } == expected
