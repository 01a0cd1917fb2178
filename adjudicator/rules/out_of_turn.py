"""Everyone acts on their own turn, once unless they stacked, and only while standing."""

from adjudicator.replay.turns import Turn
from adjudicator.rules.kit import Fault, Found, Move, Trace, gaps, rule
from adjudicator.rules.kit.play import has_said, who_spoke_of
from adjudicator.rules.kit.premises import entry_says_all, reduction_is_listed
from adjudicator.scoresheet import Gauge, Stated, Unread

# In seconds.
_LONG_WAIT = 600
_MORE_SPECIFIC = ["forfeited-turn", "acted-while-stunned", "action-limit", "escape"]


@rule("out-of-turn", topics=["turn", "stack"], yields_to=_MORE_SPECIFIC)
def check(trace: Trace) -> Found:
    drained = {who for (who, _), pool in trace.pools.items() if pool.ran_out}
    unordered = any(turn.passed_over for turn in trace.turns) and _opened_out_of_order(trace)
    for turn in trace.turns:
        actions = turn.actions()
        if actions and turn.actor in drained and (fault := _knocked_out(trace, turn, actions[0])):
            drained.remove(turn.actor)
            yield fault
        elif turn.passed_over and actions and actions[0].kind != "stack":
            yield from _jumped(trace, turn, actions[0], unordered)
        if len(turn.moves) > 1:
            for actor in dict.fromkeys(move.actor for move in turn.moves if move.player == turn.actor):
                own = turn.actions(actor)
                if len(own) > 1 and not (turn.stack and actor == turn.actor) and own[0].kind != "escape":
                    yield from _second_action(trace, turn, own[0], own[1])


def _emptied(trace: Trace, who: str, index: int) -> Gauge | None:
    """The pool by which they are knocked out at that point."""
    gauges: tuple[Gauge, ...] = ("hp", "cp") if trace.options.zero_cp_knocks_out else ("hp",)
    return next((gauge for gauge in gauges if trace.pools[who, gauge].at(index) == 0), None)


def _knocked_out(trace: Trace, turn: Turn, move: Move) -> Fault | None:
    gauge = _emptied(trace, move.actor, turn.start - 1)
    if gauge is None:
        return None
    counts = trace.pools[move.actor, gauge].counts
    if next((one.stated.value for one in counts if one.stated.index >= turn.start), 0) > 0:
        return None
    fault = Fault(move, move.declared, f"{move.actor} acted after being knocked out.")
    wait, _ = move.declared.place.seconds_since((turn.previous or turn).moves[-1].declared.place)
    fault.doubt("so much later, it may be the start of another fight", unless=wait < _LONG_WAIT)
    _rest_on_the_pool(trace, fault, move, gauge)
    return fault


def _rest_on_the_pool(trace: Trace, fault: Fault, move: Move, gauge: Gauge) -> None:
    pool, start = trace.pools[move.actor, gauge], trace.turn_of[move].start
    stated = [one for one in trace.facts(Stated, end=start) if (one.about, one.what) == (move.actor, gauge)]
    since, had = (stated[-1].index, stated[-1].value) if stated else (-1, pool.full or 0)
    changes = [one for one in pool.changes if since < one.index < start]
    most = had + sum(one.kindest for one in changes if not (one.may_lag and gauge == "hp"))
    fault.cite(*stated[-1:], *(fact for one in changes for fact in one.facts))
    fault.doubt(f"they may have had some {gauge.upper()} left", unless=most <= 0)
    fault.assume(reduction_is_listed(trace, move.actor) if changes else None)
    fault.needs_window(max(since, 0), move.index, move.player)


def _jumped(trace: Trace, turn: Turn, move: Move, unordered: bool) -> Found:
    previous = turn.previous or turn
    skipped = next((who for who in turn.passed_over if _is_due(trace, who, turn)), None)
    if skipped is None or has_said(trace, skipped, "cedes", previous.start, turn.start):
        return
    fault = Fault(move, move.declared, f"{move.actor} acted when it was {skipped}'s turn.")
    for who in (skipped, turn.actor):
        if turn.round == 1 and who in trace.initiatives:
            fault.cite(trace.initiatives[who].fact)
    fault.show(previous.moves[0].declared)
    if (turn.made_up and not _order_is_known(trace, turn)) or unordered:
        fault.doubt("the order of turns is not known for sure")
    _look_for_the_missing_turn(trace, fault, turn, skipped)
    # With no entry to go by, an attack and the answer to it are easily taken for one another.
    unsure = [one for action in previous.moves for one in action.answers if one.player == skipped]
    unsure += [] if move.dice else [move]
    fault.assume(*(entry_says_all(one, "be another kind of move") for one in unsure))
    fault.needs_window(
        previous.start, move.index, skipped, turn=not (turn.made_up and turn.made_up.previous is turn)
    )
    fault.needs_rounds(trace, 2, before=move)
    yield fault


def _look_for_the_missing_turn(trace: Trace, fault: Fault, turn: Turn, skipped: str) -> None:
    if skipped in who_spoke_of(trace, "stack", turn.start, turn.end + 1):
        fault.doubt(f"{skipped} speaks of a stack, which may have been the missing turn")
    early = trace.facts(Unread, end=trace.turns[0].start) if turn.round == 1 else ()
    if any(one.what == "roll" and one.who == skipped for one in early):
        fault.doubt(f"{skipped} rolled before the first turn that was found, and may have had theirs")


def _is_due(trace: Trace, who: str, turn: Turn) -> bool:
    """A DM gives an NPC its turns, or not."""
    return who in trace.players and not _emptied(trace, who, turn.start)


def _opened_out_of_order(trace: Trace) -> bool:
    """With no initiative the first round gives the order, unless somebody had no turn in it."""
    late = (turn for turn in trace.turns if turn.last_own is None and turn.round > 1)
    return any(turn.actor in trace.players and turn.actor not in trace.initiatives for turn in late)


def _order_is_known(trace: Trace, turn: Turn) -> bool:
    """From everyone's initiative, or from two whole rounds of play."""
    values = {trace.initiatives[who].value for who in trace.players if who in trace.initiatives}
    return len(values) == len(trace.players) or turn.round > 2


def _clone_beside(trace: Trace, move: Move) -> Move | None:
    cast = (one.move for one in trace.effects.running.get(move.actor, ()) if one.move.index < move.index)
    return next((one for one in cast if one.jutsu and one.jutsu.active == "clone"), None)


def _speaks_of_a_stack(trace: Trace, turn: Turn, second: Move) -> bool:
    """In this turn, or since their last one in other words than those that spent a stack then."""
    last = turn.last_own or turn
    spent = [claim.index + 1 for one in last.moves if (claim := one.claim("stack-spent"))]
    stackers = who_spoke_of(trace, "stack", max(spent, default=last.start), second.index)
    return second.player in stackers or any(one.claim("stack-spent") for one in turn.moves)


def _second_action(trace: Trace, turn: Turn, first: Move, second: Move) -> Found:
    clone = _clone_beside(trace, second)
    if clone and second.kind == "attack" and (second.declared.basic or not second.named):
        return
    if unknown := next((one for one in (first, second) if one.is_unlisted and one.kind == "support"), None):
        yield gaps.lacks_jutsu(unknown, "free_action")
        return
    message = f"{second.actor} took a second action, {second.name}, in one turn without a stack to spend."
    fault = Fault(second, second.declared, message)
    fault.cite(*first.facts, *second.facts)
    if _speaks_of_a_stack(trace, turn, second):
        fault.doubt("they speak of a stack, which may have been taken in words that were not recognised")
    if second.player in who_spoke_of(trace, "swap", second.index, second.index):
        fault.doubt("it may be a change of jutsu, and no second action")
    if turn.last_own and any(one.kind == "skip" for one in turn.last_own.moves):
        fault.doubt("the turn that they skipped may have been a stack")
    if clone:
        fault.doubt(f"it may have been the action of {clone.name}")
    fault.assume(*(entry_says_all(one, "be a free action", about=["action"]) for one in (second, first)))
    others = [who for who in trace.players if who != turn.actor]
    fault.needs_window(first.index, second.index, *others, turn=first.index != second.index)
    fault.needs_window(turn.last_own.start if turn.last_own else 0, second.index, second.player, ever=True)
    fault.needs_rounds(trace, 4, before=first)
    yield fault
