"""Armies, sieges and battles on the atlas."""

from collections import defaultdict
from typing import Any

from api.geography.layers import Spot
from api.web.page_context import PageContext
from domain.core.fields import MAX_ID
from domain.dynasty.people import Character
from domain.war.sieges import Siege
from projections.war.lists import waiting_battles


def in_the_field(context: PageContext, _: None) -> dict[str, Any]:
    return {
        "armies": context.listed("armies", limit=MAX_ID),
        "sieges": {siege.id: siege for siege in context.reader.all(Siege)},
        "battles": {battle.place: battle for battle in waiting_battles(context.reader)},
    }


def on_the_map(context: PageContext, spots: dict[int, Spot]) -> dict[str, Any]:
    shown, camps = in_the_field(context, None), defaultdict(list)
    for army in shown["armies"]:
        camps[army.place].append(army)
    lords = context.reader.many(Character, (army.lord for army in shown["armies"]))
    return shown | {"spots": spots, "camps": camps, "lords": lords}


def under_siege(context: PageContext) -> dict[int, str]:
    return {siege.id: "under siege" for siege in context.reader.all(Siege)}
