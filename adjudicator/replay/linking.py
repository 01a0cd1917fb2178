"""One pass over a bout's events that ties each to the move it belongs to."""

from adjudicator.events import Event
from adjudicator.replay.audit import audit
from adjudicator.replay.declaring import link_declaration
from adjudicator.replay.moves import Move, Verdict
from adjudicator.replay.rolling import ACCIDENT, link_d20
from adjudicator.replay.scene import Scene
from adjudicator.replay.tallying import link_numbers
from adjudicator.replay.untagged import anticipate_attack
from adjudicator.replay.uses import is_spelling_of
from adjudicator.replay.wounding import link_damage
from parser.language.clauses import Zone
from parser.language.utterance import SILENCE
from parser.language.vocabulary import SECOND_PERSON, TAG_WORDS


def link(scene: Scene) -> None:
    for at, event in enumerate(scene.events):
        scene.at = at
        if event.roll is not None:
            _link_roll(scene, event)
        elif event.said is not SILENCE:
            _link_words(scene, event)
    for who in list(scene.loose):
        scene.release(who)
    scene.idle.sort(key=lambda event: event.index)
    audit(scene)


def _link_roll(scene: Scene, event: Event) -> None:
    reason = (
        link_d20(scene, event) if event.is_d20 else ACCIDENT if event.accident else link_damage(scene, event)
    )
    if reason:
        scene.unplaced.append((event, reason))
    elif scene.exchange:
        if event.said.said:
            scene.exchange[-1].remarks.append(event)
        _note_stuns(scene)


def _link_words(scene: Scene, event: Event) -> None:
    said = event.said
    before = scene.exchange[:]
    if "retract" in said.said:
        _withdraw(scene, event)
    # A player's emote often opens by settling the last exchange, and only then declares.
    verdict = ("hit" in said.said or "miss" in said.said) and _is_out_of_character(event)
    if verdict and event.declares:
        _give_verdict(scene, event)
    if event.tags or (event.emoted and "counter" in said.said):
        anticipate_attack(scene, event)
    link_declaration(scene, event)
    if "free" in said.said and not event.tags and not event.emoted:
        _call_free(scene, event)
    if said.sums and _is_unread_roll(event):
        scene.unplaced.append((event, "it is typed in a form that was not recognised"))
    elif said.sums:
        link_numbers(scene, event)
    if verdict and not event.declares:
        _give_verdict(scene, event)
    for move in dict.fromkeys((*before, *scene.exchange)):
        move.remarks.append(event)
        if "counter" in said.asked and move.actor == event.who and move in scene.exchange:
            move.asked_counter = move.asked_counter or event
    if "stun" in said.said or any(found.unit == "dc" for found in said.sums):
        _note_stuns(scene)


def _is_unread_roll(event: Event) -> bool:
    """It names a d20 and adds something up, yet no reader took it for a roll."""
    if event.emoted or event.message.rolls or event.said.question or "d20" not in event.message.text:
        return False
    return any(found.totalled for found in event.said.sums) and event.said.said.isdisjoint(
        ("tie", "reroll", "crit")
    )


def _call_free(scene: Scene, event: Event) -> None:
    """ "That's my free action", just after the emote."""
    own = [
        move for move in scene.recent(event.who) if event.index - move.event.index <= 2 and not move.throws
    ]
    plain = any(
        "free" in clause.cues and TAG_WORDS.issuperset(clause.words)
        for clause in event.said.clauses
        if not clause.question
    )
    if plain and len(own) == 1 and own[0].use:
        own[0].called_free = True


def _is_out_of_character(event: Event) -> bool:
    """ "You missed!" may be a character's taunt, which claims nothing."""
    for clause in event.said.clauses:
        if "hit" in clause.cues or "miss" in clause.cues:
            terse = len(clause.words) <= 3 and not (
                event.emoted and SECOND_PERSON & {*clause.words, clause.words[0][:3]}
            )
            if clause.zone in (Zone.ASIDE, Zone.BRACKET) or (
                clause.zone is Zone.CHAT and (terse or not event.emoted)
            ):
                return True
    return False


def _withdraw(scene: Scene, event: Event) -> None:
    """A retraction takes back the move that it names, or else the latest."""
    own = [
        move for move in scene.recent(event.who) if move.root in scene.exchange and move.event is not event
    ]
    words = [
        word
        for clause in event.said.clauses
        if "retract" in clause.cues
        for word in clause.words
        if len(word) > 3
    ]
    named = [move for move in own if move.use and any(is_spelling_of(word, move.use.name) for word in words)]
    numbers = any(found.terms or found.unit == "damage" for found in event.said.sums)
    talk = event.said.question or not event.said.said.isdisjoint(("counter", "crit", "tick", "reroll"))
    if named and not (numbers and named[-1].throws):
        named[-1].withdrawn = event
    elif any(event.index - stray.index == 1 for stray, _ in scene.unplaced[-1:]):
        return
    elif own and not numbers and not talk and not own[-1].throws and _is_followed_up(scene, event, own):
        own[-1].withdrawn = event


def _is_followed_up(scene: Scene, event: Event, own: list[Move]) -> bool:
    """A bare "nvm" may be about anything. If the move is rolled all the same, it was not about the move."""
    waiting = sum(move.kind == "attack" and not move.throws for move in own)
    return own[-1].kind != "attack" or event.declares or len(scene.d20s_ahead(event.who)) < waiting


def _give_verdict(scene: Scene, event: Event) -> None:
    rolled = [move for move in scene.exchange if move.kind in ("attack", "escape") and move.throws]
    involved = [move for move in rolled if event.dm or event.who == move.actor or move.answer_of(event.who)]
    said = event.said.said
    if not involved or ("hit" in said and "miss" in said):
        return
    fresh = [move for move in involved if not move.verdicts and not move.damage]
    if len(fresh) <= 1:
        move = (fresh or involved)[-1]
        if move.damage and move.damage.events[-1].index + 3 < event.index:
            return
        if len([answer for answer in move.answers if answer.kind != "cover"]) <= 1:
            move.verdicts.append(Verdict(event, "hit" in said))


def _note_stuns(scene: Scene) -> None:
    for action in scene.exchange:
        for answer in action.answers:
            for move, other in ((action, answer), (answer, action)):
                if (
                    move.kind in ("attack", "counter")
                    and move.throws
                    and other.throws
                    and other.kind != "cover"
                ):
                    _note_stun(scene, move, other)


def _note_stun(scene: Scene, move: Move, other: Move) -> None:
    claimed = move.stun_claim is not None
    held = scene.held.get(other.actor)
    if held and held is not move and move.damage and not held.has_trait("stun-holds"):
        del scene.held[other.actor]
    if (move.jutsu and move.jutsu.stun) or (claimed and move.jutsu is None):
        margin = move.throws[-1].total - other.throws[-1].total
        if claimed or move.damage or margin > (0 if move.throws[-1].complete else -6):
            scene.held[other.actor] = move
