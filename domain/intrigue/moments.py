"""Moments in real time, by which a plot freezes its scene. They come from the log, never from a clock."""

from typing import Annotated, NamedTuple

from pydantic import AfterValidator, AwareDatetime, Field, NaiveDatetime, TypeAdapter

from domain.core.refusals import require
from domain.core.state import State
from domain.core.years import Turn

_TIMES: TypeAdapter[AwareDatetime] = TypeAdapter(AwareDatetime | NaiveDatetime)


def _in_utc(text: str) -> str:
    try:
        if ":" not in text:
            raise ValueError  # pydantic would read a bare number as seconds since 1970
        time = _TIMES.validate_strings(text.strip().removesuffix(" UTC"), strict=True)
        offset = time.utcoffset()
        return (time - offset if offset else time).replace(tzinfo=None).isoformat(timespec="milliseconds") + "Z"
    except (ValueError, OverflowError):
        raise ValueError("Give a date and time, such as 2026-03-14 18:30 (UTC) or 2026-03-14T19:30+01:00.") from None


# Written as the log writes its own times, so that the two compare as text.
Instant = Annotated[str, Field(max_length=40), AfterValidator(_in_utc)]


class Moment(NamedTuple):
    at: str
    # Puts events of the same millisecond in order. A post on another site has no action, and so comes first.
    action: int = 0


def now(state: State) -> Moment:
    return Moment(state.current.at, state.current.id)


def as_posted(state: State, posted_at: str | None) -> Moment:
    """When a post was made. A time in the future is replaced by the time of the action that reports it."""
    return min(Moment(posted_at), now(state)) if posted_at else now(state)


def require_within(state: State, year: int, posted_at: str | None) -> None:
    for turn in state[Turn].where("year", year) if posted_at else ():
        message = f"That is before {state.rules.words.year(year)} began, at {turn.at}. Give a later time."
        require((posted_at or "") >= turn.at, "before_the_year", message, "posted_at")
