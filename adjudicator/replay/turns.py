"""Whose turn it is: order, rounds, stacks, and turns that were given up or lost."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from msgspec import Struct

from adjudicator.events import Event
from adjudicator.replay.effects import Effects
from adjudicator.replay.moves import Move
from adjudicator.replay.opening import Opening
from adjudicator.replay.scene import Scene
from parser.language.folding import words_of

_TURN_CUES = frozenset(("skip", "forfeit", "handover", "stack", "done", "cover"))
_DOING_CUES = frozenset(
    ("skip", "spot", "hide", "heal", "activate", "summon", "stack", "escape", "check", "stun")
)
_EXTRA_ATTACK_WORDS = frozenset(("multicast", "multi", "second", "extra", "double", "dual", "twin", "flurry"))


class Turn(Struct, eq=False):
    number: int
    round: int
    actor: str
    start: int
    moves: list[Move] = []
    # Each action that counts, as the moves that make it up: a multicast is one action.
    actions: list[list[Move]] = []
    # The stack that pays for a second action, and one held while stacking again.
    stack: Move | None = None
    held: Move | None = None
    # Those whose turn should have come first.
    passed_over: list[str] = []
    forfeited_by: Move | None = None
    knocked_out: Event | None = None
    doubt: str | None = None
    may_have_stacked: bool = False
    previous: Turn | None = None


class Rotation:
    def __init__(self, scene: Scene, opening: Opening, effects: Effects) -> None:
        self.scene = scene
        self.effects = effects
        self.turns: list[Turn] = []
        self.current: Turn | None = None
        self.taken: dict[str, int] = {}
        self.stacks: dict[str, Move] = {}
        # Turns that went by without the word "stack", which some take to be one all the same.
        self._idled: dict[str, Move] = {}
        # Those with a turn whose emote could not be read.
        self._unread: set[str] = set()
        self._opening = opening
        self.owed: dict[str, Move] = {}
        self.out: dict[str, Event] = {}
        self.hidden: set[str] = set()
        self.round = 1
        self._in_round: set[str] = set()
        self._present: set[str] = set()
        # After a fault or a newcomer the order is learnt afresh from play, for this many turns.
        self._learning = 0
        self._last_action = {move.actor: move.event.index for move in scene.actions}
        self._place = {move: at for at, move in enumerate(scene.actions)}
        self._indexes = [event.index for event in scene.events]
        self._idle = set(scene.idle)
        self.order = opening.order()
        self._present.update(self.order)

    def take(self, move: Move) -> Turn:
        """Puts an action into the current turn, or opens the next."""
        turn = self.current
        self._present.add(move.actor)
        if turn is None or turn.actor != move.actor or self._has_come_round(turn, move):
            turn = self._open(move)
        turn.moves.append(move)
        self._count(turn, move)
        return turn

    def answer(self, move: Move) -> None:
        options, who = self.scene.options, move.actor
        self._present.add(who)
        if move.withdrawn or move.root.withdrawn:
            return
        if move.kind == "counter" and options.counter_costs_turn:
            if (
                self.stacks.pop(who, None) is None
                and self._idled.pop(who, None) is None
                and not any("spend" in e.said.said for e in _said_by(move))
            ):
                self.owed[who] = move
        elif (move.kind == "cover" and not move.has_trait("free-cover")) or (
            move.kind == "stop" and options.stopping_escape_costs_turn
        ):
            self.owed[who] = move

    def next_up(self) -> str | None:
        active = [who for who in self.order if who not in self.out]
        if self.current is None or self.current.actor not in active:
            return None
        at = active.index(self.current.actor)
        waiting = [who for who in (*active[at + 1 :], *active[: at + 1]) if who not in self.owed]
        unseen = [who for who in self.scene.fighters if who not in self.order and who not in self.out]
        return next(iter(unseen or waiting), None)

    def _between(self, after: int, before: int) -> list[Event]:
        return self.scene.events[bisect_right(self._indexes, after) : bisect_left(self._indexes, before)]

    def _has_come_round(self, turn: Turn, move: Move) -> bool:
        """Whether everyone else has had, or lost, a turn since this actor's last move."""
        last = turn.moves[-1]
        if move.event is last.event or move.replaces or move.repeat or (last.withdrawn and not turn.actions):
            return False
        said = move.event.said.said
        others = [who for who in self._present if who != move.actor and who not in self.out]
        excuses = [self._excuse(who, turn, move) for who in others]
        if (
            not others
            or None in excuses
            or not (("spend" not in said and "multicast" not in said) or len(turn.actions) > 1)
        ):
            return False
        alone = move.free and all(
            other.free for other in self.scene.exchange_of(move) if other.event is move.event
        )
        if alone and turn.actions and self._closes_turn(turn, move):
            return False
        faint = "faint" in excuses
        if faint and (move.free or not turn.actions or (move.actor in self.stacks and len(turn.actions) < 2)):
            following = self.scene.exchange_of(move)
            return bool(turn.actions) and move.free and any(not other.free for other in following)
        begun = not turn.actions and all(old.kind != "stun-check" for old in turn.moves)
        return not begun or "said" in excuses

    def _closes_turn(self, turn: Turn, move: Move) -> bool:
        """Where the others lose their turns, a free action may end one turn or begin the next."""
        before = self._between(turn.moves[-1].event.index, move.event.index)
        if self._has_used_free_action(turn) or any(_passes_turn(event, move.actor) for event in before):
            return False
        following = self.scene.actions[self._place[move] + 1 : self._place[move] + 2]
        if not following or following[0].actor != move.actor:
            return True
        after = self._between(move.event.index, following[0].event.index)
        return move.kind == "attack" or any(_passes_turn(event, move.actor) for event in after)

    def _has_used_free_action(self, turn: Turn) -> bool:
        by_round = self.scene.options.free_actions_per == "round"
        turns = [one for one in self.turns[-12:] if one.round == turn.round] if by_round else [turn]
        moves = (move for one in turns for action in one.moves for move in (action, *action.answers))
        return any(move.free and move.actor == turn.actor for move in moves)

    def _excuse(self, who: str, since: Turn, move: Move) -> str | None:
        """Why this combatant took no action since that turn began."""
        if who in self.owed and self.owed[who].event.index < move.event.index:
            return "owed"
        stun = self.effects.stun.get(who)
        if stun and not stun.spent:
            return "stunned"
        events = self._between(since.moves[-1].event.index, move.event.index)
        if any(
            not _TURN_CUES.isdisjoint(event.said.said) and "spend" not in event.said.said
            for event in events
            if event.who == who or event.dm
        ):
            return "said"
        if stun and any("stun" in event.said.said for event in (*events[-4:], move.event)):
            return "stunned"
        if who in self.scene.cast.dms or move.actor in self.hidden:
            return "unseen"
        later = len(self.scene.actions) - self._place[move]
        if (
            len(self._present) > 2
            and self._last_action.get(who, -1) < move.event.index
            and later > len(self._present)
        ):
            return "gone"
        emotes = [event for event in events if event.who == who and event in self._idle]
        for emote in emotes:
            if not _DOING_CUES.isdisjoint(emote.said.told | emote.said.said) or any(
                n.tagged for n in emote.said.named
            ):
                return "said"
        return "faint" if emotes or stun else None

    def _open(self, move: Move) -> Turn:
        who, previous = move.actor, self.current
        turn = Turn(
            len(self.turns) + 1,
            self.round,
            who,
            min(e.index for e in (move.event, *move.emotes)),
            previous=previous,
        )
        self.turns.append(turn)
        turn.knocked_out = self.out.get(who)
        skipped = self._skipped(previous, who) if previous else []
        excuses = {other: self._excuse(other, previous, move) for other in skipped} if previous else {}
        turn.passed_over = [other for other, excuse in excuses.items() if excuse in (None, "faint")]
        if turn.passed_over and all(excuses[other] == "faint" for other in turn.passed_over):
            turn.doubt = f"{turn.passed_over[0]} did emote in between, and that may have been their turn"
        if move.withdrawn and not any(other.replaces is move for other in self.scene.exchange_of(move)):
            turn.forfeited_by = self.owed.get(who)
            return turn
        self._end(previous)
        for other in skipped:
            if (
                previous
                and excuses[other] in ("faint", "said", "unseen")
                and self._says_stack(other, previous, move)
            ):
                self._idled[other] = previous.moves[0]
            if excuses[other] == "faint":
                self._unread.add(other)
            if other not in turn.passed_over or excuses[other] == "faint":
                self._lose_turn(other, move.event)
        if previous is None:
            self._unread = self._let_go_first(who)
        turn.may_have_stacked = who in self._unread
        self._learn(previous, turn)
        turn.forfeited_by = self.owed.pop(who, None)
        turn.round = self._enter_round(who)
        self.taken[who] = self.taken.get(who, 0) + 1
        self.current = turn
        return turn

    def _let_go_first(self, opener: str) -> set[str]:
        """Those who were due before the opener, and only emoted."""
        scores = {who: one.value for who, one in self._opening.initiatives.items()}
        ahead = {who for who, score in scores.items() if score > scores.get(opener, score)}
        return ahead & {
            event.who for event in self._between(-1, self.scene.actions[0].event.index) if event.emoted
        }

    def _says_stack(self, who: str, since: Turn, move: Move) -> bool:
        return any(
            event.who == who and event.said.has("stack")
            for event in self._between(since.start, move.event.index)
        )

    def _skipped(self, previous: Turn, who: str) -> list[str]:
        if previous.actor == who:
            between = sorted(self._present - {who})
        elif who in self.order and previous.actor in self.order:
            at = self.order.index(previous.actor)
            cycle = self.order[at + 1 :] + self.order[:at]
            between = cycle[: cycle.index(who)]
        else:
            between = []
        return [other for other in between if other not in self.out]

    def _learn(self, previous: Turn | None, turn: Turn) -> None:
        who = turn.actor
        if previous is None:
            if who not in self.order:
                self.order.insert(0, who)
            elif self.order[0] != who:
                self._learning = 2 * len(self.order)
            return
        if previous.actor == who:
            return
        newcomer = who not in self.order
        # Where all who were skipped had a reason, this turn says nothing new of the order.
        fits = not newcomer and not turn.passed_over
        if self._learning:
            self._learning -= 1
            for other in turn.passed_over:
                self.owed.pop(other, None)
            turn.passed_over = []
        elif turn.passed_over or (newcomer and (self.round > 1 or self.order[-1] != previous.actor)):
            self._learning = 2 * len(self.order) + 1
        if newcomer or (self._learning and not fits):
            self.order = [other for other in self.order if other != who]
            self.order.insert(
                self.order.index(previous.actor) + 1 if previous.actor in self.order else len(self.order), who
            )

    def _enter_round(self, who: str) -> int:
        if who in self._in_round:
            self.round += 1
            # Whoever has no place in the order yet has let the whole round go by.
            self.owed = {other: move for other, move in self.owed.items() if other in self.order}
            self._in_round.clear()
        self._in_round.add(who)
        return self.round

    def _lose_turn(self, who: str, at: Event) -> None:
        self.owed.pop(who, None)
        self._enter_round(who)
        if stun := self.effects.stun.get(who):
            if stun.spent:
                stun.overstayed = stun.overstayed or at
            stun.lost_turns.append(at)

    def _end(self, turn: Turn | None) -> None:
        stun = self.effects.stun.get(turn.actor) if turn else None
        if turn and stun and stun.landed < turn.start:
            stun.lost_turns.append(turn.moves[0].event)

    def _count(self, turn: Turn, move: Move) -> None:
        who = move.actor
        if move.kind == "skip" and not turn.actions and "stack" not in move.event.said.denied:
            self._idled[who] = move
        if move.free or move.switches_on or move.repeat or move.kind in ("stun-check", "search", "skip"):
            return
        if move.replaces:
            turn.actions = [
                kept
                for action in turn.actions
                if (kept := [old for old in action if old is not move.replaces])
            ]
        if move.kind == "stack" and not move.withdrawn:
            turn.held = self.stacks.get(who)
            self.stacks[who] = move
        elif move.kind == "support" and not move.described:
            # Unlisted, it may be free or an Active.
            if not turn.actions:
                turn.actions.append([move])
            elif who in self.stacks and "spend" in move.event.said.said:
                turn.stack = self.stacks.pop(who)
            return
        if turn.actions and turn.actions[0][0].kind == "support" and not turn.actions[0][0].described:
            del turn.actions[0]
        if turn.actions and self._is_multicast(turn, move):
            turn.actions[-1].append(move)
        else:
            turn.actions.append([move])
        live = [action for action in turn.actions if not all(old.withdrawn for old in action)]
        spends = len(live) > 1 or "spend" in move.event.said.said
        if spends and turn.stack is None and move.kind != "stack" and who in self.stacks:
            turn.stack = self.stacks.pop(who)
        elif len(live) > 1 and turn.stack is None and who in self._idled and len(self._present) <= 2:
            turn.stack = self._idled.pop(who)

    def _is_multicast(self, turn: Turn, move: Move) -> bool:
        first = turn.actions[-1][0]
        if move.kind != "attack" or first.kind != "attack":
            return False
        if any("multicast" in one.event.said.said for one in (first, move)):
            return True
        if (
            move.use is not None
            and move.use is first.use
            and move.use.named.times > self.scene.options.actions_per_stacked_turn
        ):
            return "spend" not in move.event.said.said
        if turn.stack or move.actor in self.stacks:
            return False
        sheet = self.scene.sheets.characters.get(move.actor)
        able = any(
            not _EXTRA_ATTACK_WORDS.isdisjoint(words_of(one.name))
            for one in (sheet.abilities if sheet else ())
        )
        return able or first.event is move.event


def _passes_turn(event: Event, actor: str) -> bool:
    return event.who != actor and not _TURN_CUES.isdisjoint(event.said.said)


def _said_by(move: Move) -> list[Event]:
    return [event for event in (move.event, *move.root.remarks) if event.who == move.actor]
