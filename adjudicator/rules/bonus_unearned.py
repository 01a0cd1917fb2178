"""No more is added to a roll or to damage than the sheet, the jutsu and the running effects give."""

from collections.abc import Callable, Iterator, Sequence

from adjudicator.replay.allowances import Allowance, Source
from adjudicator.replay.damage import Breakdown, damage_sources
from adjudicator.report import Part
from adjudicator.rosters.amounts import dice_of
from adjudicator.rosters.model import Bonus
from adjudicator.rules.kit import Fault, Found, Move, Trace, breach, gaps, rule
from adjudicator.rules.kit.matters import Doubt, Matter
from adjudicator.rules.kit.premises import entry_says_all, sheet_is_current
from adjudicator.rules.kit.sums import kind_of_roll, laid_out, one_figure, padded_blow, padded_roll, spelt_out
from adjudicator.scoresheet import GUARDS, STRIKES, Share

# Each fault, with the source that it asks about.
_Questions = Iterator[tuple[Fault, str]]
_ROLLED = (*STRIKES, *GUARDS, "escape")
_ON_ROLLS = ["ability-bonus-cap", "total-bonus-cap", "effect-timing", "roll-math", "wrong-stat"]
_ON_DAMAGE = ["damage-bonus-cap", "basic-attack-bonus", "defense-damage-bonus", "false-crit", "crit-math"]


@rule("bonus-unearned", topics=["cap"], yields_to=[*_ON_ROLLS, *_ON_DAMAGE, "jutsu-not-declared"])
def check(trace: Trace) -> Found:
    raised: set[tuple[str, str]] = set()
    for move in trace.moves:
        if move.kind not in _ROLLED or not (move.throws or move.dice):
            continue
        if move.is_unlisted:
            yield gaps.lacks_jutsu(move, "bonus")
        if move.sheet is None or not move.sheet.mods:
            yield gaps.lacks_sheet(move.actor, "abilities")
        elif not trace.allowances[move].unlisted:
            for fault, source in _questions(trace, move):
                # Where the sheet may lack the source, one question for each is enough.
                if not fault.premises or (move.actor, source) not in raised:
                    raised.add((move.actor, source))
                    yield fault


def _questions(trace: Trace, move: Move) -> _Questions:
    allowance, found = trace.allowances[move], trace.breakdowns.get(move)
    if trace.bonuses[move] and max([one.amount for one in trace.bonuses[move]]) > allowance.most:
        yield from _roll(trace, move)
    if allowance.penalty:
        yield from _penalty(trace, move)
    if found and found.blows and not found.surplus:
        yield from _damage(trace, move, found)


def _roll(trace: Trace, move: Move) -> _Questions:
    allowance, kind = trace.allowances[move], kind_of_roll(move)
    parts = [Part(one.name, one.roll) for one in allowance.sources if one.roll]
    held = max(allowance.most, sum([part.value for part in parts]))
    for bonus, fixed in breach(trace.bonuses[move], lambda one: one.amount > held):
        listed, excess = spelt_out(parts, 1), bonus.amount - held
        message = f"{move.actor} added +{bonus.amount} to this {kind}. The sheet allows {held:+}{listed}."
        fault = padded_roll(trace, move, bonus, fixed, bonus.amount - allowance.most, message)
        label = f"what the sheet allows{listed}"
        fault.arithmetic = laid_out(bonus.shares, bonus.amount, "bonuses", held, label)
        fault.cite(*move.facts)
        _assume_the_roster(trace, fault, move)
        if not _is_overdrawn(allowance, bonus.shares, excess, lambda one: one.roll):
            _doubt_the_source(trace, fault, move, bonus.shares, lambda buff: getattr(buff, kind) == excess)
        yield fault, next((one.label for one in bonus.shares if not one.credit), "")


def _penalty(trace: Trace, move: Move) -> _Questions:
    most, penalty = trace.allowances[move].most, trace.allowances[move].penalty
    owed = most + penalty
    for bonus, fixed in breach(trace.bonuses[move], lambda one: owed < one.amount + one.penalty <= most):
        hindrance = trace.allowances[move].hindrances[-1]
        cause, excess = hindrance.move, bonus.amount + bonus.penalty - owed
        what = f"the {penalty:+} of {cause.name}"
        fault = padded_roll(trace, move, bonus, fixed, excess, f"{move.actor} left {what} off this roll.")
        fault.arithmetic = one_figure("stated total", bonus.total, bonus.total - excess, f"with {what}")
        fault.go_by(cause, about=["roll", "effect"])
        fault.doubt(f"{cause.name} may not have landed on them", unless=trace.victims[cause].get(move.actor))
        if hindrance.rounds is None:
            fault.doubt(f"the roster does not say how long {cause.name} lasts")
        _assume_the_roster(trace, fault, move)
        fault.needs_window(cause.index, bonus.fact.index)
        yield fault, cause.name


def _damage(trace: Trace, move: Move, found: Breakdown) -> _Questions:
    jutsu, allowance, allowed = move.jutsu, trace.allowances[move], found.allowed
    if not (jutsu.damage or jutsu.dot if jutsu else move.dice):
        return
    tick = dice_of(jutsu.dot.damage).most if jutsu and jutsu.dot else 0
    for blow, fixed in breach(found.blows, lambda one: one.bonus > allowed + tick):
        sources = damage_sources(move, allowance, trace.ruleset.rules)
        parts = [Part(one.name, one.damage.most) for one in sources if one.kind != "jutsu"]
        listed, excess = spelt_out(parts, 1), blow.bonus - allowed
        added = f"{move.actor} added +{blow.bonus} damage to {move.name}"
        message = f"{added}. The sheet allows {allowed:+}{listed}."
        fault = padded_blow(trace, move, blow, fixed, excess, message)
        label = f"what the sheet allows{listed}"
        fault.arithmetic = laid_out(blow.shares, blow.bonus, "bonus damage", allowed, label)
        _assume_the_roster(trace, fault, move)
        if not _is_overdrawn(allowance, blow.shares, excess, lambda one: one.damage.most):
            _doubt_the_source(trace, fault, move, blow.shares, lambda one: dice_of(one.damage).flat == excess)
            fault.doubt("the rulebook does not fix a basic attack's own damage", unless=jutsu)
        yield fault, next((one.label for one in blow.shares if not one.credit), "damage")


def _is_overdrawn(held: Allowance, shares: Sequence[Share], excess: int, of: Callable[[Source], int]) -> bool:
    """Whether a part is credited to something on the sheet, and exceeds that by the whole excess."""
    gives = {one.name: 0 for one in (*held.barred, *held.sources)}
    for one in held.sources:
        gives[one.name] += of(one)
    return any(one.value - gives[one.source] >= excess for one in shares if one.source in gives)


def _assume_the_roster(trace: Trace, fault: Fault, move: Move) -> None:
    fault.assume(sheet_is_current(trace, move.actor, ["roll", "damage"]))
    fault.assume(entry_says_all(move, about=["roll", "damage"]))
    if move.jutsu and not move.jutsu.branch:
        fault.doubt(f"the roster does not say what kind of jutsu {move.name} is")


def _doubt_the_source(
    trace: Trace, fault: Fault, move: Move, shares: Sequence[Share], fits: Callable[[Bonus], bool]
) -> None:
    """The excess is put down to nothing on the sheet. A buff `fits` if it gives just that much."""
    if not (move.sheet and move.sheet.complete):
        lacking = f"{move.actor}'s sheet may lack an ability or an item; marking it complete would settle it"
        fault.assume(Doubt("roster", lacking, Matter("short-sheet", move.actor)))
    unseen = [one for one in trace.sheets.buffs if one.free_action or not trace.scoresheet.opened]
    buffs = [one.source for one in shares if one.source in trace.sheets.jutsu]
    buffs += [one.name for one in unseen if one.bonus and fits(one.bonus)]
    cast = {one.name for one in trace.allowances[move].sources}
    if buff := next((name for name in buffs if name not in cast), None):
        fault.doubt(f"it may be from {buff}, though the log does not show that cast")
    fault.needs_rounds(trace, 4, before=move)
