"""Answers `!status` and `!cap JUTSU`, at the notice address and on the players' page."""

import time
from collections.abc import Sequence

import msgspec
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from adjudicator.caps import jutsu_caps, jutsu_meant, roll_caps
from adjudicator.reader.people.names import names_in
from adjudicator.reader.people.speakers import Cast
from adjudicator.report import Fight
from ingest.live import stretches
from ingest.live.events import Posted
from ingest.live.facts import current_facts, pinned_facts
from ingest.live.transcript import transcribe
from ingest.notices.outbox import NOTICES
from ingest.notices.scoreboard import is_contested, scoreboard
from ingest.notices.wording import Notice, plain
from ingest.public import chat_fight
from ingest.service import Service
from ingest.store.channels import AskedQuestion, Channel, lock_channel
from ingest.store.disclosures import disclosures_of
from ingest.store.fights import StoredFight, fights_under_way, load_fight
from ingest.store.notices import ANSWER, NoticeAddress, StoredNotice
from ingest.store.sources import corrections_of
from parser.questions import read_question

# In a minute. With notices and scoreboards beside them, a channel stays within what a Discord webhook takes.
MOST_FROM_ONE, MOST_FROM_ALL = 6, 15
_KEPT_SECONDS = 3600
_REPOST_SECONDS = 5
_MOST_FIGHTS = 3


class CapAnswer(msgspec.Struct, frozen=True):
    # The asker's character and the roster's name for the jutsu, where they are known.
    who: str | None
    jutsu: str | None
    sentences: list[str]

    @property
    def title(self) -> str:
        return "Caps" + (f" for {self.who}" if self.who else "") + (f": {self.jutsu}" if self.jutsu else "")


def note_question(session: Session, channel: Channel, posted: Posted, now: float) -> None:
    """An answer is public, so a question in a whisper or on the DMs' channel gets none."""
    if posted.bot or posted.read_back or not posted.author or posted.channel in ("whisper", "dm", "system"):
        return
    session.flush()
    own = AskedQuestion.channel_id == channel.id
    session.execute(delete(AskedQuestion).where(own, AskedQuestion.asked_at < now - _KEPT_SECONDS))
    lately = session.scalars(
        select(AskedQuestion).where(own, AskedQuestion.asked_at.between(now - 60, now + 60))
    ).all()
    text = posted.text or ""
    is_repost = posted.proxy and any(
        text in one.text and one.asked_at > now - _REPOST_SECONDS for one in lately
    )
    theirs = sum(one.author == posted.author for one in lately)
    if is_repost or theirs >= MOST_FROM_ONE or len(lately) >= MOST_FROM_ALL:
        return
    session.add(
        AskedQuestion(
            channel_id=channel.id, key=str(posted.id), asked_at=now, author=posted.author, text=text
        )
    )
    channel.has_questions = True


def answer_questions(service: Service, channel_id: str) -> None:
    """Call once the channel is judged to its end."""
    waiting = select(AskedQuestion).where(AskedQuestion.channel_id == channel_id, ~AskedQuestion.is_answered)
    with service.db.read() as session:
        if (channel := session.get(Channel, channel_id)) is None:
            return
        table = _Table(service, session, channel)
        answers = {asked.key: table.answer(asked) for asked in session.scalars(waiting).all()}
    with service.db.write() as session:
        if (channel := lock_channel(session, channel_id)) is None:
            return
        has_address = session.get(NoticeAddress, channel_id) is not None
        unanswered = session.scalars(waiting.order_by(AskedQuestion.asked_at)).all()
        channel.has_questions = any(asked.key not in answers for asked in unanswered)
        for asked in (one for one in unanswered if one.key in answers):
            notice, caps = answers[asked.key]
            asked.is_answered, asked.answer = True, msgspec.json.encode(caps) if caps else None
            if has_address:
                subject, body = ANSWER + asked.key, msgspec.json.encode(notice)
                session.add(
                    StoredNotice(channel_id=channel_id, subject=subject, line=0, body=body, due=time.time())
                )
        if has_address:
            service.jobs.request(session, NOTICES, channel_id)


def cap_answers(session: Session, channel_id: str, fighters: Sequence[str]) -> list[CapAnswer]:
    """What these fighters have lately been told, newest first and each thing once."""
    asked = (
        select(AskedQuestion.answer).filter_by(channel_id=channel_id).order_by(AskedQuestion.asked_at.desc())
    )
    answers: dict[str, CapAnswer] = {}
    for body in filter(None, session.scalars(asked)):
        if (answer := msgspec.json.decode(body, type=CapAnswer)).who in fighters:
            answers.setdefault(answer.title, answer)
    return list(answers.values())


class _Table:
    """Who is playing in a channel just now, and under which rules."""

    def __init__(self, service: Service, session: Session, channel: Channel) -> None:
        self._service, self._shown = service, disclosures_of(session, channel.id)
        self._fights = [(row, load_fight(session, row.id)) for row in fights_under_way(session, channel.id)]
        stretch, corrections = (
            stretches.open_stretch(session, channel.id),
            corrections_of(session, channel.id),
        )
        pinned = pinned_facts(session, stretch) if self._fights else None
        facts = pinned or current_facts(session, channel)
        self._names, self._ruleset = names_in(facts.roster, corrections), facts.ruleset
        self._messages = transcribe(stretches.rows_in(session, stretch, None), stretch.first_line).messages
        self._cast = Cast(self._messages, self._names, corrections)

    def answer(self, asked: AskedQuestion) -> tuple[Notice, CapAnswer | None]:
        question, who = read_question(asked.text), self._character_of(asked.author)
        assert question
        if question.about == "status":
            return self._status(who), None
        caps = self._caps(who, question.jutsu)
        return Notice(f"🎯 **{plain(caps.title, 200)}**", "\n".join(caps.sentences)), caps

    def _character_of(self, author: str) -> str | None:
        """None for a name that is no fighter's and no sheet's, since it may be an account's."""
        played_as = [one.speaker for one in reversed(self._messages) if one.speaker and one.account == author]
        names = [self._cast.character(name) for name in (author, *played_as)]
        fighting = {one.name for _, fight in self._fights for one in fight.combatants}
        known = [name for name in names if name in fighting]
        known += [name for name in names if name in self._names.sheets.characters]
        return known[0] if known else None

    def _status(self, who: str | None) -> Notice:
        theirs = [one for one in self._fights if any(fighter.name == who for fighter in one[1].combatants)]
        meant = theirs[-1:] or self._fights[-_MOST_FIGHTS:]
        boards = [self._board(row, fight) for row, fight in meant if is_contested(fight)]
        if not boards:
            headline = "A fight is only just beginning" if meant else "No fight is under way"
            return Notice(f"📋 **{headline}**", "A fight shows once its first attack is rolled against.")
        if len(boards) == 1:
            return boards[0]
        rest = [line for board in boards[1:] for line in (board.headline, board.detail)]
        return Notice(boards[0].headline, "\n".join([boards[0].detail, *rest]))

    def _board(self, row: StoredFight, fight: Fight) -> Notice:
        link = self._service.fight_url(row.link_token) if row.link_token else None
        return scoreboard(row.title, chat_fight(fight, self._shown), link)

    def _caps(self, who: str | None, written: str) -> CapAnswer:
        meant = jutsu_meant(self._names, written)
        jutsu = meant[0] if len(meant) == 1 else None
        sentences = [roll_caps(self._ruleset)]
        if not written:
            sentences.append("For the damage cap and the cost, name a jutsu after !cap.")
        elif len(meant) > 1:
            sentences.append(
                "Several jutsu fit those words. For the damage cap and the cost, give more of its name."
            )
        else:
            sentences += ["No jutsu on the roster fits those words."] * (jutsu is None)
            sentences += jutsu_caps(self._names, self._ruleset, who, jutsu)
        return CapAnswer(who, jutsu, sentences)
