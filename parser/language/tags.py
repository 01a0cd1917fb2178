"""Finds the jutsu and abilities that a message names, and whether each stands where a tag would."""

from collections.abc import Sequence

from msgspec import Struct

from parser.language.clauses import STORY, Clause, Whole
from parser.language.lexicon import Fit, Lexicon, core_words
from parser.language.phrase import Phrase
from parser.language.vocabulary import ELEMENTS, SCHOOLS, SECOND_PERSON, TAG_WORDS, UNITS, wordset

_JOINERS = wordset("+ & and then into plus followed / =")
_USUAL = TAG_WORDS | _JOINERS
_STYLES = ELEMENTS | SCHOOLS
_AIMS = wordset("at vs v against targeting target")
_NEVER_TITLED = wordset("of the on no in a")
_TIMES = wordset("2 3 4")
_FREE = wordset("free fa freebie")
_NAME_ENDINGS = wordset("block attack dodge")
_TRAILING_LEADS = wordset("( (( // [ ) , - *")
_TALK_CUES = frozenset(("still", "expire", "drop", "tick", "retract", "freed", "miss", "hit"))
_LONGEST_NAME = 6
_HIGHEST_COST = 15
# More than this is a list of jutsu, and no move. Each name is later weighed against all the others.
_MOST_NAMES = 40


class Named(Struct, eq=False, gc=False):
    text: str
    span: tuple[int, int]
    clause: Clause
    # What it may stand for in the lexicon.
    names: tuple[str, ...]
    fit: Fit
    # Set apart like a tag, with nothing beside it but costs, targets and the like.
    tagged: bool = False
    # For a name that is not in the lexicon: its form alone shows that it is a jutsu.
    evident: bool = False
    # "your Gale Palm": someone else's, or only spoken of.
    theirs: bool = False
    free: bool = False
    times: int = 1
    cost: int | None = None
    cost_span: tuple[int, int] = (0, 0)


def _is_talk(clause: Clause, start: int, end: int, named: Named) -> bool:
    """In "drop X and Y", the talk is about X alone. [Anvil Drop] is no talk."""
    spans = (clause.spans[at] for cue, at in clause.cues.items() if cue in _TALK_CUES and start <= at < end)
    return any(not (named.evident and named.span[0] < span[0] < named.span[1]) for span in spans)


class TagReader:
    def __init__(self, text: str, clauses: list[Clause], lexicon: Lexicon, people: frozenset[str]) -> None:
        self.text = text
        self.clauses = clauses
        self.lexicon = lexicon
        self.people = people
        self.named: list[Named] = []
        self.free_next = False
        self.last_narration = len(clauses) - 1
        while self.last_narration >= 0 and clauses[self.last_narration].zone != "narration":
            self.last_narration -= 1

    def read(self) -> list[Named]:
        for at, clause in enumerate(self.clauses):
            if (before := len(self.named)) >= _MOST_NAMES:
                break
            if clause.zone not in STORY:
                self._read_tag(at, clause)
            elif self._stands_apart(at, clause):
                self._read_tag(at, clause)
                if any(named.tagged and (named.names or named.evident) for named in self.named[before:]):
                    clause.zone = "bracket"
            elif clause.wholes:
                self._read_woven(clause)
            elif at == self.last_narration:
                self._read_closing_title(clause)
        return self.named[:_MOST_NAMES]

    def _stands_apart(self, at: int, clause: Clause) -> bool:
        """A name on its own after prose is a tag, though it was taken for more prose or is shouted."""
        words = clause.words
        if clause.wholes:
            return not core_words(
                [words[index] for index in self._content(words) if not clause.is_in_a_name(index)]
            )
        if (
            (at == 0 and len(self.clauses) > 1)
            or len(words) > _LONGEST_NAME + 2
            or at < self.last_narration - 1
        ):
            return False
        return self._is_shouted(at, clause) if clause.zone == "speech" else self._is_appended(at, clause)

    def _is_shouted(self, at: int, clause: Clause) -> bool:
        words = clause.words
        last = at > self.last_narration >= 0 or len(self.clauses) == 1
        return last and 1 < len(self._content(words)) == len(words) and self._is_titled(clause, 0, len(words))

    def _is_appended(self, at: int, clause: Clause) -> bool:
        if at and clause.lead in ("-", ">", "\n"):
            return True
        if self.text[clause.spans[0][0] : clause.spans[-1][1]].islower():
            return False
        content = self._content(clause.words)
        return len(content) > 1 and all(self._is_titled(clause, index, index + 1) for index in content)

    def _content(self, words: list[str], start: int = 0) -> list[int]:
        """The places of the words that are more than a tag's usual wording."""
        return [
            index
            for index, word in enumerate(words, start)
            if word not in _USUAL and word.isalpha() and word not in self.people
        ]

    def _read_woven(self, clause: Clause) -> None:
        """Names in the midst of narration or speech."""
        for start, end, names in clause.wholes:
            sure = end - start > 1 or self._is_titled(clause, start, end)
            named = self._add(clause, start, end, names, Fit.EXACT if sure else Fit.LOOSE)
            named.free = "free" in clause.words[max(start - 3, 0) : start] or self._take_free()

    def _read_closing_title(self, clause: Clause) -> None:
        """ "…and lets off a Flame Arrow": capitals give away a name at the end of an emote."""
        end = start = len(clause.words)
        words = clause.words
        while start > 1 and self._is_titled(clause, start - 1, start) and words[start - 1] not in self.people:
            start -= 1
        if 2 <= end - start <= _LONGEST_NAME and not self._is_titled(clause, 0, start):
            self._add(clause, start, end, *self.lexicon.match_loosely(words[start:end]))

    def _read_tag(self, at: int, clause: Clause) -> None:
        words, start = clause.words, 0
        if not (clause.wholes or self.named or "free" in clause.cues or self._content(words)):
            return
        for index, word in enumerate(words) if not _JOINERS.isdisjoint(words) else ():
            if word in _JOINERS and not any(first < index < last for first, last, _ in clause.wholes):
                self._read_item(at, clause, start, index)
                start = index + 1
        self._read_item(at, clause, start, len(words))

    def _read_item(self, at: int, clause: Clause, start: int, end: int) -> None:
        if start < end:
            found = self._find_names(at, clause, start, end)
            if found and clause.cues and _is_talk(clause, start, end, found[0]):
                for named in found:
                    named.tagged = False
            if self.named or "free" in clause.cues:
                self._read_extras(clause, start, end, found)

    def _find_names(self, at: int, clause: Clause, start: int, end: int) -> list[Named]:
        words, aim = clause.words, end
        if "on" in words or not _AIMS.isdisjoint(words):
            aim = next((index for index in range(start + 1, end) if self._aims(words, index)), end)
        spots = self._content(words[start:aim], start)
        wholes = [one for one in clause.wholes if start <= one[0] < end] if clause.wholes else ()
        bonus = words[start][0].isdigit() and words[start + 1 : start + 2] != ["x"]
        if wholes:
            return self._add_wholes(clause, wholes, spots, aim if not bonus else start)
        phrase = (
            self._find_phrase(clause, start, aim, spots)
            if 0 < len(spots) <= _LONGEST_NAME and not bonus
            else None
        )
        return self._guess(at, phrase) if phrase else []

    def _add_wholes(self, clause: Clause, wholes: Sequence[Whole], spots: list[int], end: int) -> list[Named]:
        """Those before `end` are tags, unless other words stand beside them."""
        words, found = clause.words, []
        spare = len([at for at in spots if not (clause.is_in_a_name(at) or words[at] in _STYLES)])
        for first, last, names in wholes:
            named = self._add(clause, first, last, names, Fit.EXACT)
            prefixed = first > 0 and words[first - 1] == ":"
            named.tagged = first < end and spare <= (2 if prefixed else 1) and not named.theirs
            found.append(named)
        return found

    def _aims(self, words: list[str], at: int) -> bool:
        """ "On" may be part of a name, unless somebody's name or the start of one follows."""
        if words[at] != "on" or at + 1 == len(words) or len(words[at + 1]) < 3:
            return words[at] in _AIMS
        return any(person.startswith(words[at + 1]) for person in self.people)

    def _find_phrase(self, clause: Clause, start: int, end: int, spots: list[int]) -> Phrase | None:
        words, first, last = clause.words, spots[0], spots[-1] + 1
        while last < end and words[last] in _NAME_ENDINGS and self._is_titled(clause, last, last + 1):
            last += 1
        for word in words[first : last - 1]:
            if word in UNITS or word[0].isdigit():
                return None
        titled = self._is_titled(clause, first, last)
        return Phrase(clause, first, last, words[first:last], words[start:first], len(spots) == 1, titled)

    def _guess(self, at: int, phrase: Phrase) -> list[Named]:
        """A short form, a slip, or a name that nobody listed."""
        names, fit = self.lexicon.match_loosely(phrase.words)
        if not (phrase.may_be_listed(fit) if names else self._may_be_unlisted(at, phrase)):
            return []
        named = self._add(phrase.clause, phrase.first, phrase.last, names, fit)
        counted = any(word[0].isdigit() for word in phrase.before) and "x" not in phrase.before
        named.tagged = not counted and not named.theirs
        named.evident = phrase.evident
        return [named]

    def _may_be_unlisted(self, at: int, phrase: Phrase) -> bool:
        if (
            not (at >= self.last_narration >= 0 or phrase.stands_out)
            or phrase.is_everyday()
            or phrase.is_action()
        ):
            return False
        # One word above a block of stats is its heading.
        return not (phrase.single and any(later.words[0] in UNITS for later in self.clauses[at + 1 : at + 2]))

    def _read_extras(self, clause: Clause, start: int, end: int, found: list[Named]) -> None:
        """Free, twice and the cost belong to the name beside them, or else to the one before."""
        words = clause.words[start:end]
        free = "free" in clause.cues and not _FREE.isdisjoint(words)
        owner = found[-1] if found else self._tag_beside(clause)
        if found:
            found[0].free = self._take_free() or free
            found[0].evident |= free and not found[0].names
        elif free and not self._content(words):
            # By itself it trails the last tag, or else heads the next.
            if owner is None or owner.free:
                self.free_next = True
            else:
                owner.free = True
        if owner is not None:
            self._read_counts(owner, clause, start, end, bool(found))

    def _read_counts(self, owner: Named, clause: Clause, start: int, end: int, beside: bool) -> None:
        words = clause.words
        highest = 2 * _HIGHEST_COST if beside else _HIGHEST_COST
        for index, word in enumerate(words[start:end], start):
            if word in ("twice", "thrice"):
                owner.times = 2 if word == "twice" else 3
            elif (
                (beside or len(words) == 2) and word in _TIMES and "x" in words[max(index - 1, 0) : index + 2]
            ):
                owner.times = int(word)
            elif (
                word.isdecimal()
                and owner.cost is None
                and self._cost_at(clause, index)
                and int(word) <= highest
            ):
                owner.cost, owner.cost_span, owner.evident = int(word), clause.spans[index], True

    def _tag_beside(self, clause: Clause) -> Named | None:
        if not self.named or not self.named[-1].tagged:
            return None
        tag = self.named[-1].clause
        if tag.stretch == clause.stretch:
            beside = tag.sentence == clause.sentence
        else:
            beside = clause.stretch - tag.stretch <= 2 and clause.lead in _TRAILING_LEADS
        return self.named[-1] if beside else None

    def _cost_at(self, clause: Clause, at: int) -> bool:
        words = clause.words
        if len(words[at]) > 2 or "left" in words or "hp" in words:
            return False
        before, after = words[max(at - 2, 0) : at], words[at + 1 : at + 2]
        if before[-1:] == ["/"] and before[0].isdecimal():
            return False
        if len(words) == 1:
            # "Jutsu (6)".
            return clause.lead == "(" and int(words[at]) <= _HIGHEST_COST
        return after in (["cp"], ["chakra"]) or "cost" in before or "costs" in before

    def _take_free(self) -> bool:
        free, self.free_next = self.free_next, False
        return free

    def _is_titled(self, clause: Clause, start: int, end: int) -> bool:
        titled = False
        for at in range(start, end):
            if clause.words[at].isalpha() and clause.words[at] not in _NEVER_TITLED:
                titled = self.text[clause.spans[at][0]].isupper()
                if not titled:
                    break
        return titled

    def _add(self, clause: Clause, start: int, end: int, names: tuple[str, ...], fit: Fit) -> Named:
        span = (clause.spans[start][0], clause.spans[end - 1][1])
        named = Named(self.text[span[0] : span[1]], span, clause, names, fit)
        before = clause.words[start - 1] if start else ""
        owned = before.endswith("s") and before[:-1] in self.people
        named.theirs = before in SECOND_PERSON or owned or before in ("vs", "against", "from", "not")
        self.named.append(named)
        return named
