"""Slows down guessing at passwords, for each name and for each address."""

from flask import current_app, request
from limits import parse_many
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from ingest.store.base import digest
from ingest.store.dms import dm_key

_PER_NAME = parse_many("5 per minute; 30 per hour")
_PER_ADDRESS = parse_many("20 per minute")


def _limiter() -> MovingWindowRateLimiter:
    limiter: MovingWindowRateLimiter = current_app.extensions.setdefault(
        "password_tries", MovingWindowRateLimiter(MemoryStorage())
    )
    return limiter


def count_try(name: str) -> None:
    """Call before checking the password, so that tries made side by side all count."""
    limiter = _limiter()
    for limits, key in ((_PER_ADDRESS, request.remote_addr or ""), (_PER_NAME, digest(dm_key(name)))):
        for limit in limits:
            if not limiter.hit(limit, key):
                wait = "a minute" if limit.get_expiry() <= 60 else "an hour"
                raise TooManyRequests(f"There have been too many tries; wait {wait} and try again.")


def forget_tries(name: str) -> None:
    for limit in _PER_NAME:
        _limiter().clear(limit, digest(dm_key(name)))
