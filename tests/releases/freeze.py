"""Writes this release's database, with a row in every table, and a record of what it should answer.

Run `python -m tests.releases.freeze` once for each release that changes a stored form. The files of a
release that is out are never made again: if one stops opening, write a migration.
"""

import json
import tempfile
from importlib.metadata import version
from pathlib import Path

from sqlalchemy import select

from adjudicator.corrections import FightEnds, FightStarts, JustTalk, RollFor, SameCharacter, TagMeans
from adjudicator.rosters.loading import load_roster
from adjudicator.rulesets.loading import builtin_ruleset
from benchmarks.webhooks import Hook
from ingest.backup import back_up
from ingest.config import Config
from ingest.duties import JOB_KINDS, PERIODIC
from ingest.intake import replay_log, submit_log
from ingest.jobs.worker import Worker
from ingest.relays.hosting import set_relay
from ingest.relays.sources import NwnRelay
from ingest.service import Service
from ingest.store.accounts import create_setup_link, create_token
from ingest.store.community import set_community_roster, set_community_rules
from ingest.store.disputes import add_dispute
from ingest.store.dms import add_dm, create_invite, hash_password
from ingest.store.fights import StoredFinding, fights_of, load_fight, revoke_link
from ingest.store.notices import NoticeAddress
from ingest.store.rulings import OVERRULED, record_ruling
from ingest.store.sources import add_correction
from tests.ingest.uploads import LOGS, ROSTER, SPAR, SPAR_LINES
from tests.waiting import settle, wait_for
from web.app import create_app

FOLDER = Path(__file__).parents[2] / "fixtures" / "releases"
SIGN_IN = {"name": "Sora", "password": "a frozen password"}
HOUSE_RULES = "extends: elements\noptions:\n  total_cap: 11\n"


def main():
    target = FOLDER / f"{version('dicefight')}.sqlite3"
    with (
        tempfile.TemporaryDirectory() as home,
        Service(Config(home=Path(home), public_url="http://localhost")) as service,
    ):
        record = fill(service)
        back_up(service.db, target)
    target.chmod(0o644)
    with target.with_suffix(".json").open("w", encoding="utf-8", newline="\n") as file:
        print(json.dumps(record, ensure_ascii=False), file=file)


def fill(service):
    client, token = create_app(service).test_client(), add_the_community(service)
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    with Worker(service, JOB_KINDS, PERIODIC):
        logs = add_logs(service)
        pages = add_a_dms_work(service, *logs[:2])
        channel = add_a_channel(service, client)
        paths = [f"/api/v1/logs/{log_id}" for log_id in logs] + [f"/api/v1/channels/{channel['id']}"]
        answers = {path: client.get(path).json for path in paths}
    # Work that was acknowledged just before the upgrade, and is not done yet.
    queued = submit_log(service, [SPAR + b"Botan: Good fight.\n"]).id
    send(client, channel, len(SPAR_LINES), "Botan", "Good fight.")
    return {
        "sign_in": SIGN_IN,
        "token": token,
        "answers": answers,
        "pages": pages,
        "queued_log": queued,
        "channel": channel,
        "messages": len(SPAR_LINES) + 1,
    }


def add_the_community(service):
    password_hash = hash_password(SIGN_IN["password"])
    with service.db.write() as session:
        create_setup_link(session)
        dm = add_dm(session, SIGN_IN["name"], password_hash)
        create_invite(session, "For Kestrel", dm.id)
        set_community_roster(session, load_roster(ROSTER))
        set_community_rules(session, HOUSE_RULES)
        return create_token(session, "Forum bot", dm.id)


def add_logs(service):
    """A plain log, one in two files under the other ruleset, and one that fails."""
    logs = [
        submit_log(service, [SPAR], name="spar.txt", by="Sora").id,
        submit_log(service, LOGS[:2], name="A night", ruleset=builtin_ruleset("narutoverse")).id,
        submit_log(service, [b"Akane: " + b"a" * 140_000], name="Too long").id,
    ]
    settle(service)
    return logs


def add_a_dms_work(service, spar_id, night_id):
    """Gives words that pages must show."""
    with service.db.write() as session:
        [spar] = fights_of(session, spar_id)
        finding = session.scalars(
            select(StoredFinding).filter_by(fight_id=spar.id, level="violation")
        ).first()
        add_dispute(session, finding, "Akane", "Botan said it was fine.").settle("So he did.", "Sora")
        record_ruling(session, finding, OVERRULED, "Agreed by the gate.", "Sora")

        first, second = fights_of(session, night_id)
        revoke_link(second)
        fight = load_fight(session, first.id)
        keys = {quote.line: quote.key for quote in fight.transcript}
        step = next(step for step in fight.trace if step.kind == "attack" and step.rolls)
        for correction in (
            FightStarts(fight.transcript[0].key),
            FightEnds(fight.transcript[-1].key),
            JustTalk(fight.transcript[-1].key),
            RollFor(keys[step.rolls[0].line], keys[step.line]),
            SameCharacter("Firebug", "Souma Kurobane"),
            TagMeans("coal spit", "Katon: Cinder Dart"),
        ):
            add_correction(session, night_id, correction, by="Sora")
        replay_log(service, session, night_id)
    settle(service)
    return {
        f"/f/{spar.link_token}": ["Agreed by the gate.", "Botan said it was fine.", "So he did."],
        f"/fights/{second.id}": [second.title],
        f"/logs/{night_id}/messages": ["Firebug", "coal spit"],
        "/": [spar.title, first.title],
        "/account": ["For Kestrel", "Forum bot"],
        "/roster": ["Nagisa Aokawa"],
        "/house-rules/edit": ["total_cap: 11"],
    }


def add_a_channel(service, client):
    channel = client.post("/api/v1/channels", json={"name": "Arena"}).json
    with service.db.write() as session:
        # Stopped, so that its notices stay in the outbox.
        session.add(NoticeAddress(channel_id=channel["id"], url="https://chat.invalid/hook", stopped=True))
        set_relay(session, channel["id"], NwnRelay("logs"))
    for number, (author, text) in enumerate(SPAR_LINES):
        send(client, channel, number, author, text)
    wait_for(lambda: client.get(f"/api/v1/channels/{channel['id']}").json["status"] == "done")
    return channel


def send(client, channel, number, author, text):
    hook = Hook(channel)
    body, headers = hook.message(number, author, text)
    assert client.post(hook.path, data=body, headers=headers).status_code == 200


if __name__ == "__main__":
    main()
