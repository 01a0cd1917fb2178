"""Reads the actions that need no jutsu: a basic attack, a stack, a pass, a hide, an escape."""

from adjudicator.events import Event
from adjudicator.replay.moves import Move
from adjudicator.replay.scene import Scene
from parser.language.clauses import Zone

_TIMES = {"2": 2, "two": 2, "twice": 2, "double": 2, "3": 3, "three": 3, "triple": 3}
_NOT_MINE = frozenset(
    (
        "you",
        "u",
        "your",
        "ur",
        "he",
        "she",
        "they",
        "have",
        "got",
        "still",
        "can",
        "it",
        "rounds",
        "keep",
        "keeping",
        "kept",
        "saving",
    )
)
_OTHER_TOPICS = ("tick", "stun", "check", "counter")


def _closes_with_basic(event: Event) -> bool:
    last = event.said.clauses[-1]
    return "basic" in last.cues and len(last.words) <= 3 and not event.out_of_character


def _times_basic(event: Event) -> int:
    """ "basic x2", "two basic attacks"."""
    for clause in event.said.clauses:
        if "basic" in clause.cues and clause.zone is not Zone.NARRATION:
            at = clause.cues["basic"]
            for word in (*clause.words[max(at - 2, 0) : at], *clause.words[at + 1 : at + 4]):
                if word in _TIMES and not (
                    word.isdigit() and "x" not in clause.words and word != clause.words[at - 1]
                ):
                    return _TIMES[word]
    return 1


def plain_moves(scene: Scene, event: Event, named: list[Move], answered: bool) -> list[Move]:
    """Actions that need no jutsu."""
    said, who = event.said, event.who
    if not said.said or answered or (event.dm and who not in scene.fighters):
        return []
    kinds = {move.kind for move in named}
    terse = sum(len(clause.words) for clause in said.clauses if clause.zone is not Zone.NARRATION) <= 8
    fresh = event.emoted or bool(scene.loose.get(who))
    found: list[Move] = []
    if scene.threats(who) and "defend" in said.said and not named:
        return []
    acted = any(move.actor == who for move in scene.exchange)
    if (
        "basic" in said.said
        and (scene.d20s_ahead(who) if not event.emoted else True)
        and (fresh or terse or _closes_with_basic(event))
    ):
        free = "free" in said.said and not any(move.called_free for move in named)
        times = _times_basic(event)
        found += [Move(who, "attack", event, basic=True, called_free=free) for _ in range(times)]
    elif "stack" in said.said and "spend" not in said.said and not kinds - {"support"}:
        acts = any(not move.free and not move.switches_on for move in named) or not said.said.isdisjoint(
            ("attack", "agree", "permit")
        )
        defending = any(
            attack.answer_of(who) is None and not attack.throws for attack in scene.threats(who)
        ) and said.has("defend")
        explains = not fresh and (acted or said.answer is not None)
        if (
            not acts
            and not defending
            and not explains
            and "retract" not in said.said
            and _is_own_word(event, "stack")
            and (fresh or terse)
        ):
            found.append(Move(who, "stack", event))
    elif ("skip" in said.said and not named and _is_own_word(event, "skip") and (fresh or terse)) or (
        "done" in said.said and not named and fresh and not acted
    ):
        found.append(Move(who, "skip", event))
    elif "hide" in said.said and "hide" not in kinds and event.emoted and terse:
        found.append(Move(who, "hide", event))
    elif "escape" in said.said and "escape" not in kinds and fresh and terse:
        found.append(Move(who, "escape", event))
    return found


def _is_own_word(event: Event, cue: str) -> bool:
    """Not "you stacked", "I have a stack" or "stuns stack"."""
    for clause in event.said.clauses:
        if cue in clause.cues and not clause.question and not clause.musing:
            before = clause.words[: clause.cues[cue]]
            about_others = any(word in _NOT_MINE for word in before) or not clause.cues.keys().isdisjoint(
                _OTHER_TOPICS
            )
            if not about_others and not any(
                held is clause and at < len(before) for _, held, at in event.said.people
            ):
                return True
    return False
