"""The desk's corrections, each through the real engine, on an uploaded log and on a live channel."""

from functools import partial

import pytest
import responses
from sqlalchemy import update

from adjudicator.rosters.loading import load_roster
from ingest.store.community import community_roster, set_community_roster
from ingest.store.sources import StoredCorrection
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
    desk.dm.submit(desk.report(), "[action*=replay]")
    assert DAMAGE_CAP in desk.violations()
    desk.dm.submit(desk.report(), "[action*=replay]", roster="saved")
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


def test_the_chat_is_not_told_what_was_whispered(outside, dm, service, auth, monkeypatch):
    monkeypatch.setattr("ingest.notices.announcing.HOLD_SECONDS", 0)
    posts = outside.post("https://chat.test/hook", json={"id": "5"})
    lines = [
        line.replace("[Party] 8 + 3", "[Whisper] 8 + 3") for line in LINES[: line_with("[basic attack]")]
    ]
    Desk(dm, service, partial(play_live, dm.client, auth, notify_url=posts.url)).judge(lines)
    told = wait_for(
        lambda: [body for call in posts.calls if "bonus damage" in (body := str(call.request.body))]
    )
    assert "said in private" in told[0] and "17 dmg" not in told[0]


def test_undo_takes_back_all_that_a_remembered_name_did(desk):
    desk.judge()
    for _ in range(2):
        desk.correct(line_with("Bellringer Elbow"), "name", character="Somebody Else")
        assert "Somebody Else" in desk.report().text("h1")
        desk.dm.submit(desk.messages(), "[action*=undo]")
        assert "Somebody Else" not in desk.report().text("h1")
        assert desk.saved_roster() == load_roster(ROSTER)


def test_undo_takes_an_alias_out_of_rosters_that_have_changed_since(desk):
    desk.judge([line.replace("Benkei Iwakura:", "bigrock77:") for line in LINES])
    desk.correct(line_with("Bellringer Elbow"), "name", character="Benkei Iwakura")
    desk.dm.post(
        desk.report().attribute("[action*=replay]", "action").replace("replay", "facts"),
        about="character",
        name="Benkei Iwakura",
        dr="1",
        remember="on",
    )
    desk.dm.submit(desk.report(), "[action*=replay]", roster="saved")
    desk.dm.submit(desk.messages(), "[action*=undo]")
    benkei = desk.saved_roster().characters[-1]
    assert (benkei.dr, "bigrock77" in benkei.aliases) == (1, False)
    assert "bigrock77" in desk.report().text("h1")


def test_a_ruling_and_a_dispute_follow_a_corrected_name(desk, player):
    desk.judge([line.replace("Suzume Enjouji:", "Sparrow Girl:") for line in LINES])
    card = ".finding:has(a[href*=total-bonus-cap])"
    link = desk.report().attribute("#manage input[readonly]", "value")
    player.submit(player.get(link), f"{card} .dispute form", comment="Not so.")
    desk.dm.submit(desk.report(), f"{card} .rule-on", verdict="upheld")
    assert desk.report().text(f"{card} .where b") == "Sparrow Girl"
    desk.correct(line_with("6 Lantern Shroud = 34"), "name", character="Suzume Enjouji")
    desk.report()
    page = player.get(link)
    assert all(words in page.text(".finding:has(.thread)") for words in ("Suzume", "Not so.", "Upheld by"))
    assert "fell away" not in page.text()


BARE_TOTAL = line_with("6 Lantern Shroud = 34")
# Nothing bears this number out: it is not what her sheet gives, and she would have hit without it.
BARE = [
    *LINES[: BARE_TOTAL - 3],
    "Benkei Iwakura: Constitution Check, Roll 1d20: 2 + Modifier: 12 = Total: 14",
    "Benkei Iwakura: [Party] 14 + 4 = 18",
    "Suzume Enjouji: //41",
    *LINES[BARE_TOTAL:],
]


def test_a_fact_is_shown_changed_and_added_in_place(desk):
    desk.judge()
    assert "34 is the total of Suzume" in desk.messages().text(".transcript")
    form = "#facts form.write:has([name=fact][value='figure:total'])"
    assert "whole one" in desk.dm.submit(desk.messages(BARE_TOTAL), form, kind="write", value="lots").text()
    page = desk.dm.submit(desk.messages(BARE_TOTAL), form, kind="write", value="32")
    assert page.text("#facts .confirmed").startswith("32 is the total")
    assert TOTAL_CAP not in desk.violations()
    desk.dm.submit(
        desk.messages(len(LINES)),
        ".add-fact form",
        kind="write",
        becomes="stated:cp",
        value="3",
        fighter="Suzume Enjouji",
    )
    assert "Suzume Enjouji's CP is 3" in desk.messages(len(LINES)).text("#facts")
    assert desk.report().texts(".fighter .pools b")[1] == "3"


@pytest.mark.parametrize(("answer", "stands"), [("confirm", True), ("strike", False)])
def test_a_review_is_settled_by_its_question(desk, answer, stands):
    desk.judge(BARE)
    assert desk.report().text(".question p") == "Is Suzume Enjouji's 41 their attack total?"
    desk.dm.submit(desk.report(), ".question", kind=answer)
    assert (TOTAL_CAP in desk.violations(), TOTAL_CAP in desk.report().texts(".finding h3")) == (
        stands,
        stands,
    )


def test_an_answer_is_kept_as_a_habit_until_it_is_undone(desk):
    desk.judge(BARE)
    first = desk.path
    desk.dm.submit(desk.report(), ".question", kind="confirm", remember="on")
    assert TOTAL_CAP in desk.violations()
    desk.dm.post("/upload", text="\n".join([*BARE, "Benkei Iwakura: gg"]), apart="on")
    settle(desk.service)
    desk.path = desk.dm.get("/").attribute(".fight-list .whole", "href")
    assert desk.path != first and TOTAL_CAP in desk.violations()
    assert desk.dm.get("/record?name=Suzume Enjouji").texts("#habits li")
    desk.path = first
    desk.dm.submit(desk.messages(), "[action*=undo]")
    assert not desk.dm.get("/record?name=Suzume Enjouji").texts("#habits li")


def test_a_rule_link_shows_the_rules_that_the_fight_was_judged_by(desk, player):
    desk.dm.post("/house-rules/edit", text="extends: elements\noptions: {total_cap: 11}", save="1")
    desk.judge()
    desk.dm.post("/house-rules/edit", text="extends: elements\noptions: {total_cap: 14}", save="1")
    rule = player.get(desk.report().attribute("a[href*='rules/total-bonus-cap']", "href"))
    assert (rule.text("tbody b"), len(rule.texts("#then"))) == ("11", 1)
    assert "Total cap: 11" in desk.dm.get(f"{desk.path}/report.bbcode").html


def test_undo_takes_back_an_alias_that_release_1_remembered(desk):
    desk.judge([line.replace("Benkei Iwakura:", "bigrock77:") for line in LINES])
    desk.correct(line_with("Bellringer Elbow"), "name", character="Benkei Iwakura")
    with desk.service.db.write() as session:
        session.execute(update(StoredCorrection).values(roster_changes=None))
    desk.dm.submit(desk.messages(), "[action*=undo]")
    assert "bigrock77" not in desk.saved_roster().characters[-1].aliases
