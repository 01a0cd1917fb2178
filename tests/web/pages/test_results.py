"""What a report says of who won, and of how much it checked."""

import pytest
from msgspec.structs import replace

from adjudicator.report import Ending, MissingFact, Unchecked, Unplaced
from tests.web.fights import spar, store

LOST = Unplaced(2, "action", "Could not follow lines 2 to 4, so a fault there may have been missed.")


def clean(unchecked=(), unplaced=()):
    fight = spar()
    coverage = replace(fight.coverage, unplaced=list(unplaced))
    return replace(fight, findings=[], undone=None, unchecked=list(unchecked), coverage=coverage)


def test_the_winner_is_named_beside_the_fight_with_its_violations_undone(player, dm, fight):
    page = player.get(f"/f/{fight.link_token}")
    assert page.texts(".fighter:has(.winner) h3") == ["Aoi"]
    assert page.text("#undone").endswith("Bunta has 40 HP, not 33. The winner could have changed.")
    assert "Aoi won" in dm.get("/").text(".fight-list")
    shared = player.get(f"/f/{fight.link_token}/report.json").response.json["fight"]
    assert (shared["ending"]["winners"], shared["undone"]["winner_could_change"]) == (["Aoi"], True)


def test_what_is_undone_owns_up_to_a_ruling_and_goes_with_the_last_violation(dm, fight):
    def rule(finding, verdict):
        return dm.post(f"/fights/{fight.id}/ruling", finding=finding, verdict=verdict)

    assert "rulings" not in rule("cap", "upheld").text("#undone")
    assert rule("cap", "agreed").texts("#undone") == []
    assert "before the DMs' rulings" in rule("late", "upheld").text("#undone")


def test_a_report_with_no_winner_or_undoing_claims_neither(player, idle_service):
    [fight] = store(idle_service, replace(spar(), ending=Ending("surrender", "Bunta", 6), undone=None))
    page = player.get(f"/f/{fight.link_token}")
    assert page.text(".banner p") == "Bunta gave up in round 2."
    assert page.texts("#undone, .winner") == []


def test_a_wholly_checked_fight_is_cleared(dm, idle_service):
    [fight] = store(idle_service, clean())
    page = dm.get(f"/fights/{fight.id}")
    assert page.text(".banner.ok h2") == "No violations found"
    assert page.text(".coverage b") == "Every rule could be checked"
    assert page.texts("#unchecked") == []
    assert dm.get("/").text(".fight-list .found") == "Nothing flagged"


@pytest.mark.parametrize("form", ["", "/report.html", "/report.md", "/report.bbcode"])
@pytest.mark.parametrize(
    ("judged", "why"),
    [
        (clean(unplaced=[LOST]), LOST.reason),
        (clean(unchecked=[Unchecked("rushed-roll", "The log has no times.")]), "The log has no times."),
    ],
    ids=["not followed", "not checked"],
)
def test_no_other_fight_is(dm, idle_service, judged, why, form):
    [fight] = store(idle_service, judged)
    said = dm.get(f"/f/{fight.link_token}{form}").html
    assert said.count("No violations found") == said.count("No violations found in what could be checked") > 0
    assert "Every rule" not in said
    assert why in said
    assert dm.get("/").text(".fight-list .found") == "Nothing flagged, partly checked"


def test_the_facts_that_check_most_lead_and_the_rest_are_folded_away(player, idle_service):
    def lacking(about, name, field, *rules):
        return [Unchecked(rule, "It is unknown.", MissingFact(about, name, field)) for rule in rules]

    unchecked = [
        *(entry for name in "ABCDE" for entry in lacking("jutsu", name, "cp", "cp-cost")),
        *lacking("character", "Bunta", "level", "damage-bonus-cap"),
        *lacking("jutsu", "Spark Lash", "damage", "roll-math", "crit-math"),
    ]
    [fight] = store(idle_service, clean(unchecked))
    page = player.get(f"/f/{fight.link_token}")
    assert page.texts("#unknown > .gaps b") == ["Spark Lash", "Bunta", "A", "B", "C"]
    assert page.text("#more-facts:not([open]) > summary") == "2 more missing facts"
    assert page.texts("#more-facts b") == ["D", "E"]
