"""How a fight ended, if it did."""

from adjudicator.events import Event
from adjudicator.replay.trace import Trace
from adjudicator.report import Ending


def find_ending(trace: Trace, out: dict[str, Event], ended_by_dm: bool) -> Ending:
    last = trace.actions[-1]
    fighters = trace.scene.fighters
    after = [
        event
        for event in trace.between(last.event.index, trace.scene.events[-1].index)
        if event.dm or event.who in fighters
    ]
    stop = next(
        (event for event in after if "end" in event.said.said or (event.dm and event.said.has("end"))), None
    )
    gone = {who: event for who, event in out.items() if event.index >= last.event.index}
    # In a group, one falling ends nothing unless the rest agree that it does.
    decisive = len(fighters) - len(out) <= 1 or stop is not None or ended_by_dm
    for who, event in gone.items():
        if decisive:
            return Ending("surrender" if event.said.has("yield") else "knock-out", who, event.message.line)
    for standing in trace.states[last]:
        empty = standing.hp == 0 or (standing.cp == 0 and trace.options.zero_cp_knocks_out)
        said = next((event for event in after if event.said.has("knock-out")), stop)
        if empty and (said or len(fighters) == 2) and (said or _is_certain(trace, standing.name)):
            return Ending("knock-out", standing.name, (said or after[-1]).message.line)
    if last.kind == "escape":
        clashes = trace.clashes.get(last, [])
        left = next(
            (event for event in after[1:] if event.who == last.actor and event.said.has("left")), None
        )
        if left or (clashes and all(clash.played == "action" and clash.sure for clash in clashes)):
            return Ending("escape", last.actor, (left or after[-1]).message.line)
    for event in after:
        if "knock-out" in event.said.said and not event.dm and len(fighters) == 2 and event is not last.event:
            hurt = [victim for victim, _, _ in trace.wounds.get(last, [])]
            return Ending("knock-out", hurt[0] if hurt else None, event.message.line)
    if stop or ended_by_dm:
        return Ending("stopped", None, (stop or after[-1]).message.line)
    return Ending("unfinished")


def _is_certain(trace: Trace, who: str) -> bool:
    last = trace.actions[-1]
    return any(
        victim == who
        for move in (last, *last.answers)
        if move.damage
        for victim, _, _ in trace.wounds.get(move, [])
    )
