"""What shows a stretch of a page to be a character sheet or a jutsu."""

import re
from typing import Literal

from adjudicator.rosters.posts.lexicon import CP, DICE, HP, NUMBER_WORD, STAT, stats_in

Kind = Literal["characters", "jutsu"]

# A small "a" is more often the article.
RANK = (
    r"(?i:\b(?:(?-i:A)|[b-es]|a(?=-)|(?<=an )a|a(?= rank (?:\w+ )?\w+jutsu))[ -]?(?:rank(?:ed)?|tier|class)\b"
    r"|\b(?:rank|grade|tier)[ :)|=-]{1,3}(?:(?-i:A)|[b-es])\b(?!'))|[(\[][A-ES][)\],]"
    r"|(?<=[-|/] )[A-ESa-es](?= [-|/] )|(?<=, )[A-ES](?=, |\))"
)
COST = re.compile(rf"(?i)(?:[0-9]|\b(?:{NUMBER_WORD})) ?{CP}|(?:costs?|{CP})\W{{1,3}}[0-9]")
LEVEL = r"(?i:\b(?:level|lvl|lv)\.? ?[0-9]+|[0-9]\w\w[ -]level|\b(?-i:L)[0-9]{1,2}\b)"
# A level or HP alone weighs the least, and the two with stats make a whole sheet.
LEAST, CLEAR, WHOLE = 2, 4, 7
_LOOKED_AT = 4000
_NO_THRESHOLD = r"(?<!heals )(?<!for )(?<!below )(?<!under )(?<!than )(?<![0-9d])"
_SIGNS: dict[Kind, dict[str, int]] = {
    "characters": {
        r"(?<!requires )(?<!per )(?<!(?-i:at) )\b(?:level|lvl|lv)(?:\W{0,3}|[a-z ]{1,12}[:?] )[0-9]"
        r"|\b(?-i:L)[0-9]{1,2}\b"
        r"|(?:sits|sitting|stands|is|now|currently) at level [0-9]|[0-9](?:th|st|nd|rd)[ -]level": 2,
        rf"\b{HP}(?:/cp)?(?:[\s:=)|\]-]{{0,4}}| is | of |[a-z ]{{1,14}}[:?] )[0-9]"
        rf"|{_NO_THRESHOLD}[0-9]{{2,3}} ?{HP}": 2,
        rf"(?:\b{STAT}[^a-z0-9]{{0,4}}(?:mod\w*\W{{1,3}})?[0-9][^a-z]{{0,15}}(?:and )?){{2}}|"
        rf"(?:\b{STAT}(?: mod\w*)? (?:is )?[+-][0-9].{{0,30}}){{2}}"
        rf"|(?:[0-9] {STAT}[^a-z0-9]{{1,4}}){{2}}|(?:\b{STAT}[ |]+){{4}}": 4,
        r"^(?:age|village|clan|abilities|known jutsu|height)\b": 1,
    },
    "jutsu": {
        rf"(?-i:{RANK})": 2,
        r"^(?:(?:cp |chakra )?cost|pvp(?: effect)?|df effect|effect"
        r"|rp description|special note)s? ?[):|-]": 3,
        r"^(?:name\)|(?:jutsu|technique) name)": 2,
        r"^type\b.{0,30}(?:jutsu|supplement)": 2,
        COST.pattern.removeprefix("(?i)"): 1,
        r"\b(?:offensive|defensive|supplement(?:al|ary))\b": 1,
        rf"\A[^\n(.:]{{1,40}}\([0-9]+ ?{CP}": 1,
        rf"\b{DICE}\b|\bstun|\b(?:block|dodge|heals?|rounds)\b"
        r"|[+-][0-9] (?:to )?(?:atk|def|attack|dmg|damage)": 1,
    },
}


def _shown(text: str, kind: Kind) -> dict[str, int]:
    # A jutsu's requirements read like a sheet.
    text = re.sub(r"(?im)^[^\w\n]*(?:(?:requirements?|prerequisites?)\b.*)?", "", text[:_LOOKED_AT])
    return {sign: weight for sign, weight in _SIGNS[kind].items() if re.search(f"(?im){sign}", text)}


def weight_as(kind: Kind, text: str) -> int:
    return sum(_shown(text, kind).values())


def kind_of(text: str) -> Kind | None:
    sheet, jutsu = weight_as("characters", text), weight_as("jutsu", text)
    if max(sheet, jutsu) < LEAST:
        return None
    return "characters" if sheet > jutsu or sheet == jutsu >= CLEAR else "jutsu"


def repeats(text: str, sheet: str) -> bool:
    """Whether it gives a level, HP or stats that the sheet has already given."""
    given = _shown(sheet, "characters")
    own, above = (
        set(stats_in(" ".join(re.findall(rf"(?i)\b{STAT}(?=\W{{0,4}}[0-9])", one)))) for one in (text, sheet)
    )
    # A sheet may give its stats in two groups.
    are_others = own and above and own.isdisjoint(above)
    again = [weight for sign, weight in _shown(text, "characters").items() if sign in given]
    return LEAST in again or (CLEAR in again and not are_others)
