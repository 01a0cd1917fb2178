"""The queue and report pages with 10,000 stored fights.

A night's real reports are stored again and again, among 300 characters and over a year, and DMs have
ruled on four findings in five. One signed-in client then fetches each kind of page from a real server.
"""

import random
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from pathlib import Path

import requests
from msgspec.structs import replace
from sqlalchemy import select
from sqlalchemy.orm import Session

from adjudicator.judge import judge
from adjudicator.rosters.loading import load_roster
from benchmarks import corpus
from benchmarks.results import Result, percentile
from benchmarks.serving import Deployment
from ingest.packing import pack
from ingest.service import Service
from ingest.store.base import new_id, now
from ingest.store.dms import add_dm, hash_password
from ingest.store.fights import StoredFight, StoredFinding
from ingest.store.rulings import OVERRULED, UPHELD, record_ruling
from ingest.store.saving import save_fights
from ingest.store.sources import LOG, Source
from parser.reading import read_log

FIGHTS, CHARACTERS, REQUESTS = 10_000, 300, 100
_SIGN_IN = {"name": "Sora", "password": "a long password"}


def run() -> Iterator[Result]:
    chance = random.Random(8)
    with tempfile.TemporaryDirectory() as folder, Deployment(Path(folder)) as deployment:
        with Service(deployment.config) as service, service.db.write() as session:
            _fill(session, chance)
            add_dm(session, _SIGN_IN["name"], hash_password(_SIGN_IN["password"]))
            pages = _pages(session, chance)
        site = deployment.serve().wait_until_ready().url
        with _signed_in(site) as browser:
            for name, path in pages.items():
                times = [_milliseconds(browser, site + path()) for _ in range(REQUESTS)]
                detail = f"median {percentile(times, 50):.0f} ms"
                yield Result(f"{name}, p95", percentile(times, 95), "ms", at_most=100, detail=detail)


def _fill(session: Session, chance: random.Random) -> None:
    night = [pack(fight) for fight in judge(read_log(corpus.night()), load_roster(corpus.roster())).fights]
    for stored in range(0, FIGHTS, len(night)):
        added = now() - timedelta(days=365 * (1 - stored / FIGHTS))
        source = Source(id=new_id(), kind=LOG, name="nwclientLog1.txt", created_at=added)
        session.add(source)
        fights = [
            replace(fight, combatants=[f"Genin {n:03}" for n in chance.sample(range(CHARACTERS), 2)])
            for fight in night[: FIGHTS - stored]
        ]
        for row in save_fights(session, source.id, fights):
            row.created_at = added
    for finding in session.scalars(select(StoredFinding)).all():
        if chance.random() < 0.8:
            record_ruling(session, finding, chance.choice([UPHELD, OVERRULED]), "Checked.", "Sora")


def _pages(session: Session, chance: random.Random) -> dict[str, Callable[[], str]]:
    fights = session.execute(select(StoredFight.id, StoredFight.link_token)).all()
    rules = session.scalars(select(StoredFinding.rule).distinct()).all()

    def character() -> str:
        return f"character=genin+{chance.randrange(CHARACTERS):03}"

    def since() -> str:
        return f"from={now() - timedelta(days=chance.randrange(365)):%Y-%m-%d}"

    def state() -> str:
        return f"state={chance.choice(['open', 'settled', 'clean', 'disputed'])}"

    return {
        "Queue, first page": lambda: "/",
        "Queue, any page": lambda: f"/?page={chance.randint(1, 400)}",
        "Queue, by character": lambda: f"/?{character()}",
        "Queue, by rule": lambda: f"/?rule={chance.choice(rules)}",
        "Queue, by date": lambda: f"/?{since()}",
        "Queue, by state": lambda: f"/?{state()}",
        "Queue, by all four": lambda: f"/?{character()}&rule={chance.choice(rules)}&{since()}&{state()}",
        "A player's report": lambda: f"/f/{chance.choice(fights).link_token}",
        "A DM's report": lambda: f"/fights/{chance.choice(fights).id}",
    }


def _signed_in(site: str) -> requests.Session:
    browser = requests.Session()
    form = browser.get(f"{site}/sign-in").text
    token = re.findall(r'name="csrf_token" value="([^"]+)"', form)[0]
    browser.post(f"{site}/sign-in", data=_SIGN_IN | {"csrf_token": token}).raise_for_status()
    return browser


def _milliseconds(browser: requests.Session, url: str) -> float:
    start = time.perf_counter()
    answer = browser.get(url, allow_redirects=False)
    if answer.status_code != 200:
        raise RuntimeError(f"{url} was answered {answer.status_code}.")
    return 1000 * (time.perf_counter() - start)
