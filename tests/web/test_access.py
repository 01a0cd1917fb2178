import re

import pytest

from ingest.live.channels import create_channel

OPEN_TO_ALL = {
    "static",
    "api.healthz",
    "entrance.sign_in",
    "entrance.setup",
    "entrance.join",
    "reports.show",
    "reports.export",
    "reports.dispute",
    "rules.index",
    "rules.show",
    "table.show",
}


@pytest.fixture
def calls(site, fight, idle_service):
    """Every method of every route, with ids that exist, so that a 404 cannot pass for a refusal."""
    channel = create_channel(idle_service, "Arena")
    values = {
        "fight_id": fight.id,
        "source_id": fight.source_id,
        "log_id": fight.source_id,
        "channel_id": channel.id,
        "token": fight.link_token,
        "kind": "jutsu",
        "form": "json",
    }
    return [
        (rule.endpoint, method, re.sub(r"<(?:[^>]*:)?(\w+)>", lambda m: values.get(m[1], "x"), rule.rule))
        for rule in site.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    ]


def test_every_other_route_turns_a_stranger_away(calls, player):
    token = player.get("/sign-in").attribute("[name=csrf_token]", "value")
    closed = [call for call in calls if call[0] not in OPEN_TO_ALL]
    assert len(closed) > 40
    assert {endpoint for endpoint, _, _ in calls} >= OPEN_TO_ALL
    for _, method, path in closed:
        answer = player.client.open(path, method=method, data={"csrf_token": token})
        if path.startswith(("/api/", "/hooks/")):
            assert answer.status_code == 401, (method, path)
        else:
            assert (answer.status_code, answer.location.partition("?")[0]) == (302, "/sign-in"), (
                method,
                path,
            )


def test_every_form_needs_a_csrf_token(calls, dm):
    forms = [
        path for _, method, path in calls if method != "GET" and not path.startswith(("/api/", "/hooks/"))
    ]
    assert len(forms) > 20
    for path in forms:
        answer = dm.client.post(path)
        assert (answer.status_code, "This form has expired" in answer.text) == (400, True), path


def test_the_cookie_does_not_open_the_api(calls, dm):
    for endpoint, method, path in calls:
        if path.startswith("/api/") and endpoint != "openapi.describe":
            assert dm.client.open(path, method=method).status_code == 401, path


def test_a_token_does_not_open_the_desk(player, auth):
    assert player.get("/account", headers=auth).path == "/sign-in"


@pytest.mark.parametrize(
    "path", ["/", "/upload", "/account", "/roster/characters/edit", "/rules", "/nowhere"]
)
def test_pages_run_only_the_sites_own_files(dm, path):
    page = dm.get(path)
    policy = page.response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "http" not in policy
    assert not page.tree.css("[style], style, script:not([src^='/static/']), link:not([href^='/static/'])")


def test_a_stranger_cannot_send_much(player):
    assert player.post("/sign-in", name="x" * 100_000).status == 413


def test_an_unknown_api_address_answers_in_json(player):
    assert "error" in player.get("/api/v1/nothing").response.json


def test_the_cookie_is_secure_over_https_only(player):
    assert "Secure" not in player.client.get("/sign-in").headers["Set-Cookie"]
    cookie = player.client.get("/sign-in", base_url="https://fights.test").headers["Set-Cookie"]
    assert "Secure" in cookie and "HttpOnly" in cookie and "SameSite=Lax" in cookie
