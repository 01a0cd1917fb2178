"""The roster and rules that a stretch is judged with."""

from sqlalchemy.orm import Session

from ingest.live.window import Facts
from ingest.store.channels import Channel, Stretch
from ingest.store.community import community_roster, community_ruleset
from ingest.store.snapshots import keep_snapshot, roster_snapshot, ruleset_snapshot

_MOST_REMEMBERED = 32
# A snapshot's id is the hash of its content, so an entry can never go stale.
_recent: dict[tuple[str, str], Facts] = {}


def current_facts(session: Session, channel: Channel) -> Facts:
    """What a fight that began now would be judged with."""
    roster_id, ruleset_id = channel.roster_id, channel.ruleset_id
    return Facts(
        roster_snapshot(session, roster_id) if roster_id else community_roster(session),
        ruleset_snapshot(session, ruleset_id) if ruleset_id else community_ruleset(session),
    )


def pinned_facts(session: Session, stretch: Stretch) -> Facts | None:
    if stretch.roster_id is None or stretch.ruleset_id is None:
        return None
    ids = stretch.roster_id, stretch.ruleset_id
    if (facts := _recent.get(ids)) is None:
        if len(_recent) >= _MOST_REMEMBERED:
            _recent.clear()
        facts = _recent[ids] = Facts(roster_snapshot(session, ids[0]), ruleset_snapshot(session, ids[1]))
    return facts


def pin(session: Session, stretch: Stretch, facts: Facts) -> None:
    stretch.roster_id = keep_snapshot(session, facts.roster)
    stretch.ruleset_id = keep_snapshot(session, facts.ruleset)
