"""Which jutsu or Active a name stands for."""

from adjudicator.reader.drafts import Use, categories
from adjudicator.reader.lines.line import Line
from adjudicator.reader.scene import Scene, first
from parser.language.clauses import STORY
from parser.language.folding import words_of
from parser.language.lexicon import Fit, core_of, slips
from parser.language.tags import Named


def uses_in(scene: Scene, line: Line) -> list[Use]:
    """What the message declares: its tags, or failing those a name in its story that a roll bears out."""
    uses = [use for named in line.tags if (use := use_of(scene, line, named))]
    if (line.emoted or "counter" in line.says) and all(use.named.free or use.ability for use in uses):
        woven = [use for named in line.said.named if (use := _woven(scene, line, named))]
        uses = sorted([*uses, *woven[-1:]], key=lambda use: use.named.span)
    elif not uses and not line.said.aside:
        uses = list(filter(None, [_closing_chat(scene, line, line.said.named[-1])]))
    if len(uses) < 2:
        return uses
    found: dict[str, Use] = {}
    for use in uses:
        twice = use.name in found and _are_joined(line, found[use.name], use)
        found[f"{use.name} {use.named.span}" if twice else use.name] = use
    return list(found.values())


def _are_joined(line: Line, first: Use, second: Use) -> bool:
    end = first.named.span[1]
    between = line.message.text[end : second.named.span[0]].lower()
    joined = len(between) < 16 and any(joiner in between for joiner in ("+", "&", "and", "then", "]", ","))
    return joined and first.named.tagged and not line.said.narration_after(end)


def _woven(scene: Scene, line: Line, named: Named) -> Use | None:
    clause, player = named.clause, scene.player(line.who)
    if named in line.tags or named.fit is not Fit.EXACT or named.theirs or clause.question:
        return None
    told = clause.zone in STORY or "counter" in clause.cues
    use = use_of(scene, line, named) if told else None
    if use is None or use.ability or (clause.zone == "speech" and not _is_called_out(use)):
        return None
    if use.kinds == ("supplemental",):
        return None if scene.has_used(player, use.name) else use
    use.sure &= clause.zone == "narration"
    return use if scene.d20s_ahead(player) else None


def _closing_chat(scene: Scene, line: Line, named: Named) -> Use | None:
    """An emote that has lost its italics reads as chat, but ends in its jutsu and is rolled for."""
    clause = named.clause
    rest = {word for word, span in zip(clause.words, clause.spans, strict=True) if span[0] >= named.span[1]}
    closes = rest == {"counter"} if clause.question else not rest and not clause.musing
    use = use_of(scene, line, named) if closes and named.fit is Fit.EXACT and not named.theirs else None
    if (
        use is None
        or "offensive" not in use.kinds
        or scene.waiting(line.who)
        or not scene.rolls_next(line.who)
    ):
        return None
    use.sure = False
    return use


def _is_called_out(use: Use) -> bool:
    """A name in speech is shouted as it is cast, or only spoken of."""
    short = len(use.named.clause.words) <= len(words_of(use.named.text)) + 3
    return short and not use.named.clause.musing and use.kinds != ("supplemental",)


def use_of(scene: Scene, line: Line, named: Named) -> Use | None:
    """None for a passive ability, or somebody else's: naming one is no move."""
    sheets, who = scene.sheets, line.who
    if not named.names:
        return None if line.dm and _is_a_heading(scene, line) else _unlisted(scene, line, named)
    names = [name for name in named.names if name in sheets.costs or sheets.ability(who, name)]
    if not names:
        known = any(sheets.ability(other, named.names[0]) for other in sheets.characters)
        return None if known else Use(named.names[0], named, line, sure=True)
    name, sure = names[0], named.fit >= Fit.SHORT
    if len(names) > 1:
        ranks = [_likelihood(scene, who, name) for name in names]
        name, sure = names[ranks.index(max(ranks))], named.fit is Fit.EXACT and ranks.count(max(ranks)) == 1
    ability = None if name in sheets.costs else sheets.ability(who, name)
    if ability and not ability.active:
        return None
    return Use(name, named, line, sure and not _is_amid_talk(line, named), sheets.jutsu.get(name), ability)


def _is_a_heading(scene: Scene, line: Line) -> bool:
    """A DM also sets off headings, and the names of places and foes."""
    roll = first(one for one in scene.ahead() if one.is_d20)
    return roll is not None and roll.who != line.who and not scene.threat_to(line.who)


def _is_amid_talk(line: Line, named: Named) -> bool:
    """Then it may only be spoken of."""
    return named.clause.zone == "aside" and line.said.narration_after(named.span[1]) > 0


def _likelihood(scene: Scene, who: str, name: str) -> tuple[bool, ...]:
    sheet, jutsu = scene.sheets.characters.get(who), scene.sheets.jutsu.get(name)
    wanted = "defensive" if scene.threat_to(who) else "offensive"
    return (
        name in (scene.sheets.known_to(who) or ()),
        bool(sheet and jutsu and set(jutsu.types) <= set(sheet.types)),
        wanted in categories(jutsu),
        scene.has_used(who, name),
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
