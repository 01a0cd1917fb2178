"""The service's settings. They are read once, by `dicefight.settings`, and passed down."""

import ipaddress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

EMBEDDED_BROKER = "memory://"


@dataclass(frozen=True, kw_only=True)
class Config:
    home: Path
    # Empty means an SQLite file in `home`.
    database_url: str = ""
    broker_url: str = EMBEDDED_BROKER
    # Where players reach the site, with no closing slash. Empty means wherever `serve` listens.
    public_url: str = ""
    allow_private_notify: bool = False
    # The address of the proxy or tunnel whose X-Forwarded headers are believed.
    trusted_proxy: str = ""
    web_threads: int = 8
    # A whole request: room for the largest log and its roster.
    max_upload_mb: int = 64
    judge_seconds: float = 300
    # How long a silent worker keeps its job before another may take it.
    lease_seconds: float = 15

    @property
    def embedded(self) -> bool:
        """Whether the broker lives in this process, so that no other process can be a worker."""
        return self.broker_url == EMBEDDED_BROKER

    @property
    def max_upload_bytes(self) -> int:
        return self.max_upload_mb * 1024 * 1024

    @property
    def links_are_local(self) -> bool:
        """Whether only this computer can open the links that players are given."""
        host = urlsplit(self.public_url).hostname or "localhost"
        try:
            return ipaddress.ip_address(host).is_loopback
        except ValueError:
            return host == "localhost" or host.endswith(".localhost")
