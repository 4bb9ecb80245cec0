"""When turns fall: words such as "Sundays at 20:00", read on the wall clock of a time zone."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from itertools import count
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct

from domain.core.refusals import Refused, require

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
EVERY_DAY = tuple(range(7))
MAX_INTERVAL = 52
EXAMPLES = (
    "Write it like “Sundays at 20:00”, “Mon, Thu at 8pm”, “every 3 days at noon” or “every other Friday at 18:30”."
)

_TIME = re.compile(r"\b(\d{1,2})(?:[:.h](\d\d)(?::00)?\s*([ap]m)?|\s*([ap]m))\b")
_INTERVAL = re.compile(r"\bevery\s+(other|\d{1,4})\b")
_RANGE = re.compile(r"([a-z]+)\s*(?:-|–|\bto\b)\s*([a-z]+)")
_SPANS = {"weekday": range(5), "weekend": range(5, 7), "day": EVERY_DAY, "daily": EVERY_DAY}
_FILLERS = {"every", "each", "on", "at", "and", "week", "weeks", "weekly"}


class Timetable(Struct, frozen=True):
    days: tuple[int, ...]
    times: tuple[time, ...]
    zone: str
    # In days for a daily timetable, and otherwise in weeks.
    interval: int = 1

    def turns(self, after: datetime, first: date | None = None) -> Iterator[datetime]:
        """Every turn after a moment. Intervals count from the day of the first.

        A time that the clocks skip falls that much later, and one that they repeat falls the first time only.
        """
        zone, span = ZoneInfo(self.zone), 1 if self.days == EVERY_DAY else 7
        start = after.astimezone(zone).date()
        # A skipped time late yesterday may fall today.
        for day in (start + timedelta(days) for days in count(-1)):
            if day.weekday() in self.days and (first is None or (day - first).days // span % self.interval == 0):
                for turn in sorted(datetime.combine(day, at, zone).astimezone(UTC) for at in self.times):
                    if turn > after:
                        first, after = first or day, turn
                        yield turn

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.zone))

    def __str__(self) -> str:
        """Words that `read_timetable` reads back as this timetable."""
        if self.days == EVERY_DAY:
            days = "Every day" if self.interval == 1 else f"Every {self.interval} days"
        else:
            days = _listed([f"{DAYS[day]}s" for day in self.days])
            days = days if self.interval == 1 else f"Every {self.interval} weeks on {days}"
        return f"{days} at {_listed([f'{at:%H:%M}' for at in self.times])}"


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _unreadable(cause: str) -> Refused:
    return Refused("bad_schedule", f"{cause} {EXAMPLES}", "when")


def read_timetable(when: str, zone: str) -> Timetable:
    text = re.sub(r"([ap])\.m\.?", r"\1m", when.casefold())
    text = re.sub(r"\b(?:12(?:[:.]00)?\s*(?:pm|o['’]clock)?\s*)?(?:noon|midday)\b", "12:00", text)
    if "midnight" in text:
        raise _unreadable("Midnight does not say which night is meant. Give 00:00 or 23:59.")
    if re.search(r"[a-z]{3}", _between_times(text)):
        raise _unreadable("Every day of a schedule has the same times.")
    times = sorted({_time(found) for found in _TIME.finditer(text)})
    text = _TIME.sub(" ", text)
    every = _INTERVAL.search(text)
    interval = 1 if every is None else 2 if every[1] == "other" else int(every[1])
    words = re.findall(r"\w+", _RANGE.sub(_spelt_out, _INTERVAL.sub(" ", text, count=1)))
    days = tuple(sorted({day for word in words if word not in _FILLERS for day in _days(word)}))
    if not times or not days:
        raise _unreadable("It names no day." if times else "It names no time of day.")
    if not 1 <= interval <= MAX_INTERVAL:
        raise _unreadable(f"The interval runs from 1 to {MAX_INTERVAL}.")
    in_weeks = "week" in words or "weeks" in words
    if interval > 1 and (in_weeks if days == EVERY_DAY else {"weekday", "weekdays"} & set(words) and not in_weeks):
        raise _unreadable("It is not clear which days that leaves out.")
    return Timetable(days, tuple(times), read_zone(zone), interval)


def _between_times(text: str) -> str:
    found = list(_TIME.finditer(text))
    return _TIME.sub("", text[found[0].end() : found[-1].start()]).replace("and", "") if found else ""


def _time(found: re.Match[str]) -> time:
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3] or found[4]
    if minute > 59 or not (1 <= hour <= 12 if half else hour <= 23):
        raise _unreadable(f"There is no such time as {found[0].strip()}.")
    return time(hour % 12 + 12 * (half == "pm") if half else hour, minute)


def _days(word: str) -> list[int]:
    stem = word.removesuffix("s")
    if stem in _SPANS:
        return list(_SPANS[stem])
    if named := [day for day, name in enumerate(DAYS) if len(stem) >= 3 and name.casefold().startswith(stem)]:
        return named
    if word.isdecimal():
        raise _unreadable(f"“{word}” is not a clear time: add minutes, or am or pm.")
    raise _unreadable(f"“{word}” is not a day or a time. The time zone is given apart.")


def _spelt_out(span: re.Match[str]) -> str:
    first, last = _days(span[1])[0], _days(span[2])[-1]
    return " ".join(DAYS[(first + step) % 7].casefold() for step in range((last - first) % 7 + 1))


@cache
def zones() -> list[str]:
    """Only places. An abbreviation such as EST names a fixed offset, which is wrong for half the year."""
    regions = (
        "Africa",
        "America",
        "Antarctica",
        "Arctic",
        "Asia",
        "Atlantic",
        "Australia",
        "Europe",
        "Indian",
        "Pacific",
    )
    return ["UTC", *sorted(zone for zone in available_timezones() if zone.partition("/")[0] in regions)]


def read_zone(text: str) -> str:
    """By its name or by its city alone, in any letter case."""
    wanted = "_".join(text.casefold().split())
    found = [zone for zone in zones() if wanted in (zone.casefold(), zone.casefold().rpartition("/")[2])]
    require(len(found) < 2, "bad_zone", f"That could be {' or '.join(found)}.", "zone")
    message = "Name the time zone by a city, such as Europe/London or New York, so that daylight saving is followed."
    require(found, "bad_zone", message, "zone")
    return found[0]
