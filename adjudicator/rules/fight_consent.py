"""Nobody attacks a character whose player has refused the fight."""

from adjudicator.rules.kit import Fault, Found, Move, Trace, rule
from adjudicator.rules.kit.play import has_said
from adjudicator.scoresheet import Said


@rule("fight-consent", topics=["fight"])
def check(trace: Trace) -> Found:
    for refusal in trace.facts(Said):
        who = refusal.who
        if refusal.act != "refuses" or "fight" not in refusal.topics or who in trace.scoresheet.dms:
            continue
        attack = next((one for one in trace.actions if one.index > refusal.index and _is_on(one, who)), None)
        if attack and not _has_joined(trace, who, refusal.index, attack.index):
            message = f"{attack.actor} attacked {who}, whose player had refused the fight."
            fault = Fault(attack, attack.declared, message)
            fault.cite(refusal)
            fault.needs_window(refusal.index + 1, attack.index, who)
            yield fault


def _is_on(move: Move, who: str) -> bool:
    targets = [answer.actor for answer in move.answers] or move.declared.targets
    return move.kind == "attack" and move.player != who and who in targets


def _has_joined(trace: Trace, who: str, refused: int, attacked: int) -> bool:
    played = any(move.player == who and move.index < attacked for move in trace.moves)
    own = trace.initiatives.get(who)
    opened = (
        own is not None and own.fact.who == who and refused + (not own.fact.hard) <= own.fact.index < attacked
    )
    return played or opened or has_said(trace, who, "agrees", refused + 1, attacked)
