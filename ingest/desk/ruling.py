"""A ruling, and what it does to the disputes on its finding."""

from sqlalchemy.orm import Session

from ingest.desk import sources
from ingest.service import Service
from ingest.store.disputes import disputes_for
from ingest.store.fights import StoredFinding
from ingest.store.rulings import OVERRULED, UPHELD, record_ruling

_ANSWERS = {verdict: f"The finding was {verdict}." for verdict in (UPHELD, OVERRULED)}


def rule_on(
    service: Service, session: Session, finding: StoredFinding, verdict: str, reason: str, by: str
) -> None:
    """A dispute that only a ruling answered follows the ruling, and waits again when that is withdrawn."""
    record_ruling(session, finding, verdict, reason, by)
    for dispute in disputes_for(session, finding.fight_id):
        if dispute.finding_id == finding.id and dispute.answer in (None, *_ANSWERS.values()):
            if verdict in _ANSWERS:
                dispute.settle(_ANSWERS[verdict], by)
            else:
                dispute.answer = dispute.answered_by = dispute.answered_at = None
    sources.after_ruling(service, session, finding)
