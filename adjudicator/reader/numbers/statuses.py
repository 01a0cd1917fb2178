"""Reads a number as somebody's HP, CP or level, or as the cost of a jutsu."""

from functools import partial

from adjudicator.reader.drafts import Draft
from adjudicator.reader.lines.line import Line
from adjudicator.reader.lines.wording import Reading, best_of, is_lone, is_plain
from adjudicator.reader.numbers.damage import victims_of, was_hurt
from adjudicator.reader.numbers.gauges import distance, full_of, gauge_of
from adjudicator.reader.numbers.shares import KnownWords
from adjudicator.reader.people.npcs import npc_in
from adjudicator.reader.scene import Scene, last, origin
from adjudicator.scoresheet import STRIKES, Gauge, Paid, Stated
from parser.language.folding import words_of
from parser.language.sums import Sum
from parser.language.tags import Named
from parser.language.vocabulary import GAME_WORDS, wordset

_PAYS = wordset("pay paying paid")
_PAYING = _PAYS | wordset("cost costs spent for -")
_GAUGES: tuple[Gauge, ...] = ("hp", "cp")
_HIGHEST_COST = 15
_HIGHEST_LEVEL = 60
# A bare number further than this from the count is something else, unless it is the whole message.
_FARTHEST = 12


def subject_of(scene: Scene, line: Line, found: Sum) -> str | None:
    """Whom the number is about."""
    if found.about == "you":
        others = [who for who in scene.fighters or scene.rollers if scene.player(who) != line.who]
        return others[0] if len(others) == 1 else None
    called = scene.cast.called(found.about)
    if line.dm and not called:
        called = [who for word in found.clause.words for who in scene.cast.called(word)]
    if called and (named := [who for who in called if _is_in_play(scene, who)]):
        return line.who if line.who in named else named[0]
    return _subject_of_dm(scene, found) if line.dm else line.who


def _is_in_play(scene: Scene, who: str) -> bool:
    return who in scene.fighters or who in scene.rollers or bool(scene.sheets.owner(who))


def _subject_of_dm(scene: Scene, found: Sum) -> str | None:
    """The NPC that they name, or whoever was last struck, or the only foe."""
    struck = last(one for one in scene.recent if one.damage and one.kind in STRIKES)
    foes = [*scene.npcs, *(scene.rollers - scene.sheets.characters.keys() - scene.cast.dms)]
    likely = victims_of(scene, struck) if struck else foes
    return npc_in(scene, found.clause.words) or (likely[0] if len(likely) == 1 else None)


def as_level(scene: Scene, line: Line, found: Sum) -> Reading | None:
    if subject_of(scene, line, found) != line.who or found.value > _HIGHEST_LEVEL:
        return None
    said = origin(line, is_plain(found.clause), found.span)
    fact = Stated(*said, about=line.who, what="level", value=found.value)
    return Reading(0, lambda _: scene.facts.append(fact))


def read_stray_cost(scene: Scene, line: Line, named: Named, cost: int) -> None:
    """In "2 CP with Frugal Tide" the cost stands by an ability's name, and is the jutsu's."""
    ability = scene.sheets.ability(line.who, named.names[0]) if named.names else None
    if not (ability and ability.cp):
        return
    pays = named.clause.words[0] in _PAYS and "off" not in named.clause.words
    # Otherwise it may be the discount itself.
    if (pays or cost != -ability.cp) and (unpaid := _unpaid(scene, line)):
        unpaid[-1].paid = True
        fact = origin(line, pays and len(unpaid) == 1, named.cost_span)
        scene.facts.append(Paid(*fact, move=unpaid[-1].number, value=cost))


def as_cost(scene: Scene, line: Line, found: Sum) -> Reading | None:
    value = abs(found.value)
    if found.out_of or found.remaining or value > _HIGHEST_COST + 5 or found.about == "you":
        return None
    if priced := _priced_here(scene, line, found):
        said = origin(line, is_plain(found.clause, KnownWords(scene, line, priced)), found.span)
        return Reading(-0.2, lambda _: scene.facts.append(Paid(*said, move=priced.number, value=value)))
    if not (found.unit == "cp" or (found.about in _PAYS and not found.unit)) or not (
        unpaid := _unpaid(scene, line)
    ):
        return None
    draft = unpaid[0] if len(line.said.sums) > 1 else unpaid[-1]
    sure = len(unpaid) == 1 and _is_plainly_a_cost(scene, line, found, draft)

    def note(_: bool) -> None:
        draft.paid = True
        scene.facts.append(Paid(*origin(line, sure, found.span), move=draft.number, value=value))

    if not _PAYING.isdisjoint(found.clause.words):
        return Reading(-0.1, note)
    return Reading(0.5 if value <= (scene.sheets.costs.get(draft.name) or _HIGHEST_COST) else 2, note)


def _priced_here(scene: Scene, line: Line, found: Sum) -> Draft | None:
    """In "9 CP, less 2, so I pay 7" the message has only given the listed cost so far."""
    if _PAYS.isdisjoint((*found.clause.words, found.about)) and not (found.totalled and found.unit):
        return None
    listed = last(one for one in scene.facts[-4:] if isinstance(one, Paid) and one.place is line.place)
    return scene.drafts[listed.move] if listed and 0 < (found.result or 0) < listed.value else None


def _unpaid(scene: Scene, line: Line) -> list[Draft]:
    moves = [one for one in scene.current(line.who) if one.use and not one.is_ability]
    named = [one for one in moves if line.mentions(one.name)]
    return [one for one in named or moves if not one.paid or "fix" in line.says]


def _is_plainly_a_cost(scene: Scene, line: Line, found: Sum, draft: Draft) -> bool:
    words, now = found.clause.words, gauge_of(scene, line.who, "cp")
    may_be_left = _PAYING.isdisjoint(words) and (now is None or now[0] <= _HIGHEST_COST + 5)
    # "Paying 1 for the coat" is upkeep, whatever jutsu it stands beside.
    may_be_upkeep = "for" in words and {*found.label.split()} - GAME_WORDS - {*words_of(draft.name)}
    return not (may_be_left or may_be_upkeep) and is_plain(found.clause, KnownWords(scene, line, draft))


def as_gauge(scene: Scene, line: Line, found: Sum) -> Reading | None:
    bare_change = found.result is None and not found.starts_bare
    if found.factor or found.versus or bare_change or (who := subject_of(scene, line, found)) is None:
        return None
    readings = []
    for gauge in _GAUGES:
        if found.unit in ("", gauge) and (misfit := _misfit(scene, line, found, who, gauge)) is not None:
            readings.append(Reading(misfit, partial(_note, scene, line, found, who, gauge)))
    return best_of(readings)


def _misfit(scene: Scene, line: Line, found: Sum, who: str, gauge: Gauge) -> float | None:
    if found.unit == "hp":
        return 0
    off = distance(scene, who, gauge, found.value)
    if gauge == "cp" and _may_be_a_cost(line, found, off):
        return None
    if found.unit:
        return 1 if off else 0
    if line.dm and _follows_a_name(scene, found):
        return 0.2 if gauge == "hp" else None
    if found.out_of:
        given = _is_given(scene, line, who, gauge)
        misfit = (full_of(scene, who, gauge) != found.out_of) + (gauge == "cp") / 2 + given * 2
        return None if found.value > found.out_of and off else misfit
    strain = _bare_hp(scene, line, found, who, off) if gauge == "hp" else _bare_cp(scene, line, who, off)
    if strain is None or not scene.drafts or _is_given(scene, line, who, gauge):
        return None
    # In "so 8. 26/34" the count is the 26.
    if any(one.out_of and one.out_of == full_of(scene, who, gauge) for one in line.said.sums):
        return None
    return strain if found.remaining else strain + 0.4


def _follows_a_name(scene: Scene, found: Sum) -> bool:
    """As in "Ogre 28"."""
    closes = bool(scene.drafts) and found.clause.words[-2:] == [found.about, str(found.value)]
    return closes and bool(scene.cast.called(found.about) or npc_in(scene, [found.about]))


def _bare_cp(scene: Scene, line: Line, who: str, off: int | None) -> float | None:
    """`off` is how far the number is from the count."""
    if off != 0:
        return None
    if _is_given(scene, line, who, "hp"):
        return 0.9
    return 1.9 if any(one.use for one in scene.current(line.who, earlier=True)) else None


def _bare_hp(scene: Scene, line: Line, found: Sum, who: str, off: int | None) -> float | None:
    wordy = len(line.said.clauses) + len(found.clause.words) > 2
    if off is not None and off > _FARTHEST and wordy and not found.remaining:
        return None
    if was_hurt(scene, who):
        strain = 1.8 if off is None else min(off, _FARTHEST) / 6 + 0.5
        return strain if _is_damage_known(scene, who) else strain + 1.2
    if off == 0:
        return 2
    ticking = any(one.lingers for own in scene.own.values() for one in own)
    return 2.2 if ticking and off is not None and off <= 6 else None


def _is_damage_known(scene: Scene, who: str) -> bool:
    if any(one.throws for one in scene.exchange) and not any(one.damage for one in scene.moves):
        return False
    return any(one.damage for one in scene.recent if one.player != who)


def _may_be_a_cost(line: Line, found: Sum, off: int | None) -> bool:
    """A little CP is what is left only if the words or the count say so."""
    said = found.remaining or found.out_of or any(one.unit == "hp" for one in line.said.sums)
    return found.value <= _HIGHEST_COST and not said and (off is None or off > _FARTHEST)


def _is_given(scene: Scene, line: Line, who: str, gauge: Gauge) -> bool:
    """Whether this message gives it elsewhere."""
    noted = [one for one in scene.facts[-4:] if one.place is line.place and isinstance(one, Stated)]
    return any(one.about == who and one.what == gauge for one in noted)


def _note(scene: Scene, line: Line, found: Sum, who: str, gauge: Gauge, clear: bool) -> None:
    known = KnownWords(scene, line)
    plain = is_plain(found.clause, known)
    sure = plain and bool(found.unit or (found.out_of and found.out_of == full_of(scene, who, gauge)))
    if not (sure and line.dm) and scene.player(who) != line.who and distance(scene, who, gauge, found.value):
        return
    scene.gauges[who, gauge] = (found.value, found.value)
    if gauge == "hp":
        scene.counted[who] = line.index
    lone = clear and (is_lone(found.clause, known) or (found.remaining and plain))
    said = origin(line, sure, found.span)
    scene.facts.append(
        Stated(*said, about=who, what=gauge, value=found.value, out_of=found.out_of, lone=lone)
    )
