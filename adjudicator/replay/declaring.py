"""Links what a player declares on their own turn: an action, a change of mind, or a name given late."""

from adjudicator.events import Event, firm_tags
from adjudicator.replay.answering import declare_answers
from adjudicator.replay.moves import GUARDS, STRIKES, Kind, Move, Use
from adjudicator.replay.scene import Scene
from adjudicator.replay.uses import same_jutsu, use_of
from parser.language.clauses import Zone
from parser.language.lexicon import Fit

_TIMES = {"2": 2, "two": 2, "twice": 2, "double": 2, "3": 3, "three": 3, "triple": 3}
_SECOND_ACTION_CUES = frozenset(("second", "spend", "stack", "multicast"))


def link_declaration(scene: Scene, event: Event) -> None:
    uses = [use for named in event.tags if (use := use_of(scene, event, named))]
    if uses:
        uses = _once_each(scene, uses)
        if not event.emoted and _names_an_earlier_move(scene, event, uses):
            return
        if not event.emoted and _is_only_talk(scene, event, uses):
            uses = []
    elif event.said.named and not event.emoted:
        spoken = [
            named
            for named in event.said.named
            if named.fit is Fit.EXACT and not (named.theirs or named.clause.question or named.clause.musing)
        ]
        if (
            len(spoken) == 1
            and (use := use_of(scene, event, spoken[0]))
            and use.jutsu
            and "offensive" in use.jutsu.categories
        ):
            unnamed = [
                move
                for move in scene.exchange
                if move.actor == event.who and move.throws and not move.basic and not move.use
            ]
            if unnamed and "tick" not in spoken[0].clause.cues:
                _names_an_earlier_move(scene, event, [use])
    declared = len(uses)
    uses, answered = declare_answers(scene, event, uses)
    moves = [move for use in uses for move in _moves_for(scene, event, use)]
    if not answered or declared:
        plain = _plain_moves(scene, event, moves, answered)
        moves = sorted([*moves, *plain], key=_place_in_text) if plain and plain[0].basic else [*moves, *plain]
    for move in moves:
        _add(scene, move, alone=len(moves) == 1)
    if moves:
        emotes = [] if event.emoted else scene.loose.get(event.who, [])[-2:]
        for move in moves:
            move.emotes = move.emotes or [*emotes, event]
        scene.loose[event.who] = [old for old in scene.loose.get(event.who, []) if old not in emotes]
        scene.release(event.who)
        _link_edits(scene, event, moves)
    elif event.emoted and not answered:
        _link_emote(scene, event)


def _place_in_text(move: Move) -> int:
    if move.use:
        return move.use.named.span[0]
    return next(
        clause.spans[clause.cues["basic"]][0] for clause in move.event.said.clauses if "basic" in clause.cues
    )


def _times_basic(event: Event) -> int:
    """ "basic x2", "two basic attacks"."""
    for clause in event.said.clauses:
        if "basic" in clause.cues and clause.zone is not Zone.NARRATION:
            at = clause.cues["basic"]
            for word in (*clause.words[max(at - 2, 0) : at], *clause.words[at + 1 : at + 4]):
                if word in _TIMES and not (
                    word.isdigit() and "x" not in clause.words and word != clause.words[at - 1]
                ):
                    return _TIMES[word]
    return 1


def _once_each(scene: Scene, uses: list[Use]) -> list[Use]:
    """A name shouted in the emote and tagged at its end is one use. Tagged twice, it is two."""
    kept: list[Use] = []
    for use in uses:
        twin = next((old for old in kept if old.name == use.name), None)
        if twin and twin.named.clause.stretch != use.named.clause.stretch:
            between = use.event.said.narration_after(twin.named.span[1])
            rolled_twice = len(scene.d20s_ahead(use.event.who)) > 1
            if between or twin.named.clause.lead != use.named.clause.lead or not rolled_twice:
                kept.remove(twin)
        kept.append(use)
    return kept


def _is_only_talk(scene: Scene, event: Event, uses: list[Use]) -> bool:
    """A name with no emote declares something only if it is set off, follows an emote, or is then rolled."""
    said = event.said
    if any(use.named.clause.zone is Zone.BRACKET and use.named.clause.lead != "(" for use in uses):
        return False
    if (
        "swap" in said.said
        or "retract" in said.said
        or "counter" in said.said
        or any(u.named.free for u in uses)
    ):
        return False
    if any(found.unit not in ("hp", "cp") for found in said.sums):
        return True
    before = scene.events[scene.at - 1] if scene.at else None
    if before and before in scene.loose.get(event.who, []):
        return False
    wordy = sum(len(clause.words) for clause in said.clauses) > 4 * len(uses) + 3
    if all(use.jutsu and "offensive" not in use.jutsu.categories for use in uses) and not scene.threats(
        event.who
    ):
        return wordy or any(use.name in scene.used.get(event.who, ()) for use in uses)
    return not scene.d20s_ahead(event.who) or (wordy and _pending(scene, event.who) is not None)


def _names_an_earlier_move(scene: Scene, event: Event, uses: list[Use]) -> bool:
    """ "34, that was Storm Lash" says what a roll was for."""
    rolled = [move for move in scene.recent(event.who) if move.throws and move.root in scene.exchange]
    if not rolled or len(uses) > 1 or scene.threats(event.who):
        return False
    move, use = rolled[-1], uses[0]
    if move.use and same_jutsu(move.use, use):
        return not scene.d20s_ahead(event.who) or "second" not in event.said.said
    if move.use or move.kind not in (*STRIKES, *GUARDS) or use.ability or use.named.free:
        return False
    if not use.jutsu and " " not in use.named.text.strip():
        return False
    wanted = "defensive" if move.kind in GUARDS else "offensive"
    if use.jutsu and use.jutsu.categories and wanted not in use.jutsu.categories:
        return False
    if move.kind in GUARDS and (event.said.sums or (not use.jutsu and scene.d20s_ahead(event.who))):
        return False
    if scene.loose.get(event.who) and scene.d20s_ahead(event.who):
        return False
    move.use, move.named_late = use, True
    return True


def _kind_of(scene: Scene, event: Event, use: Use) -> Kind:
    jutsu, said = use.jutsu, event.said.said
    if use.ability:
        return "support"
    harms = (
        jutsu is not None
        and not jutsu.categories
        and any((jutsu.damage, jutsu.stun, jutsu.dot, jutsu.penalty))
    )
    if jutsu and (
        jutsu.categories or harms or jutsu.active or jutsu.heal or {"hide", "escape"} & set(jutsu.traits)
    ):
        if "escape" in jutsu.traits and ("escape" in said or event.said.has("escape") or not jutsu.defense):
            return "escape"
        if "hide" in jutsu.traits and "offensive" not in jutsu.categories:
            return "hide"
        if harms or "offensive" in jutsu.categories:
            either = "supplemental" in jutsu.categories
            return "attack" if not either or scene.d20s_ahead(event.who) else "support"
        lone = len(event.tags) == 1 and "basic" not in said and not jutsu.free_action
        return "attack" if lone and _is_rolled_as_attack(scene, event) else "support"
    if "escape" in said or "hide" in said:
        return "escape" if "escape" in said else "hide"
    rolls = scene.d20s_ahead(event.who)
    if (
        rolls
        and rolls[0].roll
        and (rolls[0].roll.stat in ("hide", "stealth") or "hide" in rolls[0].said.said)
    ):
        return "hide"
    # An unlisted jutsu is an attack if a roll is left for it. The last named get the rolls first.
    later = [
        named
        for named in event.tags
        if named.span > use.named.span or (named is not use.named and not named.free)
    ]
    if not use.named.free:
        later = [named for named in later if named.span > use.named.span and not named.free]
    needed = sum(named.times for named in later) + ("basic" in said)
    if not needed and not use.named.free and _is_treated_as_attack(scene, event):
        return "attack"
    return "attack" if len(_own_turn_rolls(scene, event)) > needed else "support"


def _is_treated_as_attack(scene: Scene, event: Event) -> bool:
    """Its user asks about a counter, or takes it back, or the other defends."""
    if "counter" in event.said.asked:
        return True
    for later in list(scene.ahead())[:3]:
        said = later.said
        if later.roll:
            break
        if later.who == event.who:
            if (
                "counter" in said.asked
                or "swap" in said.asked
                or said.has("swap")
                or not said.said.isdisjoint(("retract", "fix"))
            ):
                return True
        elif (said.has("defend") and not later.declares and not said.sums) or "counter" in said.said:
            return True
    return False


def _own_turn_rolls(scene: Scene, event: Event) -> list[Event]:
    """The d20s that follow, up to where somebody else's action would explain them."""
    rolls = scene.d20s_ahead(event.who)
    for later in scene.ahead():
        if rolls and later is rolls[0]:
            break
        if later.who != event.who and later.declares and not scene.is_guard(later):
            return []
        if (
            later.who != event.who
            and later.declares
            and not later.said.has("counter")
            and _attacks_next(scene, later)
        ):
            return []
        if later.who != event.who and later.is_d20 and not _answered(scene, event, later):
            return []
    return [
        roll
        for roll in rolls
        if roll.roll and (roll is rolls[0] or roll.roll.total != roll.roll.dice[0].value)
    ]


def _attacks_next(scene: Scene, event: Event) -> bool:
    """Whether the one who made this unlisted declaration rolls before anyone else does."""
    first = next((later for later in scene.ahead() if later.index > event.index and later.is_d20), None)
    return first is not None and first.who == event.who and "defend" not in first.said.said


def _answered(scene: Scene, event: Event, roll: Event) -> bool:
    """A defender may roll first, but then it is not their damage that follows."""
    damage = next(
        (later for later in scene.ahead() if later.index > roll.index and later.roll and not later.is_d20),
        None,
    )
    return (
        "attack" not in roll.said.said
        and (damage is None or damage.who == event.who)
        and (
            "defend" in roll.said.said
            or not any(later.who == roll.who and later.said.has("attack") for later in scene.ahead())
        )
    )


def _is_rolled_as_attack(scene: Scene, event: Event) -> bool:
    coming = [
        later
        for later in scene.ahead()
        if later.roll or later.declares or (later.emoted and later.who == event.who)
    ][:3]
    return (
        [later.is_d20 for later in coming[:2]] == [True, True]
        and coming[0].who == event.who != coming[1].who
        and not any(
            later.who != event.who and later.said.has("attack") and later.index < coming[0].index
            for later in scene.ahead()
        )
        and (
            "attack" in coming[0].said.said
            or event.said.has("attack")
            or any(later.who == event.who and later.roll for later in coming[2:])
        )
    )


def _moves_for(scene: Scene, event: Event, use: Use) -> list[Move]:
    kind = _kind_of(scene, event, use)
    scene.used.setdefault(event.who, set()).add(use.name)
    times = use.named.times if kind == "attack" else 1
    return [Move(event.who, kind, event, use, called_free=use.named.free) for _ in range(times)]


def _plain_moves(scene: Scene, event: Event, named: list[Move], answered: bool) -> list[Move]:
    """Actions that need no jutsu."""
    said, who = event.said, event.who
    if not said.said or answered or (event.dm and who not in scene.fighters):
        return []
    kinds = {move.kind for move in named}
    terse = sum(len(clause.words) for clause in said.clauses if clause.zone is not Zone.NARRATION) <= 8
    fresh = event.emoted or bool(scene.loose.get(who))
    found: list[Move] = []
    if scene.threats(who) and "defend" in said.said and not named:
        return []
    acted = any(move.actor == who for move in scene.exchange)
    if "basic" in said.said and (scene.d20s_ahead(who) if not event.emoted else True) and (fresh or terse):
        free = "free" in said.said and not any(move.called_free for move in named)
        times = _times_basic(event)
        found += [Move(who, "attack", event, basic=True, called_free=free) for _ in range(times)]
    elif "stack" in said.said and "spend" not in said.said and not kinds - {"support"}:
        acts = any(not move.free and not move.switches_on for move in named) or not said.said.isdisjoint(
            ("attack", "agree", "permit")
        )
        defending = any(
            attack.answer_of(who) is None and not attack.throws for attack in scene.threats(who)
        ) and said.has("defend")
        explains = not fresh and (acted or said.answer is not None)
        if (
            not acts
            and not defending
            and not explains
            and "retract" not in said.said
            and _is_own_word(event, "stack")
            and (fresh or terse)
        ):
            found.append(Move(who, "stack", event))
    elif ("skip" in said.said and not named and _is_own_word(event, "skip") and (fresh or terse)) or (
        "done" in said.said and not named and fresh and not acted
    ):
        found.append(Move(who, "skip", event))
    elif "hide" in said.said and "hide" not in kinds and event.emoted and terse:
        found.append(Move(who, "hide", event))
    elif "escape" in said.said and "escape" not in kinds and fresh and terse:
        found.append(Move(who, "escape", event))
    return found


def _is_own_word(event: Event, cue: str) -> bool:
    """Not "you stacked", "I have a stack" or "stuns stack"."""
    for clause in event.said.clauses:
        if cue in clause.cues and not clause.question and not clause.musing:
            before = clause.words[: clause.cues[cue]]
            about_others = any(word in _NOT_MINE for word in before) or not clause.cues.keys().isdisjoint(
                _OTHER_TOPICS
            )
            if not about_others and not any(
                held is clause and at < len(before) for _, held, at in event.said.people
            ):
                return True
    return False


_NOT_MINE = frozenset(
    (
        "you",
        "u",
        "your",
        "ur",
        "he",
        "she",
        "they",
        "have",
        "got",
        "still",
        "can",
        "it",
        "rounds",
        "keep",
        "keeping",
        "kept",
        "saving",
    )
)
_OTHER_TOPICS = ("tick", "stun", "check", "counter")


def _pending(scene: Scene, who: str) -> Move | None:
    waiting = [
        move for move in scene.exchange if move.actor == who and not move.withdrawn and not move.throws
    ]
    return next((move for move in reversed(waiting) if move.kind in ("attack", "hide", "escape")), None)


def _add(scene: Scene, move: Move, alone: bool) -> None:
    event = move.event
    earlier = [
        old
        for old in scene.exchange
        if old.actor == move.actor and old.event is not event and old.replaces is not move
    ]
    for old in reversed(earlier):
        if _is_restated(scene, old, move):
            old.emotes.append(event)
            old.use = move.use or old.use
            old.withdrawn = None
            return
    if old_move := _swapped(scene, move, earlier, alone):
        if old_move.use is None and not old_move.basic and old_move.kind == "attack":
            move.emotes = [*old_move.emotes, event]
        else:
            move.replaces = old_move
        old_move.withdrawn = old_move.withdrawn or event
        move.reactions, move.targets = dict(old_move.reactions), scene.people_in(event) or old_move.targets
        scene.join(move)
        for answer in old_move.answers:
            scene.answer(move, answer)
        old_move.answers = []
    else:
        scene.begin(move)


def _is_restated(scene: Scene, old: Move, new: Move) -> bool:
    if (
        old.throws
        or old.kind != new.kind
        or (old.withdrawn and any(m.replaces is old for m in scene.exchange))
    ):
        return False
    if not (same_jutsu(old.use, new.use) if old.use and new.use else old.use is new.use):
        return False
    if old.kind != "attack":
        return not any(idle.index > old.event.index for idle in _emotes_of_others(scene, old.actor))
    waiting = sum(move.kind == "attack" and not move.throws and not move.withdrawn for move in scene.exchange)
    return len(scene.d20s_ahead(new.actor)) <= waiting


def _emotes_of_others(scene: Scene, who: str) -> list[Event]:
    return [event for name, events in scene.loose.items() if name != who for event in events]


def _swapped(scene: Scene, new: Move, earlier: list[Move], alone: bool) -> Move | None:
    """The declared move that this one takes the place of."""
    if not earlier or (new.kind in ("stack", "skip") and not new.event.said.has("swap")):
        return None
    taken = [move.replaces for move in scene.exchange]
    alike = [old for old in earlier if old.free == new.free and old not in taken and not old.damage]
    alike = [old for old in alike if not old.switches_on or new.switches_on or old.free]
    if not alike:
        return None
    old = next((move for move in alike if move.withdrawn), alike[-1])
    since = [
        event for event in scene.events[max(scene.at - 8, 0) : scene.at + 1] if event.index > old.event.index
    ]
    cues = {cue for event in since if event.who == new.actor for cue in (*event.said.said, *event.said.asked)}
    changed = (
        "swap" in cues
        or (old.kind == "attack" and new.event.said.has("swap"))
        or "retract" in cues
        or old.event.message.deleted
    )
    if old.withdrawn:
        return (
            old if not any(move.throws for move in earlier if move is not old) and len(alike) == 1 else None
        )
    if old.throws:
        named_anew = "swap" in new.event.said.said and old.kind == new.kind == "attack"
        return old if named_anew and not any(answer.throws for answer in old.answers) else None
    if old.kind not in ("attack", "hide", "escape"):
        return old if changed and not (new.kind == "attack" and cues & _SECOND_ACTION_CUES) else None
    if changed:
        return old
    if new.free or new.switches_on or not cues.isdisjoint(_SECOND_ACTION_CUES) or not alone:
        return None
    rolls = len(scene.d20s_ahead(new.actor))
    return (
        old
        if rolls < 1 + (new.kind in ("attack", "hide", "escape")) and (rolls or new.event.emoted)
        else None
    )


def _link_emote(scene: Scene, event: Event) -> None:
    who = event.who
    before = scene.events[scene.at - 1] if scene.at else None
    own = [
        move for move in scene.recent(who) if not move.throws and move.emotes and move.emotes[-1] is before
    ]
    following = next(scene.ahead(), None)
    tag_follows = (
        following is not None and following.who == who and bool(following.tags) and not following.emoted
    )
    if own and before and before.who == who and not tag_follows:
        for move in own:
            move.emotes.append(event)
        return
    threats = [move for move in scene.threats(who) if who not in move.reactions]
    for attack in threats:
        attack.reactions[who] = event
    scene.loose.setdefault(who, []).append(event)
    if len(scene.loose[who]) > 4:
        scene.idle.append(scene.loose[who].pop(0))


def _link_edits(scene: Scene, event: Event, moves: list[Move]) -> None:
    """An edit that names another jutsu is a swap, though only one message shows."""
    for said in event.earlier:
        olds = [use for named in firm_tags(said) if (use := use_of(scene, event, named))]
        gone = [old for old in olds if not any(move.use and same_jutsu(old, move.use) for move in moves)]
        new = [move for move in moves if not any(move.use and same_jutsu(old, move.use) for old in olds)]
        for old, move in zip(gone, new, strict=False):
            move.replaces = move.replaces or Move(event.who, move.kind, event, old, withdrawn=event)
