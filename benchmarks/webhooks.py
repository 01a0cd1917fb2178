"""A sender of signed webhook messages, for the benchmarks and the tests."""

import json
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from standardwebhooks import Webhook

_EVENING = datetime(2026, 3, 1, 18, tzinfo=UTC)


class Hook:
    """One channel, from the answer that created it."""

    def __init__(self, created: dict[str, str]) -> None:
        self.id = created["id"]
        self.path = urlsplit(created["webhook_url"]).path
        self._signer = Webhook(created["secret"])

    def message(self, number: int, author: str, text: str) -> tuple[bytes, dict[str, str]]:
        """The body and headers of the channel's nth message."""
        sent_at = (_EVENING + timedelta(seconds=15 * number)).isoformat()
        data = {"id": f"m{number}", "author": author, "text": text, "sent_at": sent_at}
        body, now = json.dumps({"type": "message.created", "data": data}), datetime.now(UTC)
        return body.encode(), {
            "Content-Type": "application/json",
            "webhook-id": f"d{number}",
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(f"d{number}", now, body),
        }
