"""The outlines of a map, and keeping them among the campaign's pictures. They hold no names, so nothing to hide."""

from collections.abc import Iterable
from math import cos, radians
from threading import Lock
from typing import Annotated, Any, Literal

from cachetools import LRUCache
from msgspec import Meta, MsgspecError, Struct, json

from application.application import Application
from application.pictures.store import PictureStore
from domain.core.actions import Action
from domain.core.actors import Actor
from domain.core.refusals import Missing
from domain.geography.places import SPAN

# A map's longer side, in the units of its outlines.
SIZE = 6_000
# The shape of a map that has neither a picture nor imported outlines.
USUAL_WIDTH, USUAL_HEIGHT = SIZE, SIZE * 3 // 4
# These stand in a border for what is no territory.
WILD, SEA = -1, -2

Point = tuple[int, int]
Line = Annotated[list[Point], Meta(min_length=2)]
Positive = Annotated[int, Meta(gt=0)]
Relief = Literal["plain", "mountains", "hills", "forest", "marsh", "desert"]


class Box(Struct, frozen=True, array_like=True):
    left: int
    top: int
    width: Positive
    height: Positive


class Frame(Struct, frozen=True):
    """The edges of a map in a file's own coordinates. The height is negative if the file counts upwards."""

    left: float
    top: float
    width: float
    height: float
    # The coordinates are longitudes and latitudes.
    in_degrees: bool = False

    @classmethod
    def around(cls, points: Iterable[tuple[float, float]], upwards: bool, in_degrees: bool) -> "Frame":
        """With a margin on each side. A map of the Pacific is not cut at the date line."""
        xs, ys = map(list, zip(*points, strict=True))
        eastern = [x % 360 for x in xs] if in_degrees else xs
        xs = eastern if max(eastern) - min(eastern) < (max(xs) - min(xs)) * 0.75 else xs
        width, height = max(xs) - min(xs), max(ys) - min(ys)
        margin = max(width, height) / 20 or 1
        if in_degrees:
            margin = min(margin, (360 - width) / 2)
        top, height = (max(ys) + margin, -height - 2 * margin) if upwards else (min(ys) - margin, height + 2 * margin)
        return cls(min(xs) - margin, top, width + 2 * margin, height, in_degrees)

    @property
    def aspect(self) -> float:
        """Width over height. Away from the equator, a degree of longitude is shorter."""
        squeeze = max(0.2, cos(radians(self.top + self.height / 2))) if self.in_degrees else 1
        return self.width * squeeze / abs(self.height)

    @property
    def size(self) -> Point:
        return max(1, round(SIZE * min(1, self.aspect))), max(1, round(SIZE / max(1, self.aspect)))

    def widened_to(self, aspect: float) -> "Frame":
        width, height = self.width * max(1, aspect / self.aspect), self.height * max(1, self.aspect / aspect)
        left, top = self.left - (width - self.width) / 2, self.top - (height - self.height) / 2
        return Frame(left, top, width, height, self.in_degrees)

    def fractions(self, x: Any, y: Any) -> tuple[Any, Any]:
        """From 0 to 1 across and down, for numbers or for arrays of them."""
        middle = self.left + self.width / 2
        if self.in_degrees and self.left + self.width > 180 and middle > 90:
            x = (x - middle + 180) % 360 + middle - 180
        return (x - self.left) / self.width, (y - self.top) / self.height

    def place(self, x: float, y: float) -> Point:
        """As the log stores it. A point outside the frame comes out below 0 or above `SPAN`."""
        across, down = self.fractions(x, y)
        return round(across * SPAN), round(down * SPAN)


class Region(Struct, frozen=True):
    rings: list[Line]
    area: int
    # A small number that its neighbours do not share, if that can be helped.
    tone: int = 0


class Border(Struct, frozen=True, array_like=True):
    """Each side is the index of a region, or `WILD` or `SEA`."""

    one: int
    other: int
    line: Line

    @property
    def is_coast(self) -> bool:
        return self.other == SEA


class Mark(Struct, frozen=True, array_like=True):
    """Room for a little mountain or tree. Without a relief of its own, it shows its territory's ground."""

    x: int
    y: int
    region: int
    relief: Relief | None = None


class Shapes(Struct, frozen=True, eq=False):
    """It is compared by identity, so what is worked out from it can be cached under it."""

    width: Positive
    height: Positive
    # The land, with some sea around it.
    view: Box
    regions: list[Region]
    # Land that is in no territory.
    wilds: list[Line]
    borders: list[Border]
    marks: list[Mark]
    mark_size: int
    rivers: list[Line] = []
    # The imported file's own coordinates, by which later files of places are fitted to it.
    frame: Frame | None = None


_LOADED: LRUCache[str, Shapes] = LRUCache(6)
_LOCK = Lock()


def stored_shapes(application: Application, campaign: str, digest: str) -> Shapes | None:
    """None if the campaign lacks them, as it does after it was restored from a log alone."""
    store = PictureStore(application)
    with _LOCK:
        shapes = _LOADED.get(digest)
    if shapes:
        return shapes if store.holds(campaign, digest) else None
    try:
        shapes = json.decode(store.picture(campaign, digest) or b"", type=Shapes)
    except (MsgspecError, UnicodeError):
        return None
    with _LOCK:
        return _LOADED.setdefault(digest, shapes)


def require_shapes_held(application: Application, campaign: str, action: Any, actor: Actor) -> Action:
    if action.shapes:
        shapes = stored_shapes(application, campaign, action.shapes)
        if shapes is None or len(shapes.regions) != len(action.places):
            raise Missing("not_found", "This campaign holds no such outlines. Import the map's file.", "shapes")
    checked: Action = action
    return checked
