"""Which names a message puts forward as its action: by how they are set off, or by the player's habit."""

from collections import Counter

from adjudicator.reader.lines.line import Line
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
    """ "Health" in a footer is no jutsu, however like one's name it is."""
    return named.fit is not Fit.EXACT and named.text.lower() in GAME_WORDS


def _is_firm(named: Named, said: Utterance) -> bool:
    clause = named.clause
    # In "Gale Palm counter?" only the counter is asked about.
    countering = said.narration and named.fit is Fit.EXACT and set(clause.cues) == {"counter"}
    if (clause.question and not countering) or clause.musing or named.theirs:
        return False
    if named.tagged:
        return named.fit is Fit.EXACT or named.evident or _is_set_off(named, said)
    closes = clause.zone == "narration" and not said.runs_on and said.narration_after(named.span[1]) <= 2
    return closes and named.fit is Fit.EXACT


def _is_set_off(named: Named, said: Utterance) -> bool:
    marked, emoted = named.clause.lead not in _WEAK_LEADS, said.narration > 0
    if named.names:
        return marked or (emoted and (" " in named.text or named.clause.zone != "chat"))
    return emoted and (named.free or marked)


def learn_habits(lines: list[Line]) -> None:
    """Words set off after an emote are a tag, if this player rolls after setting words off in that way."""
    emotes = (line for line in lines if line.emoted and line.said.named)
    faint = {
        line: found for line in emotes if (found := [one for one in line.said.named if _is_faint(line, one)])
    }
    rolled = [line for line in faint if _is_rolled_for(line, lines)]
    habits = Counter((line.who, _habit(line, faint[line][0])) for line in rolled)
    for line, found in faint.items():
        _adopt(line, found, habits[line.who, _habit(line, found[0])])


def _is_rolled_for(emote: Line, lines: list[Line]) -> bool:
    for later in lines[emote.index + 1 : emote.index + 8]:
        if later.who == emote.who and (later.roll or later.emoted):
            return later.is_d20
    return False


def _adopt(line: Line, found: list[Named], count: int) -> None:
    """Its player rolled `count` times after words that were set off in this way."""
    marked = _habit(line, found[0]) not in ("*", ".", '"')
    titled = " " in found[-1].text and (found[-1].text.istitle() or found[-1].text.isupper())
    if not (marked or count > 1 or (titled and not line.tags)) or any(named.names for named in line.tags):
        return
    if kept := [one for one in found if count and (marked or " " in one.text)]:
        if count > 1:
            line.habitual = tuple(named for named in kept if named.clause in line.said.clauses[-3:])
        line.declares = True
        line.tags = tuple(sorted((*line.tags, *kept), key=lambda named: named.span))


def _is_faint(line: Line, named: Named) -> bool:
    clause = named.clause
    if named in line.tags or named.theirs or _is_label(named) or clause.question or clause.musing:
        return False
    if clause.zone == "aside" and not named.names and (" " not in named.text or clause.cues):
        return False
    return not line.said.narration_after(named.span[1])


def _habit(line: Line, named: Named) -> str:
    """The mark that opens the stretch of text in which a name stands."""
    if named.clause.lead == "-":
        return "-"
    return next(clause.lead for clause in line.said.clauses if clause.stretch == named.clause.stretch)
