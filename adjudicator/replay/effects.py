"""Lasting effects: buffs and clones, stuns, DoTs and penalties."""

from __future__ import annotations

import math

from msgspec import Struct

from adjudicator.amounts import dice_of
from adjudicator.events import Event
from adjudicator.replay.boosts import Running
from adjudicator.replay.moves import Move, Statement
from adjudicator.replay.uses import is_spelling_of
from adjudicator.rulesets.model import Options
from parser.language.clauses import Clause, Zone

_KEPT_BUFFS = 8


class Stun(Struct, eq=False):
    move: Move
    victim: str
    landed: int
    rounds: int | None
    dc: int | None
    # The hit is certain, or the attacker said that it stuns.
    sure: bool
    # The stun that the target was under already.
    over: Stun | None = None
    lost_turns: list[Event] = []
    checks: list[Move] = []
    # What the victim did although it held.
    defied: list[Move] = []
    # Where it was still enforced after its last round.
    overstayed: Event | None = None

    @property
    def spent(self) -> bool:
        return self.rounds is not None and len(self.lost_turns) >= self.rounds


class Tick(Struct, eq=False):
    statement: Statement
    # How many turns the user has taken since it landed.
    turn: int


class Dot(Struct, eq=False):
    move: Move
    victim: str
    amount: int | None
    # Every application, the landing included, with what earlier DoTs added.
    rounds: int | None
    pool: str
    since: int
    over: Dot | None = None
    # Rounds that the earlier DoT still had when this one landed.
    carried: int = 0
    ticks: list[Tick] = []
    applied: int = 0
    applied_in: int = -1

    @property
    def left(self) -> int:
        return 0 if self.rounds is None else max(self.rounds - self.applied, 0)


class Penalty(Struct, eq=False):
    move: Move
    victim: str
    # The victim's turns when it landed.
    since: int
    rounds: int | None


def stated(move: Move, unit: str, topic: str) -> Statement | None:
    """The attacker's own number for an effect of this move."""
    for event in move.root.remarks:
        if event.who == move.actor or event.dm:
            for found in event.said.sums:
                if (
                    found.unit == unit
                    and not found.clause.question
                    and _is_about(event, found.clause, topic, move)
                ):
                    return Statement(event, move.actor, unit, found, move)
    return None


def _is_about(event: Event, clause: Clause, topic: str, move: Move) -> bool:
    topics = ("stun", "tick", "penalty")
    for nearest in reversed(event.said.clauses[: event.said.clauses.index(clause) + 1]):
        if named := [one for one in topics if one in nearest.cues]:
            return topic in named
    jutsu = move.jutsu
    has = (
        [one for one, effect in zip(topics, (jutsu.stun, jutsu.dot, jutsu.penalty), strict=True) if effect]
        if jutsu
        else []
    )
    return has == [topic] or (
        not has and topic == "stun" and any(found.unit == "dc" for found in event.said.sums)
    )


def effect_rounds(move: Move) -> list[tuple[str, str, int]]:
    """Each lasting effect of this move's jutsu: its cue, its name and its listed rounds."""
    jutsu = move.jutsu
    effects = (
        (("stun", "stun", jutsu.stun), ("tick", "DoT", jutsu.dot), ("penalty", "penalty", jutsu.penalty))
        if jutsu
        else ()
    )
    return [(topic, name, effect.rounds) for topic, name, effect in effects if effect and effect.rounds]


def lengthened(rounds: int, options: Options) -> int:
    return math.ceil(rounds * options.crit_multiplier)


class Effects:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.running: dict[str, list[Running]] = {}
        self.stun: dict[str, Stun] = {}
        self.dots: list[Dot] = []
        self.penalties: list[Penalty] = []
        # Everything that ever landed, for the rules.
        self.all_stuns: list[Stun] = []
        self.all_dots: list[Dot] = []
        self.all_penalties: list[Penalty] = []
        self.overlaps: list[tuple[Running, list[Running]]] = []

    def start(self, move: Move, turns: int) -> None:
        jutsu = move.jutsu
        rounds = None if jutsu is None or (jutsu.active and jutsu.rounds is None) else jutsu.rounds or 1
        if rounds is not None and not self.options.landing_counts_as_round:
            rounds += 1
        if rounds is not None and jutsu and not jutsu.active and not jutsu.free_action:
            # A boost that takes a turn to set up is for the turn after.
            rounds += 1
        new = Running(move, turns, rounds)
        kept = [old for old in self.running.get(move.actor, []) if old.move.name != move.name][-_KEPT_BUFFS:]
        if jutsu and jutsu.active:
            rivals = [
                old
                for old in kept
                if old.move.jutsu and old.move.jutsu.active == jutsu.active and is_on(old, turns)
            ]
            if rivals:
                self.overlaps.append((new, rivals))
        self.running[move.actor] = [*kept, new]

    def hear(self, event: Event) -> None:
        """Drops whatever its user says has ended."""
        running = [
            one for one in self.running.get(event.who, []) if not one.dropped and one.move.event is not event
        ]
        for clause in event.said.clauses if running else ():
            if clause.question or clause.cues.keys().isdisjoint(("drop", "expire", "retract", "swap")):
                continue
            if "last" in clause.words or "final" in clause.words or "after" in clause.words:
                continue
            words = [word for word in clause.words if len(word) > 3]
            named = [one for one in running if any(is_spelling_of(word, one.move.name) for word in words)]
            general = clause.zone is not Zone.NARRATION and not {"buff", "clone", "clones", "old"}.isdisjoint(
                words
            )
            vague = "drop" in clause.cues and clause.zone is not Zone.NARRATION and len(clause.words) <= 4
            for one in named or (running if general or vague else []):
                one.dropped = event

    def penalty(self, who: str, attack: bool, turns: int) -> int:
        total = 0
        for one in self.penalties:
            listed = one.move.jutsu.penalty if one.move.jutsu else None
            if one.victim == who and listed and (one.rounds is None or turns - one.since <= one.rounds):
                total += abs(listed.attack if attack else listed.defense)
        return total

    def land(self, move: Move, victim: str, at: Event, sure: bool, turns: dict[str, int]) -> None:
        jutsu = move.jutsu
        old = self.stun.pop(victim, None)
        old = None if old is None or old.spent else old
        harms = move.damage is not None or (jutsu.damage is not None if jutsu else move.use is None)
        if old and (
            old.move.has_trait("stun-holds") or (not harms and jutsu and jutsu.dot and jutsu.dot.pool == "cp")
        ):
            self.stun[victim] = old
        claimed = move.stun_claim
        if (jutsu and jutsu.stun) or (
            jutsu is None and move.use and claimed and not (old and move.remarked("freed"))
        ):
            self._stun(move, victim, at, sure or claimed is not None, old)
        if (jutsu and jutsu.dot) or (jutsu is None and move.use and stated(move, "rounds", "tick")):
            self._dot(move, victim, turns.get(move.actor, 0))
        if jutsu and jutsu.penalty:
            penalty = Penalty(
                move, victim, turns.get(victim, 0), self._rounds(move, jutsu.penalty.rounds, "penalty")
            )
            self.penalties = [*self.penalties[-_KEPT_BUFFS:], penalty]
            self.all_penalties.append(penalty)

    def _rounds(self, move: Move, listed: int | None, topic: str) -> int | None:
        """Follows the attacker's word where a crit could explain it."""
        claim = stated(move, "rounds", topic)
        if listed is None:
            return claim.sum.value if claim else None
        if move.remarked("crit", move.actor) and self.options.crit_extends_effects:
            on_damage = move.damage and any(
                tally.sum.factor or tally.before_crit for tally in move.damage.tallies
            )
            return (
                max(claim.sum.value, listed)
                if claim
                else listed
                if on_damage
                else lengthened(listed, self.options)
            )
        return listed

    def _stun(self, move: Move, victim: str, at: Event, sure: bool, old: Stun | None) -> None:
        listed = move.jutsu.stun if move.jutsu else None
        rounds = self._rounds(move, listed.rounds if listed else None, "stun")
        dc = stated(move, "dc", "stun")
        if rounds is not None and not self.options.stun_costs_every_round:
            rounds -= 1
        stun = Stun(
            move, victim, at.index, rounds, dc.sum.value if dc else listed.dc if listed else None, sure, old
        )
        if old and rounds is not None and old.rounds is not None and move.damage is None:
            stun.rounds = rounds + old.rounds - len(old.lost_turns)
        self.stun[victim] = stun
        self.all_stuns.append(stun)

    def _dot(self, move: Move, victim: str, turns: int) -> None:
        listed = move.jutsu.dot if move.jutsu else None
        amount = dice_of(listed.damage) if listed and listed.damage is not None else None
        rounds = self._rounds(move, listed.rounds if listed else None, "tick")
        dot = Dot(
            move,
            victim,
            amount.flat if amount and not amount.sides else None,
            rounds,
            listed.pool if listed else "hp",
            turns,
        )
        old = next(
            (one for one in reversed(self.dots) if (one.victim, one.pool) == (victim, dot.pool) and one.left),
            None,
        )
        if old and not move.has_trait("dot-stacks") and not old.move.has_trait("dot-stacks"):
            dot.over, dot.carried = old, old.left
            dot.rounds = None if rounds is None else rounds + old.left
            dot.amount = None if dot.amount is None or old.amount is None else max(dot.amount, old.amount)
            old.applied += old.left
        self.dots = [*self.dots[-_KEPT_BUFFS:], dot]
        self.all_dots.append(dot)

    def dot_meant(self, statement: Statement) -> Dot | None:
        """The DoT that a stated tick belongs to."""
        who = statement.event.who
        dots = [dot for dot in self.dots if who in (dot.move.actor, dot.victim) or statement.event.dm]
        words = [word for word in statement.sum.clause.words if len(word) > 2]
        named = [dot for dot in dots if any(is_spelling_of(word, dot.move.name) for word in words)]
        dots = named or dots
        if len({dot.move.actor for dot in dots}) > 1:
            acting = statement.during.actor if statement.during else None
            dots = [dot for dot in dots if dot.move.actor == acting] or named
        if not dots:
            return None
        found = dots[-1]
        return next((dot for dot in reversed(self.dots) if dot.over is found), found)

    def describe(self, who: str, turns: int) -> list[str]:
        found = [one.move.name for one in self.running.get(who, []) if _lasts(one) and is_on(one, turns)]
        if (stun := self.stun.get(who)) and not stun.spent:
            left = None if stun.rounds is None else stun.rounds - len(stun.lost_turns)
            found.append("stunned" + (f" ({_count(left, 'turn')} left)" if left else ""))
        for dot in self.dots:
            if dot.victim == who and dot.left:
                amount = f"{dot.amount} {dot.pool.upper()} a round" if dot.amount else "DoT"
                found.append(f"{dot.move.name}: {amount} ({_count(dot.left, 'round')} left)")
        for one in self.penalties:
            if one.victim == who and one.rounds is not None and turns - one.since < one.rounds:
                found.append(
                    f"{one.move.name}: penalty ({_count(one.rounds - turns + one.since, 'round')} left)"
                )
        return found


def is_on(running: Running, turns: int) -> bool:
    return running.dropped is None and (running.rounds is None or turns - running.since < running.rounds)


def _lasts(running: Running) -> bool:
    jutsu = running.move.jutsu
    return running.move.switches_on or (jutsu is not None and jutsu.active is not None)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
