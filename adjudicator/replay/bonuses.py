"""Takes a roll's total apart: the die, the stat modifier, passive bonuses and the rest."""

from msgspec import Struct

from adjudicator.events import Event
from adjudicator.replay.boosts import Boosts, Source
from adjudicator.replay.moves import GUARDS, STRIKES, Move, Throw
from adjudicator.replay.trace import Trace, once_per_fight
from adjudicator.replay.uses import is_spelling_of
from adjudicator.rosters.model import Stat
from parser.language.folding import words_of
from parser.language.vocabulary import STATS, wordset
from parser.messages import Term

PASSIVE_WORDS = wordset(
    "passive passives ability abilities affinity discipline type universal slot slots perk perks"
)
_ACTIVE_WORDS = wordset("buff buffs active actives jutsu item items stance dojutsu mode")


class Bonus(Struct, eq=False):
    """What one message applies to a roll beyond the die and the modifier."""

    event: Event
    total: int
    amount: int
    terms: list[Term]
    span: tuple[int, int]
    doubt: str | None = None


def allowed_stats(trace: Trace, move: Move) -> tuple[Stat, ...] | None:
    """None where the log and roster do not say."""
    options, jutsu = trace.options, move.jutsu
    sheet = trace.sheet(move.actor)
    stats: tuple[Stat, ...] | None = None
    if jutsu and jutsu.stat:
        stats = (jutsu.stat,)
    elif jutsu and jutsu.branch:
        stats = (
            options.branch_stats.get(jutsu.branch)
            if move.kind in STRIKES or jutsu.branch != "fuinjutsu"
            else None
        )
    elif move.use is None and move.kind in GUARDS:
        against = move.root.jutsu
        illusion = (
            (against.branch in ("genjutsu", None) or against.stun is not None)
            if against
            else not move.root.basic
        )
        stats = None if illusion and options.any_stat_against_genjutsu else options.defense_stats
    elif move.basic:
        stats = options.branch_stats.get("taijutsu")
    if stats is None or sheet is None:
        return stats
    swaps = [
        one.stat
        for one in sheet.abilities
        if one.stat and (one.name in _names(trace.boosts[move]) or not move.use)
    ]
    return (*stats, *swaps)


def _names(boosts: Boosts) -> set[str]:
    return {source.name for source in (*boosts.passives, *boosts.others, *boosts.unlit)}


def stat_named(label: str) -> str | None:
    return next((STATS[word] for word in words_of(label) if word in STATS), None) if label else None


def modifier_term(trace: Trace, move: Move, terms: list[Term] | tuple[Term, ...]) -> Term | None:
    """Among the numbers that a player adds to a bare die, the one that stands for the stat."""
    if not terms:
        return None
    labelled = next((term for term in terms if stat_named(term.label)), None)
    sheet = trace.sheet(move.actor)
    mods = sheet.mods if sheet else {}
    if labelled or terms[0].value in mods.values():
        first = labelled or terms[0]
        if labelled or first.value >= max(term.value for term in terms) or _is_expected(trace, move, first):
            return first
    return next(
        (term for term in terms if _is_expected(trace, move, term)), max(terms, key=lambda term: term.value)
    )


def _is_expected(trace: Trace, move: Move, term: Term) -> bool:
    sheet = trace.sheet(move.actor)
    return sheet is not None and any(
        sheet.mods.get(stat) == term.value for stat in allowed_stats(trace, move) or ()
    )


def best_modifier(trace: Trace, move: Move) -> int | None:
    sheet = trace.sheet(move.actor)
    if sheet is None or not sheet.mods:
        return None
    stats = allowed_stats(trace, move)
    if stats is None:
        return max(sheet.mods.values())
    return max(sheet.mods[stat] for stat in stats) if all(stat in sheet.mods for stat in stats) else None


@once_per_fight
def bonuses_of(trace: Trace, move: Move) -> list[Bonus]:
    """Each bonus that the player applied to this move's roll, a later one correcting an earlier."""
    if move.kind not in (*STRIKES, *GUARDS, "escape"):
        return []
    throws = [throw for throw in move.throws if throw.role in ("first", "fixed")]
    if trace.options.reroll_keeps_bonuses and not any(throw.complete for throw in throws):
        throws = move.throws
    return [bonus for throw in throws for bonus in _read(trace, move, throw)]


def _read(trace: Trace, move: Move, throw: Throw) -> list[Bonus]:
    roll = throw.roll
    typed = list(roll.terms)
    modifier, doubt = roll.modifier, None
    if modifier is None:
        parts = typed or (throw.tallies[0].terms if throw.tallies else [])
        term, best = modifier_term(trace, move, parts), best_modifier(trace, move)
        if term is None and best is None:
            return []
        sheet = trace.sheet(move.actor)
        merged = term is None or (len(parts) == 1 and not (sheet and term.value in sheet.mods.values()))
        modifier = best if merged and best is not None else term.value if term else 0
        if term is not None and term is not parts[0] and not sheet and not stat_named(term.label):
            modifier, doubt = parts[0].value, "which of the numbers is the stat modifier is a guess"
        typed = [one for one in typed if one is not term]
    else:
        term = None
    base = throw.natural + (modifier or 0)
    found = [Bonus(throw.event, roll.total, roll.total - base, typed, roll.span, doubt)] if roll.terms else []
    for tally in throw.tallies:
        unsure = None if tally.sure else f'"{tally.total}" may not be the total of this roll'
        terms = (
            [*typed, *(one for one in tally.terms if one is not term)] if tally.total >= roll.total else []
        )
        found.append(
            Bonus(tally.event, tally.total, tally.total - base, terms, tally.sum.span, unsure or doubt)
        )
    if not throw.tallies and len(roll.terms) < 2 and move.announced and not move.announced[1].capped:
        event, said = move.announced
        having = "it was not said what the roll came to" if said.about in ("have", "got") else None
        found.append(Bonus(event, roll.total + said.added, said.added, said.terms, said.span, having))
    for bonus in found:
        bonus.amount -= sum(one.value for one in bonus.terms if one.value < 0)
        bonus.terms = by_full_name(bonus.terms, trace.boosts[move])
    return found


def source_of(label: str, sources: list[Source]) -> Source | None:
    words = [word for word in words_of(label) if len(word) > 2]
    return next(
        (source for source in sources if any(is_spelling_of(word, source.name) for word in words)), None
    )


def by_full_name(terms: list[Term], boosts: Boosts) -> list[Term]:
    """Labels each term with the ability or jutsu that it stands for, where the amounts agree."""
    sources = [*boosts.passives, *boosts.others]
    return [
        Term(term.value, source.name)
        if term.label
        and (source := source_of(term.label, sources))
        and term.value in (source.roll, source.damage)
        else term
        for term in terms
    ]


def is_passive(term: Term, boosts: Boosts) -> bool | None:
    """By its label. None if that does not tell."""
    if not term.label:
        return None
    words = words_of(term.label)
    others = [*boosts.others, *boosts.unlit, *(source for _, source in boosts.lapsed)]
    others += [Source(name, 0, 0) for name in boosts.unlisted]
    passive = source_of(term.label, boosts.passives)
    if passive and passive.roll == term.value:
        return True
    if source_of(term.label, others) or not _ACTIVE_WORDS.isdisjoint(words):
        return False
    return True if passive or not PASSIVE_WORDS.isdisjoint(words) else None


def passive_share(bonus: Bonus, boosts: Boosts) -> tuple[int, bool]:
    """How much of a bonus has to be passive, and whether the player's own labels say so."""
    terms = [term for term in bonus.terms if term.value > 0]
    kinds = [is_passive(term, boosts) for term in terms]
    labelled = sum(term.value for term, kind in zip(terms, kinds, strict=True) if kind)
    other = sum(term.value for term, kind in zip(terms, kinds, strict=True) if kind is False)
    running = sum(source.roll for source in boosts.others) + sum(source.roll for _, source in boosts.lapsed)
    rest = bonus.amount - max(other, running)
    if labelled and sum(term.value for term in terms) == bonus.amount and labelled >= rest:
        return labelled, True
    names = {name for named in bonus.event.said.named for name in named.names}
    listed = [source.roll for source in boosts.passives if source.name in names]
    if len(listed) > 1 and sorted(listed) == sorted(term.value for term in terms):
        # The roll's label lists them in place of a label on each term.
        return sum(listed), True
    return rest, False


@once_per_fight
def stale_sheets(trace: Trace) -> dict[str, tuple[Event, str, int]]:
    """For each character whose bag disagrees with their sheet: the roll, the stat and the sheet's value."""
    found: dict[str, tuple[Event, str, int]] = {}
    for event in trace.scene.events:
        roll, sheet = event.roll, trace.sheet(event.who)
        if roll and sheet and roll.modifier is not None and event.who in trace.scene.fighters:
            for stat, listed in sheet.mods.items():
                if stat == roll.stat and listed != roll.modifier:
                    found.setdefault(event.who, (event, stat, listed))
    return found
