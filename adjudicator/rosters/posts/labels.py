"""A line's label, as in `CP Cost) 4` or `Level: 12`, and the lines that belong to the forum itself."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from adjudicator.documents.spelling import fold
from adjudicator.documents.values import spellings
from adjudicator.rosters.posts.lexicon import CP, HP, KIND
from adjudicator.rosters.posts.words import Words

LABELS = spellings(
    (),
    {
        "name": "name jutsuname techniquename nameofjutsu nameoftechnique charactername fullname charname "
        "character technique shinobi shinobiname ninjaname icname char subject jutsutitle techniquetitle",
        "aliases": "alias aliases nickname nicknames aka alsoknownas knownas goesby alsocalled shortname "
        "englishname othernames called",
        "type": "type types jutsutype branch category classification class jutsuclass style discipline "
        "disciplines "
        "kind school purpose combatarts fightingstyle weaponstyle weaponstyles weaponskills proficiency "
        "proficiencies",
        "element": "element elements nature natures chakranature chakranatures "
        "affinity affinities release releases "
        "elementalaffinity elementalaffinities chakraaffinity naturetype primaryelement secondaryelement "
        "jutsutypes elementtype specialty specialties specialization specializations",
        "rank": "rank grade tier jutsurank ninjarank shinobirank",
        "cp": "drain chakradrain cpcost cost chakracost cp chakra chakrausage chakraused cprequired price",
        "uses": "uses usesperfight uselimit limit perfight perbattle charges",
        "upkeep": "upkeep upkeepcost cpupkeep maintenance",
        "versus": "versus vs defendedby defendedwith defendwith resistedby opposedby defendswith",
        "damage": "damage dmg basedamage dice",
        "heal": "heal heals healing",
        "duration": "duration lasts",
        "stat": "stat roll rolledwith rolls attackstat statused",
        "action": "action actiontype",
        "range": "range",
        "effect": "pvpeffect pvpeffects dfeffect effect effects specialnote specialnotes pvp df mechanics "
        "mechanic combateffect gameeffect special dicefighteffect drawback drawbacks does whatitdoes "
        "rules incombat inbattle inafight inplay howitworks result outcome",
        "story": "rpdescription description desc rpeffect rp flavor flavour fluff flavortext flavourtext",
        "note": "note notes restriction restrictions limitations",
        "stats": "stats statistics attributes mods modifiers statmods statmodifiers abilityscores scores "
        "combatstats vitals combat abilitymodifiers basestats numbers",
        "abilities": "abilities ability passives passive passiveabilities traits perks feats bonuses talents "
        "specialabilities slot trait perk feat slots abilityslots kekkeigenkai "
        "bloodline clanability clanabilities skills quirks features",
        "actives": "actives active activeabilities activeability",
        "knows": "knownjutsu jutsuknown jutsu jutsus jutsulist techniques knowntechniques knows knownjutsus "
        "learnedjutsu jutsulearned customjutsu techniquesknown moves arts moveset movelist know cast",
        "pet": "pet pets ninken companion animalcompanion summon summons familiar puppet ninjadog ninjahound "
        "petname companionname summonname summoning animal",
        "owner": "owner ownedby belongsto summoner handler petof summonof companionof partnerof",
        "items": "equipment items gear weapon weapons inventory",
        "skip": "requirements requirement prerequisites prerequisite handseals handsigns seals canonorcustom "
        "creator createdby users status age height weight gender sex "
        "village clan ryo money birthday bloodtype "
        "eyes hair eyecolor haircolor player playedby account team sensei alignment xp exp faceclaim theme "
        "themesong quote title occupation affiliation family likes dislikes nindo approvedby species breed "
        "location basicinfo basicinformation generalinformation general info charactersheet sheet profile "
        "associates friends rivals relationships relatives mentor teammates allies enemies identity "
        "contents user username discord",
        "tale": "appearance personality history background backstory bio "
        "biography rpsample goals trivia story",
    },
)
_BULLET = re.compile(
    r"(?:[>*•·»›#=~_\u2190-\u2bff\U0001f300-\U0001faff\ufe0f]+ ?|- ?(?![0-9])|\+ (?=[A-Z][a-z])"
    r"|(?:#|No\. ?)?[0-9]{1,3}[.)] |#[0-9]{1,3} (?:- )?|[(\[][0-9]{1,2}[)\]] |[IVX]{1,4}[.)] |\(?[a-h]\) "
    r"|-- ){0,4}"
)
_LABELLED = re.compile(
    r"\[?([A-Za-z][A-Za-z /&',]{0,52}?)(?: #?[0-9](?= ?[:)-]))?(?: ?\([^()]{0,30}\))?"
    r"(?: ?[):\]=|?]+| -(?= )|[ =~*_-]*$)"
)
# These change nothing in a label: "Learned Techniques", "Cost to use", "Which elements can they use?".
_PADDING = re.compile(
    r"primary|secondary|tertiary|main|known|learn(?:ed|t)|other|additional|current|fighting|elemental"
    r"|signature"
    r"|list(?:ed)?|used?|required|needed|dealt|battle|fights?|game|full|ninja|special|unique|personal"
    r"|partner|their"
    r"|of|the|an?|to|in|on|and|or|for|per|is|are|do(?:es)?|can|have|has|any|what|which|how|much|many|who"
    r"|s|your|my|his|her|it|its|i|s?he|they|them|him|people|activation|base|total|combat|mechanical|proposed"
    r"|describe|dice|exact|brief|short"
)
# Of several words that could each be a label, the first of these decides: "Pet name", "Chakra type".
_DECIDING = (
    *("pet", "aliases", "name", "owner", "actives", "abilities", "element", "type", "rank", "effect"),
    *("story", "uses", "upkeep", "cp", "duration", "stats", "knows", "items", "tale", "skip"),
)
_NAMES = r"[A-Z\"][^0-9.:]*\.?"
_VALUES = {
    "pet": rf"[A-Z].*(?i:{HP}).*",
    "aliases": _NAMES,
    "rank": r"(?i)(?:rank )?[a-es](?:[ -]?rank)?",
    **dict.fromkeys(("element", "type"), rf"(?i)(?:(?:{KIND}|and|offensive|defensive|supp\w+|none)\W*)+"),
    "cp": rf"(?i)[0-9]+(?: ?{CP})?",
    "abilities": "",
    "actives": "",
    "knows": rf"(?:{_NAMES}[,;]{_NAMES.replace('[A-Z', '[ A-Z', 1)})?",
    "effect": "",
}
# These make a label speak of something that the entry does not have.
_UNWANTED = re.compile(
    r"(?i)weak|resist|immun|oppos|want|plan|future|wish|desir|former|next|control|regen|natur\w+ energy"
)
_ROLE = re.compile(
    r"(?i)(?:role|use|usage|purpose)\W+(?:(?:offen|defen|supp|attack|util)\w*\W*(?:and |or )?){1,3}"
)
_PROFILE = r"(?i)(?:posts|join date|joined|reputation|registered|messages) ?:"
DATE = (
    r"(?:on )?(?:(?:today|yesterday) at [0-9]|[0-9]{1,4}[/.-][0-9]{1,2}[/.-][0-9]{2,4}|[0-9]+ ?\w+ ago"
    r"|(?:[0-9]{1,2} )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* [0-9]{1,4}(?:st|nd|rd|th)?)"
)
_FURNITURE = re.compile(
    rf"{_PROFILE}|posted (?:by|on|:)"
    r"|post(?: ?subject| by|ed\b.{0,60}[0-9])|(?-i:Subject) ?:|reply with quote|\(edited\)|re ?:|last edited"
    r"|edited by|(?:go down|back to top|go up)\b"
    r"|author\W*message|(?:like|quote|reply|report|share|dislike|\W)+$"
    r"|(?:page|post|message|reply) #?[0-9]+ (?:of|by|from)\b|sponsored content|similar topics"
    r"|(?:#?[0-9]+ )?by \S+ (?:»|on|-) |.{0,40} (?:wrote|said|says|replied|posted)(?: (?:on|at) .{1,30})? ?:$"
    r"|(?:reply|comment) (?:from|by) |(?:staff|mod|[dg]m) (?:reply|comment)"
    r"|[\w ]{1,30} [(\[](?:moderator|admin\w*|staff|[dg]m)[)\]]"
    r"|(?:approved|denied|accepted|pending|bump)\b(?! ?[-:\]] ?(?![dg]m |by )\w+ \w)"
    r"|permissions in this forum|sent from my|(?:back to )?top$|(?:categor(?:y|ies)): .*\||this page was last"
    rf"|(?:(?:#[0-9]+ )?[\w .#()\[\]/]{{1,40}}(?: -|,| \||) )?{DATE}[^a-z]{{0,12}}(?:at )?[0-9: ]{{0,9}}"
    r"(?:[ap]m)?[^a-z]*$"
    r"|[(\[](?:moderator|mod|admin\w*|staff|[dg]m)[)\]]|(?-i:[DG]M) \w+ ?:|.{0,40} likes? this\W*$"
)
_EDIT = re.compile(
    r"(?i)\W{0,2}(?:(?:staff |[dg]m |mod )(?:edit|note)|edit|update|errata|correction)\b[^:]{0,24}"
    r"(?::| -) .*(?:[0-9]|rank)|[\w ]{1,30} is now level [0-9]"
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
    # It starts, up to a colon, as other lines of the page do.
    is_recurring: bool = False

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

    @property
    def is_aside(self) -> bool:
        """A field that is left out, with no other on its line. Its numbers may be someone else's."""
        return self.label in ("skip", "tale") and not re.search(
            r"[|/;•] ?[A-Za-z]|[a-z]: |, (?i:level|lvl|hp)", self.value.text
        )

    @property
    def is_edit(self) -> bool:
        return bool(_EDIT.match(self.whole.text))

    @cached_property
    def is_furniture(self) -> bool:
        return (
            self.starts_signature
            or self.is_edit
            or (not self.is_rule and bool(_FURNITURE.match(self.whole.text)))
        )

    def moved(self, offset: int) -> "Line":
        whole, value = (Words(one.text, one.start + offset) for one in (self.whole, self.value))
        return replace(self, whole=whole, value=value)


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
    label = LABELS.get(fold(found[1])) or ("type" if _ROLE.fullmatch(words.text) else None)
    label = label or _label_by_its_words(found[1], rest)
    if not label and found[0].rstrip().endswith((":", "|", "=", "?")):
        label = _label_by_its_value(found[1], rest)
    return (label, Words(rest, words.end - len(rest))) if label else (None, words)


def _label_by_its_value(title: str, value: str) -> str | None:
    """One word of a label will do where the value is of its sort, as in "Observed natures: Fire"."""
    words = re.findall("[a-z]+", title.lower())
    if "or" in words and re.fullmatch(_VALUES["type"], value):
        # A form's question lists the answers that it allows.
        return "type"
    if (
        len(words) > 7
        or re.search(r"\b[A-ES][ -][Rr]ank", title)
        or _UNWANTED.search(title)
        or re.match(rf"(?i){KIND}", title)
    ):
        return None
    said = {LABELS.get(word) for word in words}
    return next(
        (label for label, shape in _VALUES.items() if label in said and re.fullmatch(shape, value)), None
    )


def _label_by_its_words(title: str, value: str) -> str | None:
    """Every server words its template anew, but from the same few words."""
    words = [word for word in re.findall("[a-z]+", title.lower()) if not _PADDING.fullmatch(word)]
    if whole := LABELS.get("".join(words)):
        labels = {whole}
    else:
        labels = {LABELS.get(word, "") for word in words if word not in ("character", "technique", "shinobi")}
    if not labels or "" in labels or re.search(r"\bA$|\b[A-ES][ -][Rr]ank", title):
        return None
    label = next((one for one in _DECIDING if one in labels), None) if len(labels) > 1 else min(labels)
    if label in ("name", "aliases") and labels & {"skip", "items"}:
        return "skip"
    # "Rank damage" is a figure.
    is_another = (label == "name" and "name" not in words) or (len(labels) > 1 and "damage" in labels)
    return None if is_another or not _may_hold(label, value) else label


def _may_hold(label: str | None, value: str) -> bool:
    if label in ("cp", "damage", "heal"):
        return value[:1].isdigit()
    # With a bonus after it, "Combat Style" is an ability.
    return label in ("effect", "abilities", "pet", "stats") or not re.search(r"[+-][0-9]", value)
