"""Whether some words that are no whole listed name have the look of a jutsu."""

from msgspec import Struct

from parser.language.clauses import Clause
from parser.language.lexicon import Fit
from parser.language.vocabulary import ELEMENTS, EVERYDAY, SCHOOLS, wordset

_TAG_LEADS = wordset("[ { < 「 『 【 « ⟨ 《 〈 ` ** ~ __ || - >")
_PLAIN_ACTIONS = wordset("basic hide escape stack")


class Phrase(Struct, eq=False):
    clause: Clause
    first: int
    last: int
    words: list[str]
    # What leads up to it in its item: "2 x", "using".
    before: list[str]
    # Only one of its words is more than a tag's usual wording.
    single: bool
    titled: bool

    @property
    def elemental(self) -> bool:
        return self.words[0] in ELEMENTS or (len(self.words) > 2 and self.words[1] in SCHOOLS)

    @property
    def set_off(self) -> bool:
        return self.clause.lead in _TAG_LEADS or self.clause.zone == "bracket"

    @property
    def stands_out(self) -> bool:
        return self.elemental or self.set_off or (self.titled and len(self.words) > 1)

    @property
    def evident(self) -> bool:
        """Its form alone shows that it is a jutsu. One word in round brackets may be a remark."""
        tag = self.set_off and not (self.single and self.clause.lead == "(")
        return self.elemental or (self.titled and tag)

    def may_be_listed(self, fit: Fit) -> bool:
        """Outside a tag, one ordinary or misspelt word is not enough."""
        if not self.single or self.clause.lead in _TAG_LEADS:
            return True
        return not (fit is Fit.LOOSE or self.words[0] in EVERYDAY or self.first in self.clause.cues.values())

    def is_everyday(self) -> bool:
        words = self.words
        if max(map(len, words)) < 4 and not (self.titled and self.set_off and words[0] not in EVERYDAY):
            return True
        if self.elemental or EVERYDAY.isdisjoint(words):
            return False
        return not (self.titled and len(words) > 1 and self.set_off)

    def is_action(self) -> bool:
        """It says what the player does: "hide"."""
        cues = self.clause.cues
        cued = bool(cues) and any(self.first <= at < self.last for at in cues.values())
        if not self.single:
            return cued and not self.titled and not self.set_off
        plain = not self.titled and not _PLAIN_ACTIONS.isdisjoint(cues)
        return cued or plain
