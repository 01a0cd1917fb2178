"""The queue and report pages of a real server that holds 10,000 fights."""

import random
import re
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import requests
from msgspec.structs import replace

from adjudicator.judge import judge
from adjudicator.report import Fight
from adjudicator.rosters.loading import load_roster
from benchmarks.results import Result, percentile
from benchmarks.serving import Deployment
from ingest.packing import pack
from ingest.service import Service
from ingest.store.base import new_id
from ingest.store.disputes import add_dispute
from ingest.store.dms import add_dm, hash_password
from ingest.store.fights import StoredFight, StoredFinding
from ingest.store.rulings import OVERRULED, UPHELD, record_ruling
from ingest.store.saving import save_fights
from ingest.store.sources import LOG, Source
from parser.reading import read_log
from web.pages.uploads import SAMPLE

FIGHTS = 10_000
FIGHTS_PER_LOG = 5
CHARACTERS = 300
REQUESTS = 100
PASSWORD = "benchmark"
SEARCHES = (
    "",
    "?page=390",
    "?state=open",
    "?state=settled",
    "?state=disputed",
    "?character=ninja+1",
    "?character=nobody",
    "?rule=total-bonus-cap",
    "?rule=escape",
    "?character=ninja&rule=total-bonus-cap&state=settled&from=2020-01-01&page=50",
)


def run() -> Iterator[Result]:
    chance = random.Random(7)
    with tempfile.TemporaryDirectory() as folder, Deployment(Path(folder)) as deployment:
        with Service(deployment.config) as service:
            fights = _fill(service, chance)
        site = deployment.serve().wait_until_ready().url
        browser = _signed_in(site)
        searches = {search: _p95(browser, [f"{site}/{search}"] * REQUESTS) for search in SEARCHES}
        slowest = max(searches, key=searches.__getitem__)
        yield Result("Queue with 10,000 fights, p95", searches[""], "ms", at_most=100)
        yield Result("Its slowest search, p95", searches[slowest], "ms", at_most=100, detail=slowest)
        chosen = chance.sample(fights, REQUESTS)
        for reader, paths in (
            ("a player", [f"{site}/f/{fight.link_token}" for fight in chosen]),
            ("a DM", [f"{site}/fights/{fight.id}" for fight in chosen]),
        ):
            yield Result(f"Report page for {reader}, p95", _p95(browser, paths), "ms", at_most=100)


def _fill(service: Service, chance: random.Random) -> list[StoredFight]:
    """Copies of the sample fight under other names. DMs have ruled on half; one in a hundred is disputed."""
    sample = pack(_sample_fight())
    password_hash = hash_password(PASSWORD)
    stored = []
    with service.db.write() as session:
        add_dm(session, "DM", password_hash)
        for _ in range(FIGHTS // FIGHTS_PER_LOG):
            session.add(source := Source(id=new_id(), kind=LOG, name="nwclientLog1.txt"))
            session.flush()
            copies = [
                replace(
                    sample,
                    key=str(number),
                    combatants=[f"Ninja {n}" for n in chance.sample(range(CHARACTERS), 2)],
                    findings=[
                        replace(finding, id=f"{finding.id}{number or ''}") for finding in sample.findings
                    ],
                )
                for number in range(FIGHTS_PER_LOG)
            ]
            for row, copy in zip(save_fights(session, source.id, copies), copies, strict=True):
                findings = [
                    StoredFinding(fight_id=row.id, source_id=source.id, id=f.id) for f in copy.findings
                ]
                fate = chance.random()
                if fate < 0.01:
                    add_dispute(session, findings[0], "Ninja", "That is not what happened.")
                for finding in findings if fate > 0.5 else ():
                    record_ruling(session, finding, chance.choice((UPHELD, OVERRULED)), "So it was.", "DM")
                stored.append(row)
    return stored


def _sample_fight() -> Fight:
    roster = load_roster((SAMPLE / "roster.yaml").read_bytes())
    return judge(read_log((SAMPLE / "fight.txt").read_bytes()), roster).fights[0]


def _signed_in(site: str) -> requests.Session:
    browser = requests.Session()
    [token] = re.findall(r'name="csrf_token" value="([^"]+)"', browser.get(f"{site}/sign-in").text)
    browser.post(f"{site}/sign-in", {"csrf_token": token, "name": "DM", "password": PASSWORD})
    return browser


def _p95(browser: requests.Session, addresses: list[str]) -> float:
    times = []
    for address in addresses:
        started = time.perf_counter()
        answer = browser.get(address, allow_redirects=False)
        times.append(1000 * (time.perf_counter() - started))
        if answer.status_code != 200:
            raise RuntimeError(f"{address} answered {answer.status_code}")
    return percentile(times, 95)
