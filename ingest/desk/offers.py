"""Changes to the roster that recent fights keep suggesting. Once answered, one is not offered again."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
from rapidfuzz.distance import OSA
from sqlalchemy import select
from sqlalchemy.orm import Session

from adjudicator.documents.spelling import fold
from adjudicator.report import Sighting, Step
from adjudicator.rosters.fields import name_key
from adjudicator.rosters.model import Roster
from ingest.desk import rosters
from ingest.packing import packed_json
from ingest.store.base import digest
from ingest.store.community import community_roster, get_setting, put_setting, set_community_roster
from ingest.store.fights import FightReport, StoredFight

RECENT_FIGHTS = 100
# Once may be a slip, or a cheat.
LEAST_FIGHTS = 2
_ANSWERED = "answered_offers"


class _Seen(msgspec.Struct):
    trace: list[Step]
    sightings: list[Sighting] = []


@dataclass(frozen=True)
class Evidence:
    fight_id: str
    title: str
    sighting: Sighting


@dataclass(frozen=True)
class Offer:
    kind: str
    name: str
    field: str
    was: str
    value: str
    # The newest first.
    evidence: list[Evidence]

    @property
    def id(self) -> str:
        return digest(f"{self.kind} {name_key(self.name)} {self.field} {self.value.casefold()}")[:16]

    @property
    def fights(self) -> int:
        return len({one.fight_id for one in self.evidence})


def open_offers(session: Session) -> list[Offer]:
    roster, answered = community_roster(session), _answered(session)
    by_fact: dict[tuple[str, str, str, str], list[Evidence]] = defaultdict(list)
    for one in _recent(session):
        seen = one.sighting
        by_fact[
            seen.about, name_key(seen.name), seen.field, fold(seen.value) * (seen.field == "aliases")
        ].append(one)
    offers = (_offer(roster, evidence) for evidence in by_fact.values() if len(evidence) >= LEAST_FIGHTS)
    kept = [one for one in offers if one and one.fights >= LEAST_FIGHTS and one.id not in answered]
    return sorted(kept, key=lambda one: (not one.was, -one.fights, one.name))


def answer(session: Session, offer: Offer, accepted: bool) -> None:
    if accepted:
        roster = community_roster(session)
        if offer.field == "aliases":
            roster = rosters.with_alias(roster, offer.kind, offer.name, offer.value, known=roster)
        else:
            roster = rosters.with_facts(
                roster, offer.kind, offer.name, {offer.field: offer.value}, known=roster
            )
        set_community_roster(session, roster)
    put_setting(session, _ANSWERED, " ".join(sorted(_answered(session) | {offer.id})))


def _answered(session: Session) -> set[str]:
    return set((get_setting(session, _ANSWERED) or "").split())


def _recent(session: Session) -> Iterator[Evidence]:
    newest = (StoredFight.created_at.desc(), StoredFight.first_line.desc())
    query = select(StoredFight.id, StoredFight.title, FightReport.body).join(FightReport)
    fights = set()
    for fight_id, title, body in session.execute(
        query.where(~StoredFight.retired).order_by(*newest).limit(RECENT_FIGHTS)
    ):
        seen = msgspec.json.decode(packed_json(body), type=_Seen)
        # The same fight may have been uploaded twice, or by both players.
        played = (title, *(die for step in seen.trace for roll in step.rolls for die in roll.dice))
        if played not in fights:
            fights.add(played)
            yield from (Evidence(fight_id, title, sighting) for sighting in seen.sightings)


def _offer(roster: Roster, evidence: list[Evidence]) -> Offer | None:
    seen = evidence[0].sighting
    kind = "characters" if seen.about == "character" else "jutsu"
    entry = rosters.find_entry(roster, kind, seen.name)
    if seen.field == "name":
        meant = None if entry else _meant_by(roster, seen.name)
        return Offer(kind, meant, "aliases", "", seen.name, evidence) if meant else None
    if seen.field == "aliases":
        is_known = not entry or rosters.find_entry(roster, kind, seen.value)
        is_short_name = fold(seen.value) == fold(seen.name.rpartition(":")[2])
        return (
            None if is_known or is_short_name else Offer(kind, seen.name, "aliases", "", seen.value, evidence)
        )
    if entry is None and kind == "characters":
        # A stranger needs a whole sheet, which a draft gives.
        return None
    return _new_value(kind, entry, evidence)


def _new_value(kind: str, entry: rosters.Entry | None, evidence: list[Evidence]) -> Offer | None:
    """Only what the latest fights agree on, since a sheet grows."""
    seen = evidence[0].sighting
    facts = rosters.flat_facts(entry) if entry and not entry.drafted else {}
    was = facts.get(seen.field, "")
    first_other = next((one.fight_id for one in evidence if one.sighting.value != seen.value), None)
    run = []
    for one in evidence:
        if one.fight_id == first_other:
            break
        run.append(one)
    # One player who pays less has a discount, or is short.
    is_one_payer = (
        seen.field == "cp" and was and int(seen.value) < int(was) and len({e.sighting.by for e in run}) < 2
    )
    if was == seen.value or is_one_payer or facts.keys() & {"cp_max", "cp_per"}:
        return None
    return Offer(kind, entry.name if entry else seen.name, seen.field, was, seen.value, run)


def _meant_by(roster: Roster, name: str) -> str | None:
    """The one character whose name this is a slip or a longer form of: "Kaito M." or "Kaito Mizunno"."""
    words = [fold(word) for word in name.split()]

    def fits(listed: str) -> bool:
        own = [fold(word) for word in listed.split()]
        is_initial = len(words) == len(own) == 2 and words[0] == own[0] and own[1].startswith(words[1])
        return (
            is_initial
            or set(own) < set(words)
            or OSA.distance(fold(name), fold(listed)) <= len(fold(name)) // 8
        )

    found = [one.name for one in roster.characters if fits(one.name)]
    return found[0] if len(found) == 1 else None
