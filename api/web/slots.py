"""The places where a subject adds itself to shared pages, so that none of those pages has to know it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from domain.core.registry import Steps

if TYPE_CHECKING:
    from api.web.page_context import PageContext
    from projections.dynasty.people import Person
    from projections.reading.reader import Condition

Menu = Literal["main", "more", "moderate"]
Slot = Literal[
    "banner",
    "front",
    "headline",
    "character",
    "dynasty",
    "territory",
    "roll",
    "report",
    "action",
    "form",
    "my_house",
    "moderate",
    "month",
    "rules",
]
Fill = TypeVar("Fill", bound=Callable[["PageContext", Any], Any])


@dataclass(frozen=True)
class MenuItem:
    title: str
    path: str
    when: Callable[["PageContext"], object]


@dataclass(frozen=True)
class AlmanacColumn:
    """An extra column of the almanac. `matching` turns what was typed into a condition on the characters table."""

    key: str
    title: str
    cells: Callable[[list["Person"]], dict[int, str]]
    matching: Callable[[str], "Condition"] | None = None


MENUS: defaultdict[str, Steps[MenuItem]] = defaultdict(lambda: Steps("api"))
PANELS: defaultdict[str, Steps[tuple[str, Callable[["PageContext", Any], Any]]]] = defaultdict(lambda: Steps("api"))
ALMANAC: Steps[Callable[["PageContext"], Iterable[AlmanacColumn]]] = Steps("api")
# The page of each kind of record that has one, such as "/characters/{id}". The chronicle links to these.
LINKS: dict[str, str] = {}
# For an action that only begins something: the kind of record on whose page play goes on.
NEXT_STEPS: dict[str, str] = {}


# The subject of the page at each path, which a menu item shares.
PAGE_SUBJECTS: dict[str, str] = {}


def subject_of_page(code: Callable[..., object]) -> str:
    """The folder of `api` that it lives in."""
    return code.__module__.split(".")[1]


def menu(
    name: Menu, rank: int, title: str, path: str, when: Callable[["PageContext"], object] = lambda _: True
) -> None:
    MENUS[name].at(rank)(MenuItem(title, path, when))


def panel(place: Slot, rank: int, template: str) -> Callable[[Fill], Fill]:
    """`fill(visit, subject)` gives what the template knows as `panel`, or None to leave the panel out."""

    def add(fill: Fill) -> Fill:
        PANELS[place].at(rank)((template, fill))
        return fill

    return add
