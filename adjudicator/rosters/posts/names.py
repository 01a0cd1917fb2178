"""What a name looks like, be it a character's, a pet's, an ability's or a jutsu's."""

import re

from adjudicator.rosters.posts.labels import labelled
from adjudicator.rosters.posts.lexicon import CP, HP, KIND, STAT
from adjudicator.rosters.posts.signs import COST
from adjudicator.rosters.posts.words import Words

_CAPITAL = r"[A-ZÀ-ÞĀ-Ž]"
_JOINERS = r"(?:of|the|no|and|in|on|a|an|to|over|from|de|van|jutsu|technique|style|release|&|[0-9]+)"
# Capitalised words, as names are written.
TITLE = rf"{_CAPITAL}[\w'-]*+(?: (?:{_JOINERS} ){{0,2}}\"?{_CAPITAL}[\w'-]*+\"?){{0,6}}"
ELEMENT_PREFIX = re.compile(
    rf"(?i)(?:{KIND}|\w+t[oō]n|\w+ (?:style|release|arts?|illusion)|magen|ninp[oō]u?)(?::| -) "
)
# "Taijutsu - Rank C" starts as the name "Taijutsu - Leaf Kick" does.
FILING = re.compile(
    rf"(?i){KIND}(?:(?::| -) (?:(?:rank )?[a-es](?:[ -]rank)?|{KIND}|offensive|defensive|supp\w+))?"
)
PETS = (
    r"(?i:pet|ninken|dog|hound|companion|summon|familiar|puppet|wolf|cat|hawk|toad|snake|partner|fox"
    r"|crow|raven|owl|eagle|falcon|monkey|slug|bear|tiger|boar|weasel|pup|beetle|spider)"
)
PET = re.compile(
    rf"(?:\b{PETS}(?:'s name)?,? (?:too,? )?(?:is |(?:[a-z-]+ ){{0,4}}(?:named|called) "
    rf"|(?:is )?an? [a-z-]+, )?"
    rf"|\b(?:has|keeps|owns|summons|raises|with) an? (?:(?!abil|activ|passiv|trait|perk"
    rf"|jutsu|technique|move|skill|feat|talent|trick|one|\w+jutsu)[a-z-]+ ){{1,3}}(?:named|called) )"
    rf"({TITLE})|\b({TITLE}),? \(?(?:is )?(?:his|her|their|my"
    rf"|an?) (?:[a-z0-9-]+ ){{0,2}}{PETS}\b(?![ -](?:user|master|handler|breeder|trainer|specialist))"
)
OWNER = re.compile(rf"({TITLE})(?<='s) (?:[a-z]+ )?{PETS}\b|\b{PETS} (?:of|to) ({TITLE})")
# Any creature may be a pet, as in "Bo (Nagi's otter)".
KEPT_BY = re.compile(
    rf"[(,-] ?({TITLE})(?<='s) (?:[a-z]+ )?(?!\w*(?:brother|sister|twin|son|daughter|father|mother|cousin"
    r"|uncle|aunt"
    r"|wife|husband|friend|mate|rival|sensei|student|player|alt|sheet|character)\b)[a-z]+(?:[),]|$)"
)
NICKNAME = re.compile(
    r"(?i:\ba\.?k\.?a\.?|goes by|known (?:to \w+(?: \w+)? )?as|nicknamed|calls? (?:him|her|them|me)"
    r"|knows? (?:him|her|them|me) as|answers to|also called):? "
    rf"\"?(?:the )?\"?({TITLE})|\"?({TITLE})\"? (?:to (?:his|her|their) friends|for short)"
)
_NO_NAME = re.compile(
    rf"(?i)(?:{KIND}|s?he|they|it|hi|hello|hey|currently|now|edit|genin|chu+nin|jou?nin"
    rf"|(?:(?:{KIND}|[a-es][ -]rank|rank [a-es]|offensive|defensive|supplement\w+)(?: jutsu)?\b ?){{1,6}})$"
    rf"|(?:{STAT}|{HP}|{CP}|levels?|lvl?|dr|dc|atk|def|dmg|init|initiative|crits?|free action"
    rf"|[a-es][ -]rank)\b(?! (?!mod|max|and|per)[a-z]{{3}})"
)
_QUALIFIER = r"(?i)^(?:current|max\w*|total|base|bonus|starting|character) "


def is_name(title: str) -> bool:
    is_a_term = labelled(Words(title))[0] or FILING.fullmatch(title) or COST.search(title)
    return not is_a_term and not _NO_NAME.match(re.sub(_QUALIFIER, "", title))
