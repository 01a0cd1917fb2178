"""Answers "did it matter?": what would have been different without a fault."""

from msgspec import Struct

from adjudicator.replay.changes import dealt_by
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.scoresheet import GUARDS, STRIKES


class Impact(Struct, frozen=True):
    words: str
    # The HP that undoing the fault gives back to each fighter, or takes from them.
    hp: dict[str, int] = {}
    # It also changed something that cannot be counted, such as a lost turn or damage that was never rolled.
    uncounted: bool = False
    # The move that it undoes whole, so that two faults in one move give the HP back once.
    undoes: Move | None = None
    about: Move | None = None


def _undone(trace: Trace, move: Move) -> tuple[str, dict[str, int], bool]:
    """What it did, in words that follow "without it", and the HP that this gives back."""
    hp: dict[str, int] = {}
    wounds = trace.wounds.get(move, [])
    for wound in wounds:
        hp[wound.who] = hp.get(wound.who, 0) - (wound.amount or 0)
    parts = [
        f"{who} {'keeps' if back > 0 else 'does not regain'} {abs(back)} HP"
        for who, back in hp.items()
        if back
    ]
    unknown = [wound.who for wound in wounds if wound.amount is None]
    parts += [f"{who} is spared damage that the log does not give" for who in dict.fromkeys(unknown)]
    stunned = [stun.victim for stun in trace.effects.stuns if stun.move is move]
    parts += [f"{who} is not stunned" for who in stunned]
    return " and ".join(parts), hp, bool(unknown or stunned)


def of_move(trace: Trace, move: Move) -> Impact:
    """For a move that should not have been made, or not in that way."""
    words, hp, uncounted = _undone(trace, move)
    if words:
        return Impact(f"Without {move.name}, {words}.", hp, uncounted, move)
    won = any(clash.winner is move for clash in trace.clashes.get(move, ()))
    if move.kind in STRIKES:
        return Impact("It did not land, so nobody lost HP by it.")
    if move.kind in GUARDS:
        spared = f"It stopped {move.root.name}, which might otherwise have hit."
        return Impact(spared if won else "The attack hit all the same.", uncounted=won)
    if move.kind == "hide":
        hidden = won or not trace.clashes.get(move)
        seen = f"{move.actor} stays in sight."
        return Impact(seen if hidden else "They were found all the same.", uncounted=hidden)
    if move.kind == "stack":
        return _of_stack(trace, move)
    return Impact(f"{move.actor} goes without the effect of {move.name}.", uncounted=True)


def _of_stack(trace: Trace, stack: Move) -> Impact:
    turn = trace.turn_spending(stack)
    if turn is None:
        return Impact("The stack bought no second action, so nobody lost HP by it.")
    second = turn.actions()[1]
    found = of_move(trace, second)
    return Impact(f"The stack bought a second action. {found.words}", found.hp, found.uncounted, second)


def of_roll(trace: Trace, move: Move, legal: int) -> Impact:
    clash = next(iter(trace.clashes.get(move, ())), None)
    if clash is None:
        words = f"The legal total is {legal}. No opposing roll was read, so whether it mattered is unknown."
        return Impact(words, uncounted=True)
    other = clash.other(move)
    against = other.throws[0].total if clash.rerolled else clash.scores[other].likely
    opening, won = f"With the legal value it is {legal} against {against}", clash.winner is move
    if legal == against:
        return Impact(f"{opening}: a tie, to be rerolled.", uncounted=True)
    if legal > against:
        return Impact(f"{opening}: it still {'hits' if move.kind in STRIKES else 'holds'}.")
    if move.kind in STRIKES:
        words, hp, uncounted = _undone(trace, move)
        ending = f"it misses{f', and {words}' if words else ''}" if won else "it misses either way"
        return Impact(f"{opening}: {ending}.", hp, uncounted, move)
    ending = "it fails, and the attack hits" if won else "it fails either way"
    return Impact(f"{opening}: {ending}.", uncounted=won)


def of_damage(trace: Trace, move: Move, dealt: int, legal: int) -> Impact:
    opening = f"The legal damage is {legal}, not {dealt}"
    wound = next(iter(trace.wounds.get(move, ())), None)
    if wound is None or move.kind == "support":
        missed = f"{opening}, but it did not land."
        return Impact(missed if move.kind in STRIKES else f"It comes to {legal}, not {dealt}.")
    # A crit that followed grew the excess too.
    final = dealt_by(trace, move)[0] or dealt
    back = round((dealt - legal) * max(final / dealt, 1))
    before = trace.pools[wound.who, "hp"].at(wound.index - 1)
    hp = {one.who: back for one in trace.wounds[move]}
    if before is None or wound.amount is None:
        return Impact(f"{opening}: {wound.who} keeps {back} more HP.", hp, about=move)
    left = before + wound.amount
    if left + back <= 0:
        return Impact(f"{opening}: {wound.who} is knocked out either way.", hp, about=move)
    return Impact(f"{opening}: {wound.who} is left on {left + back} HP, not {max(left, 0)}.", hp, about=move)


def of_outcome(trace: Trace, claimed: Move, rightful: Move) -> Impact:
    if claimed.kind not in STRIKES:
        return Impact(f"{rightful.actor}'s roll should have won.", uncounted=True)
    words, hp, uncounted = _undone(trace, claimed)
    name = claimed.name[0].upper() + claimed.name[1:]
    return Impact(f"{name} should have missed{f', and {words}' if words else ''}.", hp, uncounted, claimed)
