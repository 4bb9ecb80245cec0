"""The atlas of the realistic campaign, once a made-up map of 1,000 provinces has been imported into it."""

from collections.abc import Iterator
from functools import partial
from math import cos, sin
from statistics import median

from msgspec import json

from benchmarks.examples import Example
from benchmarks.rig.bare import bare_route
from benchmarks.rig.bench import Bench, Figure, ratio
from benchmarks.rig.processor import spent
from benchmarks.rig.realistic import CAMPAIGN, SITE, Campaign, realistic
from benchmarks.sweep import Visits
from domain.core.actors import HOST
from domain.realm.conquest import AssignTerritory
from domain.realm.territories import Territory
from formats.drafts import Upload
from formats.importing import import_file

ACROSS, DOWN, POINTS_ON_A_SIDE = 40, 25, 12


def _province(number: int) -> dict[str, object]:
    """A square of the grid, bent so that no border is straight."""
    (row, column), side = divmod(number, ACROSS), POINTS_ON_A_SIDE
    corners = ((0, 0, 1, 0), (side, 0, 0, 1), (side, side, -1, 0), (0, side, 0, -1))
    ring = [
        (column * side + x + n * right, row * side + y + n * up) for x, y, right, up in corners for n in range(side)
    ]
    bent = [(x + 2 * sin(y / 3 + x / 17), y + 2 * cos(x / 3 + y / 13)) for x, y in (*ring, ring[0])]
    properties = {"name": f"Shire {number + 1}", "ground": ("plain", "hills", "forest")[number % 3]}
    return {"type": "Feature", "properties": properties, "geometry": {"type": "Polygon", "coordinates": [bent]}}


def _import_the_map(campaign: Campaign) -> None:
    """The new provinces go to the players, in blocks of five by five."""
    application, heads = campaign.application, [player.head for player in campaign.players]
    features = list(map(_province, range(ACROSS * DOWN)))
    assert import_file(
        application, CAMPAIGN, Upload(json.encode({"type": "FeatureCollection", "features": features}))
    ).imported
    with application.ledger.state(CAMPAIGN) as state:
        unheld = [land.id for land in state[Territory] if not land.possessor]
    for id in unheld:
        row, column = divmod(id - 1, ACROSS)
        holder = heads[(row // 5 * ACROSS // 5 + column // 5) % len(heads)]
        application.ledger.act(CAMPAIGN, AssignTerritory(territory=id, holder=holder, reason="For the map"), HOST)
    application.publish(CAMPAIGN)


class _Conquests(Visits):
    """Before each visit another province changes hands, so nothing that was drawn before still holds."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self._provinces = iter(range(ACROSS * DOWN, 0, -1))

    def _act(self) -> None:
        holder = self._campaign.players[0].head
        self._post("assign_territory", territory=next(self._provinces), holder=holder, reason="A conquest")


def large_map(bench: Bench) -> Iterator[Figure]:
    with realistic(bench.postgres) as campaign, bare_route() as (server, client):
        _import_the_map(campaign)
        visits, conquests = Visits(campaign), _Conquests(campaign)
        visits.fund()
        for work, visitor, path, query, at_most in (
            ("the atlas, after a payment", visits, "atlas", {}, 30),
            ("the atlas, after a conquest", conquests, "atlas", {}, 30),
            ("a year of the time-lapse", conquests, "atlas", {"outlines": "no"}, 30),
            ("the atlas as text", visits, "atlas/text", {}, 30),
            ("the picture, after a conquest", conquests, "atlas.png", {}, None),
        ):
            timings = visitor.timings(Example(work, "page", f"{SITE}/{path}", {"params": query}))
            seconds = median(timing.seconds for timing in timings)
            bare = median(spent(partial(client.get, "/"), server.pid) for _ in range(30))
            yield ratio(f"With 1,000 provinces, {work}, over the bare route", seconds, bare, at_most)
