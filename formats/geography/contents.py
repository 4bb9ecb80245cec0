"""What a map's file says, before it is compared with the campaign."""

from dataclasses import dataclass, field
from typing import NamedTuple

from application.geography.shapes import Point, Shapes
from domain.core.refusals import TooLarge
from domain.geography.shapes import MAX_PLACES
from formats.reports import Place

FULL_EXPORT = "In the generator, choose Export, and under JSON choose Full."
NOT_FULL = f"This is a JSON file from Azgaar's generator, but it lacks the map's names or its shapes. {FULL_EXPORT}"


class FilePlace(NamedTuple):
    name: str
    # Where the file has it, for messages.
    where: Place
    # From 0 to 1000, as the log stores it.
    point: Point | None = None
    ground: str | None = None
    walls: int | None = None
    # Another name that an existing territory may have, such as "Char County" for Char.
    full_name: str = ""
    # The state or country that it lies in, which tells it from a namesake.
    within: str = ""


class FileRoute(NamedTuple):
    one: str
    other: str
    days: int | None
    where: Place


@dataclass
class MapContents:
    places: list[FilePlace] = field(default_factory=list)
    routes: list[FileRoute] = field(default_factory=list)
    # It has one region for each place, and its borders give the routes.
    shapes: Shapes | None = None


def require_few_enough(count: int, what: str) -> None:
    if count > MAX_PLACES:
        message = f"The map has {count:,} {what}, and the limit is {MAX_PLACES:,}. Merge or remove some of them."
        raise TooLarge("too_large", message, "file")
