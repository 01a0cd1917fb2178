"""A sheet while it is being read, and what one sentence of it adds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from adjudicator.rosters.fields import CHARACTER
from adjudicator.rosters.posts.ability_names import (
    RULE,
    AbilityText,
    by_ability,
    headed_ability,
    mentioned_ability,
)
from adjudicator.rosters.posts.figures import FIGURE_NAME, Figures
from adjudicator.rosters.posts.labels import labelled
from adjudicator.rosters.posts.lexicon import HP, KIND, STAT, has_mechanics, kinds_in
from adjudicator.rosters.posts.names import NICKNAME, PET, PETS, TITLE
from adjudicator.rosters.posts.signs import CLEAR, LEVEL, RANK, weight_as
from adjudicator.rosters.posts.words import Ledger, Words
from adjudicator.rosters.vocabulary import BRANCHES

LIST_GAP = re.compile(r"(?:[,;|•·] ?(?:and )?| / | and (?=[^,]{0,99}$))(?![^()]{0,99}\))")
_KNOWS = re.compile(
    r"(?i:\b(?:knows?|(?:has )?learn(?:ed|t)|known to use|has mastered|can (?:cast|perform)"
    r"|(?:two|three|four|five|[0-9]|these) (?:jutsus?|techniques)(?=[,:])|(?:jutsus?|techniques"
    r"|repertoire|arsenal|moves|kit)(?: list| so far| known)?(?: (?:are|is|includes?|consists of)|(?=:)))"
    r"(?: (?:the|only|just|are|is|two|three|four|five|jutsus?|techniques|so far)){0,3}[:,]? )(?=[A-Z])"
    r"|(?<![A-Z].)\b(?:s?he|i) knows? (?!(?:an?|how|what|that|to|it|no|nothing|the|h[ie][sr]|my"
    r"|a lot)\b)(?=[^A-Z]*$)"
)
# "All Fours" is a name.
_VAGUE = re.compile(
    r"(?i)\b(?:etc|others|basics|academy|tb[ad]|[a-e][ -]ranks|jutsus)\b"
    r"|\b(?:all|any|every|other|more|basic|see|standard|usual|plus)\b(?! (?-i:[A-Z])(?!.*"
    r"(?:jutsu|technique|rank|style|release|ton\b)))"
)
_LIST_FOLLOWS = re.compile(r"(?i)\bknows? (?:these|the following)(?: jutsus?| techniques)?$")
_THAT_IS_ALL = re.compile(
    r"(?i),? (?:(?:and|but) )?(?:that'?s (?:it|all|about it)|nothing (?:else|more)|so far|for now)\b"
)
_KIND_WORDS = rf"{KIND}(?: ?\([a-z ]{{1,12}}\))?"
_KIND_LIST = rf"{_KIND_WORDS}(?:(?: ?[/&+,] ?|,? and ){_KIND_WORDS}){{0,8}}"
_TYPES = re.compile(
    r"(?i)(?:^|[,;] |(?<=\| )|\| ?| [-/] |\(|^(?!.*(?:weak|resist|immun|vs|against))[a-z ]{1,30}: |\b"
    r"(?:has|uses?|using|wields?|casts?|favou?rs|prefers|commands|controls|mastered|fights with"
    r"|works with|knows|does|(?:speciali[sz]|train|skill)\w+ in|practi[cs]es|and (?:some|a little|a bit of)"
    r"|(?:elements?|natures?|affinit\w+|types?|styles?)(?: are| is| for| of|:)?) "
    rf"(?:both |the |an? )?)({_KIND_LIST})"
    r"(?: (?:jutsu|chakra|user|natures?|elements?|affinit\w+))*(?=$|[,;)]| \(| ?[|/]| and | with | - | only)"
    rf"|\b({_KIND_LIST}) (?:user|specialist|affinit\w+|natures?"
    r"|(?:is|are|as) (?:his|her|their|my) (?:\w+ )?(?:element|nature|affinit|release))"
)
_ON_TYPES = re.compile(
    r"(?i)\b(?:elements?|natures?|affinit\w+|(?:went|goes) with|picked|chose|master of|speciali[sz]\w+"
    r"|trained in)\b"
)
_LONGEST_SENTENCE = 1000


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
                for part in by_ability(sentence):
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
            # Other fields may follow: "Age: 17 Level: 13".
            self.figures.read(value if label == "skip" and ": " in value.text else Words(""))
        elif pet and re.search(rf"(?i)\b(?:{HP}|{STAT})", sentence.text[pet.end() :]):
            self._read_plain(sentence.cut(0, pet.start()))
            self.read_pet(sentence.cut(pet.start()), pet[1] or pet[2])
        elif named := next(
            (one for one in self.pets if re.match(rf"{re.escape(one.name)}\b", sentence.text)), None
        ):
            named.figures.read(sentence)
        elif label or not self._read_ability(sentence, heading):
            self._read_plain(sentence)
            self.heading = sentence if re.fullmatch(TITLE, sentence.text) and not self.open_ability else None

    def _read_nickname(self, sentence: Words) -> None:
        if not (self.open_pet or self.lists_abilities) and (nickname := NICKNAME.search(sentence.text)):
            self.ledger.note({"aliases": [(nickname[1] or nickname[2]).strip('"')]}, sentence.group(nickname))

    def _read_ability(self, sentence: Words, heading: Words | None) -> bool:
        if _is_a_sheet(sentence) and not re.search(
            r"(?i)[+-] ?[0-9]+ (?:to )?(?:atk|att|def|dmg|dam|hit)", sentence.text
        ):
            return False
        ability = headed_ability(sentence, self.name, is_listed=self.lists_abilities)
        if not ability and not (self.open_ability and self.lists_abilities):
            ability = mentioned_ability(sentence, heading, [one.name for one in (self, *self.pets)])
        if ability:
            if ability.lead:
                self._read_plain(ability.lead)
            self.start_ability(ability.name, ability.text, ability.is_active)
        return ability is not None

    def _read_plain(self, sentence: Words) -> None:
        if _is_a_sheet(sentence) and not self.open_pet:
            self.open_ability = None
            self.figures.read(sentence)
        rule = RULE.search(sentence.text)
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
            sentence, rule = sentence.cut(0, known.start()), RULE.search(sentence.text, 0, known.start())
        # A rule's numbers are no figures of the sheet's: "heals when below 20 HP".
        plain = sentence.cut(0, max(sentence.text.rfind(", ", 0, rule.start()), 0)) if rule else sentence
        if (self.open_pet or self).figures.read(plain):
            self.open_ability = None
        self._read_types_in(plain)
        rest = sentence.cut(len(plain.text))
        if re.search(r"[+-] ?[0-9]|[0-9]d[0-9]|[0-9] (?:less|more|extra)", rest.text):
            self.ledger.leave(rest)

    def _read_types_in(self, sentence: Words) -> None:
        for found in _TYPES.finditer(sentence.text):
            self.read_types(sentence.group(found, 1 if found[1] else 2))
        # A type that is missed would make its jutsu a fault, so any that a sentence on them names is taken.
        if _ON_TYPES.search(sentence.text):
            self.read_types(sentence)

    def read_types(self, words: Words) -> None:
        had = re.sub(
            r"(?i)\b(?:weak\w*|no|not|learn(?:ing)?|except|but|wants?|someday|locked|never|land of"
            r"|\w+n't)\b.*",
            "",
            words.text,
        )
        if types := [kind for kind in kinds_in(had) if kind not in BRANCHES]:
            self.ledger.note({"types": types}, words.cut(0, len(had)))

    def read_known(self, words: Words) -> None:
        heading = re.match(rf"(?:{RANK}|[A-ES]|(?i:academy|\w+jutsu))s?(?: jutsu)? ?(?::|-|$) ?", words.text)
        listed = next(words.cut(heading.end() if heading else 0).sentences(), words.cut(0, 0))
        closing = _THAT_IS_ALL.search(listed.text)
        for name in _names_in(listed.cut(0, closing.start() if closing else None)):
            is_vague = _VAGUE.search(name.text)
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


def _is_a_sheet(sentence: Words) -> bool:
    """With a level and HP in it, its numbers are no rule's, whatever its other words."""
    return bool(re.search(LEVEL, sentence.text)) and weight_as("characters", sentence.text) >= CLEAR


def _names_in(listed: Words) -> Iterator[Words]:
    """Each less its rank or description."""
    for item in listed.split(LIST_GAP):
        end = re.search(rf" ?[(\[]| - (?:{RANK}|[0-9]|[a-z]|[A-ES]$)", item.text)
        yield from filter(None, [item.cut(0, end.start() if end else None)])
