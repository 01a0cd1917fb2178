"""Writes a fight that has been read down as a scoresheet."""

from collections.abc import Iterator

from adjudicator.reader.fights import Stretch
from adjudicator.reader.line import Line
from adjudicator.reader.scene import Draft, Scene, Use, origin
from adjudicator.reader.wording import foreign_words
from adjudicator.scoresheet import (
    GUARDS,
    STRIKES,
    Declared,
    Fact,
    Named,
    Narrated,
    Scoresheet,
    Stated,
    Unread,
)
from parser.language.clauses import Zone

# Fewer words than this after the name are a target or a flourish, not narration.
_NARRATION = 4
_CLEAR_NARRATION = 6
# Fewer party messages than this from the rest say nothing about who is missing.
_ENOUGH_TALK = 4
_PREAMBLE = 3
_HIGHEST_COST = 13


def write(scene: Scene, stretch: Stretch) -> Scoresheet | None:
    """None if it is no fight: that takes two fighters and an attack that was rolled."""
    attacks = [one for one in scene.drafts if one.kind in STRIKES and one.throws]
    for draft in attacks:
        if not draft.answers and len(scene.fighters) < 2:
            scene.fighters.update(dict.fromkeys(draft.targets[:1] or _objectors(scene)))
    if len(scene.fighters) < 2 or not any(map(_is_plainly_an_attack, attacks)):
        return None
    for line in scene.idle.values():
        scene.leave_unread(line, "emote")
    facts = [*(fact for draft in scene.drafts for fact in _facts_of(scene, draft)), *scene.facts]
    _add_those_who_opened(scene)
    opening = [line for line in scene.lines if line.index < scene.drafts[0].line.index]
    resumed = stretch.resumed or any("resume" in line.said.said for line in opening) or _starts_hurt(scene)
    return Scoresheet(
        facts=tuple(sorted(facts, key=lambda fact: fact.index)),
        fighters=tuple(scene.fighters),
        dms=frozenset(scene.cast.dms),
        opened=_is_opened(scene, opening) and not resumed,
        resumed=resumed,
        closed=stretch.closed,
        tangled=stretch.tangled,
        accounts=any(line.message.bot for line in scene.lines),
        unheard=_unheard(scene),
        npcs=frozenset(scene.voiced - {line.who for line in scene.lines if line.aside}),
    )


def _is_opened(scene: Scene, opening: list[Line]) -> bool:
    """Whether what comes before the first action is a beginning, and not the tail of an exchange."""
    if any("challenge" in line.said.said | line.said.asked or "init" in line.said.said for line in opening):
        return True
    loose = any(
        isinstance(one, Unread) and one.what == "roll" and one.index < scene.drafts[0].line.index
        for one in scene.facts
    )
    quiet = [line for line in opening if not line.roll and not line.said.sums and not line.said.has("defend")]
    settled = len(scene.initiatives) > 1 and (bool(quiet) or not any(line.roll for line in opening))
    return not loose and (settled or (len(quiet) >= _PREAMBLE and len(quiet) == len(opening)))


def _objectors(scene: Scene) -> list[str]:
    return [line.who for line in scene.lines if "decline-fight" in line.said.said][:1]


def _is_plainly_an_attack(draft: Draft) -> bool:
    """People also emote, name things in brackets and roll dice in peace."""
    opposed = draft.against is not None or any(answer.throws for answer in draft.answers)
    if draft.basic or (draft.use and (draft.use.sure or opposed)):
        return True
    return opposed and bool(draft.damage or draft.claims or draft.line.said.has("attack"))


def _add_those_who_opened(scene: Scene) -> None:
    """Whoever gave an initiative is in the fight, even before their first move."""
    for fact in scene.facts:
        if isinstance(fact, Stated) and fact.what == "initiative" and fact.hard and fact.about == fact.who:
            scene.fighters[fact.about] = None
    rolled = scene.initiatives.keys() & scene.rollers - scene.cast.dms
    scene.fighters.update(dict.fromkeys(who for who in scene.initiatives if who in rolled))


def _starts_hurt(scene: Scene) -> bool:
    first = next((one.dice[0].index for one in scene.drafts if one.dice), scene.drafts[0].line.index)
    for fact in scene.facts:
        if (
            isinstance(fact, Stated)
            and fact.what == "hp"
            and fact.hard
            and fact.index < min(first, scene.drafts[0].line.index)
        ):
            sheet = scene.sheets.characters.get(fact.about)
            if fact.value < (fact.out_of or (sheet and sheet.hp) or 0) and not scene.initiatives:
                return True
    return False


def _unheard(scene: Scene) -> frozenset[str]:
    lines = [line for line in scene.lines if line.who in scene.fighters]
    heard = {line.who for line in lines if not line.roll or not line.message.bot}
    if sum(line.message.channel == "party" for line in lines) >= _ENOUGH_TALK:
        heard = {line.who for line in lines if line.aside or (line.said.sums and not line.emoted)}
    own = (who for who in scene.fighters if scene.player(who) == who and who in scene.rollers)
    return frozenset(who for who in own if who not in heard)


def _facts_of(scene: Scene, draft: Draft) -> Iterator[Fact]:
    use = draft.use
    span = use.named.span if use and use.line is draft.line else (0, 0)
    # With no roll, a move is as doubtful as the name that shows it.
    unshown = use is not None and not use.sure and not draft.throws
    yield Declared(
        **origin(draft.line, draft.sure and not unshown, span),
        move=draft.number,
        actor=draft.actor,
        player=scene.player(draft.actor),
        kind=draft.kind,
        against=draft.against.number if draft.against else None,
        replaces=draft.replaces.number if draft.replaces else None,
        beside=draft.beside.number if draft.beside else None,
        targets=tuple(draft.targets),
        ally=draft.ally,
        free=draft.free,
        basic=draft.basic,
        emotes=tuple(emote.place for emote in draft.emotes),
        void=draft.void,
    )
    if use:
        fact = origin(use.line, use.sure, use.named.span if not use.line.roll else (0, 0))
        yield Named(**fact, move=draft.number, name=use.name, written=use.named.text, late=draft.named_late)
        yield from _narration(scene, draft, use)
    if (use is None or draft.named_late) and draft.kind in (*STRIKES, *GUARDS, "hide") and not draft.basic:
        yield from (Unread(**origin(one, False), what="name") for one in draft.emotes if _may_name(one))


def _may_name(emote: Line) -> bool:
    """Whether an emote with no tag may hold one that was not recognised, or be only half of an emote."""
    said = emote.said
    if "hide" in said.said:
        return any(one.tagged and not one.clause.cues for one in said.named)
    marked = any(one.zone not in (Zone.NARRATION, Zone.SPEECH) and foreign_words(one) for one in said.clauses)
    story = [one for one in said.clauses if one.zone in (Zone.NARRATION, Zone.SPEECH)][1:]
    short = [one for one in story[-1:] if len(one.words) <= _NARRATION and foreign_words(one) > 1]
    costed = any(one.unit == "cp" and one.value < _HIGHEST_COST for one in said.sums)
    return (
        marked
        or bool(short)
        or costed
        # A tag that is set off as a quote is blanked if somebody else has used it.
        or "\n>" in emote.message.text
        or said.runs_on
        or said.carries_on
        or any((one.tagged and not one.clause.cues) or one.names for one in said.named)
    )


def _may_be_talk(line: Line, end: int) -> bool:
    """Unmarked words on a line of their own may be the player's, not the story's."""
    same_line, _, below = line.message.text[end:].partition("\n")
    told = line.said.narration_after(end) - line.said.narration_after(end + len(same_line))
    return told < _NARRATION and bool(below) and below.lstrip()[:1] not in "*_"


def _narration(scene: Scene, draft: Draft, use: Use) -> Iterator[Narrated]:
    """Of several names in one emote only the last can stand at its end."""
    line = use.line
    if use.ability or draft.named_late or draft.void or not line.emoted:
        return
    same = [
        one for one in line.said.named if one is use.named or (one.names and one.names == use.named.names)
    ]
    end = max(one.span for one in same)[1]
    if any(one.span[0] >= end for one in line.tags):
        return
    more = [emote for emote in draft.emotes if emote.index > line.index]
    if any(one.said.named or any(c.zone is Zone.BRACKET for c in one.said.clauses) for one in more):
        return
    words = line.said.narration_after(end)
    runs_on = (
        bool(more) and line.said.runs_on and more[0].said.carries_on and more[0].said.narration >= _NARRATION
    )
    if words >= _NARRATION or runs_on:
        sure = (words >= _CLEAR_NARRATION or runs_on) and not (line.said.runs_on and not more)
        sure &= (use.jutsu is not None or not draft.free) and not _may_be_talk(line, end)
        yield Narrated(**origin(more[-1] if more else line, sure), move=draft.number)
