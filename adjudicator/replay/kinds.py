"""Tells what kind of move a named jutsu is, from the roster or from what is rolled after it."""

from adjudicator.events import Event
from adjudicator.replay.awaiting import without_rerolls
from adjudicator.replay.moves import Kind, Use
from adjudicator.replay.scene import Scene


def kind_of(scene: Scene, event: Event, use: Use) -> Kind:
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
    return without_rerolls(rolls)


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
