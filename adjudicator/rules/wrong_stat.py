"""A roll uses the stat of its jutsu or branch, and a defense is one that the attack allows."""

from collections.abc import Iterator, Sequence

from adjudicator.replay.bonuses import modifier_of
from adjudicator.replay.impact import of_roll
from adjudicator.rules.kit import Fault, Found, Move, Trace, gaps, rule
from adjudicator.rules.kit.premises import buffs_are_listed, entry_says_all, no_ability_to
from adjudicator.scoresheet import GUARDS, STRIKES

_STATS = ("str", "dex", "con", "int", "wis", "cha")
_PLAIN = {"dex": "dodge", "str": "block", "con": "block"}


@rule("wrong-stat", by_name=True)
def check(trace: Trace) -> Found:
    yield from gaps.unlisted([move for move in trace.unlisted if move.throws], "branch")
    for move in trace.moves:
        if move.throw is None:
            continue
        attack, stats = move.against or move, trace.allowances[move].stats
        if move.kind in GUARDS and attack.jutsu and attack.jutsu.versus:
            yield from _versus(trace, move, attack.jutsu.versus)
        elif stats and move.throw.rolled.stat not in stats and (move.kind in STRIKES or move.kind in GUARDS):
            yield from _by_its_kind(trace, move, stats)
    for stun in trace.effects.stuns:
        listed = stun.move.jutsu.stun if stun.move.jutsu else None
        if listed and listed.resist and len(listed.resist) > 1:
            for move in stun.checks:
                yield from _judge(trace, move, listed.resist, stun.move)


def _by_its_kind(trace: Trace, move: Move, allowed: Sequence[str]) -> Found:
    shown = move.named or move.declared.emotes or move.kind in STRIKES
    for fault in _judge(trace, move, allowed, move if move.named else move.root):
        fault.doubt("no emote was found for it, so it may have been a jutsu", unless=shown)
        yield fault


def _best(move: Move, allowed: Sequence[str]) -> int | None:
    mods = move.sheet.mods if move.sheet else {}
    return max((value for stat, value in mods.items() if stat in allowed), default=None)


def _used(trace: Trace, move: Move, allowed: Sequence[str]) -> tuple[str, int | None, bool] | None:
    """The stat rolled, its modifier, and whether the roll itself says so."""
    rolled, allowance = move.throws[0].rolled, trace.allowances[move]
    modifier = modifier_of(move, move.throws[0], allowance)
    if stat := rolled.stat or (modifier.stat if modifier else None):
        return stat, modifier.value if modifier else None, True
    if not (move.sheet and rolled.shares):
        return None
    stats = [stat for stat, value in move.sheet.mods.items() if value == rolled.shares[0].value]
    fair = _best(move, allowed)
    if not stats or fair is None or not set(stats).isdisjoint(allowed):
        return None
    folded = sum(share.value for share in rolled.shares) <= fair + allowance.most
    return None if folded else (stats[0], rolled.shares[0].value, False)


def _fits_a_sibling(trace: Trace, move: Move, stat: str) -> bool:
    """The roll may be for another answer in the same message."""
    siblings = (one for one in move.root.answers if one is not move and one.index == move.index)
    return any(stat in (trace.allowances[one].stats or [stat]) for one in siblings)


def _judge(trace: Trace, move: Move, allowed: Sequence[str] | None, source: Move) -> Iterator[Fault]:
    """`source` is the move whose entry allows these stats."""
    if not allowed or not (used := _used(trace, move, allowed)):
        return
    stat, modifier, printed = used
    if stat in allowed or _fits_a_sibling(trace, move, stat):
        return
    throw, fair, takes = move.throws[0], _best(move, allowed), " or ".join(map(str.upper, allowed))
    message = f"{move.actor} rolled {stat.upper()} for {move.name}, which takes {takes}."
    fault = Fault(move, throw.rolled, message)
    fault.corrected = next((one.rolled for one in move.throws[1:] if one.rolled.role == "again"), None)
    if fair is not None and modifier is not None:
        fault.harmless = "It only hurt their own roll." if modifier <= fair else None
        fault.impact = of_roll(trace, move, throw.total - modifier + fair) if move in trace.clashes else None
    fault.cite(*move.facts, source.named)
    fault.assume(no_ability_to(trace, move.actor, "allow it"))
    fault.assume(entry_says_all(source, about=["roll"]), buffs_are_listed(trace, move))
    if not move.named:
        fault.needs_window(move.index, throw.rolled.index, move.player)
    elif move.named.late:
        fault.doubt(f"the roll may not have been for {move.name}, which was named after it")
    if not printed:
        # A buff would make the modifier look like another stat's.
        fault.needs_rounds(trace, 1, move)
    if not printed and len(throw.rolled.shares) <= 1 and trace.allowances[move].most:
        fault.doubt(f"only the size of the modifier suggests {stat.upper()}")
    yield fault


def _versus(trace: Trace, move: Move, versus: Sequence[str]) -> Found:
    attack, own = move.root, trace.allowances[move].stats
    stats = [stat for stat in _STATS if stat in versus or _PLAIN.get(stat) in versus]
    kinds = [one for one in versus if one in _PLAIN.values()]
    if not move.named:
        yield from _judge(trace, move, stats, attack)
    elif move.jutsu and move.jutsu.defense and kinds == list(versus) and move.jutsu.defense not in kinds:
        only = f"{attack.name} can only be met with a {kinds[0]}"
        fault = Fault(move, move.throws[0].rolled, f"{move.name} is a {move.jutsu.defense}, and {only}.")
        fault.go_by(move, attack, about=["roll"])
        yield fault
    else:
        both = own if kinds or not own else [one for one in own if one in stats] or stats
        yield from _judge(trace, move, both, attack)
