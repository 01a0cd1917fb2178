"""Answers "did it matter?": what the legal value would have changed."""

from adjudicator.replay.moves import STRIKES, Move
from adjudicator.replay.trace import Trace


def impact_of_roll(trace: Trace, move: Move, legal: int) -> str:
    clashes = trace.clashes.get(move)
    if not clashes:
        return f"The legal total is {legal}. No opposing roll was read, so whether it mattered is unknown."
    clash = clashes[0]
    other = clash.other(move)
    throw = other.throw
    against = clash.totals[other is clash.answer] if not clash.rerolls or throw is None else throw.total
    opening = f"With the legal value it is {legal} against {against}"
    won = clash.winner is move
    if legal == against:
        return f"{opening}: a tie, to be rerolled."
    if move.kind in STRIKES:
        if legal > against:
            return f"{opening}: it still hits."
        return f"{opening}: it misses{_spared(trace, move)}." if won else f"{opening}: it misses either way."
    if legal > against:
        return f"{opening}: it still holds."
    return f"{opening}: it fails, and the attack hits." if won else f"{opening}: it fails either way."


def _spared(trace: Trace, move: Move) -> str:
    for victim, amount, _ in trace.wounds.get(move, []):
        if amount:
            return f", and {victim} keeps {amount} HP"
    return ""


def impact_of_damage(trace: Trace, move: Move, dealt: int, legal: int) -> str:
    opening = f"The legal damage is {legal}, not {dealt}"
    for victim, _, left in trace.wounds.get(move, []):
        if left is None:
            return f"{opening}: {victim} keeps {dealt - legal} more HP."
        fair = left + dealt - legal
        if fair <= 0:
            return f"{opening}: {victim} is knocked out either way."
        return f"{opening}: {victim} is left on {fair} HP, not {max(left, 0)}."
    return f"{opening}."


def impact_of_outcome(trace: Trace, claimed: Move, rightful: Move) -> str:
    if claimed.kind in STRIKES:
        return f"{claimed.name[0].upper()}{claimed.name[1:]} should have missed{_spared(trace, claimed)}."
    return f"{rightful.actor}'s roll should have won."
