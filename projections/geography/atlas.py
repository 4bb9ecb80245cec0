"""The atlas as a picture: each placed territory with its ground on the page, its holder and its realm."""

from math import cos, pi, sin, sqrt
from typing import NamedTuple

from domain.core.state import ONLY
from domain.dynasty.people import Character, Dynasty
from domain.geography.places import SPAN, MapPicture, Place
from domain.realm.territories import Grant, Territory
from domain.titles.fealty import Fealty, binding
from domain.titles.titles import Title
from projections.lore.profiles import removed_pictures
from projections.reading.reader import Reader

Point = tuple[float, float]


class Spot(NamedTuple):
    land: Territory
    x: int
    y: int
    holder: Character | None
    # The house at the top of its overlord's oaths.
    realm: int | None
    # The points of an SVG polygon.
    outline: str


def points_of(reader: Reader) -> dict[int, tuple[int, int]]:
    """A territory that was placed only later is shown there in earlier years too."""
    places = (*reader.as_of(None).all(Place), *reader.all(Place))
    return {place.id: place.point for place in places if place.point}


def picture_of(reader: Reader) -> str | None:
    held = reader.get(MapPicture, ONLY) or reader.as_of(None).get(MapPicture, ONLY)
    return held.picture if held and held.picture not in removed_pictures(reader) else None


def _realms(reader: Reader) -> dict[int | None, int]:
    """For each sworn house, the house at the top of its oaths."""
    titles = [held for held in reader.all(Title) if held.holder]
    people = reader.many(Character, (held.holder for held in titles))
    holders = {held.id: people[held.holder or 0] for held in titles}
    oaths = binding(reader.all(Fealty), {house.id: house for house in reader.all(Dynasty)}, holders)
    above = {id: holders[o.title_id].dynasty if o.title_id in holders else o.liege for id, o in oaths.items()}
    tops: dict[int | None, int] = {}
    for house in above:
        tops[house] = house
        while higher := above.get(tops[house]):
            tops[house] = higher
    return tops


def _nearer_half(shape: list[Point], own: Point, other: Point) -> list[Point]:
    def beyond(point: Point) -> float:
        return sum((other[axis] - own[axis]) * (2 * point[axis] - own[axis] - other[axis]) for axis in (0, 1))

    kept = []
    for one, next_one in zip(shape, [*shape[1:], *shape[:1]], strict=True):
        near, far = beyond(one), beyond(next_one)
        kept += [one] * (near <= 0)
        if near * far < 0:
            part = near / (near - far)
            kept.append((one[0] + part * (next_one[0] - one[0]), one[1] + part * (next_one[1] - one[1])))
    return kept


def _outline(own: Point, points: list[Point]) -> str:
    """The ground that is nearer to this territory than to any other, within a reach that suits how many there are."""
    reach = min(170, 0.62 * SPAN / sqrt(len(points)))
    shape = [(own[0] + reach * cos(turn * pi / 8), own[1] + reach * sin(turn * pi / 8)) for turn in range(16)]
    for other in points:
        if other != own and max(abs(other[0] - own[0]), abs(other[1] - own[1])) < 2 * reach:
            shape = _nearer_half(shape, own, other)
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in shape)


def spots_of(reader: Reader) -> list[Spot]:
    points, realms = points_of(reader), _realms(reader)
    lands = [land for land in reader.all(Territory) if land.id in points]
    overlords = {grant.territory: grant.liege for grant in reversed(reader.all(Grant))}
    people = reader.many(Character, (*overlords.values(), *(land.possessor for land in lands)))
    every: list[Point] = [points[land.id] for land in lands]

    def spot(land: Territory) -> Spot:
        holder, overlord = people.get(land.possessor or 0), people.get(overlords.get(land.id, land.possessor or 0))
        house = overlord.dynasty if overlord else None
        return Spot(land, *points[land.id], holder, realms.get(house, house), _outline(points[land.id], every))

    return list(map(spot, lands))
