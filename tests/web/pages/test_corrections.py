"""The desk's corrections, each through the real engine, on an uploaded log and on a live channel."""

from functools import partial

import pytest
import responses

from adjudicator.rosters.loading import load_roster
from ingest.store.community import community_roster, set_community_roster
from tests.waiting import settle, wait_for
from web.pages.uploads import SAMPLE

LINES = [line.split("] ", 2)[2] for line in (SAMPLE / "fight.txt").read_text("utf-8").splitlines()]
ROSTER = (SAMPLE / "roster.yaml").read_text("utf-8")
TOTAL_CAP, DAMAGE_CAP = "Too much bonus in all", "Too much bonus damage"


def line_with(words, lines=LINES):
    return next(number for number, line in enumerate(lines, 1) if words in line)


def play_live(client, auth, lines, **settings):
    channel = client.post("/api/v1/channels", json={"name": "Bridge", **settings}, headers=auth).json
    for line in lines:
        speaker, _, text = line.partition(": ")
        body = f'{{"text": "{text}", "username": "{speaker}"}}'
        assert client.post(channel["nwnx_url"], data=body).status_code == 200


class Desk:
    """One DM with one fight."""

    def __init__(self, dm, service, arrive):
        self.dm, self.service, self._arrive = dm, service, arrive

    def judge(self, lines=LINES, roster=ROSTER):
        self.save_roster(roster)
        self._arrive(lines)
        settle(self.service)
        self.path = self.dm.get("/").attribute(".fight-list .whole", "href")

    def save_roster(self, text):
        with self.service.db.write() as session:
            set_community_roster(session, load_roster(text))

    def saved_roster(self):
        with self.service.db.read() as session:
            return community_roster(session)

    def report(self):
        settle(self.service)
        return self.dm.get(self.path)

    def violations(self):
        return self.report().texts(".finding.violation h3")

    def messages(self, line=""):
        return self.dm.get(self.report().attribute("#manage a[href*=messages]", "href") + f"&line={line}")

    def correct(self, line, kind, **fields):
        return self.dm.submit(self.messages(line), f".fixes form:has([value={kind}])", **fields)


@pytest.fixture(params=["uploaded", "live"])
def desk(request, dm, service, auth):
    def upload(lines):
        dm.post("/upload", text="\n".join(lines))

    return Desk(dm, service, upload if request.param == "uploaded" else partial(play_live, dm.client, auth))


def test_just_talk_takes_a_claim_away_until_it_is_undone(desk):
    desk.judge()
    desk.correct(line_with("6 Lantern Shroud = 34"), "talk")
    assert TOTAL_CAP not in desk.violations()
    desk.dm.submit(desk.messages(), "[action*=undo]")
    assert TOTAL_CAP in desk.violations()


def test_a_ruling_survives_a_replay(desk):
    desk.judge()
    desk.dm.submit(desk.report(), ".finding.violation .rule-on", verdict="agreed")
    link = desk.report().attribute("#manage input[readonly]", "value")
    desk.correct(line_with("festival ticket"), "talk")
    assert "Agreed elsewhere" in desk.report().text(".ruling")
    assert desk.report().attribute("#manage input[readonly]", "value") == link


def test_a_fight_ends_where_the_dm_says(desk):
    desk.judge()
    desk.correct(line_with("ow. 15 HP"), "end")
    assert desk.violations() == [DAMAGE_CAP]


def test_a_fight_starts_where_the_dm_says(desk):
    desk.judge()
    desk.correct(line_with("folds a burning talisman"), "start")
    settle(desk.service)
    assert len(desk.dm.get("/").texts(".fight-list .whole")) == 2


def test_a_roll_is_moved_to_another_action(desk):
    desk.judge()
    roll, action = line_with("Roll 1d20: 4 + Modifier: 14"), line_with("[Cartbreaker]")
    its_messages = f".action:has(#line-{action}) .line"
    assert str(roll) not in desk.report().texts(its_messages)
    options = desk.messages(roll).tree.css("[name=action] option")
    key = next(option.attributes["value"] for option in options if option.text().startswith(f"{action}."))
    desk.correct(roll, "roll", action=key)
    assert str(roll) in desk.report().texts(its_messages)
    assert f"The roll in line {roll} is for line {action}" in desk.messages().text("aside")


def test_a_name_is_matched_to_its_character_and_remembered(desk):
    desk.judge([line.replace("Benkei Iwakura:", "bigrock77:") for line in LINES])
    assert DAMAGE_CAP not in desk.violations()
    desk.correct(line_with("Bellringer Elbow"), "name", character="Benkei Iwakura")
    assert DAMAGE_CAP in desk.violations()
    assert "bigrock77" in desk.saved_roster().characters[-1].aliases


def test_a_tag_is_matched_to_its_jutsu_without_being_remembered(desk):
    desk.judge([line.replace("[Bellringer Elbow]", "[Ding Dong]") for line in LINES])
    assert DAMAGE_CAP not in desk.violations()
    desk.correct(line_with("Bellringer Elbow"), "tag", jutsu="Bellringer Elbow", remember=None)
    assert DAMAGE_CAP in desk.violations()
    assert desk.saved_roster() == load_roster(ROSTER)


def test_a_missing_level_is_filled_in_right_there(desk):
    desk.judge(roster=ROSTER.replace("    level: 16\n", ""))
    assert DAMAGE_CAP not in desk.violations()
    form = "#unchecked form:has([name=level])"
    assert "not a" in desk.dm.submit(desk.report(), form, level="high").text("[role=alert]")
    desk.dm.submit(desk.report(), form, level="16")
    assert DAMAGE_CAP in desk.violations()
    assert desk.saved_roster().characters[-1].level == 16


def test_a_jutsu_that_the_roster_lacks_is_filled_in_right_there(desk):
    desk.judge(roster="".join(line for line in ROSTER.splitlines(True) if "Firefly Volley" not in line))
    form = "#unchecked form:has([value*=Firefly]):has([name='bonus.attack'])"
    desk.dm.submit(desk.report(), form, **{"bonus.attack": "2"})
    assert desk.saved_roster().jutsu[-1].bonus.attack == 2


def test_a_level_up_changes_a_verdict_only_when_a_dm_asks(desk):
    desk.judge()
    desk.save_roster(ROSTER.replace("level: 16", "level: 30"))
    desk.correct(line_with("festival ticket"), "talk")
    assert DAMAGE_CAP in desk.violations()
    desk.dm.submit(desk.report(), "[action*=replay]")
    assert DAMAGE_CAP not in desk.violations()


def test_new_house_rules_apply_only_when_a_dm_asks(desk):
    desk.judge()
    desk.dm.post("/house-rules/edit", text="extends: elements\noptions: {total_cap: 12}", save="1")
    desk.dm.submit(desk.report(), "[action*=replay]")
    assert TOTAL_CAP in desk.violations()
    desk.dm.submit(desk.report(), "[action*=replay]", ruleset="house")
    assert TOTAL_CAP not in desk.violations()


def test_the_dms_list_of_messages_holds_no_tell(desk):
    desk.judge([*LINES[:6], "Benkei Iwakura: [Tell] between us", *LINES[6:]])
    page = desk.messages()
    assert "Private, and never read" in page.text() and "between us" not in page.html


@pytest.fixture
def outside():
    """Ask for it before `service`, so that it outlasts the worker."""
    with responses.RequestsMock() as mock:
        yield mock


def test_the_chat_hears_of_a_dispute_and_of_the_ruling(outside, dm, player, service, auth, monkeypatch):
    monkeypatch.setattr("ingest.notices.announcing.HOLD_SECONDS", 0)
    chat = "https://chat.test/hook"
    posts = outside.post(chat, json={"id": "5"})
    edits = outside.patch(f"{chat}/messages/5", json={"id": "5"})

    def heard(calls, words):
        return wait_for(lambda: any(words in str(call.request.body) for call in calls.calls))

    desk = Desk(dm, service, partial(play_live, dm.client, auth, notify_url=chat))
    desk.judge(LINES[: line_with("[basic attack]")])
    assert heard(posts, "bonus damage")
    link = desk.report().attribute("#manage input[readonly]", "value")
    player.submit(player.get(link), ".dispute form", comment="No.")
    assert heard(posts, "disputed")
    dm.submit(desk.report(), ".finding.violation .rule-on", verdict="agreed")
    assert heard(edits, "Agreed elsewhere")
