"""A Discord webhook, as its API documentation describes one."""

import json
import re

import pytest
import responses
from sqlalchemy import select, update

from ingest.notices.outbox import NOTICES, send_notices, wake_outbox
from ingest.store.notices import NoticeAddress

URL = "https://chat.test/api/webhooks/1/s3cret"


class Discord:
    """Answers as a Discord webhook does, once the answers in `trouble` are used up."""

    def __init__(self, service, mock):
        self.service, self.trouble, self.calls = service, [], []
        self.mock, self.is_forum = mock, False
        for method in ("POST", "PATCH"):
            mock.add_callback(
                method, re.compile(r"https://[^/]+/api/(v10/)?webhooks/1/s3cret.*"), self._answer
            )

    def _answer(self, request):
        self.calls.append(request)
        if not re.fullmatch(r"DiscordBot \(\S+, \S+\)", request.headers["User-Agent"]):
            return 403, {}, "error code: 1010"
        if self.is_forum and "thread_id=" not in request.url:
            return 400, {}, json.dumps({"code": 220001})
        answer = self.trouble.pop(0) if self.trouble else (200, {"id": str(100 + len(self.calls))})
        if isinstance(answer, Exception):
            raise answer
        return answer[0], {}, json.dumps(answer[1]) if answer[1] else ""

    def hears(self):
        """The method and content of each call that the outbox makes now."""
        heard = len(self.calls)
        while wake_outbox(self.service) or (claim := self.service.jobs.claim(NOTICES)):
            send_notices(self.service, claim)
            if not claim.finished:
                with claim.finish():
                    pass
        return [(call.method, json.loads(call.body)["content"]) for call in self.calls[heard:]]

    def address(self):
        with self.service.db.read() as session:
            return session.scalars(select(NoticeAddress)).one()

    def pause_ends(self):
        with self.service.db.write() as session:
            session.execute(update(NoticeAddress).values(paused_until=0))


@pytest.fixture
def discord(idle_service, monkeypatch):
    for name in ("notices.announcing.HOLD", "live.inbox.SETTLE", "live.inbox.DISORDER"):
        monkeypatch.setattr(f"ingest.{name}_SECONDS", 0)
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        yield Discord(idle_service, mock)
