"""The names in a roster, in every spelling that a log may use."""

from collections.abc import Sequence

from adjudicator.corrections import Correction, TagMeans
from adjudicator.rosters.index import Sheets
from adjudicator.rosters.model import Roster
from parser.language.folding import words_of
from parser.language.lexicon import Lexicon

_KEPT = 32


class Names:
    def __init__(self, roster: Roster, tags: tuple[TagMeans, ...]) -> None:
        self.sheets = Sheets(roster)
        self.tags = tags
        self.dms = {words_of(name) for name in roster.dms}
        aliases = [(alias, one.name) for one in reversed(roster.characters) for alias in one.aliases]
        own = [(one.name, one.name) for one in roster.characters]
        self.characters = {words_of(spelt): name for spelt, name in (*aliases, *own) if words_of(spelt)}
        spellings = [
            (spelt, one.name) for one in roster.jutsu if not one.drafted for spelt in (one.name, *one.aliases)
        ]
        spellings += [(one.name, one.name) for character in roster.characters for one in character.abilities]
        self.lexicon = Lexicon([*((tag.tag, self.listed(tag.jutsu)) for tag in tags), *spellings])

    def listed(self, name: str) -> str:
        wanted = words_of(name)
        for jutsu in self.sheets.roster.jutsu:
            if any(words_of(spelt) == wanted for spelt in (jutsu.name, *jutsu.aliases)):
                return jutsu.name
        return name


_latest: list[Names] = []


def names_in(roster: Roster, corrections: Sequence[Correction] = ()) -> Names:
    """Keeps the last few, since a live fight is judged with one roster over and over."""
    tags = tuple(correction for correction in corrections if isinstance(correction, TagMeans))
    for names in _latest[:]:
        if names.tags == tags and (names.sheets.roster is roster or names.sheets.roster == roster):
            return names
    names = Names(roster, tags)
    _latest[:] = [names, *_latest[: _KEPT - 1]]
    return names
