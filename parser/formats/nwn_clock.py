"""The NWN client's clock, which prints a weekday but no year."""

DAY = 86_400
YEAR = 366 * DAY
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# Days before each month in a leap year.
_BEFORE = dict(zip(_MONTHS, (0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335), strict=True))
_LEAP_DAY = 59
# Looking a number up is quicker than `int`.
_TWO_DIGITS = {f"{number:02}": number for number in range(100)}


class Clock:
    """Seconds that never run backwards, through midnight, New Year and the end of summer time."""

    def __init__(self) -> None:
        self.now: float | None = None
        self._date = ""
        self._day_of_year: int | None = None
        self._weekday = ""
        self._midnight = 0

    def advance(self, stamp: str) -> None:
        """Move to a stamp like `Sat Apr 03 11:52:31`. One that cannot be read leaves the time as it was."""
        date, hour, minute, second = stamp[:-8], stamp[-8:-6], stamp[-5:-3], stamp[-2:]
        try:
            seconds = _TWO_DIGITS[hour] * 3600 + _TWO_DIGITS[minute] * 60 + _TWO_DIGITS[second]
            if date != self._date:
                self._turn_to(date)
        except (ValueError, KeyError):
            return
        now = float(self._midnight + seconds)
        if self.now is not None and now < self.now:
            if self.now - now > 1800:
                hours = -int((now - self.now) // 3600)
                self._midnight += hours * 3600
                now += hours * 3600
            now = max(now, self.now)
        self.now = now

    def _turn_to(self, date: str) -> None:
        weekday, month, day = date.lower().split()
        day_of_year = _BEFORE[month] + int(day) - 1
        if self._day_of_year is None:
            days = day_of_year
        else:
            days = (day_of_year - self._day_of_year) % 366
            # Only the weekday tells whether the year had a 29 February.
            if 0 < (_LEAP_DAY - self._day_of_year) % 366 < days and not self._fits(weekday, days):
                days -= 1
        self._midnight += days * DAY
        self._date, self._day_of_year, self._weekday = date, day_of_year, weekday

    def _fits(self, weekday: str, days: int) -> bool:
        return (
            self._weekday in _WEEKDAYS and _WEEKDAYS[(_WEEKDAYS.index(self._weekday) + days) % 7] == weekday
        )
