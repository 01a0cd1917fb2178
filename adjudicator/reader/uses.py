"""Which jutsu or Active a name stands for."""

from adjudicator.reader.line import Line
from adjudicator.reader.scene import Scene, Use
from adjudicator.rosters.model import Category, Jutsu
from parser.language.clauses import Zone
from parser.language.folding import words_of
from parser.language.lexicon import Fit, core_of, slips
from parser.language.tags import Named


def uses_in(scene: Scene, line: Line) -> list[Use]:
    """What the message declares: its tags, or failing those a name in its story that a roll bears out."""
    uses = [use for named in line.tags if (use := use_of(scene, line, named))]
    if (line.emoted or "counter" in line.said.said) and all(use.named.free or use.ability for use in uses):
        woven = [use for named in line.said.named if (use := _woven(scene, line, named))]
        uses = sorted([*uses, *woven[-1:]], key=lambda use: use.named.span)
    found: dict[str, Use] = {}
    for use in uses:
        first = found.setdefault(use.name, use)
        again = first is not use and first.named.tagged and not line.said.narration_after(first.named.span[1])
        found[f"{use.name} {use.named.span}" if again and _are_joined(line, first, use) else use.name] = use
    return list(found.values())


def _are_joined(line: Line, first: Use, second: Use) -> bool:
    between = line.message.text[first.named.span[1] : second.named.span[0]].lower()
    return (
        len(between) < 16
        and first.named.tagged
        and any(joiner in between for joiner in ("+", "&", "and", "then", "]", ","))
    )


def _woven(scene: Scene, line: Line, named: Named) -> Use | None:
    if named in line.tags or named.fit is not Fit.EXACT or named.theirs or named.clause.question:
        return None
    told = named.clause.zone in (Zone.NARRATION, Zone.SPEECH) or "counter" in named.clause.cues
    use = use_of(scene, line, named) if told else None
    if use is None or use.ability:
        return None
    player = scene.player(line.who)
    if categories(use.jutsu) == ("supplemental",):
        running = any(old.use and old.use.name == use.name for old in scene.own.get(player, ()))
        return None if running or named.clause.zone is Zone.SPEECH else use
    use.sure &= named.clause.zone is Zone.NARRATION
    if named.clause.zone is Zone.SPEECH and (
        named.clause.musing or len(named.clause.words) > len(words_of(named.text)) + 3
    ):
        return None
    theirs = any(one.use and one.use.name == use.name for one in scene.exchange if one.actor != line.who)
    return use if scene.d20s_ahead(player) and not theirs else None


def use_of(scene: Scene, line: Line, named: Named) -> Use | None:
    """None for a passive ability, or somebody else's: naming one is no move."""
    sheets, who = scene.sheets, line.who
    if not named.names:
        return _unlisted(scene, line, named)
    names = [name for name in named.names if name in sheets.costs or sheets.ability(who, name)]
    if not names:
        known = any(sheets.ability(other, named.names[0]) for other in sheets.characters)
        return None if known else Use(named.names[0], named, line, sure=True)
    ranks = {name: _likelihood(scene, who, name) for name in names}
    name = max(names, key=ranks.__getitem__)
    ability = None if name in sheets.costs else sheets.ability(who, name)
    if ability and not ability.active:
        return None
    sure = named.fit >= Fit.SHORT and (len(names) == 1 or sorted(ranks.values())[-2] < ranks[name])
    whole = named.fit is Fit.EXACT or len(names) == 1
    # A name amid out-of-character talk may only be spoken of.
    sure &= (
        named.clause.zone is not Zone.ASIDE
        or named.clause is line.said.clauses[-1]
        or not line.said.narration_after(named.span[1])
    )
    return Use(name, named, line, sure and whole, sheets.jutsu.get(name), ability)


def _likelihood(scene: Scene, who: str, name: str) -> tuple[bool, ...]:
    sheet, jutsu = scene.sheets.characters.get(who), scene.sheets.jutsu.get(name)
    wanted = "defensive" if scene.threat_to(who) else "offensive"
    return (
        name in (scene.sheets.known_to(who) or ()),
        bool(sheet and jutsu and set(jutsu.types) <= set(sheet.types)),
        wanted in categories(jutsu),
        any(old.use and old.use.name == name for old in scene.own.get(who, ())),
    )


def _unlisted(scene: Scene, line: Line, named: Named) -> Use:
    """It goes by the spelling that its player first used."""
    sure = named.evident or named in line.habitual
    for old in scene.own.get(scene.player(line.who), ()):
        if old.use and not old.use.named.names and are_alike(old.use.name, named.text):
            return Use(old.use.name, named, line, sure or old.use.sure)
    return Use(named.text, named, line, sure)


def are_alike(name: str, other: str) -> bool:
    """Whether one may be a short form or a misspelling of the other."""
    shorter, longer = core_of(name.rpartition(":")[2]), core_of(other.rpartition(":")[2])
    if len(longer) < len(shorter):
        shorter, longer = longer, shorter
    if len(shorter) == len(longer) > 1 and slips("".join(shorter), "".join(longer)) <= 2:
        return True
    for word in shorter:
        allowed = 1 + (len(word) > 5)
        if word not in longer and (len(word) <= 3 or all(slips(word, known) > allowed for known in longer)):
            return False
    return bool(shorter)


def categories(jutsu: Jutsu | None) -> tuple[Category, ...]:
    """Its own, or else what its effects suggest. Empty if there is no telling."""
    if jutsu is None or jutsu.categories:
        return jutsu.categories if jutsu else ()
    if jutsu.defense:
        return ("defensive",)
    if jutsu.damage or jutsu.dot or jutsu.stun or jutsu.penalty:
        return ("offensive",)
    return ("supplemental",) if jutsu.active or jutsu.heal else ()
