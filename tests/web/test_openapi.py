import re

import pytest


@pytest.fixture
def description(player, auth):
    return player.get("/api/v1/openapi.json", headers=auth).response


def test_it_describes_exactly_the_calls_that_exist(site, description):
    served = {
        (method.lower(), re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule))
        for rule in site.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith(("/api/", "/hooks/", "/healthz"))
    }
    assert {(method, path) for path, calls in description.json["paths"].items() for method in calls} == served


def test_every_reference_leads_somewhere(description):
    references = re.findall(r'"#/components/(\w+)/(\w+)"', description.text)
    assert ("schemas", "Finding") in references
    assert [name for part, name in references if name not in description.json["components"][part]] == []


def test_a_fights_result_is_described_but_not_required_of_stored_reports(description):
    schemas = description.json["components"]["schemas"]
    assert "winner_could_change" in schemas["Undone"]["required"]
    for schema, field in (("Fight", "undone"), ("Ending", "winners")):
        assert field in schemas[schema]["properties"] and field not in schemas[schema]["required"]


def test_a_new_channel_has_the_described_fields(player, auth, description):
    channel = player.client.post("/api/v1/channels", json={"name": "Arena"}, headers=auth).json
    schema = description.json["components"]["responses"]["Channel"]["content"]["application/json"]["schema"]
    assert set(channel) == set(schema["required"])
