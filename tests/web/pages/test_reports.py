from dataclasses import replace

import pytest

from tests.web.fights import quote, spar, store

FORMS = ("", "/report.html", "/report.json", "/report.md", "/report.bbcode")


def test_the_verdict_comes_first(player, fight):
    page = player.get(f"/f/{fight.link_token}")
    assert page.text("h1") == "Aoi vs Bunta"
    assert page.text(".banner h2") == "1 violation, 1 to review"
    assert "Aoi won: Bunta gave up in round 2" in page.text(".banner")
    assert "1 rule not fully checked" in page.text(".banner")
    assert page.texts(".fighter .badge") == ["1 violation", "Winner", "1 to review"]


def test_a_finding_shows_its_words_its_sum_and_its_rule(player, fight):
    page = player.get(f"/f/{fight.link_token}")
    assert page.texts("#finding-cap mark") == ["+ 12"]
    assert page.texts("#finding-cap .terms b") == ["6", "6", "12", "10"]
    assert page.text("#finding-cap .allowed").endswith("the cap")
    assert "Bunta keeps 7 HP" in page.text("#finding-cap .facts")
    assert "2 over" in page.text("#finding-cap .sum")
    assert player.get(page.attribute("#finding-cap .facts a", "href")).path == "/rules/total-bonus-cap"
    link = page.attribute("#finding-cap .permalink", "href")
    assert link == f"http://localhost/f/{fight.link_token}#finding-cap"


def test_each_action_stands_beside_its_messages_and_the_chart_marks_findings(player, fight):
    page = player.get(f"/f/{fight.link_token}")
    assert page.texts(".action:has(#action-1) .line") == ["2", "3", "4"]
    assert page.text("#action-1 .result") == "32"
    assert "Aoi −7 HP → 33" in page.text("#action-2 .changes")
    assert {flag.attributes["href"] for flag in page.tree.css(".flag")} == {"#finding-cap", "#finding-late"}


@pytest.mark.parametrize("form", FORMS)
def test_nothing_private_reaches_a_player(player, idle_service, form):
    private = [
        quote(7, "Aoi", "SECRET tell", "tell"),
        quote(8, "Onlooker", "SECRET whisper", "whisper"),
        quote(9, "Onlooker", "SECRET party talk", "party"),
        quote(10, "Aoi", "SECRET aside to the DM", "dm"),
    ]
    said = "so 20 + 12, ask @SECRET_92 or secret@example.org at 203.0.113.9:5121"
    [fight] = store(idle_service, spar(said=said, extra=private), name="SECRET.txt")
    page = player.get(f"/f/{fight.link_token}{form}")
    assert "added +12" in page.html
    for leak in ("secret", "203.0.113", "key-", "onlooker", fight.id, fight.source_id):
        assert leak not in page.html.lower()


@pytest.mark.parametrize("form", ["", "/report.html"])
def test_players_words_stay_text(player, idle_service, form):
    hostile = '"><img src=x onerror=alert(1)><script>{{7*7}}</script>'
    [fight] = store(idle_service, spar(first=hostile, said=hostile))
    page = player.get(f"/f/{fight.link_token}{form}")
    assert not page.tree.css("img, [onerror], script:not([src])")
    assert page.text("h1") == f"{hostile} vs Bunta"
    assert page.text("#line-4 .words") == hostile


def test_the_downloaded_page_stands_alone(player, fight):
    page = player.get(f"/f/{fight.link_token}/report.html")
    assert page.response.headers["Content-Disposition"] == "attachment; filename=aoi-vs-bunta.html"
    assert ".finding" in page.text("style")
    assert not page.tree.css("script, link, img, form, a[href^='/']")


def test_a_revoked_link_opens_nothing_and_a_new_one_differs(dm, player, fight):
    desk = dm.submit(dm.get(f"/fights/{fight.id}"), "[action$='/link']")
    assert [player.get(f"/f/{fight.link_token}{form}").status for form in FORMS] == [404] * len(FORMS)
    assert player.post(f"/f/{fight.link_token}/disputes", finding="cap", comment="no").status == 404
    link = dm.submit(desk, "[action$='/link']").attribute("#manage input[readonly]", "value")
    assert fight.link_token not in link
    assert player.get(link).status == 200


def test_a_dm_is_warned_while_links_are_local(dm, fight, idle_service):
    page = dm.get(f"/fights/{fight.id}")
    assert "Only this computer" in page.text(".notice.warning")
    assert "public_url" in dm.get(page.attribute(".notice.warning a", "href")).text()
    idle_service.config = replace(idle_service.config, public_url="https://fights.test")
    assert "Only this computer" not in dm.get(f"/fights/{fight.id}").text()


def test_an_open_page_hears_of_a_ruling(dm, player, fight):
    asking = f"/f/{fight.link_token}?since="
    version = player.get(asking).attribute("#report", "data-version")
    assert player.get(asking + version).status == 204
    dm.post(f"/fights/{fight.id}/ruling", finding="cap", verdict="upheld")
    assert "Upheld by Hoshi" in player.get(asking + version).text()
