"""All the work that the service does in the background."""

from ingest.jobs.kinds import Companion, JobKind, Periodic
from ingest.live.intake import wake_channels
from ingest.live.judging import judge_channel
from ingest.notices.outbox import NOTICES, send_notices, wake_outbox
from ingest.relays.hosting import host_relays
from ingest.store.sources import CHANNEL, LOG
from ingest.tasks import judge_log

JOB_KINDS: tuple[JobKind, ...] = (
    JobKind(LOG, judge_log),
    JobKind(CHANNEL, judge_channel, threads=2),
    JobKind(NOTICES, send_notices, threads=2),
)
PERIODIC: tuple[Periodic, ...] = (
    Periodic(wake_channels, 0.1, follows=(CHANNEL,)),
    Periodic(wake_outbox, 0.4, follows=(CHANNEL, NOTICES)),
)
COMPANIONS: tuple[Companion, ...] = (host_relays,)
