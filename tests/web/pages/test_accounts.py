from datetime import timedelta

import pytest
from sqlalchemy import select, update

from ingest.store.accounts import ApiToken, User, create_setup_link
from ingest.store.base import now
from ingest.store.dms import Invite
from tests.web.desk import PASSWORD, Visitor, make_dm


@pytest.fixture
def setup_link(idle_service):
    with idle_service.db.write() as session:
        return f"/setup/{create_setup_link(session)}"


def invitation(dm):
    return dm.post("/account/invites", note="Kumo").attribute("input[readonly]", "value")


def test_the_setup_link_makes_one_account(site, player, setup_link, idle_service):
    assert player.post(setup_link, name="Hoshi", password=PASSWORD).path == "/welcome"
    assert Visitor(site).post(setup_link, name="Other", password=PASSWORD).status == 404
    with idle_service.db.read() as session:
        assert PASSWORD not in session.scalars(select(User.password_hash)).one()


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [("Hoshi", "short", "at least 8 characters"), ("H" * 41, PASSWORD, "1 to 40")],
)
def test_a_refused_account_keeps_the_name_and_the_link(player, setup_link, name, password, cause):
    page = player.post(setup_link, name=name, password=password)
    assert cause in page.text("[role=alert]")
    assert page.fields("form")["name"] == name
    assert player.get(setup_link).status == 200


def test_signing_in_leads_to_the_page_that_was_wanted(player, idle_service):
    make_dm(idle_service)
    assert player.submit(player.get("/roster"), "form", name=" hoshi", password=PASSWORD).path == "/roster"
    assert player.post("/sign-out").path == player.get("/roster").path == "/sign-in"


@pytest.mark.parametrize("elsewhere", ["//evil.test", "https://evil.test", "/\\evil.test", "/%09/evil.test"])
def test_signing_in_never_leads_off_the_site(player, idle_service, elsewhere):
    make_dm(idle_service)
    page = player.post(f"/sign-in?next={elsewhere}", name="Hoshi", password=PASSWORD)
    assert page.response.history[0].location == "/"


def test_guessing_is_throttled_even_when_the_guess_is_right(player, idle_service):
    make_dm(idle_service)
    assert [player.post("/sign-in", name="Hoshi", password="guess").status for _ in range(5)] == [400] * 5
    page = player.post("/sign-in", name="HOSHI", password=PASSWORD)
    assert (page.status, "too many tries" in page.text()) == (429, True)


def test_a_new_password_signs_other_browsers_out(site, dm):
    other = Visitor(site)
    other.post("/sign-in", name="Hoshi", password=PASSWORD)
    assert "not your current" in dm.post("/account/password", current="no", password="battery staple").text()
    assert other.get("/").path == "/"
    assert dm.post("/account/password", current=PASSWORD, password="battery staple").path == "/account"
    assert other.get("/").path == "/sign-in"
    assert other.post("/sign-in", name="Hoshi", password="battery staple").path == "/"


def test_an_invitation_works_once_and_not_for_a_taken_name(site, dm, player):
    link = invitation(dm)
    assert "already a DM" in player.post(link, name="hoshi", password=PASSWORD).text()
    assert player.post(link, name="Kumo", password=PASSWORD).path == "/"
    assert Visitor(site).get(link).status == 404


def test_an_invitation_expires_or_is_withdrawn(dm, player, idle_service):
    link = invitation(dm)
    dm.submit(dm.get("/account"), "[action$=withdraw]")
    assert player.get(link).status == 404
    link = invitation(dm)
    with idle_service.db.write() as session:
        session.execute(update(Invite).values(expires_at=now() - timedelta(seconds=1)))
    assert player.get(link).status == 404


def test_a_removed_dm_loses_their_session_and_tokens(site, dm, idle_service):
    kumo = Visitor(site).signed_in_as(user := make_dm(idle_service, "Kumo"))
    token = kumo.post("/account/tokens", label="bot").attribute("input[readonly]", "value")
    assert "cannot remove yourself" in kumo.post("/account/dms/remove", id=user.id).text()
    dm.submit(dm.get("/account"), "[action$=remove]")
    assert kumo.get("/").path == "/sign-in"
    assert kumo.get("/api/v1/logs/x", headers={"Authorization": f"Bearer {token}"}).status == 401


def test_a_token_is_shown_once_and_can_be_revoked(dm, player, idle_service):
    token = dm.post("/account/tokens", label="bot").attribute("input[readonly]", "value")
    headers = {"Authorization": f"Bearer {token}"}
    assert player.get("/api/v1/openapi.json", headers=headers).status == 200
    assert token not in dm.get("/account").html
    with idle_service.db.read() as session:
        assert token not in session.scalars(select(ApiToken.token_hash)).one()
    dm.submit(dm.get("/account"), "[action$=revoke]")
    assert player.get("/api/v1/openapi.json", headers=headers).status == 401
