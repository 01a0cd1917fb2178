"""A line's label, as in `CP Cost) 4` or `Level: 12`, and the lines that belong to the forum itself."""

import re
from dataclasses import dataclass
from functools import cached_property

from adjudicator.documents.spelling import fold
from adjudicator.documents.values import spellings
from adjudicator.rosters.posts.words import Words

LABELS = spellings(
    (),
    {
        "name": "name jutsuname techniquename nameofjutsu nameoftechnique charactername fullname charname "
        "character technique shinobi shinobiname ninjaname icname",
        "aliases": "alias aliases nickname nicknames aka alsoknownas knownas goesby alsocalled shortname "
        "englishname othernames",
        "type": "type types jutsutype branch category classification class jutsuclass style discipline "
        "disciplines "
        "kind school weaponstyle weaponstyles weaponskills proficiency proficiencies",
        "element": "element elements nature natures chakranature chakranatures "
        "affinity affinities release releases "
        "elementalaffinity elementalaffinities chakraaffinity naturetype primaryelement secondaryelement "
        "jutsutypes elementtype specialty specialties specialization specializations",
        "rank": "rank jutsurank ninjarank shinobirank",
        "cp": "cpcost cost chakracost cp chakra chakrausage chakraused cprequired price",
        "uses": "uses usesperfight uselimit limit",
        "upkeep": "upkeep upkeepcost cpupkeep maintenance",
        "versus": "versus vs defendedby defendedwith defendwith resistedby",
        "damage": "damage dmg basedamage",
        "heal": "heal heals healing",
        "duration": "duration",
        "stat": "stat roll rolledwith rolls attackstat statused",
        "action": "action actiontype",
        "range": "range",
        "effect": "pvpeffect pvpeffects dfeffect effect effects specialnote specialnotes pvp df mechanics "
        "mechanic combateffect gameeffect special dicefighteffect drawback drawbacks does whatitdoes "
        "rules crunch incombat",
        "story": "rpdescription description desc rpeffect rp flavor flavour fluff flavortext flavourtext",
        "note": "note notes restriction restrictions limitations",
        "stats": "stats statistics attributes mods modifiers statmods statmodifiers abilityscores scores "
        "combatstats vitals combat abilitymodifiers basestats",
        "abilities": "abilities ability passives passive passiveabilities traits perks feats bonuses talents "
        "specialabilities slot trait perk feat slots abilityslots kekkeigenkai "
        "bloodline clanability clanabilities skills",
        "actives": "actives active activeabilities activeability",
        "knows": "knownjutsu jutsuknown jutsu jutsus jutsulist techniques knowntechniques knows knownjutsus "
        "learnedjutsu jutsulearned customjutsu techniquesknown moves",
        "pet": "pet pets ninken companion animalcompanion summon summons familiar puppet ninjadog ninjahound "
        "petname companionname summonname summoning",
        "owner": "owner ownedby belongsto summoner handler petof summonof companionof partnerof",
        "items": "equipment items gear weapon weapons inventory",
        "skip": "requirements requirement prerequisites prerequisite handseals handsigns seals canonorcustom "
        "creator createdby users status age height weight gender sex "
        "village clan ryo money birthday bloodtype "
        "eyes hair eyecolor haircolor player playedby account team sensei alignment xp exp faceclaim theme "
        "themesong quote title occupation affiliation family likes dislikes nindo approvedby species breed "
        "location basicinfo basicinformation generalinformation general info charactersheet sheet profile",
        "tale": "appearance personality history background backstory bio "
        "biography rpsample goals trivia story",
    },
)
_BULLET = re.compile(
    r"(?:[>*•·»›#=~_\u2190-\u2bff\U0001f300-\U0001faff\ufe0f]+ ?|- ?(?![0-9])|\+ (?=[A-Z][a-z])"
    r"|#?[0-9]{1,2}[.)] ){0,4}"
)
_LABELLED = re.compile(
    r"\[?([A-Za-z][A-Za-z /&']{0,28}?)(?: #?[0-9](?= ?[:)-]))?(?: ?\([^()]{0,30}\))?"
    r"(?: ?[):\]=|]+| -(?= )|[ =~*_-]*$)"
)
# These change nothing in a label: "Jutsu Element", "Learned Techniques", "Ability List".
_BEFORE_A_LABEL = re.compile(
    r"(?i)^(?:jutsu|technique|character|primary|secondary|tertiary|main|known|learned|other|additional"
    r"|current|combat|battle|fighting|chakra|elemental|signature) "
)
_AFTER_A_LABEL = re.compile(
    r"(?i) (?:list|known|learned|(?:i|s?he) knows?|used|required|needed|dealt"
    r"|of (?:the )?(?:jutsu|technique))$"
)
_ROLE = re.compile(
    r"(?i)(?:role|use|usage|purpose)\W+(?:(?:offen|defen|supp|attack)\w*\W*(?:and |or )?){1,3}"
)
_PROFILE = r"(?i)(?:posts|join date|joined|reputation|registered|messages) ?:"
_FURNITURE = re.compile(
    rf"{_PROFILE}|posted (?:by|on|:)"
    r"|post(?: ?subject| by|ed\b.{0,60}[0-9])|subject ?:|re ?:|last edited"
    r"|edited by|(?:go down|back to top|go up)\b"
    r"|author ?message|(?:like|quote|reply|report|share|dislike|\W)+$"
    r"|page [0-9]+ of|sponsored content|similar topics"
    r"|(?:#?[0-9]+ )?by \S+ (?:»|on|-) |.{0,40} (?:wrote|said|says|replied|posted) ?:$"
    r"|(?:reply|comment) (?:from|by) |(?:staff|mod|[dg]m) (?:reply|comment)"
    r"|[\w ]{1,30} [(\[](?:moderator|admin\w*|staff|[dg]m)[)\]]"
    r"|(?:approved|denied|accepted|pending|bump)\b(?! ?[-:\]] ?(?![dg]m |by )\w+ \w)"
    r"|permissions in this forum|.{0,40} - (?:today|yesterday) at [0-9]|sent from my"
)


@dataclass(frozen=True)
class Line:
    number: int
    raw: str
    # Without its bullet, and after the label if it has one. Offsets count from the start of the line.
    whole: Words
    value: Words
    label: str | None = None
    is_bullet: bool = False

    @property
    def is_rule(self) -> bool:
        return bool(self.raw) and not any(map(str.isalnum, self.raw))

    @property
    def starts_signature(self) -> bool:
        return self.raw in ("_" * 17, "--") or bool(
            re.match(r"(?i)sig(?:nature)?\W*(?::|$)", self.whole.text)
        )

    @property
    def is_profile(self) -> bool:
        return bool(re.match(_PROFILE, self.whole.text))

    @cached_property
    def is_furniture(self) -> bool:
        return self.starts_signature or (not self.is_rule and bool(_FURNITURE.match(self.whole.text)))

    def moved(self, offset: int) -> "Line":
        whole, value = (Words(one.text, one.start + offset) for one in (self.whole, self.value))
        return Line(self.number, self.raw, whole, value, self.label, self.is_bullet)


def line_of(number: int, raw: str) -> Line:
    bullet = _BULLET.match(raw)
    start = bullet.end() if bullet else 0
    whole = Words(raw[start:], start)
    label, value = labelled(whole)
    return Line(number, raw, whole, value, label, bool(raw[:start].strip("> #=~_")))


def labelled(words: Words) -> tuple[str | None, Words]:
    found = _LABELLED.match(words.text)
    if not found:
        return None, words
    rest = words.text[found.end() :].lstrip()
    title = _AFTER_A_LABEL.sub("", found[1])
    label = LABELS.get(fold(found[1])) or LABELS.get(fold(title))
    if not label and _ROLE.fullmatch(words.text):
        label = "type"
    # With a bonus after it, "Combat Style" is an ability.
    if not label and ("effect" in title.lower() or not re.search(r"[+-][0-9]", rest)):
        label = LABELS.get(fold(_BEFORE_A_LABEL.sub("", title)))
        label = None if label in ("name", "cp", "damage", "heal") else label
    return (label, Words(rest, words.end - len(rest))) if label else (None, words)
