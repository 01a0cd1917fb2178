"""What a web process or a worker holds: the settings, the database and the job queue."""

import threading
from contextlib import closing
from typing import Self

from ingest.config import Config
from ingest.jobs.broker import Broker
from ingest.jobs.queue import JobQueue
from ingest.judging.process import JudgePool
from ingest.store.base import new_secret, upsert
from ingest.store.community import Setting, get_setting
from ingest.store.database import connect
from ingest.store.schema import migrate

_LIVE_JUDGE_SECONDS = 30


class Service:
    """Opening one migrates the database. It starts no worker: `ingest.jobs.worker.Worker` does."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.broker = Broker(config)
        self.db = connect(config)
        try:
            migrate(self.db)
        except BaseException:
            self.db.close()
            raise
        self.jobs = JobQueue(self.db, self.broker.wake, config.lease_seconds)
        self.stopping = threading.Event()
        # Set while a worker in this process is taking jobs.
        self.working = threading.Event()
        self.judges = JudgePool(config.judge_seconds, self.stopping, gives_way=True)
        # Apart, so that a large upload never takes a live channel's warm process.
        self.live_judges = JudgePool(_LIVE_JUDGE_SECONDS, self.stopping)

    def url(self, path: str) -> str:
        """The address at which others reach a path of the site."""
        return self.config.public_url + path

    def fight_url(self, link_token: str) -> str:
        return self.url(f"/f/{link_token}")

    def secret_key(self) -> str:
        """Signs cookies. It is kept in the database, so that every web process has the same one."""
        with self.db.read() as session:
            if key := get_setting(session, "secret_key"):
                return key
        with self.db.write() as session:
            insert = upsert(session, Setting).values(name="secret_key", value=new_secret() + new_secret())
            session.execute(insert.on_conflict_do_nothing())
        return self.secret_key()

    def close(self) -> None:
        self.stopping.set()
        with closing(self.db), closing(self.broker):
            self.judges.close()
            self.live_judges.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
