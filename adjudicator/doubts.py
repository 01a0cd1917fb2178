"""Reasons why the log may not prove a fault. Any one of them makes it a review."""

from collections.abc import Iterator

from adjudicator.faults import Fault
from adjudicator.replay.bonuses import stale_sheets
from adjudicator.replay.moves import Move
from adjudicator.replay.rolling import ACCIDENT
from adjudicator.replay.trace import Trace

# Fewer out-of-character messages than this from the rest say nothing about who is missing.
_ENOUGH_TALK = 4


def _is_shaky(move: Move, fault: Fault) -> bool:
    if move in fault.moves or move.event.index >= fault.event.index or move.withdrawn:
        return False
    unanswered = move.kind == "attack" and move.use is None and not move.basic and not move.answers
    return unanswered or move.doubt is not None


class Doubts:
    def __init__(self, trace: Trace, faults: list[Fault]) -> None:
        self.contested = {
            fault.event: fault.actor for fault in faults if fault.arithmetic and not fault.harmless
        }
        self.trace = trace
        fighters = trace.scene.fighters
        events = [event for event in trace.scene.events if event.who in fighters]
        self.levelled = {event.who for event in events if "levelled" in event.said.said}
        party = sum(event.message.channel == "party" for event in events)
        heard = {
            event.who for event in events if event.out_of_character or (event.said.sums and not event.emoted)
        }
        self.unheard = [who for who in fighters if who not in heard] if party >= _ENOUGH_TALK else []
        # A bot names the account that rolled, which may be a fighter's under another name.
        self.unplaced = {
            event
            for event, why in trace.scene.unplaced
            if (event.is_d20 or event.roll is None) and why != ACCIDENT
            if event.who in fighters or (event.message.bot and not trace.sheet(event.who))
        }

    def about(self, fault: Fault) -> Iterator[str]:
        if fault.doubt:
            yield fault.doubt
        yield from (move.doubt for move in fault.moves if move.doubt)
        for event in fault.relies_on:
            if self.contested.get(event, fault.actor) != fault.actor:
                yield f"it rests on a number of {self.contested[event]}'s that is itself in question"
        if fault.sheet:
            yield from self._sheet(fault.actor)
        for use in fault.jutsu:
            if use and not use.sure:
                yield f'"{use.named.text}" may not mean {use.name}'

            elif use and use.jutsu and use.jutsu.unread:
                yield f"part of the effect of {use.name} was not understood, and may be an exception"
        if fault.silence:
            yield from self._silence(fault)
        if self.trace.scene.doubt and ((fault.order and fault.silence) or fault.window):
            yield self.trace.scene.doubt
        if fault.order:
            turn = self.trace.turn_at(fault.event)
            since = (turn.previous or turn).start if turn else 0
            if not self.unplaced.isdisjoint(self.trace.between(since, fault.event.index)):
                yield "a roll just before this could not be placed, so the replay may have lost the thread"
            recent = (
                self.trace.turns[max(turn.number - len(self.trace.fighters), 0) : turn.number] if turn else []
            )
            if any(_is_shaky(move, fault) for one in recent for move in one.moves):
                yield "a turn just before this was hard to read, so the replay may have lost the thread"

    def _sheet(self, who: str) -> Iterator[str]:
        sheet = self.trace.sheet(who)

        if sheet and (who in stale_sheets(self.trace) or who in self.levelled):
            yield f"it rests on {who}'s sheet, which seems to be out of date"

    def _silence(self, fault: Fault) -> Iterator[str]:
        trace = self.trace
        turn = trace.turn_at(fault.event)
        if fault.silence == "history" and not trace.opening.seen:
            yield "the log does not show the start of the fight, and something before it may explain this"
        since = min([turn.start if turn else 0, *(fault.window or ())[:1]]) - 2
        until = fault.window[1] if fault.window else fault.event.index
        for event in trace.between(since, until):
            if event.message.channel == "tell" and (event.who in trace.scene.fighters or event.dm):
                yield f"{event.who} sent a Tell in this turn, which may have settled it"
                break
        for who in self.unheard:
            if who == fault.actor or fault.window or fault.order:
                yield f"none of {who}'s out-of-character talk is in the log"
