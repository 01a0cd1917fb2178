"""What makes a fault nobody's: putting it right, the others' agreement, or a DM's leave."""

from collections.abc import Iterator

from msgspec import Struct

from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Fault, Rule
from adjudicator.scoresheet import (
    Damage,
    Fact,
    Figure,
    Lasts,
    Mentioned,
    MoveFact,
    Paid,
    Said,
    Stated,
    Ticked,
    Topic,
    Total,
    Unread,
)

# In lines: how soon an answer follows its question, and an apology or a new figure the fault.
_ANSWER_REACH = 8
_AMEND_REACH = 4
_REQUESTS: frozenset[Topic] = frozenset(("stack", "swap", "hide", "free", "counter", "reroll", "fight"))


def end_of_turn(trace: Trace, fault: Fault) -> int:
    turn = trace.turn_at(fault.at.index)
    return turn.end if turn else trace.turns[0].end


def put_right(trace: Trace, rule: Rule, fault: Fault) -> Fact | None:
    """The fact that undoes the fault, if it comes before the next turn is under way."""
    until = end_of_turn(trace, fault) + 1
    withdrawn = fault.move.claim("withdrawn") if fault.move and rule.correctable else None
    next_word = [
        one for one in trace.facts(Said, fault.at.index + 1, fault.at.index + 2) if one.who == fault.actor
    ]
    retracted = (one for one in next_word if one.act == "retracts" and rule.correctable)
    corrected = fault.corrected
    if corrected and corrected.index == fault.at.index and not _says_oops(trace, corrected):
        corrected = None
    return next((fact for fact in (corrected, withdrawn, *retracted) if fact and fact.index <= until), None)


def _says_oops(trace: Trace, fact: Fact) -> bool:
    return any(one.act in ("amends", "retracts") for one in trace.facts(Said, fact.index, fact.index))


def second_thoughts(trace: Trace, rule: Rule, fault: Fault) -> Iterator[str]:
    """Signs that its maker did not mean it, or took it back in words that were not understood."""
    at, until = fault.at.index, max(end_of_turn(trace, fault), fault.at.index + 2)
    for said in trace.facts(Mentioned, at, min(at + _AMEND_REACH * 2, until + _AMEND_REACH)):
        quoted = said.index == at and not said.values - {fault.legal}
        given = said.who == fault.actor and fault.legal in said.values
        if given and not (quoted or _is_part(fault, said) or _is_about_another(trace, fault, said)):
            yield f"{said.who} also gives the legal {fault.legal} on line {said.place.line}"
    if fault.corrected and fault.corrected.index == at:
        yield f"line {fault.at.place.line} also gives a number that is legal"
    for other in _loose_numbers(trace, fault.at) if isinstance(fault.at, Figure | Stated) else ():
        yield f"another number of {other.who}'s on line {other.place.line} may put it right"
    for one in trace.facts(Said, at + 1, until) if rule.correctable else ():
        if one.who == fault.actor and one.act in ("amends", "retracts"):
            yield f"{one.who} may have put it right on line {one.place.line}"


def _loose_numbers(trace: Trace, at: Fact) -> list[Fact]:
    """Their numbers straight afterwards that were not understood, or where this is bare too, "
    "only guessed at."""
    loose: list[Fact] = [
        one for one in trace.facts(Unread, at.index + at.hard, at.index + 2) if one.what == "number"
    ]
    if not at.hard:
        loose += [one for one in trace.facts(Damage, at.index + 1, at.index + 1) if not one.hard]
    return [one for one in loose if one.who == at.who]


def _is_about_another(trace: Trace, fault: Fault, said: Mentioned) -> bool:
    """Whether the legal value is there only as the total of another roll, or surely as something else."""
    own = fault.at.move if isinstance(fault.at, MoveFact) else None
    others: list[Figure] = [one for one in trace.facts(Total, said.index, said.index) if one.move != own]
    kinds: set[type[Figure]] = {Paid, Lasts, Ticked}
    for kind in kinds - {type(fault.at)}:
        others += [one for one in trace.facts(kind, said.index, said.index) if one.hard and one.move != own]
    others += [one for one in trace.facts(Ticked, said.index, said.index) if isinstance(fault.at, Lasts)]
    return any(one.value == fault.legal for one in others)


def _is_part(fault: Fault, said: Mentioned) -> bool:
    """Whether the legal value is there only as the roll or a part that the faulty sum is made of."""
    facts = [fact for fact in (fault.at, *fault.facts) if fact]
    parts = {getattr(fact, name, None) for fact in facts for name in ("value", "before_crit", "out_of")}
    parts |= {share.value for fact in facts for share in getattr(fact, "shares", ())}
    return said.index == fault.at.index and fault.legal in parts


class Agreement(Struct):
    given: list[Said] = []
    refused: list[Said] = []
    # Those who said something that may or may not be an answer, and those who said nothing.
    unclear: list[str] = []
    silent: list[str] = []


def agreement(trace: Trace, rule: Rule, fault: Fault, start: int, end: int) -> Agreement:
    found = Agreement()
    talk = trace.facts(Said, start, end)
    dms = [one.who for one in talk if one.who in trace.scoresheet.dms and "stack" in rule.topics]
    for who in dict.fromkeys((*_present(trace, fault), *dms)):
        answers = [one for one in talk if one.who == who and _answers(rule, one)] or _standing(
            trace, rule, who
        )
        hard = [one for one in answers if one.hard]
        if answers and (hard or answers)[-1].act != "refuses":
            found.given.append((hard or answers)[-1])
        elif hard:
            found.refused.append(hard[-1])
        elif _may_have_answered(trace, rule, who, start, end):
            found.unclear.append(who)
        elif who not in dms:
            found.silent.append(who)
    return found


def _present(trace: Trace, fault: Fault) -> list[str]:
    turn = trace.turn_at(fault.at.index) or trace.turns[0]
    reach = len(trace.players) + 2
    near = trace.turns[max(turn.number - reach, 0) : turn.number + reach * (turn.round == 1)]
    active = {one.player for each in near for move in each.moves for one in (move, *move.answers)}
    active |= set(trace.initiatives) if turn.round == 1 else set()
    others = [
        who for who in trace.players if who != fault.actor and trace.pools[who, "hp"].at(turn.start) != 0
    ]
    return [who for who in others if who in active] or others


def _answers(rule: Rule, said: Said) -> bool:
    on_topic = not said.topics.isdisjoint(rule.topics) or said.topics.isdisjoint(_REQUESTS)
    return on_topic and said.act in ("agrees", "refuses", "allows")


def _standing(trace: Trace, rule: Rule, who: str) -> list[Said]:
    """What they agreed to, or put forward themselves, for the whole of this fight."""
    talk = trace.facts(Said, end=trace.turns[0].start - 1)
    return [
        one
        for one in talk
        if one.who == who and not one.topics.isdisjoint(rule.topics) and one.act not in ("amends", "retracts")
    ]


def _may_have_answered(trace: Trace, rule: Rule, who: str, start: int, end: int) -> bool:
    unread = [one for one in trace.facts(Unread, start - 2, end) if one.what in ("remark", "tell")]
    spoke = any(
        one.who in trace.players if one.what == "tell" else one.who == who and one.index > start
        for one in unread
    )
    opening = trace.facts(Said, end=trace.turns[0].start - 1)
    raised = any(
        not one.topics.isdisjoint(rule.topics)
        for one in opening
        if one.act not in ("asks", "agrees") or one.who == who or one.index < start
    )
    talk = trace.facts(Said, start + 1, end)
    asked = next((one.index for one in talk if not one.topics.isdisjoint(rule.topics)), end)
    yes = [one.who for one in talk if one.act == "agrees" and one.index >= asked]
    yes += [one.who for one in trace.facts(Said, end, end + 2) if one.act == "agrees" and _answers(rule, one)]
    # A player may emote as their character and talk under an account that no roster ties to it.
    masked = trace.scoresheet.accounts and any(
        name not in trace.sheets.characters and name not in trace.players for name in yes
    )
    spoke |= any(one.who == who and asked <= one.index < end for one in talk)
    return spoke or raised or masked or who in yes or who in trace.scoresheet.unheard


def permission(trace: Trace, rule: Rule, fault: Fault) -> Said | None:
    """Where a DM allows this: in its turn, just before, or for the whole fight."""
    if not trace.scoresheet.dms:
        return None
    turn = trace.turn_at(fault.at.index) or trace.turns[0]
    since = min((turn.previous or turn).start, fault.at.index) - _AMEND_REACH * (turn.previous is None)
    just_before = min(fault.at.index, fault.move.index if fault.move else fault.at.index) - _AMEND_REACH
    for said in trace.facts(Said, end=end_of_turn(trace, fault) + 2):
        if said.act != "allows" or (said.about and fault.actor not in said.about and said.index < turn.start):
            continue
        on_topic = not said.topics.isdisjoint(rule.topics)
        asked = any(
            one.who == fault.actor and one.act == "asks"
            for one in trace.facts(Said, said.index - 3, said.index)
        )
        if not (said.hard or asked):
            continue
        addressed = fault.actor in said.about and said.hard and said.index >= turn.start
        general = said.topics.isdisjoint(_REQUESTS) and (asked or said.index >= just_before)
        if (on_topic and said.hard) or addressed or (said.index >= since and (on_topic or general)):
            return said
    return None


def unclear_ruling(trace: Trace, rule: Rule, fault: Fault) -> Said | Unread | None:
    """A DM's word to the player or on the matter, which was not understood and may have allowed it."""
    first = min(fault.at.index, fault.move.index if fault.move else fault.at.index)
    refusals = {
        one.index
        for one in trace.facts(Said, first - _AMEND_REACH, fault.at.index + _ANSWER_REACH)
        if one.act == "refuses"
    }
    since = first - _AMEND_REACH
    words: list[Said | Unread] = [
        one for one in trace.facts(Said, since, fault.at.index) if one.act == "allows"
    ]
    # Before the first turn, a DM who speaks of turns is calling for initiative.
    words += [
        one
        for one in trace.facts(Unread, since, fault.at.index - 1)
        if one.what == "remark" and (one.topics != {"turn"} or one.index > trace.turns[0].start)
    ]
    for one in words:
        if one.who in trace.scoresheet.dms and one.index not in refusals:
            asked = any(
                said.who == fault.actor and said.act == "asks"
                for said in trace.facts(Said, one.index - 3, one.index)
            )
            # A line that names several people calls the order of play.
            if asked or one.about == (fault.actor,) or not one.topics.isdisjoint(rule.topics):
                return one
    return None
