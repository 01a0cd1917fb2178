"""A roster as the engine looks things up in it."""

import re

from adjudicator.documents.spelling import unaccented
from adjudicator.rosters.bearing import may_bear_on
from adjudicator.rosters.model import ONLY_A_DRAFT, Ability, Character, Jutsu, Roster


class Sheets:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        # A draft gives names and nothing more, until a DM confirms it.
        self.characters = {
            one.name: Character(name=one.name, aliases=one.aliases) if one.drafted else one
            for one in roster.characters
        }
        self.drafts = _drafts_in(roster)
        confirmed = [jutsu for jutsu in roster.jutsu if not jutsu.drafted]
        self.costs = {jutsu.name: jutsu.cp for jutsu in confirmed}
        # An entry with only names and a cost says nothing of what the jutsu does.
        self.jutsu = {
            one.name: one
            for one in confirmed
            if one != Jutsu(name=one.name, aliases=one.aliases, cp=one.cp, rank=one.rank)
            and ONLY_A_DRAFT not in one.unread
        }
        self._people = {
            spelt.casefold(): one.name for one in roster.characters for spelt in (*one.aliases, one.name)
        }
        self.owners = {
            name: self._people.get(one.owner.casefold(), one.owner)
            for name, one in self.characters.items()
            if one.owner
        }
        self._spellings = {
            spelt.strip().casefold(): one.name
            for one in confirmed
            for spelt in (one.name.rpartition(":")[2], *one.aliases, one.name)
        }
        self._known: dict[str, set[str]] = {}
        self.buffs = [one for one in self.jutsu.values() if one.bonus and lasts(one)]

    def ability(self, who: str, name: str) -> Ability | None:
        character = self.characters.get(who)
        return next((one for one in character.abilities if one.name == name), None) if character else None

    def owner(self, who: str) -> str | None:
        return self.owners.get(who)

    def known_to(self, who: str) -> set[str] | None:
        """The jutsu on their sheet, by the roster's names where it has them. None means any."""
        character = self.characters.get(who)
        if character is None or character.knows is None:
            return None
        if who not in self._known:
            self._known[who] = {meant for name in character.knows for meant in self._meant_by(name)}
        return self._known[who]

    def _meant_by(self, name: str) -> list[str]:
        """A sheet may list "Fireball" for "Katon: Great Fireball Jutsu", or the other way about."""
        if exact := self._spellings.get(name.casefold()):
            return [exact]
        words = _telling_words(name)
        spelt = ((_telling_words(spelling), listed) for spelling, listed in self._spellings.items())
        return [listed for own, listed in spelt if own and words and (own <= words or words <= own)] or [name]


def _drafts_in(roster: Roster) -> set[tuple[str, str]]:
    drafts = {("character", one.name.casefold()) for one in roster.characters if one.drafted}
    return drafts | {("jutsu", one.name.casefold()) for one in roster.jutsu if one.drafted}


def _telling_words(name: str) -> set[str]:
    return set(re.findall(r"\w+", unaccented(name).casefold())) - {"jutsu", "technique", "no", "the"}


def is_full(sheet: Character | None) -> bool:
    """Whether what a sheet leaves blank can be taken not to exist."""
    if sheet is None or (sheet.unread and may_bear_on(sheet, ("cost", "roll", "damage"))):
        return False
    return sheet.complete or bool(sheet.abilities)


def lasts(jutsu: Jutsu) -> bool:
    """Whether its bonus may reach other rolls than its own."""
    return bool(jutsu.active or jutsu.rounds) or not set(jutsu.categories) & {"offensive", "defensive"}
