"""A roster, indexed for the replay."""

from collections.abc import Sequence

from adjudicator.corrections import Correction, TagMeans
from adjudicator.rosters.model import Ability, Character, Jutsu, Roster
from parser.language.folding import words_of
from parser.language.lexicon import Lexicon


class Sheets:
    def __init__(self, roster: Roster, tags: tuple[TagMeans, ...] = ()) -> None:
        self.roster = roster
        self.tags = tags
        # A draft gives names and nothing more, until a DM confirms it.
        self.characters = {
            one.name: Character(name=one.name, aliases=one.aliases) if one.drafted else one
            for one in roster.characters
        }
        confirmed = [jutsu for jutsu in roster.jutsu if not jutsu.drafted]
        self.costs = {jutsu.name: jutsu.cp for jutsu in confirmed}
        # An entry with only names and a cost says nothing of what the jutsu does.
        self.jutsu = {
            one.name: one
            for one in confirmed
            if one != Jutsu(name=one.name, aliases=one.aliases, cp=one.cp, rank=one.rank)
        }
        self.dms = {words_of(name) for name in roster.dms}
        self.names: dict[tuple[str, ...], str] = {}
        for character in roster.characters:
            for alias in character.aliases:
                self.names.setdefault(words_of(alias), character.name)
        self.names.update({words_of(name): name for name in self.characters})
        self.names.pop((), None)
        spellings = [(spelt, jutsu.name) for jutsu in confirmed for spelt in (jutsu.name, *jutsu.aliases)]
        spellings += [(one.name, one.name) for character in roster.characters for one in character.abilities]
        self.lexicon = Lexicon([*((tag.tag, self._listed(tag.jutsu)) for tag in tags), *spellings])

    def _listed(self, name: str) -> str:
        wanted = words_of(name)
        for jutsu in self.roster.jutsu:
            if any(words_of(spelt) == wanted for spelt in (jutsu.name, *jutsu.aliases)):
                return jutsu.name
        return name

    def ability(self, who: str, name: str) -> Ability | None:
        character = self.characters.get(who)
        return next((one for one in character.abilities if one.name == name), None) if character else None


def is_full(sheet: Character | None) -> bool:
    """Whether a sheet is complete enough that what it does not list can be taken not to exist."""
    return sheet is not None and bool(sheet.mods or sheet.abilities)


_KEPT = 8
_latest: list[Sheets] = []


def sheets_of(roster: Roster, corrections: Sequence[Correction] = ()) -> Sheets:
    """Keeps the last few, since a live fight is judged with one roster over and over."""
    tags = tuple(correction for correction in corrections if isinstance(correction, TagMeans))
    for sheets in _latest[:]:
        if sheets.tags == tags and (sheets.roster is roster or sheets.roster == roster):
            return sheets
    sheets = Sheets(roster, tags)
    _latest[:] = [sheets, *_latest[: _KEPT - 1]]
    return sheets
