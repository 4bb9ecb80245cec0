"""Made-up maps, in the forms that other programs save them."""

import json
from functools import cache
from math import cos, hypot, sin, sqrt
from random import Random

import shapely

WIDTH, HEIGHT = 1_600, 1_000
SYLLABLES = (
    "al",
    "bar",
    "cor",
    "dun",
    "el",
    "fen",
    "gar",
    "hol",
    "is",
    "kel",
    "lan",
    "mor",
    "nor",
    "or",
    "tal",
    "wick",
)


def _height(x, y):
    """An island with a ragged shore, and ranges of mountains."""
    out = hypot(x / WIDTH - 0.5, y / HEIGHT - 0.5) + 0.05 * sin(x / 70 + cos(y / 45)) + 0.04 * cos(y / 60)
    return 5 if out > 0.41 else round(42 + 20 * sin(x / 110 + 2 * cos(y / 130)) + 14 * max(0, cos(y / 80)))


@cache
def azgaar_like(provinces, cells_each=6):
    """The parts of the generator's full export that are read."""
    chance, step = Random(1), sqrt(WIDTH * HEIGHT * 0.55 / (provinces * cells_each))
    points = [
        (round((x + chance.uniform(0.1, 0.9)) * step, 2), round((y + chance.uniform(0.1, 0.9)) * step, 2))
        for x in range(int(WIDTH / step))
        for y in range(int(HEIGHT / step))
    ]
    corners, cells = {}, []
    for index, (point, cell) in enumerate(
        zip(points, shapely.voronoi_polygons(shapely.multipoints(points), ordered=True).geoms, strict=True)
    ):
        own = [corners.setdefault(corner, len(corners)) for corner in cell.exterior.coords[:-1]]
        cells.append(
            {"i": index, "v": own, "p": point, "h": _height(*point), "biome": 6 if sin(point[1] / 90) > 0.6 else 4}
        )
    land = [cell for cell in cells if cell["h"] >= 20]
    capitals = chance.sample(land, provinces)
    nearest = shapely.STRtree(shapely.points([cell["p"] for cell in capitals])).nearest(
        shapely.points([cell["p"] for cell in land])
    )
    for cell, province in zip(land, nearest.tolist(), strict=True):
        cell["province"] = province + 1
    names = [
        "".join(SYLLABLES[number * 37 % 4096 // 16**place % 16] for place in range(3)).title()
        for number in range(provinces)
    ]
    pack = {
        "cells": cells,
        "vertices": [{"i": index, "p": [round(x), round(y)]} for (x, y), index in corners.items()],
        "provinces": [
            0,
            *({"i": i, "name": name, "fullName": f"{name} County", "state": 1} for i, name in enumerate(names, 1)),
        ],
        "states": [{"i": 0, "name": "Neutrals"}, {"i": 1, "name": "Ostmark"}],
        "burgs": [{}],
    }
    return json.dumps({"info": {"version": "1.99", "width": WIDTH, "height": HEIGHT}, "pack": pack}).encode()


def square(name, x, y, side=10, **properties):
    ring = [[x, y], [x + side, y], [x + side, y + side], [x, y + side], [x, y]]
    geometry = {"type": "Polygon", "coordinates": [ring]}
    return {"type": "Feature", "properties": {"name": name} | properties, "geometry": geometry}


def geojson(*features):
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


# West, Middle and East lie in a row, North is above West and touches Middle at a corner, and Isle is out at sea.
SHIRES = geojson(
    square("West", 0, 0),
    square("Middle", 10, 0, terrain="Woods"),
    square("East", 20, 0, terrain="hills"),
    square("North", 0, 10),
    square("Isle", 34, 2, 5),
)
