"""All the work that the service does in the background."""

from ingest.jobs.kinds import Companion, JobKind, Periodic
from ingest.store.sources import LOG
from ingest.tasks import judge_log

JOB_KINDS: tuple[JobKind, ...] = (JobKind(LOG, judge_log),)
PERIODIC: tuple[Periodic, ...] = ()
COMPANIONS: tuple[Companion, ...] = ()
