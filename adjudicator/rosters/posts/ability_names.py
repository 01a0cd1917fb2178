"""Whether a sentence of a sheet starts an ability, and what that is called."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from adjudicator.rosters.posts.figures import FIGURE_NAME
from adjudicator.rosters.posts.lexicon import KIND, STAT, has_mechanics, tokens_of
from adjudicator.rosters.posts.names import TITLE, is_name
from adjudicator.rosters.posts.words import Words

_NO_ABILITY = re.compile(
    r"(?i)s?he|they|it|this|that|i|edit|update|ooc|genin|chu+nin|jou?nin"
    r"|grants|gives|gains?|adds|gets|has|deals"
    r"|L[0-9]+|atk|attack|def|defen[cs]e|dmg|damage|accuracy|upkeep|uses|\w+n't|provides|also|and|plus"
    r"|with|while|when|costs?|takes|bonus|total|base"
)
# The words that lead up to an ability's name, as in "she also has an active called".
_LEADING_WORD = (
    r"(?:his|her|their|my|the|an?|one|two|three|another|other|first|second|third|last|only|main|s?he|they|I"
    r"|s?he's|also|ha(?:s|ve)|got|took|is|are|with|because of|thanks to|called|named|active|passive"
    r"|abilit(?:y|ies)|traits?|perks?|passives|feats?|talents?|special|signature|only|picked|up)[,:]? "
)
# With a capital, "Second" or "Last" may be the first word of the name.
_HOLDER = (
    r"(?:(?:His|Her|Their|My|The|(?:Abilities|Perks|Passives|Traits)(?= are)|She|He|They|[SH]h?e's|With"
    rf"|Because of|Thanks to|Also,?) |[A-Z][a-z]+ (?=abilit|passive|active))?(?:{_LEADING_WORD}){{0,8}}"
)
_GIVES = (
    r"(?:gives?|grants?|adds?|lets?|allows?|makes?|is an?|is(?= [+-])|means"
    r"|provides?|reduces?|lowers?|increases?|boosts?"
    r"|worth|that'?s(?= [+-]| an? )|giving|granting|for(?= [+-])|cuts?|takes(?= [0-9]+ [Cc]\w+ off)"
    r"|(?:s?he|they|I) (?:gets?|gains?|ha(?:s|ve)|can|deals?))\b"
)
_ASIDE = r"(?P<aside> ?[(\[][^()\[\]]{0,120}[)\]]|, (?:an?|h[ie][sr]) (?:active|passive)(?: ability)?)?"
_ABILITY = re.compile(
    rf"(?P<holder>{_HOLDER})"
    rf"(?P<name>{TITLE}(?:, {TITLE}(?=:| - ))?(?: [0-9](?= ?[:(-]))?)"
    rf"(?: (?:ability|passive|trait|perk))?{_ASIDE}"
    rf"(?: ?[:=)|]| [-~»›→➤](?= )|,?(?= [+-][0-9])|$|,? (?:which |that )?(?={_GIVES}))"
)
_LOWER_ABILITY = re.compile(
    rf"(?P<name>[A-Za-z][a-z'-]*(?: [A-Za-z'-]+){{0,3}}){_ASIDE}(?:(?::| -) |(?<=\))$)"
)
_CALLED = re.compile(
    r"(?i)\b(?:abilit(?:y|ies)|passive|active|perk|trait|feat|talent)(?:,| is)? (?:called |named "
    r"|(?<=is )|(?<=, ))\"?"
    rf"(?P<name>(?!an? |which|that)[a-z'-]+(?: [a-z'-]+){{0,3}}?)\"?(?:,? (?:which|that|so|and it) |[:,] | - "
    rf"| (?=\(|{_GIVES}))"
)
_A_NAME = re.compile(
    rf"\b(?!(?:Thanks|Because|His|Her|Their|The|She|He|With|Using|Watch|While|When|I)\b){TITLE}"
)
_BEFORE_AN_ABILITY = re.compile(
    r"(?i)(?:\b(?:his|her|their|to|from|of|has|on|activates|ability|perk|trait),? |\()$"
)
_A_BONUS = re.compile(
    rf"(?i)[+-] ?[0-9]|[0-9]d[0-9]|[0-9] (?:\w+ ){{0,2}}(?:less|more|extra|additional|bonus|fewer|cheaper"
    rf"|off)\b|(?:adds?|extra|additional|another|by|bonus of) [0-9]|\b(?:us|roll)\w+ (?:\w+ )?{STAT}"
)
# Several abilities may share a sentence: "Brawler (+3 ATK), Thick Hide (2 DR)".
_NEXT_ABILITY = re.compile(
    rf"(?:[;|] ?|,? (?:and|while|plus) "
    r"|(?<!another)(?<! one)(?<!ability)(?<!active)(?<!passive)(?<!first)(?<!second)(?<!other), )"
    rf"(?=(?:{_LEADING_WORD}){{0,8}}(?!(?i:{KIND}|{STAT}|atk|def|dmg|hp|cp)(?: ?[:(,]| [a-z]))"
    rf"{TITLE}(?: ?[:(]| - |, an? (?:active|passive)|,? (?:which |that )?{_GIVES}))(?![^()]{{0,99}}\))"
    r"|(?<=\)), (?=[a-z][a-z' ]{1,30} \()"
)
RULE = re.compile(
    r"(?i)\b(?:atk|def|attacks?|to hit|accuracy|defen[cs]e|heals?|costs?|upkeep|below|under|when|if|while"
    r"|regains?|per(?! (?:fight|battle|combat))|(?<!initiative )rolls?"
    r"|(?:a |each |every |(?<=/))(?:round|turn)|(?<!rank )(?<!rank bonus )"
    r"(?<!weapon )(?:dmg|damage)(?! (?:reduction|resistance|soak)))\b"
)
_EFFECT_ASIDE = re.compile(
    r"(?i)[+-] ?[0-9]|[0-9] ?(?:dr|cp|chakra)|dr [0-9]|crit|upkeep|(?:/ ?|per |an? )(?:fight|battle)"
    rf"|[0-9]|\b{STAT}"
)
_ACTIVE = re.compile(r"(?i)\b(?:active|activated|toggled?)\b")
_RULE_OR_GAIN = re.compile(rf"{RULE.pattern}|\b(?:hit|accura\w+|cheaper|less|off|instead)\b")
# However its label is worded, as in "Experience level: 15".
_A_FIGURE = re.compile(r"[^:|=]{1,40}[:|=] ?[0-9][0-9/ ()+-]*(?:per \w+)?")
_NOTHING = Words("")


@dataclass
class AbilityText:
    name: Words
    is_active: bool
    text: list[Words]
    # What its sentence says first, of something else.
    lead: Words = _NOTHING


def by_ability(sentence: Words) -> Iterator[Words]:
    """A name may have a comma or an "and" of its own: "Pick and Shovel"."""
    start = 0
    for gap in _NEXT_ABILITY.finditer(sentence.text):
        before = sentence.cut(start, gap.start())
        is_half = (
            re.search(rf"(?:^|one, |called ){TITLE}$", before.text) and sentence.text[gap.end()].isupper()
        )
        if before and not is_half:
            yield before
            start = gap.end()
    yield from filter(None, [sentence.cut(start)])


def headed_ability(sentence: Words, holder: str, *, is_listed: bool) -> AbilityText | None:
    """One whose name opens the sentence."""
    names = (holder, holder.partition(" ")[0])
    if own := re.match(rf"(?:{'|'.join(map(re.escape, names))})(?:'s|:| -| has) ", sentence.text):
        sentence = sentence.cut(own.end())
    found = _ABILITY.match(sentence.text) or _LOWER_ABILITY.match(sentence.text)
    if not found or found["name"] in names or _is_a_figure(found, sentence):
        return None
    rest, aside = sentence.cut(found.end()), sentence.group(found, "aside") if found["aside"] else _NOTHING
    around = (
        f"{sentence.text[: found.start('name')]} {aside.text} "
        f"{re.sub('(?i)^(?:is )?an? ', '', rest.text)[:7]}"
    )
    is_active, is_effect = bool(_ACTIVE.search(around)), bool(_EFFECT_ASIDE.search(aside.text))
    if not (is_listed or is_active or is_effect or _is_a_rule(rest)):
        return None
    return AbilityText(sentence.group(found, "name"), is_active, [aside, rest] if is_effect else [rest])


def _is_a_figure(found: re.Match[str], sentence: Words) -> bool:
    is_named = FIGURE_NAME.fullmatch(found["name"].rstrip(" 0123456789")) or _NO_ABILITY.fullmatch(
        found["name"]
    )
    is_weapon = re.fullmatch(r"(?i)\S+ weapon (?:dmg|damage)", sentence.cut(found.end()).text)
    return bool(is_named or is_weapon or _A_FIGURE.fullmatch(sentence.text))


def _is_a_rule(text: Words) -> bool:
    is_figures = re.match(rf"(?i)(?:{STAT}|level|lvl|hp)\W{{0,3}}[0-9]", text.text)
    return (
        bool(has_mechanics(text) or re.search(rf"(?i)\b(?:use|roll)s? {STAT}", text.text)) and not is_figures
    )


def mentioned_ability(sentence: Words, heading: Words | None, people: list[str]) -> AbilityText | None:
    """A bonus whose ability is named by the `heading` before it, or anywhere in its own sentence."""
    if not (bonus := _A_BONUS.search(sentence.text)) or not _RULE_OR_GAIN.search(sentence.text):
        return None
    called = _CALLED.search(sentence.text)
    if heading and not called and is_name(heading.text):
        return AbilityText(heading, False, [sentence])
    names = [sentence.group(called, "name")] if called else list(_other_names(sentence, people))
    if len(names) != 1:
        return None
    before, after = (
        sentence.cut(0, names[0].start - sentence.start),
        sentence.cut(names[0].end - sentence.start),
    )
    is_active = bool(_ACTIVE.search(before.text))
    if len(before.text) > bonus.start():
        return AbilityText(names[0], is_active, [before])
    return AbilityText(names[0], is_active, [after], before)


def _other_names(sentence: Words, people: list[str]) -> Iterator[Words]:
    own = {word for name in people for word in name.split()}
    for found in _A_NAME.finditer(sentence.text):
        words = found[0].replace("'s", "").split()
        is_term = FIGURE_NAME.fullmatch(words[-1]) or all(
            one.kind != "word" for one in tokens_of(Words(found[0]))
        )
        is_marked = (
            len(words) > 1
            or _BEFORE_AN_ABILITY.search(sentence.text, 0, found.start())
            or re.match(r"(?::| \() ?[+-][0-9]", sentence.text[found.end() :])
        )
        if is_marked and is_name(found[0]) and own.isdisjoint(words) and not is_term:
            yield sentence.group(found)
