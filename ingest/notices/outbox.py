"""Sends what is due to a channel's Discord-style webhook, and keeps trying."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode, urlsplit

import msgspec
import regex
from sqlalchemy import ColumnElement, Double, bindparam, delete, exists, select, update
from sqlalchemy.orm import Session

from ingest.jobs.queue import Claim
from ingest.notices.addresses import user_agent, with_api_version
from ingest.notices.outgoing import Answer, UnreachableError, check_url, send_json
from ingest.notices.wording import SENDER, Notice, content_of, plain
from ingest.service import Service
from ingest.store.base import new_id
from ingest.store.channels import Arrival, Channel, Stretch, lock_channel
from ingest.store.jobs import QUEUED, RUNNING, Job
from ingest.store.notices import ANSWER, BOARD, NoticeAddress, StoredNotice
from parser.errors import InputError

NOTICES = "notices"

# This many waiting at once go out as one digest.
DIGEST_FROM = 4
FIRST_RETRY_SECONDS = 1.0
_LONGEST_RETRY_SECONDS = 300.0
# A channel that never pauses holds a notice back for no longer than this.
_LONGEST_HOLD_SECONDS = 20.0
# An answer that could not be sent in this long would only confuse.
_STALE_ANSWER_SECONDS = 60.0
# Discord's error codes.
_UNKNOWN_MESSAGE, _UNKNOWN_WEBHOOK, _TOO_MANY_EDITS, _NEEDS_A_THREAD = 10008, 10015, 30046, 220001
_UNKNOWN_THREAD, _LOCKED_THREAD = 10003, 160005
_SUPPRESS_EMBEDS = 1 << 2
_IS_ANSWER = StoredNotice.subject.startswith(ANSWER)


@dataclass(frozen=True)
class _Post:
    """One chat message, and the chat's id for it if it is to be edited."""

    notices: Sequence[StoredNotice]
    edits: str | None = None


def set_notice_address(service: Service, session: Session, channel_id: str, url: str) -> None:
    """An empty address turns notices off. Saving one again resumes it after a 404."""
    url = url.strip()
    session.execute(delete(NoticeAddress).where(NoticeAddress.channel_id == channel_id))
    if url:
        check_url(url, allow_private=service.config.allow_private_notify)
        session.add(NoticeAddress(channel_id=channel_id, url=url))


def queue_test_notice(session: Session, channel: Channel) -> None:
    notice = Notice(
        "🎲 **Dicefight is connected**", f"Notices for {plain(channel.source.name)} will come here."
    )
    body, subject = msgspec.json.encode(notice), f"test:{new_id()}"
    session.add(StoredNotice(channel_id=channel.id, subject=subject, line=0, body=body, due=time.time()))


def _can_be_sent() -> list[ColumnElement[bool]]:
    """Notices wait until the channel has been judged to its end, so none rests on half a burst."""
    channel_id, now = StoredNotice.channel_id, bindparam("now", type_=Double)
    unsettled = (
        exists().where(Channel.id == channel_id, Channel.unsettled_until > now)
        | exists().where(Arrival.channel_id == channel_id)
        | exists().where(Stretch.channel_id == channel_id, Stretch.changes > 0)
    )
    is_open = (
        NoticeAddress.channel_id == channel_id,
        ~NoticeAddress.stopped,
        NoticeAddress.paused_until <= now,
    )
    overdue = StoredNotice.due <= now - _LONGEST_HOLD_SECONDS
    return [StoredNotice.due <= now, exists().where(*is_open), overdue | ~unsettled | _IS_ANSWER]


_IS_BUSY = exists().where(
    Job.kind == NOTICES, Job.subject == StoredNotice.channel_id, Job.state.in_([QUEUED, RUNNING])
)
_WITH_WORK = select(StoredNotice.channel_id).where(*_can_be_sent(), ~_IS_BUSY).distinct()


def wake_outbox(service: Service) -> None:
    with service.db.read() as session:
        channel_ids = session.connection().scalars(_WITH_WORK, {"now": time.time()}).all()
    if channel_ids:
        with service.db.write() as session:
            for channel_id in sorted(channel_ids):
                service.jobs.request(session, NOTICES, channel_id)


def send_notices(service: Service, claim: Claim) -> None:
    """The job. It sends one message a run, so one slow chat cannot keep the others waiting."""
    with service.db.read() as session:
        address = session.get(NoticeAddress, claim.subject)
        post = _next_post(session, claim.subject)
    if address is None or post is None:
        return
    if post.edits is None and all(_is_moot(row) for row in post.notices):
        with claim.finish() as session:
            lock_channel(session, claim.subject)
            _mark_sent(session, post, None)
            service.jobs.request(session, NOTICES, claim.subject)
        return
    try:
        answer: Answer | Exception = _send(service, address.url, post)
    except (UnreachableError, InputError) as error:
        answer = error
    with claim.finish() as session:
        lock_channel(session, claim.subject)
        current = session.get(NoticeAddress, claim.subject)
        if current and current.url == address.url:
            _record(session, current, post, answer)
            if post.notices[0].subject.startswith(ANSWER):
                # Others may have asked at the same moment.
                service.jobs.request(session, NOTICES, claim.subject)


def _next_post(session: Session, channel_id: str) -> _Post | None:
    notices = select(StoredNotice).where(StoredNotice.channel_id == channel_id)
    notices = notices.order_by(StoredNotice.line, StoredNotice.subject)
    ready = session.scalars(notices.where(*_can_be_sent()), {"now": time.time()}).all()
    if not ready:
        return None
    if answers := [row for row in ready if row.subject.startswith(ANSWER)]:
        return _Post([min(answers, key=lambda row: row.due or 0)])
    ready = [row for row in ready if not row.subject.startswith(BOARD)] or ready
    if edits := next((row.post for row in ready if row.post), None):
        return _Post(session.scalars(notices.where(StoredNotice.post == edits)).all(), edits)
    waiting = [row for row in session.scalars(notices.where(StoredNotice.due.is_not(None))) if not row.post]
    if moot := [row for row in waiting if _is_moot(row)]:
        return _Post(moot)
    digest = [row for row in waiting if not row.subject.startswith((BOARD, ANSWER))]
    return _Post(digest if len(digest) >= DIGEST_FROM else ready[:1])


def _is_moot(row: StoredNotice) -> bool:
    """Whether it is not worth a new message: taken back before anyone heard of it, or merely reworded."""
    if row.subject.startswith(ANSWER):
        return (row.due or 0) < time.time() - _STALE_ANSWER_SECONDS
    if row.post is None:
        return _notice(row).withdrawn is not None
    return row.told_withdrawn == (_notice(row).withdrawn is not None)


def _notice(row: StoredNotice) -> Notice:
    return msgspec.json.decode(row.body, type=Notice)


def _send(service: Service, url: str, post: _Post) -> Answer:
    parts = urlsplit(with_api_version(url))
    query = dict(parse_qsl(parts.query))
    message = {
        "content": content_of([_notice(row) for row in post.notices]),
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }
    if post.edits:
        method, parts = "PATCH", parts._replace(path=f"{parts.path.rstrip('/')}/messages/{post.edits}")
        query.pop("wait", None)
    else:
        method, message["username"], query["wait"] = "POST", SENDER, "true"
    url = parts._replace(query=urlencode(query), fragment="").geturl()
    body, headers = msgspec.json.encode(message), {"User-Agent": user_agent(service.url(""))}
    return send_json(method, url, body, allow_private=service.config.allow_private_notify, headers=headers)


def _record(session: Session, address: NoticeAddress, post: _Post, answer: Answer | Exception) -> None:
    if isinstance(answer, InputError):
        address.stopped, address.problem = True, str(answer)
    elif isinstance(answer, Exception):
        _try_later(address, str(answer))
    elif answer.ok and answer.is_web_page:
        address.stopped, address.problem = True, "The notice address is an ordinary web page, not a webhook."
    elif answer.ok:
        address.failures, address.problem = 0, None
        _mark_sent(session, post, post.edits or _message_id(answer))
    elif answer.code == _NEEDS_A_THREAD:
        address.stopped, address.problem = True, "This webhook is a forum’s, so it needs the link of a post."
    elif answer.code in (_UNKNOWN_THREAD, _LOCKED_THREAD):
        address.stopped, address.problem = True, "The thread that notices go to is locked or gone."
    elif answer.code == _TOO_MANY_EDITS:
        # Only old messages are meant, so new notices need not wait.
        later = time.time() + (answer.retry_after or _LONGEST_HOLD_SECONDS)
        session.execute(update(StoredNotice).where(*_in_message(address, post)).values(due=later))
    elif answer.status == 429:
        _try_later(address, "The chat asked for a pause.", answer.retry_after)
    elif answer.status >= 500 or answer.status == 408:
        _try_later(address, f"The chat is in trouble (HTTP {answer.status}).")
    elif post.edits and answer.code != _UNKNOWN_WEBHOOK:
        # The message was deleted, or this chat has no edits. Whatever matters is posted anew.
        is_lost_board = post.notices[0].subject.startswith(BOARD) and answer.code == _UNKNOWN_MESSAGE
        lost = update(StoredNotice).where(*_in_message(address, post))
        session.execute(lost.values(post=None if is_lost_board else ""))
    elif answer.status in (400, 413):
        address.problem = f"The chat refused a notice (HTTP {answer.status}), so it was skipped."
        _mark_sent(session, post, None)
    else:
        what = "redirects elsewhere" if 300 <= answer.status < 400 else "no longer takes messages"
        address.stopped, address.problem = True, f"The notice address {what} (HTTP {answer.status})."


def _in_message(address: NoticeAddress, post: _Post) -> list[ColumnElement[bool]]:
    subjects = [row.subject for row in post.notices]
    return [StoredNotice.channel_id == address.channel_id, StoredNotice.subject.in_(subjects)]


def _try_later(address: NoticeAddress, problem: str, wait: float | None = None) -> None:
    if wait is None:
        wait = min(FIRST_RETRY_SECONDS * 2 ** min(address.failures, 20), _LONGEST_RETRY_SECONDS)
    address.failures += 1
    address.paused_until, address.problem = time.time() + wait, f"{problem} Notices are kept until it works."


def _message_id(answer: Answer) -> str:
    message_id = str(answer.fields.get("id", ""))
    # It becomes part of an address.
    return message_id if regex.fullmatch(r"[\w-]{1,64}", message_id, regex.ASCII) else ""


def _mark_sent(session: Session, post: _Post, message_id: str | None) -> None:
    """Without an id, the notices were passed over and the chat has heard nothing new."""
    for sent in post.notices:
        row = session.get(StoredNotice, (sent.channel_id, sent.subject))
        if row is None:
            continue
        if row.subject.startswith(ANSWER):
            session.delete(row)
            continue
        if message_id is not None:
            row.post, row.told_withdrawn = message_id, _notice(sent).withdrawn is not None
        # One that was reworded while it was on its way stays due.
        if row.body == sent.body:
            row.due = None
