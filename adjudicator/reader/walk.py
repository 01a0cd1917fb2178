"""Walks through a log and gives a scoresheet for each fight in it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adjudicator.corrections import Correction, JustTalk, RollFor
from adjudicator.reader.fights.opening import read_initiative_roll
from adjudicator.reader.fights.stretches import Stretch, split_fights
from adjudicator.reader.lines.line import Line
from adjudicator.reader.lines.making import read_lines
from adjudicator.reader.moves.actions import read_declarations
from adjudicator.reader.moves.emotes import read_plain_moves
from adjudicator.reader.moves.rolls import read_d20, throw
from adjudicator.reader.numbers.choosing import read_numbers
from adjudicator.reader.numbers.damage import add_dice, read_dice
from adjudicator.reader.people.names import Names
from adjudicator.reader.people.npcs import learn_npcs
from adjudicator.reader.people.speakers import Cast
from adjudicator.reader.scene import Scene
from adjudicator.reader.talk.claims import read_claims
from adjudicator.reader.talk.remarks import read_talk
from adjudicator.reader.writing import write
from adjudicator.report import Quote
from adjudicator.rulesets.model import Options
from adjudicator.scoresheet import Scoresheet
from parser.language.utterance import SILENCE
from parser.messages import Message, newest_first


class Read(NamedTuple):
    scoresheet: Scoresheet
    # Everything said around the fight, each with whether its players may see it unasked.
    quotes: list[tuple[Quote, bool]]
    # Without what they say.
    lines: Sequence[Line]


def read_fights(
    messages: Sequence[Message], names: Names, options: Options, corrections: Sequence[Correction] = ()
) -> Iterator[Read]:
    if not any(message.rolls for message in messages):
        return
    cast = Cast(messages, names, corrections)
    assigned = {fix.message: fix.action for fix in corrections if isinstance(fix, RollFor)}
    talk = {fix.message for fix in corrections if isinstance(fix, JustTalk)}
    lines = read_lines(_rolls_after_actions(messages, assigned), cast, talk, near_dice_only=True)
    stretches = split_fights(lines, cast, corrections)
    walked = [one for part in stretches if (one := _walk(Scene(part.lines, cast, options, assigned), part))]
    # What was said takes most of the memory, and the scoresheets now hold all that matters of it.
    for line in lines:
        line.said, line.tags = SILENCE, ()
    for scoresheet, players, own in walked:
        yield Read(scoresheet, _quotes(own, players, newest_first(messages)), own)


def _walk(scene: Scene, stretch: Stretch) -> tuple[Scoresheet, set[str], list[Line]] | None:
    """Also gives the fight's players and its lines."""
    if not scene.rollers:
        return None
    learn_npcs(scene)
    for at, line in enumerate(scene.lines):
        scene.at = at
        if line.roll:
            _read_roll(scene, line)
        else:
            _read_message(scene, line)
    scoresheet = write(scene, stretch)
    players = {*scene.fighters, *map(scene.player, scene.fighters)} - scene.cast.dms
    return (scoresheet, players, scene.lines) if scoresheet else None


def _rolls_after_actions(messages: Sequence[Message], assigned: dict[str, str]) -> Sequence[Message]:
    """A roll that a DM gave to a later emote is read straight after it."""
    if not assigned:
        return messages
    place = {message.key: at for at, message in enumerate(messages)}
    moved = {key: place[action] + 0.5 for key, action in assigned.items() if action in place}
    return sorted(messages, key=lambda message: max(place[message.key], moved.get(message.key, 0)))


def _read_roll(scene: Scene, line: Line) -> None:
    if line.accident:
        scene.leave_unread(line, "accident")
    elif not ((scene.assigned and _as_assigned(scene, line)) or _by_its_die(scene, line)):
        scene.leave_unread(line, "roll")


def _by_its_die(scene: Scene, line: Line) -> bool:
    if line.is_d20:
        return read_initiative_roll(scene, line) or read_d20(scene, line)
    return read_dice(scene, line)


def _as_assigned(scene: Scene, line: Line) -> bool:
    key = scene.assigned.get(line.message.key)
    if key is None:
        return False
    drafts = [one for one in scene.drafts if any(e.message.key == key for e in (one.line, *one.emotes))]
    if not drafts:
        return False
    if not line.is_d20:
        add_dice(scene, next((one for one in drafts if not one.dice), drafts[-1]), line, sure=True)
        return True
    draft = next((one for one in drafts if not one.throws), drafts[-1])
    draft.kind = "attack" if draft.kind == "support" else draft.kind
    return throw(scene, draft, line, True, "again" if draft.throws else "first")


def _read_message(scene: Scene, line: Line) -> None:
    if _takes_part(scene, line):
        made = read_declarations(scene, line) if line.said.named else []
        if line.emoted or line.shows:
            read_plain_moves(scene, line, made)
        read_numbers(scene, line)
        read_claims(scene, line)
    read_talk(scene, line)


def _takes_part(scene: Scene, line: Line) -> bool:
    """An onlooker's words are never a move or a claim."""
    who = line.who
    if line.dm or who in scene.rollers or who in scene.fighters or who in scene.initiatives:
        return True
    if scene.sheets.owner(who) or (not scene.drafts and (line.said.sums or "init" in line.says)):
        return True
    return line.emoted and (_is_attacked(scene, who) or _may_be_an_npc(scene, line))


def _is_attacked(scene: Scene, who: str) -> bool:
    if any(who in one.targets or len(scene.rollers) == 1 for one in scene.exchange):
        return True
    return any(one.declares and who in scene.people_in(one) for one in scene.ahead()[:2])


def _may_be_an_npc(scene: Scene, line: Line) -> bool:
    return line.declares and any(one.dm and one.is_d20 for one in scene.ahead())


def _quotes(lines: list[Line], players: set[str], backwards: bool) -> list[tuple[Quote, bool]]:
    quotes: dict[str, tuple[Quote, bool]] = {}
    for line in lines:
        message = line.message
        if message.channel != "tell" and message.key not in quotes:
            shown = line.who in players or (line.dm and message.channel not in ("dm", "whisper"))
            said = (message.channel, message.text, message.earlier, message.deleted)
            quotes[message.key] = (Quote(message.key, message.line, line.narrator or line.who, *said), shown)
    # A roll that a DM gave to a later emote was read out of its place.
    return sorted(quotes.values(), key=lambda one: one[0].line, reverse=backwards)
