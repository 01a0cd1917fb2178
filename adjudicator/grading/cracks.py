"""Signs that a message is missing from a turn, or was misread."""

from collections import defaultdict

from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.replay.turns import Turn
from adjudicator.rosters.amounts import dice_of
from adjudicator.rules.kit.faults import Fault
from adjudicator.rules.kit.matters import LOST_MESSAGE, Doubt
from adjudicator.scoresheet import GUARDS, STRIKES, Fact, Rolled, Unread

_MOST_MOVES = 50


class Cracks:
    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        # Each with the roll that it is no more than, if there is one.
        self.by_turn: dict[Turn | None, list[tuple[Doubt, Fact | None]]] = defaultdict(list)
        self._find_stray_rolls()
        for turn in trace.turns:
            self._find_in_moves(turn)

    def in_turn(self, turn: Turn, fault: Fault) -> list[Doubt]:
        """What the fault itself cites is no sign of anything else."""
        cited = (fault.at, *fault.facts, fault.corrected)
        return [doubt for doubt, roll in self.by_turn.get(turn, ()) if not (roll and roll in cited)]

    def _find_stray_rolls(self) -> None:
        trace = self._trace
        for one in trace.facts(Unread):
            if one.what == "roll" and (one.who in trace.players or _is_a_stranger(trace, one.who)):
                words = f"{one.who}'s roll on line {one.place.line} could not be placed"
                self.by_turn[trace.turn_at(one.index)].append((Doubt("crack", words), None))
        for rolled in [one for one in trace.facts(Rolled) if one.basis == "inferred"]:
            if (turn := trace.turn_at(rolled.index)) is not trace.turn_of[trace.numbered[rolled.move]]:
                roll = f"{rolled.who}'s roll on line {rolled.place.line}"
                words = f"{roll} may be for a move that is not in the log"
                self.by_turn[turn].append((Doubt("crack", words), None))

    def _find_in_moves(self, turn: Turn) -> None:
        for action in turn.moves:
            if len(turn.moves) > _MOST_MOVES or len(action.answers) > _MOST_MOVES:
                self.by_turn[turn] = [(Doubt("crack", "this turn has too many moves to be one turn"), None)]
                return
            for move in action.exchange:
                if move.void or move.player in self._trace.dms:
                    continue
                for throw in move.throws:
                    if throw.rolled.role == "again":
                        self._add(turn, move, "there is a further roll for", throw.rolled)
                    if throw.rolled.basis == "inferred" and throw.rolled.index > turn.end:
                        self._add(turn, move, "no roll was found in time for")
                if lack := _lack(self._trace, turn, move):
                    self._add(turn, move, lack)

    def _add(self, turn: Turn, move: Move, sign: str, roll: Fact | None = None) -> None:
        where = f"{move.actor}'s {move.kind} on line {move.declared.place.line}"
        doubt = Doubt("crack", f"{sign} {where}, so a message may be missing", LOST_MESSAGE)
        self.by_turn[turn].append((doubt, roll))


def _is_a_stranger(trace: Trace, who: str) -> bool:
    return trace.scoresheet.accounts and who not in trace.sheets.characters


def _lack(trace: Trace, turn: Turn, move: Move) -> str | None:
    strikes = move.kind in STRIKES
    if strikes and not (move.declared.emotes or move.named or move.declared.basic):
        return "no emote was found for"
    if turn is trace.turns[-1] and not any(one.deals for one in move.exchange):
        # The log may end before its rolls.
        return None
    if not move.throws and (strikes or _owes_a_defense(move)):
        return "no roll was found for"
    return _lack_in_strike(trace, turn, move) if strikes else None


def _owes_a_defense(move: Move) -> bool:
    # Another's defense does not stand in for a cover's own roll.
    met = move.kind != "cover" and any(one.throws for one in move.root.answers)
    return move.kind in GUARDS and bool(move.root.throws) and not met


def _lack_in_strike(trace: Trace, turn: Turn, move: Move) -> str | None:
    if move.claims and move.claim("counter-announced", move.player):
        return "it is called a counter, but no attack was found before"
    if move not in trace.clashes and trace.clashes.keys().isdisjoint(turn.made_with(move)):
        against_npc = trace.dms and trace.victims[move].keys().isdisjoint(trace.players)
        if not against_npc:
            return "no roll was found against"
    return "no damage roll was found for" if move.damages and not move.dice and _takes_dice(move) else None


def _takes_dice(move: Move) -> bool:
    if move.jutsu:
        return bool(dice_of(move.jutsu.damage).sides)
    return not move.named and any(one.shares or one.parts is not None for one in move.damages)


def is_overfull(turn: Turn) -> bool:
    """Whether somebody's turn seems to be missing within it."""
    return len(turn.moves) > 1 and len(turn.actions()) > 1 + bool(turn.stack)
