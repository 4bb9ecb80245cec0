"""A table's rows must cover its die, or its ages, with no gap and no overlap."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from domain.core.refusals import Invalid, Problem

MAX_SIDES = 1_000
MAX_ROWS = 50

Sides = Annotated[int, Field(ge=2, le=MAX_SIDES)]
Face = Annotated[int, Field(ge=1, le=MAX_SIDES)]
Age = Annotated[int, Field(ge=0, le=200)]
# From and to, both included. None runs on for ever.
Span = tuple[int, int | None]


def span_in_words(low: int, high: int | None) -> str:
    return f"{low} and up" if high is None else str(low) if low == high else f"{low}–{high}"


def flaws(spans: Sequence[Span], whole: Span, title: str, where: str) -> Iterator[Problem]:
    """Rows may come in any order. They are named by their place as given, counting from 1."""

    def flaw(index: int, what: str) -> Problem:
        return Problem(f"{where}.{index}", f"Row {index + 1} of {title} ({span_in_words(*spans[index])}) {what}.")

    backwards = [index for index, (low, high) in enumerate(spans) if high is not None and high < low]
    if backwards:
        yield from (flaw(index, "ends before it begins") for index in backwards)
        return
    (start, end), last = whole, None
    reached: int | None = start - 1
    for index in sorted(range(len(spans)), key=lambda index: spans[index][0]):
        low, high = spans[index]
        if last is not None and (reached is None or low <= reached):
            yield flaw(index, f"overlaps row {last + 1} ({span_in_words(*spans[last])})")
        elif reached is not None and low > reached + 1:
            yield flaw(index, f"leaves a gap before it: nothing covers {span_in_words(reached + 1, low - 1)}")
        if reached is not None and (high is None or high > reached):
            reached, last = high, index
    if last is not None and reached is not None and (end is None or reached < end):
        yield flaw(last, f"leaves a gap after it: nothing covers {span_in_words(reached + 1, end)}")


def die_flaws(spans: Sequence[tuple[int, int]], sides: int, title: str, where: str) -> Iterator[Problem]:
    for index, (low, high) in enumerate(spans):
        if high > sides:
            message = f"Row {index + 1} of {title} ({span_in_words(low, high)}) runs past the d{sides}."
            yield Problem(f"{where}.{index}", message)
    yield from flaws(spans, (1, sides), title, where)


def refuse_any(problems: Iterator[Problem]) -> None:
    if found := list(problems):
        raise Invalid(found)
