"""Everyone acts on their own turn, once unless they stacked, and only while standing."""

from adjudicator.events import Event
from adjudicator.faults import Fault, Found, Rule, tag_mark
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from parser.language.clauses import Zone

# In events: a few rounds.
_NEARBY = 60


def check(trace: Trace) -> Found:
    for turn in trace.turns:
        who, actions = turn.actor, [action[0] for action in turn.actions]
        if not actions or who in trace.scene.cast.dms:
            continue
        first = actions[0]
        if turn.knocked_out and not turn.knocked_out.said.has("yield"):
            yield Fault(
                actor=who,
                event=first.event,
                evidence=[turn.knocked_out],
                moves=[first],
                marks=tag_mark(first),
                silence="turn",
                sheet=turn.knocked_out.who != who,
                doubt=_standing(trace, turn.knocked_out, first),
                message=f"{who} acted after being knocked out.",
            )
        elif turn.passed_over and turn.previous and first.kind != "stack":
            yield Fault(
                actor=who,
                event=first.event,
                evidence=[turn.previous.moves[0].event],
                moves=[first],
                marks=tag_mark(first),
                silence="turn" if trace.opening.initiatives or turn.round > 2 else "history",
                order=True,
                doubt=turn.doubt
                or _companion(trace, first)
                or _may_have_passed(trace, turn.passed_over[0], first),
                message=f"{who} acted when it was {turn.passed_over[0]}'s turn.",
            )
        elif len(actions) > 1 and turn.stack is None:
            second = actions[1]
            if first.kind == "escape" or (_companion(trace, second) and second.event.said.has("summon")):
                continue
            yield Fault(
                actor=who,
                event=second.event,
                evidence=[first.event],
                moves=[second, first],
                order=True,
                jutsu=[move.use for move in (first, second) if move.jutsu and move.kind != "attack"],
                marks=[*tag_mark(first), *tag_mark(second)],
                silence="history",
                doubt=_companion(trace, second) or _doubt(trace, first, second),
                message=f"{who} took a second action, {second.name}, in one turn without a stack to spend.",
            )


def _standing(trace: Trace, knocked_out: Event, move: Move) -> str | None:
    for statement in trace.scene.statements:
        if (
            statement.about == move.actor
            and statement.unit == "hp"
            and statement.event.index > knocked_out.index
        ):
            return (
                f"{move.actor} gives their HP as {statement.sum.value}" if statement.sum.value > 0 else None
            )
    return None


def _may_have_passed(trace: Trace, who: str, move: Move) -> str | None:
    at = move.event.index
    if any(event.who == who and 0 < at - event.index < _NEARBY for event, _ in trace.scene.unplaced):
        return f"a roll of {who}'s could not be placed, so their turns may have been misread"
    number = trace.turn_of[move].number
    turns = trace.turns[max(number - len(trace.fighters) - 1, 0) : number]
    answers = [answer for turn in turns for action in turn.moves for answer in action.answers]
    if any(one.kind == "cover" and one.actor == who and not one.described for one in answers):
        return f"{who} defended for another, and may have given up this turn for it"
    theirs = [event for event in trace.between(at - _NEARBY, at) if event.who == who]
    before = [event for event in theirs if not event.roll]
    if not before and any(event.message.bot for event in theirs):
        return f"{who} rolls but never posts, and may be the account of one of the others"
    spoke = (
        bool(before)
        and not before[-1].declares
        and any(one.zone is Zone.SPEECH for one in before[-1].said.clauses)
    )
    if (
        spoke
        and len(trace.fighters) > 2
        and all(event.who != who for event in trace.between(at, at + _NEARBY))
    ):
        return f"{who} is not heard from again, and may have left the fight"
    return None


def _companion(trace: Trace, move: Move) -> str | None:
    for one in trace.effects.running.get(move.actor, ()):
        jutsu = one.move.jutsu
        summoned = jutsu.active == "clone" if jutsu else one.move.event.said.has("summon")
        if summoned and one.move.event.index < move.event.index and move.kind == "attack":
            return f"it may have been the action of {one.move.name}"
    return None


def _doubt(trace: Trace, first: Move, second: Move) -> str | None:
    turn = trace.turn_of[second]
    recent = trace.turns[max(turn.number - 13, 0) : turn.number]
    read = {move.event for one in recent for move in one.moves if move.kind == "stack" or one.stack}
    own = [
        event
        for event in trace.between(recent[0].start, trace.end_of(turn))
        if event.who == second.actor and event not in read
    ]
    spent = max(
        (one.start for one in recent if one.stack and one.actor == second.actor),
        default=-1,
    )
    if any(
        event.said.has("stack") or ("spend" in event.said.said and event.index >= turn.start)
        for event in own
        if event.index > spent and (event.index >= turn.start or spent < 0)
    ):
        return "they speak of a stack, which may have been taken in words that were not recognised"
    if turn.may_have_stacked:
        return f"an earlier turn of {second.actor}'s could not be read, and may have been a stack"
    for move in (second, first):
        if move.use and not move.described:
            return f"{move.name} may be a free action; its entry in the roster would settle it"
    return None


RULE = Rule(
    "out-of-turn",
    check,
    topics=("handover", "second"),
    yields_to=("forfeited-turn", "acted-while-stunned", "action-limit", "escape"),
)
