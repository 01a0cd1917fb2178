"""Standard Webhooks signatures, for both ends of the webhook."""

import base64
import secrets
from datetime import UTC, datetime

from standardwebhooks.webhooks import EmptyWebhookSecretError, Webhook, WebhookVerificationError

from parser.errors import InputError

HEADERS = ("webhook-id", "webhook-timestamp", "webhook-signature")


def new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(24)).decode("ascii")


def is_signed(body: bytes, headers: dict[str, str], secret: str) -> bool:
    """Whether the secret signed this body within the last five minutes."""
    try:
        Webhook(secret).verify(body, headers, json_parse=False)
    except (WebhookVerificationError, ValueError):
        return False
    return True


class Signer:
    def __init__(self, secret: str) -> None:
        try:
            self._webhook = Webhook(secret.strip())
        except (ValueError, EmptyWebhookSecretError):
            raise InputError("The secret is not whole; copy it again from the channel's page.") from None

    def headers(self, delivery_id: str, body: bytes) -> dict[str, str]:
        now = datetime.now(UTC)
        signature = self._webhook.sign(delivery_id, now, body.decode("utf-8"))
        return dict(zip(HEADERS, (delivery_id, str(int(now.timestamp())), signature), strict=True))
