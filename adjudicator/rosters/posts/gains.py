"""Which of a jutsu's fields an amount fills, by its target and the rest of its clause."""

import re

from adjudicator.rosters.amounts import dice_of, spell_dice
from adjudicator.rosters.posts.grammar import Clause, Gain, Unclear, condition_text
from adjudicator.rosters.posts.lexicon import Token
from adjudicator.rosters.posts.words import Facts


def rounds_of(duration: Token | None, path: str) -> Facts:
    if duration is None:
        return {}
    return {"rolled_rounds" if "d" in duration.number else path: duration.number}


def gain_facts(gain: Gain, clause: Clause, known: Facts) -> Facts:
    if gain.of in ("cp", "cp_damage") or (not gain.of and clause.has("upkeep", "cost")):
        return _chakra(gain, clause, known)
    if gain.token.kind == "range":
        raise Unclear
    if gain.of == "pierce" or (gain.of == "dr" and clause.has("pierce")):
        clause.take("pierce")
        return {"pierce": gain.size}
    if gain.of == "dr" and _is_granted(gain, clause):
        return {"dr": gain.size} | rounds_of(clause.take_duration(), "rounds")
    if gain.of == "skill":
        clause.take("duration")
        return {"unchecked": [clause.words.text]}
    if gain.of in ("hp", "") and clause.take("heal"):
        if clause.take("each_turn"):
            return {"heal": gain.size} | rounds_of(clause.take_duration(), "rounds")
        return _unless_known("heal", gain.size, known, clause)
    if gain.of == "hp" and "clone" in clause.words.text.lower() and not clause.has("drain"):
        clause.take("per")
        return {"active": "clone", "unchecked": [clause.words.text]}
    if gain.is_less or (clause.has("drain") and {"attack", "defense"}.intersection(gain.rolls)):
        return _penalty(gain, clause, known)
    is_hurt = gain.rolls == ["damage"] or (gain.of in ("hp", "") and clause.has("dot", "drain", "deals"))
    if is_hurt and clause.has("dot", "each_turn") and not (gain.sign and clause.has("dot") is None):
        return _dot(gain, clause)
    is_its_size = (is_hurt and clause.joined_by == "(") or (not gain.of and clause.has("each_turn"))
    if is_its_size and "dot" in known and "dot.damage" not in known:
        # "Bleed (2 DMG, 3 rounds)"
        return _dot(gain, clause)
    if gain.is_more or _replaces(gain, clause):
        return _bonus(gain, clause, known)
    if is_hurt and clause.duration and "stun" not in clause.words.text.lower():
        return _dot(gain, clause)
    if is_hurt or (not gain.of and ("d" in gain.size or clause.has("deals", "own_damage"))):
        is_recoil = re.search(
            r"(?i)\b(?:user|caster|you) (?:also )?(?:take|suffer|lose)|to (?:the )?(?:user|self)",
            clause.words.text,
        )
        if is_recoil or (not gain.of and clause.has("roll")):
            raise Unclear
        clause.take("drain")
        return _unless_known("damage", gain.size, known, clause)
    raise Unclear


def _is_granted(gain: Gain, clause: Clause) -> bool:
    """Damage reduction may as well be destroyed or bypassed, in any words."""
    is_given = gain.is_more or re.search(r"(?i)\b(?:gives?|gets?|provides?|has)\b", clause.words.text)
    is_bare = not clause.has("word")
    return bool(is_given or is_bare) and not (gain.is_less or clause.has("foe", "drain") or clause.scope)


def _unless_known(path: str, size: str, known: Facts, clause: Clause) -> Facts:
    """Two damages in one text are two cases, and which applies when is not plain."""
    if known.get(path, size) != size or clause.duration:
        raise Unclear
    return {path: size}


def _chakra(gain: Gain, clause: Clause, known: Facts) -> Facts:
    if gain.of == "cp_damage" or clause.has("drain", "dot"):
        if not (clause.duration or clause.has("each_turn")) or clause.has("user"):
            raise Unclear
        return _dot(gain, clause) | {"dot.pool": "cp"}
    if (gain.lean or clause.has("takes", "heal")) and not clause.has("upkeep"):
        raise Unclear
    if clause.take("upkeep", "each_turn"):
        return {"upkeep": gain.size}
    if gain.sign:
        raise Unclear
    low, *high = re.findall("[0-9]+", gain.size) if gain.token.kind == "range" else [gain.size]
    facts: Facts = {"cp": low} | ({"cp_max": high[0]} if high else {})
    if per := clause.take("per"):
        facts["cp_per"] = re.sub(r"^(?:per|for each|for every|each) ?", "", per.text) or "use"
    return facts


def _dot(gain: Gain, clause: Clause) -> Facts:
    is_delayed = clause.duration and clause.duration.text.startswith("on ")
    if is_delayed or (clause.has("user") and not clause.has("foe")):
        raise Unclear
    poison = {"traits": ["poison"]} if "poison" in clause.words.text.lower() else {}
    clause.take("dot", "each_turn", "drain")
    return {"dot.damage": gain.size} | rounds_of(clause.take_duration(), "dot.rounds") | poison


def _penalty(gain: Gain, clause: Clause, known: Facts) -> Facts:
    is_own = clause.has("user") and not clause.has("foe", "everyone")
    is_armour = (
        gain.rolls == ["damage"] and not gain.sign and not re.search(r"(?i)deal|'s|their", clause.words.text)
    )
    # After its damage, a bare "-1 to ATK roll" may as well be the jutsu's own.
    is_bare = clause.words.text.startswith("-") and not (clause.duration or clause.has("foe"))
    if is_own or (is_bare and "damage" in known) or is_armour or not gain.rolls or gain.of == "guard":
        raise Unclear
    clause.take("less", "drain")
    sizes = {f"penalty.{roll}": f"-{gain.size}" for roll in gain.rolls}
    return sizes | {"penalty": "yes"} | rounds_of(clause.take_duration(), "penalty.rounds")


def _replaces(gain: Gain, clause: Clause) -> bool:
    """As in "+4 instead against Katon", or "2d6 DMG (3d6 if it is wet)"."""
    return bool(
        clause.has("instead", "or") or (clause.condition and not gain.is_more and not clause.duration)
    )


def _bonus(gain: Gain, clause: Clause, known: Facts) -> Facts:
    rolls = gain.rolls or _implied_roll(gain, known)
    sizes = dict.fromkeys(rolls, gain.size)
    if _replaces(gain, clause):
        clause.take("instead")
        base = [known.get(f"bonus.{roll}" if gain.sign else roll) for roll in rolls]
        if not clause.condition or not all(base):
            raise Unclear
        sizes = {roll: _beyond(gain.size, str(old)) for roll, old in zip(rolls, base, strict=True)}
    if clause.has("foe") and clause.has("takes") and not clause.condition:
        raise Unclear
    if clause.condition:
        return {"extra": [{"when": condition_text(clause.condition)} | sizes]}
    lasting = rounds_of(clause.take_duration(), "rounds")
    lasting |= {"active": known.get("active", "buff")} if lasting or clause.has("endless", "while_on") else {}
    if (
        clause.scope
        and not gain.token.words.start < clause.scope.words.start < (gain.target or gain.token).words.start
    ):
        return {"extra": [{"when": f"with {clause.scope.words.text}"} | sizes]} | lasting
    if any(f"bonus.{roll}" in known for roll in rolls):
        raise Unclear
    escapes = {"traits": ["escape"]} if gain.target and "escape" in gain.target.text else {}
    return {f"bonus.{roll}": size for roll, size in sizes.items()} | lasting | escapes


def _implied_roll(gain: Gain, known: Facts) -> list[str]:
    """What "+2 to the roll" or a bare "+1d6" adds to."""
    if gain.of in ("", "roll"):
        if "d" in gain.size and "damage" in known:
            return ["damage"]
        if "d" not in gain.size and "defense" in known:
            return ["defense"]
        if gain.of and known.keys() & {"damage", "stun"}:
            return ["attack"]
    raise Unclear


def _beyond(whole: str, base: str) -> str:
    """How much more the one amount is than the other."""
    big, small = dice_of(whole), dice_of(base)
    sides = list(big.sides)
    for side in small.sides:
        if side not in sides:
            raise Unclear
        sides.remove(side)
    if big.flat < small.flat or big == small:
        raise Unclear
    return "+".join(filter(None, (spell_dice(sides), str(big.flat - small.flat or ""))))
