from datetime import timedelta

import pytest
from msgspec.structs import replace
from sqlalchemy import update

from ingest.store.base import now
from ingest.store.disputes import MOST_AT_ONCE, MOST_WAITING, Dispute
from ingest.store.saving import save_fights
from tests.web.fights import spar, store


def rule(dm, fight, finding, verdict, reason=""):
    return dm.submit(
        dm.get(f"/fights/{fight.id}"), f"#finding-{finding} .rule-on", verdict=verdict, reason=reason
    )


def dispute(player, fight, comment="Bunta agreed in a tell.", finding="cap"):
    return player.post(f"/f/{fight.link_token}/disputes", finding=finding, comment=comment, name="Aoi")


def test_players_see_who_overruled_and_why(dm, player, fight):
    rule(dm, fight, "cap", "overruled", "The mantle had run out.")
    page = player.get(f"/f/{fight.link_token}")
    assert page.text(".banner h2") == "No violations stand in what could be checked; 1 to review"
    assert "Overruled by Hoshi" in page.text(".ruling") and "had run out" in page.text(".ruling")
    assert page.texts(".ruling time")
    ruling = player.get(f"/f/{fight.link_token}/report.json").response.json["fight"]["findings"][0]["ruling"]
    assert (ruling["verdict"], ruling["by"]) == ("overruled", "Hoshi")


def test_overruling_needs_a_reason_but_agreed_elsewhere_is_one_click(dm, fight):
    assert "Give a reason" in rule(dm, fight, "cap", "overruled").text()
    assert "Agreed elsewhere." in rule(dm, fight, "cap", "agreed").text(".ruling")


def test_an_upheld_review_is_a_violation_until_it_is_reopened(dm, fight):
    assert rule(dm, fight, "late", "upheld").text(".banner h2") == "2 violations"
    assert rule(dm, fight, "late", "withdrawn").text(".banner h2") == "1 violation, 1 to review"


def test_a_ruling_belongs_to_one_log(dm, fight, idle_service):
    [twin] = store(idle_service, spar())
    rule(dm, fight, "cap", "upheld")
    assert not dm.get(f"/fights/{twin.id}").texts(".ruling")


def test_a_dispute_reaches_the_dms_and_their_answer_comes_back(dm, player, fight):
    assert "Waiting for a DM" in dispute(player, fight).text("#finding-cap")
    assert dm.get("/roster").text(".count") == "1"
    assert dm.get("/?state=disputed").texts(".fight-list .whole") == ["Aoi vs Bunta"]
    desk = dm.submit(dm.get(f"/fights/{fight.id}"), "[action$=answer]", answer="I will ask him.")
    assert not desk.texts(".count")
    thread = player.get(f"/f/{fight.link_token}").text(".thread")
    assert "Hoshi answered" in thread and "I will ask him." in thread


def test_a_ruling_answers_the_disputes_on_its_finding_only(dm, player, fight):
    dispute(player, fight)
    dispute(player, fight, finding="late")
    page = rule(dm, fight, "cap", "agreed")
    assert "The finding was overruled." in page.text("#finding-cap")
    assert page.text(".count") == "1"


def test_a_player_is_told_when_a_replay_drops_the_finding(dm, player, fight, idle_service):
    dispute(player, fight)
    replayed = spar()
    del replayed.findings[0]
    with idle_service.db.write() as session:
        save_fights(session, fight.source_id, [replayed])
    assert "1 disputed finding fell away" in player.get(f"/f/{fight.link_token}").text()
    assert not dm.get("/").texts(".count")


def test_disputes_are_rate_limited_and_the_comment_is_kept(player, fight):
    assert {dispute(player, fight).status for _ in range(MOST_AT_ONCE)} == {200}
    page = dispute(player, fight, "One more thing")
    assert page.status == 429
    assert page.fields(".dispute[open] form")["comment"] == "One more thing"


def test_unanswered_disputes_cannot_pile_up(player, fight, idle_service):
    for _ in range(MOST_WAITING):
        assert dispute(player, fight).status == 200
        with idle_service.db.write() as session:
            session.execute(update(Dispute).values(at=now() - timedelta(days=1)))
    assert dispute(player, fight).status == 429


def test_a_dispute_needs_a_comment_of_fair_length_and_a_finding(player, fight):
    assert "Say what the report got wrong" in dispute(player, fight, " ").text()
    assert "at most 1,000" in dispute(player, fight, "x" * 1001).text()
    assert dispute(player, fight, finding="another").status == 404


def replayed(service, fight, report):
    with service.db.write() as session:
        save_fights(session, fight.source_id, [report])


def test_an_answer_and_a_ruling_are_still_read_once_their_finding_has_gone(dm, player, fight, idle_service):
    dispute(player, fight)
    dm.submit(dm.get(f"/fights/{fight.id}"), "[action$=answer]", answer="You are right.")
    rule(dm, fight, "cap", "overruled", "A misreading.")
    without = spar()
    del without.findings[0]
    replayed(idle_service, fight, without)
    for form in ("", "/report.md"):
        shown = player.get(f"/f/{fight.link_token}{form}").html
        assert all(words in shown for words in ("No longer found", "You are right.", "A misreading."))
        assert "It read" not in shown
    assert spar().findings[0].message in dm.get(f"/fights/{fight.id}").text("#lapsed")
    replayed(idle_service, fight, spar())
    page = player.get(f"/f/{fight.link_token}")
    assert "A misreading." in page.text("#finding-cap") and not page.texts("#lapsed")


@pytest.mark.parametrize(
    ("first", "line", "actor", "follows"),
    [
        ("Aoi Minase", 4, "Aoi Minase", True),
        ("Aoi", 2, "Aoi", True),
        ("Aoi", 4, "Bunta", False),
        ("Aoi", 6, "Aoi", False),
    ],
    ids=["renamed", "another of its messages", "another fighter", "another message"],
)
def test_a_ruling_follows_its_finding_to_a_new_id(
    dm, player, fight, idle_service, first, line, actor, follows
):
    dispute(player, fight)
    rule(dm, fight, "cap", "upheld")
    report = spar(first=first)
    report.findings[0] = replace(report.findings[0], id="new", line=line, evidence=[line], actor=actor)
    replayed(idle_service, fight, report)
    page = player.get(f"/f/{fight.link_token}")
    card = page.text("#finding-new")
    assert ["Upheld by" in card, "agreed in a tell" in card, not page.texts("#lapsed")] == [follows] * 3


def test_a_dispute_waits_again_when_its_ruling_is_reopened(dm, player, fight):
    dispute(player, fight)
    rule(dm, fight, "cap", "upheld")
    assert rule(dm, fight, "cap", "withdrawn").text(".count") == "1"
    assert "Waiting for a DM" in player.get(f"/f/{fight.link_token}").text(".thread")
    rule(dm, fight, "cap", "overruled", "It was agreed.")
    thread = player.get(f"/f/{fight.link_token}").text(".thread")
    assert "The finding was overruled." in thread and "pheld" not in thread


def test_next_to_decide_comes_round_to_every_fight(dm, player, idle_service):
    fights = [store(idle_service, spar())[0] for _ in range(5)]
    for disputed in fights[1::2]:
        dispute(player, disputed)
    path, visited = f"/fights/{fights[0].id}", []
    for _ in fights:
        visited.append(path := dm.get(path).attribute(".page-head a.primary", "href"))
    assert visited == [f"/fights/{fights[number].id}" for number in (3, 1, 4, 2, 0)]


@pytest.mark.parametrize("form", ["md", "bbcode"])
def test_a_post_holds_what_mattered_the_disputes_and_the_rules(dm, player, fight, form):
    dispute(player, fight, "@everyone [b]no[/b]")
    dm.submit(dm.get(f"/fights/{fight.id}"), "[action$=answer]", answer="It stands.")
    post = player.get(f"/f/{fight.link_token}/report.{form}").html
    wanted = (
        "Did it matter? It misses",
        "Disputed by Aoi",
        "Answered by Hoshi: It stands.",
        "Judged by Naruto Elements",
    )
    assert [words for words in wanted if words not in post] == []
    assert "@everyone" not in post and "[b]no" not in post


def test_an_answer_is_still_read_once_its_whole_fight_has_gone(dm, player, fight, idle_service):
    dispute(player, fight)
    dm.submit(dm.get(f"/fights/{fight.id}"), "[action$=answer]", answer="That was only a story.")
    with idle_service.db.write() as session:
        save_fights(session, fight.source_id, [])
    page = player.get(f"/f/{fight.link_token}")
    assert "no longer read as a fight" in page.text() and "That was only a story." in page.text("#lapsed")
    assert spar().findings[0].message not in page.html


def test_a_fight_that_becomes_part_of_another_keeps_its_link_and_disputes(dm, player, idle_service):
    second_half = replace(
        spar(), key="key-6", first_line=6, findings=[replace(spar().findings[0], id="odd", rule="escape")]
    )
    whole, part = store(idle_service, spar(), second_half)
    dispute(player, part, "It was one fight.", finding="odd")
    replayed(idle_service, whole, spar())
    page = player.get(f"/f/{part.link_token}")
    assert page.texts("#finding-cap") and "It was one fight." in page.text("#lapsed")
    dm.post(f"/fights/{whole.id}/link", revoke="1")
    assert player.get(f"/f/{part.link_token}").status == 404
