"""Forms that are sent twice, at once, or from a page that is out of date."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from ingest.store.accounts import ApiToken
from ingest.store.channels import Channel
from ingest.store.disputes import Dispute
from ingest.store.dms import Invite
from ingest.store.sources import delete_source
from tests.ingest.databases import on_both_databases
from tests.web.desk import PASSWORD, Visitor, make_dm


def count(service, table):
    with service.db.read() as session:
        return session.scalar(select(func.count()).select_from(table))


@pytest.fixture
def other_dm(site, idle_service):
    return Visitor(site).signed_in_as(make_dm(idle_service, "Sora"))


@pytest.mark.parametrize(
    ("path", "form", "fields", "table"),
    [
        ("/channels", "main form", {"name": "Arena"}, Channel),
        ("/account", "[action$=invites]", {"note": "Sora"}, Invite),
        ("/account", "[action$=tokens]", {"label": "bot"}, ApiToken),
    ],
)
def test_a_form_sent_twice_is_acted_on_once(dm, idle_service, path, form, fields, table):
    page = dm.get(path)
    dm.submit(page, form, **fields)
    assert "sent already" in dm.submit(page, form, **fields).text(".notice")
    assert count(idle_service, table) == 1
    dm.submit(dm.get(path), form, **fields)
    assert count(idle_service, table) == 2


@on_both_databases
def test_taps_at_the_same_moment_make_one_dispute(site, player, fight, idle_service):
    page = player.get(f"/f/{fight.link_token}")
    fingers = [Visitor(site) for _ in range(4)]
    for finger in fingers:
        finger.client.set_cookie("dicefight", player.client.get_cookie("dicefight").value)
    with ThreadPoolExecutor(4) as pool:
        pages = list(pool.map(lambda one: one.submit(page, ".dispute form", comment="No."), fingers))
    assert ({one.path for one in pages}, count(idle_service, Dispute)) == ({page.path}, 1)


def test_a_refused_form_may_be_sent_again(player, fight):
    page = player.get(f"/f/{fight.link_token}")
    assert [player.submit(page, ".dispute form", comment=said).status for said in ("", "", "No.")] == [
        400,
        400,
        200,
    ]


def test_the_second_dm_is_told_of_the_first_ones_ruling(dm, other_dm, fight):
    early, late = (one.get(f"/fights/{fight.id}") for one in (dm, other_dm))
    dm.submit(early, "#finding-cap .rule-on", verdict="upheld", reason="Plain to see.")
    page = other_dm.submit(late, "#finding-cap .rule-on", verdict="overruled", reason="It was agreed.")
    assert all(
        words in page.text(".notice.error") for words in ("Hoshi upheld", "Plain to see.", "It was agreed.")
    )
    assert "Upheld by Hoshi" in page.text(".ruling")
    page = other_dm.submit(page, "#finding-cap .rule-on", verdict="withdrawn")
    page = other_dm.submit(page, "#finding-cap .rule-on", verdict="overruled", reason="It was agreed.")
    history = page.texts(".history p")
    assert [past.split()[:3:2] for past in history] == [
        ["Upheld", "Hoshi"],
        ["Reopened", "Sora"],
        ["Overruled", "Sora"],
    ]
    assert "Plain to see." in history[0]


def test_the_second_dm_does_not_overwrite_an_answer(dm, other_dm, player, fight):
    player.post(f"/f/{fight.link_token}/disputes", finding="cap", comment="No.")
    early, late = (one.get(f"/fights/{fight.id}") for one in (dm, other_dm))
    dm.submit(early, "[action$=answer]", answer="I will ask.")
    page = other_dm.submit(late, "[action$=answer]", answer="It stands.")
    assert "Hoshi answered" in page.text(".notice.error") and "It stands." not in page.text(".thread")


@on_both_databases
def test_a_ruling_that_races_a_delete_finds_the_fight_gone(dm, fight, idle_service):
    page, deleting = dm.get(f"/fights/{fight.id}"), threading.Event()
    fields = page.fields(".rule-on") | {"verdict": "upheld"}

    def delete_slowly():
        with idle_service.db.write() as session:
            delete_source(session, fight.source_id)
            deleting.set()
            time.sleep(0.5)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(delete_slowly)
        deleting.wait()
        assert dm.client.post(f"/fights/{fight.id}/ruling", data=fields).status_code == 404


def test_a_cookie_is_dead_after_signing_out_and_other_browsers_are_not(site, idle_service):
    make_dm(idle_service)
    laptop, phone, copy = (Visitor(site) for _ in range(3))
    for browser in (laptop, phone):
        browser.post("/sign-in", name="Hoshi", password=PASSWORD)
    copy.client.set_cookie("dicefight", laptop.client.get_cookie("dicefight").value)
    assert copy.get("/account").path == "/account"
    laptop.post("/sign-out")
    assert [one.get("/account").path for one in (laptop, copy, phone)] == ["/sign-in", "/sign-in", "/account"]
    laptop.post("/sign-in", name="Hoshi", password=PASSWORD)
    assert laptop.get("/account").path == "/account"
