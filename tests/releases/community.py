"""An invented community that has stored one of everything. A new kind of stored data is added here."""

from collections import defaultdict

from sqlalchemy import select

from adjudicator.corrections import (
    Confirm,
    FightEnds,
    FightStarts,
    Habit,
    JustTalk,
    RollFor,
    SameCharacter,
    Strike,
    TagMeans,
    Write,
)
from adjudicator.rosters.loading import load_roster, merge_rosters
from adjudicator.rulesets.loading import builtin_ruleset
from benchmarks.webhooks import Hook
from ingest.desk import offers
from ingest.desk.correcting import correct
from ingest.duties import JOB_KINDS, PERIODIC
from ingest.intake import submit_log
from ingest.jobs.worker import Worker
from ingest.relays.hosting import set_relay
from ingest.relays.sources import DiscordRelay, NwnRelay
from ingest.store.accounts import create_setup_link, create_token
from ingest.store.community import set_community_roster, set_community_rules
from ingest.store.disputes import add_dispute
from ingest.store.dms import add_dm, create_invite, hash_password
from ingest.store.fights import StoredFinding, fights_of, load_fight, revoke_link
from ingest.store.notices import NoticeAddress
from ingest.store.rulings import OVERRULED, UPHELD, WITHDRAWN, record_ruling
from ingest.store.sources import Source
from tests.ingest.uploads import LOGS, ROSTER, SPAR, SPAR_LINES
from tests.waiting import settle, wait_for
from tests.web.desk import Visitor
from web.app import create_app
from web.pages.uploads import SAMPLE

DM = "Sora"
SIGN_IN = {"name": DM, "password": "a frozen password"}
HOUSE_RULES = "extends: elements\ntitle: Bridge rules\noptions:\n  total_cap: 11\n"
DUEL = (SAMPLE / "fight.txt").read_text(encoding="utf-8").splitlines(keepends=True)
DUEL_LINES = [line.split("] ", 2)[2].strip().replace("[Party] ", "").split(": ", 1) for line in DUEL]
# Between them, these entries fill every field of a roster.
EVERY_FIELD = """
dms: [DM Sora]
characters:
  - {name: Rin Arashi, aliases: [Rin], level: 5, hp: 30, cp: 20, mods: {wis: 8}, types: [wind], initiative: 1,
     crit_range: 19, hides: 2, dr: 1, rank_damage: 1d4, weapon_damage: 1, complete: true, knows: [Cage],
     abilities: [{name: Storm Eye, active: true, applies_to: [fire], attack: 1, defense: 1, damage: 1, cp: -1,
                  stat: wis, traits: [wins-ties], initiative: 2, upkeep: 1, uses: 2, when: in the rain}]}
  - {name: Kumo, owner: Rin Arashi, unread: [Walks on ceilings]}
  - {name: Aoi Kaze, mods: {wis: 8}}
  - {name: Bunta Oda, mods: {dex: 5}}
  - {name: A Passing Monk, level: 9, drafted: true}
jutsu:
  - {name: Spark Lash, cp: 4, categories: [offensive], damage: 1d6}
  - {name: Thorn Cage, aliases: [Cage], branch: ninjutsu, types: [earth], categories: [offensive], rank: B,
     cp: 6, cp_max: 10, cp_per: thorn, stat: int, damage: 2d6, pierce: 2, versus: [dodge], uses: 1, upkeep: 2,
     rolled_rounds: 1d4, dot: {damage: 2, rounds: 2, pool: cp}, traits: [poison],
     stun: {type: physical, rounds: 1, dc: roll, resist: [str]}, unchecked: [Needs bare soil],
     penalty: {attack: -1, defense: -1, damage: -1, rounds: 2}, unread: [Wilts at dusk],
     extra: [{when: in a forest, attack: 2, defense: 1, damage: 1d4}]}
  - {name: Bark Skin, categories: [defensive, supplemental], free_action: true, defense: block, active: buff,
     rounds: 3, dr: 2, heal: 1d4, bonus: {attack: 1, defense: 2, damage: 1}, drafted: true}
"""
FORUM_POST = "Name) Fuuton: Gust\nCP Cost) 3\nPvP Effect) 1d6 DMG."


class Community:
    def __init__(self, service):
        self.service, app = service, create_app(service)
        self.api, self.dm = app.test_client(), Visitor(app)
        # By path, the community's own words that a page must show, and those that it must keep back.
        self.pages, self.hidden = defaultdict(list), defaultdict(list)
        self.reports = []

    def fill(self):
        """Gives the record of what the database should answer."""
        token = self.found()
        with Worker(self.service, JOB_KINDS, PERIODIC):
            self.overrule_a_spar()
            self.correct_a_night()
            self.work_on_a_duel()
            self.learn_from_play()
            self.upload([b"Akane: " + b"a" * 140_000], name="Too long")
            self.play_at_a_table()
            channel = self.open_a_channel("Arena", SPAR_LINES)
            answers = {path: self.api.get(path).json for path in self.reports}
        self.dm.post("/sign-out")
        # Work that was acknowledged just before the upgrade, and is not done yet.
        queued = submit_log(self.service, [SPAR.replace(b"Botan", b"Daigo")]).id
        send(self.api, channel, len(SPAR_LINES), "Botan", "Good fight.")
        return {
            "sign_in": SIGN_IN,
            "token": token,
            "answers": answers,
            "pages": self.pages,
            "hidden": self.hidden,
            "queued_log": queued,
            "channel": channel,
            "messages": len(SPAR_LINES) + 1,
        }

    def found(self):
        rosters = (ROSTER, (SAMPLE / "roster.yaml").read_bytes(), EVERY_FIELD)
        password_hash = hash_password(SIGN_IN["password"])
        with self.service.db.write() as session:
            create_setup_link(session)
            dm = add_dm(session, DM, password_hash)
            create_invite(session, "For Kestrel", dm.id)
            set_community_roster(session, merge_rosters(map(load_roster, rosters)))
            set_community_rules(session, HOUSE_RULES)
            token = create_token(session, "Forum bot", dm.id)
        self.api.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
        self.dm.post("/sign-in", **SIGN_IN)
        self.dm.submit(self.dm.post("/roster/import", roster_text=FORUM_POST), "#review", confirm="all")
        self.pages["/account"] += ["For Kestrel", "Forum bot"]
        self.pages["/roster"] += ["Nagisa Aokawa", "A Passing Monk"]
        self.pages["/roster/jutsu"] += ["Fuuton: Gust", "Thorn Cage"]
        self.pages["/house-rules/edit"] += ["total_cap: 11", "Bridge rules"]
        return token

    def upload(self, parts, **how):
        """Gives the log's id and its fights."""
        log_id = submit_log(self.service, parts, by=DM, **how).id
        self.reports.append(f"/api/v1/logs/{log_id}")
        settle(self.service)
        with self.service.db.read() as session:
            return log_id, fights_of(session, log_id)

    def correct(self, log_id, *corrections, remember=False):
        with self.service.db.write() as session:
            for correction in corrections:
                source = session.get_one(Source, log_id)
                correct(self.service, session, source, None, correction, by=DM, remember=remember)
        settle(self.service)

    def overrule_a_spar(self):
        _, [spar] = self.upload([SPAR], name="spar.txt")
        with self.service.db.write() as session:
            finding = finding_of(session, spar, "free-action-limit")
            add_dispute(session, finding, "Akane", "Botan said it was fine.").settle("So he did.", DM)
            record_ruling(session, finding, OVERRULED, "Agreed by the gate.", DM)
        self.pages[f"/f/{spar.link_token}"] += [
            "Agreed by the gate.",
            "Botan said it was fine.",
            "So he did.",
        ]
        self.pages["/"].append(spar.title)

    def correct_a_night(self):
        """In two files, under the other ruleset."""
        log_id, _ = self.upload(LOGS[:2], name="A night", ruleset=builtin_ruleset("narutoverse"))
        with self.service.db.write() as session:
            first, second = fights_of(session, log_id)
            revoke_link(second)
            fight = load_fight(session, first.id)
        keys = {quote.line: quote.key for quote in fight.transcript}
        step = next(step for step in fight.trace if step.kind == "attack" and step.rolls)
        self.correct(
            log_id,
            FightStarts(fight.transcript[0].key),
            FightEnds(fight.transcript[-1].key),
            JustTalk(fight.transcript[-1].key),
            RollFor(keys[step.rolls[0].line], keys[step.line]),
            TagMeans("coal spit", "Katon: Cinder Dart"),
        )
        self.correct(log_id, SameCharacter("Firebug", "Souma Kurobane"), remember=True)
        self.pages[f"/fights/{second.id}"].append(second.title)
        self.pages[f"/logs/{log_id}/messages"] += ["Firebug", "coal spit"]
        self.pages["/"].append(first.title)

    def work_on_a_duel(self):
        """In two copies, with edited facts, a changed ruling, and lines that are hidden and revealed."""
        text = "".join(DUEL).replace("*sways out", "[Whisper] *sways out")
        text = text.replace("*crosses both", "[Whisper] *crosses both")
        log_id, [duel] = self.upload([text.encode()], name="The bridge")
        copy_id, _ = self.upload(["".join(text.splitlines(True)[4:]).encode()], name="Benkei's copy")
        desk, link = f"/fights/{duel.id}", f"/f/{duel.link_token}"
        with self.service.db.write() as session:
            too_hard = finding_of(session, duel, "damage-bonus-cap")
            for verdict, reason in ((OVERRULED, "Too hasty."), (WITHDRAWN, ""), (UPHELD, "Counted twice.")):
                record_ruling(session, too_hard, verdict, reason, DM)
            record_ruling(
                session, finding_of(session, duel, "total-bonus-cap"), UPHELD, "A slip of the pen.", DM
            )
            quotes = load_fight(session, duel.id).transcript
        self.edit_facts(log_id, duel, quotes)
        for words, shown in (("crosses both", "yes"), ("plants his feet", "")):
            self.dm.post(f"{desk}/disclosure", message=quote_with(words, quotes).key, shown=shown)
        self.pages[desk] += ["Too hasty.", "Counted twice.", "plants his feet", "sways out"]
        self.pages[link] += ["Counted twice.", "A slip of the pen.", "crosses both"]
        self.hidden[link] += ["Too hasty.", "plants his feet", "sways out"]
        self.pages[f"/logs/{log_id}"].append("Benkei's copy")
        self.pages[f"/logs/{copy_id}"].append("The bridge")

    def edit_facts(self, log_id, duel, quotes):
        """The changed total does away with a finding that was ruled on."""
        page = self.dm.get(f"/logs/{log_id}/messages?fight={duel.id}&line={line_with('Shroud = 34')}")
        form = "#facts form.write:has([name=fact][value='figure:total'])"
        self.dm.submit(page, form, kind="write", value="32")
        settle(self.service)

        def figure(words, fact):
            quote = quote_with(words, quotes)
            start = quote.text.index(words)
            return quote.key, (start, start + len(words)), fact

        self.correct(
            log_id,
            Confirm(*figure("36 HP", "stated:hp")),
            Strike(*figure("28 CP", "stated:cp")),
            Write(quotes[-1].key, (0, 0), "", "stated:cp", value=3, fighter="Suzume Enjouji"),
        )
        self.correct(log_id, Habit("Suzume Enjouji", "figure:total", holds=True), remember=True)
        self.pages["/record?name=Suzume Enjouji"].append(DM)

    def learn_from_play(self):
        """Two fights differ from the roster twice over. One offer is refused, and the other is left open."""
        for die in (3, 4):
            lines = (
                "Aoi Kaze: *cracks a whip at Bunta* [Spark Lash, 6 CP]",
                f"Aoi Kaze: Wisdom Check, Roll 1d20: {die} + Modifier: 9 = Total: {die + 9}",
                "Bunta Oda: *ducks*",
                f"Bunta Oda: Dexterity Check, Roll 1d20: {die + 14} + Modifier: 5 = Total: {die + 19}",
            )
            self.upload(["\n".join(lines).encode()], apart=True)
        with self.service.db.write() as session:
            [cost] = (offer for offer in offers.open_offers(session) if offer.name == "Spark Lash")
            offers.answer(session, cost, accepted=False)
        self.pages["/roster"].append("Modifier: 9")
        self.hidden["/roster/jutsu"].append("cracks a whip")

    def play_at_a_table(self):
        """With a scoreboard, both questions, and a fight that the DM ends."""
        asked = [("Suzume Enjouji", "!cap Paper Comet"), ("Benkei Iwakura", "!status")]
        channel = self.open_a_channel("Bridge", DUEL_LINES[: line_with("ow. 15 HP")] + asked, scoreboard=True)
        with self.service.db.write() as session:
            [fight] = fights_of(session, channel["id"])
            set_relay(session, channel["id"], DiscordRelay("no.real.token", [10**17]), is_on=False)
        self.dm.post(f"/channels/{channel['id']}/end", fight=fight.id)
        settle(self.service)
        self.pages[f"/channels/{channel['id']}"] += ["Bridge", fight.title]

    def open_a_channel(self, name, lines, scoreboard=False):
        channel = self.api.post("/api/v1/channels", json={"name": name}).json
        with self.service.db.write() as session:
            # Stopped, so that its notices stay in the outbox.
            session.add(
                NoticeAddress(channel_id=channel["id"], url="https://chat.invalid/hook", stopped=True)
            )
            set_relay(session, channel["id"], NwnRelay("logs"))
        if scoreboard:
            self.dm.post(f"/channels/{channel['id']}/scoreboard", on="on")
        for number, (author, text) in enumerate(lines):
            send(self.api, channel, number, author, text)
        self.reports.append(f"/api/v1/channels/{channel['id']}")
        wait_for(lambda: self.api.get(self.reports[-1]).json["status"] == "done")
        settle(self.service)
        return channel


def line_with(words):
    return next(number for number, line in enumerate(DUEL, 1) if words in line)


def quote_with(words, quotes):
    return next(quote for quote in quotes if words in quote.text)


def finding_of(session, fight, rule):
    return session.scalars(select(StoredFinding).filter_by(fight_id=fight.id, rule=rule)).one()


def send(client, channel, number, author, text):
    hook = Hook(channel)
    body, headers = hook.message(number, author, text)
    assert client.post(hook.path, data=body, headers=headers).status_code == 200
