"""What a log shows of its characters and jutsu."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar, cast

from rapidfuzz.distance import OSA

from adjudicator.documents.spelling import fold
from adjudicator.reader.lines.making import read_lines
from adjudicator.reader.people.names import Names, names_in
from adjudicator.reader.people.speakers import Cast
from adjudicator.reader.walk import read_fights
from adjudicator.replay.moves import Move
from adjudicator.replay.playing import replay
from adjudicator.replay.trace import Trace
from adjudicator.rosters.amounts import spell_dice
from adjudicator.rosters.model import ONLY_A_DRAFT, Category, Character, Jutsu, Roster, Stat
from adjudicator.rulesets.loading import builtin_ruleset
from adjudicator.scoresheet import GUARDS, STRIKES, Stated
from parser.messages import Log

Value = TypeVar("Value")


def _traces(log: Log, names: Names) -> list[Trace]:
    ruleset = builtin_ruleset("elements")
    reads = read_fights(log.messages, names, ruleset.options)
    return [replay(read.scoresheet, names.sheets, ruleset) for read in reads]


def declared_jutsu(log: Log, roster: Roster | None = None) -> dict[str, list[str]]:
    """By message key, the jutsu that each message declares, in a fight or out of one."""
    names = names_in(roster or Roster())
    declared: dict[str, list[str]] = {}
    for line in read_lines(log.messages, Cast(log.messages, names, ())):
        if line.emoted or not line.said.sums:
            tags = [named.names[0] if len(named.names) == 1 else named.text for named in line.tags]
            declared.setdefault(line.message.key, []).extend(tags)
    used: dict[str, list[str]] = {}
    for trace in _traces(log, names):
        for move in trace.moves:
            if move.named:
                used.setdefault(move.named.place.key, []).append(move.name)
    return {key: list(dict.fromkeys(found)) for key, found in (declared | used).items() if found}


def observe(log: Log, roster: Roster | None = None) -> Roster:
    """A draft of everyone and everything in the log's fights that the roster lacks."""
    names = names_in(roster or Roster())
    traces = _traces(log, names)
    people = dict.fromkeys(
        who for trace in traces for who in trace.players if who not in names.sheets.characters
    )
    spoke = (
        fact.who for trace in traces for fact in trace.scoresheet.facts if fact.who in trace.scoresheet.dms
    )
    return Roster(
        dms=tuple(dict.fromkeys(spoke)),
        characters=tuple(_character(who, traces) for who in people),
        jutsu=tuple(_jutsu(name, moves) for name, moves in _unlisted_uses(log, traces, names).items()),
    )


def _unlisted_uses(log: Log, traces: list[Trace], names: Names) -> dict[str, list[Move]]:
    """By the commonest spelling of each name, less any target. A loose guess is left out."""
    spelt: dict[str, list[Move]] = {}
    for trace in traces:
        for move in trace.moves:
            if move.is_unlisted and move.name not in names.sheets.costs:
                spelt.setdefault(_less_target(move.name, trace, log), []).append(move)
    uses: dict[str, list[Move]] = {}
    for name, moves in sorted(spelt.items(), key=lambda item: -len(item[1])):
        key = fold(name)
        same = (one for one in uses if OSA.distance(key, fold(one)) <= (len(key) > 7 and len(moves) == 1))
        uses.setdefault(next(same, name), []).extend(moves)
    return {
        name: uses[name]
        for name in spelt
        if any(map(_is_shown, uses.get(name, ()))) and not re.match(r"(?i)(?:vs|on|at|for|against)\b", name)
    }


def _is_shown(move: Move) -> bool:
    """Once confirmed, a stray word such as "lost" would be a sure name in every log."""
    is_one_plain_word = move.name.islower() and " " not in move.name
    return bool(move.paid or (move.named and move.named.hard) or (move.throws and not is_one_plain_word))


def _less_target(name: str, trace: Trace, log: Log) -> str:
    """As in "needle squall on haru"."""
    found = re.fullmatch(r"(?i)(.+?) (?:on|at|for|to|vs\.?|against) (\w{3,})(?: \w+)?", name)
    if not found:
        return name
    words = (word for who in trace.scoresheet.fighters for word in who.casefold().split())
    # A fighter may be known only by an account, and by name in other people's emotes.
    elsewhere = (one.text for one in log.messages if found[1] not in one.text)
    is_fighter = any(word.startswith(found[2].casefold()) for word in words)
    return (
        found[1]
        if is_fighter or (found[2].istitle() and any(found[2] in text for text in elsewhere))
        else name
    )


def _commonest(values: Iterable[Value | None]) -> Value | None:
    counts = Counter(value for value in values if value is not None)
    return counts.most_common(1)[0][0] if counts else None


def _character(who: str, traces: list[Trace]) -> Character:
    mods: dict[Stat, int] = {}
    full: dict[str, int] = {}
    for trace in traces:
        for rolled in (throw.rolled for move in trace.moves if move.actor == who for throw in move.throws):
            if rolled.stat and rolled.modifier is not None:
                mods[cast("Stat", rolled.stat)] = rolled.modifier
        for stated in trace.facts(Stated):
            opening = stated.index < trace.turns[0].start and stated.hard and not trace.scoresheet.resumed
            if stated.about == who and (stated.out_of or opening):
                full.setdefault(stated.what, stated.out_of or stated.value)
    level = _commonest(trace.level(who)[0] for trace in traces)
    return Character(name=who, level=level, hp=full.get("hp"), cp=full.get("cp"), mods=mods, drafted=True)


def _jutsu(name: str, moves: list[Move]) -> Jutsu:
    categories: list[Category] = [
        "offensive" if move.kind in STRIKES else "defensive" if move.kind in GUARDS else "supplemental"
        for move in moves
    ]
    rolls = [move.dice[0] for move in moves if move.dice and move.kind != "support"]
    return Jutsu(
        name=name,
        categories=tuple(dict.fromkeys(categories)),
        cp=_commonest(paid.value for move in moves for paid in move.paid),
        stat=cast("Stat | None", _commonest(move.throw.rolled.stat for move in moves if move.throw)),
        free_action=any(move.declared.free for move in moves),
        damage=_commonest(spell_dice([die.sides for die in roll.dice]) for roll in rolls),
        unread=(ONLY_A_DRAFT,),
        drafted=True,
    )
