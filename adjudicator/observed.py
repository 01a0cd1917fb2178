"""What a log shows of its characters and jutsu."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar, cast, get_args

from adjudicator.amounts import spell_dice
from adjudicator.cast import Cast
from adjudicator.fights import replay_log
from adjudicator.hearing import read_events
from adjudicator.replay.moves import GUARDS, STRIKES, Move
from adjudicator.replay.trace import Trace
from adjudicator.rosters.model import Category, Character, Jutsu, Roster, Stat
from adjudicator.rulesets.loading import builtin_ruleset
from adjudicator.sheets import sheets_of
from parser.messages import Log

Value = TypeVar("Value")


def declared_jutsu(log: Log, roster: Roster | None = None) -> dict[str, list[str]]:
    """By message key, the jutsu that each message declares, in a fight or out of one."""
    sheets = sheets_of(roster or Roster())
    declared: dict[str, list[str]] = {}
    for event in read_events(log.messages, sheets, Cast(log.messages, sheets, ()), ()):
        if event.emoted or not event.said.sums:
            names = [named.names[0] if len(named.names) == 1 else named.text for named in event.tags]
            declared.setdefault(event.message.key, []).extend(names)
    used: dict[str, list[str]] = {}
    for trace in replay_log(log, sheets, builtin_ruleset("elements")):
        for move in trace.moves:
            if move.use:
                used.setdefault(move.use.event.message.key, []).append(move.use.name)
    return {key: list(dict.fromkeys(names)) for key, names in (declared | used).items() if names}


def observe(log: Log, roster: Roster | None = None) -> Roster:
    """A draft of everyone and everything in the log's fights that the roster lacks."""
    sheets = sheets_of(roster or Roster())
    traces = list(replay_log(log, sheets, builtin_ruleset("elements")))
    uses: dict[str, list[Move]] = {}
    for trace in traces:
        for move in trace.moves:
            if move.use and not move.switches_on and move.name not in sheets.costs:
                uses.setdefault(move.use.name.casefold(), []).append(move)
    names = dict.fromkeys(who for trace in traces for who in trace.fighters if who not in sheets.characters)
    dms = dict.fromkeys(event.who for trace in traces for event in trace.scene.events if event.dm)
    return Roster(
        dms=tuple(dms),
        characters=tuple(_character(who, traces) for who in names if who not in dms),
        jutsu=tuple(_jutsu(moves) for moves in uses.values()),
    )


def _commonest(values: Iterable[Value | None]) -> Value | None:
    counts = Counter(value for value in values if value is not None)
    return counts.most_common(1)[0][0] if counts else None


def _character(who: str, traces: list[Trace]) -> Character:
    mods: dict[Stat, int] = {}
    full: dict[str, int] = {}
    for trace in traces:
        for event in trace.scene.events:
            roll = event.roll
            if event.who == who and roll and roll.modifier is not None and roll.stat in get_args(Stat):
                mods[cast("Stat", roll.stat)] = roll.modifier
        for statement in trace.scene.statements:
            opening = statement.during is None and trace.opening.fresh
            if statement.about == who and (statement.sum.out_of or (opening and statement.unit)):
                full.setdefault(statement.unit or "hp", statement.sum.out_of or statement.sum.value)
    level = _commonest(trace.levels.get(who) for trace in traces)
    return Character(name=who, level=level, hp=full.get("hp"), cp=full.get("cp"), mods=mods, drafted=True)


def _jutsu(moves: list[Move]) -> Jutsu:
    categories: list[Category] = [
        "offensive" if move.kind in STRIKES else "defensive" if move.kind in GUARDS else "supplemental"
        for move in moves
    ]
    rolls = [
        move.damage.rolls[0].roll
        for move in moves
        if move.damage and move.damage.rolls and move.kind != "support"
    ]
    stats = [move.throw.roll.stat for move in moves if move.throw and move.throw.roll.stat in get_args(Stat)]
    return Jutsu(
        name=moves[0].name,
        categories=tuple(dict.fromkeys(categories)),
        cp=_commonest(move.use.named.cost for move in moves if move.use),
        stat=cast("Stat | None", _commonest(stats)),
        free_action=any(move.called_free for move in moves),
        damage=_commonest(spell_dice([die.sides for die in roll.dice]) for roll in rolls if roll),
        drafted=True,
    )
