"""The roster and rules that a stretch is judged with."""

from collections.abc import Callable
from typing import Any, TypeVar

from sqlalchemy.orm import Session

from ingest.live.window import Facts
from ingest.store.channels import Channel, Stretch
from ingest.store.community import community_roster, community_ruleset
from ingest.store.snapshots import keep_snapshot, roster_snapshot, ruleset_snapshot

_MOST_REMEMBERED = 64
_Kept = TypeVar("_Kept")
# A snapshot's id is the hash of its content, so an entry can never go stale.
_recent: dict[str, Any] = {}


def current_facts(session: Session, channel: Channel) -> Facts:
    """What a fight that began now would be judged with."""
    roster_id, ruleset_id = channel.roster_id, channel.ruleset_id
    return Facts(
        _recall(roster_snapshot, session, roster_id) if roster_id else community_roster(session),
        _recall(ruleset_snapshot, session, ruleset_id) if ruleset_id else community_ruleset(session),
    )


def pinned_facts(session: Session, stretch: Stretch) -> Facts | None:
    roster_id, ruleset_id = stretch.roster_id, stretch.ruleset_id
    if roster_id is None or ruleset_id is None:
        return None
    return Facts(_recall(roster_snapshot, session, roster_id), _recall(ruleset_snapshot, session, ruleset_id))


def _recall(load: Callable[[Session, str], _Kept], session: Session, snapshot_id: str) -> _Kept:
    kept: _Kept | None = _recent.get(snapshot_id)
    if kept is None:
        if len(_recent) >= _MOST_REMEMBERED:
            _recent.clear()
        kept = _recent[snapshot_id] = load(session, snapshot_id)
    return kept


def pin(session: Session, stretch: Stretch, facts: Facts) -> None:
    stretch.roster_id = keep_snapshot(session, facts.roster)
    stretch.ruleset_id = keep_snapshot(session, facts.ruleset)
