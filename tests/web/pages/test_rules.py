import re
from io import BytesIO

import pytest

from adjudicator.explanations import explain, explanations
from adjudicator.rulesets.loading import builtin_ruleset
from adjudicator.rulesets.model import Options
from adjudicator.rulesets.titles import OPTION_TITLES
from ingest.store.community import community_ruleset

HOUSE = "extends: elements\noptions:\n  total_cap: 12\nrules:\n  fight-consent: off\n"


@pytest.fixture
def saved(idle_service):
    def read():
        with idle_service.db.read() as session:
            return community_ruleset(session)

    return read


def test_anyone_can_read_every_rule(player):
    links = [link.attributes["href"] for link in player.get("/rules").tree.css(".rule-grid a")]
    assert [player.get(link).text("h1") for link in links] == [page.title for page in explanations()]


def test_an_unknown_rule_suggests_the_nearest(player):
    page = player.get("/rules/total-bonus-cop")
    assert (page.status, "total-bonus-cap" in page.text()) == (404, True)


@pytest.mark.parametrize("book", ["elements", "narutoverse"])
def test_the_defaults_need_no_answer(dm, saved, book):
    assert dm.submit(dm.get("/welcome"), ".readings", book=book).path == "/roster/import"
    assert saved() == builtin_ruleset(book)


def switch(dm, book):
    return dm.submit(dm.submit(dm.get("/house-rules"), ".readings", book=book), ".switch")


def test_the_other_book_is_previewed_and_then_saved_as_shown(dm, saved):
    dm.post("/house-rules/edit", text=HOUSE, save="1")
    before = saved()
    preview = dm.submit(dm.get("/house-rules"), ".readings", book="narutoverse", stack_once_per_fight="True")
    assert saved() == before
    assert preview.texts("#kept tbody td:first-child")[0] == "Total cap"
    dm.submit(preview, ".switch")
    after = saved()
    assert (after.name, after.options.total_cap, after.options.stack_once_per_fight) == (
        "narutoverse+house",
        12,
        True,
    )
    changed = [
        title
        for key, title in OPTION_TITLES.items()
        if getattr(before.options, key) != getattr(after.options, key)
    ]
    rows = preview.texts("#changed tbody td:first-child")
    assert set(rows[: len(changed)]) == set(changed)
    assert len(rows) - len(changed) == len({rule for rule, _ in before.rules.items() ^ after.rules.items()})


def test_a_preview_that_a_save_has_overtaken_is_shown_again(dm, saved):
    preview = dm.submit(dm.get("/house-rules"), ".readings", book="narutoverse")
    dm.post("/house-rules/edit", text=HOUSE, save="1")
    again = dm.submit(preview, ".switch")
    assert (again.status, saved().name) == (409, "elements+house")
    assert "Not switched" in again.text("[role=alert]")
    dm.submit(again, ".switch")
    assert saved().name == "narutoverse+house"


def test_going_back_to_the_first_book_brings_its_own_readings(dm, saved):
    for book in ("narutoverse", "elements"):
        switch(dm, book)
        assert saved() == builtin_ruleset(book)


def test_answering_a_reading_keeps_the_other_house_rules(dm, saved):
    dm.post("/house-rules/edit", text=HOUSE, save="1")
    page = dm.submit(dm.get("/house-rules"), ".readings", stack_once_per_fight="True")
    assert page.fields(".readings")["stack_once_per_fight"] == "True"
    assert (saved().options.stack_once_per_fight, saved().options.total_cap) == (True, 12)
    assert "fight-consent" not in saved().rules


def test_house_rules_are_previewed_then_shown_to_players(dm, player, saved):
    preview = dm.post("/house-rules/edit", file=(BytesIO(HOUSE.encode("utf-16")), "ours.yaml"))
    assert preview.texts("tbody td")[:3] == ["Total cap", "10", "12"]
    assert saved().options.total_cap == 10
    dm.submit(preview, "main form", save="1")
    assert player.get("/rules/total-bonus-cap").texts("tbody td") == ["Total cap", "10", "12"]


def test_house_rules_with_a_mistake_are_kept_and_not_saved(dm, saved):
    wrong = HOUSE.replace("12", "plenty")
    page = dm.post("/house-rules/edit", text=wrong, save="1")
    assert "Line 3" in page.text("[role=alert]")
    assert page.fields("main form")["text"] == wrong
    assert saved() == builtin_ruleset("elements")


def test_an_example_shows_every_line_and_marks_those_that_matter(player):
    rule, page = explain("late-counter"), player.get("/rules/late-counter")
    assert len(page.texts(".example.ok li")) == len(rule.legal.log.splitlines())
    assert 0 < len(page.texts(".example.ok .differs")) < len(page.texts(".example.ok li"))
    assert "CHAT WINDOW" not in page.text()


def test_house_rules_outlast_a_visit_to_the_other_book(dm, saved):
    text = (
        "extends: elements\ntitle: Naruto Elements, our way\n"
        "options: {ability_cap: 5, crit_multiplier: 2, total_cap_on_top: yes, counter_costs_turn: yes}\n"
        "rules: {fight-consent: off, action-limit: off}\n"
    )
    dm.post("/house-rules/edit", text=text, save="1")
    before = saved()
    switch(dm, "narutoverse")
    assert saved().options.total_cap_on_top == builtin_ruleset("narutoverse").options.total_cap_on_top
    switch(dm, "elements")
    assert saved() == before


def test_of_two_tabs_of_house_rules_the_second_is_told_of_the_first(dm, saved):
    first, second = dm.get("/house-rules/edit"), dm.get("/house-rules/edit")
    dm.submit(first, "main form", text=HOUSE, save="1")
    assert dm.submit(second, "main form", save="1").status == 409
    assert saved().options.total_cap == 12


def test_no_rule_page_shows_a_raw_key(player):
    assert OPTION_TITLES.keys() == Options.__annotations__.keys()
    for page in explanations():
        assert not re.search("[a-z]_[a-z]", player.get(f"/rules/{page.id}").text("article")), page.id
