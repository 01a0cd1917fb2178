"""Everyone acts on their own turn, once unless they stacked, and only while standing."""

from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.replay.turns import Turn
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule, unseen_before
from adjudicator.rules.kit.premises import entry_says_all, lacks_jutsu, reduction_is_listed
from adjudicator.scoresheet import Gauge, Said, Stated


def check(trace: Trace) -> Found:
    fallen: set[str] = set()
    for turn in trace.turns:
        actions = turn.actions()
        if actions and turn.actor not in fallen and (fault := _knocked_out(trace, actions[0])):
            fallen.add(turn.actor)
            yield fault
        elif actions and (
            skipped := [who for who in turn.passed_over if not _is_down(trace, who, turn.start)]
        ):
            yield from _jumped(trace, turn, actions[0], skipped[0])
        for actor in dict.fromkeys(move.actor for move in turn.moves if move.player == turn.actor):
            own = turn.actions(actor)
            if len(own) > 1 and not (turn.stack and actor == turn.actor) and own[0].kind != "escape":
                yield from _second_action(trace, turn, own[0], own[1])


def _gauges(trace: Trace) -> tuple[Gauge, ...]:
    return ("hp", "cp") if trace.options.zero_cp_knocks_out else ("hp",)


def _is_down(trace: Trace, who: str, index: int) -> bool:
    return any(trace.pools[who, gauge].at(index) == 0 for gauge in _gauges(trace))


def _knocked_out(trace: Trace, move: Move) -> Fault | None:
    for gauge in _gauges(trace):
        pool, turn = trace.pools[move.actor, gauge], trace.turn_of[move]
        if pool.at(turn.start - 1) != 0:
            continue
        source = next(
            (
                one
                for one in reversed(trace.facts(Stated, end=turn.start))
                if (one.about, one.what) == (move.actor, gauge)
            ),
            None,
        )
        changes = [one for one in pool.changes if (source.index if source else -1) < one.index < turn.start]
        most = (source.value if source else pool.full or 0) + sum(
            one.kindest for one in changes if not (one.may_lag and gauge == "hp")
        )
        later = next((one.stated for one in pool.counts if one.stated.index >= turn.start), None)
        if later and later.value > 0:
            return None
        return Fault(
            actor=move.player,
            at=move.declared,
            facts=[source, *(fact for one in changes for fact in one.facts)],
            premises=[
                Premise(f"they may have had some {gauge.upper()} left", most <= 0),
                reduction_is_listed(trace, move.actor) if changes else None,
            ],
            absences=[Absence(source.index if source else 0, move.index, [move.player])],
            move=move,
            message=f"{move.actor} acted after being knocked out.",
        )
    return None


def _jumped(trace: Trace, turn: Turn, move: Move, skipped: str) -> Found:
    previous = turn.previous or turn
    ceded = any(
        one.who == skipped and one.act == "cedes" for one in trace.facts(Said, previous.start, turn.start)
    )
    # With no entry to go by, an attack and the answer to it are easily taken for one another.
    unsure = [one for action in previous.moves for one in action.answers if one.player == skipped]
    unsure += [] if move.dice else [move]
    if move.kind != "stack" and not ceded:
        yield Fault(
            actor=move.player,
            at=move.declared,
            facts=[
                trace.initiatives[who].fact
                for who in (skipped, turn.actor)
                if who in trace.initiatives and turn.round == 1
            ],
            context=[previous.moves[0].declared],
            premises=[
                Premise(
                    "the order of turns is not known for sure",
                    not turn.made_up or _order_is_known(trace, turn),
                ),
                *(entry_says_all(one, "be another kind of move") for one in unsure if one.is_unlisted),
            ],
            absences=[
                Absence(previous.start, move.index, [skipped], turn=not turn.made_up),
                unseen_before(trace, move, rounds=2),
            ],
            move=move,
            message=f"{move.actor} acted when it was {skipped}'s turn.",
        )


def _order_is_known(trace: Trace, turn: Turn) -> bool:
    """From everyone's initiative, or from two whole rounds of play."""
    values = {trace.initiatives[who].value for who in trace.players if who in trace.initiatives}
    return len(values) == len(trace.players) or turn.round > 2


def _second_action(trace: Trace, turn: Turn, first: Move, second: Move) -> Found:
    helpers = [
        one.move for one in trace.effects.running.get(second.actor, ()) if one.move.index < second.index
    ]
    clone = next((one for one in helpers if one.jutsu and one.jutsu.active == "clone"), None)
    if clone and second.kind == "attack" and (second.declared.basic or not second.named):
        return
    if unknown := next((one for one in (first, second) if one.is_unlisted and one.kind == "support"), None):
        yield lacks_jutsu(unknown, "free_action")
        return
    others = [who for who in trace.players if who != turn.actor]
    yield Fault(
        actor=second.player,
        at=second.declared,
        facts=[*first.facts, *second.facts],
        premises=[
            Premise(
                "they speak of a stack, which may have been taken in words that were not recognised",
                not any(one.claim("stack-spent") for one in turn.moves),
            ),
            Premise(f"it may have been the action of {clone.name}") if clone else None,
            *(entry_says_all(one, "be a free action", about=["action"]) for one in (second, first)),
        ],
        absences=[
            Absence(first.index, second.index, others, turn=first.index != second.index),
            Absence(turn.last_own.start if turn.last_own else 0, second.index, [second.player], ever=True),
            unseen_before(trace, first, rounds=4),
        ],
        move=second,
        message=f"{second.actor} took a second action, {second.name}, in one turn without a stack to spend.",
    )


RULE = Rule(
    "out-of-turn",
    check,
    topics=("turn", "stack"),
    yields_to=("forfeited-turn", "acted-while-stunned", "action-limit", "escape"),
)
