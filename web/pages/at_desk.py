"""What a DM sees on a fight's page beside its report."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from adjudicator.report import Fight, OpenPoint, Question, Quote
from ingest.desk.sources import sent_roster
from ingest.public import stand_ins
from ingest.status import Status, status_of
from ingest.store.copies import copies_of
from ingest.store.disclosures import disclosures_of
from ingest.store.fights import StoredFight
from ingest.store.logs import log_summary
from ingest.store.rulings import Ruling, history_for
from ingest.store.search import next_to_review
from ingest.store.sources import Source, stored_corrections
from web.pages.logs import source_url


@dataclass(frozen=True)
class Desk:
    source: Source
    source_url: str
    status: Status
    corrections: int
    next_id: str | None
    copies: int
    copies_differ: bool
    had_other_roster: bool
    # By line.
    quotes: dict[int, Quote]
    # By finding id.
    questions: dict[str, Question]
    open_points: dict[str, OpenPoint]
    history: dict[str, list[Ruling]]
    # By the name that players do not see yet.
    stand_ins: dict[str, str]


def desk_for(session: Session, source: Source, stored: StoredFight, fight: Fight) -> Desk:
    summary = log_summary(session, source.id)
    return Desk(
        source=source,
        source_url=source_url(source),
        status=status_of(session, source.kind, source.id),
        corrections=len(stored_corrections(session, source.id)),
        next_id=next_to_review(session, after=stored),
        copies=len(copies_of(session, source.id)),
        copies_differ=summary is not None and summary.copies_differ,
        had_other_roster=sent_roster(session, source) is not None,
        quotes={quote.line: quote for quote in fight.transcript},
        questions={question.finding: question for question in fight.questions},
        open_points={point.finding: point for point in fight.open_points},
        history=history_for(session, stored.id),
        stand_ins=stand_ins(fight, disclosures_of(session, source.id)),
    )
