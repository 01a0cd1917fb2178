"""Reads a number as somebody's HP, CP or level, or as the cost of a jutsu."""

from adjudicator.reader.damage import was_hurt
from adjudicator.reader.gauges import distance, gauge_of
from adjudicator.reader.line import Line
from adjudicator.reader.scene import Scene, origin
from adjudicator.reader.shares import known_words
from adjudicator.reader.wording import Reading, is_lone, is_plain
from adjudicator.scoresheet import Gauge, Paid, Stated
from parser.language.sums import Sum

_HIGHEST_COST = 15
_HIGHEST_LEVEL = 60
# A bare number further than this from the count is something else, unless it is the whole message.
_FARTHEST = 12


def subject_of(scene: Scene, line: Line, found: Sum) -> str | None:
    """Whom the number is about."""
    if found.about == "you":
        others = [who for who in scene.fighters or scene.rollers if scene.player(who) != line.who]
        return others[0] if len(others) == 1 else None
    named = [
        who
        for who in scene.cast.called(found.about)
        if who in scene.fighters or who in scene.rollers or scene.sheets.owner(who)
    ]
    if named:
        return line.who if line.who in named else named[0]
    return None if line.dm else line.who


def as_level(scene: Scene, line: Line, found: Sum) -> Reading | None:
    if found.unit != "level" or subject_of(scene, line, found) != line.who or found.value > _HIGHEST_LEVEL:
        return None
    fact = Stated(
        **origin(line, is_plain(found.clause), found.span), about=line.who, what="level", value=found.value
    )
    return Reading(0, lambda _: scene.facts.append(fact))


def as_cost(scene: Scene, line: Line, found: Sum) -> Reading | None:
    value, words = abs(found.value), found.clause.words
    if found.out_of or found.remaining or value > _HIGHEST_COST + 5 or found.about == "you":
        return None
    if found.unit != "cp":
        return None if found.unit else _as_bare_cost(scene, line, found)
    moves = [one for one in scene.current(line.who) if one.use and not one.use.ability]
    named = [one for one in moves if any(one.use and one.use.name in n.names for n in line.said.named)]
    unpaid = [one for one in named or moves if not one.paid or "fix" in line.said.said]
    if not unpaid:
        return None
    draft = unpaid[0] if len(line.said.sums) > 1 else unpaid[-1]
    worded = not {"cost", "costs", "paid", "pay", "paying", "spent", "for", "-"}.isdisjoint(words)
    now = gauge_of(scene, line.who, "cp")
    sure = len(unpaid) == 1 and (worded or (now is not None and now[0] > _HIGHEST_COST + 5))
    sure &= is_plain(found.clause, known_words(scene, line, draft)) and not (
        found.value < 0 and len(words) > 3
    )

    def note(_: bool) -> None:
        draft.paid = True
        scene.facts.append(Paid(**origin(line, sure, found.span), move=draft.number, value=value))

    listed = scene.sheets.costs.get(draft.use.name) if draft.use else None
    return Reading(-0.1 if worded else 0.5 if value <= (listed or _HIGHEST_COST) else 2, note)


def _as_bare_cost(scene: Scene, line: Line, found: Sum) -> Reading | None:
    """A jutsu's listed cost, straight after its name."""
    for draft in scene.current(line.who):
        use = draft.use
        beside = use is not None and use.line is line and 0 <= found.span[0] - use.named.span[1] <= 4
        if use and beside and found.result == scene.sheets.costs.get(use.name):
            return Reading(0.3, lambda _: None)
    return None


def as_gauge(scene: Scene, line: Line, found: Sum) -> Reading | None:
    who = subject_of(scene, line, found)
    bare_change = found.result is None and not found.starts_bare
    if who is None or found.unit not in ("", "hp", "cp") or found.factor or found.versus or bare_change:
        return None
    gauges: tuple[Gauge, ...] = ("hp", "cp")
    fits = [(misfit, one) for one in gauges if (misfit := _misfit(scene, line, found, who, one)) is not None]
    if not fits:
        return None
    misfit, gauge = min(fits, key=lambda fit: fit[0])
    return Reading(misfit, lambda clear: _note(scene, line, found, who, gauge, clear))


def _misfit(scene: Scene, line: Line, found: Sum, who: str, gauge: Gauge) -> float | None:
    off = distance(scene, who, gauge, found.value)
    if gauge == "cp" and _may_be_a_cost(scene, line, found, who):
        return None
    if found.unit:
        return None if found.unit != gauge else 0 if not off or gauge == "hp" else 1
    if found.out_of:
        sheet = scene.sheets.characters.get(who)
        full = (sheet.hp, sheet.cp)[gauge == "cp"] if sheet else None
        return (full != found.out_of) + (gauge == "cp") / 2 + _is_given(scene, line, who, gauge) * 2
    if _is_given(scene, line, who, gauge) or not scene.drafts:
        return None
    strain = 0.4 * (not found.remaining)
    if gauge == "cp":
        spent = any(one.use for one in scene.current(line.who, earlier=True))
        return (
            1.9 + strain - _is_given(scene, line, who, "hp")
            if off == 0 and (spent or _is_given(scene, line, who, "hp"))
            else None
        )
    if (
        off is not None
        and off > _FARTHEST
        and not found.remaining
        and len(line.said.clauses) + len(found.clause.words) > 2
    ):
        return None
    if not was_hurt(scene, who):
        ticking = (
            any(one.lingers for own in scene.own.values() for one in own) and off is not None and off <= 6
        )
        return 2 + strain if off == 0 else 2.2 + strain if ticking else None
    settled = any(one.damage for one in scene.current(earlier=True) if scene.player(one.actor) != who)
    waiting = any(one.throws and not one.damage for one in scene.exchange) and not any(
        one.damage for one in scene.current()
    )
    return strain + (1.8 if off is None else min(off, 12) / 6 + 0.5) + 1.2 * (waiting or not settled)


def _may_be_a_cost(scene: Scene, line: Line, found: Sum, who: str) -> bool:
    """A little CP is what is left only if the words or the count say so."""
    off = distance(scene, who, "cp", found.value)
    said = found.remaining or found.out_of or any(one.unit == "hp" for one in line.said.sums)
    return found.value <= _HIGHEST_COST and not said and (off is None or off > _FARTHEST)


def _is_given(scene: Scene, line: Line, who: str, gauge: Gauge) -> bool:
    """Whether this message gives it elsewhere."""
    noted = (one for one in scene.facts[-4:] if isinstance(one, Stated) and one.index == line.index)
    return any(one.about == who and one.what == gauge for one in noted)


def _note(scene: Scene, line: Line, found: Sum, who: str, gauge: Gauge, clear: bool) -> None:
    known = known_words(scene, line)
    sheet = scene.sheets.characters.get(who)
    full = (sheet.hp, sheet.cp)[gauge == "cp"] if sheet else None
    worded = bool(found.unit) or (found.out_of is not None and found.out_of == full)
    sure = worded and is_plain(found.clause, known)
    if not (sure and line.dm) and scene.player(who) != line.who and distance(scene, who, gauge, found.value):
        return
    scene.gauges[who, gauge] = (found.value, found.value)
    if gauge == "hp":
        scene.counted[who] = line.index
    scene.facts.append(
        Stated(
            **origin(line, sure, found.span),
            about=who,
            what=gauge,
            value=found.value,
            out_of=found.out_of,
            lone=clear
            and (is_lone(found.clause, known) or (found.remaining and is_plain(found.clause, known))),
        )
    )
