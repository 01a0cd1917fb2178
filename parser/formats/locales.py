"""The dates of DiscordChatExporter, which writes them in its user's locale, whichever that is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from parser.formats.clock import DAY, Stamp, read_stamp

_NOON = DAY // 2
_LONGEST = 60
# A colon is sure. Without one, the last two numbers are the time: `3.6.2025 20.01`, `2025-06-03 20 h 01`.
_TIMES = (
    re.compile(r"(?<![\d:])(\d\d?):(\d\d)(?::(\d\d))?(?![\d:])"),
    re.compile(r"(?<![\d./-])(\d\d?)(?:\.| ?h ?)(\d\d)(?:\.(\d\d))?(?=\D*$)"),
)
_NUMBER = re.compile(r"\d+")
_WORD = re.compile(r"[^\d\s.,:/'’()\u061c-]+")
# CLDR's periods of the day that reach past noon. Taiwan's clocks use them in place of PM.
_LATE = ("pm", "noon", "afternoon", "evening")
_EARLY = ("am", "midnight", "morning", "night1")
# No locale needs more words for its months and periods, so a log that has more is not asked about them.
_MOST_WORDINGS = 60


class _Printed(NamedTuple):
    hour: int
    rest_of_time: int
    step: int
    date: tuple[str, ...]
    # Its words, with a space on either side of each.
    words: str


class _Meaning(NamedTuple):
    month: int | None = None
    late: bool | None = None
    # How much of the wording these account for.
    share: float = 0


def looks_dated(text: str) -> bool:
    """Whether the text has the numbers of a date and a time, whatever its words."""
    return _split(text) is not None


def read_dates(texts: Sequence[str]) -> list[Stamp | None]:
    """The moments in one export. Locale data is loaded only if their words need it."""
    stamps = {text: read_stamp(text) for text in dict.fromkeys(texts)}
    if not all(stamps.values()):
        dates = {text: printed for text in stamps if (printed := _split(text))}
        meanings = _meanings(list(dates.values())) if not all(map(stamps.get, dates)) else {}
        for text, printed in dates.items():
            meaning = meanings.get(printed.words, _Meaning())
            # A word of one language may have passed for another's.
            if not stamps[text] or meaning.share == 1:
                stamps[text] = _stamp(printed, meaning)
    return [stamps[text] for text in texts]


def _split(text: str) -> _Printed | None:
    time = len(text) <= _LONGEST and (_TIMES[0].search(text) or _TIMES[1].search(text))
    if not time or int(time[1]) > 24 or int(time[2]) > 59:
        return None
    rest = f"{text[: time.start()]} {text[time.end() :]}"
    date, words = tuple(_NUMBER.findall(rest)), _words(rest)
    if not (len(date) == 3 or (len(date) == 2 and words.strip())) or max(map(len, date)) > 4:
        return None
    return _Printed(int(time[1]), int(time[2]) * 60 + int(time[3] or 0), 1 if time[3] else 60, date, words)


def _words(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.casefold()))} "


def _stamp(printed: _Printed, meaning: _Meaning) -> Stamp | None:
    hour = printed.hour if meaning.late is None else printed.hour % 12 + 12 * meaning.late
    numbers = [str(int(number)) for number in printed.date]
    if len(numbers) == 2 and meaning.month:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        numbers = [year if len(year) == 4 else str(2000 + int(year)), str(meaning.month), day]
    date = read_stamp("/".join(numbers)) if len(numbers) == 3 else None
    # A date in another calendar may be impossible in this one, and its time is still good.
    return (date or Stamp(None))._replace(seconds=hour * 3600 + printed.rest_of_time, step=printed.step)


def _meanings(dates: list[_Printed]) -> dict[str, _Meaning]:
    """What the dates' words mean in the locale that explains most of them."""
    named_months = {date.words for date in dates if len(date.date) == 2}
    half_days = all(1 <= date.hour <= 12 for date in dates)
    wordings = Counter(d.words for d in dates if d.words.strip() and (half_days or d.words in named_months))
    return _best_meanings(frozenset(wordings.most_common(_MOST_WORDINGS)), frozenset(named_months), half_days)


@lru_cache(maxsize=64)
def _best_meanings(
    counted: frozenset[tuple[str, int]], named_months: Set[str], half_days: bool
) -> dict[str, _Meaning]:
    wordings = Counter(dict(counted))
    best: dict[str, _Meaning] = {}
    most = 0.0
    for months, periods in _vocabularies() if wordings else ():
        found = {
            words: _meaning(words, months if words in named_months else {}, periods if half_days else {})
            for words in wordings
        }
        score = sum(wordings[words] * meaning.share for words, meaning in found.items())
        if score > most:
            best, most = found, score
        if most >= 0.9 * wordings.total():
            break
    return best


def _meaning(words: str, months: dict[str, int], periods: dict[str, bool]) -> _Meaning:
    month = max(filter(words.__contains__, months), key=len, default="")
    rest = words.replace(month, " ", 1) if month else words
    period = max(filter(rest.__contains__, periods), key=len, default="")
    share = len(f"{month}{period}".split()) / len(words.split())
    return _Meaning(months.get(month), periods.get(period), share)


def _vocabularies() -> Iterator[tuple[dict[str, int], dict[str, bool]]]:
    """Each official language's months and periods of the day, the most widespread first."""
    from babel import Locale, localedata
    from babel.core import get_global

    countries: Counter[str] = Counter()
    for languages in get_global("territory_languages").values():
        for language, facts in languages.items():
            if facts["official_status"]:
                countries[language] += facts["population_percent"]
    for language, _ in countries.most_common():
        if not localedata.exists(language):
            continue
        locale = Locale.parse(language)
        months = {
            _words(name): number
            for context in locale.months.values()
            for width in ("abbreviated", "wide")
            for number, name in context[width].items()
        }
        # Windows cuts most months to three letters, where CLDR may keep four.
        months = {f"{name[:4]} ": number for name, number in months.items()} | months
        periods = {" am ": False, " pm ": True} | {
            _words(name): period.startswith(_LATE)
            for width in locale.day_periods["format"].values()
            for period, name in sorted(width.items(), key=lambda item: item[0] in ("am", "pm"))
            if period.startswith(_LATE + _EARLY)
        }
        months.pop("  ", None)
        periods.pop("  ", None)
        yield months, periods


def with_afternoons(texts: Sequence[str], stamps: Sequence[Stamp | None]) -> list[Stamp | None]:
    """The old default format has a 12-hour clock, and many locales leave its AM or PM blank."""
    if not all(text.endswith(" ") for text in texts):
        return list(stamps)
    mended: list[Stamp | None] = []
    last = None
    for stamp in stamps:
        if stamp and stamp.seconds is not None and stamp.seconds < _NOON + 3600:
            seconds = stamp.seconds % _NOON
            later = last and last.day_first == stamp.day_first and seconds < (last.seconds or 0)
            last = stamp = stamp._replace(seconds=seconds + _NOON * bool(later))
        mended.append(stamp)
    return mended
