"""Dates and times as chat programs print them, turned into seconds."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from parser.formats.drafts import Draft

DAY = 86_400
_EPOCH = date(1970, 1, 1).toordinal()
_LONGEST_STAMP = 100

_MONTH_NAMES = (
    "january jan januar janvier enero janeiro gennaio januari stycznia",
    "february feb februar février febrero fevereiro febbraio februari lutego",
    "march mar mrz märz mars marzo março maart marca",
    "april apr avril abril aprile kwietnia",
    "may mai mayo maio maggio mei maja",
    "june jun juni juin junio junho giugno czerwca",
    "july jul juli juillet julio julho luglio lipca",
    "august aug août agosto augustus sierpnia",
    "september sep sept septembre septiembre setembro settembre września",
    "october oct oktober octobre octubre outubro ottobre października",
    "november nov novembre noviembre novembro listopada",
    "december dec dezember décembre diciembre dezembro dicembre grudnia",
)
MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_TODAY = "today heute aujourd hoy hoje oggi vandaag dziś dzisiaj idag dag tänään dnes сегодня bugün 今日 오늘"
_YESTERDAY = (
    "yesterday gestern hier ayer ontem ieri gisteren wczoraj igår går eilen včera вчера dün 昨日 어제"
)
_DAYS_AGO = dict.fromkeys(_TODAY.split(), 0) | dict.fromkeys(_YESTERDAY.split(), 1)
_FILLER_WORDS = (
    "at um uhr à a las la às as alle om o kl klo v в i saat hui de del of last utc gmt z t h st nd rd th "
    "monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun "
    "montag dienstag mittwoch donnerstag freitag samstag sonntag "
    "lundi mardi mercredi jeudi vendredi samedi dimanche lunes martes miércoles jueves viernes sábado domingo"
)
_FILLERS = frozenset(_FILLER_WORDS.split())

_TIME = re.compile(
    r"(?<![\d:])(\d\d?)(?::|\.(?=\d\d(?![.\d]))|h)(\d\d)(?::(\d\d)(?:[.,]\d{1,9})?)?(?:\s?([ap])\.? ?m\.?)?"
)
_NUMERIC_DATE = re.compile(r"(?<![\d:])(\d{1,4})([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d?)(?![\d:])")
_ZONE = re.compile(r"\s?[+-]\d\d:?\d\d$")
_WORDS = re.compile(r"[^\W\d_]+|\d+")
_PUNCTUATION = re.compile(r"[\w\s,.'’/?-]*")


class Stamp(NamedTuple):
    """A printed moment. A date like 6/3/25 has two readings, so both days are kept."""

    seconds: float | None
    step: int = 60
    month_first: int | None = None
    day_first: int | None = None
    days_ago: int | None = None

    @property
    def names_day(self) -> bool:
        return (self.month_first, self.day_first, self.days_ago) != (None, None, None)


@lru_cache(maxsize=4096)
def read_stamp(text: str) -> Stamp | None:
    """The moment that `text` names, or None if any of it is not part of a date or a time."""
    if len(text) > _LONGEST_STAMP:
        return None
    text = text.strip().lower()
    days: tuple[int | None, int | None] = (None, None)
    if found := _NUMERIC_DATE.search(text):
        days = _numeric_days(found)
        if days == (None, None):
            return None
        text = f"{text[: found.start()]} {text[found.end() :]}"
    seconds, step = None, 60
    if found := _TIME.search(text):
        seconds, step = _seconds(found), 1 if found[3] else 60
        if seconds is None:
            return None
        # Discord may follow the short form with the same moment in full.
        after = _ZONE.sub("", text[found.end() :])
        if again := _TIME.search(after):
            if _seconds(again) != seconds:
                return None
            after = after[: again.start()] + after[again.end() :]
        text = f"{text[: found.start()]} {after}"
    if not _PUNCTUATION.fullmatch(text):
        return None
    return _with_words(Stamp(seconds, step, *days), _WORDS.findall(text))


def _seconds(time: re.Match[str]) -> int | None:
    hour, minute, second = int(time[1]), int(time[2]), int(time[3] or 0)
    if hour > 24 or minute > 59 or second > 60:
        return None
    if time[4]:
        hour = hour % 12 + (12 if time[4] == "p" else 0)
    return hour * 3600 + minute * 60 + second


def _day(year: int, month: int, day: int) -> int | None:
    try:
        return date(year + 2000 if year < 100 else year, month, day).toordinal() - _EPOCH
    except ValueError:
        return None


def _numeric_days(found: re.Match[str]) -> tuple[int | None, int | None]:
    first, second, third = int(found[1]), int(found[3]), int(found[4])
    if len(found[1]) == 4:
        day = _day(first, second, third)
        return day, day
    return _day(third, first, second), _day(third, second, first)


def _with_words(stamp: Stamp, words: list[str]) -> Stamp | None:
    month, numbers = None, []
    for word in words:
        if word in MONTHS:
            month = MONTHS[word]
        elif word in _DAYS_AGO:
            stamp = stamp._replace(days_ago=_DAYS_AGO[word])
        elif word.isdecimal() and len(word) <= 4:
            numbers.append(int(word))
        elif word not in _FILLERS:
            return None
    if month and len(numbers) == 2:
        day_of_month, year = sorted(numbers) if max(numbers) > 31 else numbers
        day = _day(year, month, day_of_month)
        stamp = stamp._replace(month_first=day, day_first=day)
    elif len(numbers) > (1 if month else 0):
        return None
    known = stamp.seconds, stamp.month_first, stamp.day_first
    return stamp if known != (None, None, None) else None


def iso_seconds(text: str) -> float | None:
    try:
        moment = datetime.fromisoformat(text)
        return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    except (ValueError, OverflowError):
        return None


def set_times(drafts: Sequence[Draft], stamps: Sequence[Stamp | None]) -> None:
    """Give each draft its time, reading every date in the one order of day and month that fits the log."""
    dated = [stamp for stamp in stamps if stamp and (stamp.month_first or stamp.day_first)]
    month_first = _misfit([s.month_first for s in dated]) <= _misfit([s.day_first for s in dated])
    day, last, days_ago = 0, None, None
    for draft, stamp in zip(drafts, stamps, strict=True):
        if stamp is None or stamp.seconds is None:
            continue
        printed = stamp.month_first if month_first else stamp.day_first
        relatively_later = stamp.days_ago is not None and days_ago is not None and stamp.days_ago < days_ago
        past_midnight = last is not None and day * DAY + stamp.seconds < last - 3600
        if printed is not None:
            day, days_ago = printed, 2
        elif relatively_later or past_midnight:
            day += 1
        if stamp.days_ago is not None:
            days_ago = stamp.days_ago
        draft.time = last = float(day * DAY + stamp.seconds)
        draft.time_step = stamp.step


def _misfit(days: list[int | None]) -> tuple[int, int]:
    """How badly a reading fits: its impossible dates, then the days that it jumps."""
    possible = [day for day in days if day is not None]
    return len(days) - len(possible), sum(abs(b - a) for a, b in pairwise(possible))
