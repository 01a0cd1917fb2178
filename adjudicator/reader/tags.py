"""Which names a message puts forward as its action: by how they are set off, or by the player's habit."""

from collections import Counter

from adjudicator.reader.line import Line
from parser.language.clauses import Zone
from parser.language.lexicon import Fit
from parser.language.tags import Named
from parser.language.utterance import Utterance
from parser.language.vocabulary import GAME_WORDS

_WEAK_LEADS = frozenset(
    ("(", "((", "[[", "//", "-#", "-", ",", ")", ".", "!", "?", "*", "\n", "**", '"', ";")
)


def firm_tags(said: Utterance) -> tuple[Named, ...]:
    tags = [named for named in said.named if _is_firm(named, said) and not _is_label(named)]
    if len(tags) > 1 and any(named.names for named in tags):
        # Beside a listed jutsu, only a capital makes more words a second one.
        tags = [named for named in tags if named.names or (named.evident and named.text[0].isupper())]
    return tuple(tags)


def _is_label(named: Named) -> bool:
    """ "Health" in a footer is no jutsu."""
    return not named.names and named.text.lower() in GAME_WORDS


def _is_firm(named: Named, said: Utterance) -> bool:
    clause = named.clause
    # In "Gale Palm counter?" only the counter is asked about.
    asked = clause.question and not (
        said.narration and named.fit is Fit.EXACT and set(clause.cues) == {"counter"}
    )
    if asked or clause.musing or named.theirs:
        return False
    if not named.tagged:
        closes = (
            clause.zone is Zone.NARRATION and not said.runs_on and said.narration_after(named.span[1]) <= 2
        )
        return (
            named.fit is Fit.EXACT
            and closes
            and not any(other.tagged and other.names for other in said.named)
        )
    if (
        clause.lead in ('"', ".", "!", ",")
        and not named.free
        and said.narration_after(named.span[1])
        and any(
            other.tagged and other.span > named.span and not said.narration_after(other.span[1])
            for other in said.named
        )
    ):
        # Spoken of in an emote that has a tag of its own.
        return False
    if named.fit is Fit.EXACT or named.evident:
        return True
    set_off = clause.lead not in _WEAK_LEADS
    if named.names:
        wordy = " " in named.text
        return set_off or (
            said.narration > 0 and (wordy or clause.zone is not Zone.CHAT or clause.lead == "-")
        )
    return (set_off and clause.lead != ">" and said.narration > 0) or (named.free and said.narration > 0)


def learn_habits(lines: list[Line]) -> None:
    """Words set off after an emote are a tag, if this player rolls after setting words off in that way."""
    faint = [
        (line, found) for line in lines if line.said.named and line.emoted and (found := _faint_tags(line))
    ]
    rolled: Counter[tuple[str, str]] = Counter()
    names: set[tuple[str, str]] = set()
    for line, found in faint:
        following = next(
            (
                later
                for later in lines[line.index + 1 : line.index + 8]
                if later.who == line.who and (later.roll or later.emoted)
            ),
            None,
        )
        if following and following.is_d20:
            rolled[line.who, _habit(line, found[0])] += 1
            names.add((line.who, found[-1].text.lower()))
    for line, found in faint:
        habit = _habit(line, found[0])
        count = rolled[line.who, habit]
        marked = habit not in ("*", ".", '"', "")
        kept = [
            named
            for named in found
            if (count and (marked or " " in named.text)) or (line.who, named.text.lower()) in names
        ]
        kept = [
            named for named in kept if named.names or named.text[0].isupper() or _opens_stretch(line, named)
        ]
        kept = [
            named
            for named in kept
            if named.tagged or (named.clause.zone is Zone.NARRATION and named.text[0].isupper())
        ]
        if kept and (marked or count > 1) and not any(named.names for named in line.tags):
            closing = line.said.clauses[-3:] if count > 1 else []
            line.habitual = tuple(named for named in kept if not named.names and named.clause in closing)
            line.declares = True
            line.tags = tuple(sorted((*line.tags, *kept), key=lambda named: named.span))


def _faint_tags(line: Line) -> list[Named]:
    said = line.said
    return [
        named
        for named in said.named
        if named not in line.tags
        and not (named.theirs or _is_label(named))
        and not named.clause.question
        and not named.clause.musing
        and (
            named.names
            or named.clause.zone is not Zone.ASIDE
            or (" " in named.text and not named.clause.cues)
        )
        if (named.tagged or not named.names) and not said.narration_after(named.span[1])
        if named.tagged or named.clause.zone is Zone.NARRATION
    ]


def _opens_stretch(line: Line, named: Named) -> bool:
    """Whether no other sentence comes between the opening mark and this name."""
    clause = named.clause
    return clause.lead == "-" or all(
        one.sentence >= clause.sentence for one in line.said.clauses if one.stretch == clause.stretch
    )


def _habit(line: Line, named: Named) -> str:
    """The mark that opens the stretch of text in which a name stands."""
    if named.clause.lead == "-":
        return "-"
    if named.clause.zone is Zone.NARRATION and not named.tagged:
        return ""
    opening = next(clause for clause in line.said.clauses if clause.stretch == named.clause.stretch)
    direct = opening.lead == "-" or opening is named.clause or named.clause.zone is not Zone.CHAT
    return opening.lead if direct else "."
