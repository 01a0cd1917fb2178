"""What the reader knows while it walks through one fight."""

from collections import deque
from collections.abc import Iterable
from typing import Literal, TypeVar

from adjudicator.reader.drafts import Draft, categories
from adjudicator.reader.lines.line import Line
from adjudicator.reader.people.speakers import Cast
from adjudicator.rulesets.model import Options
from adjudicator.scoresheet import (
    Basis,
    Claim,
    Claimed,
    Fact,
    Gauge,
    Kind,
    Place,
    Said,
    Unread,
)

T = TypeVar("T")
# In lines.
_LOOK_AHEAD = 14
# How many of their moves before the latest are remembered for each player.
_OWN_MOVES = 23
# No table gives more to one action. Without an end, every later move would be weighed against them all.
_MOST_ANSWERS = 60


def origin(
    line: Line, sure: bool, span: tuple[int, int] = (0, 0)
) -> tuple[Place, tuple[int, int], str, Basis]:
    """The fields that every fact starts with."""
    return line.place, span, line.who, "stated" if sure else "inferred"


def first(items: Iterable[T]) -> T | None:
    for item in items:
        return item
    return None


def last(items: Iterable[T]) -> T | None:
    found = [*items]
    return found[-1] if found else None


class Scene:
    def __init__(self, lines: list[Line], cast: Cast, options: Options, assigned: dict[str, str]) -> None:
        self.lines = lines
        self.cast = cast
        self.sheets = cast.names.sheets
        self.options = options
        # By a roll's message key, the message of the action that a DM gave it to.
        self.assigned = assigned
        self.at = 0
        self.facts: list[Fact] = []
        self.drafts: list[Draft] = []
        # The actions that are being answered now, and those before them.
        self.exchange: list[Draft] = []
        self.earlier: list[Draft] = []
        # The moves of this exchange, answers included, and those of both. None is void.
        self.moves: list[Draft] = []
        self.recent: list[Draft] = []
        # Somebody has done more than prepare.
        self.has_started = False
        self.fighters: dict[str, None] = {}
        self.present = {line.who for line in lines}.union(cast.mute)
        self.rollers = {line.who for line in lines if line.is_d20}
        # Who types and rolls for each companion and NPC.
        self.handlers: dict[str, str] = {}
        # The NPCs that are only spoken about, each with the words of its name.
        self.npcs: dict[str, set[str]] = {}
        # Those who roll under their own names, and whose numbers a DM gives.
        self.voiced: set[str] = set()
        # Each player's latest emote that is no move yet, and their latest moves.
        self.idle: dict[str, Line] = {}
        self.own: dict[str, list[Draft]] = {}
        # Who may be stunned, and by what.
        self.held: dict[str, Draft] = {}
        self.stuns: list[Draft] = []
        # The least and the most that each fighter's HP and CP are thought to be.
        self.gauges: dict[tuple[str, Gauge], tuple[int, int]] = {}
        # The index of the line that last gave each fighter's HP, and of the last that gave a tick.
        self.counted: dict[str, int] = {}
        self.last_tick = -1
        self.initiatives: dict[str, int] = {}
        self.talk: deque[Said] = deque(maxlen=6)

    def player(self, actor: str) -> str:
        return self.handlers.get(actor) or self.sheets.owners.get(actor, actor)

    def add(self, line: Line, actor: str, kind: Kind, sure: bool, against: Draft | None = None) -> Draft:
        player = self.player(actor)
        draft = Draft(len(self.drafts), line, actor, player, kind, sure, against=against)
        if line.emoted:
            draft.emotes.append(line)
        self.drafts.append(draft)
        self.fighters[actor] = None
        self.has_started |= kind != "support"
        self.own[player] = [*self.own.get(player, [])[-_OWN_MOVES:], draft]
        if against:
            against.answers.append(draft)
            self.list_moves()
        elif self._goes_on(draft):
            self.exchange = [*self.exchange[-7:], draft]
            self.list_moves()
        else:
            self.earlier, self.exchange = self.exchange, [draft]
            self.recent, self.moves = [*self.moves, draft], [draft]
        return draft

    def withdraw(self, draft: Draft) -> None:
        draft.void = True
        self.list_moves()

    def list_moves(self) -> None:
        self.moves = _moves_in(self.exchange)
        self.recent = _moves_in(self.earlier) + self.moves

    def _goes_on(self, draft: Draft) -> bool:
        """An exchange stays open through its player's further moves, until an attack in it is answered."""
        if not self.exchange:
            return True
        if self.exchange[0].player != draft.player:
            return draft.kind == "support" and self.threat_to(draft.actor) is not None
        return not any(one.is_met for one in self.exchange)

    def claim(self, draft: Draft, line: Line, claim: Claim, sure: bool = True) -> None:
        draft.claims |= {(line.who, claim), (None, claim)}
        self.facts.append(Claimed(*origin(line, sure), move=draft.number, claim=claim))

    def leave_unread(self, line: Line, what: Literal["roll", "accident", "emote", "number"]) -> None:
        self.facts.append(Unread(*origin(line, False), what=what))

    def current(self, player: str, *, earlier: bool = False) -> list[Draft]:
        """Their moves in this exchange, and if asked in the one before."""
        return [one for one in (self.recent if earlier else self.moves) if one.player == player]

    def threat_to(self, actor: str, kind: Kind = "attack") -> Draft | None:
        """The action that this fighter could still answer."""
        for action in self.exchange:
            theirs = action.kind == kind and not action.void and action.player != self.player(actor)
            if theirs and len(action.answers) < _MOST_ANSWERS and self._is_open_to(action, actor):
                return action
        return None

    def _is_open_to(self, action: Draft, actor: str) -> bool:
        if not action.answers:
            return not self.has_counted(actor, action)
        own = action.answer_of(actor)
        if (own and own.throws) or self.has_counted(actor, action) or _is_covered(action):
            return False
        taken = any(one.throws and one.kind != "cover" for one in action.answers)
        return bool(own) or not taken or action.kind != "attack" or actor in action.targets or action.is_area

    def has_counted(self, who: str, strike: Draft) -> bool:
        """Whether they have given their HP since its damage was rolled."""
        return bool(strike.dice) and self.counted.get(who, -1) > strike.dice[-1].index

    def waiting(self, player: str) -> list[Draft]:
        """Their moves in this exchange that have yet to be rolled for."""
        return [one for one in self.moves if one.player == player and one.awaits_roll]

    def has_rolled(self, player: str | None = None) -> bool:
        """Whether they, or else anybody, has rolled in this exchange."""
        return any(one.throws and player in (None, one.player) for one in self.moves)

    def has_moved_on(self, draft: Draft) -> bool:
        """Whether its player has since begun an action of their own, which a number may as well be for."""
        player, since = draft.player, (draft.throws[-1].line if draft.throws else draft.line).index
        for one in self.exchange:
            if one.player == player and one.line.index > since:
                return True
        return player in self.idle and self.idle[player].index > since and self.rolls_next(player) is not None

    def only_explains(self, line: Line, told: bool) -> bool:
        """A figure that was told before, and is given anew in reply to another's talk, is no new claim."""
        before = self.lines[max(self.at - 1, 0)]
        return told and before.who != line.who and not (before.roll or before.emoted)

    def has_used(self, player: str, name: str) -> bool:
        return any(one.name == name for one in self.own.get(player, ()))

    def attacks(self) -> list[Draft]:
        return [one for one in self.exchange if one.kind == "attack" and not one.void]

    def is_aimed_at(self, action: Draft, actor: str) -> bool:
        if not action.targets or actor in action.targets:
            return True
        return action.is_area or self.rollers - {action.player} == {actor}

    def people_in(self, line: Line) -> list[str]:
        people: list[str] = []
        for word, _, _ in line.said.people:
            for name in self.cast.called(word):
                if name != line.who and name in self.present and name not in people:
                    people.append(name)
        return people

    def ahead(self) -> list[Line]:
        return self.lines[self.at + 1 : self.at + 1 + _LOOK_AHEAD]

    def d20s_ahead(self, player: str) -> int:
        """How many d20s this player rolls before play moves on."""
        count, rolled = 0, False
        for line in self.ahead():
            own = line.who == player
            if count and "tie" in line.says:
                break
            if own and line.is_d20:
                count += 1
            elif (line.declares and line.emoted and (own or self.takes_over(line, rolled))) or (
                own and count and (line.emoted or line.roll)
            ):
                break
            rolled |= line.is_d20
        return count

    def has_spare_d20(self, player: str) -> bool:
        """Whether they go on to roll more d20s than they owe."""
        return self.d20s_ahead(player) > len(self.waiting(player))

    def rolls_next(self, player: str) -> Line | None:
        """Their next d20, unless they emote again first."""
        own = (one for one in self.ahead() if one.who == player)
        line = first(one for one in own if one.is_d20 or (one.emoted and not one.said.carries_on))
        return line if line and line.is_d20 and not line.rolls_skill and self.d20s_ahead(player) else None

    def is_opposed(self, line: Line) -> bool:
        """Whether somebody else's d20 comes next to this one, with nothing declared for it."""
        for later in self.ahead():
            if later.index <= line.index:
                continue
            if later.who == line.who and "hit" in later.says:
                return False
            if later.roll and not later.accident:
                return later.is_d20 and later.who != line.who
            declares = later.declares and (later.emoted or later.who != line.who)
            if declares and "defend" not in later.shows and self.takes_over(later, rolled=True):
                return False
        return False

    def takes_over(self, line: Line, rolled: bool) -> bool:
        """Whether another's declaration is a turn of their own, and no answer."""
        listed = [self.sheets.jutsu.get(tag.names[0]) for tag in line.tags if tag.names]
        kinds = {kind for jutsu in listed for kind in categories(jutsu)}
        if "counter" in line.says or line.shows_any("cover", "stop") or "defensive" in kinds:
            return False
        waiting = any(one.kind in ("attack", "escape") and one.awaits_roll for one in self.exchange)
        return (not line.tags or "offensive" in kinds) and (rolled or not waiting)


def _is_covered(attack: Draft) -> bool:
    """Whether an ally's cover has stopped it."""
    covers = [one.throws[-1].total for one in attack.answers if one.kind == "cover" and one.throws]
    return bool(covers and attack.throws) and max(covers) > attack.throws[-1].total and not attack.is_area


def _moves_in(actions: list[Draft]) -> list[Draft]:
    return [one for action in actions for one in (action, *action.answers[-8:]) if not one.void]
