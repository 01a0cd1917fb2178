"""A sheet while it is being read, and what one sentence of it adds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from adjudicator.rosters.fields import CHARACTER
from adjudicator.rosters.posts.figures import Figures
from adjudicator.rosters.posts.labels import labelled
from adjudicator.rosters.posts.lexicon import CP, HP, KIND, STAT, has_mechanics, kinds_in, tokens_of
from adjudicator.rosters.posts.names import NICKNAME, PET, PETS, TITLE, is_name
from adjudicator.rosters.posts.signs import RANK
from adjudicator.rosters.posts.words import Ledger, Words
from adjudicator.rosters.vocabulary import BRANCHES

FIGURE_NAME = re.compile(
    r"(?i)(?:(?:max\w*|total|character|current|starting) )?"
    rf"(?:{STAT}|{HP}|{CP}|level|lvl|lv|dr|damage reduction"
    r"|init|initiative|crit(?:ical|s)?(?: range| threat)?|(?:skill )?hides(?: per \w+| allowed)?"
    r"|(?:\w+ )?(?:rank|weapon)(?: tai| bonus)? (?:dmg|damage))"
    r"(?: (?:mod\w*|bonus|pool|score|points))?(?: ?/ ?\w+)?"
)
LIST_GAP = re.compile(r"(?:[,;|•·] ?(?:and )?| / | and (?=[^,]{0,99}$))(?![^()]{0,99}\))")
_NO_ABILITY = re.compile(
    r"(?i)s?he|they|it|this|that|i|edit|update|ooc|genin|chu+nin|jou?nin"
    r"|grants|gives|gains?|adds|gets|has|deals"
    r"|provides|also|and|plus|with|while|when|costs?|takes|bonus|total|base"
)
# The words that lead up to an ability's name, as in "she also has an active called".
_LEADING_WORD = (
    r"(?:his|her|their|my|the|an?|one|two|three|another|other|first|second|third|last|only|main|s?he|they|I"
    r"|s?he's|also|ha(?:s|ve)|got|took|is|are|with|because of|thanks to|called|named|active|passive"
    r"|abilit(?:y|ies)|traits?|perks?|passives|feats?|talents?|special|signature|only|picked|up)[,:]? "
)
# With a capital, "Second" or "Last" may be the first word of the name.
_HOLDER = (
    rf"(?:(?:His|Her|Their|My|The|She|He|They|[SH]h?e's|With|Because of|Thanks to|Also,?) "
    rf"|[A-Z][a-z]+ (?=abilit|passive|active))?"
    rf"(?:{_LEADING_WORD}){{0,8}}"
)
_GIVES = (
    r"(?:gives?|grants?|adds?|lets?|allows?|makes?|is an?|is(?= [+-])|means"
    r"|provides?|reduces?|lowers?|increases?|boosts?"
    r"|giving|granting|for(?= [+-])|cuts?|takes(?= [0-9]+ [Cc]\w+ off)"
    r"|(?:s?he|they|I) (?:gets?|gains?|ha(?:s|ve)|can|deals?))\b"
)
_ASIDE = r"(?P<aside> ?[(\[][^()\[\]]{0,120}[)\]])?"
_ABILITY = re.compile(
    rf"(?P<holder>{_HOLDER})"
    rf"(?P<name>{TITLE}(?: [0-9](?= ?[:(-]))?)(?: (?:ability|passive|trait|perk))?{_ASIDE}"
    rf"(?: ?[:=)|]| [-~»›→➤](?= )|(?= [+-][0-9])|$|,? (?:which |that )?(?={_GIVES}))"
)
_LOWER_ABILITY = re.compile(
    rf"(?P<name>[A-Za-z][a-z'-]*(?: [A-Za-z'-]+){{0,3}}){_ASIDE}(?:(?::| -) |(?<=\))$)"
)
_CALLED = re.compile(
    r"(?i)\b(?:abilit(?:y|ies)|passive|active|perk|trait|feat|talent)(?:,| is)? (?:called |named |(?<=is )|(?<=, ))\"?"
    rf"(?P<name>(?!an? )[a-z'-]+(?: [a-z'-]+){{0,3}}?)\"?(?:,? (?:which|that|so|and it) |[:,] | - | (?=\(|{_GIVES}))"
)
_A_BONUS = re.compile(
    rf"(?i)[+-] ?[0-9]|[0-9]d[0-9]|[0-9] (?:\w+ ){{0,2}}(?:less|more|extra|fewer|cheaper|off)\b"
    rf"|(?:adds?|extra|additional|by|bonus of) [0-9]|\b(?:us|roll)\w+ (?:\w+ )?{STAT}"
)
# Several abilities may share a sentence: "Brawler (+3 ATK), Thick Hide (2 DR)".
_NEXT_ABILITY = re.compile(
    rf"(?:[;|] ?|,? (?:and|while|plus) "
    r"|(?<!another)(?<!ability)(?<!active)(?<!passive)(?<!first)(?<!second)(?<!other), )"
    rf"(?=(?:{_LEADING_WORD}){{0,8}}(?!(?i:{KIND}|{STAT}|atk|def|dmg|hp|cp)(?: ?[:(,]| [a-z]))"
    rf"{TITLE}(?: ?[:(]| - |,? (?:which |that )?{_GIVES}))(?![^()]{{0,99}}\))"
    r"|(?<=\)), (?=[a-z][a-z' ]{1,30} \()"
)
_RULE = re.compile(
    r"(?i)\b(?:atk|def|attacks?|defen[cs]e|heals?|costs?|upkeep|below|under|when|if|while|regains?"
    r"|per(?! (?:fight|battle|combat))|(?<!initiative )rolls?"
    r"|(?:a |each |every |(?<=/))(?:round|turn)|(?<!rank )(?<!rank bonus )"
    r"(?<!weapon )(?:dmg|damage)(?! reduction))\b"
)
_KNOWS = re.compile(
    r"(?i:\b(?:knows?|(?:has )?learn(?:ed|t)|known to use"
    r"|(?:jutsu|techniques)(?: list)? (?:are|is|includes?))"
    r"(?: (?:the|only|just|are|is|two|three|four|five|jutsus?|techniques|so far)){0,3}[:,]? )(?=[A-Z])"
)
_LIST_FOLLOWS = re.compile(r"(?i)\bknows? (?:these|the following)(?: jutsus?| techniques)?$")
_THAT_IS_ALL = re.compile(
    r"(?i),? (?:(?:and|but) )?(?:that's (?:it|all)|nothing (?:else|more)|so far|for now)\b"
)
_KIND_WORDS = rf"{KIND}(?: ?\([a-z ]{{1,12}}\))?"
_KIND_LIST = rf"{_KIND_WORDS}(?:(?: ?[/&+,] ?|,? and ){_KIND_WORDS}){{0,8}}"
_TYPES = re.compile(
    r"(?i)(?:^|, |\| ?| [-/] |\(|^(?!.*(?:weak|resist|immun|vs|against))[a-z ]{1,30}: |\b(?:has|uses?|using|wields?|casts?|fights with|works with|knows|does|(?:speciali[sz]|train|skill)\w+ in|practi[cs]es"
    r"|and (?:some|a little|a bit of)"
    rf"|(?:elements?|natures?|affinit\w+|types?|styles?)(?: are| is| for| of|:)?) (?:both |the |an? )?)({_KIND_LIST})"
    r"(?: (?:jutsu|chakra|user|natures?|elements?|affinit\w+))*(?=$|[,;)]| ?[|/]| and | with | - | only)"
    rf"|\b({_KIND_LIST}) (?:user|specialist|affinit\w+|natures?"
    r"|(?:is|are|as) (?:his|her|their|my) (?:\w+ )?(?:element|nature|affinit|release))"
)
_EFFECT_ASIDE = re.compile(
    r"(?i)[+-] ?[0-9]|[0-9] ?(?:dr|cp|chakra)|dr [0-9]|crit|upkeep|(?:/ ?|per |an? )(?:fight|battle)"
    rf"|[0-9]|\b{STAT}"
)
_ACTIVE = re.compile(r"(?i)\b(?:active|activated|toggled?)\b")
_RULE_OR_GAIN = re.compile(rf"{_RULE.pattern}|\b(?:hit|accura\w+|cheaper|less|off|instead)\b")
_LONGEST_SENTENCE = 1000


@dataclass
class AbilityText:
    name: Words
    is_active: bool
    text: list[Words]


@dataclass
class Sheet:
    name: str
    ledger: Ledger = field(default_factory=lambda: Ledger(CHARACTER))
    abilities: list[AbilityText] = field(default_factory=list)
    pets: list["Sheet"] = field(default_factory=list)
    section: str = ""
    # What a sentence with no name of its own goes on with.
    open_ability: AbilityText | None = None
    open_pet: "Sheet | None" = None
    # The last pet, once the lines under its name have turned out to be its own.
    listed_pet: "Sheet | None" = None
    knows_more: bool = False
    # A name that stood alone, which is an ability's if a rule comes next.
    heading: Words | None = None

    def __post_init__(self) -> None:
        self.figures = Figures(self.ledger)

    @property
    def lists_abilities(self) -> bool:
        return self.section in ("abilities", "actives")

    def start_ability(self, name: Words, text: list[Words], is_active: bool = False) -> None:
        self.open_ability = AbilityText(name, is_active or self.section == "actives", [*filter(None, text)])
        self.abilities.append(self.open_ability)
        self.open_pet = None

    def read(self, words: Words) -> None:
        for sentence in words.sentences():
            if len(sentence.text) <= _LONGEST_SENTENCE:
                for part in sentence.split(_NEXT_ABILITY):
                    self._read_sentence(part)
            elif has_mechanics(sentence):
                self.ledger.leave(sentence)

    def _read_sentence(self, sentence: Words) -> None:
        label, value = labelled(sentence)
        pet = PET.search(sentence.text)
        heading, self.heading = self.heading, None
        if not pet:
            self._read_nickname(sentence)
        if label == "pet":
            self.read_pet(value)
        elif label == "knows":
            self.read_known(value)
        elif label in ("element", "type"):
            self.read_types(value)
        elif label in ("abilities", "actives"):
            self.read(value)
        elif label in ("skip", "tale"):
            return
        elif pet and re.search(rf"(?i)\b(?:{HP}|{STAT})", sentence.text[pet.end() :]):
            self._read_plain(sentence.cut(0, pet.start()))
            self.read_pet(sentence.cut(pet.start()), pet[1] or pet[2])
        elif named := next(
            (one for one in self.pets if re.match(rf"{re.escape(one.name)}\b", sentence.text)), None
        ):
            named.figures.read(sentence)
        elif label or not (self._read_ability(sentence) or self._read_unheaded(sentence, heading)):
            self._read_plain(sentence)
            self.heading = sentence if re.fullmatch(TITLE, sentence.text) and not self.open_ability else None

    def _read_nickname(self, sentence: Words) -> None:
        if not (self.open_pet or self.lists_abilities) and (nickname := NICKNAME.search(sentence.text)):
            self.ledger.note({"aliases": [(nickname[1] or nickname[2]).strip('"')]}, sentence.group(nickname))

    def _read_unheaded(self, sentence: Words, heading: Words | None) -> bool:
        """A bonus whose ability is named in the sentence before, or anywhere in its own."""
        if not (bonus := _A_BONUS.search(sentence.text)) or not _RULE_OR_GAIN.search(sentence.text):
            return False
        called = _CALLED.search(sentence.text)
        names = [sentence.group(called, "name")] if called else list(self._other_names(sentence))
        if heading and not called and is_name(heading.text):
            self.start_ability(heading, [sentence])
        elif len(names) == 1 and (called or not (self.open_ability and self.lists_abilities)):
            before, after = sentence.cut(0, names[0].start - sentence.start), sentence.cut(names[0].end - sentence.start)
            is_ahead = len(before.text) <= bonus.start()
            self._read_plain(before if is_ahead else Words(""))
            self.start_ability(names[0], [after if is_ahead else before], bool(_ACTIVE.search(before.text)))
        else:
            return False
        return True

    def _other_names(self, sentence: Words) -> Iterator[Words]:
        own = {word for one in (self, *self.pets) for word in one.name.split()}
        for found in re.finditer(rf"(?:(?<=\b[HhTt][ieh][sre] )|(?<=\bto )|(?<=from )|(?<=\bof )|(?<=has )|(?<=\()|^)(?!(?:Thanks|Because|His|Her|Their|The|She|He)\b){TITLE}", sentence.text):
            words = found[0].replace("'s", "").split()
            is_plain = all(token.kind != "word" for token in tokens_of(Words(found[0])))
            if (len(words) > 1 or found.start()) and is_name(found[0]) and own.isdisjoint(words) and not is_plain:
                yield sentence.group(found)

    def _read_ability(self, sentence: Words) -> bool:
        first_name = self.name.partition(" ")[0]
        if own := re.match(rf"(?:{re.escape(self.name)}|{re.escape(first_name)})(?:'s|:| -| has) ", sentence.text):
            sentence = sentence.cut(own.end())
        found = _ABILITY.match(sentence.text) or _LOWER_ABILITY.match(sentence.text)
        if not found or found["name"] in (self.name, first_name):
            return False
        if FIGURE_NAME.fullmatch(found["name"].rstrip(" 0123456789")) or _NO_ABILITY.fullmatch(found["name"]):
            return False
        rest, aside = (
            sentence.cut(found.end()),
            sentence.group(found, "aside") if found["aside"] else Words(""),
        )
        if re.fullmatch(r"(?i)\S+ weapon (?:dmg|damage)", rest.text) or _is_a_figure(sentence):
            return False
        around = (
            f"{sentence.text[: found.start('name')]} {aside.text} {re.sub('^is an? ', '', rest.text)[:7]}"
        )
        is_active = bool(_ACTIVE.search(around))
        is_effect = bool(_EFFECT_ASIDE.search(aside.text))
        is_figures = re.match(rf"(?i)(?:{STAT}|level|lvl|hp)\W{{0,3}}[0-9]", rest.text)
        is_rule = has_mechanics(rest) or re.search(rf"(?i)\b(?:use|roll)s? {STAT}", rest.text)
        if not (self.lists_abilities or is_active or is_effect or (is_rule and not is_figures)):
            return False
        self.start_ability(sentence.group(found, "name"), [aside, rest] if is_effect else [rest], is_active)
        return True

    def _read_plain(self, sentence: Words) -> None:
        rule = _RULE.search(sentence.text)
        is_figure = FIGURE_NAME.match(sentence.text) or re.search(
            r"(?i)(?:rank|weapon)(?: bonus)? (?:dmg|damage)", sentence.text
        )
        if self.open_ability and (rule or (self.lists_abilities and not is_figure)):
            self.open_ability.text.append(sentence)
            return
        if _LIST_FOLLOWS.search(sentence.text):
            self.section = "knows"
        if known := _KNOWS.search(sentence.text):
            self.read_known(sentence.cut(known.end()))
            sentence, rule = sentence.cut(0, known.start()), _RULE.search(sentence.text, 0, known.start())
        # A rule's numbers are no figures of the sheet's: "heals when below 20 HP".
        plain = sentence.cut(0, max(sentence.text.rfind(", ", 0, rule.start()), 0)) if rule else sentence
        if (self.open_pet or self).figures.read(plain):
            self.open_ability = None
        for found in _TYPES.finditer(plain.text):
            self.read_types(plain.group(found, 1 if found[1] else 2))
        rest = sentence.cut(len(plain.text))
        if re.search(r"[+-] ?[0-9]|[0-9]d[0-9]|[0-9] (?:less|more|extra)", rest.text):
            self.ledger.leave(rest)

    def read_types(self, words: Words) -> None:
        had = re.sub(r"(?i)\b(?:weak|no|not|learning|except)\b.*", "", words.text)
        if types := [kind for kind in kinds_in(had) if kind not in BRANCHES]:
            self.ledger.note({"types": types}, words.cut(0, len(had)))

    def read_known(self, words: Words) -> None:
        heading = re.match(rf"(?:{RANK}|[A-ES]|(?i:academy|\w+jutsu))s?(?: jutsu)? ?(?::|-|$) ?", words.text)
        listed = next(words.cut(heading.end() if heading else 0).sentences(), words.cut(0, 0))
        closing = _THAT_IS_ALL.search(listed.text)
        for name in _names_in(listed.cut(0, closing.start() if closing else None)):
            is_vague = re.search(r"(?i)\b(?:all|etc|any|every|others?|more|basics?|see|tb[ad])\b", name.text)
            if is_vague or len(name.text.split()) > 8 or not self.ledger.note({"knows": [name.text]}, name):
                self.knows_more = True
        if listed:
            self.read(words.cut(listed.end - words.start + 1))

    def read_pet(self, words: Words, name: str = "") -> None:
        title = re.search(rf"\b(?!An? |The |His |Her |{PETS}\b){TITLE}", words.text)
        name = name or (title[0] if title else "")
        if name and not FIGURE_NAME.fullmatch(name):
            self.open_ability, self.open_pet = None, Sheet(re.sub(r" (?:HP|CP|STR|DEX)\b.*", "", name))
            self.pets.append(self.open_pet)
            self.open_pet.figures.read(words)
            self.listed_pet = None


def _is_a_figure(sentence: Words) -> bool:
    """However its label is worded, as in "Experience level: 15"."""
    is_field = re.fullmatch(r"[^:|=]{1,40}[:|=] ?[0-9][0-9/ ()+-]*(?:per \w+)?", sentence.text)
    return bool(is_field)


def _names_in(listed: Words) -> Iterator[Words]:
    """Each less its rank or description."""
    for item in listed.split(LIST_GAP):
        end = re.search(rf" ?[(\[]| - (?:{RANK}|[0-9]|[a-z]|[A-ES]$)", item.text)
        yield from filter(None, [item.cut(0, end.start() if end else None)])
