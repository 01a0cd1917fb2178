"""Entries read from forum posts, on their way to the roster past a DM's eyes."""

from dataclasses import dataclass, field
from typing import Literal

import msgspec
from msgspec.structs import replace
from sqlalchemy.orm import Session

from adjudicator.rosters.fields import name_key
from adjudicator.rosters.model import Character, Roster
from adjudicator.rosters.posts.words import Mark, Reading
from ingest.desk import rosters
from ingest.store.base import digest
from ingest.store.community import community_roster, get_setting, put_setting, set_community_roster
from parser.errors import InputError

# By a post's id, the name that it was confirmed under.
_CONFIRMED = "confirmed_posts"


class Origin(msgspec.Struct, frozen=True):
    """What the DM cannot edit. It travels in the form, so nothing is stored until it is confirmed."""

    kind: Literal["characters", "jutsu"]
    name: str
    post: str
    marks: tuple[Mark, ...]
    doubts: tuple[str, ...]

    @property
    def id(self) -> str:
        return digest(f"{self.kind} {self.name} {self.post}")[:20]

    def pieces(self) -> list[tuple[str, bool | None]]:
        """The post in order: words that were read, words that were not understood, and the rest (None)."""
        pieces: list[tuple[str, bool | None]] = []
        at = 0
        for mark in sorted(self.marks, key=lambda mark: (mark.start, mark.read)):
            start, gap = max(mark.start, at), self.post[at : mark.start]
            if mark.end <= start:
                continue
            if pieces and pieces[-1][1] is mark.read and gap in ("", " "):
                pieces[-1] = (pieces[-1][0] + gap + self.post[start : mark.end], mark.read)
            else:
                pieces += [(gap, None), (self.post[start : mark.end], mark.read)]
            at = mark.end
        return [*pieces, (self.post[at:], None)]


@dataclass
class Card:
    origin: Origin
    facts: dict[str, str]
    # The saved entry of that name when the card was last shown.
    replaces: str = ""
    changes: list[tuple[str, str, str]] = field(default_factory=list)
    error: str = ""

    @property
    def is_doubtful(self) -> bool:
        return bool(self.error or self.origin.doubts or self.facts.get("unread", "").strip())

    def saved_in(self, roster: Roster) -> rosters.Entry | None:
        return rosters.named(roster, self.origin.kind, self.facts.get("name", ""))

    def compare(self, roster: Roster) -> None:
        """Works out what confirming it would change, or why it cannot be confirmed."""
        saved = self.saved_in(roster)
        self.replaces = _version(saved)
        try:
            entry = rosters.read_entry(self.origin.kind, self.facts)
        except InputError as error:
            self.error = str(error)
        else:
            self.changes = rosters.changes(saved, entry) if saved else []


def _version(entry: rosters.Entry | None) -> str:
    return digest(msgspec.json.encode(entry).decode())[:16] if entry else ""


def _confirmed(session: Session) -> dict[str, str]:
    return msgspec.json.decode(get_setting(session, _CONFIRMED) or "{}", type=dict[str, str])


def cards_for(session: Session, readings: list[Reading]) -> list[Card]:
    """Those with news. A post that is as it was confirmed has none, however its entry was edited since."""
    roster, confirmed = community_roster(session), _confirmed(session)
    cards = {}
    for reading in readings:
        entry = reading.entry
        kind: Literal["characters", "jutsu"] = "characters" if isinstance(entry, Character) else "jutsu"
        origin = Origin(kind, entry.name, reading.post, reading.marks, reading.doubts)
        if saved := rosters.named(roster, kind, entry.name):
            # A post does not know how the logs spell a name.
            entry = replace(entry, aliases=tuple(dict.fromkeys((*saved.aliases, *entry.aliases))))
        is_known = rosters.named(roster, kind, confirmed.get(origin.id, ""))
        if entry != saved and not is_known:
            cards[kind, name_key(entry.name) or origin.id] = Card(origin, rosters.flat_facts(entry))
    return list(cards.values())


def confirm(session: Session, cards: list[Card]) -> int:
    """Saves those that can be saved, and gives each of the others its error."""
    roster, confirmed = community_roster(session), _confirmed(session)
    for card in cards:
        try:
            saved = card.saved_in(roster)
            if _version(saved) != card.replaces:
                raise InputError("The roster's entry of this name has changed; see what this would replace.")
            entry = rosters.read_entry(card.origin.kind, card.facts)
            roster = rosters.edited(roster, card.origin.kind, saved.name if saved else "", entry)
            confirmed[card.origin.id] = entry.name
        except InputError as error:
            card.error = str(error)
    set_community_roster(session, roster)
    put_setting(session, _CONFIRMED, msgspec.json.encode(confirmed).decode())
    return sum(not card.error for card in cards)
