"""Groups a message's numbers into sums: "27 + 6 = 33", "+4 so 30", "31 with my 5", or a lone "39"."""

from msgspec import Struct

from parser.language.clauses import Clause
from parser.language.figures import Figure
from parser.language.vocabulary import STATS
from parser.messages import Term

# Units that state a fact by themselves, and are no part of a roll.
STATUS_UNITS = frozenset(("hp", "cp", "rounds", "round", "dc", "level", "dr"))
# An unsigned number with a label is a bonus only while it is this small.
_LARGEST_BARE_TERM = 12


class Sum(Struct, eq=False):
    clause: Clause
    span: tuple[int, int]
    # The first term may be the roll itself, so it keeps whether it had a sign.
    terms: list[Term] = []
    starts_bare: bool = False
    result: int | None = None
    # The result came first: "33 with +4".
    result_first: bool = False
    # The player says that the bonus was cut to a cap, and to what.
    capped: bool = False
    cap: int | None = None
    factor: float | None = None
    # What was multiplied, where it was stated.
    multiplied: int | None = None
    unit: str = ""
    label: str = ""
    about: str = ""
    versus: bool = False
    out_of: int | None = None
    remaining: bool = False
    # Words like "with", "total" or "=" say that this is the outcome of adding.
    totalled: bool = False

    @property
    def added(self) -> int:
        return sum(term.value for term in self.terms)

    @property
    def value(self) -> int:
        return self.added if self.result is None else self.result


def read_sums(figures: list[Figure]) -> list[Sum]:
    figures = [figure for at, figure in enumerate(figures) if not _is_remark(figure, figures, at)]
    sums: list[Sum] = []
    current: Sum | None = None
    for at, figure in enumerate(figures):
        following = figures[at + 1] if at + 1 < len(figures) else None
        if current is None or not _extend(current, figure, following):
            current = _begin(figure, following)
            sums.append(current)
        current.span = (current.span[0], figure.clause.spans[figure.at][1])
        if "cap" in figure.clause.cues:
            current.capped = True
    for found in sums:
        terms = found.terms
        if len(terms) > 2 and not terms[-1].label and _is_subtotal(found, figures):
            terms.pop()
            found.starts_bare = False
    if any(found.unit == "rounds" for found in sums):
        # Beside a duration, what a stat is rolled "against" is a DC.
        for found in sums:
            if found.versus and not found.unit and not STATS.keys().isdisjoint(found.clause.words):
                found.unit, found.versus = "dc", False
    return _join_by_arithmetic(sums) if len(sums) > 2 else sums


def _is_subtotal(found: Sum, figures: list[Figure]) -> bool:
    """Whether its last term stands after a comma and is what the others come to."""
    last = next(one for one in figures if one.clause.spans[one.at][1] == found.span[1])
    return (
        found.result is None and last.clause is not found.clause and found.added == 2 * found.terms[-1].value
    )


def _join_by_arithmetic(sums: list[Sum]) -> list[Sum]:
    """ "3 and 2 from my ability so 5" has no plus in it, but it adds up."""
    for start in range(min(len(sums) - 2, 8)):
        for end in range(start + 2, min(start + 7, len(sums))):
            *parts, total = run = sums[start : end + 1]
            plain = all(
                one.unit not in STATUS_UNITS and not (one.versus or one.factor or one.cap or one.out_of)
                for one in run
            )
            if any("tick" in one.clause.cues for one in run):
                continue
            close = all(total.clause.sentence - one.clause.sentence <= 1 for one in parts)
            if (
                plain
                and close
                and not total.terms
                and all(one.value > 0 for one in parts)
                and sum(one.value for one in parts) == total.value
            ):
                total.terms = [Term(one.value, one.label) for one in parts]
                total.starts_bare, total.totalled = True, True
                total.span = (parts[0].span[0], total.span[1])
                return [*sums[:start], *sums[end:]]
    return sums


def _is_remark(figure: Figure, figures: list[Figure], at: int) -> bool:
    """A natural die, a crit range, or a breakdown in brackets adds nothing to the sum."""
    clause = figure.clause
    if figure.link == "natural" or (
        figure.at
        and clause.words[figure.at - 1] in ("a", "an")
        and "crit" in clause.cues
        and figure.value >= 17
    ):
        return True
    if "crit" in clause.cues and 17 <= abs(figure.value) <= 20 and not figure.unit and figure.link != "=":
        return not any(other.link == "times" and other.clause is clause for other in figures[at + 1 : at + 3])
    if clause.nested and clause.lead in "(," and figure.unit not in STATUS_UNITS:
        outer = next((other for other in figures[max(at - 6, 0) : at][::-1] if not other.clause.nested), None)
        if outer is not None and outer.clause.sentence == clause.sentence:
            return figure.link != "cap" or "from" in clause.words
    return False


def _leads(figure: Figure, following: Figure | None) -> bool:
    """Whether more is added to this figure straight after it."""
    return (
        following is not None
        and following.signed
        and following.clause is figure.clause
        and following.link != "with"
        and following.unit not in STATUS_UNITS
    )


def _is_bare_term(figure: Figure | None) -> bool:
    return (
        figure is not None
        and bool(figure.label)
        and figure.value <= _LARGEST_BARE_TERM
        and figure.unit not in STATUS_UNITS
        and figure.unit != "damage"
        and figure.link in ("", "=")
    )


def _begin(figure: Figure, following: Figure | None) -> Sum:
    clause = figure.clause
    found = Sum(clause, clause.spans[figure.at - figure.signed], unit=figure.unit, about=figure.about)
    found.versus = figure.link == "versus"
    if figure.link == "times":
        found.factor = figure.factor
    elif figure.link in ("cap", "limit") and figure.unit not in STATUS_UNITS:
        found.capped, found.cap = True, abs(figure.value)
    elif figure.signed or _leads(figure, following) or (_is_bare_term(figure) and _is_bare_term(following)):
        found.terms.append(Term(figure.value, figure.label))
        found.starts_bare = not figure.signed
    else:
        _conclude(found, figure)
    return found


def _conclude(current: Sum, figure: Figure) -> None:
    current.result = figure.value
    current.unit = figure.unit or current.unit
    current.label = figure.label
    current.about = figure.about or current.about
    current.out_of = figure.out_of
    current.remaining = figure.remaining
    after = figure.clause.words[figure.at + 1 : figure.at + 3]
    current.totalled = figure.link == "=" or any(
        word in ("with", "w", "w/", "total", "vs", "v") for word in after
    )


def _extend(current: Sum, figure: Figure, following: Figure | None) -> bool:
    """Adds the figure to the sum if it belongs there."""
    same_clause = figure.clause is current.clause
    if figure.link == "becomes" and same_clause and current.result is not None:
        current.multiplied = current.result
        _conclude(current, figure)
        return True
    if current.factor and current.result is None and figure.link == "=" and same_clause:
        _conclude(current, figure)
        return True
    if figure.unit in STATUS_UNITS or current.unit in STATUS_UNITS or figure.out_of or figure.remaining:
        return same_clause and _extend_status(current, figure)
    if (
        "tick" in figure.clause.cues
        and "tick" not in current.clause.cues
        and (current.terms or current.result)
    ):
        return False
    if figure.clause.question != current.clause.question or figure.clause.musing != current.clause.musing:
        return False
    if figure.link == "versus":
        return False
    if figure.link == "times":
        current.factor = figure.factor
        current.multiplied = current.result if current.result is not None else None
        current.result = None
        return True
    if (
        figure.link == "limit"
        and current.result is not None
        and (current.terms or current.result <= figure.value)
    ):
        # "…= 18, and my cap is 11" only mentions the cap.
        current.capped = True
        return True
    if figure.link in ("cap", "limit"):
        current.capped, current.cap = True, abs(figure.value)
        subtotal = not current.terms or current.result == current.added
        if subtotal and current.result is not None and 0 < current.result - current.cap <= _LARGEST_BARE_TERM:
            # "…is 11, capped at 10": the 11 was only what they have.
            current.terms, current.starts_bare, current.result = [Term(current.result)], False, None
        return True
    adds_up = following and not following.signed and following.value - figure.value == current.result
    if current.result is not None and not current.terms and figure.signed and adds_up:
        # A comma may stand between a number and what is added to it.
        current.terms = [Term(current.result), Term(figure.value, figure.label)]
        current.result, current.starts_bare = None, True
        return True
    if current.result is not None:
        follows_on = figure.link == "with" or (current.result_first and figure.signed and same_clause)
        if follows_on and (current.result_first or not current.terms):
            current.terms.append(Term(figure.value, figure.label))
            current.result_first = True
            return True
        return False
    subtotal = figure.link == "=" or "total" in figure.clause.words[figure.at + 1 : figure.at + 2]
    if figure.signed and subtotal and len(current.terms) > 1 and figure.value == current.added:
        # "6 +3 = +9" sums up a bonus, and adds nothing more.
        current.starts_bare = False
        return True
    if figure.unit and current.unit and figure.unit != current.unit and figure.signed:
        return False
    if figure.signed or (
        figure.link != "=" and _is_bare_term(figure) and _continues(current, figure, following)
    ):
        current.terms.append(Term(figure.value, figure.label))
        current.unit = current.unit or figure.unit
        return True
    if _leads(figure, following) and figure.link != "=":
        return False
    _conclude(current, figure)
    current.totalled = True
    return True


def _continues(current: Sum, figure: Figure, following: Figure | None) -> bool:
    """Whether an unsigned, labelled number is one more bonus rather than the result."""
    if figure.clause.sentence != current.clause.sentence:
        return False
    if len(current.terms) == 1 and current.starts_bare:
        return True
    return figure.value != current.added and (following is not None or figure.value < current.added)


def _extend_status(current: Sum, figure: Figure) -> bool:
    """ "62 - 9 = 53 hp" and "hp 62 -> 53" end in the value that counts."""
    if figure.unit and current.unit and figure.unit != current.unit:
        return False
    if figure.signed and current.result is None and not figure.unit:
        current.terms.append(Term(figure.value))
        return True
    arrow = figure.at > 0 and figure.clause.words[figure.at - 1] == "="
    if arrow or (figure.link == "versus" and current.unit in ("hp", "cp") and not figure.unit):
        _conclude(current, figure)
        return True
    return False
