"""The bonuses that a character has for one move, by their sheet and by what is running."""

from msgspec import Struct

from adjudicator.events import Event
from adjudicator.replay.moves import STRIKES, Move
from adjudicator.rosters.model import Ability, Amount, Character
from adjudicator.rulesets.model import Options
from adjudicator.sheets import is_full

_WEAPON_KINDS = frozenset(
    ("taijutsu", "bukijutsu", "shurikenjutsu", "kenjutsu", "kayakujutsu", "bojutsu", "kyujutsu")
)


class Running(Struct, eq=False):
    """A buff, clone or Active that was started."""

    move: Move
    # How many turns its user had taken when it began.
    since: int
    rounds: int | None
    dropped: Event | None = None


class Source(Struct, frozen=True):
    name: str
    roll: int
    damage: Amount
    traits: tuple[str, ...] = ()


class Boosts(Struct):
    has_sheet: bool
    passives: list[Source]
    # Jutsu and Actives that are on, the move's own jutsu included.
    others: list[Source]
    # On the sheet, but not seen to be switched on.
    unlit: list[Source]
    lapsed: list[tuple[Running, Source]]
    # Running, with effects that the roster does not give.
    unlisted: list[str]
    penalty: int
    wins_ties: bool
    # What the player probably adds to the roll, and the most that they could.
    likely: int = 0
    most: int = 0


def applies(ability: Ability, move: Move) -> bool:
    if not ability.applies_to:
        return True
    if move.use is None:
        return move.kind in STRIKES and (not move.basic or not _WEAPON_KINDS.isdisjoint(ability.applies_to))
    jutsu = move.jutsu
    return jutsu is None or any(kind == jutsu.branch or kind in jutsu.types for kind in ability.applies_to)


def boosts_of(
    move: Move,
    sheet: Character | None,
    running: list[Running],
    turns: int,
    penalty: int,
    options: Options,
    maybe_on: set[str] | None,
) -> Boosts:
    """`maybe_on` names the Actives that were spoken of, or is None where the log misses the fight's start."""
    boosts = Boosts(is_full(sheet), [], [], [], [], [], penalty, move.has_trait("wins-ties"))
    strikes = move.kind in STRIKES
    lit = {one.move.name for one in running if not one.dropped}
    lit |= (maybe_on or set()) - {one.move.name for one in running}
    for ability in sheet.abilities if sheet else ():
        if applies(ability, move):
            source = Source(
                ability.name, ability.attack if strikes else ability.defense, ability.damage, ability.traits
            )
            (
                boosts.passives
                if not ability.active
                else boosts.others
                if ability.name in lit
                else boosts.unlit
            ).append(source)
            boosts.wins_ties |= "wins-ties" in ability.traits
    for one in running:
        _add_running(boosts, one, strikes, turns)
    if move.jutsu and move.jutsu.bonus and move.name not in lit:
        own = move.jutsu.bonus
        boosts.others.append(
            Source(move.name, own.attack if strikes else own.defense, own.damage, move.jutsu.traits)
        )
    if move.use and not move.described:
        boosts.unlisted.append(move.name)
    passive = sum(source.roll for source in boosts.passives)
    extra = sum(source.roll for source in boosts.others)
    ceiling = options.total_cap + options.ability_cap * options.total_cap_on_top
    boosts.likely = min(min(passive, options.ability_cap) + extra, ceiling) - penalty
    spare = sum(source.roll for source in boosts.unlit if maybe_on is None) + sum(
        source.roll for _, source in boosts.lapsed
    )
    boosts.most = (
        passive + extra + spare
        if boosts.has_sheet and not boosts.unlisted
        else max(ceiling, passive + extra + spare)
    )
    return boosts


def _add_running(boosts: Boosts, one: Running, strikes: bool, turns: int) -> None:
    jutsu = one.move.jutsu
    over = one.dropped is not None or (one.rounds is not None and turns - one.since >= one.rounds)
    if jutsu and jutsu.bonus:
        source = Source(
            jutsu.name, jutsu.bonus.attack if strikes else jutsu.bonus.defense, jutsu.bonus.damage
        )
        if over:
            boosts.lapsed.append((one, source))
        else:
            boosts.others.append(source)
    elif not over and not one.move.switches_on and not one.move.described:
        boosts.unlisted.append(one.move.name)
