"""The map as a picture to keep or to post."""

from typing import Literal

from application.application import Application
from application.geography.chart import chart_of
from application.pictures.store import PictureStore
from domain.core.refusals import Missing
from domain.geography.module import GEOGRAPHY
from projections.geography.holdings import Level
from projections.reading.reader import Reader

Theme = Literal["light", "dark"]


def map_as_picture(application: Application, reader: Reader, by: Level | None = None, theme: Theme = "light") -> bytes:
    """A PNG of the reader's year, with a title and a legend."""
    from application.geography.painting import painted  # Pillow is slow to load, and few commands need it

    if not reader.as_of(None).rules.plays(GEOGRAPHY):
        raise Missing("game_off", f"This campaign has no atlas. A moderator can switch on the rule {GEOGRAPHY.name}.")
    chart = chart_of(application, reader, by)
    if not chart.terrain.seats:
        raise Missing("no_map", "No territory is on the atlas yet. A moderator can import a map or lay one out.")
    picture = chart.terrain.picture
    under = PictureStore(application).picture(reader.campaign, picture) if picture else None
    return painted(chart, f"{reader.name}, {reader.date}", theme, under)


def map_for_report(application: Application, reader: Reader) -> bytes | None:
    try:
        return map_as_picture(application, reader)
    except Missing:
        return None
