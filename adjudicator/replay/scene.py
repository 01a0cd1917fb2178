"""The state of the conversation while a bout is linked: who is in it, and what awaits an answer or a roll."""

from collections.abc import Iterator
from itertools import accumulate

from adjudicator.cast import Cast
from adjudicator.events import Event
from adjudicator.replay.boosts import Boosts, Running, boosts_of
from adjudicator.replay.moves import Move, Statement
from adjudicator.rulesets.model import Options
from adjudicator.sheets import Sheets

_LOOK_AHEAD = 13
_LONGEST_EXCHANGE = 12


class Scene:
    def __init__(self, events: list[Event], sheets: Sheets, cast: Cast, options: Options) -> None:
        self.events = events
        self.at = 0
        self.sheets = sheets
        self.cast = cast
        self.options = options
        self.movers = {event.who for event in events if event.declares}
        self.players = players = self.movers | {event.who for event in events if event.roll or event.dm}
        self._played = [event for event in events if event.who in players]
        self._played_up_to = list(accumulate(event.who in players for event in events))
        self.actions: list[Move] = []
        # The actions of whoever acted last, and of the one before, whose damage may still be to come.
        self.exchange: list[Move] = []
        self.previous: list[Move] = []
        self._exchanges: dict[Move, list[Move]] = {}
        self._supports: dict[str, dict[str, Move]] = {}
        self._boosts: dict[Move, Boosts] = {}
        self.fighters: dict[str, None] = {}
        # Each person's emotes that are tied to nothing yet.
        self.loose: dict[str, list[Event]] = {}
        # Emotes that never were: they may be a turn that could not be read.
        self.idle: list[Event] = []
        # Who seems to be stunned, and by what.
        self.held: dict[str, Move] = {}
        self.used: dict[str, set[str]] = {}
        self.statements: list[Statement] = []
        self.initiative_rolls: list[Event] = []
        self.unplaced: list[tuple[Event, str]] = []
        self.resumed = False
        # Why these may be separate fights rather than one.
        self.doubt: str | None = None
        # A DM's word on which action a roll belongs to, by message key.
        self.assigned: dict[str, str] = {}

    def begin(self, move: Move) -> Move:
        """Adds an action. Another actor, or a finished exchange, starts a new one."""
        current = self.exchange
        if current and (
            current[0].actor != move.actor
            or len(current) >= _LONGEST_EXCHANGE
            or (move.event is not current[-1].event and all(map(is_settled, current)))
        ):
            self.previous, self.exchange = current, []
            for who in [who for who in self.loose if who != move.actor]:
                self.release(who)
        self.join(move)
        self.fighters[move.actor] = None
        if move.kind != "stun-check":
            self.held.pop(move.actor, None)
        if not move.targets and move.kind == "attack":
            move.targets = self.people_in(move.event)
        return move

    def answer(self, action: Move, move: Move) -> Move:
        move.against = action
        action.answers.append(move)
        self.fighters[move.actor] = None
        return move

    def exchange_of(self, move: Move) -> list[Move]:
        """The actions that were declared together with this one, or in its place."""
        return self._exchanges.get(move, [move])

    def answers_of(self, action: Move | None, who: str) -> list[Move]:
        """This person's answers to an action and to those declared with it."""
        actions = self.exchange_of(action) if action else []
        return [answer for move in actions for answer in move.answers if answer.actor == who]

    def join(self, move: Move) -> None:
        """Adds an action to the exchange that is under way."""
        self.exchange.append(move)
        self.actions.append(move)
        self._exchanges[move] = self.exchange
        if move.kind == "support":
            self._supports.setdefault(move.actor, {})[move.name] = move

    def boosts(self, move: Move) -> Boosts:
        """A first guess at its bonuses, taking every recent buff to be running."""
        if move not in self._boosts:
            running = [Running(one, 0, None) for one in self._supports.get(move.actor, {}).values()]
            sheet = self.sheets.characters.get(move.actor)
            self._boosts[move] = boosts_of(move, sheet, running[-4:], 0, 0, self.options, None)
        return self._boosts[move]

    def release(self, who: str) -> None:
        self.idle += self.loose.pop(who, [])

    def people_in(self, event: Event) -> list[str]:
        """Others whom this message names, in order."""
        found = [name for word, _, _ in event.said.people for name in self.cast.called(word)]
        return [name for name in dict.fromkeys(found) if name != event.who]

    def others(self, who: str) -> list[str]:
        return [name for name in self.fighters if name != who]

    def ahead(self) -> Iterator[Event]:
        """What comes next from those who take part. An onlooker's talk says nothing of what a move was."""
        start = self._played_up_to[self.at]
        return iter(self._played[start : start + _LOOK_AHEAD])

    def d20s_ahead(self, who: str) -> list[Event]:
        """This person's coming d20s, before they emote again or the next turn begins."""
        found: list[Event] = []
        opposed = wounded = others_moved = passed = False
        for event in self.ahead():
            passed |= event.who != who and not event.said.said.isdisjoint(("stack", "skip"))
            if event.who == who:
                if event.is_d20:
                    found.append(event)
                    opposed = others_moved = False
                elif event.declares or (event.emoted and (found or passed)):
                    break
                wounded |= event.roll is not None and not event.is_d20 and bool(found)
            elif event.is_d20:
                if others_moved:
                    break
                opposed = bool(found)
            elif found and (event.declares or event.emoted):
                if event.declares and (not self.is_guard(event) or (wounded and opposed)):
                    break
                others_moved = opposed
        return found

    def is_guard(self, event: Event) -> bool:
        if "basic" in event.said.said and not event.said.has("counter") and "defend" not in event.said.said:
            return False
        jutsu = [
            self.sheets.jutsu[name]
            for named in event.tags
            for name in named.names
            if name in self.sheets.jutsu
        ]
        return (
            not jutsu
            or event.said.has("counter")
            or any("defensive" in one.categories or not one.categories for one in jutsu)
        )

    def threats(self, who: str) -> list[Move]:
        """Attacks that this person may still roll against."""
        return [
            move
            for move in self.exchange
            if move.kind == "attack"
            and move.actor != who
            and not move.withdrawn
            and self._may_answer(move, who)
        ]

    def _may_answer(self, attack: Move, who: str) -> bool:
        own = attack.answer_of(who)
        if own is not None:
            return not own.throws and not attack.damage
        thrown = [answer for answer in attack.answers if answer.throws]
        wide = attack.has_trait("area") or attack.event.said.has("area")
        if not thrown:
            return not attack.damage or (wide and who in self.fighters)
        if all(answer.kind == "cover" for answer in thrown):
            return (
                not attack.damage
                and thrown[-1].for_ally in (None, who)
                and self._may_have_failed(thrown[-1], who)
            )
        return (wide and not attack.repeat) or (who in attack.targets and len(attack.targets) > 1)

    def _may_have_failed(self, cover: Move, ally: str) -> bool:
        """By the totals, or else by the attacker's going on to roll damage."""
        if not cover.root.throws:
            return True
        attack, guard = cover.root.throws[-1], cover.throws[-1]
        if attack.complete and attack.total < guard.total:
            return False
        if guard.complete and attack.total > guard.total:
            return True
        later = next(
            (event for event in self.events[self.at : self.at + 8] if event.roll and event.who != ally), None
        )
        return (
            later is None
            or not later.is_d20
            or (attack.total > guard.total and not self.events[self.at].said.has("attack"))
        )

    def recent(self, who: str) -> list[Move]:
        """This person's moves in the last two exchanges, newest exchange first."""
        return [
            move
            for action in (*self.exchange, *self.previous)
            for move in (action, *action.answers)
            if move.actor == who and not move.withdrawn
        ]


def is_settled(move: Move) -> bool:
    if move.withdrawn or move.kind in ("support", "stack", "skip"):
        return True
    return bool(move.throws) and (
        bool(move.damage) or move.kind != "attack" or any(a.throws for a in move.answers)
    )
