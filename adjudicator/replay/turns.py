"""Groups actions into turns, and keeps the order of play, stacks and turns that were given up."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable
from operator import attrgetter

from msgspec import Struct

from adjudicator.replay.moves import Move
from adjudicator.rulesets.model import Options

_INDEX = attrgetter("index")
_TAKE_NO_ACTION = ("skip", "search", "stun-check")


class Turn(Struct, eq=False):
    number: int
    round: int
    actor: str
    start: int
    previous: "Turn | None"
    # The actor's turn before this one.
    last_own: "Turn | None"
    # The stack that they came into it with.
    stack: Move | None
    # Its actions, with those of the actor's companions and the free ones of others.
    moves: list[Move] = []
    end: int = 0
    passed_over: list[str] = []
    # The turn that somebody who was passed over took straight afterwards.
    made_up: "Turn | None" = None
    forfeited_by: Move | None = None
    _actions: dict[str, list[Move]] = {}

    def moves_and_answers(self) -> list[Move]:
        return [move for action in self.moves for move in action.exchange]

    def made_with(self, move: Move) -> list[Move]:
        """Its moves that were declared in the same message as this one."""
        start = bisect_left(self.moves, move.index, key=_INDEX)
        return self.moves[start : bisect_right(self.moves, move.index, start, key=_INDEX)]

    def actions(self, actor: str | None = None) -> list[Move]:
        """The first move of each action. A withdrawn one counts, and one that was swapped out does not."""
        return self._actions.get(actor or self.actor, [])

    def add(self, move: Move) -> None:
        self.moves.append(move)
        if move.replaces and move.replaces in (earlier := self.actions(move.replaces.actor)):
            earlier.remove(move.replaces)
        if move.declared.beside is None and is_action(move):
            self._actions.setdefault(move.actor, []).append(move)


def is_action(move: Move) -> bool:
    return not (move.free or move.ability or move.kind in _TAKE_NO_ACTION)


class Turns:
    def __init__(self, options: Options, order: list[str], dms: frozenset[str]) -> None:
        self.options = options
        self.order = order
        self.dms = dms
        self.all: list[Turn] = []
        self.starts: list[int] = []
        self.round = 1
        self.stacks: dict[str, Move] = {}
        # Turns that each fighter has taken, and those with the ones that they lost.
        self.taken: dict[str, int] = defaultdict(int)
        self.passed: dict[str, int] = defaultdict(int)
        self.pointer: str | None = None
        self.latest: dict[str, Turn] = {}
        # What each gave up their next turn for, and how many turns they may miss unremarked.
        self.owes: dict[str, Move] = {}
        self._excused: dict[str, int] = defaultdict(int)
        self._jumped: dict[str, Turn] = {}
        self._swapped: set[frozenset[str]] = set()

    def is_new(self, move: Move, upcoming: list[Move], sits_out: Callable[[str], bool]) -> bool:
        """Whether the move begins a turn. `upcoming` holds the next few actions."""
        if not self.all:
            return True
        turn, who = self.all[-1], self.side(move)
        if turn.actor != who:
            # A free action belongs to the turn of whoever acts next.
            for one in (move, *upcoming):
                if not (one.free or one.ability):
                    return self.side(one) == who
            return True
        others = [one for one in self.order if one != who]
        if not others or not all(sits_out(one) or self._excused[one] for one in others):
            return False
        return self._has_no_room(turn, move)

    def _has_no_room(self, turn: Turn, move: Move) -> bool:
        own = [one for one in turn.moves if one.actor == move.actor and not one.void]
        done = any(is_action(one) or one.kind == "skip" for one in own)
        if move.declared.beside is not None or move.replaces or move.ability or not done:
            return False
        if move.free:
            return any(one.free for one in own) or move.kind == "support"
        spends = move.claim("stack-spent") or move.claim("follow-up")
        return not (turn.stack and len(turn.actions()) == 1 and spends)

    def side(self, move: Move) -> str:
        """Whose turn it is made in."""
        return move.actor if move.player in self.dms else move.player

    def begin(self, move: Move, sits_out: Callable[[str], bool]) -> list[str]:
        """Starts a turn, and gives the fighters whose own went by unplayed."""
        who, previous = self.side(move), self.all[-1] if self.all else None
        jumped = self._jumped.pop(who, None)
        makes_up = jumped is not None and len(self.all) - jumped.number < len(self.order) - 2
        newcomer = who not in self.order
        skipped = [] if move.player in self.dms or makes_up else self._advance(who)
        start = min((move.index, *map(_INDEX, move.declared.emotes)))
        last_own, stack = self.latest.get(who), self.stacks.get(who)
        turn = Turn(len(self.all) + 1, self.round, who, start, previous, last_own, stack)
        for one in skipped:
            self.passed[one] += 1
            if not self._excuse(one, sits_out):
                turn.passed_over.append(one)
                self._jumped[one] = turn
        if jumped and makes_up:
            self._settle_swap(jumped, turn)
        turn.forfeited_by = self.owes.pop(who, None)
        if newcomer and turn.forfeited_by and self.round > 1:
            # With no place in the order yet, they sat the first round out.
            turn.forfeited_by = None
        self._excused[who] = 0
        self.all.append(turn)
        self.starts.append(start)
        self.latest[who] = turn
        self.taken[who] += 1
        self.passed[who] += 1
        return skipped

    def _advance(self, who: str) -> list[str]:
        order, pointer = self.order, self.pointer
        self.pointer = who
        if who not in order or pointer is None:
            # A newcomer goes where they first play, and so does whoever opens the fight.
            order[:] = [one for one in order if one != who]
            order.insert(order.index(pointer) + 1 if pointer else 0, who)
            return []
        start, end = order.index(pointer), order.index(who)
        if end > start:
            return order[start + 1 : end]
        self.round += 1
        return order[start + 1 :] + order[:end]

    def _excuse(self, who: str, sits_out: Callable[[str], bool]) -> bool:
        self.owes.pop(who, None)
        if not self._excused[who]:
            return sits_out(who)
        self._excused[who] -= 1
        return True

    def _settle_swap(self, jumped: Turn, turn: Turn) -> None:
        """Two who have once changed places may go either way round from then on."""
        pair = frozenset((jumped.actor, turn.actor))
        jumped.made_up = turn
        self.passed[turn.actor] -= 1
        if pair in self._swapped:
            jumped.passed_over = [one for one in jumped.passed_over if one != turn.actor]
        self._swapped.add(pair)

    def add(self, move: Move) -> None:
        turn = self.all[-1]
        turn.add(move)
        if move.kind == "stack" and not move.void:
            self.stacks[move.actor] = move
        elif turn.stack and self.stacks.get(turn.actor) is turn.stack and len(turn.actions()) > 1:
            del self.stacks[turn.actor]

    def pay_for(self, answer: Move) -> None:
        """An answer may cost its maker a stack or their next turn."""
        who, options = answer.actor, self.options
        if answer.kind == "defense" or answer.void or not answer.throws or answer.player != who:
            return
        costs = {
            "cover": not answer.has_trait("free-cover"),
            "counter": options.counter_costs_turn,
            "stop": options.stopping_escape_costs_turn,
        }.get(answer.kind)
        if costs and answer.kind == "counter" and self.stacks.pop(who, None):
            return
        if costs:
            self.owes[who] = answer
        # Some give up a turn that they need not, which is nobody's fault.
        if costs or answer.kind in ("cover", "stop"):
            self._excused[who] += 1
