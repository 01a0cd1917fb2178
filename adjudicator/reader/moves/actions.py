"""Reads the moves that a message declares by name."""

from msgspec.structs import replace

from adjudicator.reader.drafts import Draft, Use
from adjudicator.reader.lines.line import Line
from adjudicator.reader.lines.tags import firm_tags
from adjudicator.reader.moves.roles import Role, role_of, threat_in
from adjudicator.reader.moves.uses import are_alike, use_of, uses_in
from adjudicator.reader.numbers.gauges import spend
from adjudicator.reader.numbers.shares import stats_in
from adjudicator.reader.people.companions import actor_of
from adjudicator.reader.scene import Scene, first, last, origin
from adjudicator.scoresheet import GUARDS, STRIKES, Paid
from parser.language.lexicon import Fit
from parser.language.tags import Named

# In lines, those of onlookers included.
_SWAP_REACH = 20
_STATS_OF_A_SHEET = 4


def read_declarations(scene: Scene, line: Line) -> list[Draft]:
    """The moves that the message's names start or add to."""
    # A pasted sheet lists jutsu and Actives, and uses none.
    uses = uses_in(scene, line) if line.emoted or len(stats_in(line)) < _STATS_OF_A_SHEET else []
    if not uses:
        _name_afterwards(scene, line)
        return []
    if scene.idle and threat_in(scene, line) is None:
        _attack_in_emote(scene, uses[0])
    made: list[Draft] = []
    for at, use in enumerate(uses):
        if known := _adds_to(scene, use, len(uses)):
            made.append(known)
        elif _is_credited(scene, use, len(uses)):
            continue
        elif line.emoted or made or _stands_alone(scene, use):
            made += _declare(scene, use, uses[at + 1 :], made)
    if line.earlier and made and made[-1].line is line:
        _read_edit(scene, made[-1], {use.name for use in uses})
    return made


def _is_credited(scene: Scene, use: Use, among: int) -> bool:
    """Beside another move, a buff that they have cast before is only what that one gains from."""
    return (
        among > 1
        and use.kinds == ("supplemental",)
        and not use.free
        and scene.has_used(use.line.who, use.name)
    )


def _name_afterwards(scene: Scene, line: Line) -> None:
    """ "That was Gale Palm", of a roll that had no name."""
    if line.emoted or "counter" in line.says:
        return
    draft = last(one for one in scene.current(line.who, earlier=True) if one.kind in STRIKES)
    if draft is None or not draft.throws or draft.use or draft.basic:
        return
    for named in filter(_is_asserted, line.said.named):
        if (use := use_of(scene, line, named)) and "offensive" in use.kinds:
            draft.named_late, use.sure = True, "was" in named.clause.words
            name(scene, draft, use)
            return


def _is_asserted(named: Named) -> bool:
    clause = named.clause
    spoken_of = named.theirs or clause.question or clause.musing or "tick" in clause.cues
    return named.fit is Fit.EXACT and not spoken_of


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
        scene.facts.append(Paid(*fact, move=draft.number, value=named.cost))


def _adds_to(scene: Scene, use: Use, among: int) -> Draft | None:
    """A name may only repeat, respell or supply that of a move which is already under way."""
    line = use.line
    player = scene.player(line.who)
    moves = [one for one in scene.current(player, earlier=not line.emoted) if one.line is not line]
    if not moves:
        return None
    spare = scene.d20s_ahead(player) > sum(one.awaits_roll for one in moves)
    for draft in reversed(moves):
        # A post may tell of the defense that was just rolled, before it attacks.
        recalled = draft.kind == "support" or (among > 1 and bool(draft.throws))
        if draft.use and _is_same(draft.use, use) and (recalled or not spare):
            if not draft.throws and (line.emoted or use.named.fit > draft.use.named.fit):
                _take_up(draft, use)
            _read_cost(scene, draft, use)
            return draft
    return _supply_name(scene, moves[-1], use) if _suits(moves[-1], use, spare, among) else None


def _take_up(draft: Draft, use: Use) -> None:
    draft.use = use
    if use.line.emoted:
        draft.emotes.append(use.line)


def _supply_name(scene: Scene, draft: Draft, use: Use) -> Draft:
    if draft.throws:
        draft.named_late = True
        # A second emote may be about a second move.
        use.sure &= not ((draft.emotes and use.line.emoted) or (draft.against and not use.jutsu))
    else:
        draft.sure = True
        _take_up(draft, use)
    name(scene, draft, use)
    return draft


def _is_same(old: Use, new: Use) -> bool:
    guessed = not (old.jutsu and new.jutsu and old.sure and new.sure)
    return old.name == new.name or (guessed and are_alike(old.named.text, new.named.text))


def _suits(draft: Draft, use: Use, spare: bool, among: int) -> bool:
    """Whether the name belongs to this move. `spare`: a d20 follows that no move is waiting for."""
    if draft.use or draft.basic or use.ability or ("counter" in use.line.says and draft.kind != "counter"):
        return False
    if use.line.emoted and draft.dice:
        return False
    if draft.kind in GUARDS:
        return _suits_guard(draft, use, spare, among)
    if draft.kind in STRIKES:
        strikes = "offensive" in use.kinds or not (use.kinds or use.named.free)
        return strikes and not (spare and use.line.emoted)
    return use.jutsu is not None and draft.kind in use.jutsu.traits


def _suits_guard(draft: Draft, use: Use, spare: bool, among: int) -> bool:
    if use.kinds:
        return "defensive" in use.kinds and not (spare and among == 1 and draft.throws)
    return not (use.named.free or spare or draft.throws)


def _stands_alone(scene: Scene, use: Use) -> bool:
    """With no emote, a name is a move only if it is rolled for, swapped in, or announced."""
    line, player = use.line, scene.player(use.line.who)
    if player not in scene.rollers:
        return False
    if "swap" in line.shows and scene.current(player):
        return True
    if use.kinds == ("supplemental",) or use.ability or use.named.free:
        return not scene.has_used(player, use.name) and _is_announced(use)
    if not scene.d20s_ahead(player):
        return False
    if scene.waiting(player):
        return "counter" in line.says or (use.sure and not line.said.sums and len(line.said.clauses) <= 2)
    if scene.drafts and player not in scene.fighters and player not in scene.initiatives:
        # A spectator may shout a name and throw a die, but nobody rolls against it.
        roll = scene.rolls_next(player)
        return roll is not None and (scene.is_opposed(roll) or scene.threat_to(line.who) is not None)
    return player in scene.idle or use.sure or scene.threat_to(line.who) is None


def _is_announced(use: Use) -> bool:
    said = use.line.said
    wordy = said.sums or said.clauses[2:] or use.named.clause.words[5:]
    return use.named.free or "activate" in use.line.says or not wordy


def _declare(scene: Scene, use: Use, rest: list[Use], made: list[Draft]) -> list[Draft]:
    role = role_of(scene, use, rest, made)
    old = _swapped(scene, use, role) if not made or use.named.free else None
    if old:
        scene.withdraw(old)
        if role.kind == "support" and not use.kinds:
            # The roll that was owed for the old move is for this one.
            role = replace(role, kind=old.kind)
    drafts: list[Draft] = []
    for _ in range(use.named.times if role.kind in (*STRIKES, *GUARDS) else 1):
        draft = start(scene, use.line, role)
        name(scene, draft, use)
        draft.beside = _beside(draft, made + drafts) if made or drafts else None
        drafts.append(draft)
    if old:
        _replace(scene, old, drafts[0])
    return drafts


def start(scene: Scene, line: Line, role: Role) -> Draft:
    """Begins a move, taking in the emote that came before its tag."""
    if role.after:
        scene.add(line, role.actor, "defense", False, role.after)
    if role.against:
        _make_way(scene, role, role.against)
    draft = scene.add(line, role.actor, role.kind, role.sure, role.against)
    draft.ally = role.ally
    if idle := scene.idle.pop(line.who, None):
        fresh = role.against is None or idle.index >= role.against.line.index
        if fresh and (not line.emoted or idle.said.runs_on or line.said.carries_on):
            draft.emotes.insert(0, idle)
        else:
            scene.leave_unread(idle, "emote")
    if role.against is None:
        draft.targets = _targets_in(scene, draft)
    if role.kind in STRIKES:
        scene.held.pop(role.actor, None)
    return draft


def _make_way(scene: Scene, role: Role, attack: Draft) -> None:
    """A new answer overrides their own unnamed one. A cover shows that the ally's emote was a defense."""
    plain = attack.answer_of(role.actor)
    if plain and plain.use is None and (not plain.throws or role.kind == "counter"):
        scene.withdraw(plain)
    emote = scene.idle.get(role.ally or "")
    if emote and emote.index > attack.line.index:
        scene.add(scene.idle.pop(emote.who), emote.who, "defense", "defend" in emote.shows, attack)


def _attack_in_emote(scene: Scene, use: Use) -> None:
    """Takes another's emote just before, which had no tag, for the attack that this jutsu answers."""
    line = use.line
    recent = [one for one in scene.idle.values() if one.who != line.who and line.index - one.index < 5]
    emote = last(one for one in recent if scene.d20s_ahead(scene.player(one.who)))
    if emote is None or scene.waiting(line.who):
        return
    may_defend = not use.kinds and ("defend" in line.shows or "attack" in emote.shows)
    if may_defend or "defensive" in use.kinds or line.shows_any("counter", "cover"):
        emote = scene.idle.pop(scene.player(emote.who), emote)
        start(scene, emote, Role(actor_of(scene, emote), "attack", False))


def _targets_in(scene: Scene, draft: Draft) -> list[str]:
    named = {
        who: None for line in dict.fromkeys((*draft.emotes, draft.line)) for who in scene.people_in(line)
    }
    return [who for who in named if scene.player(who) != draft.player and who not in scene.cast.dms]


def _beside(draft: Draft, made: list[Draft]) -> Draft | None:
    """Attacks that are declared together are one action."""
    return first(one for one in made if one.kind == draft.kind == "attack" and not one.is_free)


def _swapped(scene: Scene, use: Use, role: Role) -> Draft | None:
    """The unrolled move that this one takes the place of."""
    if _is_taken_back(scene, role):
        return scene.exchange[0]
    line, player = use.line, scene.player(role.actor)
    unrolled = [one for one in scene.current(player) if _may_be_swapped(one, line, role.actor)]
    old = last(one for one in unrolled if _is_alike(one, use, role)) if unrolled else None
    if old is None:
        return None
    # With a d20 for each of them, both moves stand.
    both = scene.d20s_ahead(player) > sum(one.awaits_roll for one in unrolled)
    if _hints_at_swap(scene, old, line):
        return None if both and old.awaits_roll and "swap" not in line.shows else old
    return old if old.awaits_roll and role.kind != "support" and not both and not old.is_met else None


def _is_taken_back(scene: Scene, role: Role) -> bool:
    """Whether all there is to the exchange is such a move of theirs, withdrawn before its roll."""
    if not scene.exchange or (scene.exchange[0].actor, scene.exchange[0].kind) != (role.actor, role.kind):
        return False
    return all(one.use and one.claimed("withdrawn") and not one.throws for one in scene.exchange)


def _may_be_swapped(old: Draft, line: Line, actor: str) -> bool:
    declared = old.use is not None or old.basic
    return declared and old.line is not line and old.actor == actor and not (old.throws or old.dice)


def _is_alike(old: Draft, use: Use, role: Role) -> bool:
    same_sort = (old.against is None) == (role.against is None) and old.is_free == use.free
    return same_sort and not (old.is_ability or use.ability)


def _hints_at_swap(scene: Scene, old: Draft, line: Line) -> bool:
    recent = scene.lines[max(scene.at - _SWAP_REACH, 0) : scene.at + 1]
    since = (one for one in recent if one.index > old.line.index and one.who == line.who)
    hinted = any("swap" in one.shows or "swap" in one.said.asked or "retract" in one.says for one in since)
    return hinted or old.line.message.deleted


def _replace(scene: Scene, old: Draft, new: Draft) -> None:
    new.replaces, new.beside = old, None
    new.targets = new.targets or old.targets
    # Two unlisted names in a row may as well be a buff and then an attack.
    new.sure &= old.basic or old.jutsu is not None or _hints_at_swap(scene, old, new.line)
    # An unlisted word in an aside may be no name at all.
    new.sure &= new.line.emoted or new.basic or new.jutsu is not None or "swap" in new.line.shows
    new.answers, old.answers = old.answers, []
    for answer in new.answers:
        answer.against = new
        # It may not stand against the new attack.
        answer.sure &= answer.kind != "counter"
    scene.list_moves()


def _read_edit(scene: Scene, draft: Draft, names: set[str]) -> None:
    """An edit that changes the jutsu is a swap."""
    line = draft.line
    for said in line.earlier:
        for named in firm_tags(said):
            use = use_of(scene, line, named)
            if use and draft.use and use.name not in names and not _is_same(use, draft.use):
                old = Draft(
                    len(scene.drafts), line, draft.actor, draft.player, draft.kind, True, use, void=True
                )
                old.against, draft.replaces = draft.against, old
                scene.drafts.append(old)
                return
