"""Everything heard about one message, in whatever order and however often it was heard."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ingest.live.events import Event, Posted, seconds

# A message's place in its channel: when it was sent, the sender's `seq`, and when it arrived.
Position = tuple[float, int, int]

_MOST_EDITS = 20


class Edit(Struct, frozen=True):
    text: str
    delivery_id: str
    # On the channel's clock; None if nothing shows when it was made.
    at: float | None
    # Whether the sender gave the time.
    dated: bool


class History(Struct, frozen=True, omit_defaults=True):
    # The message as created, or until that is heard of, as its first edit describes it.
    posted: Posted
    created: bool = False
    edits: tuple[Edit, ...] = ()
    deleted: bool = False
    deleted_at: float | None = None

    @property
    def is_known(self) -> bool:
        """An id alone, from a deletion or a bare edit, is not yet a message."""
        posted = self.posted
        return self.created or not (posted.author is None or posted.text is None or posted.sent_at is None)

    def texts(self) -> list[str]:
        """Oldest first, and never the same twice running."""
        texts = [self.posted.text or ""]
        for edit in self.edits:
            if edit.text != texts[-1]:
                texts.append(edit.text)
        return texts

    def changed_at(self) -> float | None:
        if self.deleted:
            return self.deleted_at
        texts = self.texts()
        if len(texts) == 1:
            return None
        # The edit that brought the last text, not a later one that changed nothing.
        brought = len(self.edits) - 1
        while brought and self.edits[brought - 1].text == texts[-1]:
            brought -= 1
        return self.edits[brought].at


read_history = msgspec.json.Decoder(History).decode


def heard(history: History | None, event: Event, delivery_id: str, now: float | None) -> History:
    """The history with one more event. `now` is the channel's clock: just after its newest message."""
    posted = event.data
    if history is None or not history.is_known:
        # A change that outran its message says nothing of when it was made.
        now = None
    history = history or History(Posted(id=posted.id))

    if event.type == "message.deleted":
        return history if history.deleted else replace(history, deleted=True, deleted_at=now)
    if event.type == "message.created" and not history.created:
        history = replace(history, posted=posted, created=True)
    elif event.type == "message.updated" or posted.edited_at:
        history = _edited(history, posted, delivery_id, now)
    if "tell" in (history.posted.channel, posted.channel):
        return replace(history, posted=replace(history.posted, text="", channel="tell"), edits=())
    return history


def _edited(history: History, posted: Posted, delivery_id: str, now: float | None) -> History:
    edit = Edit(posted.text or "", delivery_id, now, dated=False)
    first_sent = history.posted.sent_at
    if posted.edited_at:
        edit = replace(edit, at=seconds(posted.edited_at), dated=True)
    elif posted.sent_at and first_sent and seconds(posted.sent_at) > seconds(first_sent):
        # Some senders put the time of the edit in `sent_at`.
        edit = replace(edit, at=seconds(posted.sent_at), dated=True)
    if any(_repeats(edit, known) for known in history.edits):
        return history
    if not edit.dated and history.edits and history.edits[-1].text == edit.text:
        return history

    edits = [*history.edits, edit]
    if all(known.dated for known in edits):
        edits.sort(key=lambda known: known.at or 0)
    if len(edits) > _MOST_EDITS:
        del edits[1]
    if not history.is_known:
        history = replace(history, posted=posted)
    elif not history.created:
        history = replace(history, posted=replace(history.posted, text=edits[0].text))
    return replace(history, edits=tuple(edits))


def _repeats(edit: Edit, known: Edit) -> bool:
    same_event = edit.delivery_id == known.delivery_id or (edit.dated and edit.at == known.at)
    return same_event and edit.text == known.text
