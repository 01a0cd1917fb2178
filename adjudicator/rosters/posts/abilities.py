"""An ability in a player's words: "+2 ATK and +2 DMG with Suiton, and Suiton costs 2 less CP"."""

import re
from collections.abc import Iterable

from adjudicator.rosters.posts.grammar import Clause, Gain, Unclear, clauses_of, condition_text
from adjudicator.rosters.posts.lexicon import KIND, STAT, has_mechanics, keyword_facts, kinds_in, stats_in
from adjudicator.rosters.posts.words import Facts, Ledger, Words

# Types or branches, and a condition.
Reach = tuple[tuple[str, ...], str]

_EVERYWHERE: Reach = ((), "")
# These belong to the ability as a whole, whatever its bonuses reach.
_WHOLE = ("active", "upkeep", "uses")
_ON_THE_SHEET = ("dr", "crit_range", "hides")
_ONLY_KINDS = re.compile(
    r"(?i)(?:only )?(?:(?:when(?:ever)?|while|if) "
    r"(?:(?:s?he|they|I) (?:use|cast)s?|using|casting|(?:s?he |they |I )?attack(?:s|ing)? with|wielding"
    r"|defending against)|(?P<against>against|vs\.?|versus))"
    rf"(?: (?:an?|all|any|and|or|{KIND},?)|/{KIND})+(?: (?:jutsus?|attacks?|techniques?))?"
    r"(?: only| when defending)?"
)
_MAY_BE_A_RULE = re.compile(rf"(?i)\b(?:damage|attacks?|defen[cs]e|costs?|turn|action|{STAT})\b")
_SWAPS = re.compile(
    r"(?i)\b(?:roll|us[ei]|sub|cast|based|runs? o|keys? o|attacks? with)|instead|in place|swap|replac|trade"
)
_APPLIES = re.compile(
    r"(?i)(?:(?:this |it )?(?:only )?(?:applies|works)(?: only)? (?:to|with|on|for)|affects"
    rf"|scope):? ({KIND}.*)"
)
_DEFENDING = re.compile(rf"(?i)\bwhen (?:block|dodg|defend)ing\b|\bto resist {KIND}")
_QUICKNESS = re.compile(
    r"(?i)\+([0-9]{1,2}) (?:to )?dex\w* \(?(?:counts?|incl\w+|and|also)\b[\w ]{0,12} init"
)
_OWN_SCOPE = re.compile(
    r"(?i)\b(?:with|using|on|for|to|rolls?) "
    r"(?!(?:all |any |his |her |their |the )*(?:jutsu|atk|attack|def|dmg|damage|roll|hit"
    r"|init|every|both))((?:[a-z'-]+ ){1,3}(?:jutsus?|techniques?|attacks|weapons?))\b"
    r"|\bwith ((?:[a-z'-]+ ?){1,3})$"
)


def read_ability(name: str, text: Iterable[Words], ledger: Ledger, *, active: bool = False) -> None:
    """An ability whose bonuses reach different things becomes one row for each."""
    rows: dict[Reach, Facts] = {}
    whole: Facts = {"active": "yes"} if active else {}
    for sentence in (sentence for words in text for sentence in words.sentences()):
        reach = _EVERYWHERE
        for clause in clauses_of(sentence):
            uses = clause.has("uses")
            try:
                facts = _facts(clause)
                reach = _reach(clause, facts, reach)
                _file(clause, facts, rows, reach, whole, ledger)
            except Unclear:
                if has_mechanics(clause.words) or _MAY_BE_A_RULE.search(clause.words.text):
                    ledger.leave(clause.words, f"{name}: ")
                whole |= {"uses": uses.number} if uses and not rows and 0 < int(uses.number) < 100 else {}
        if quick := _QUICKNESS.search(sentence.text):
            rows.setdefault(_EVERYWHERE, {}).setdefault("initiative", quick[1])
        if (closing := _APPLIES.match(sentence.text)) and _EVERYWHERE in rows:
            rows.setdefault((tuple(kinds_in(closing[1])), ""), {}).update(rows.pop(_EVERYWHERE))
    for (kinds, when), row in (rows or {_EVERYWHERE: {}}).items():
        ledger.note({"abilities": [{"name": name, "applies_to": list(kinds), "when": when} | whole | row]})


def _file(
    clause: Clause, facts: Facts, rows: dict[Reach, Facts], reach: Reach, whole: Facts, ledger: Ledger
) -> None:
    sheet = {field: facts.pop(field) for field in _ON_THE_SHEET if field in facts}
    if facts.keys() == {"traits"} and rows and reach == _EVERYWHERE:
        reach = list(rows)[-1]
    is_valid = ledger.accepts({"abilities": [{"name": "any", "when": reach[1]} | facts]})
    repeats = any(field in rows.get(reach, {}) for field in facts if field != "traits")
    if not clause.is_spent or not is_valid or repeats or not ledger.note(sheet, *clause.sources):
        raise Unclear
    whole |= {field: facts.pop(field) for field in _WHOLE if field in facts}
    if facts:
        rows.setdefault(reach, {}).update(facts)


def _facts(clause: Clause) -> Facts:
    keyword = clause.take("keyword")
    said = keyword_facts(keyword) if keyword else {}
    if not said.keys() <= {"traits", "free_action"}:
        raise Unclear
    facts = ({"traits": said["traits"]} if "traits" in said else {}) | _use(clause) | _swap(clause)
    for gain in clause.gains:
        facts |= _gain_facts(gain, clause)
    is_filler = clause.has("filler") and len(clause.tokens) == 1
    if not (facts or keyword or clause.gains or is_filler or _is_only_scope(clause)):
        raise Unclear
    return facts


def _use(clause: Clause) -> Facts:
    """Whether it is an Active, how often it may be used, and its crits."""
    facts: Facts = {}
    few_words = sum(token.kind == "word" for token in clause.tokens) < 4
    if (clause.has("active") and not clause.gains and few_words) or clause.has("while_on"):
        clause.take("active", "while_on")
        facts["active"] = "yes"
    if uses := clause.take("uses"):
        is_hiding = (skill := clause.take("skill")) and skill.text == "hide" and not clause.gains
        facts["hides" if is_hiding else "uses"] = uses.number
    if crit := clause.take("crit"):
        facts["crit_range"] = crit.number
    return facts


def _swap(clause: Clause) -> Facts:
    stat = clause.has("stat")
    if not stat or clause.gains or not _SWAPS.search(clause.words.text):
        return {}
    if len(stats := stats_in(stat.text)) != 1 or sum(token.kind == "stat" for token in clause.tokens) > 1:
        raise Unclear
    clause.take("stat", "swap", "instead", "less")
    return {"stat": stats[0]}


def _is_only_scope(clause: Clause) -> bool:
    leads = re.fullmatch(r"(?i)(?:with|for|on|using) .*", clause.words.text)
    is_subject = re.match(rf"(?i)(?:applies to|affects|scope|h[ie][sr]|my):? {KIND}", clause.words.text)
    if is_subject and not has_mechanics(clause.words):
        clause.take("dot", "more")
    return bool(clause.scope and (leads or is_subject or clause.is_closing_scope))


def _gain_facts(gain: Gain, clause: Clause) -> Facts:
    if gain.token.kind == "range" or clause.has("foe"):
        raise Unclear
    if gain.of == "skill":
        return {}
    return _chakra(gain, clause) or _armour(gain, clause) or _bonus(gain, clause)


def _chakra(gain: Gain, clause: Clause) -> Facts:
    if gain.of in ("cp", "") and not clause.has("heal") and clause.take("upkeep", "each_turn"):
        clause.take("drain", "dot")
        return {"upkeep": gain.size, "active": "yes"}
    if gain.is_less and (
        gain.of == "cp" or (not gain.of and (clause.has("cost") or "cheap" in clause.words.text))
    ):
        clause.take("less")
        return {"cp": f"-{gain.size}"}
    return {}


def _armour(gain: Gain, clause: Clause) -> Facts:
    is_hurt = gain.rolls == ["damage"]
    softens = (
        is_hurt
        and gain.is_less
        and re.search(r"(?i)\btak|incoming|receiv|(?:every|each|any) hit", clause.words.text)
    )
    if (gain.of == "dr" or softens) and not (clause.condition or clause.scope):
        clause.take("less")
        return {"dr": gain.size}
    if is_hurt and clause.has("takes"):
        raise Unclear
    return {}


def _bonus(gain: Gain, clause: Clause) -> Facts:
    size = f"-{gain.size}" if gain.is_less else gain.size
    if gain.of == "init":
        return {"initiative": size}
    if gain.is_more and not gain.of:
        return {_implied_roll(gain, clause): size}
    if not gain.rolls or not (gain.sign or gain.is_more):
        raise Unclear
    also = {"initiative": size} if clause.take("init") or (gain.target and "init" in gain.target.text) else {}
    return dict.fromkeys(gain.rolls, size) | also


def _implied_roll(gain: Gain, clause: Clause) -> str:
    if _DEFENDING.search(clause.words.text):
        return "defense"
    if clause.has("deals") or ("d" in gain.size and clause.scope):
        return "damage"
    if re.search(r"(?i)\b(?:when|while)\w* (?:\w+ )?attack", clause.words.text):
        return "attack"
    raise Unclear


def _reach(clause: Clause, facts: Facts, before: Reach) -> Reach:
    """What the clause's bonus applies to. One that does not say goes on from the clause before."""
    kinds = tuple(kinds_in(clause.scope.text)) if clause.scope else ()
    clause.take("kinds")
    if condition := clause.condition:
        only = _ONLY_KINDS.fullmatch(condition.text)
        if only and not (only["against"] and facts.keys() & {"attack", "damage"}):
            return tuple(kinds_in(condition.text)), ""
        return kinds, condition_text(condition)
    guard = next((gain.target for gain in clause.gains if gain.of == "guard"), None)
    if guard:
        return kinds, guard.words.text
    # A scope that is no type, such as "Nara jutsu", would match no jutsu at all.
    if not kinds and (own := _OWN_SCOPE.search(clause.words.text)) and not stats_in(own[0]):
        return (), own[1] or own[0]
    is_general = re.search(r"(?i)\b(?:all|every\w*)\b", clause.words.text) or facts.keys() == {"initiative"}
    return (
        (kinds, "")
        if kinds or is_general
        else (before[0], before[1] if not before[0] and "attack" in facts else "")
    )
