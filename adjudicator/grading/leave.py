"""Whether the other players agreed to a fault, or a DM allowed it."""

from adjudicator.grading.doubts import Graded
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Fault, Rule
from adjudicator.rules.kit.matters import Matter
from adjudicator.scoresheet import Said, Topic, Unread

# In lines: how soon a move follows the ruling that allows it.
_RULING_REACH = 4
_REQUESTS: frozenset[Topic] = frozenset(("stack", "swap", "hide", "free", "counter", "reroll", "fight"))


def is_on_topic(rule: Rule, talk: Said | Unread) -> bool:
    return not talk.topics.isdisjoint(rule.topics)


def agreed(trace: Trace, graded: Graded) -> str | None:
    """The excuse, if everyone else said yes. Otherwise it notes who did not, or who may have."""
    rule, fault, window = graded.rule, graded.fault, graded.fault.agreeable
    if not window:
        return None
    talk, present = trace.facts(Said, *window), _present(trace, fault)
    dms = [one.who for one in talk if one.who in trace.dms and "stack" in rule.topics]
    answers = {who: _answer_of(trace, rule, who, talk) for who in (*present, *dms)}
    graded.evidence += filter(None, answers.values())
    unclear = [who for who in answers if not answers[who] and _may_have_agreed(trace, rule, who, *window)]
    if refusal := next((one for one in answers.values() if one and one.act == "refuses"), None):
        graded.refused, graded.remark = True, f" {refusal.who} said no."
    elif silent := [who for who in present if not (answers[who] or who in unclear)]:
        graded.remark = f" {' and '.join(silent)} did not agree to it."
    elif any(answers.values()) and not unclear:
        return "Everyone else agreed to it."
    else:
        who = next(iter(unclear), "the DM")
        words = f"{who} may have agreed, in a Tell or in words that were not understood"
        graded.doubt("talk", words, Matter("agreed", who))
    return None


def _present(trace: Trace, fault: Fault) -> list[str]:
    """The other players, less those who are down or have been gone for over a round."""
    turn = trace.turn_near(fault.at.index)
    near = trace.turns[max(turn.number - len(trace.players) - 2, 0) : turn.number]
    active = {move.player for each in near for move in each.moves_and_answers()}
    others = (who for who in trace.players if who != fault.actor and (who in active or turn.round == 1))
    return [who for who in others if trace.pools[who, "hp"].at(turn.start) != 0]


def _answer_of(trace: Trace, rule: Rule, who: str, talk: list[Said]) -> Said | None:
    """Their last clear answer, or else what they agreed to or put forward for the whole of this fight."""
    answers = [one for one in talk if one.who == who and _is_answer(rule, one)]
    answers = answers or [one for one in _terms(trace, rule) if one.who == who]
    last = max(reversed(answers), key=lambda one: one.hard, default=None)
    return last if last and (last.hard or last.act != "refuses") else None


def _is_answer(rule: Rule, said: Said) -> bool:
    bears = is_on_topic(rule, said) or said.topics.isdisjoint(_REQUESTS)
    return bears and said.act in ("agrees", "refuses", "allows")


def _terms(trace: Trace, rule: Rule) -> list[Said]:
    """What was said on the matter before the first turn."""
    return [one for one in trace.facts(Said, end=trace.turns[0].start - 1) if is_on_topic(rule, one)]


def _may_be_unheard(trace: Trace, who: str, start: int, end: int) -> bool:
    """Whether their answer may be in a Tell, in a remark that was not understood, or not in the log."""
    told = any(one.what == "tell" for one in trace.facts(Unread, start - 2, end))
    spoke = any(one.what == "remark" and one.who == who for one in trace.facts(Unread, start + 1, end))
    return told or spoke or who in trace.scoresheet.unheard


def _may_have_agreed(trace: Trace, rule: Rule, who: str, start: int, end: int) -> bool:
    """Whether the matter came up before the fight, or they spoke once it had been raised."""
    earlier = any(one.index < start or one.act not in ("asks", "agrees") for one in _terms(trace, rule))
    if earlier or _may_be_unheard(trace, who, start, end):
        return True
    talk = trace.facts(Said, start + 1, end)
    raised = next((one.index for one in talk if is_on_topic(rule, one)), end)
    replies = [one for one in talk if one.index >= raised]
    if any(one.who == who for one in replies):
        return True
    replies += trace.facts(Said, end, end + 2)
    agreeing = {one.who for one in replies if one.act == "agrees"}
    # A player may emote as their character and talk under an account that no roster ties to it.
    return who in agreeing or (trace.scoresheet.accounts and not agreeing <= {*trace.players})


def allowed(trace: Trace, graded: Graded) -> str | None:
    """The excuse, if a DM allows this: in its turn, just before, or for the whole fight."""
    for said in trace.leave:
        if _allows(trace, graded.rule, graded.fault, said):
            graded.evidence.append(said)
            if said.who not in trace.dms:
                graded.doubt("talk", f"{said.who} allowed it, and may be a DM")
            elif graded.rule.waivable:
                return f"{said.who} allowed it."
            else:
                words = f"{said.who} allowed it, but the rulebook lets nobody waive this cap"
                graded.doubt("talk", words, Matter("cap-waived", said.who))
            break
    return None


def _allows(trace: Trace, rule: Rule, fault: Fault, said: Said) -> bool:
    turn, asked = trace.turn_near(fault.at.index), _was_asked(trace, fault, said)
    addressed, earlier = fault.actor in said.about, said.index < turn.start
    if said.index > turn.end + 2 or (said.about and not addressed and earlier) or not (said.hard or asked):
        return False
    if said.hard and (is_on_topic(rule, said) or (addressed and not earlier)):
        return True
    since = turn.previous.start if turn.previous else min(turn.start, fault.at.index) - _RULING_REACH
    general = said.topics.isdisjoint(_REQUESTS) and (asked or said.index >= _just_before(fault))
    general |= asked and _just_before(fault) <= said.index < fault.at.index
    return said.index >= since and (is_on_topic(rule, said) or general)


def _just_before(fault: Fault) -> int:
    return min(fault.at.index, (fault.move or fault.at).index) - _RULING_REACH


def _was_asked(trace: Trace, fault: Fault, ruling: Said | Unread) -> bool:
    talk = trace.facts(Said, ruling.index - 3, ruling.index)
    return any(one.who == fault.actor and one.act == "asks" for one in talk)


def unclear_ruling(trace: Trace, rule: Rule, fault: Fault) -> Said | Unread | None:
    """A DM's word to the player or on the matter, which was not understood and may have allowed it."""
    for one in (one for one in _unclear_words(trace, rule, fault) if one.who in trace.dms):
        # A line that names several people calls the order of play.
        if one.about == (fault.actor,) or is_on_topic(rule, one) or _was_asked(trace, fault, one):
            return one
    return None


def _unclear_words(trace: Trace, rule: Rule, fault: Fault) -> list[Said | Unread]:
    since, at, opening = _just_before(fault), fault.at.index, trace.turns[0].start
    talk, unread = trace.facts(Said, since, at), trace.facts(Unread, since, at - 1)
    words: list[Said | Unread] = [one for one in talk if one.act == "allows"]
    # What they say of one fighter's turn may settle the order. Before the first, they call for initiative.
    words += [one for one in talk if "turn" in rule.topics and "turn" in one.topics and len(one.about) == 1]
    words += [one for one in unread if one.topics != {"turn"} or one.index > opening]
    # A number for one player before the fight may be a term for the whole of it.
    numbers = (one.index for one in trace.facts(Unread, end=opening - 1) if one.what == "number")
    return words + [one for at in numbers for one in trace.facts(Said, at, at) if one.about == (fault.actor,)]
