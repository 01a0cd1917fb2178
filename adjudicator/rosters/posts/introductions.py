"""Whom or what a paragraph of prose introduces, wherever in it the name stands."""

import re
from collections.abc import Iterator

from adjudicator.rosters.posts.lexicon import CP, DICE, HP, KIND, tokens_of
from adjudicator.rosters.posts.names import ELEMENT_PREFIX, NICKNAME, PET, PETS, TITLE, is_name
from adjudicator.rosters.posts.signs import CLEAR, COST, LEVEL, RANK, WHOLE, Kind, kind_of, repeats, weight_as
from adjudicator.rosters.posts.words import Words

# These are capitalised only because they open a sentence.
_OPENER = (
    r"(?:I|It|He|She|They|We|You|Mine|Name|My|His|Her|Their|Our|This|That|These|There|Here|An?|And|Also"
    r"|But|So|Then"
    r"|Next|Lastly|Finally|Meet|Introducing|Presenting|Submitting|Requesting|Ok|OK|Okay|Alright|Hi|Hey"
    r"|Hello|Sorry"
    r"|Thanks|Well|Anyway|Please|If|When|As|For|With|Yes|No|Edit|EDIT|Another|Currently|Bringing|Posting"
    r"|Oh|After|Last(?= [a-z])|Both)(?:'\w+)?\b(?!-)"
)
_LONE_WORD = re.compile(r"(?i)(?:the )?(?:first|second|third|last|one|two|three|new|other|idea|name)|the")
_NAME = re.compile(
    rf"(?<![\w'-])(?!{_OPENER})(?=[A-ZÀ-Ž])(?i:{ELEMENT_PREFIX.pattern.removeprefix('(?i)')})?{TITLE}"
)
_CUE = re.compile(
    r"(?i)(?:\b(?:called|named|call it|calling it|name is|name's|mine is|mine'?s|"
    r"(?:sheet|stats|numbers) for|this is|here is|here's|meet"
    r"|calls? (?:it|this|this one)|bring(?:ing)?|enter(?:ing)?|sign(?:ing)? up|register(?:ing)?|name:"
    r"|introduc\w+|present\w*|play(?:ing)?|submit\w*|request\w*|propos\w+|i'm|i am"
    r"|(?:character|char|genin|chunin|jonin|sheet|move|guy|girl|main|alt|oc|first|second|third|next|last"
    r"|other|one|idea|jutsu|technique)(?: up)?(?: is|'s|,|:))|jutsu:) \"?$"
)
_ASSERTS = re.compile(
    r"\"?(?:$|[.,:!]| [(\[|-]| (?:is|here|has|comes|sits|stands|would be|will be) ?\b(?!too\b)| costs\b)"
)
_JUTSU_SIGNS = (
    RANK,
    COST.pattern,
    rf"(?i)\b(?:{KIND}|offensive|defensive|supplement\w+)",
    rf"(?i)\b{DICE}\b|\b(?:stun|block|dodge|clone|buff|heal)|[+-][0-9]",
)
_DESCRIPTION = re.compile(
    rf"\"?(?: technique| jutsu)?(?:[,:] | - | is |[a-z ]{{0,20}}[.?!] It (?:would be|will be) "
    rf"| ?[(\[]|\. )(?:(?i:who|which|it|this|s?he|at)(?: is|'s)? )?(?:[Aa]n? )?(?:[\w-]+,? ){{0,5}}"
    rf"(?:{RANK}|{LEVEL}|[0-9]+ ?(?i:{CP}))"
)
_FIRST_FIGURE = re.compile(rf"(?i){LEVEL}|[0-9] ?{HP}|\b{HP}\W{{1,3}}[0-9]")
_A_PLACE = re.compile(r"(?i)\b(?:of|from|in|the|under|by|than|like|against) $")
_LONGEST_ANNOUNCEMENT = 300
_FIRST_FACT = re.compile(rf"{LEVEL}|{RANK}|(?i:[0-9] ?(?:{HP}|{CP}))")
_COMMON = (
    r"(?:an?|the|and|but|or|so|if|as|at|to|in|on|of|for|with|from|by|is|are|was|be|has|have|had|do|does|i"
    r"|im|me|my"
    r"|mines?|you|your|s?hes?|his|hers?|its?|we|our|they|their|this|that|these|heres?|there|who|which|what"
    r"|ok|okay"
    r"|hi|hey|hello|yo|ty|thanks|thx|pls|please|sorry|lol|also|too|just|now|new|one|two|another|next|last"
    r"|first|second|want|need|like|got|get|called|named|name|idea|request|jutsu|character|char|sheet|alt|main"
    r"|guy|yes|no|not|all|both|oh|well|sure|right|alright|anyway|honestly|edit|update|approved|currently"
    r"|playing|again|genin|chunin"
    r"|jonin|only|still|about|good|fine|nice|level|lvl|rank|\w+'(?:m|d|ll|ve|re|t))(?:'s)?(?![\w-])"
)
_UNCOMMON = rf"(?!{_COMMON})[^\W\d_][^\W\d_'-]*+(?:['-][^\W\d_]+)?"
_PHRASE = re.compile(
    rf"(?i)(?<![\w'-])({_UNCOMMON}(?: (?:of (?:the )?|no )?{_UNCOMMON}){{0,3}})"
    r"(?=\"?(?:[.,:!]|$| [-/|(]| (?:is|has|here|lvl|level|lv)\b| lv[0-9]))"
)


def introduced(words: Words) -> tuple[Kind, Words] | None:
    """The kind of entry and its name. Talk about an entry gives fewer of its facts than its own post does."""
    text = words.text
    if (figure := _FIRST_FIGURE.search(text)) and weight_as("characters", text) >= CLEAR:
        if re.search(rf"\?|{RANK}|\b(?:was|had) $", text[: figure.start()][-80:]):
            return None
        if PET.search(text, 0, figure.start()) and not _FIRST_FIGURE.search(text, figure.end() + 40):
            return None
        name = _best_name(words, figure.start(), "characters")
        return ("characters", name) if name else None
    if sum(bool(re.search(sign, text)) for sign in _JUTSU_SIGNS) >= 3 and not re.search(LEVEL, text[:40]):
        effect = re.search(_JUTSU_SIGNS[-1].replace("(?i)", ""), text)
        name = _best_name(words, len(text), "jutsu", effect.start() if effect else len(text))
        return ("jutsu", name) if name else None
    return None


def announced(words: Words) -> Words | None:
    """A name that a line gives ahead of the facts: "Here is my new genin, Aoi Kaze!"."""
    if len(words.text) > _LONGEST_ANNOUNCEMENT:
        return None
    plain = (
        words.group(one, 1)
        for one in _PHRASE.finditer(words.text)
        if one[1].islower() and is_uncommon(one[1])
    )
    names = [*_names(words, len(words.text)), *plain]
    return next((one for one in names if _CUE.search(words.text[: one.start - words.start][-30:])), None)


def restates(paragraph: str, post: str) -> bool:
    """Whether it gives again the main facts of the post above, and so is about something else."""
    if kind_of(post) == "jutsu":
        return all(re.search(RANK, text) and COST.search(text) for text in (paragraph, post))
    is_whole = weight_as("characters", paragraph) >= CLEAR and bool(re.search(LEVEL, paragraph))
    return is_whole and repeats(paragraph, post) and not re.search(rf"\b{PETS}\b", paragraph)


def is_whole_sheet(text: str) -> bool:
    has_pools = all(re.search(rf"(?i)[0-9] ?{pool}|{pool}\W{{1,3}}[0-9]", text) for pool in (HP, CP))
    return weight_as("characters", text) >= (CLEAR if has_pools else WHOLE)


def is_uncommon(phrase: str) -> bool:
    """It has no everyday word, and is more than the game's own terms."""
    is_free = any(token.kind == "word" for token in tokens_of(Words(phrase)))
    return bool(_PHRASE.fullmatch(phrase)) and is_free and is_name(phrase)


def opens_a_sentence(title: str) -> bool:
    return bool(re.match(_OPENER, title) or _LONE_WORD.fullmatch(title))


def _best_name(words: Words, end: int, kind: Kind, uncued_end: int | None = None) -> Words | None:
    names = list(_names(words, end))
    names = _less_nicknames(names, words) if kind == "characters" else names
    cued = (one for one in names if _CUE.search(words.text[: one.start - words.start][-30:]))
    early = [one for one in names if one.start - words.start <= (uncued_end or end)]
    subjects = [one for one in early if _is_subject(words, one, kind)]
    whole = [one for one in names if _is_full(words, one) and (one in subjects or _is_described(words, one))]
    best = min([*cued, *whole] or subjects, key=lambda one: one.start, default=None)
    return best or _any_name(words, early)


def _less_nicknames(names: list[Words], words: Words) -> list[Words]:
    nicknames = {one[1] or one[2] for one in NICKNAME.finditer(words.text)}
    others = [one for one in names if one.text not in nicknames]
    return others if any(" " in one.text for one in others) else names


def _is_full(words: Words, name: Words) -> bool:
    """One word will do with a level in brackets after it."""
    return " " in name.text or bool(re.match(rf" \({LEVEL}", words.text[name.end - words.start :]))


def _any_name(words: Words, names: list[Words]) -> Words | None:
    """With all of an entry's main facts there, a name needs no introduction."""
    if not (is_whole_sheet(words.text) or (re.search(RANK, words.text) and COST.search(words.text))):
        return None
    return next((one for one in names if " " in one.text and _is_set_apart(words, one)), None) or _plain_name(
        words
    )


def _is_set_apart(words: Words, name: Words) -> bool:
    before, after = words.text[: name.start - words.start], words.text[name.end - words.start :]
    is_standing = re.match(r"(?i)genin|chu+nin|jou?nin", name.text)
    return bool(re.match(r'"?(?:[,.:?!]| [(-]| (?:is|has|who|and)\b)', after)) and not (
        is_standing or _A_PLACE.search(before[-10:])
    )


def _plain_name(words: Words) -> Words | None:
    """With no capitals to go by: a few uncommon words, set apart ahead of the first fact or announced."""
    fact = _FIRST_FACT.search(words.text)
    found: list[tuple[bool, bool, int, Words]] = []
    for phrase in _PHRASE.finditer(words.text):
        name, before = words.group(phrase, 1), words.text[: phrase.start()][-30:]
        is_cued = bool(_CUE.search(before))
        is_apart = re.search(r"(?:^|[.,:!/-] )\"?$", before) and fact and phrase.end() <= fact.start()
        if (is_cued or is_apart) and is_uncommon(name.text):
            found.append((is_cued, " " in name.text, -name.start, name))
    return max(found, key=lambda one: one[:3])[3] if found else None


def _names(words: Words, end: int) -> Iterator[Words]:
    for found in _NAME.finditer(words.text, 0, end):
        name = re.sub(r" and I\b.*", "", found[0]).rstrip('"')
        # "Her rival Ren" belongs to a biography, unless a whole sheet follows.
        is_kin = re.search(r"(?i)\b(?:his|her|their) \w+,? $", words.text[: found.start()][-30:])
        if is_kin and not is_whole_sheet(words.text[found.start() :]):
            continue
        if len(name) > 1 and is_name(name) and not _LONE_WORD.fullmatch(name) and not name.endswith("'s"):
            yield Words(name, words.start + found.start())


def _is_described(words: Words, name: Words) -> bool:
    """Wherever it stands, what it is comes straight after it."""
    before, after = words.text[: name.start - words.start], words.text[name.end - words.start :]
    is_a_place = _A_PLACE.search(before[-10:]) and not re.match(" (?:technique|jutsu)", after)
    return bool(_DESCRIPTION.match(after) and not is_a_place)


def _is_subject(words: Words, name: Words, kind: Kind) -> bool:
    """It opens a sentence that goes on to say what it is."""
    before, after = words.text[: name.start - words.start], words.text[name.end - words.start :]
    opens = re.search(rf"(?:^|[.!?:] |(?:^|[.!?] )(?:{_OPENER},? ){{1,3}})\"?$", before[-40:])
    is_plain = " " in name.text or after.startswith((" is ", " (", ", a"))
    return bool(opens and is_plain and (_ASSERTS.match(after) or (kind == "characters" and " " in name.text)))
