"""Nobody attacks a character whose player has refused the fight."""

from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Rule
from adjudicator.scoresheet import Said


def check(trace: Trace) -> Found:
    for refusal in trace.facts(Said):
        who = refusal.who
        if refusal.act != "refuses" or "fight" not in refusal.topics or who in trace.scoresheet.dms:
            continue
        attack = next(
            (one for one in trace.actions if one.index > refusal.index and _is_on(trace, one, who)), None
        )
        if attack is None or _has_joined(trace, who, refusal.index, attack.index):
            continue
        yield Fault(
            actor=attack.player,
            at=attack.declared,
            facts=[refusal],
            absences=[Absence(refusal.index + 1, attack.index, [who])],
            move=attack,
            message=f"{attack.actor} attacked {who}, whose player had refused the fight.",
        )


def _is_on(trace: Trace, move: Move, who: str) -> bool:
    targets = [answer.actor for answer in move.answers] or move.declared.targets
    alone = not targets and len(trace.scoresheet.fighters) == 2 and who in trace.scoresheet.fighters
    return move.kind == "attack" and move.player != who and (who in targets or alone)


def _has_joined(trace: Trace, who: str, refused: int, attacked: int) -> bool:
    agreed = any(one.who == who and one.act == "agrees" for one in trace.facts(Said, refused + 1, attacked))
    played = any(move.player == who and move.index < attacked for move in trace.moves)
    opened = (
        who in trace.initiatives
        and trace.initiatives[who].fact.who == who
        and refused <= trace.initiatives[who].fact.index < attacked
    )
    return agreed or played or opened


RULE = Rule("fight-consent", check, topics=("fight",))
