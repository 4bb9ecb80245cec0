"""Regions find their places on the map from their borders alone."""

import random
from itertools import combinations
from math import dist

import pytest

from api.world.hex_map import WIDTH, chart
from domain.world.regions import Region


def world(borders, size, bearings=None):
    def region(id):
        neighbours = tuple(sorted(other for pair in borders if id in pair for other in pair if other != id))
        return Region(id, f"R{id}", "hot", "dry", "low", (), (), {}, neighbours, (bearings or {}).get(id))

    return [region(id) for id in range(1, size + 1)]


def test_a_region_lies_in_the_direction_given():
    regions = world([(1, 2), (1, 3)], 3, {2: (1, "west"), 3: (1, "south_east")})
    (x, y), west, south_east = chart(regions, regions).centres.values()
    assert west == pytest.approx((x - WIDTH, y), abs=0.2)
    assert south_east[0] > x and south_east[1] > y


@pytest.mark.parametrize("seed", range(10))
def test_every_border_is_drawn_and_no_other(seed):
    borders = random.Random(seed).sample(list(combinations(range(1, 31), 2)), 10 + 8 * seed)
    regions = world(borders, 30)
    drawn = chart(regions, regions)
    at = drawn.centres
    apart = {pair: dist(at[pair[0]], at[pair[1]]) for pair in combinations(at, 2)}
    touching = {pair for pair, distance in apart.items() if distance < WIDTH + 1}
    assert min(apart.values()) > WIDTH - 1
    assert sorted(drawn.roads) == sorted((at[a], at[b]) for a, b in set(borders) - touching)
    assert len(drawn.barriers) == len(touching - set(borders))
    assert all(0 < x < drawn.width and 0 < y < drawn.height for x, y in at.values())


def test_an_earlier_year_shows_fewer_regions_in_the_same_places():
    then, now = world([(1, 2)], 2), world([(1, 2), (1, 3), (3, 4)], 4)
    assert chart(then, now).centres == {id: point for id, point in chart(now, now).centres.items() if id <= 2}
