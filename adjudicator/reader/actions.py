"""Reads the moves that a message declares by name."""

from adjudicator.reader.companions import actor_of
from adjudicator.reader.gauges import spend
from adjudicator.reader.line import Line
from adjudicator.reader.roles import Role, role_of, threat_in
from adjudicator.reader.scene import Draft, Scene, Use, origin
from adjudicator.reader.tags import firm_tags
from adjudicator.reader.uses import are_alike, categories, use_of, uses_in
from adjudicator.scoresheet import GUARDS, STRIKES, Paid
from parser.language.lexicon import Fit

# In lines, those of onlookers included.
_SWAP_REACH = 20


def read_declarations(scene: Scene, line: Line) -> list[Draft]:
    """The moves that the message's names start or add to."""
    uses = uses_in(scene, line)
    made: list[Draft] = []
    if not uses and not line.emoted and "counter" not in line.said.said:
        _name_afterwards(scene, line)
    called = not line.said.said.isdisjoint(("defend", "counter"))
    if (
        any(called or "defensive" in categories(use.jutsu) for use in uses[:1])
        and threat_in(scene, line) is None
    ):
        attack_in_emote(scene, line)
    for at, use in enumerate(uses):
        if known := _adds_to(scene, use, len(uses)):
            made.append(known)
        elif line.emoted or made or _stands_alone(scene, use):
            made += _declare(scene, use, uses[at + 1 :], made)
    if made and line.earlier and made[-1].line is line:
        _read_edit(scene, made[-1], {use.name for use in uses})
    return made


def _name_afterwards(scene: Scene, line: Line) -> None:
    """ "That was Gale Palm", of a roll that had no name."""
    draft = next(
        (one for one in reversed(scene.current(line.who, earlier=True)) if one.kind in STRIKES), None
    )
    for named in line.said.named if draft and draft.throws and not (draft.use or draft.basic) else ():
        spoken = named.fit is Fit.EXACT and not (named.theirs or named.clause.question or named.clause.musing)
        use = use_of(scene, line, named) if spoken and "tick" not in named.clause.cues else None
        if draft and use and "offensive" in categories(use.jutsu):
            draft.named_late, use.sure = True, "was" in named.clause.words
            name(scene, draft, use)
            return


def name(scene: Scene, draft: Draft, use: Use) -> None:
    draft.use, draft.basic = use, False
    draft.free |= use.named.free
    spend(scene, draft)
    _read_cost(scene, draft, use)


def _read_cost(scene: Scene, draft: Draft, use: Use) -> None:
    named = use.named
    if named.cost is not None:
        draft.paid = True
        fact = origin(use.line, named.tagged, named.cost_span)
        scene.facts.append(Paid(**fact, move=draft.number, value=named.cost))


def _adds_to(scene: Scene, use: Use, among: int) -> Draft | None:
    """A name may only repeat, respell or supply that of a move which is already under way."""
    line = use.line
    player = scene.player(line.who)
    moves = [one for one in scene.current(player, earlier=not line.emoted) if one.line is not line]
    spare = scene.d20s_ahead(player) > sum(one.awaits_roll for one in moves)
    for draft in reversed(moves):
        if draft.use and _is_same(draft.use, use) and not (spare and draft.kind != "support"):
            if line.emoted and draft.throws and draft.kind in STRIKES and draft.root.answers and among > 1:
                return None
            if not draft.throws and (line.emoted or use.named.fit > draft.use.named.fit):
                draft.use = use
                draft.emotes += [line] * line.emoted
            _read_cost(scene, draft, use)
            return draft
    return _supplies_name(scene, moves[-1], use, spare, among) if moves else None


def _supplies_name(scene: Scene, draft: Draft, use: Use, spare: bool, among: int) -> Draft | None:
    line = use.line
    if (
        draft.use
        or draft.basic
        or (line.emoted and (draft.dice or draft.claimed("miss")))
        or not _suits(scene, draft, use, spare, among)
    ):
        return None
    draft.named_late = bool(draft.throws)
    # A second emote may be about a second move.
    use.sure &= not (draft.throws and ((draft.emotes and line.emoted) or (draft.against and not use.jutsu)))
    draft.emotes += [line] * (line.emoted and not draft.throws)
    draft.sure = draft.sure or not draft.throws
    name(scene, draft, use)
    return draft


def _is_same(old: Use, new: Use) -> bool:
    guessed = not (old.jutsu and new.jutsu and old.sure and new.sure)
    return old.name == new.name or (guessed and are_alike(old.named.text, new.named.text))


def _suits(scene: Scene, draft: Draft, use: Use, spare: bool, among: int) -> bool:
    """Whether the name belongs to this move, which has none."""
    kinds = categories(use.jutsu)
    if use.ability or ("counter" in use.line.said.said and draft.kind != "counter"):
        return False
    if (
        draft.throws
        and not use.named.names
        and (not use.sure or use.named.clause.words[:1] == [use.name.lower()])
    ):
        return False
    if draft.kind in GUARDS:
        fits = "defensive" in kinds and not (
            spare and ((among == 1 and draft.throws) or "offensive" in kinds)
        )
        bare = not kinds and not use.named.free and not spare and not (draft.throws and use.line.emoted)
        return fits or (bare and (among == 1 or not draft.throws))
    if draft.kind in STRIKES:
        return ("offensive" in kinds or not (kinds or use.named.free)) and not (spare and use.line.emoted)
    return use.jutsu is not None and draft.kind in use.jutsu.traits


def _stands_alone(scene: Scene, use: Use) -> bool:
    """With no emote, a name is a move only if it is rolled for, swapped in, or all that the message says."""
    line, said = use.line, use.line.said
    player = scene.player(line.who)
    if player not in scene.rollers:
        return False
    waiting = any(one.awaits_roll for one in scene.current(player))
    if said.has("swap") and scene.current(player):
        return True
    if categories(use.jutsu) == ("supplemental",) or use.ability or use.named.free:
        running = any(old.use and old.use.name == use.name for old in scene.own.get(player, ()))
        announced = use.named.free or "activate" in said.said or player in scene.idle
        return not running and (
            announced or not (said.sums or said.clauses[2:] or use.named.clause.words[5:])
        )
    rolls = scene.d20s_ahead(player)
    if waiting:
        return rolls > 0 and (
            (use.sure and not said.sums and len(said.clauses) <= 2) or "counter" in said.said
        )
    return rolls > 0 and (player in scene.idle or use.sure or scene.threat_to(line.who) is None)


def _declare(scene: Scene, use: Use, rest: list[Use], made: list[Draft]) -> list[Draft]:
    line = use.line
    role = role_of(scene, use, rest, made)
    old = _swapped(scene, use, role) if not made or use.named.free else None
    if old:
        old.void = True
        # The roll that was owed for the old move is for this one.
        role = role if categories(use.jutsu) or role.kind != "support" else role._replace(kind=old.kind)
    if role.after_defense:
        scene.add(line, role.actor, "defense", False, role.after_defense)
    drafts: list[Draft] = []
    for _ in range(use.named.times if role.kind in (*STRIKES, *GUARDS) else 1):
        against = _next_unanswered(scene, role, [*made, *drafts])
        draft = start(scene, line, role._replace(against=against))
        name(scene, draft, use)
        draft.beside = _beside(scene, draft, [*made, *drafts])
        drafts.append(draft)
    if old:
        _replace(scene, old, drafts[0])
    return drafts


def start(scene: Scene, line: Line, role: Role) -> Draft:
    """Begins a move, taking in the emote that came before its tag."""
    plain = role.against.answer_of(role.actor) if role.against else None
    if (
        plain
        and plain.use is None
        and plain.line is not line
        and (not plain.throws or role.kind == "counter")
    ):
        plain.void = True
    own = scene.idle.get(role.ally or "")
    if role.against and own and own.index > role.against.line.index:
        # A cover shows that the ally's emote was their own defense.
        scene.add(scene.idle.pop(own.who), own.who, "defense", own.said.has("defend"), role.against)
    draft = scene.add(line, role.actor, role.kind, role.sure, role.against)
    draft.ally = role.ally
    idle = scene.idle.pop(line.who, None)
    since = role.against.line.index if role.against else 0
    if idle and idle.index >= since and (not line.emoted or idle.said.runs_on or line.said.carries_on):
        draft.emotes.insert(0, idle)
    elif idle:
        scene.leave_unread(idle, "emote")
    if role.against is None:
        draft.targets = targets_in(scene, draft)
    if role.kind in STRIKES:
        scene.held.pop(role.actor, None)
    return draft


def attack_in_emote(scene: Scene, line: Line) -> Draft | None:
    """Takes another's emote just before, which had no tag, for the attack that this line answers."""
    recent = [one for one in scene.idle.values() if one.who != line.who and line.index - one.index < 5]
    rolls = [one for one in recent if one.dm or scene.d20s_ahead(scene.player(one.who))]
    if not rolls or any(one.awaits_roll for one in scene.current(line.who)):
        return None
    emote = scene.idle.pop(scene.player(rolls[-1].who), rolls[-1])
    return start(scene, emote, Role(actor_of(scene, emote), "attack", False))


def targets_in(scene: Scene, draft: Draft) -> list[str]:
    player = scene.player(draft.actor)
    named = [who for line in (*draft.emotes, draft.line) for who in scene.people_in(line)]
    return [who for who in dict.fromkeys(named) if scene.player(who) != player and who not in scene.cast.dms]


def _next_unanswered(scene: Scene, role: Role, made: list[Draft]) -> Draft | None:
    """Two defenses in one message meet two attacks, if there are two."""
    if role.against is None:
        return None
    met = [one.against for one in made]
    rest = (one for one in scene.exchange if one.kind == "attack" and not one.void and one not in met)
    return next(rest, role.against) if role.against in met and len(met) < 2 else role.against


def _beside(scene: Scene, draft: Draft, made: list[Draft]) -> Draft | None:
    """Attacks that are declared together are one action."""
    if draft.line.said.has("multicast"):
        made = [one for one in scene.exchange if one is not draft and not one.void]
    together = [one for one in made if one.kind == draft.kind == "attack" and one.actor == draft.actor]
    return next((one for one in together if not one.free and not (one.jutsu and one.jutsu.free_action)), None)


def _swapped(scene: Scene, use: Use, role: Role) -> Draft | None:
    """The unrolled move that this one takes the place of."""
    line = use.line
    player = scene.player(role.actor)
    taken_back = [one for one in scene.exchange if one.claimed("withdrawn") and not one.throws and one.use]
    if (
        taken_back == scene.exchange != []
        and taken_back[0].actor == role.actor
        and role.kind == taken_back[0].kind
    ):
        return taken_back[0]
    moves = [one for one in scene.current(player) if one.line is not line and one.actor == role.actor]
    moves = [one for one in moves if not one.throws and not one.dice and (one.use or one.basic)]
    alike = [one for one in moves if (one.against is None) == (role.against is None) and not _is_active(one)]
    free = use.named.free or (use.jutsu is not None and use.jutsu.free_action)
    alike = [one for one in alike if (one.free or bool(one.jutsu and one.jutsu.free_action)) == free]
    if not alike or use.ability:
        return None
    old = alike[-1]
    enough = scene.d20s_ahead(player) > sum(one.awaits_roll for one in moves)
    if _hints_at_swap(scene, old, line):
        return None if enough and old.awaits_roll and not line.said.has("swap") else old
    answered = any(answer.throws for answer in old.answers)
    return old if old.awaits_roll and role.kind != "support" and not enough and not answered else None


def _is_active(draft: Draft) -> bool:
    return draft.use is not None and draft.use.ability is not None


def _hints_at_swap(scene: Scene, old: Draft, line: Line) -> bool:
    since = (
        one
        for one in scene.lines[max(scene.at - _SWAP_REACH, 0) : scene.at + 1]
        if one.index > old.line.index
    )
    hints = (one.said for one in since if one.who == line.who)
    return old.line.message.deleted or any(
        said.has("swap") or "swap" in said.asked or "retract" in said.said for said in hints
    )


def _replace(scene: Scene, old: Draft, new: Draft) -> None:
    new.replaces, new.beside = old, None
    for answer in old.answers:
        # It may not stand against the new attack.
        answer.sure &= answer.kind != "counter"
    new.targets = new.targets or old.targets
    # Two unlisted names in a row may as well be a buff and then an attack.
    new.sure &= old.basic or old.jutsu is not None or _hints_at_swap(scene, old, new.line)
    new.answers, old.answers = old.answers, []
    for answer in new.answers:
        answer.against = new


def _read_edit(scene: Scene, draft: Draft, names: set[str]) -> None:
    """An edit that changes the jutsu is a swap."""
    line = draft.line
    for said in line.earlier:
        for named in firm_tags(said):
            use = use_of(scene, line, named)
            if use and draft.use and use.name not in names and not _is_same(use, draft.use):
                old = Draft(len(scene.drafts), line, actor_of(scene, line), draft.kind, True, use, void=True)
                old.against, draft.replaces = draft.against, old
                scene.drafts.append(old)
                return
