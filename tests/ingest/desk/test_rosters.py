import pytest

from adjudicator.rosters.model import Character, Roster
from ingest.desk.rosters import find_entry, with_alias, with_facts
from parser.errors import InputError

AOI = Character(name="Aoi Minase", aliases=("Aoi", "sparky"), hp=40, mods={"wis": 10})
KNOWN = Roster(characters=(AOI,))


def test_a_fact_joins_those_already_known():
    [aoi] = with_facts(KNOWN, "characters", "aoi", {"mods.dex": "+4"}, known=Roster()).characters
    assert (aoi.name, aoi.hp, aoi.mods) == ("Aoi Minase", 40, {"wis": 10, "dex": 4})


def test_a_sheet_is_copied_whole_so_that_a_later_replay_loses_nothing():
    [aoi] = with_facts(Roster(), "characters", "Aoi Minase", {"level": "12"}, known=KNOWN).characters
    assert (aoi.level, aoi.hp) == (12, 40)


def test_a_bad_fact_is_named():
    with pytest.raises(InputError, match=r"level.*high"):
        with_facts(KNOWN, "characters", "Aoi", {"level": "high"}, known=Roster())


def test_an_alias_moves_to_its_new_owner():
    roster = with_alias(KNOWN, "characters", "Bunta", "Sparky", known=Roster())
    assert find_entry(roster, "characters", "sparky").name == "Bunta"
    assert find_entry(roster, "characters", "Aoi").aliases == ("Aoi",)
