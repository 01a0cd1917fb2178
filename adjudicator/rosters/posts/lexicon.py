"""The words of an effect, each of one kind. The first kind that fits wins."""

import re
from dataclasses import dataclass

from adjudicator.documents.spelling import fold
from adjudicator.rosters.posts.words import Words
from adjudicator.rosters.vocabulary import BRANCHES, CATEGORIES, STATS, TYPES, known_type

_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMBER_WORD = "|".join(_NUMBERS)
COUNTS = {word: str(value) for value, word in enumerate(_NUMBERS, 1)}
COUNTS |= {"once": "1", "twice": "2", "thrice": "3", "single": "1"}


def _either(*tables: dict[str, str]) -> str:
    words = sorted((word for table in tables for word in table), key=len, reverse=True)
    return "(?:" + "|".join(words).replace("u", "[uū]").replace("o", "[oō]") + r")\b"


def _listed(item: str, unless: str = "") -> str:
    return rf"{item}(?:(?: ?[/&] ?|,? (?:and|or) |, ){item}{unless}){{0,8}}"


ROLES = CATEGORIES | {"off": "offensive", "damaging": "offensive", "def": "defensive"}
ROLES |= dict.fromkeys(("supp", "sup", "supportive", "utility"), "supplemental")
STAT = _either(STATS)
KIND = rf"{_either(TYPES, BRANCHES)}(?:[ -](?:release|style|element|nature|based|type)\b)?"
DICE = r"[0-9]*d[0-9]+"
# A sum starts with dice: "1-5" is a range. In "2d6 +2 ATK" the 2 is not the dice's.
AMOUNT = (
    rf"(?:{DICE}(?: ?[+-] ?(?:{DICE}|[0-9]+)\b(?! ?(?:to )?(?:atk|attack|def|dr|cp)\w*\b)){{0,5}}|[0-9]+)"
)
EACH_TURN = r"(?:(?:per|a|each|every) |/ ?)(?:turn|rounds?|rd|rnd|post)\b"
CP = r"(?:cp|chakra(?: points?| pts)?)\b"
HP = r"(?:hp|hit ?(?:points?|pts)|(?:health|life(?= ?[:|=]| points?)|vitality)(?: points?)?)\b"
_COUNT = rf"(?:[0-9]+|{NUMBER_WORD})"
_STATS = _listed(STAT)
_ROLL = (
    r"(?:(?:rolls? )?to (?:defend|avoid(?: attacks| being hit)?)(?! (?:with|an|a|against it)\b)"
    r"|atk|att|attacks?|attacking|to[ -]hit|to land|hit(?= rolls?| bonus| chance)|accura(?:cy|te)|harder"
    r"|def|defen[cs]es?|defending|dmg|damage|defensive(?= rolls?))\b(?: rolls?\b)?"
)
_GUARD = _listed(r"(?:block|dodge|escape|parry)(?:s|ing)?\b", r"(?! ?[+-][0-9])")
_CANNOT = r"(?:can ?not|can't|cant|may not)"
_ONLY = r"(?:(?:can|may) only be|(?:must|has to|needs to) be|only)"
_FOE = r"(?:targets?|opponents?|enem(?:y|ies)|foes?|victims?)"
_FIGHT = r"(?:fight|battle|combat|dicefight|df|encounter|spar|match|duel|bout|scene)"
_ITS_STAT = rf"(?:(?:the|your|his|her|their|user'?s?|caster'?s?) ){{0,2}}{STAT}(?: mod\w*)?"
_TO_CLAUSE_END = r"(?:(?! - )[^,;()])*"
# A condition runs until its consequence starts.
_CONSEQUENCE = (
    r" (?:- |(?:and |but |then )?(?:(?:it|he|she|they|you|the user|the target) )?"
    r"(?:(?:deal|do(?:e)?|heal|gain|get|add|grant|give|take|regain|recover|suffer|ha(?:ve)?)s? "
    r"(?:an? )?(?:additional |extra )?[+-]?|[+-] ?)d?[0-9]|for \w+ (?:round|turn)|instead\b|but\b)"
)

# What a phrase says with no amount, as the fields of a jutsu.
KEYWORDS: dict[str, dict[str, str | list[str]]] = {
    rf"{_CANNOT} be blocked (?:or|nor) countered": {"versus": "dodge", "traits": ["uncounterable"]},
    rf"{_CANNOT} be dodged (?:or|nor) countered": {"versus": "block", "traits": ["uncounterable"]},
    rf"{_CANNOT} be countered (?:or|nor) blocked": {"versus": "dodge", "traits": ["uncounterable"]},
    rf"{_CANNOT} be countered (?:or|nor) dodged": {"versus": "block", "traits": ["uncounterable"]},
    rf"{_CANNOT} be blocked|no block(?:s|ing)|unblockable|{_ONLY} dodged|(?<!to )dodge only": {
        "versus": "dodge"
    },
    rf"{_CANNOT} be dodged|undodge?able|{_ONLY} blocked|(?<!to )block only": {"versus": "block"},
    rf"(?:un|not |non-?)counterable|{_CANNOT} be countered|no counters?": {"traits": ["uncounterable"]},
    r"free[ -]action(?: to (?:turn on|activate|use|cast))?"
    r"|does(?: not|n't) (?:take|use|cost)(?: up)? (?:an|your|the user's) action": {"free_action": "yes"},
    r"aoe|^area$|area(?: of effect| attack| atk| effect| damage(?=$))|targets?: area"
    r"|(?:hits|affects|to) (?:all|every)\w*(?: \w+)? (?:in|within) "
    r"(?:the |an? )?(?:\w+ ){0,2}(?:area|range|radius|cone|line)"
    rf"|(?:hits|affects|strikes) (?:all {_FOE}|every(?:one|body)|an area)(?: nearby)?": {"traits": ["area"]},
    r"wins? (?:all |any |on )?(?:a )?ties?|(?:if it ties|on a tie),? (?:you|the user) wins?"
    r"|ties go to (?:the (?:user|caster)|you)": {"traits": ["wins-ties"]},
    r"(?:dot|burn|bleed|poison)s? (?:from this(?: jutsu)? )?(?:can |may )?stacks?"
    r"|stacks? (?:with|on(?: top of)?) (?:any )?(?:other |existing )?(?:dots?|burns?|bleeds?|poisons?)": {
        "traits": ["dot-stacks"]
    },
    r"stun (?:can |may )?stacks?|stacks? (?:with|on(?: top of)?) (?:any )?(?:other |existing )?stuns?": {
        "traits": ["stun-stacks"]
    },
    r"(?:(?:being|getting|taking|a) )?(?:hit(?:s|ting)?|damag\w+|dmg|attack\w*|struck)(?: them| it"
    r"| the \w+)? (?:do(?:es)?|will|wo)(?: ?not|n't) (?:break|end|free|wake|snap|release|remove|cancel)"
    r"(?: (?:this|the) (?:stun|target|victim|effect)| it| them)(?: out(?: of it)?| up)?"
    r"|(?:stun )?(?:is ?|does ?)?(?:not|n't) (?:broken (?:by|on|when)|(?:break|end) (?:on|when|if)) "
    r"(?:a |being |taking |they are |the target is )?(?:hits?|damaged?|dmg)"
    r"|(?:stun )?(?:holds|continues|persists|stays|remains|lasts) (?:through|even (?:if|when|after)) "
    r"(?:a |being |taking |they are |they're |the target is )?(?:hits?|damaged?|dmg)": {
        "traits": ["stun-holds"]
    },
    r"escape (?:jutsu|technique)|(?:counts|works|acts|used|use?able) as an escape(?: jutsu| technique"
    r"| attempt| roll)?"
    r"|(?:(?:be )?(?:used|rolled)|use?able|(?:lets?|allows?) (?:the )?\w+) (?:to |for )?(?:escape|flee)"
    r"(?: (?:from )?(?:a |the )?(?:fight|battle|combat))?(?=$|[,;)]| and| with| at)": {"traits": ["escape"]},
    r"(?:counts|works|acts) as a hide|(?:be )?used to hide|(?:hides|conceals) (?:the (?:user|caster)|you)"
    r"|(?:user|caster|you) (?:is|are|becomes?) hidden": {"traits": ["hide"]},
    r"damage bonus(?:es)? (?:do |still )?appl(?:y|ies)(?: to (?:this|it)(?: damage)?)?": {
        "traits": ["defense-damage-bonus"]
    },
    r"(?:(?:allows?|lets?) (?:the )?\w+ (?:to )?|(?:user |you )(?:can|may) )hide(?: again)?": {
        "traits": ["hide"]
    },
    r"(?:defend|protect|cover|block for|shield|guard)s? (?:an? )?(?:ally|allies|another|others?|teammate"
    r"|someone else) (?:(?:without|at no) (?:\w+ ){0,3}(?:turn|action)|for free)"
    r"|(?:on|for|defend|protect|cover) (?:an? )?(?:ally|teammate),? and (?:it|this|doing so) does(?: not"
    r"|n't) "
    r"(?:cost|use|take) (?:\w+ ){0,2}turn": {"traits": ["free-cover"]},
    r"(?:includ\w+|even|also|appl\w+|works|counts|extends|carries over|and)(?: (?:on|to|for|with))?"
    r"(?: h[ie][sr])? basic (?:attack|hit|strike)s?": {"traits": ["basic-attack-bonus"]},
    r"(?:can|may) (?:also )?be used (?:as (?:a )?def(?:en[cs]e)?|defensively)": {"categories": ["defensive"]},
    r"clone (?:jutsu|technique)|clone(?= \w+jutsu)|(?:^|(?<=[,:|-] ))clone(?=$|,| [|(-])"
    r"|(?:^|(?:it's|is|counts as) )an? (?:\w+ )?clone(?=$|[,;]| that| which| for| lasting)"
    r"|^the clone(?=$| (?:lasts|stands|stays|remains|persists))"
    r"|(?:creates?|makes?|summons?|forms?|conjures?|spawns?|produces?) (?:up to )?(?:\w+ ){0,2}clones?": {
        "active": "clone"
    },
    r"(?:^|(?:it's|is|counts as) )a poison(?=$|[,;])": {"traits": ["poison"]},
    r"buff(?: jutsu)?": {"active": "buff"},
}
_KINDS = {
    "filler": r"on (?:a |the )?(?:successful )?(?:hit|impact)"
    r"|(?:if|when|should) (?:they|the \w+) (?:fails?|loses?)(?=$|,| they)"
    r"|on a fail(?:ure|ed (?:save|defen[cs]e|roll))(?=,? (?:the|they|tak|suffer|is|are))"
    r"|(?:(?<=dodge )|(?<=block )|(?<=dodges )|(?<=blocks ))(?:an?|the|one|any) (?:incoming |single )?attack"
    r"|each(?= costs?\b)|wears off|(?:ends|fades|expires)(?= after)|points?(?= (?:penalty|bonus|more|less))"
    r"|(?:(?<=turn )|(?<=round ))(?:after(?: that|wards?)?|thereafter)(?=$|[,;)]| to | for )"
    r"|(?:if|when) (?:it|this|the attack) (?:hits|lands|connects)"
    rf"|if successful|on success|(?:a |one |1 )?single[ -]{_FOE}"
    rf"|(?:one|1) {_FOE}|self or (?:an? )?(?:ally|other)"
    r"|(?:the user|yourself|themselves) or (?:an? |one )?(?:ally|other)|unless (?:they|it|the target)"
    r"(?= (?:break|resist|pass|make|succeed))|points? of|(?:deals |does )?no (?:dmg|damage)(?=$|,)"
    r"|min(?:imum)?\.?(?: cost)?(?: of)? 1(?: cp)?"
    r"|[0-9]+ ?(?:m|ft|feet|foot|meters?|metres?|yards?)|chakra (?=[a-z]+ing)|to (?:cast|use|activate)",
    "while_on": r"(?:while|when|whilst|(?:for )?as long as) (?:(?:it|this(?: \w+)?) is |it's |its |it )?"
    r"(?:on|active|activated|up|maintained|sustained|lasts|burns|holds|stays (?:up|on)|switched on"
    r"|in effect)(?=$|[,;:)]| [+(-]| and| you| the| s?he| h[ie][sr])",
    "uses": rf"(?:only |no more than )?(?:once|twice|thrice|x?{_COUNT} ?(?:times?|uses?|x)?) ?"
    r"(?:(?:per|an?|each|every|(?:in|during) (?:an?|any|one|each|the))(?: single| one)? |/ ?)"
    rf"{_FIGHT}|{_COUNT} uses(?=$|[,;)])",
    "price": rf"(?<![+-])[0-9]+ ?{CP},? ?(?:\+|plus|then|and(?: then)?) ?[0-9]+(?: more)?"
    rf"(?: ?{CP})? ?{EACH_TURN}"
    rf"|(?:^|(?<=\bhp )|(?<=damage )|(?<=dmg ))for [0-9]+ ?{CP}(?= (?:it|you|the|s?he|they)\b|$)",
    "keyword": "|".join(KEYWORDS),
    "limit": rf"(?:must be used|{_CANNOT} be used|(?:can|may) only be used (?!once|twice|[0-9])"
    rf"|requires?(?! [0-9]+ ?{CP})|not use?able"
    rf"|(?:user|caster|you) (?:must|{_CANNOT}) (?!be |(?:block|dodge|counter) (?:it|this)\b)|only "
    r"(?:works|use?able) (?!once|twice|[0-9])|(?:can|may) be used (?:as a|to) counter(?=$|[,;])"
    r"|(?:knock|push|pull)(?:e?s)? (?:the target |them )?(?:back|away)(?=$|[,;])"
    rf"|(?:removes?|cures?) (?:\w+ )?(?:bleed|burn|poison|dot)){_TO_CLAUSE_END}",
    "duration": r"(?:(?:for|over|last(?:s|ing)(?: for)?|(?<=off )after|(?<=s )after) )?(?:up to |the next "
    rf"|next )?(?:{DICE}(?:\+[0-9]+)?|{_COUNT})"
    r"(?: more| full)?[ -]?(?:rounds?|turns?|rds?|rnds?|posts?)|for (?:a|the next|their next) (?:round|turn)"
    r"|on their next turn"
    r"|(?:until|till) (?:the )?(?:(?:start|end) of )?(?:\w+(?:'s)? ){0,2}next (?:turn|round)",
    "endless": rf"(?:for|until) the (?:rest|end|remainder|duration) of the {_FIGHT}",
    "each_turn": rf"{EACH_TURN}|(?:at the (?:start|end) of|on) each of (?:the \w+'s|their|its|the)(?= next)"
    r"|at the (?:start|end|beginning) of (?:their|the target's) turns?(?= for)",
    "crowd": rf"(?:each of )?(?:up to )?{_COUNT} (?:{_FOE}|people)|multiple {_FOE}",
    "everyone": r"anyone (?=\w+ing in )|(?:every(?:one|body)|all) (?:but|except) the (?:user|caster)|"
    rf"(?:all|each) {_FOE}|every(?:one|body)|anyone (?=caught|hit\b|in)",
    "most": rf"(?:max(?:imum)?\.?(?: of)?|up to) {_COUNT}(?: clones)?(?=$|[,;)])",
    "dc_roll": r"(?:dc:? ?(?:is )?(?:= ?|equals |equal to |of |set by )?"
    r"|(?:against|vs\.?|beat(?:ing)?) (?=(?:the )?(?:\w+'s|your|original)))"
    r"(?:the |your |(?:user|caster|attacker)'s |original )*(?:(?:atk|attack) )?(?:roll|total)(?: total)?"
    r"|(?:atk|attack) (?:roll|total) (?:sets|is|becomes) the dc",
    "dc_sum": rf"dc:? ?(?:is |= ?|of )?[0-9]+ ?\+ ?{_ITS_STAT}",
    "dc": r"(?:(?:escape|break|save|resist) )?dc:? ?(?:is |= ?|of )?[0-9]+|[0-9]+ dc",
    "crit": r"crit\w*(?: hits?)?(?: range| threat)?:?(?: (?:is|of|on|at|from|to|a|an|natural|nat|rolls?))* ?"
    r"(?:1[0-9]|20)(?: ?(?:-|to|or|and|/) ?20|\+| or (?:higher|above|better))?|1[0-9]-20 crit\w*(?: range)?",
    "break": rf"{_STATS}(?: (?:roll|check))? (?:vs\.?|versus|against)(?: the| an?)?"
    r"(?: dc(?!:? ?[0-9])|(?= dc))",
    "contest": rf"{_STATS}(?: roll)? (?:vs\.?|versus|against) (?:(?:the|their|target's) )*"
    rf"(?:{_STATS}|{_GUARD}|atk|attack|def|defen[cs]e)",
    "defend": r"(?:defend(?:ed|s)?|opposed)(?: against)?(?: it)? (?:with|by|using):? "
    rf"(?:the \w+'s |their )?{_STATS}"
    rf"|defenders? (?:must |may |can )?(?:use|roll)s? {_STATS}|{_STATS} to defend|^targets {_STATS}$|"
    rf"(?:^|(?<=: ))vs\.? {_STATS}$|only {_STATS} (?:can|may) defend(?: against it)?",
    "resist": rf"(?:resist(?:ed|s)?|breaks?|broken|escaped?|saves?)(?: free| out| it| against)?"
    rf"(?: with| by| using| on| via|:)? (?:an? )?{_STATS}(?: (?:check|roll|save))?"
    rf"|{_STATS} (?:(?:check |roll )?to (?:resist|break|escape)(?: free| out| it)?|saves?|breaks it)"
    rf"|(?<=[0-9] )vs\.? {_STATS}",
    "swap": r"(?:(?:instead|in place|in lieu) of|rather than|not|replac(?:es|ing)) "
    rf"(?:h[ie][sr] |the usual )?{_STATS}"
    rf"|(?:swaps?|trades?|replaces?) {_STATS} (?:out )?(?:for|with)(?= {STAT})",
    "stat_share": rf"\+ ?(?:half |1/2 )?(?:of )?{_ITS_STAT}",
    "own_damage": r"(?:rank(?: (?:tai|buki)\w*)?|weapon|unarmed)"
    r"(?: (?:dmg|damage))? ?(?:\+|plus)(?= ?d?[0-9])"
    r"|(?:\+|plus) ?(?:rank(?: (?:tai|buki)\w*)?|weapon)(?=$|[,;]| dmg| damage)",
    "condition": r"(?:only )?(?:if|when|whenever|while|whilst|unless|against"
    r"|vs\.?|versus|upon|after|during|as long as"
    r"|so long as|provided|(?:on|as) an? (?=crit|counter|miss|fail|nat)|from (?=stealth|hiding|behind)"
    rf"|at (?=night|range)|below|in (?=the (?:rain|dark)|melee))\b(?:(?!{_CONSEQUENCE})[^,;:()])*",
    "spelt_dice": rf"(?:{NUMBER_WORD}) {DICE}(?: plus {_COUNT})?",
    "joining": r"(?<=(?:dmg|age) )\+(?= \w+ (?:dot|burn|bleed|poison|dr)\b)",
    "range": r"[0-9]+ ?(?:-|to) ?[0-9]+(?!d)",
    "rank": r"(?:[a-es][ -]?rank(?:ed)?|(?-i:[A-ES])[ -](?:tier|class|grade)|(?:rank|tier|grade):? [a-es]"
    r"|(?<=[(\[])(?-i:[A-ES])(?=[)\],])|(?:^|(?<=[-|/,] ))[a-es](?= [-|/] |, ))",
    "amount": rf"(?:\+ ?|-|plus |minus )?{AMOUNT}(?![0-9%]|x\b|[.,/][0-9])"
    rf"|{_COUNT}(?= (?:(?:extra|more|additional|bonus) )?(?:cp|chakra|hp|damage|dmg|less|points?))",
    "pierce": r"dr[ -]pierc\w+|pierc(?:e|es)(?: dr)?|armou?r pierc\w+"
    r"|(?:ignor(?:es?|ing)|bypass\w*|penetrat\w+|through|past)(?= (?:up to )?[0-9]+ (?:points? )?(?:of )?"
    r"(?:dr|damage reduction))",
    "cp_damage": rf"{CP} (?:dmg|damage|drain)",
    "dr": r"dr|damage reduction",
    "rolls": rf"(?:hp )?{_listed(_ROLL, '(?! ?[+-][0-9])')}(?:(?:/|,? and )init(?:iative)?(?! ?[+-][0-9]))?",
    "all_rolls": r"(?:all|every)(?: (?:of )?(?:his|her|their|your|combat))? rolls?",
    "skill": r"(?:detection|concealment|perception|spot|listen|stealth|hide|tracking|search)"
    r"(?: (?:rolls?|checks?))?",
    "guard": rf"{_GUARD}(?: rolls?)?",
    "hp": HP,
    "cp": CP,
    "init": r"init(?:iative)?(?: rolls?)?",
    "roll": r"rolls?|rolled|checks?",
    "stun": r"stun(?:s|ned|ning(?= (?:the|them|for)))?|paraly[sz](?:es?|ed|ing|is)"
    r"|immobili[sz](?:es?|ed|ing)|(?:held|bound|restrained|rooted)(?= (?:in place )?for )"
    rf"|{_CANNOT} (?:act|move)(?= for )",
    "stun_type": r"(?:physical|mental)(?:ly)?|phys",
    "dot": r"dot|ticks? for|(?:sets? (?:the \w+|them) on fire|ignites?)|burn(?:s|ing|ed)?(?! [0-9]+ ?"
    r"(?:cp|chakra)\b(?!.{0,20}(?:round|turn)))|bleed(?:s|ing)?"
    r"|poison(?:s|ed|ing)?|venom|toxin|damage over time",
    "heal": r"heal(?:s|ing|ed)?|restor(?:es?|ing)|regains?|recovers?|regenerates?|mends?",
    "drain": r"drain(?:s|ing|ed)?|los(?:es?|ing)|sap(?:s|ping)?|(?:siphon|leech|steal)(?:e?s|ing)?",
    "upkeep": r"upkeep|to (?:maintain|sustain|keep(?: it)? (?:up|going|active)|hold)|maint\w+|sustained",
    "cost": r"cost(?:s|ing)?|spend(?:s|ing)?|pay(?:s|ing)?",
    "less": r"less|fewer|cheaper|reduc(?:es?|ed|ing|tion)|lower(?:s|ed|ing)?"
    r"|decreas(?:es?|ed|ing)|penalty|discount|(?:(?<=[0-9] )|(?<=cp )|(?<=chakra ))off|off(?= [0-9])"
    r"|(?:drops?|falls?|down|worse|cut|weakened)(?= by)|(?:saves?|cuts?|weakens?|subtracts?|refunds?)"
    r"(?= .{0,30}[0-9])(?! (?:with|vs|against|dc))",
    "more": r"more|extra|additional|bonus|add(?:s|ing|ed)?|increas(?:es?|ed|ing)|rais(?:es?|ed|ing)|boosts?"
    r"|grant(?:s|ing)?|gain(?:s|ing)?|another|up(?= by)|(?:improv|enhanc)(?:e?s|ed|e)?|higher|better",
    "deals": r"deal(?:s|ing|t)?|does|doing|inflict(?:s|ing)?|hits? for",
    "takes": r"tak(?:es?|ing|en)|suffer(?:s|ing)?|receiv(?:es?|ed)",
    "stat": _STATS,
    "kinds": rf"{KIND}(?:(?: ?[/&] ?| (?:and|or) "
    rf"|, (?:(?:and|or) (?!\w+ (?:jutsu )?costs?\b))?){KIND}){{0,8}}" + r"(?: (?:jutsus?|techniques?))?",
    "category": r"offensive|defensive|supplement(?:al|ary)",
    "active": r"active|activated|toggled?",
    "foe": rf"{_FOE}(?:'s?)?|attackers?",
    "user": r"(?:user|caster)(?:'s)?|self|you|yourself",
    "instead": r"instead",
    "per": r"(?:per|for each|for every) (?:(?!round|turn)[a-z]+)(?: (?:thrown|spent|used|made|created))?"
    r"|each(?: clone)?",
    "gap": r"[,;()|\[\]]|(?<=, )or(?= (?:can |may |be |used? ){0,3}(?:as|to) )|(?<= )[-/](?= )"
    r"|(?<= )\+(?= [a-z])|and|but|then|plus|&",
    "or": r"or",
    # These turn the sense of whatever stands beside them.
    "twist": r"not|no|never|cannot|\w+n't|without|except|otherwise|half|halv\w+|doubl\w+|tripl\w+|twice|times"
    r"|immun\w+|ignor\w+|absorb\w*|reflect\w*|negat\w+|prevent\w*|chance|anyone|whoever"
    r"|allies|multi-?cast\w*|re-?rolls?|actions?"
    r"|blocked|dodged|counter\w*|stack\w*|crit\w*|dc|mod|modifier|cooldown"
    r"|recoil|previous\w*|formerly|[0-9]+\w*|%",
    "word": r"[^\W\d_]+(?:'[a-z]+)?",
}
# A token neither starts nor ends inside a word, though a number may touch its unit: "5CP".
_TOKEN = re.compile(
    "(?i)"
    + "|".join(rf"(?P<{kind}>(?:{words})(?:(?<![^\W\d])|(?![^\W\d])))" for kind, words in _KINDS.items())
)
# In a description, a clause with none of these is only colour.
_MECHANICS = re.compile(
    r"(?i)[0-9]|\b(?:atk|def|dmg|dr|dc|cp|hp|rolls?|rolled|re-?rolls?"
    r"|crit\w*|multi-?cast\w*|free action|stacks?"
    r"|(?:double|half|extra|bonus|no) (?:the )?(?:damage|cost)|counter(?:s|ed)?"
    r"|(?:los|cost|us|tak)(?:e|es|s|ing)? (?:up )?[\w']+ turn|immune|stun(?:s|ned)?|initiative)\b"
)


@dataclass(frozen=True)
class Token:
    kind: str
    words: Words

    @property
    def text(self) -> str:
        return self.words.text.lower()

    @property
    def number(self) -> str:
        """The first count or dice in it. "Until their next turn" is one round."""
        found = re.search(rf"{DICE}(?:\+[0-9]+)?|[0-9]+|\b(?:{'|'.join(COUNTS)})\b", self.text)
        return COUNTS.get(found[0], found[0]) if found else "1"


def tokens_of(words: Words) -> list[Token]:
    return [
        Token(found.lastgroup or "", Words(found[0].rstrip(), words.start + found.start()))
        for found in _TOKEN.finditer(words.text)
    ]


def has_mechanics(words: Words) -> bool:
    return bool(_MECHANICS.search(words.text))


def keyword_facts(token: Token) -> dict[str, str | list[str]]:
    said = (facts for phrase, facts in KEYWORDS.items() if re.fullmatch(f"(?i){phrase}", token.words.text))
    return next(said, {})


def stats_in(text: str) -> list[str]:
    return [STATS[fold(word)] for word in re.findall(rf"(?i)\b{STAT}", text) if fold(word) in STATS]


def kinds_in(text: str) -> list[str]:
    """The types and branches that the text names."""
    named = (known_type(word) or BRANCHES.get(fold(word)) for word in re.findall(r"[^\W\d_]+", text))
    return list(dict.fromkeys(filter(None, named)))
