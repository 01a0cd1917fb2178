"""Groups a message's numbers into sums: "27 + 6 = 33", "+4 so 30", "31 with my 5", or a lone "39"."""

from itertools import zip_longest
from operator import attrgetter

from msgspec import Struct

from parser.language.clauses import Clause
from parser.language.figures import Figure
from parser.messages import Term

# Units that state a fact by themselves, and are no part of a roll.
STATUS_UNITS = frozenset(("hp", "cp", "rounds", "round", "dc", "level", "dr", "tick"))
# An unsigned number with a label is a bonus only while it is this small.
_LARGEST_BARE_TERM = 12
_VALUE = attrgetter("value")
_AFTER_A_TOTAL = frozenset(("with", "w", "w/", "total", "vs", "v"))


class Sum(Struct, eq=False):
    clause: Clause
    span: tuple[int, int]
    # The first term may be the roll itself, so it keeps whether it had a sign.
    terms: list[Term] = []
    starts_bare: bool = False
    result: int | None = None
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
    # Some term had no sign, so it is only a guess that it was added.
    loose: bool = False

    @property
    def is_worked_out(self) -> bool:
        """Whether it is written as arithmetic, from its first number to its result."""
        plain = not (self.loose or self.capped or self.factor)
        return plain and self.starts_bare and len(self.terms) > 1 and self.result is not None

    @property
    def added(self) -> int:
        return sum(map(_VALUE, self.terms))

    @property
    def value(self) -> int:
        return self.added if self.result is None else self.result


def read_sums(figures: list[Figure]) -> list[Sum]:
    figures = [figure for at, figure in enumerate(figures) if not _is_remark(figures, at)]
    sums: list[Sum] = []
    current: Sum | None = None
    for figure, following in zip_longest(figures, figures[1:]):
        if current is None or not _extend(current, figure, following):
            current = _begin(figure, following)
            sums.append(current)
        current.span = (current.span[0], figure.clause.spans[figure.at][1])
        if "cap" in figure.clause.cues:
            current.capped = True
    for found in sums:
        terms = found.terms
        if len(terms) > 2 and _is_subtotal(found, figures):
            terms.pop()
            found.starts_bare = False
        elif len(terms) > 2 and not terms[0].label and _is_heading(found):
            del terms[0]
    return _join_by_arithmetic(sums) if len(sums) > 2 else sums


def _is_subtotal(found: Sum, figures: list[Figure]) -> bool:
    """Whether its last term stands apart from the others and is what they come to."""
    last = next(one for one in figures if one.clause.spans[one.at][1] == found.span[1])
    *parts, total = (term.value for term in found.terms)
    apart = last.clause.sentence != found.clause.sentence if last.label else last.clause is not found.clause
    return found.result is None and apart and sum(parts) == total


def _is_heading(found: Sum) -> bool:
    """In "+7, 3 sword 4 sense" the first term is what the others come to."""
    total, *parts = (term.value for term in found.terms)
    return found.result is None and found.loose and not found.starts_bare and sum(parts) == total


def _join_by_arithmetic(sums: list[Sum]) -> list[Sum]:
    """ "3 and 2 from my ability so 5" has no plus in it, but it adds up."""
    for start in range(min(len(sums) - 2, 8)):
        for end in range(start + 2, min(start + 7, len(sums))):
            *parts, total = run = sums[start : end + 1]
            if not total.terms and sum(one.value for one in parts) == total.value and _may_add(run):
                total.terms = [Term(one.value, one.label) for one in parts]
                total.starts_bare, total.totalled = True, True
                total.span = (parts[0].span[0], total.span[1])
                return [*sums[:start], *sums[end:]]
    return sums


def _may_add(run: list[Sum]) -> bool:
    return all(
        one.value > 0
        and one.unit not in STATUS_UNITS
        and not (one.versus or one.factor or one.cap or one.out_of)
        and "tick" not in one.clause.cues
        and run[-1].clause.sentence - one.clause.sentence <= 1
        for one in run
    )


def _is_remark(figures: list[Figure], at: int) -> bool:
    """A natural die, a crit range, or a breakdown in brackets adds nothing to the sum."""
    figure = figures[at]
    clause = figure.clause
    if figure.link == "natural":
        return True
    if "crit" in clause.cues and 17 <= abs(figure.value) <= 20 and not figure.unit and figure.link != "=":
        return True
    return clause.nested and _is_breakdown(figure, figures[max(at - 6, 0) : at])


def _is_breakdown(figure: Figure, earlier: list[Figure]) -> bool:
    clause = figure.clause
    if clause.lead not in "(," or figure.unit in STATUS_UNITS:
        return False
    if figure.link == "cap" and "from" not in clause.words:
        return False
    outer = next((other for other in reversed(earlier) if not other.clause.nested), None)
    return outer is not None and outer.clause.sentence == clause.sentence


def _leads(figure: Figure, following: Figure | None) -> bool:
    """Whether more is added to this figure straight after it."""
    if following is None or following.clause is not figure.clause:
        return False
    return following.signed and following.link != "with" and following.unit not in STATUS_UNITS


def _is_bare_term(figure: Figure) -> bool:
    if figure.unit in STATUS_UNITS or figure.unit == "damage":
        return False
    return bool(figure.label) and figure.value <= _LARGEST_BARE_TERM and figure.link in ("", "=")


def _starts_a_sum(figure: Figure, following: Figure) -> bool:
    return _leads(figure, following) or (_is_bare_term(figure) and _is_bare_term(following))


def _begin(figure: Figure, following: Figure | None) -> Sum:
    clause = figure.clause
    found = Sum(clause, clause.spans[figure.at - figure.signed], unit=figure.unit, about=figure.about)
    found.versus = figure.link == "versus"
    if figure.link == "times":
        found.factor = figure.factor
    elif figure.link in ("cap", "limit") and figure.unit not in STATUS_UNITS:
        found.capped, found.cap = True, abs(figure.value)
    elif figure.signed or (following and _starts_a_sum(figure, following)):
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
    current.totalled = figure.link == "=" or not _AFTER_A_TOTAL.isdisjoint(after)


def _extend(current: Sum, figure: Figure, following: Figure | None) -> bool:
    """Adds the figure to the sum if it belongs there."""
    same_clause = figure.clause is current.clause
    if same_clause and _restate(current, figure):
        return True
    if figure.unit in STATUS_UNITS or current.unit in STATUS_UNITS or figure.out_of or figure.remaining:
        return same_clause and _extend_status(current, figure)
    if figure.link == "versus" or _changes_subject(current.clause, figure.clause):
        return False
    if figure.link == "times":
        current.factor, current.multiplied, current.result = figure.factor, current.result, None
        return True
    if figure.link in ("cap", "limit"):
        _cap(current, figure)
        return True
    if current.result is None:
        return _extend_terms(current, figure, following)
    return _extend_result(current, figure, following)


def _restate(current: Sum, figure: Figure) -> bool:
    """ "9 goes up to 14" and "x1.5 = 14" give a new result, whatever its unit."""
    if figure.link == "becomes" and current.result is not None:
        current.multiplied = current.result
    elif not (current.factor and current.result is None and figure.link == "="):
        return False
    _conclude(current, figure)
    return True


def _changes_subject(first: Clause, later: Clause) -> bool:
    ticks = "tick" in later.cues and "tick" not in first.cues
    return ticks or later.question != first.question or later.musing != first.musing


def _cap(current: Sum, figure: Figure) -> None:
    current.capped = True
    result = current.result
    if figure.link == "limit" and result is not None and (current.terms or result <= figure.value):
        # "…= 18, and my cap is 11" only mentions the cap.
        return
    current.cap = abs(figure.value)
    subtotal = not current.terms or result == current.added
    if subtotal and result is not None and 0 < result - current.cap <= _LARGEST_BARE_TERM:
        # "…is 11, capped at 10": the 11 was only what they have.
        current.terms, current.starts_bare, current.result = [Term(result)], False, None


def _extend_result(current: Sum, figure: Figure, following: Figure | None) -> bool:
    """A lone number may yet get terms: "27, +6 = 33", or "33 with +6"."""
    if current.terms:
        return False
    term = Term(figure.value, figure.label)
    if figure.signed and following and not following.signed and following.value == current.value + term.value:
        current.terms = [Term(current.value), term]
        current.result, current.starts_bare = None, True
    elif figure.link == "with":
        current.terms = [term]
    return bool(current.terms)


def _extend_terms(current: Sum, figure: Figure, following: Figure | None) -> bool:
    """While a sum has no result, a figure is one more term, the result, or the start of the next sum."""
    if figure.signed:
        if len(current.terms) > 1 and figure.value == current.added:
            # "6 +3 = +9" sums up a bonus, and adds nothing more.
            current.starts_bare = False
            return True
        if figure.unit and current.unit and figure.unit != current.unit:
            return False
    elif figure.link == "=" or not _continues(current, figure, following):
        if figure.link != "=" and _leads(figure, following):
            return False
        _conclude(current, figure)
        current.totalled = True
        return True
    current.terms.append(Term(figure.value, figure.label))
    current.loose |= not figure.signed
    current.unit = current.unit or figure.unit
    return True


def _continues(current: Sum, figure: Figure, following: Figure | None) -> bool:
    """Whether an unsigned, labelled number is one more bonus rather than the result."""
    if figure.about == "and" and following and following.value == current.added + figure.value:
        return True
    if not _is_bare_term(figure) or figure.clause.sentence != current.clause.sentence:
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
    if figure.at > 0 and figure.clause.words[figure.at - 1] == "=":
        _conclude(current, figure)
        return True
    return False
