"""Where a channel may be cut so that the parts, judged apart, give the findings of the whole."""

from collections.abc import Sequence

from msgspec.structs import replace

from adjudicator.report import Ending, Fight, Step
from parser.messages import Message

# A stretch up to this long is cheap to judge, and is left whole.
COMFORTABLE = 200
# Trying a cut costs a second judging, so past that it is tried only after every so many messages.
TRY_EVERY = 20
# Past this, it is cut even through a fight.
LONGEST = 2000
# Messages kept before a fight (consent, initiative, who is who) and after it (second thoughts).
LEAD = 100
TAIL = 30
# What follows a fight shows how it ended, so a stretch is judged with this many of the next one's messages.
LOOK_AHEAD = 60
# An unfinished fight is abandoned after this many messages, or this long, without it.
ABANDONED_MESSAGES = 400
ABANDONED_SECONDS = 24 * 3600
# So is one whose own fighters have sent this many without a clear move, a wound or a finding.
IDLE_MESSAGES = 160


def clean_cuts(messages: Sequence[Message], fights: Sequence[Fight], *, more_to_come: bool) -> list[int]:
    """The lines at which a new stretch can begin."""
    if not messages:
        return []
    first, end = messages[0].line, messages[-1].line + 1
    ordered = sorted(map(_as_played, fights), key=lambda fight: fight.first_line)
    cuts = []
    free_from = first
    for index, fight in enumerate(ordered):
        if fight.first_line - free_from >= LEAD + TAIL:
            cuts.append(fight.first_line - LEAD)
        elif index and fight.first_line >= free_from:
            cuts.append(_longest_pause(messages, free_from, fight.first_line))
        if more_to_come and not _is_over(fight, ordered[index + 1 :], messages):
            return cuts
        free_from = max(free_from, fight.last_line + 1)
    if more_to_come and end - free_from >= LEAD + TAIL:
        cuts.append(end - LEAD)
    return cuts


def forced_cut(messages: Sequence[Message], fights: Sequence[Fight]) -> int:
    """The line that parts the fewest fights, for when they overlap without end."""
    lines = range(messages[len(messages) // 4].line, messages[-LEAD].line)
    return min(lines, key=lambda line: sum(_spans(fight, line) for fight in fights))


def holds(cut: int, fights: Sequence[Fight]) -> bool:
    """Whether a cut made earlier is still good, now that more is known of the messages around it."""
    fights = [*map(_as_played, fights)]
    if any(_spans(fight, cut) for fight in fights):
        return False
    follows_a_fight = any(cut - LEAD - TAIL <= fight.last_line < cut for fight in fights)
    return follows_a_fight or not any(cut <= fight.first_line < cut + TAIL for fight in fights)


def _as_played(fight: Fight) -> Fight:
    """Idle dice from its fighters would otherwise keep a fight open, and its stretch growing, for ever."""
    flagged = {finding.line for finding in fight.findings}
    last = next((step.line for step in reversed(fight.trace) if _is_play(step, flagged)), fight.first_line)
    if sum(quote.line > last for quote in fight.transcript) < IDLE_MESSAGES:
        return fight
    return replace(fight, last_line=last + TAIL, ending=Ending("stopped"))


def _is_play(step: Step, flagged: set[int]) -> bool:
    """Dice alone are not, nor is an emote that is only guessed to be a move and comes to nothing."""
    is_emoted = all(roll.line != step.line for roll in step.rolls)
    counts = step.sure or step.damage is not None or not flagged.isdisjoint(step.lines)
    return bool(step.jutsu) or (is_emoted and counts)


def _spans(fight: Fight, line: int) -> bool:
    return fight.first_line < line <= fight.last_line


def _is_over(fight: Fight, later: Sequence[Fight], messages: Sequence[Message]) -> bool:
    if fight.ending.kind != "unfinished" or messages[-1].line - fight.last_line >= ABANDONED_MESSAGES:
        return True
    last = messages[fight.last_line - messages[0].line]
    if (messages[-1].time or 0) - (last.time or 0) >= ABANDONED_SECONDS:
        return True
    names = {combatant.name for combatant in fight.combatants}
    return any(
        other.first_line > fight.last_line and combatant.name in names
        for other in later
        for combatant in other.combatants
    )


def _longest_pause(messages: Sequence[Message], first: int, last: int) -> int:
    def pause_before(line: int) -> float:
        index = line - messages[0].line
        return (messages[index].time or 0) - (messages[index - 1].time or 0)

    return max(range(first, last + 1), key=pause_before)
