"""Which of a jutsu's fields an amount fills, by its target and the rest of its clause."""

import re

from adjudicator.rosters.amounts import dice_of, spell_dice
from adjudicator.rosters.posts.grammar import Clause, Gain, Unclear, condition_text
from adjudicator.rosters.posts.lexicon import Token
from adjudicator.rosters.posts.words import Facts

_RECOIL = re.compile(r"(?i)\b(?:user|caster|you) (?:also )?(?:take|suffer|lose)|to (?:the )?(?:user|self)")


def rounds_of(duration: Token | None, path: str) -> Facts:
    if duration is None:
        return {}
    return {"rolled_rounds" if "d" in duration.number else path: duration.number}


def gain_facts(gain: Gain, clause: Clause, known: Facts) -> Facts:
    if gain.of in ("cp", "cp_damage") or (not gain.of and _is_paid(clause, known)):
        return _chakra(gain, clause)
    if gain.token.kind == "range":
        raise Unclear
    if facts := _armour(gain, clause) or _health(gain, clause, known):
        return facts
    if gain.of == "skill":
        clause.take("duration")
        return {"unchecked": [clause.words.text]}
    if gain.is_less or (clause.has("drain") and {"attack", "defense"}.intersection(gain.rolls)):
        return _penalty(gain, clause, known)
    if _ticks(gain, clause, known):
        return _dot(gain, clause)
    if gain.is_more or _replaces(gain, clause):
        return _bonus(gain, clause, known)
    return _damage(gain, clause, known)


def _is_an_outcome(path: str) -> bool:
    return path.partition(".")[0] in ("damage", "dot", "heal")


def _is_paid(clause: Clause, known: Facts) -> bool:
    """As is the bare number in "costs 4, and 1 a turn after that"."""
    follows = "cp" in known and clause.has("each_turn") and not any(map(_is_an_outcome, known))
    return bool(
        clause.has("upkeep", "cost")
        or (
            follows
            and not clause.has("dot", "deals", "heal", "takes", "drain", "foe")
            and not clause.duration
        )
    )


def _armour(gain: Gain, clause: Clause) -> Facts:
    if gain.of == "pierce" or (gain.of == "dr" and clause.has("pierce")):
        clause.take("pierce")
        return {"pierce": gain.size}
    softens = (
        gain.rolls == ["damage"] and gain.is_less and re.search(r"(?i)incoming|taken", clause.words.text)
    )
    if (gain.of == "dr" and _is_granted(gain, clause)) or (
        softens and not (clause.scope or clause.has("foe"))
    ):
        clause.take("less")
        return {"dr": gain.size} | rounds_of(clause.take_duration(), "rounds")
    return {}


def _health(gain: Gain, clause: Clause, known: Facts) -> Facts:
    # Dice of HP that nothing is said to take away are given.
    is_given = gain.of == "hp" and "d" in gain.size and not (gain.is_less or known.keys() & {"damage", "dot"})
    is_given = is_given and not clause.has("foe", "deals", "takes", "drain", "dot", "cost", "each_turn")
    if (gain.of in ("hp", "") or gain.rolls == ["damage"]) and (clause.take("heal") or is_given):
        if clause.take("each_turn"):
            return {"heal": gain.size} | rounds_of(clause.take_duration(), "rounds")
        return _unless_known("heal", gain.size, known, clause)
    if gain.of == "hp" and "clone" in clause.words.text.lower() and not clause.has("drain"):
        clause.take("per")
        return {"active": "clone", "unchecked": [clause.words.text]}
    return {}


def _hurts(gain: Gain, clause: Clause) -> bool:
    return gain.rolls == ["damage"] or (
        gain.of in ("hp", "") and bool(clause.has("dot", "drain", "deals", "takes"))
    )


def _ticks(gain: Gain, clause: Clause, known: Facts) -> bool:
    hurts = _hurts(gain, clause)
    if hurts and (clause.has("dot") or (clause.has("each_turn") and not gain.sign)):
        return True
    # "Bleed (2 DMG, 3 rounds)"
    is_its_size = (hurts and clause.joined_by == "(") or (gain.of in ("", "hp") and clause.has("each_turn"))
    is_told = "dot" in known or (clause.duration and "damage" in known and not gain.sign)
    return bool(is_its_size and is_told) and "dot.damage" not in known


def _damage(gain: Gain, clause: Clause, known: Facts) -> Facts:
    hurts = _hurts(gain, clause)
    if hurts and clause.duration and "stun" not in clause.words.text.lower():
        return _dot(gain, clause)
    is_attack = gain.trails and gain.rolls == ["attack"] and "d" in gain.size
    is_bare = is_attack or (not gain.of and ("d" in gain.size or clause.has("own_damage")))
    if not (hurts or is_bare) or _RECOIL.search(clause.words.text) or (not gain.of and clause.has("roll")):
        raise Unclear
    if not gain.of and not is_bare and not clause.has("dot", "drain", "deals"):
        raise Unclear
    clause.take("drain")
    return _unless_known("damage", gain.size, known, clause)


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


def _chakra(gain: Gain, clause: Clause) -> Facts:
    if (
        gain.of == "cp_damage"
        or clause.has("drain", "dot")
        or (clause.has("foe") and clause.has("each_turn"))
    ):
        if not (clause.duration or clause.has("each_turn")) or clause.has("user"):
            raise Unclear
        return _dot(gain, clause) | {"dot.pool": "cp"}
    return _price(gain, clause)


def _price(gain: Gain, clause: Clause) -> Facts:
    is_paid = clause.has("upkeep") or (clause.has("cost") and clause.has("each_turn") and not gain.is_less)
    if (gain.lean or clause.has("heal") or (clause.has("takes") and clause.has("foe"))) and not is_paid:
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
    poison = {"traits": ["poison"]} if re.search("(?i)poison|venom|toxin", clause.words.text) else {}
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


def _sizes(gain: Gain, clause: Clause, known: Facts) -> dict[str, str]:
    """What it adds to each roll."""
    rolls = gain.rolls or _implied_roll(gain, clause, known)
    if not _replaces(gain, clause):
        return dict.fromkeys(rolls, gain.size)
    clause.take("instead")
    base = [known.get(f"bonus.{roll}" if gain.sign else roll) for roll in rolls]
    if not clause.condition or not all(base):
        raise Unclear
    return {roll: _beyond(gain.size, str(old)) for roll, old in zip(rolls, base, strict=True)}


def _bonus(gain: Gain, clause: Clause, known: Facts) -> Facts:
    sizes = _sizes(gain, clause, known)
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
    if any(f"bonus.{roll}" in known for roll in sizes):
        raise Unclear
    escapes = {"traits": ["escape"]} if gain.target and "escape" in gain.target.text else {}
    return {f"bonus.{roll}": size for roll, size in sizes.items()} | lasting | escapes


def _implied_roll(gain: Gain, clause: Clause, known: Facts) -> list[str]:
    """What "+2 to the roll" or a bare "+1d6" adds to."""
    if gain.of in ("", "roll"):
        if "d" in gain.size and "damage" in known:
            return ["damage"]
        if "d" not in gain.size and "defense" in known:
            return ["defense"]
        if "d" not in gain.size and known.get("categories") == ["defensive"]:
            return ["defense"]
        if (gain.of or clause.has("roll")) and known.keys() & {"damage", "stun"}:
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
