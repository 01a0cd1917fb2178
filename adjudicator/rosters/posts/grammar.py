"""A sentence as clauses, each with its amounts and their targets, a duration, a scope and a condition."""

import re
from dataclasses import dataclass, field

from adjudicator.rosters.posts.lexicon import Token, tokens_of
from adjudicator.rosters.posts.words import Words

LONGEST_SENTENCE = 600
_TARGETS = ("rolls", "all_rolls", "roll", "guard", "hp", "cp", "cp_damage", "dr", "pierce", "init", "skill")
# What may stand between an amount and its target, as in "2 extra points of fire damage".
_BETWEEN = (
    "word",
    "filler",
    "kinds",
    "more",
    "less",
    "stat",
    "dot",
    "foe",
    "user",
    "stun_type",
    "own_damage",
    "takes",
)
_MOST_BETWEEN = 4
# Left over, these change nothing in what the rest of the clause says.
_HARMLESS = frozenset(
    {"word", "filler", "kinds", "foe", "user", "deals", "takes", "more", "rolls", "roll", "hp", "cp", "cost"}
    | {"stun_type", "active", "while_on", "endless", "own_damage", "everyone", "or"}
)
_ROLLS = {
    "attack": r"atk|(?<!avoid )att|hit|land|accura",
    "defense": "def|avoid",
    "damage": "dmg|damage|harder",
}


class Unclear(Exception):
    """The clause says something that the fields cannot."""


@dataclass
class Gain:
    """An amount and what it is an amount of."""

    token: Token
    target: Token | None
    # The target came first, as in "Dodge at +4".
    trails: bool = False
    # "more" or "less", where a word such as "extra" or "reduces" goes with it.
    lean: str = ""

    @property
    def of(self) -> str:
        return self.target.kind if self.target else ""

    @property
    def sign(self) -> str:
        return {"+": "+", "p": "+", "-": "-", "m": "-"}.get(self.token.text[0], "")

    @property
    def is_less(self) -> bool:
        return self.sign == "-" or self.lean == "less"

    @property
    def is_more(self) -> bool:
        return not self.is_less and (self.sign == "+" or self.lean == "more")

    @property
    def size(self) -> str:
        digits = re.sub(r"^(?:[+-]|plus|minus)| ", "", self.token.text)
        return self.token.number if digits.isalpha() else digits

    @property
    def rolls(self) -> list[str]:
        """Which of attack, defense and damage it names."""
        if self.target and self.of == "rolls":
            return [roll for roll, words in _ROLLS.items() if re.search(words, self.target.text)]
        return {"all_rolls": ["attack", "defense"], "guard": ["defense"]}.get(self.of, [])


@dataclass
class Clause:
    words: Words
    # Those that no reader has taken yet.
    tokens: list[Token]
    gains: list[Gain] = field(default_factory=list)
    condition: Token | None = None
    duration: Token | None = None
    scope: Token | None = None
    joined_by: str = ""
    taken: list[Words] = field(default_factory=list)

    def has(self, *kinds: str) -> Token | None:
        return next((token for token in self.tokens if token.kind in kinds), None)

    def take(self, *kinds: str) -> Token | None:
        """The first token of these kinds. All of them count as read."""
        first = self.has(*kinds)
        self.taken += [token.words for token in self.tokens if token.kind in kinds]
        self.tokens = [token for token in self.tokens if token.kind not in kinds]
        return first

    def take_duration(self) -> Token | None:
        self.take("duration")
        return self.duration

    @property
    def is_spent(self) -> bool:
        return all(token.kind in _HARMLESS for token in self.tokens)

    @property
    def is_only_a_condition(self) -> bool:
        return bool(self.condition) and not self.gains and all(token.kind == "word" for token in self.tokens)

    @property
    def is_bonus(self) -> bool:
        return any(gain.is_more or gain.is_less for gain in self.gains)

    @property
    def is_closing_scope(self) -> bool:
        """As in "+2 ATK, +1 DMG (Wind only)"."""
        is_aside = self.scope and self.joined_by == "(" and self.words == self.scope.words
        is_only = self.scope and re.fullmatch(r"(?i).* only|only .*", self.words.text)
        return bool(is_aside or is_only) and not self.gains

    @property
    def sources(self) -> list[Words]:
        parts = [self.condition, *(part for gain in self.gains for part in (gain.token, gain.target))]
        return [*self.taken, *(part.words for part in parts if part)]


def clauses_of(sentence: Words) -> list[Clause]:
    if len(sentence.text) > LONGEST_SENTENCE:
        return [Clause(sentence, [Token("twist", sentence)])]
    runs: list[tuple[str, list[Token]]] = [("", [])]
    for token in tokens_of(sentence):
        if token.kind in ("gap", "joining"):
            runs.append((token.text, []))
        else:
            runs[-1][1].append(token)
    clauses = [_clause(sentence, tokens, gap) for gap, tokens in runs if tokens]
    clauses = _with_conditions(sentence, clauses)
    _share(clauses)
    return clauses


def condition_text(condition: Token) -> str:
    return re.sub(r"(?i)^(?:only )?(?:if|when|whenever|while|whilst) ", "", condition.words.text)


def stretch(sentence: Words, first: Words, last: Words) -> Words:
    """From the one to the other, with any bracket that this leaves open."""
    start, end = first.start - sentence.start, last.end - sentence.start
    part = sentence.text[start:end]
    return sentence.cut(start, end + (part.count("(") > part.count(")") and sentence.text[end:][:1] == ")"))


def _clause(sentence: Words, tokens: list[Token], gap: str) -> Clause:
    clause = Clause(stretch(sentence, tokens[0].words, tokens[-1].words), tokens, joined_by=gap)
    clause.duration, clause.scope = clause.has("duration"), clause.has("kinds")
    clause.gains = _gains(tokens)
    paired = [part for gain in clause.gains for part in (gain.token, gain.target)]
    clause.condition = clause.has("condition")
    clause.tokens = [token for token in tokens if token not in paired and token != clause.condition]
    if clause.condition and re.search(r"\band (?:stuns|burns|heals|bleeds|poisons)", clause.condition.text):
        clause.tokens.append(Token("twist", clause.condition.words))
    return clause


def _gains(tokens: list[Token]) -> list[Gain]:
    gains: list[Gain] = []
    start = 0
    for index, token in enumerate(tokens):
        if token.kind in ("amount", "range"):
            ahead = _target_in(tokens[index + 1 :])
            behind = _target_in(tokens[:index][::-1])
            if any(gain.target == behind for gain in gains):
                behind = None
            # In "ATK +2 DEF +1", the target ahead is the next amount's.
            after = tokens[tokens.index(ahead) + 1 :][:1] if ahead else []
            trails = behind is not None and (ahead is None or any(one.kind == "amount" for one in after))
            end = (index if trails or not ahead else tokens.index(ahead)) + 1
            lean = _lean(tokens[start : end + 1], [one.text for one in tokens[index + 1 : end]])
            gains.append(Gain(token, behind if trails else ahead, trails, lean))
            start = end
    return gains


def _lean(around: list[Token], after: list[str]) -> str:
    kinds = {token.kind for token in around}
    # "...and 1d4 to damage" goes on from an "adds" in the clause before.
    is_more = "more" in kinds or after == ["to", "damage"] or "harder" in after
    return "less" if "less" in kinds else "more" if is_more else ""


def _target_in(tokens: list[Token]) -> Token | None:
    near = (token for token in tokens[: _MOST_BETWEEN + 1] if token.kind not in _BETWEEN)
    first = next(near, None)
    return first if first and first.kind in _TARGETS else None


def _with_conditions(sentence: Words, clauses: list[Clause]) -> list[Clause]:
    """A condition by itself governs the rest of the sentence, or at its end the clause before."""
    kept: list[Clause] = []
    leading: Clause | None = None
    for clause in clauses:
        is_last = clause is clauses[-1]
        if kept and _trails(clause, is_last) and not kept[-1].condition:
            kept[-1].condition = clause.condition
            kept[-1].words = stretch(sentence, kept[-1].words, clause.words)
        elif clause.is_only_a_condition and not is_last and not leading:
            leading = clause
        else:
            if leading:
                clause.condition = clause.condition or leading.condition
                if not kept or kept[-1].words.end < leading.words.start:
                    clause.words = stretch(sentence, leading.words, clause.words)
            elif clause.condition and clause.condition.words.start == clause.words.start:
                leading = clause
            kept.append(clause)
    return kept


def _trails(clause: Clause, is_last: bool) -> bool:
    is_its_own = clause.joined_by == "and" and clause.words.text.lower().startswith("if ")
    return clause.is_only_a_condition and not is_its_own and (is_last or clause.joined_by == "(")


def _share(clauses: list[Clause]) -> None:
    """In "+2 ATK and +2 DMG with Katon for 3 rounds", the ending is both bonuses'."""
    if clauses and clauses[-1].is_closing_scope:
        for clause in clauses[:-1]:
            clause.scope = clause.scope or clauses[-1].scope
    for later, earlier in zip(clauses[::-1], clauses[-2::-1], strict=False):
        if earlier.is_bonus and later.is_bonus and later.joined_by in ("and", "&", ","):
            earlier.duration = earlier.duration or later.duration
            if not (earlier.scope or earlier.condition):
                earlier.scope = later.scope if later.joined_by != "," or not later.has("cost") else None
                earlier.condition = later.condition if later.joined_by != "," else None
