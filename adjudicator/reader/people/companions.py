"""Which fighter a message is about, where one person plays several: a companion's owner, or a DM."""

from adjudicator.reader.drafts import Draft
from adjudicator.reader.lines.line import Line
from adjudicator.reader.people.npcs import npc_of
from adjudicator.reader.scene import Scene, first
from parser.language.clauses import Clause


def actor_of(scene: Scene, line: Line, against: Draft | None = None) -> str:
    """Who makes the move in this message or roll."""
    if line.dm:
        return npc_of(scene, line, against)
    if (
        line.who not in scene.rollers
        and line.who not in scene.handlers
        and (dm := _dm_rolling_for(scene, line))
    ):
        scene.handlers[line.who] = dm
    for word, clause, at in line.said.people:
        pet = first(name for name in scene.cast.called(word) if scene.sheets.owner(name) == line.who)
        if pet and _is_subject(line, clause, at):
            return pet
    if against is None or line.who in against.targets:
        return line.who
    return first(who for who in against.targets if scene.sheets.owner(who) == line.who) or line.who


def _is_subject(line: Line, clause: Clause, at: int) -> bool:
    """Whether the name at this place leads its clause, and acts alone."""
    if at > 1 or clause.zone == "speech" or clause.words[at + 1 : at + 2] in (["and"], ["with"]):
        return False
    if clause.zone != "narration" or not line.tags:
        # A footer gives the HP of both.
        return not any(one.clause is clause and one.unit in ("hp", "cp") for one in line.said.sums)
    return clause.words[at] in next(one for one in line.said.clauses if one.zone == "narration").words[:2]


def _dm_rolling_for(scene: Scene, line: Line) -> str | None:
    """A DM speaks as an NPC, and rolls under their own name."""
    if (
        not line.emoted
        or scene.sheets.owner(line.who)
        or not (line.declares or line.shows_any("attack", "defend"))
    ):
        return None
    after = first(one for one in scene.ahead() if one.dm and (one.is_d20 or one.emoted))
    return after.who if after and after.is_d20 else None
