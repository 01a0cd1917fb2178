"""Buffs, stuns, DoTs and penalties: when each starts, and when it runs out."""

import math
from collections import defaultdict

from msgspec import Struct

from adjudicator.replay.moves import Move
from adjudicator.replay.turns import Turn, Turns, is_action
from adjudicator.rosters.amounts import dice_of
from adjudicator.rosters.index import lasts
from adjudicator.rosters.model import Penalty
from adjudicator.rulesets.model import Options
from adjudicator.scoresheet import Effect, Gauge

_EFFECTS: tuple[Effect, ...] = ("stun", "dot", "penalty")


class Running(Struct, eq=False):
    """A buff, a clone, an Active, or a jutsu whose effect is unknown."""

    move: Move
    rounds: int | None
    # Its user's count of turns when it began: those taken, and those that went by.
    taken: int
    passed: int


class Stun(Struct, eq=False):
    move: Move
    victim: str
    rounds: int | None
    dc: int | None
    # The stun that held the victim when it landed, and the rounds left of that.
    over: "Stun | None" = None
    carried: int = 0
    checks: list[Move] = []
    lost_turns: list[Turn] = []
    defied: list[Move] = []
    # A turn that it cost after its rounds were up.
    overstayed: Turn | None = None


class Dot(Struct, eq=False):
    move: Move
    victim: str
    gauge: Gauge
    amount: int | None
    # The ticks that are due after its landing.
    later: int | None
    over: "Dot | None" = None
    # The user's turns in which one was due.
    due: list[Turn] = []
    ended: bool = False


class Hindrance(Struct, eq=False):
    move: Move
    penalty: Penalty
    rounds: int | None
    passed: int


def listed_rounds(move: Move) -> dict[Effect, int]:
    jutsu = move.jutsu
    if jutsu is None:
        return {}
    listed = zip(_EFFECTS, (jutsu.stun, jutsu.dot, jutsu.penalty), strict=True)
    return {effect: entry.rounds for effect, entry in listed if entry and entry.rounds}


def multiplied(amount: int, options: Options) -> int:
    return math.ceil(amount * options.crit_multiplier)


def _rounds(move: Move, effect: Effect) -> int | None:
    """As played: what was said, or else what is listed."""
    said = move.rounds_said(effect)
    return said[-1].value if said else listed_rounds(move).get(effect)


def _dc(move: Move) -> int | None:
    listed = move.jutsu.stun.dc if move.jutsu and move.jutsu.stun else None
    if listed == "roll" and move.throw:
        return move.throw.total
    said = (one.dc for one in reversed(move.resisted) if one.dc is not None)
    return listed if isinstance(listed, int) else next(said, None)


def _breaks_free(stun: Stun, check: Move) -> bool:
    met = stun.dc is not None and any(throw.total >= stun.dc for throw in check.throws)
    return met or check.claim("passed") is not None


def _tick_of(move: Move) -> int | None:
    """What each tick deals, unless that is rolled."""
    if move.jutsu and move.jutsu.dot:
        dice = dice_of(move.jutsu.dot.damage)
        return dice.flat if dice.flat and not dice.sides else None
    return move.ticks[0].value if move.ticks else None


class Effects:
    def __init__(self, turns: Turns) -> None:
        self.turns = turns
        self.options = turns.options
        # The rounds that an effect lasts beyond its own, and those of a stun that cost no turn.
        self._grace = 0 if self.options.landing_counts_as_round else 1
        self._spared = 0 if self.options.stun_costs_every_round else 1
        self.running: dict[str, list[Running]] = {}
        self.hindrances: dict[str, list[Hindrance]] = {}
        self.held: dict[str, Stun] = {}
        self.hidden: set[str] = set()
        self.stuns: list[Stun] = []
        self.dots: list[Dot] = []
        self.ticking: list[Dot] = []
        # Each buff or clone that began beside others of its kind, and each upkeep with its turn and cost.
        self.overlaps: list[tuple[Move, list[Running]]] = []
        self.upkeep: list[tuple[Move, Turn, int]] = []
        # Moves whose stun or DoT met one that was still running.
        self.landed_on_another: set[Move] = set()
        self._just_freed: dict[str, Stun] = {}

    def has_lapsed(self, running: Running, index: int) -> bool:
        """Whether it is over, however the turns that its user lost are counted."""
        dropped = running.move.claim("dropped")
        if dropped and dropped.hard and dropped.index < index:
            return True
        turns = self.turns.taken[running.move.player] - running.taken
        return not self._outlasts(running.rounds, turns)

    def is_running(self, running: Running, index: int) -> bool:
        """Whether it goes on, however they are counted."""
        dropped = running.move.claim("dropped")
        turns = self.turns.passed[running.move.player] - running.passed
        return not (dropped and dropped.index < index) and self._outlasts(running.rounds, turns)

    def _outlasts(self, rounds: int | None, turns: int) -> bool:
        return rounds is None or turns < rounds + self._grace

    def penalties_on(self, who: str) -> list[Hindrance]:
        if who not in self.hindrances:
            return []
        passed, latest = self.turns.passed, self.hindrances[who][-4:]
        return [one for one in latest if self._outlasts(one.rounds, passed[one.move.player] - one.passed)]

    def start_turn(self, turn: Turn, skipped: list[str]) -> None:
        last = turn.previous
        if last and (stun := self.held.get(last.actor)) and stun.move.root not in last.moves:
            self._lose_turn(stun, last)
        for who in skipped:
            if stun := self.held.get(who):
                self._lose_turn(stun, turn)
        self._fall_due(turn)

    def _fall_due(self, turn: Turn) -> None:
        """Ticks and upkeep come round with their user's turn."""
        self.ticking = [dot for dot in self.ticking if dot.later is not None and len(dot.due) < dot.later]
        for dot in self.ticking:
            if dot.move.player == turn.actor:
                dot.due.append(turn)
        for running in self.running.get(turn.actor, ()):
            entry = running.move.jutsu or running.move.ability
            if entry and entry.upkeep and self.is_running(running, turn.start + 1):
                self.upkeep.append((running.move, turn, entry.upkeep))

    def _lose_turn(self, stun: Stun, turn: Turn) -> None:
        stun.lost_turns.append(turn)
        if stun.rounds is not None and len(stun.lost_turns) >= stun.rounds - self._spared:
            self._just_freed[stun.victim] = self.held.pop(stun.victim)

    def act(self, move: Move) -> None:
        """An action or a counter is begun."""
        who = move.actor
        if move.kind != "hide":
            self.hidden.discard(who)
        ran_out = self._just_freed.pop(who, None) if move.against is None else None
        if ran_out and move.kind in ("skip", "stun-check"):
            ran_out.overstayed = self.turns.all[-1]
        if stun := self.held.get(who):
            self._while_held(stun, move)
        jutsu = move.jutsu
        if move.named and not move.void and (lasts(jutsu) if jutsu else move.kind == "support"):
            self._switch_on(move)

    def _while_held(self, stun: Stun, move: Move) -> None:
        freed = stun.move.claim("freed")
        if freed and freed.index <= move.index and (not stun.checks or freed.who != move.player):
            del self.held[move.actor]
        elif move.kind == "stun-check":
            stun.checks.append(move)
            if _breaks_free(stun, move):
                del self.held[move.actor]
        elif move.kind == "counter":
            stun.defied.append(move)
        elif move.against is None and (is_action(move) or move.free):
            stun.defied.append(move)
            if not move.void:
                del self.held[move.actor]

    def _switch_on(self, move: Move) -> None:
        kind = move.jutsu.active if move.jutsu else None
        others = [one for one in self.running.get(move.actor, ()) if one.move.name != move.name][-7:]
        alike = [one for one in others if one.move.jutsu and kind and one.move.jutsu.active == kind]
        if beside := [one for one in alike if self.is_running(one, move.index)]:
            self.overlaps.append((move, beside))
        rounds = move.jutsu.rounds if move.jutsu else None
        begun = Running(move, rounds, self.turns.taken[move.player], self.turns.passed[move.player])
        self.running[move.actor] = [*others, begun]

    def land(self, move: Move, victim: str, sure: bool) -> None:
        """`sure` is whether the log shows that it landed."""
        jutsu, old = move.jutsu, self.held.get(victim)
        if old and not old.move.has_trait("stun-holds") and (move.deals or not move.only_drains):
            del self.held[victim]
        if jutsu.stun if jutsu else any(move.claim("stunned", who) for who in (move.player, *self.turns.dms)):
            self._stun(move, victim, old)
        if (jutsu.dot if jutsu else move.rounds_said("dot") or move.ticks) and sure:
            self._dot(move, victim)
        if jutsu and jutsu.penalty:
            rounds, passed = _rounds(move, "penalty"), self.turns.passed[move.player]
            self.hindrances.setdefault(victim, []).append(Hindrance(move, jutsu.penalty, rounds, passed))

    def _stun(self, move: Move, victim: str, old: Stun | None) -> None:
        stun = Stun(move, victim, _rounds(move, "stun"), _dc(move), old)
        if old:
            stun.carried = (old.rounds or 0) - len(old.lost_turns)
            self.landed_on_another.add(move)
        self.stuns.append(stun)
        self._just_freed.pop(victim, None)
        spent = stun.rounds is not None and stun.rounds <= self._spared
        if not spent and not (old and move.claim("freed")):
            self.held[victim] = stun

    def _dot(self, move: Move, victim: str) -> None:
        listed = move.jutsu.dot if move.jutsu else None
        gauge: Gauge = listed.pool if listed else "hp"
        old = next((one for one in self.ticking if (one.victim, one.gauge) == (victim, gauge)), None)
        if old and (move.has_trait("dot-stacks") or old.move.has_trait("dot-stacks")):
            old = None
        rounds = listed_rounds(move).get("dot") if old else _rounds(move, "dot")
        later = None if rounds is None else rounds + self._grace - 1
        dot = Dot(move, victim, gauge, _tick_of(move), later, old)
        if old:
            self._merge(old, dot)
        self.dots.append(dot)
        if dot.later:
            self.ticking.append(dot)

    def _merge(self, old: Dot, dot: Dot) -> None:
        """The higher damage, for the sum of the rounds that are left."""
        self.ticking.remove(old)
        self.landed_on_another.add(dot.move)
        old.ended = True
        if old.due and old.due[-1] is self.turns.all[-1]:
            old.due.pop()
        dot.amount = max(dot.amount, old.amount) if dot.amount and old.amount else None
        dot.later = None if dot.later is None or old.later is None else dot.later + old.later - len(old.due)

    def describe(self, index: int) -> dict[str, list[str]]:
        words: dict[str, list[str]] = defaultdict(list)
        for who, all_running in self.running.items():
            for running in all_running:
                move = running.move
                lasting = move.ability or (move.jutsu and (move.jutsu.active or move.jutsu.rounds))
                if lasting and self.is_running(running, index):
                    words[who].append(move.name)
        for who, stun in self.held.items():
            left = None if stun.rounds is None else stun.rounds - len(stun.lost_turns)
            words[who].append("stunned" if left is None else f"stunned ({left} turn{'s' * (left != 1)} left)")
        for dot in self.ticking:
            words[dot.victim].append(f"{dot.move.name} (ticking)")
        for who in self.hindrances:
            words[who] += [f"{one.move.name} (penalty)" for one in self.penalties_on(who)]
        for who in self.hidden:
            words[who].append("hidden")
        for who in self.turns.stacks:
            words[who].append("holding a stack")
        return words
