"""Writes a fight that has been read down as a scoresheet."""

from collections.abc import Iterator
from operator import attrgetter

from adjudicator.reader.drafts import Draft, Use
from adjudicator.reader.fights.endings import ending_in
from adjudicator.reader.fights.stretches import Stretch
from adjudicator.reader.lines.line import Line
from adjudicator.reader.lines.wording import foreign_words
from adjudicator.reader.numbers.gauges import full_of
from adjudicator.reader.scene import Scene, last, origin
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
from parser.language.clauses import STORY
from parser.language.folding import words_of
from parser.language.vocabulary import THIRD_PERSON

# Fewer words than this after the name are a target or a flourish, not narration.
_NARRATION = 4
_CLEAR_NARRATION = 6
# Fewer party messages than this from the rest say nothing about who is missing.
_ENOUGH_TALK = 4
_PREAMBLE = 3
_HIGHEST_COST = 13


def write(scene: Scene, stretch: Stretch) -> Scoresheet | None:
    """None if it is no fight."""
    if not _is_a_fight(scene):
        return None
    for line in scene.idle.values():
        scene.leave_unread(line, "emote")
    facts = [*(fact for draft in scene.drafts for fact in _facts_of(scene, draft)), *scene.facts]
    _add_those_who_opened(scene)
    start = scene.drafts[0].line.index
    opening = [line for line in scene.lines if line.index < start]
    early = [fact for fact in scene.facts if fact.place.index < start]
    resumed = stretch.resumed or any("resume" in line.says for line in opening) or _starts_hurt(scene, early)
    return Scoresheet(
        facts=tuple(sorted(facts, key=attrgetter("place.index"))),
        fighters=tuple(scene.fighters),
        dms=frozenset(scene.cast.dms),
        opened=_is_opened(scene, opening, early) and not resumed,
        resumed=resumed,
        closed=stretch.closed,
        tangled=stretch.tangled,
        accounts=any(line.message.bot for line in scene.lines),
        unheard=_unheard(scene),
        npcs=_npcs(scene),
    )


def _is_a_fight(scene: Scene) -> bool:
    """That takes an attack that was rolled, and two fighters, of whom one may only be its target."""
    attacks = [one for one in scene.drafts if one.kind in STRIKES and one.throws]
    for draft in attacks:
        if not draft.answers and len(scene.fighters) < 2:
            objectors = [line.who for line in scene.lines if "decline-fight" in line.says]
            scene.fighters.update(dict.fromkeys((draft.targets or objectors)[:1]))
    return len(scene.fighters) > 1 and any(map(_is_plainly_an_attack, attacks))


def _is_opened(scene: Scene, opening: list[Line], early: list[Fact]) -> bool:
    """Whether what comes before the first action is a beginning, and not the tail of an exchange."""
    if any(line.says_any("challenge", "init") or "challenge" in line.said.asked for line in opening):
        return True
    unread = {one.what for one in early if isinstance(one, Unread)}
    if "roll" in unread or any(line.says_any("hit", "miss") for line in opening):
        return False
    if any(line.says_any("reset", "first") or ending_in(line) == "won" for line in opening):
        return True
    quiet = [not (line.roll or line.said.sums or "defend" in line.shows) for line in opening]
    if len(scene.initiatives) > 1:
        # Stray numbers make it a quarrel over some roll, and both initiatives a misreading of that.
        return (any(quiet) and "number" not in unread) or not any(line.roll for line in opening)
    return len(quiet) >= _PREAMBLE and all(quiet)


def _is_plainly_an_attack(draft: Draft) -> bool:
    """People also emote, name things in brackets and roll dice in peace."""
    opposed = draft.against is not None or draft.is_met
    if draft.basic or (draft.use and (draft.use.sure or opposed)):
        return True
    return opposed and bool(draft.damage or draft.claims or "attack" in draft.line.shows)


def _add_those_who_opened(scene: Scene) -> None:
    """Whoever gave an initiative is in the fight, even before their first move."""
    for fact in scene.facts:
        if isinstance(fact, Stated) and fact.what == "initiative" and fact.hard and fact.about == fact.who:
            scene.fighters[fact.about] = None
    rolled = scene.initiatives.keys() & scene.rollers - scene.cast.dms
    scene.fighters.update(dict.fromkeys(who for who in scene.initiatives if who in rolled))


def _starts_hurt(scene: Scene, early: list[Fact]) -> bool:
    given = [one for one in early if isinstance(one, Stated) and one.what == "hp" and one.hard]
    hurt = any(one.value < (one.out_of or full_of(scene, one.about, "hp") or 0) for one in given)
    return hurt and not scene.initiatives


def _npcs(scene: Scene) -> frozenset[str]:
    """Where a DM is about and the players have sheets, whoever has none and only ever emotes and rolls."""
    listed = scene.rollers & scene.sheets.characters.keys()
    unlisted = scene.rollers - listed if listed and any(line.dm for line in scene.lines) else set()
    if not (unlisted or scene.voiced):
        return frozenset()
    talkers = {line.who for line in scene.lines if line.said.sums and not line.roll}
    chatters = {line.who for line in scene.lines if line.aside and "counter" not in line.said.asked}
    return frozenset(scene.voiced | (unlisted - talkers)) - chatters


def _unheard(scene: Scene) -> frozenset[str]:
    lines = [line for line in scene.lines if line.who in scene.fighters]
    heard = {line.who for line in lines if not (line.roll and line.message.bot)}
    if sum(line.message.channel == "party" for line in lines) >= _ENOUGH_TALK:
        heard = {line.who for line in lines if line.aside or (line.said.sums and not line.emoted)}
    return frozenset(who for who in scene.fighters.keys() & scene.rollers - heard if scene.player(who) == who)


def _facts_of(scene: Scene, draft: Draft) -> Iterator[Fact]:
    use = draft.use
    span = use.named.span if use and use.line is draft.line else (0, 0)
    # With no roll, a move is as doubtful as the name that shows it.
    unshown = use is not None and not draft.throws and (not use.sure or _may_be_a_label(use))
    yield Declared(
        *origin(draft.line, draft.sure and not unshown, span),
        move=draft.number,
        actor=draft.actor,
        player=draft.player,
        kind=draft.kind,
        against=draft.against.number if draft.against else None,
        replaces=draft.replaces.number if draft.replaces else None,
        beside=draft.beside.number if draft.beside else None,
        targets=tuple(draft.targets),
        ally=draft.ally,
        free=draft.free,
        basic=draft.basic,
        emotes=tuple([emote.place for emote in draft.emotes]),
        void=draft.void,
    )
    if use:
        fact = origin(use.line, use.sure, use.named.span if not use.line.roll else (0, 0))
        yield Named(*fact, move=draft.number, name=use.name, written=use.named.text, late=draft.named_late)
        yield from _narration(draft, use)
    if (use is None or draft.named_late) and draft.kind in (*STRIKES, *GUARDS, "hide") and not draft.basic:
        yield from (Unread(*origin(one, False), what="name") for one in _may_hold_a_name(scene, draft))


def _may_hold_a_name(scene: Scene, draft: Draft) -> list[Line]:
    """Some never set a name off, and then any of their words may be one."""
    timely = (one.use for one in scene.own[draft.player] if one.use and not one.named_late)
    woven = draft.use is None and any(one.line.emoted and not one.named.tagged for one in timely)
    return [one for one in draft.emotes if woven or _may_name(one)]


def _may_be_a_label(use: Use) -> bool:
    """An unlisted word before a colon, as in "Status: 23 HP"."""
    return not use.named.names and use.line.message.text[use.named.span[1] :].lstrip("* ").startswith(":")


def _may_name(emote: Line) -> bool:
    """Whether an emote with no tag may hold one that was not recognised, or be only half of an emote."""
    said = emote.said
    tagged = any(one.tagged and not one.clause.cues for one in said.named)
    if tagged or "hide" in emote.says:
        return tagged
    costed = any(one.unit == "cp" and one.value < _HIGHEST_COST for one in said.sums)
    listed = any(one.names for one in said.named)
    # A tag that is set off as a quote is blanked if somebody else has used it.
    quoted = "\n>" in emote.message.text
    return costed or listed or quoted or said.runs_on or said.carries_on or _sets_words_off(emote)


def _sets_words_off(emote: Line) -> bool:
    """Outside its story, or in a few strange words at the end of it."""
    story = [one for one in emote.said.clauses if one.zone in STORY]
    if any(foreign_words(one) for one in emote.said.clauses if one.zone not in STORY):
        return True
    return len(story) > 1 and len(story[-1].words) <= _NARRATION and foreign_words(story[-1]) > 1


def _may_be_talk(line: Line, end: int) -> bool:
    """Unmarked words may be the player's, unless they tell of somebody on the name's own line."""
    same_line, _, below = line.message.text[end:].partition("\n")
    if line.said.narration_after(end) - line.said.narration_after(end + len(same_line)) < _NARRATION:
        return bool(below) and below.lstrip()[:1] not in "*_"
    return "*" not in same_line and THIRD_PERSON.isdisjoint(words_of(same_line))


def _narration(draft: Draft, use: Use) -> Iterator[Narrated]:
    line, said = use.line, use.line.said
    if use.ability or draft.named_late or draft.void or (end := _end_of_last_name(draft, use)) is None:
        return
    more = [emote for emote in draft.emotes if emote.index > line.index]
    words = said.narration_after(end)
    runs_on = said.runs_on and any(
        one.said.carries_on and one.said.narration >= _NARRATION for one in more[:1]
    )
    if words >= _NARRATION or runs_on:
        clear = runs_on or (words >= _CLEAR_NARRATION and not said.runs_on)
        # An unlisted name that heads a post may be its title.
        is_a_name = use.jutsu is not None or (not draft.free and said.narration > words)
        sure = clear and is_a_name and not _may_be_talk(line, end)
        yield Narrated(*origin(last(more) or line, sure), move=draft.number)


def _end_of_last_name(draft: Draft, use: Use) -> int | None:
    """None if the emote ends there or another name follows, since of several only the last can end it."""
    line, names = use.line, use.named.names
    if not (line.said.runs_on or line.said.narration_after(use.named.span[1])):
        return None
    end = max(one.span[1] for one in line.said.named if one is use.named or (names and one.names == names))
    later = any(one.index > line.index and one.said.named for one in draft.emotes)
    return None if later or any(one.span[0] >= end for one in line.tags) else end
