"""What a character may add to a jutsu, and the least that they may pay for it, before they use it."""

from collections.abc import Iterator

from adjudicator.reader.people.names import Names
from adjudicator.rulesets.model import Options, Ruleset
from parser.language.folding import words_of
from parser.language.lexicon import Fit


def jutsu_meant(names: Names, written: str) -> list[str]:
    """The roster's jutsu that these words may name."""
    words, lexicon = list(words_of(written)), names.lexicon
    exact = [meant for start, end, meant in lexicon.whole_names(words) if end - start == len(words)]
    found, fit = (exact[0], Fit.EXACT) if exact else lexicon.match_loosely(words)
    return [name for name in found if name in names.sheets.costs and fit >= Fit.SHORT]


def roll_caps(ruleset: Ruleset) -> str:
    options = ruleset.options
    caps = {
        "ability-bonus-cap": f"+{options.ability_cap} from passive abilities",
        "total-bonus-cap": f"+{options.total_cap + options.ability_cap * options.total_cap_on_top} in all",
    }
    in_force = [words for rule, words in caps.items() if rule in ruleset.rules]
    return f"Bonus on a roll: {'at most ' + ' and '.join(in_force) if in_force else 'no cap'}."


def jutsu_caps(names: Names, ruleset: Ruleset, who: str | None, jutsu: str | None) -> Iterator[str]:
    """In sentences. Whatever the roster does not give is said to be unknown."""
    options, sheet = ruleset.options, names.sheets.characters.get(who or "")
    cost = names.sheets.costs.get(jutsu or "")
    if "damage-bonus-cap" in ruleset.rules:
        yield _damage_cap(options, sheet.level if sheet else None, cost)
    if cost is None:
        yield "Least cost: unknown."
    else:
        yield f"Least cost: {max(cost - options.max_cp_discount, min(options.min_cp_cost, cost))} CP."


def _damage_cap(options: Options, level: int | None, cost: int | None) -> str:
    if options.passive_damage_cap is not None:
        return f"Bonus damage: at most +{options.passive_damage_cap} from passive abilities."
    if level is None or cost is None:
        lacking = [fact for fact, known in (("your level", level), ("its cost", cost)) if known is None]
        return f"Bonus damage: unknown, since the roster lacks {' and '.join(lacking)}."
    bands, each = options.damage_cap_by_level, options.damage_cap_per_cp
    term = bands[max((lowest for lowest in bands if lowest <= level), default=min(bands))]
    less = f", and {each} less for each CP of discount" if options.damage_cap_cost == "paid" else ""
    return f"Bonus damage: at most +{term + each * cost}{less}."
