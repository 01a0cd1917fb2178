"""The second pass: walks the linked moves in order and keeps turns, pools and effects."""

from collections.abc import Callable
from functools import partial

from adjudicator.events import Event
from adjudicator.replay.boosts import boosts_of
from adjudicator.replay.effects import Effects, Stun
from adjudicator.replay.ending import find_ending
from adjudicator.replay.ledger import Ledger
from adjudicator.replay.moves import GUARDS, STRIKES, Move, Statement
from adjudicator.replay.opening import read_opening
from adjudicator.replay.outcomes import settle
from adjudicator.replay.scene import Scene
from adjudicator.replay.trace import Trace
from adjudicator.replay.turns import Rotation
from adjudicator.report import Standing
from adjudicator.rulesets.model import Ruleset

# What happens first within one message.
_HEARD, _DECLARED, _ROLLED, _RESOLVED, _WOUNDED, _STATED = range(6)
_HEEDED = frozenset(
    ("drop", "expire", "retract", "swap", "heal", "knock-out", "yield", "freed", "passed", "left")
)


def settle_fight(scene: Scene, ruleset: Ruleset, ended_by_dm: bool) -> Trace:
    settler = _Settler(scene, ruleset)
    settler.run()
    settler.trace.ending = find_ending(settler.trace, settler.rotation.out, ended_by_dm)
    if settler.trace.ending.kind == "unfinished":
        settler.trace.next_up = settler.rotation.next_up()
    return settler.trace


def _first_mentions_of_actives(scene: Scene) -> dict[str, dict[str, int]]:
    """To speak of an Active is all that some do to switch it on."""
    mentions: dict[str, dict[str, int]] = {}
    start = scene.actions[0].event.index
    for event in scene.events:
        if len(event.said.named) >= 3 and event.index <= start and not (event.emoted or event.roll):
            # A posted sheet lists Actives that are not on.
            continue
        for named in event.said.named:
            for name in named.names:
                ability = None if name in scene.sheets.jutsu else scene.sheets.ability(event.who, name)
                if ability and ability.active and not named.clause.question:
                    mentions.setdefault(event.who, {}).setdefault(name, event.index)
    return mentions


class _Settler:
    def __init__(self, scene: Scene, ruleset: Ruleset) -> None:
        self.scene = scene
        self.effects = Effects(ruleset.options)
        self.trace = Trace(scene=scene, ruleset=ruleset, opening=read_opening(scene), effects=self.effects)
        self.rotation = Rotation(scene, self.trace.opening, self.effects)
        self.ledger = Ledger(self.trace)
        self.last_action: Move | None = None
        self.victims: dict[Move, list[tuple[str, bool]]] = {}

        self.actives = _first_mentions_of_actives(scene)

    def run(self) -> None:
        steps: list[tuple[int, int, Callable[[], None]]] = []
        at = -1
        for action in self.scene.actions:
            # Actions keep the order in which they were linked, though an emote may precede an earlier roll.
            at = max(at, action.event.index if action.kind != "stun-check" else at)
            steps += self._steps_of(
                action, at if action.kind != "stun-check" else self._place_check(action, at)
            )
        steps += [(one.event.index, _STATED, partial(self._hear, one)) for one in self.scene.statements]
        steps += [
            (event.index, _HEARD, partial(self._heed, event))
            for event in self.scene.events
            if event.who in self.scene.fighters and event.roll is None
            if not (_HEEDED.isdisjoint(event.said.said) and _HEEDED.isdisjoint(event.said.told))
        ]
        steps.sort(key=lambda step: step[:2])
        for _, _, step in steps:
            step()
        self._close_step()
        self.trace.turns = self.rotation.turns
        self.trace.order = self.rotation.order

    def _place_check(self, check: Move, at: int) -> int:
        """A check comes before the action that its roller declared while waiting to make it."""
        waiting = [move.event.index for move in self.scene.exchange_of(check) if move.actor == check.actor]
        return max(at, min(check.event.index, *waiting))

    def _steps_of(self, action: Move, at: int) -> list[tuple[int, int, Callable[[], None]]]:
        steps: list[tuple[int, int, Callable[[], None]]] = [(at, _DECLARED, partial(self._act, action))]
        moves = (action, *action.answers)
        last = at
        for move in moves:
            start = max(at, move.event.index)
            if move is not action:
                steps.append((start, _DECLARED, partial(self._answer, move)))
            start = max(start, move.throws[0].event.index) if move.throws else start
            steps.append((start, _ROLLED, partial(self._boost, move)))
            last = max(last, start, move.throws[-1].event.index if move.throws else 0)
        if not action.withdrawn:
            steps.append((last, _RESOLVED, partial(self._resolve, action)))
            for move in moves:
                for event in move.damage.events if move.damage else ():
                    steps.append((max(event.index, last), _WOUNDED, partial(self._wound, move, event)))
        return steps

    def _act(self, move: Move) -> None:
        who, rotation = move.actor, self.rotation
        before = rotation.current
        if self.last_action is None:
            self.trace.start = self._standings()
        taken = dict(rotation.taken)
        self._close_step()
        turn = rotation.take(move)
        passed = rotation.current is not before and self.last_action is not None
        if before and passed and self._tick_dots(before.actor, taken.get(before.actor, 0), move.event):
            self._close_step(taken)
        self.last_action = move
        self._record(move)
        self.trace.turn_of[move] = turn
        self._check_stun(move)
        if move.withdrawn:
            return
        self.ledger.pay(move)
        if move.kind == "attack":
            rotation.hidden.discard(who)
        if move.use and (move.kind == "support" or (move.jutsu and move.jutsu.active)):
            self.effects.start(move, rotation.taken.get(who, 0))
            if move.jutsu and move.jutsu.heal is not None and not move.damage:
                self.ledger.heal(move, move.event)

    def _answer(self, move: Move) -> None:
        self.rotation.answer(move)
        self._record(move)
        self.trace.turn_of[move] = self.trace.turn_of[move.root]
        self.ledger.pay(move)
        stun = self.effects.stun.get(move.actor)
        if stun and stun.spent and move.kind in ("cover", "counter"):
            del self.effects.stun[move.actor]
        if stun and not stun.spent and move.kind == "counter":
            stun.defied.append(move)
        if move.jutsu and move.jutsu.active and not move.withdrawn:
            self.effects.start(move, self.rotation.taken.get(move.actor, 0) + 1)

    def _record(self, move: Move) -> None:
        self.trace.moves.append(move)
        self.trace.turns_taken[move] = self.rotation.taken.get(move.actor, 0)

    def _check_stun(self, move: Move) -> None:
        stun = self.effects.stun.get(move.actor)
        if stun is None:
            return
        if (
            stun.spent
            and move.kind in ("skip", "stun-check")
            and (move.kind != "skip" or self._is_told_stunned(stun, move))
        ):
            stun.overstayed = stun.overstayed or move.event
        if move.kind == "skip":
            if stun.spent:
                del self.effects.stun[move.actor]
            return
        if move.kind == "stun-check":
            stun.checks.append(move)
            total = move.throw.total if move.throw else 0
            claimed = move.remarked("passed", move.actor) or move.remarked("freed")
            if (stun.dc is not None and total >= stun.dc) or (claimed and not move.remarked("failed")):
                del self.effects.stun[move.actor]
            return
        if not stun.spent:
            stun.defied.append(move)
        if not move.withdrawn:
            del self.effects.stun[move.actor]

    def _is_told_stunned(self, stun: Stun, move: Move) -> bool:
        since = stun.lost_turns[-1].index + 3 if stun.lost_turns else stun.landed
        return any(
            "stun" in event.said.said
            for event in self.trace.between(max(since, move.event.index - 3), move.event.index)
        )

    def _boost(self, move: Move) -> None:
        who = move.actor
        turns = self.rotation.taken.get(who, 0)
        penalty = self.effects.penalty(who, move.kind in STRIKES, turns) if self.effects.penalties else 0
        running = self.effects.running.get(who, [])
        on = {name for name, index in self.actives.get(who, {}).items() if index <= move.event.index}
        maybe_on = on if on or self.trace.opening.seen else None
        self.trace.boosts[move] = boosts_of(
            move, self.trace.sheet(who), running, turns, penalty, self.trace.options, maybe_on
        )

    def _resolve(self, action: Move) -> None:
        trace = self.trace
        clashes = [
            found
            for answer in action.answers
            if (found := settle(action, answer, trace.boosts, trace.options))
        ]
        for clash in clashes:
            trace.clashes.setdefault(action, []).append(clash)
            trace.clashes[clash.answer] = [clash]
        if action.kind == "hide" and all(clash.played == "action" for clash in clashes):
            self.rotation.hidden.add(action.actor)
        countered = any(clash.answer.kind == "counter" and clash.played == "answer" for clash in clashes)
        for clash in clashes:
            answer = clash.answer
            if clash.played == "action" and action.kind == "attack" and not countered:
                if answer.kind != "cover":
                    self._land(action, answer.actor, clash.sure)
                elif answer is action.answers[-1]:
                    self._land(action, answer.for_ally or answer.actor, sure=False)
            if (clash.played == "answer" and answer.kind in STRIKES) or (
                answer.kind in GUARDS and answer.damage
            ):
                self._land(answer, action.actor, clash.sure)
        if (
            action.kind == "attack"
            and not clashes
            and (action.damage or any(one.hit for one in action.verdicts))
        ):
            targets = (
                [answer.actor for answer in action.answers]
                or action.targets
                or self.scene.others(action.actor)
            )
            for target in targets:
                self._land(action, target, sure=len(targets) == 1)

    def _land(self, move: Move, victim: str, sure: bool) -> None:
        if victim not in self.scene.fighters:
            return
        self.victims.setdefault(move, []).append((victim, sure))
        at = move.throws[-1].event if move.throws else move.event
        dots = len(self.effects.all_dots)
        self.effects.land(move, victim, at, sure, self.rotation.taken)
        if move.damage is None:
            self.ledger.wound(move, victim, at, sure)
        if len(self.effects.all_dots) > dots and self.trace.options.landing_counts_as_round:
            dot = self.effects.all_dots[-1]
            if move.damage and move.jutsu and move.jutsu.damage is None:
                dot.applied, dot.applied_in = 1, dot.since
            else:
                self.ledger.tick(dot, at, dot.since)

    def _wound(self, move: Move, at: Event) -> None:
        if move.kind == "support":
            if move.damage and at is move.damage.events[-1]:
                self.ledger.heal(move, at)
            return
        for victim, sure in self.victims.get(move, ()):
            self.ledger.wound(move, victim, at, sure)
            pool = self.ledger.pools[victim, "hp"]
            if pool.most is not None and pool.most <= 0 and not any(change.doubt for change in pool.changes):
                self.rotation.out.setdefault(victim, at)
            elif victim in self.rotation.out and self.rotation.out[victim].who != victim:
                del self.rotation.out[victim]

    def _tick_dots(self, user: str, turns: int, at: Event) -> bool:
        due = [dot for dot in self.effects.dots if dot.move.actor == user and dot.left and turns > dot.since]
        for dot in due:
            self.ledger.tick(dot, at, turns)
        for running in self.effects.running.get(user, ()):
            jutsu = running.move.jutsu
            if jutsu and jutsu.heal is not None and turns - running.since < (jutsu.rounds or 0):
                self.ledger.pools[user, "hp"].forget()
        return bool(due)

    def _hear(self, statement: Statement) -> None:
        if statement.unit == "tick":
            if dot := self.effects.dot_meant(statement):
                self.ledger.tick(dot, statement.event, self.rotation.taken.get(dot.move.actor, 0), statement)
            return
        self.ledger.hear(statement)
        who = statement.about
        for unit in ("hp", "cp") if self.trace.options.zero_cp_knocks_out else ("hp",):
            pool = self.ledger.pools.get((who, unit))
            if pool and pool.stated_at == statement.event.index and self.last_action:
                if statement.sum.value <= 0 and (statement.unit == unit or unit == "hp"):
                    self.rotation.out.setdefault(who, statement.event)
                elif (
                    unit == "hp" and who in self.rotation.out and not self.rotation.out[who].said.has("yield")
                ):
                    del self.rotation.out[who]

    def _heed(self, event: Event) -> None:
        said, who = event.said, event.who
        self.effects.hear(event)
        if "heal" in said.said or ("heal" in said.told and not event.declares):
            for name in (who, *self.scene.people_in(event)):
                for unit in ("hp", "cp") if name in self.scene.fighters else ():
                    self.ledger.pools[name, unit].forget()
        if self.last_action is None or event.declares:
            return
        hp = self.ledger.pools[who, "hp"].value
        down = said.has("knock-out") and hp is not None and hp <= 0
        if (
            down
            or (said.has("yield") and not said.people)
            or ("knock-out" in said.said and hp is None and event.emoted)
        ):
            self.rotation.out.setdefault(who, event)
        if "freed" in said.said:
            for stun in list(self.effects.stun.values()):
                if stun.landed < event.index and who == stun.move.actor and "stun" not in said.said:
                    del self.effects.stun[stun.victim]

    def _close_step(self, taken: dict[str, int] | None = None) -> None:
        if self.last_action:
            self.trace.states[self.last_action] = self._standings(taken)

    def _standings(self, taken: dict[str, int] | None = None) -> list[Standing]:
        rotation, pools = self.rotation, self.ledger.pools
        found = []
        for who in self.scene.fighters:
            effects = self.effects.describe(who, (taken or rotation.taken).get(who, 0))
            if who in rotation.stacks:
                effects.append("holding a stack")
            if who in rotation.owed:
                effects.append("forfeits the next turn")
            if who in rotation.hidden:
                effects.append("hidden")
            hp, cp = pools[who, "hp"].value, pools[who, "cp"].value
            found.append(
                Standing(
                    who, hp if hp is None else max(hp, 0), cp if cp is None else max(cp, 0), tuple(effects)
                )
            )
        return found
