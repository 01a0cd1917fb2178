"""Keeps everyone's HP and CP through costs, wounds, ticks and what the players say they have."""

from adjudicator.amounts import dice_of
from adjudicator.events import Event
from adjudicator.replay.boosts import applies
from adjudicator.replay.effects import Dot, Tick
from adjudicator.replay.moves import Move, Statement
from adjudicator.replay.pools import Change, Pool
from adjudicator.replay.trace import Payment, Trace

_COST_WORDS = frozenset(("cost", "costs", "paid", "pay", "paying", "spent", "spend", "spending", "drain"))
_USUAL_COST = 15
_HIGHEST_COST = 30
_PAST_WORDS = frozenset(("was", "were", "had", "started", "max", "costs", "needs", "need"))
_LOSS_WORDS = frozenset(
    ("take", "takes", "took", "taking", "lose", "loses", "lost", "gone", "off", "drains", "drained")
)


class Ledger:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.pools: dict[tuple[str, str], Pool] = {}
        for who in trace.scene.fighters:
            sheet = trace.sheet(who)
            self.pools[who, "hp"] = Pool("hp", sheet.hp if sheet else None, trace.opening.fresh)
            self.pools[who, "cp"] = Pool("cp", sheet.cp if sheet else None, trace.opening.fresh)
        self._last_payment: dict[str, Payment] = {}
        self._dealt: dict[tuple[Move, str], tuple[int, int, int]] = {}
        self._wounded: dict[str, Move] = {}

    def pay(self, move: Move) -> None:
        use = move.use
        if use is None or use.ability or move.repeat or move.withdrawn:
            return
        pool, options = self.pools[move.actor, "cp"], self.trace.options
        listed, said = use.listed_cost, use.named.cost
        each = any("each" in clause.words or "apiece" in clause.words for clause in use.event.said.clauses)
        if said is not None and not each and said >= use.named.times > 1 and said != listed:
            said //= use.named.times
        if said is not None and listed is not None and said > listed + options.max_cp_discount:
            # Far more than it costs, so it is what is left.
            said = None
        likely = least = said
        if said is None and listed is not None:
            sheet = self.trace.full_sheet(move.actor)
            savings = [one for one in (sheet.abilities if sheet else ()) if one.cp < 0]
            off = min(-sum(one.cp for one in savings if applies(one, move)), options.max_cp_discount)
            floor = min(options.min_cp_cost, listed)
            likely = max(listed - off, floor)
            least = max(listed - (options.max_cp_discount if savings or not sheet else 0), floor)
        stated = [(use.event, said)] if said is not None else []
        payment = Payment(move, stated, least, pool.most, pool.source)
        self.trace.payments[move] = self._last_payment[move.actor] = payment
        doubt = None if use.sure or said is not None else f'"{use.named.text}" may be another jutsu'
        pool.change(
            None if likely is None else -likely, Change(use.event, use.name, -(least or 0), move, doubt)
        )

    def wound(self, move: Move, victim: str, at: Event, sure: bool) -> None:
        """Brings the victim's HP up to date with what is known of this move's damage by now."""
        likely, least = self._damage(move, at)
        sheet, pool = self.trace.sheet(victim), self.pools[victim, "hp"]
        reduction = sheet.dr if sheet else 0
        likely = None if likely is None else max(likely - reduction, 0)
        least = max(least - reduction, 0) if sure else 0
        old_likely, old_least, since = self._dealt.get((move, victim), (0, 0, at.index))
        if pool.stated_at <= since or least < old_least:
            doubt = (
                None
                if self.trace.full_sheet(victim)
                else f"{victim} may have damage reduction, which a sheet would show"
            )
            doubt = f"{victim} spoke of damage reduction" if move.remarked("reduction") else doubt
            change = Change(at, move.name, old_least - least, move, doubt)
            pool.change(None if likely is None else old_likely - likely, change)
        self._dealt[move, victim] = (likely or 0, least, since)
        self._wounded[victim] = move
        wounds = [wound for wound in self.trace.wounds.get(move, []) if wound[0] != victim]
        self.trace.wounds[move] = [*wounds, (victim, likely, pool.value)]

    def _damage(self, move: Move, at: Event) -> tuple[int | None, int]:
        """The likeliest and the least that it can be."""
        damage, jutsu = move.damage, move.jutsu
        if damage is None:
            flat = dice_of(jutsu.damage) if jutsu else None
            return (flat.flat if flat and not flat.sides else None), 0
        tallies = [tally for tally in damage.tallies if tally.event.index <= at.index]
        rolls = [event.roll for event in damage.rolls if event.roll and event.index <= at.index]
        least = sum(roll.total for roll in rolls)
        if tallies:
            total = tallies[-1].total
            return total, min(total, damage.tallies[-1].total) if tallies[-1].sure else min(least, total)
        if jutsu and not any(roll.terms for roll in rolls):
            least += dice_of(jutsu.damage).flat
        if damage.tallies:
            least = min(least, damage.tallies[-1].total)
        return (damage.taken.total if damage.taken else least), min(
            least, damage.taken.total if damage.taken else least
        )

    def heal(self, move: Move, at: Event) -> None:
        named = [name for name in self.trace.scene.people_in(move.event) if name in self.trace.scene.fighters]
        amount, _ = self._damage(move, at)
        if move.damage is None and move.jutsu:
            listed = dice_of(move.jutsu.heal)
            amount = None if listed.sides else listed.flat
        for who in (move.actor, *named):
            pool = self.pools[who, "hp"]
            pool.change(None if amount is None or named else amount, Change(at, move.name, 0))
            pool.forget()

    def tick(self, dot: Dot, at: Event, turns: int, statement: Statement | None = None) -> None:
        """Applies a DoT once in a turn, whether or not anybody says so."""
        pool = self.pools[dot.victim, dot.pool]
        fresh = dot.applied_in != turns
        if statement:
            dot.ticks.append(Tick(statement, turns - dot.since))
            said_before = any(tick.turn == turns - dot.since for tick in dot.ticks[:-1])
            in_damage = turns == dot.since and dot.move.jutsu is not None and dot.move.jutsu.damage is None
            if (
                not said_before
                and not in_damage
                and turns > dot.since
                and statement.event.who == dot.move.actor
            ):
                pool.change(
                    0, Change(at, dot.move.name, -min(statement.sum.value, dot.amount or 0), dot.move)
                )
        if fresh and (statement or dot.left):
            amount = statement.sum.value if statement and dot.amount is None else dot.amount
            pool.change(None if amount is None else -amount, Change(at, dot.move.name, 0))
            dot.applied, dot.applied_in = dot.applied + 1, turns

    def hear(self, statement: Statement) -> None:
        who, found, unit = statement.about, statement.sum, statement.unit
        if unit == "level" and who == statement.event.who and 1 <= found.value <= 60 and not found.terms:
            self.trace.levels.setdefault(who, found.value)
        if (who, "hp") not in self.pools or unit not in ("hp", "cp", ""):
            return
        words = found.clause.words
        if unit == "cp" and not found.out_of and not found.remaining and self._is_cost(statement):
            return
        after = [
            word for word, span in zip(words, found.clause.spans, strict=True) if span[1] >= found.span[1]
        ]
        if (
            not _PAST_WORDS.isdisjoint(words)
            or found.factor
            or not {"dmg", "damage", "dot", "drain"}.isdisjoint(after[:3])
        ):
            return
        if (found.result is None and not found.starts_bare) or (
            unit and not _LOSS_WORDS.isdisjoint(words) and not found.remaining and not found.out_of
        ):
            if found.added > 0 and unit:
                self.pools[who, unit].forget()
            return
        unit = unit or self._unit_of(statement)
        if unit:
            self._state(self.pools[who, unit], statement)

    def _is_cost(self, statement: Statement) -> bool:
        """Whether a number of CP is what a jutsu cost rather than what is left. Notes the payment if so."""
        found, event = statement.sum, statement.event
        payment, pool = self._last_payment.get(event.who), self.pools[statement.about, "cp"]
        amount, listed = abs(found.value), payment.move.listed_cost if payment else None
        signed = found.result is None and found.added < 0
        worded = signed or not _COST_WORDS.isdisjoint(found.clause.words)
        expected = pool.value is not None and abs(pool.value - found.value) <= 1
        if (expected and not signed and "cost" not in found.clause.words) or amount > _HIGHEST_COST:
            return False
        if not worded and (
            found.value > (listed or _USUAL_COST)
            or (pool.value is not None and pool.value <= found.value + 6)
        ):
            return False
        beside = payment is not None and payment.move.event is event
        near = payment is not None and (
            statement.during is None or payment.move.root.actor == statement.during.actor
        )
        discount = signed and listed not in (None, amount)
        if (
            payment
            and near
            and (worded or (beside and len(event.tags) == 1))
            and not discount
            and not (found.terms and found.result is None and not signed)
        ):
            before = payment.stated[-1][1] if payment.stated else payment.least or 0
            payment.stated.append((event, amount))
            pool.change(before - amount, Change(event, "as paid", max(before - amount, 0), payment.move))
        return True

    def _unit_of(self, statement: Statement) -> str:
        who, found = statement.about, statement.sum
        hp, cp = self.pools[who, "hp"], self.pools[who, "cp"]
        if found.out_of:
            both = found.value == hp.full and found.out_of == cp.full != hp.full
            if (
                both
                or found.value > found.out_of
                or (
                    statement.during is None
                    and found.value != found.out_of
                    and found.out_of not in (hp.full, cp.full)
                )
            ):
                return ""
            if hp.full is None and found.out_of != cp.full:
                hp.full = found.out_of
            second = any(other.out_of and other.span < found.span for other in statement.event.said.sums)
            return (
                "cp"
                if found.out_of == cp.full and (second or cp.full != hp.full)
                else "hp"
                if found.out_of == hp.full
                else ""
            )
        if len(found.clause.words) > 5 or (found.terms and not found.starts_bare) or statement.during is None:
            return ""
        if found.value == hp.value and (hp.changes or who != statement.event.who):
            return "hp"
        last = [one for one in statement.event.said.sums if not one.unit and not one.clause.musing][-1:] == [
            found
        ]
        own = (
            who == statement.event.who
            and (last or found.value < (hp.start or 0))
            and not any(one.value == hp.value for one in statement.event.said.sums)
        )
        if not own or who not in self._wounded or (found.value == cp.value and cp.value != hp.value):
            return ""
        hurt = self._dealt[self._wounded[who], who]
        fresh = hp.stated_at < hurt[2] or "fix" in statement.event.said.said
        return (
            "hp"
            if fresh and (hp.expects(found.value) or (hp.start is None and found.value > hurt[0]))
            else ""
        )

    def _state(self, pool: Pool, statement: Statement) -> None:
        event, value = statement.event, statement.sum.value
        doubt = None
        if not statement.unit and not statement.sum.out_of:
            throws = [
                move.throw for move in self.trace.scene.answers_of(statement.during, event.who) if move.throw
            ]
            if any(0 <= value - throw.roll.total <= 10 and not throw.complete for throw in throws):
                doubt = f'"{value}" may be the total of a roll rather than HP'
        unsettled = [
            change
            for change in pool.changes
            if change.move and (change.event is event or (pool.unit == "cp" and _is_open(change.move, event)))
        ]
        if statement.sum.out_of:
            pool.full = statement.sum.out_of
        found = pool.state(statement, doubt, unsettled)
        if found and event.who == statement.about:
            self.trace.overstatements.append(found)


def _is_open(move: Move, at: Event) -> bool:
    """Some pay for a jutsu only once it is rolled."""
    return bool(move.throws) and move.throws[0].event.index > at.index
