"""A replayed fight: all that the rules and the grader see."""

from bisect import bisect_right
from collections import defaultdict
from functools import cached_property

from adjudicator.replay.allowances import Allowance
from adjudicator.replay.bonuses import Bonus
from adjudicator.replay.clashes import Clash
from adjudicator.replay.damage import Breakdown
from adjudicator.replay.effects import Effects
from adjudicator.replay.initiative import initiatives_of
from adjudicator.replay.moves import FactsByType, Move, moves_of
from adjudicator.replay.pools import Change, Pool
from adjudicator.replay.turns import Turn, Turns
from adjudicator.rosters.index import Sheets
from adjudicator.rulesets.model import Ruleset
from adjudicator.scoresheet import STRIKES, Ended, Gauge, Kind, Rolled, Said, Scoresheet, Stated

# In turns: how long after a stack its second action is looked for.
_STACK_REACH = 40


class Trace:
    def __init__(self, scoresheet: Scoresheet, sheets: Sheets, ruleset: Ruleset) -> None:
        self.scoresheet = scoresheet
        self.fighters = scoresheet.fighters
        self.dms = scoresheet.dms
        self.sheets = sheets
        self.ruleset = ruleset
        self.options = ruleset.options
        by_type = FactsByType(scoresheet)
        self.facts = by_type.of
        self.numbered = moves_of(by_type, sheets)
        self.moves = list(self.numbered.values())
        # What an edit has replaced comes before the move that replaced it.
        self.actions = [one for one in self.moves if not one.against]
        self.actions.sort(key=lambda one: (one.index, not one.void))
        self.of_kind: dict[Kind, list[Move]] = defaultdict(list)
        for move in self.moves:
            self.of_kind[move.kind].append(move)
        self.rolled_strikes = [one for one in self.moves if one.throws and one.kind in STRIKES]
        self.unlisted = [one for one in self.moves if one.is_unlisted]
        self.initiatives = initiatives_of(scoresheet)
        handled = {move.actor for move in self.moves if move.player != move.actor or move.player in self.dms}
        handled |= scoresheet.npcs
        # The fighters who are neither companions nor NPCs.
        self.players = [who for who in scoresheet.fighters if who not in handled and not sheets.owner(who)]
        self.order = Turns(self.options, self._opening_order(), scoresheet.dms)
        self.turns: list[Turn] = self.order.all
        self.effects = Effects(self.order)
        self.turn_of: dict[Move, Turn] = {}
        self.allowances: dict[Move, Allowance] = {}
        self.bonuses: dict[Move, list[Bonus]] = {}
        self.breakdowns: dict[Move, Breakdown] = {}
        self.clashes: dict[Move, list[Clash]] = {}
        # Whom each move landed on, and whether the log shows that it did.
        self.victims: dict[Move, dict[str, bool]] = {}
        self.foes: dict[str, set[str]] = {}
        self.pools: dict[tuple[str, Gauge], Pool] = {}
        self.wounds: dict[Move, list[Change]] = {}
        # After each action, in words, the effects on those who have any.
        self.conditions: dict[Move, dict[str, list[str]]] = {}

    def _opening_order(self) -> list[str]:
        """By initiative where everyone gave one, and otherwise as it comes to be played."""
        played = dict.fromkeys([move.player for move in self.actions] + self.players)
        known = [who for who in played if who in self.initiatives and who in self.players]
        for move in self.actions[: len(self.players)]:
            if move.player in self.players and move.player not in known:
                return []
        return sorted(known, key=lambda who: -self.initiatives[who].value)

    def turn_at(self, index: int) -> Turn | None:
        at = bisect_right(self.order.starts, index)
        return self.turns[at - 1] if at else None

    def turn_near(self, index: int) -> Turn:
        """What comes before the first turn counts with that."""
        return self.turns[(bisect_right(self.order.starts, index) or 1) - 1]

    def turn_spending(self, stack: Move) -> Turn | None:
        """The turn in which a stack bought a second action."""
        later = self.turns[self.turn_of[stack].number :][:_STACK_REACH]
        return next((turn for turn in later if turn.stack is stack and len(turn.actions()) > 1), None)

    @cached_property
    def all_clashes(self) -> list[Clash]:
        return [clash for move, own in self.clashes.items() for clash in own if clash.action is move]

    def was_beaten(self, move: Move) -> bool:
        """Whether it failed to win against some roll."""
        return any(clash.winner is not move for clash in self.clashes.get(move, ()))

    def was_countered(self, move: Move) -> bool:
        clashes = self.clashes.get(move, ())
        return any(one.answer.kind == "counter" and one.winner is one.answer is not move for one in clashes)

    def counted_off(self, move: Move) -> list[Change]:
        """Its wounds that their victims took off their HP to the point. Any great wound would leave 0."""
        return [
            one
            for one in self.wounds.get(move, ())
            for count in self.pools[one.who, "hp"].counts
            if count.likely == count.stated.value > 0 and one in count.changes
        ]

    def level(self, who: str) -> tuple[int | None, Stated | None]:
        """From the sheet, or else from their own word."""
        sheet = self.sheets.characters.get(who)
        if sheet and sheet.level is not None:
            return sheet.level, None
        said = self._levels.get(who)
        return (said.value if said else None), said

    @cached_property
    def _levels(self) -> dict[str, Stated]:
        return {one.about: one for one in self.facts(Stated) if one.what == "level"}

    @cached_property
    def stale(self) -> dict[str, tuple[Rolled, int]]:
        """Whose dice bag first printed another modifier than their sheet's, and the sheet's."""
        found: dict[str, tuple[Rolled, int]] = {}
        for move in self.moves:
            for throw in move.throws if move.sheet and move.actor == move.player else ():
                rolled = throw.rolled
                listed = None if rolled.modifier is None else move.listed_modifier(rolled.stat)
                if listed is not None and listed != rolled.modifier:
                    found.setdefault(move.actor, (rolled, listed))
        return found

    @cached_property
    def outdated(self) -> set[str]:
        """Those whose sheets cannot be gone by."""
        return {*self.stale, *(one.who for one in self.facts(Said) if one.act == "sheet-changed")}

    @cached_property
    def armour(self) -> dict[str, Move]:
        """The first jutsu that each used to reduce damage."""
        return {one.actor: one for one in reversed(self.moves) if one.jutsu and one.jutsu.dr}

    @cached_property
    def apologised(self) -> bool:
        return any(one.act in ("amends", "retracts") for one in self.facts(Said))

    @cached_property
    def leave(self) -> list[Said]:
        """Wherever something is allowed."""
        return [one for one in self.facts(Said) if one.act == "allows"]

    @cached_property
    def out_since(self) -> dict[str, Ended]:
        """Where each is first said to be knocked out or to give up."""
        ended = [one for one in reversed(self.facts(Ended)) if one.how in ("knock-out", "surrender")]
        return {one.about: one for one in ended if one.about}
