"""The jutsu is named at the end of its emote."""

from adjudicator.events import Event
from adjudicator.faults import Fault, Found, Rule, tag_mark
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from parser.language.clauses import Zone

# Fewer words than this after the name are a target or a flourish, not narration.
_NARRATION = 4
_CLEAR_NARRATION = 6


def check(trace: Trace) -> Found:
    seen: set[Event] = set()
    for move in reversed(trace.moves):
        use = move.use
        if use is None or use.ability or move.named_late or move.withdrawn or use.event in seen:
            continue
        # Of several names in one emote only the last can stand at its end.
        seen.add(use.event)
        last = max([use.named, *use.event.tags], key=lambda named: named.span)
        same = [named for named in use.event.said.named if named.names and named.names == last.names]
        words = use.event.said.narration_after(max(named.span for named in (last, *same))[1])
        more = [emote for emote in move.emotes if emote.index > use.event.index and emote.emoted]
        if any(
            emote.tags
            or any(named.names or named.tagged for named in emote.said.named)
            or any(one.zone is Zone.BRACKET for one in emote.said.clauses)
            for emote in move.emotes
            if emote.index > use.event.index
        ):
            continue
        following = trace.between(use.event.index + 1, use.event.index + 2)
        if use.event.said.runs_on and any(one.who == move.actor and one.tags for one in following):
            continue
        if words + sum(emote.said.narration for emote in more) >= _NARRATION:
            yield Fault(
                actor=move.actor,
                event=(more or [use.event])[-1],
                evidence=[use.event],
                moves=[move],
                marks=tag_mark(move),
                waits=not move.throws,
                doubt=_doubt(move, words, more),
                message=(
                    f"{move.actor} named {move.name} and then went on narrating, "
                    "without naming it again at the end."
                ),
            )


def _doubt(move: Move, words: int, more: list[Event]) -> str | None:
    assert move.use
    if not move.use.sure and not move.use.jutsu:
        return f'"{move.use.named.text}" may not be the name of a jutsu'
    if move.called_free and not move.use.jutsu:
        return f"{move.name} may be an ability, which can be named anywhere"
    if words < _NARRATION:
        runs_on = move.use.event.said.runs_on or more[0].said.carries_on
        return None if runs_on else "the later message may be a separate emote"
    return (
        None
        if words >= _CLEAR_NARRATION or more
        else "what follows the name is short, and may be only its target"
    )


RULE = Rule("jutsu-not-at-end", check, correctable=False)
