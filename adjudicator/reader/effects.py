"""Reads what is said of lasting effects: how long they last, what they tick for, and how a stun is broken."""

from adjudicator.reader.damage import has_lost, victims_of
from adjudicator.reader.gauges import shift
from adjudicator.reader.line import Line
from adjudicator.reader.scene import Draft, Scene, origin
from adjudicator.reader.shares import known_words, shares_of
from adjudicator.reader.wording import Reading, is_plain
from adjudicator.scoresheet import STRIKES, Effect, Lasts, Resisted, Ticked
from parser.language.lexicon import core_of
from parser.language.sums import Sum
from parser.language.vocabulary import STATS

_CUES: dict[str, Effect] = {"stun": "stun", "tick": "dot", "penalty": "penalty"}
_LARGEST_TICK = 20


def effects_of(draft: Draft) -> list[Effect]:
    jutsu = draft.jutsu
    if jutsu is None:
        return []
    listed: list[tuple[Effect, object]] = [
        ("stun", jutsu.stun),
        ("dot", jutsu.dot),
        ("penalty", jutsu.penalty),
    ]
    return [effect for effect, given in listed if given]


def _landing(scene: Scene, line: Line) -> Draft | None:
    """The speaker's strike that is being settled."""
    strikes = [one for one in scene.current(line.who) if one.kind in STRIKES and one.use]
    landed = [one for one in strikes if not has_lost(one)] or strikes
    return max(landed, key=lambda one: bool(effects_of(one)), default=None)


def as_duration(scene: Scene, line: Line, found: Sum) -> Reading | None:
    words = found.clause.words
    is_dc = found.unit == "dc" or (
        not found.unit and "stun" in line.said.said and not STATS.keys().isdisjoint(words)
    )
    draft = _landing(scene, line) if is_dc or found.unit == "rounds" else None
    if draft is None:
        return None
    sure = is_plain(found.clause, known_words(scene, line, draft), slack=1)
    if is_dc:
        stats = tuple(dict.fromkeys(STATS[w] for one in line.said.clauses for w in one.words if w in STATS))
        fact = Resisted(**origin(line, sure, found.span), move=draft.number, dc=found.value, stats=stats)
        return Reading(0, lambda _: scene.facts.append(fact))
    near = [effect for cue, effect in _CUES.items() if cue in found.clause.cues]
    said = [effect for cue, effect in _CUES.items() if cue in line.said.said]
    listed = effects_of(draft)
    dealing = any(one.unit == "damage" and one.clause is found.clause for one in line.said.sums)
    effects = [one for one in (*near, *said, *listed) if one in listed or not draft.jutsu] or [
        "dot"
    ] * dealing
    if not effects:
        return None
    sure &= (
        sum(one.unit == "rounds" for one in line.said.sums) <= max(len(listed), 1)
        or found is line.said.sums[-1]
    )
    sure &= "left" not in words and (len(listed) < 2 or bool(near))
    lasts = Lasts(**origin(line, sure, found.span), move=draft.number, value=found.value, effect=effects[0])
    if effects[0] == "dot":
        draft.lingers = True
    return Reading(0, lambda _: scene.facts.append(lasts))


def as_tick(scene: Scene, line: Line, found: Sum) -> Reading | None:
    value = abs(found.value) * (found.factor or 1 if found.result is None else 1)
    cp_damage = found.unit == "cp" and not {"dmg", "damage", "drain"}.isdisjoint(found.clause.words)
    if not (found.unit in ("", "damage", "heal") or cp_damage) or found.versus or found.remaining:
        return None
    if not 0 < value <= _LARGEST_TICK or found.out_of or ("left" in found.clause.words and not found.unit):
        return None
    sentence = [one for one in line.said.clauses if one.sentence == found.clause.sentence]
    before = sentence[: sentence.index(found.clause) + 1][-2:]
    lasting = any(one.unit == "rounds" and one.clause is found.clause for one in line.said.sums)
    cued = "tick" in found.clause.cues or (lasting and "stun" not in found.clause.cues)
    near = cued or ("tick" in before[0].cues and not any(one.clause is before[0] for one in line.said.sums))
    near |= "fix" in line.said.said and any(
        one.ticked == line.index - 1 for one in scene.own.get(line.who, ())
    )
    words = {word for clause in before for word in clause.words}
    draft = _ticking(scene, line, words, near)
    if draft is None:
        return None
    landing = draft.root in scene.exchange
    if landing and not (cued or (draft.jutsu and draft.jutsu.dot and not draft.jutsu.damage)):
        return None
    if (
        landing
        and draft.dice
        and ((found.terms and found.starts_bare) or (not draft.told and found.value >= draft.rolled_damage))
    ):
        return None
    return Reading(
        -0.2 - 0.5 * (not landing) if near else 0.9,
        lambda _: _note_tick(scene, line, found, draft, int(value + 0.5), near),
    )


def _ticking(scene: Scene, line: Line, words: set[str], cued: bool) -> Draft | None:
    """The lasting effect that is meant: the one named, or else the latest."""
    own = [
        one
        for one in scene.own.get(line.who, ())
        if one.use and not one.void and (one.lingers or not has_lost(one))
    ]
    lasting = [one for one in own if _lingers(one) or (one.jutsu is None and cued and one.kind != "defense")]
    named = [one for one in lasting if one.use and not words.isdisjoint(core_of(one.use.name))]
    settling = [one for one in lasting if one.root in scene.exchange and one.throws and _lingers(one)]
    if named or settling:
        return (named or settling)[-1]
    return max(reversed(lasting), key=_lingers, default=None) if cued else None


def _lingers(draft: Draft) -> bool:
    jutsu = draft.jutsu
    return draft.lingers or (jutsu is not None and bool(jutsu.dot or (jutsu.heal and jutsu.rounds)))


def _note_tick(scene: Scene, line: Line, found: Sum, draft: Draft, value: int, cued: bool) -> None:
    draft.lingers, draft.ticked = True, line.index
    terms = found.terms[found.starts_bare :]
    sure = (cued or bool(found.unit)) and is_plain(found.clause, known_words(scene, line, draft), slack=1)
    scene.facts.append(
        Ticked(
            **origin(line, sure, found.span),
            move=draft.number,
            value=value,
            shares=shares_of(scene, draft, terms) if found.starts_bare else (),
            multiplied=found.factor is not None,
        )
    )
    for who in victims_of(scene, draft) if draft.kind in STRIKES else ():
        shift(scene, who, "hp", -value, 0)
