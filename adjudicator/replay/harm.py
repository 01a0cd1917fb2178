"""Takes a move's damage apart: the jutsu's own, what lies outside the cap, and the bonus."""

from msgspec import Struct

from adjudicator.amounts import Dice, dice_of
from adjudicator.events import Event
from adjudicator.replay.bonuses import by_full_name
from adjudicator.replay.boosts import Boosts, Source
from adjudicator.replay.moves import Move, Tally
from adjudicator.replay.trace import Trace, once_per_fight
from parser.language.folding import words_of
from parser.language.vocabulary import STATS, wordset
from parser.messages import Die, Term

_OWN_WORDS = wordset("rank weapon base wpn blade") | frozenset(STATS)


class Harm(Struct, eq=False):
    """One message's word on a move's damage, before any crit."""

    event: Event
    total: int
    # None where the jutsu's own damage is unknown.
    bonus: int | None
    terms: list[Term]
    span: tuple[int, int]
    doubt: str | None = None


class Breakdown(Struct, eq=False):
    # The jutsu's own damage as rolled, with rank and weapon damage.
    own: int | None
    # Dice that neither the jutsu nor any bonus accounts for.
    surplus: list[Die]
    harms: list[Harm]


def damage_sources(boosts: Boosts) -> list[Source]:
    sources = (*boosts.passives, *boosts.others, *boosts.unlit, *(source for _, source in boosts.lapsed))
    return [source for source in sources if source.damage]


def crit_claim(move: Move) -> Event | None:
    """The attacker's word that this move crit, or their multiplying its damage."""
    first = move.throws[0].event.index if move.throws else move.event.index
    for event in move.root.remarks:
        if "crit" in event.said.said and event.who == move.actor and event.index >= first:
            return event
    if move.damage is None:
        return None
    tallies = move.damage.tallies
    multiplied = [one for one in tallies if one.sum.factor] or [one for one in tallies if one.before_crit]
    return multiplied[0].event if multiplied else None


@once_per_fight
def breakdown_of(trace: Trace, move: Move) -> Breakdown:
    damage, jutsu, sheet = move.damage, move.jutsu, trace.sheet(move.actor)
    if damage is None:
        return Breakdown(None, [], [])
    rolls = [event.roll for event in damage.rolls if event.roll]
    dice = [die for roll in rolls for die in roll.dice if die.kept]
    listed = _listed_damage(move)
    if listed is None and move.use is None and rolls:
        listed = Dice(tuple(die.sides for die in rolls[0].dice if die.sides == rolls[0].dice[0].sides))
    own = None
    if listed is not None:
        own = listed.flat + _take(dice, listed.sides)
        for outside in (dice_of(sheet.rank_damage), dice_of(sheet.weapon_damage)) if sheet else ():
            own += outside.flat + _take(dice, outside.sides)
        for source in damage_sources(trace.boosts[move]):
            _take(dice, dice_of(source.damage).sides)
        # Surplus dice are a fault of their own, and no bonus.
        own += sum(die.value for die in dice)
    typed = [term for roll in rolls for term in roll.terms]
    harms = []
    if rolls and (typed or len(rolls) > 1 or len({die.sides for die in rolls[0].dice}) > 1):
        cut_later = bool(damage.tallies) and damage.tallies[0].total < damage.rolled and not typed
        if not cut_later:
            harms.append(Harm(damage.rolls[-1], damage.rolled, None, typed, rolls[-1].span))
    critical = crit_claim(move) is not None
    for tally in damage.tallies:
        total = _before_crit(tally, critical, own)
        if total is not None:
            doubt = None if tally.sure else f'"{tally.total}" may not be the damage'
            terms = [*typed, *tally.terms] if total >= damage.rolled else []
            harms.append(Harm(tally.event, total, None, terms, tally.sum.span, doubt))
    for harm in harms:
        outside_cap = (
            sum(term.value for term in harm.terms if _is_own(term)) if not sheet or not move.use else 0
        )
        harm.terms = by_full_name(harm.terms, trace.boosts[move])
        harm.bonus = None if own is None else harm.total - own - outside_cap
    return Breakdown(own, dice if listed is not None and jutsu else [], harms)


def _is_own(term: Term) -> bool:
    return bool(term.label) and not _OWN_WORDS.isdisjoint(words_of(term.label))


def _listed_damage(move: Move) -> Dice | None:
    jutsu = move.jutsu
    if jutsu is None:
        return None
    for amount in (jutsu.damage, jutsu.dot.damage if jutsu.dot else None, jutsu.heal):
        if amount is not None:
            return dice_of(amount)
    return None


def _take(dice: list[Die], sides: tuple[int, ...]) -> int:
    """Removes the dice that these account for. One that was not rolled in the open counts at its highest."""
    total = 0
    for size in sides:
        die = next((die for die in dice if die.sides == size), None)
        if die:
            dice.remove(die)
        total += die.value if die else 0 if dice else size
    return total


def _before_crit(tally: Tally, critical: bool, own: int | None) -> int | None:
    if tally.before_crit is not None:
        return tally.before_crit
    if tally.sum.factor:
        return None
    if not critical:
        return tally.total
    return (
        tally.total
        if tally.terms
        and tally.parts in (None, tally.total)
        and "crit" not in tally.sum.clause.cues
        and own is not None
        and tally.total < own + sum(t.value for t in tally.terms) + 1
        else None
    )
