"""A roll uses the stat of its jutsu or branch, and a defense is one that the attack allows."""

from collections.abc import Sequence

from adjudicator.replay.bonuses import modifier_of
from adjudicator.replay.impact import of_roll
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule
from adjudicator.rules.kit.premises import buffs_are_listed, entry_says_all, sheet_lists_all, unlisted
from adjudicator.scoresheet import GUARDS, STRIKES

_PLAIN = {"dex": "dodge", "str": "block", "con": "block"}


def check(trace: Trace) -> Found:
    yield from unlisted((move for move in trace.moves if move.throws), "branch")
    for move in trace.moves:
        attack = move.root.jutsu if move.kind in GUARDS else None
        if move.throws and attack and attack.versus:
            yield from _versus(trace, move, attack.versus)
        elif move.throws and move.kind in (*STRIKES, *GUARDS):
            yield from _judge(
                trace, move, trace.allowances[move].stats, move.root if not move.named else move
            )
    for stun in trace.effects.stuns:
        listed = stun.move.jutsu.stun if stun.move.jutsu else None
        if listed and listed.resist and len(listed.resist) > 1:
            for move in stun.checks:
                yield from _judge(trace, move, listed.resist, stun.move)


def _used(trace: Trace, move: Move, allowed: Sequence[str]) -> tuple[str, int | None, bool] | None:
    """The stat rolled, its modifier, and whether the roll itself says so."""
    rolled, allowance = move.throws[0].rolled, trace.allowances[move]
    modifier = modifier_of(move, move.throws[0], allowance)
    if stat := rolled.stat or (modifier.stat if modifier else None):
        return stat, modifier.value if modifier else None, True
    mods = move.sheet.mods if move.sheet else {}
    stats = [stat for stat, value in mods.items() if rolled.shares and value == rolled.shares[0].value]
    fair = max((value for stat, value in mods.items() if stat in allowed), default=None)
    if not stats or fair is None or not set(stats).isdisjoint(allowed):
        return None
    folded = sum(share.value for share in rolled.shares) <= fair + allowance.most
    return None if folded else (stats[0], rolled.shares[0].value, False)


def _judge(trace: Trace, move: Move, allowed: Sequence[str] | None, source: Move) -> Found:
    used = _used(trace, move, allowed) if allowed else None
    siblings = [one for one in move.root.answers if one is not move and one.index == move.index]
    if (
        allowed is None
        or used is None
        or used[0] in allowed
        or any(used[0] in (trace.allowances[one].stats or used) for one in siblings)
    ):
        return
    stat, modifier, printed = used
    throw = move.throws[0]
    fair = (
        max((value for name, value in move.sheet.mods.items() if name in allowed), default=None)
        if move.sheet
        else None
    )
    yield Fault(
        actor=move.player,
        at=throw.rolled,
        facts=[*move.facts, *source.facts[1:]],
        premises=[
            sheet_lists_all(trace, move.actor, "an ability may allow it"),
            entry_says_all(source, about=["roll"]),
            buffs_are_listed(trace, move),
            Premise(
                f"the roll may not have been for {move.name}, which was named after it",
                not (move.named and move.named.late),
            ),
            Premise(
                f"only the size of the modifier suggests {stat.upper()}",
                printed or len(throw.rolled.shares) > 1 or not trace.allowances[move].most,
            ),
        ],
        absences=[Absence(move.index, throw.rolled.index, [move.player])] * (not move.named),
        move=move,
        corrected=next((one.rolled for one in move.throws[1:] if one.rolled.role == "again"), None),
        harmless="It only hurt their own roll."
        if fair is not None and modifier is not None and modifier <= fair
        else None,
        impact=of_roll(trace, move, throw.total - modifier + fair)
        if fair is not None and modifier is not None and move in trace.clashes
        else None,
        message=f"{move.actor} rolled {stat.upper()} for {move.name}, "
        f"which takes {' or '.join(name.upper() for name in allowed)}.",
    )


def _versus(trace: Trace, move: Move, versus: Sequence[str]) -> Found:
    stats = [
        stat
        for stat in ("str", "dex", "con", "int", "wis", "cha")
        if stat in versus or _PLAIN.get(stat) in versus
    ]
    kinds = [one for one in versus if one in _PLAIN.values()]
    if not move.named:
        yield from _judge(trace, move, stats, move.root)
    elif move.jutsu and move.jutsu.defense and kinds == list(versus) and move.jutsu.defense not in kinds:
        yield Fault(
            actor=move.player,
            at=move.throws[0].rolled,
            facts=[*move.facts, *move.root.facts],
            premises=[entry_says_all(move, about=["roll"]), entry_says_all(move.root, about=["roll"])],
            move=move,
            message=f"{move.name} is a {move.jutsu.defense}, "
            f"and {move.root.name} can only be met with a {kinds[0]}.",
        )
    else:
        own = trace.allowances[move].stats
        yield from _judge(
            trace,
            move,
            own if kinds or own is None else [one for one in own if one in stats] or stats,
            move.root,
        )


RULE = Rule("wrong-stat", check, by_name=True)
