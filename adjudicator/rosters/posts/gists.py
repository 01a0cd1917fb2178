"""What a clause that the grammar cannot parse still says, by the ideas that meet in it."""

import re

from adjudicator.rosters.posts.lexicon import COUNTS, EACH_TURN, STAT, stats_in
from adjudicator.rosters.posts.words import Facts

_IDEAS = {
    "no": r"not|no|never|cannot|cant|\w+n't|(?:does|do|wo)nt|without|impossible|useless|unable|too \w+ to"
    r"|nothing|nobody",
    "if": r"if|unless|when|once|only (?:against|vs)|prevents?|stops?|chance|except",
    "later": r"next|until|for (?:\w+ ){1,2}(?:rounds?|turns?)|afterwards?",
    "user": r"(?:user|caster|you) (?:can|may|is|are)\w*+(?!(?:'t| not)? \w+ (?:it|this)\b)",
    "counter": r"counter\w*",
    "block": r"block\w*",
    "dodge": r"dodg\w+|evad\w+",
    "only": r"only|must|ha(?:s|ve) to|forced to",
    "tie": r"tie[sd]?|draws?|equal rolls?",
    "win": r"wins?|won|succe\w+|favou?rs?|go(?:es)? (?:to|your)",
    "ally": r"all(?:y|ies)|friends?|team-? ?mates?|comrades?|another (?:person|player)|some(?:one|body)"
    r"|others|partner",
    "foe": r"targets?|opponents?|enem(?:y|ies)|foes?|victims?|attacker|they|their|them",
    "turn": r"turn|action",
    "spend": r"tak\w+|us(?:e|es|ing) up|uses?|cost\w*|end\w*|spend\w*|los\w+|consum\w+|need\w*|requir\w+"
    r"|giving up|eat\w*",
    "free": r"free",
    "hit": r"hits?|hitting|struck|strik\w+|damag\w+|dmg|attack\w*|pain|hurt\w*|harm\w*|blows?",
    "break": r"break\w*|broken?|end\w*|frees?|freed|wak\w+|snap\w*|releas\w+|remov\w+|cancel\w*|dispel\w*"
    r"|shak\w+|resist\w*|escap\w+|saves?|checks?|beat\w*|out|loose|dc",
    "stay": r"(?:stay|hold|remain|persist|continu|last)\w* (?:\w+ ){0,2}(?:even|through|despite|regardless)",
    "stack": r"stack\w*|cumulative",
    "flee": r"escap\w+|flee\w*|run(?:ning)? (?:away|from)|retreat\w*|get-? ?away|leave (?:the |a )?"
    r"(?:fight|battle|combat)",
    "hide": r"hid(?:e|es|ing|den)|stealth",
    "may": r"can|may|lets?|allows?|used?|usable|counts?|works?|acts?|puts?|enters?|goes|grants?|roll\w*"
    r"|attempt|is an?",
    "area": r"aoe|area|(?:all|every|each|multiple|several) (?:\w+ )?(?:enem(?:y|ies)|foes?|opponents?"
    r"|targets?)|every(?:one|body|thing) (?:\w+ )?(?:in|within|caught|near\w*|around|hit)|whole group",
}
_PATTERNS = {idea: re.compile(rf"(?i)\b(?:{words})\b") for idea, words in _IDEAS.items()}
# The ideas that must meet, those that must not, a field that the jutsu must have, and what they say.
_GISTS: tuple[tuple[str, str, str, Facts], ...] = (
    ("no counter", "if block dodge later user", "", {"traits": ["uncounterable"]}),
    ("tie win", "no foe", "", {"traits": ["wins-ties"]}),
    ("ally no turn spend", "", "", {"traits": ["free-cover"]}),
    ("ally free", "no", "defense", {"traits": ["free-cover"]}),
    ("no turn spend", "if foe ally later", "", {"free_action": "yes"}),
    ("hit no break", "", "stun", {"traits": ["stun-holds"]}),
    ("hit stay", "no", "stun", {"traits": ["stun-holds"]}),
    ("stack", "no", "dot", {"traits": ["dot-stacks"]}),
    ("stack", "no", "stun", {"traits": ["stun-stacks"]}),
    ("no block", "if dodge ally later user", "", {"versus": "dodge"}),
    ("no dodge", "if block ally later user", "", {"versus": "block"}),
    ("only dodge", "if no block later user", "", {"versus": "dodge"}),
    ("only block", "if no dodge later user", "", {"versus": "block"}),
    ("flee may", "no if foe", "", {"traits": ["escape"]}),
    ("hide may", "no if foe", "", {"traits": ["hide"]}),
    ("area", "no if ally", "", {"traits": ["area"]}),
)
_A_CHECK = re.compile(rf"(?i)^{STAT}(?:/{STAT})? [0-9]+$|\brolls? {STAT}.*{EACH_TURN}")
_A_DC = re.compile(r"(?<![+d0-9-])\b(?:[89]|[1-4][0-9])\b(?! ?(?:rounds?|turns?|d[0-9]|%|dmg|damage|[ch]p))")
_ITS_ROLL = re.compile(
    r"(?i)\b(?:you|your|user|caster|attacker|attack|atk|original)\b.{0,20}\b(?:roll|total|result)"
)


def gist_of(text: str, known: Facts) -> Facts:
    """Nothing where a number would be left over."""
    ideas = {idea for idea, pattern in _PATTERNS.items() if pattern.search(text)}
    has = {path.partition(".")[0] for path in known}
    is_a_check = "break" in ideas or _A_CHECK.search(text)
    if "stun" in has and is_a_check and "no" not in ideas and (facts := _breaking_free(text)):
        return facts
    if re.search("[0-9]", text):
        return {}
    for needed, barred, field, facts in _GISTS:
        is_met = ideas.issuperset(needed.split()) and ideas.isdisjoint(barred.split())
        is_misfit = ("defense" in has and "versus" in facts) or ("stun" in has and "flee" in needed)
        if is_met and (not field or field in has) and not is_misfit:
            return facts
    return {}


def hits_an_area(text: str) -> bool:
    return bool(_PATTERNS["area"].search(text))


def _breaking_free(text: str) -> Facts:
    """As in "they need a 19 on Strength to get loose"."""
    rounds = re.search(r"(?i)\bfor (\w+) (?:round|turn)s?", text)
    dcs = _A_DC.findall(text)
    if len(re.findall("[0-9]+", text)) > len(dcs[:1]) + bool(rounds and rounds[1].isdigit()):
        return {}
    if re.search(rf"(?i)\+ ?(?:\w+ )?{STAT}|\bmod", text):
        return {}
    facts: Facts = {"stun.dc": dcs[0]} if dcs else {"stun.dc": "roll"} if _ITS_ROLL.search(text) else {}
    facts |= {"stun.resist": ", ".join(stats_in(text))} if stats_in(text) else {}
    return facts | ({"stun.rounds": COUNTS.get(rounds[1].lower(), rounds[1])} if facts and rounds else {})
