"""Entries that name other entries: a companion's `owner`, and the jutsu that a character `knows`.

What they name may come from another roster or only from the log, so a name that leads nowhere is no error.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial

from msgspec.structs import replace

from adjudicator.documents.nodes import brief, quoted
from adjudicator.rosters.fields import name_key
from adjudicator.rosters.model import Character, Jutsu, Roster
from parser.errors import InputError

_LONGEST_LOOP_SHOWN = 5


def _index(entries: Sequence[Character | Jutsu]) -> dict[str, str]:
    """Each way to name an entry. A name beats an alias, which beats a jutsu's name less its prefix."""
    short = [(one.name.partition(":")[2], one.name) for one in entries if isinstance(one, Jutsu)]
    aliases = [(alias, one.name) for one in reversed(entries) for alias in one.aliases]
    names = [(one.name, one.name) for one in entries]
    return {name_key(spelt): name for spelt, name in (*short, *aliases, *names) if spelt}


def check_owners(roster: Roster, source: str = "the roster") -> Roster:
    """The roster, unless a chain of owners comes back to where it began."""
    owned = [(one.name, one.owner) for one in roster.characters if one.owner]
    names = _index(roster.characters) if owned else {}
    owners = {name: names[key] for name, owner in owned if (key := name_key(owner)) in names}
    for name, _ in owned:
        chain = [name]
        while chain[-1] in owners:
            chain.append(owners.pop(chain[-1]))
        if len(loop := chain[chain.index(chain[-1]) :]) > 1:
            raise InputError(f"Cannot use {source}: {_worded(loop)}")
    return roster


def _worded(loop: list[str]) -> str:
    first, *others = map(quoted, loop[:_LONGEST_LOOP_SHOWN])
    if len(loop) == 2:
        return f"{first} is given as its own owner; only a pet or summon has one, and it is someone else."
    more = ", and so on" if len(loop) > _LONGEST_LOOP_SHOWN else ""
    return f"the owners form a loop, since {first} belongs to {', who belongs to '.join(others)}{more}."


def loose_ends(roster: Roster, characters: Iterable[Character]) -> Iterator[str]:
    """A sentence for each name on these sheets that its writer should look at again."""
    people, jutsu = _index(roster.characters), _index(roster.jutsu)
    nearest = cache(partial(_nearest, list(jutsu)))
    for one in characters:
        if one.owner and name_key(one.owner) not in people:
            yield f"The owner of {brief(one.name)}, {quoted(one.owner)}, is not in the roster."
        for known in one.knows or ():
            # Knowing an unlisted jutsu is harmless, but a slip makes a listed one seem unknown.
            if (key := name_key(known)) not in jutsu and (guess := nearest(key)):
                yield (
                    f"{brief(one.name)} knows {quoted(known)}, which is not in the roster; "
                    f"did you mean {quoted(jutsu[guess])}?"
                )


def shared_names(roster: Roster) -> Iterator[str]:
    """A sentence for each alias that means another entry."""
    for listed in (roster.characters, roster.jutsu):
        means = _index(listed)
        for one in listed:
            for alias in one.aliases:
                if (other := means.get(name_key(alias), one.name)) != one.name:
                    whose = f"is an alias of {brief(one.name)}"
                    yield f"{quoted(alias)} {whose}, but already means {brief(other)}."


def _nearest(keys: list[str], key: str) -> str | None:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    found = extractOne(key, keys, scorer=OSA.distance, score_cutoff=min(len(key) // 5, 3))
    return found[0] if found else None


def relinked(before: Roster, after: Roster, old_name: str, entry: Character | Jutsu) -> Roster:
    """`after`, where sheets that named the edited entry still do, though its name or aliases changed."""
    is_jutsu = isinstance(entry, Jutsu)
    was, now = (_index(roster.jutsu if is_jutsu else roster.characters) for roster in (before, after))

    def follow(name: str) -> str:
        key = name_key(name)
        meant_it = key in was and name_key(was[key]) == name_key(old_name)
        return entry.name if meant_it and now.get(key) != entry.name else name

    def updated(sheet: Character) -> Character:
        if is_jutsu:
            return replace(sheet, knows=sheet.knows and tuple(dict.fromkeys(map(follow, sheet.knows))))
        # The edited sheet's own owner is as the DM has just typed it.
        return replace(sheet, owner=follow(sheet.owner)) if sheet.owner and sheet != entry else sheet

    return replace(after, characters=tuple(map(updated, after.characters)))
