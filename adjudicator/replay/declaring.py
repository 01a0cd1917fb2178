"""Links what a player declares on their own turn: an action, a change of mind, or a name given late."""

from adjudicator.events import Event
from adjudicator.replay.answering import declare_answers
from adjudicator.replay.basics import plain_moves
from adjudicator.replay.kinds import kind_of
from adjudicator.replay.moves import GUARDS, STRIKES, Move, Use
from adjudicator.replay.scene import Scene
from adjudicator.replay.swaps import add_move, link_edits
from adjudicator.replay.uses import same_jutsu, use_of
from parser.language.clauses import Zone
from parser.language.lexicon import Fit


def link_declaration(scene: Scene, event: Event) -> None:
    said = event.said
    if not (event.emoted or said.named or said.said or said.asked or said.denied or said.answer):
        # Most talk is only a number.
        return
    uses = [use for named in event.tags if (use := use_of(scene, event, named))]
    if event.dm and uses and not scene.d20s_ahead(event.who):
        # What a DM sets off in bold or brackets is mostly a heading.
        uses = [use for use in uses if use.named.names]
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
        plain = plain_moves(scene, event, moves, answered)
        moves = sorted([*moves, *plain], key=_place_in_text) if plain and plain[0].basic else [*moves, *plain]
    for move in moves:
        add_move(scene, move, alone=len(moves) == 1)
    if moves:
        emotes = [] if event.emoted else scene.loose.get(event.who, [])[-2:]
        for move in moves:
            move.emotes = move.emotes or [*emotes, event]
        scene.loose[event.who] = [old for old in scene.loose.get(event.who, []) if old not in emotes]
        scene.release(event.who)
        link_edits(scene, event, moves)
    elif event.emoted and not answered:
        _link_emote(scene, event)


def _place_in_text(move: Move) -> int:
    if move.use:
        return move.use.named.span[0]
    return next(
        clause.spans[clause.cues["basic"]][0] for clause in move.event.said.clauses if "basic" in clause.cues
    )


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
    if len(said.sums) > 1 and all(use.named.fit < Fit.EXACT and " " not in use.named.text for use in uses):
        # One word of a name, among numbers, labels a bonus.
        return True
    if any(use.named.clause.zone is Zone.BRACKET and use.named.clause.lead != "(" for use in uses):
        return False
    done = {move.name for move in scene.recent(event.who) if move.kind == "support"}
    if len(said.clauses) > 1 and all(use.name in done for use in uses):
        return True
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
    words = sum(len(clause.words) for clause in said.clauses)
    wordy = words > 4 * len(uses) + 3
    if words > 10 and all(use.named.clause.sentence + 1 < said.clauses[-1].sentence for use in uses):
        return True
    if all(use.jutsu and "offensive" not in use.jutsu.categories for use in uses) and not scene.threats(
        event.who
    ):
        return wordy or any(use.name in scene.used.get(event.who, ()) for use in uses)
    return not scene.d20s_ahead(event.who) or (wordy and _pending(scene, event.who) is not None)


def _names_an_earlier_move(scene: Scene, event: Event, uses: list[Use]) -> bool:
    """ "34, that was Gale Palm" says what a roll was for."""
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
    loose = scene.loose.get(event.who)
    if loose and (scene.d20s_ahead(event.who) or loose[-1].index + 1 == event.index):
        return False
    move.use, move.named_late = use, True
    return True


def _moves_for(scene: Scene, event: Event, use: Use) -> list[Move]:
    kind = kind_of(scene, event, use)
    scene.used.setdefault(event.who, set()).add(use.name)
    times = use.named.times if kind == "attack" else 1
    return [Move(event.who, kind, event, use, called_free=use.named.free) for _ in range(times)]


def _pending(scene: Scene, who: str) -> Move | None:
    waiting = [
        move for move in scene.exchange if move.actor == who and not move.withdrawn and not move.throws
    ]
    return next((move for move in reversed(waiting) if move.kind in ("attack", "hide", "escape")), None)


def _link_emote(scene: Scene, event: Event) -> None:
    who = event.who
    before = scene.events[scene.at - 1] if scene.at else None
    own = [
        move for move in scene.recent(who) if not move.throws and move.emotes and move.emotes[-1] is before
    ]
    following = next(scene.ahead(), None)
    tag_follows = (
        following is not None
        and following.who == who
        and bool(following.tags)
        and (not following.emoted or event.said.runs_on)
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
