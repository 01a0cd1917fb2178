"""Which kinds of rule a piece of unread effect text could be an exception to."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, get_args

from adjudicator.rosters.model import Character, Jutsu

Topic = Literal["cost", "roll", "damage", "effect", "action", "uses"]
EVERYTHING: frozenset[Topic] = frozenset(get_args(Topic))

_CUES: dict[Topic, str] = {
    "cost": r"cp|chakra|costs?|spen[dt]s?|pa(?:y|ys|id)|upkeep|free|refund\w*|discount\w*|cheaper|drains?"
    r"|maintain\w*|multi\w*",
    "roll": r"atk|attack\w*|def|defen\w+|roll\w*|reroll\w*|dc|bonus\w*|penalt\w+|negatives?|mods?|modifiers?"
    r"|block\w*|dodg\w+|crit\w*|ties?|accuracy|str|dex|con|int|wis|cha|strength|dexterity|constitution"
    r"|intelligence|wisdom|charisma|resist\w*|hits?|miss\w*|auto\w*|saves?|checks?|stats?|init\w*",
    "damage": r"dmg|damag\w+|dr|pierc\w+|armou?r|hp|health|heal\w*|dot|burn\w*|bleed\w*|poison\w*|crit\w*"
    r"|doubl\w+|half|halv\w+|deals?|absorb\w*|reflect\w*|drains?|bonus\w*|multi\w*|immun\w+|resist\w*",
    "effect": r"stun\w*|paraly\w+|dot|burn\w*|bleed\w*|poison\w*|rounds?|turns?|lasts?|duration|until|till"
    r"|stack\w*|dc|active|buffs?|clones?|crit\w*|break\w*|broken|escap\w+|immun\w+|ends?|maintain\w*",
    "action": r"actions?|free|turns?|counter\w*|uncounterable|react\w*|instant\w*|multi\w*|twice|again|extra"
    r"|second|another|additional|before|after|alongside|all(?:y|ies)|others?|stack\w*|clones?|attacks|rolls",
    "uses": r"once|twice|times|uses|again|fight|battle|day|cooldown|limit\w*|refund\w*|recharg\w+|multi\w*",
}
_PATTERNS = {topic: re.compile(cues) for topic, cues in _CUES.items()}
_PLAIN = re.compile(
    r"a|an|the|to|of|in|on|at|by|for|from|with|and|or|if|when|while|per|each|up|is|are|be|it|its|this|that|vs"
    r"|against|all|any|anyone|user|users|target|targets|enemy|enemies|they|their|them|s|d|x|may|can|only|has"
    r"|have|takes?|gains?|gives?|grants?|adds?|ignores?|more|less|max|rank|melee|ranged|jutsu|tai|nin|gen"
    r"|not|no|cannot|must|will|as|than|hitting|fire|water|wind|earth|lightning|weapons?|successful(?:ly)?"
)


@lru_cache(maxsize=4096)
def topics_of(text: str) -> frozenset[Topic]:
    found: set[Topic] = set()
    for sentence in filter(str.strip, re.split(r"(?<!vs)[.;!](?:\s|$)", text.lower())):
        words = [word for word in re.findall(r"[^\W\d_]+", sentence) if not _PLAIN.fullmatch(word)]
        cued = [{topic for topic, cues in _PATTERNS.items() if cues.fullmatch(word)} for word in words]
        # An unknown word may mean anything, unless it is the only one beside an amount.
        if not any(cued) or sum(not topics for topics in cued) > any(map(str.isdigit, sentence)):
            return EVERYTHING
        found.update(*cued)
        # An amount that names nothing, as in "+2 against a Block", may add to either.
        if re.search(
            r"[0-9]d[0-9]|(?<![0-9] )[+-] ?[0-9]+(?![0-9]| ?(?:to )?(?:cp|atk|def|dmg|dr))", sentence
        ):
            found.update(("roll", "damage"))
    return frozenset(found) or EVERYTHING


def may_bear_on(entry: Character | Jutsu, topics: Sequence[Topic]) -> bool:
    """Whether the entry leaves something open on these topics. With no topics, on any."""
    open_topics: set[Topic] = set()
    for text in entry.unread:
        # A sheet's unread text starts with the name of its ability.
        open_topics |= topics_of(text.rpartition(": ")[2] if type(entry) is Character else text)
    if type(entry) is Jutsu:
        if entry.cp_per or entry.cp_max:
            # Paying more buys more, and the log does not say how much.
            open_topics.update(("roll", "damage", "action") if entry.cp_per else ("roll", "damage"))
        if entry.rolled_rounds:
            open_topics.add("effect")
    return not open_topics.isdisjoint(topics or EVERYTHING)
