"""What players see of private lines and of account names."""

import pytest

from adjudicator.report import Mark, Part
from ingest.public import public_fight
from tests.adjudicator.test_bouts import AKANE_HITS
from tests.fights import judge, only_fight
from tests.web.fights import quote, spar, store

FORMS = ["", "/report.html", "/report.json", "/report.md", "/report.bbcode"]
WARNING = "allowed. she is on her last warning"


def everywhere(player, fight):
    answers = [player.get(f"/f/{fight.link_token}{form}") for form in FORMS]
    return [page.html + str(page.response.headers) for page in answers]


@pytest.fixture(params=["dm", "whisper"])
def private(request, idle_service):
    fight = spar(extra=[quote(5, "DM Hoshi", WARNING, request.param, earlier=("a first warning",))])
    fight.findings[0].line, fight.findings[0].marks = 5, [Mark(5, 9, 20)]
    return store(idle_service, fight)[0]


def test_a_private_line_is_only_said_to_be_private(player, private):
    for shown in everywhere(player, private):
        assert "a first warning" not in shown and "last warning" not in shown and "said in private" in shown


def test_a_dm_reads_it_and_may_reveal_it(dm, player, private):
    desk = dm.get(f"/fights/{private.id}")
    assert WARNING in desk.text("#line-5") and "Players do not see this" in desk.text("#line-5")
    assert all(
        "last warning" not in dm.get(f"/fights/{private.id}{form}").html for form in ("/preview", *FORMS[1:])
    )
    desk = dm.submit(desk, "#line-5 .disclose", shown="yes")
    assert all("last warning" in shown for shown in everywhere(player, private))
    dm.submit(desk, "#line-5 .disclose")
    assert all("last warning" not in shown for shown in everywhere(player, private))


def test_any_line_can_be_hidden(dm, player, fight):
    for line in (1, 4):
        desk = dm.submit(dm.get(f"/fights/{fight.id}"), f"#line-{line} .disclose")
    assert "Ready when" in desk.text("#line-1")
    assert not any("Ready when" in shown or "so 20" in shown for shown in everywhere(player, fight))
    assert player.get(f"/f/{fight.link_token}").text("#line-4 .words") == "(hidden by a DM)"


def test_the_preview_is_the_players_page_and_needs_no_link(dm, player, private):
    theirs = player.get(f"/f/{private.link_token}")
    dm.post(f"/fights/{private.id}/link", revoke="1")
    ours = dm.get(f"/fights/{private.id}/preview")
    assert [ours.text(part) for part in ("#rounds", ".evidence")] == [
        theirs.text(part) for part in ("#rounds", ".evidence")
    ]


def test_a_finding_does_not_repeat_the_words_of_a_private_line():
    fight = spar(extra=[quote(5, "Aoi", "+6 cursed seal [Hush]", "whisper")])
    finding = fight.findings[0]
    finding.evidence.append(5)
    finding.arithmetic.parts[0] = Part("cursed seal", 6)
    finding.message, finding.reason = "Aoi added +12 (+6 cursed seal).", 'It may be that "Hush" is a jutsu.'
    shown = repr(public_fight(fight))
    assert "cursed" not in shown and "Hush" not in shown


@pytest.mark.parametrize(
    ("name", "is_account"), [("bigrock77", True), ("the.ox", True), ("Old Ox", False), ("Botan", False)]
)
def test_a_handle_that_no_roster_knows_is_taken_for_an_account(name, is_account):
    assert only_fight(judge(AKANE_HITS.replace("Botan:", f"{name}:"))).accounts == [name] * is_account


def test_an_account_name_waits_for_a_dm(dm, player, idle_service):
    report = spar(first="spark_fan92", said="I, Spark_Fan92, have 20 + 12")
    report.accounts, report.findings[0].marks = ["spark_fan92"], [Mark(4, 24, 28)]
    [fight] = store(idle_service, report)
    assert not any("fan92" in shown.lower() for shown in everywhere(player, fight))
    page = player.get(f"/f/{fight.link_token}")
    assert (page.text("h1"), page.text(".evidence mark")) == ("Fighter 1 vs Bunta", "+ 12")
    desk = dm.submit(dm.get(f"/fights/{fight.id}"), ".account-name form")
    assert not desk.texts(".account-name")
    assert player.get(f"/f/{fight.link_token}").text("h1") == "spark_fan92 vs Bunta"
