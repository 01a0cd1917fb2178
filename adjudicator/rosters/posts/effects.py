"""What a jutsu's effect text says. A clause is read whole or left unread."""

import re
from collections.abc import Iterable

from adjudicator.documents.spelling import fold
from adjudicator.rosters.posts.gains import gain_facts, rounds_of
from adjudicator.rosters.posts.gists import gist_of, hits_an_area
from adjudicator.rosters.posts.grammar import Clause, Unclear, clauses_of, stretch
from adjudicator.rosters.posts.lexicon import (
    KIND,
    ROLES,
    Token,
    has_mechanics,
    keyword_facts,
    kinds_in,
    stats_in,
)
from adjudicator.rosters.posts.words import Facts, Ledger, Words
from adjudicator.rosters.vocabulary import BRANCHES

_ARTICLES = ("a", "an", "is", "it's", "it", "this", "new", "also")
_LASTING = ("stun", "dot", "penalty")


def read_effect(lines: Iterable[Words], ledger: Ledger, *, prose: bool = False) -> None:
    """In `prose`, most words are colour; otherwise every clause is taken to be a rule."""
    governed = False
    durations: list[Clause] = []
    for line in lines:
        # "On a crit:" governs the lines below it, and nothing says how many.
        governed = governed or (line.text.endswith(":") and not prose)
        if governed:
            ledger.leave(line)
            continue
        for sentence in line.sentences():
            _read_sentence(sentence, ledger, durations, prose)
    _settle(ledger, durations)


def _read_sentence(sentence: Words, ledger: Ledger, durations: list[Clause], prose: bool) -> None:
    left: list[Words] = []
    for clause in clauses_of(sentence):
        is_read = _read_clause(clause, ledger, durations, prose) or _read_gist(clause.words, ledger)
        if is_read or (prose and not has_mechanics(clause.words)):
            _leave(sentence, left, ledger)
        else:
            left.append(clause.words)
    _leave(sentence, left, ledger)


def _read_gist(words: Words, ledger: Ledger) -> bool:
    facts = gist_of(words.text, ledger.facts)
    if not (facts and ledger.note(facts, words)):
        return False
    ledger.doubts.append(f'Check that "{words.text}" was understood.')
    return True


def _leave(sentence: Words, left: list[Words], ledger: Ledger) -> None:
    if left:
        ledger.leave(stretch(sentence, left[0], left[-1]))
        left.clear()


def _read_clause(clause: Clause, ledger: Ledger, durations: list[Clause], prose: bool) -> bool:
    is_filler = bool(clause.has("filler", "endless")) and not clause.has("word")
    # Its facts hold, but are not all that it says.
    in_part = bool(clause.gains and clause.take("stat_share"))
    try:
        facts = _clause_facts(clause, ledger.facts, prose)
    except Unclear:
        return False
    is_each = "damage" in facts and clause.words.text.endswith("each")
    if is_each or any(path.startswith("bonus.") for path in facts):
        in_part |= bool(clause.take("per"))
    bare = clause.take("duration") if not clause.condition and "extra" not in facts else None
    if not clause.is_spent or not (facts or bare or is_filler) or not ledger.note(facts, *clause.sources):
        return False
    durations += [clause] if bare else []
    return not in_part


def _clause_facts(clause: Clause, known: Facts, prose: bool) -> Facts:
    facts = _plain_facts(clause, known, prose)
    for gain in clause.gains:
        more = gain_facts(gain, clause, known | facts)
        twice = more.keys() & facts.keys() - {"active", "rounds"}
        if any(not isinstance(more[path], list) for path in twice):
            raise Unclear
        facts |= {path: facts[path] + new if path in twice else new for path, new in more.items()}
    _check_condition(clause, facts)
    return facts


def _check_condition(clause: Clause, facts: Facts) -> None:
    """Only a bonus can hang on a condition. On a defense, "vs Melee" merely narrows its use."""
    if not clause.condition or facts.keys() <= {"extra", "unchecked"}:
        return
    if "defense" not in facts or not re.match(r"(?:only )?(?:vs|versus|against)", clause.condition.text):
        raise Unclear
    facts["unchecked"] = [clause.words.text]


def _plain_facts(clause: Clause, known: Facts, prose: bool) -> Facts:
    """What the clause says with no amount."""
    facts: Facts = {}
    for token in clause.tokens:
        if token.kind == "keyword":
            facts |= keyword_facts(token)
    clause.take("keyword")
    if clause.take("limit") or clause.take("most"):
        facts["unchecked"] = [clause.words.text]
    if uses := clause.take("uses"):
        facts["uses"] = uses.number
    if price := clause.take("price"):
        facts |= zip(("cp", "upkeep"), re.findall("[0-9]+", price.text), strict=False)
        clause.take("upkeep")
    is_wide = clause.has("everyone") or hits_an_area(clause.words.text)
    hurts_all = is_wide and any(
        gain.rolls in ([], ["damage"]) and not gain.sign and gain.of != "cp" for gain in clause.gains
    )
    if ((crowd := clause.take("crowd")) and crowd.number != "1") or hurts_all:
        facts["traits"] = [*facts.get("traits", []), "area"]
    facts |= _ailment(clause, prose)
    facts |= _filing(clause)
    facts |= _stun(clause, known)
    facts |= _defense(clause, prose)
    return facts | _stats(clause, known | facts, prose)


def _ailment(clause: Clause, prose: bool) -> Facts:
    """A DoT that is named before its size is. In colour, much "burns"."""
    is_told = (
        not prose
        or clause.duration
        or re.search(r"(?i)\bpoison(?:s|ed)\b|^(?:bleed|burn)$", clause.words.text)
    )
    if prose and clause.words.text.lower() == "poison" and clause.take("dot"):
        return {"traits": ["poison"]}
    if not is_told or clause.gains or not (dot := clause.take("dot")):
        return {}
    poison = {"traits": ["poison"]} if dot.text.startswith(("poison", "venom")) else {}
    facts: Facts = {"dot.pool": "cp"} if clause.take("cp") else {"dot": "yes"}
    return facts | rounds_of(clause.take_duration(), "dot.rounds") | poison


def _filing(clause: Clause) -> Facts:
    """A rank, a category or a branch, as in "C-rank fire ninjutsu"."""
    facts: Facts = {}
    if rank := clause.take("rank"):
        facts["rank"] = re.sub(r"rank(?:ed)?|tier|class|grade|[ :-]", "", rank.text).upper()
    facts |= _categories(clause, bool(rank))
    alone = (
        all(token.kind == "kinds" or token.text in _ARTICLES for token in clause.tokens) and not clause.gains
    )
    is_said_to_be = re.search(
        rf"(?i)(?:^|\b(?:is|'s|its|be|as) )an? (?:\w+ )?{KIND}(?:(?<=jutsu)| \w*jutsu| technique)",
        clause.words.text,
    )
    if (facts or alone or (is_said_to_be and not clause.is_bonus)) and not clause.condition:
        facts |= _kinds(clause, bool(facts))
    return facts


def _categories(clause: Clause, has_rank: bool) -> Facts:
    role = fold(re.sub(r"(?i)^an? | (?:type|jutsu|technique|move)$", "", clause.words.text))
    if role in ROLES and not clause.has("category"):
        clause.take("word", "rolls", "less")
        return {"categories": [ROLES[role]]}
    few_words = sum(token.kind == "word" for token in clause.tokens) <= 2
    is_said_to_be = re.search(r"(?i)(?:^|\b(?:is|'s|its|an?|\w+ly) )(?:offen|defen|supp)", clause.words.text)
    is_filing = has_rank or is_said_to_be or (not clause.is_bonus and (few_words or clause.scope))
    named = [token.text for token in clause.tokens if token.kind == "category"]
    return {"categories": named} if is_filing and clause.take("category") else {}


def _kinds(clause: Clause, is_filing: bool) -> Facts:
    named = kinds_in(" ".join(token.text for token in clause.tokens if token.kind == "kinds"))
    branches = [kind for kind in named if kind in BRANCHES]
    # Colour has its lone elements too: "spits mud and water".
    if not (named and (is_filing or branches or clause.joined_by != "and") and clause.take("kinds")):
        return {}
    types = {"types": [kind for kind in named if kind not in BRANCHES]}
    return types | ({"branch": branches[0]} if len(branches) == 1 else {})


def _stun(clause: Clause, known: Facts) -> Facts:
    facts: Facts = {}
    if clause.take("stun"):
        if clause.has("user") and not clause.has("foe"):
            raise Unclear
        facts["stun"] = "yes"
        if not clause.gains:
            facts |= rounds_of(clause.take_duration(), "stun.rounds")
    if not facts and "stun" not in known:
        return facts
    if (facts or len(clause.tokens) == 1) and (kind := clause.take("stun_type")):
        facts["stun.type"] = "mental" if "mental" in kind.text else "physical"
    if dc := clause.take("dc", "dc_roll", "dc_sum"):
        by_kind: dict[str, Facts] = {"dc_roll": {"stun.dc": "roll"}, "dc_sum": {"unchecked": [dc.words.text]}}
        facts |= by_kind.get(dc.kind, {"stun.dc": dc.number})
    # By itself, one stat may as well be what the jutsu rolls.
    is_choice = len(stats_in(clause.words.text)) > 1
    is_aside = len(clause.tokens) == 1 and (
        is_choice or (clause.joined_by in ("(", ",") and "stun.dc" in known)
    )
    if resist := clause.take("resist", "break") or ((dc or is_aside) and clause.take("stat")):
        facts["stun.resist"] = ", ".join(stats_in(resist.text))
        clause.take("each_turn")
    return facts


def _defense(clause: Clause, prose: bool) -> Facts:
    is_own = re.search(r"(?i)\b(?:the|your|this) (?:block|dodge)", clause.words.text)
    trailed = (gain.target for gain in clause.gains if gain.of == "guard" and (gain.trails or is_own))
    guard = clause.has("guard") or next(trailed, None)
    kinds = re.findall("block|dodge", guard.text) if guard else []
    if not guard or len(kinds) != 1 or clause.has("foe"):
        return {}
    before = clause.words.text[: guard.words.start - clause.words.start].lower()
    # In colour, "too fast to dodge" makes no defense of it.
    is_its_kind = (
        clause.has("stat")
        or clause.gains
        or re.search(r"(?:^|\b(?:as|is|it's) an? |^an? |defensive |^defen[cs]e: |^you )$", before)
        or re.search(r"(?:used (?:to|for)|may|can|lets? \w+(?: user)?|type: ) ?$", before)
        or re.search(r"(?i)(?:block|dodge)s? (?:an? |the |one )?(?:\w+ )?(?:attack|jutsu)", clause.words.text)
    )
    if not is_its_kind or re.search(
        r"(?i)\bonly\b.*(?:block|dodge)|\b(?:nothing|useless)\b", clause.words.text
    ):
        return {}
    clause.take("guard")
    return {"defense": kinds[0]}


def _stats(clause: Clause, known: Facts, prose: bool) -> Facts:
    """The stat that it rolls, and what is rolled against it."""
    if contest := clause.take("contest"):
        return _contest(contest.text, known)
    if resist := clause.take("defend") or clause.take("resist"):
        return {"versus": ", ".join(stats_in(resist.text))}
    stat = clause.has("stat")
    if not stat or len(stats := stats_in(stat.text)) != 1 or clause.has("foe"):
        return {}
    if any(gain.of in ("roll", "") for gain in clause.gains) and known.get("stat") == stats[0]:
        # "+1 to WIS Roll" only says which roll.
        clause.take("stat")
    elif _is_rolled(stat, clause, known, prose):
        clause.take("stat", "swap")
        return {"stat": stats[0]}
    return {}


def _contest(text: str, known: Facts) -> Facts:
    own, _, other = re.split(r" (vs\.?|versus|against) ", text, maxsplit=1)
    if len(stats := stats_in(own)) != 1:
        raise Unclear
    against = ", ".join(stats_in(other))
    if against and "stun" in known:
        return {"stat": stats[0], "stun.resist": against}
    guards = re.findall("block|dodge", other)
    against = against or (guards[0] if len(guards) == 1 else "")
    return {"stat": stats[0]} | ({"versus": against} if against else {})


def _is_rolled(stat: Token, clause: Clause, known: Facts, prose: bool) -> bool:
    text = clause.words.text
    if prose and stat.words.text.islower() and len(stat.text) > 3 and "roll" not in text:
        return False
    rolled = re.search(
        r"(?i)\b(?:roll\w*|us(?:es?|ing)|based|atk|attack\w*|block|dodge|off|keys|runs on|to hit)\b", text
    )
    is_aside = clause.joined_by == "(" and "defense" in known and len(clause.tokens) == 1
    return bool(rolled or is_aside) and (not clause.gains or "defense" in known)


def _settle(ledger: Ledger, durations: list[Clause]) -> None:
    for clause in durations:
        if not _place_duration(clause, ledger):
            ledger.leave(clause.words)
    facts = ledger.facts
    is_boost = any(path.startswith(("bonus.", "dr")) for path in facts) and not facts.keys() & {
        "damage",
        "defense",
    }
    if is_boost and facts.keys() & {"rounds", "rolled_rounds", "upkeep"}:
        facts.setdefault("active", "buff")


def _place_duration(clause: Clause, ledger: Ledger) -> bool:
    """A duration that stood alone is that of the one effect that lacks one, or else the jutsu's own."""
    present = {path.partition(".")[0] for path in ledger.facts}
    lacking = [name for name in _LASTING if name in present and f"{name}.rounds" not in ledger.facts]
    if lacking:
        return len(lacking) == 1 and ledger.note(rounds_of(clause.duration, f"{lacking[0]}.rounds"))
    said = {ledger.facts.get(f"{name}.rounds") for name in _LASTING}
    if clause.duration and clause.duration.number in said and "bonus" not in present:
        return True
    return not clause.has("foe") and ledger.note(rounds_of(clause.duration, "rounds"))
