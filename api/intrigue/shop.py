"""The shop, and what each character owns and wears."""

from typing import Any

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.dynasty.control import plays
from domain.intrigue.declarations import ArmourWorn, Whereabouts
from domain.intrigue.items import USES, Item
from domain.intrigue.shop import Ware
from domain.realm.treasury import Treasury
from projections.dynasty.people import Person

router = PageRouter()


@router.page("/shop")
def shop(context: PageContext) -> Response:
    own = context.own_characters
    purses = {id: purse.balance for id, purse in context.reader.many(Treasury, (person.id for person in own)).items()}
    return context.render(
        "intrigue/shop.html",
        wares=context.reader.all(Ware),
        uses=USES,
        buyers=[(person.id, f"{person.name}, who has {purses.get(person.id, 0):,}") for person in own],
        sales=context.listed("chronicle", type="ware_bought", until=context.reader.year, descending=True, limit=20),
    )


def belongings(context: PageContext, person: Person) -> dict[str, Any] | None:
    reader = context.reader
    items = reader.owned(Item, person.id)
    worn = max(reader.owned(ArmourWorn, person.id), key=lambda word: word.since, default=None)
    places = [word for word in reader.owned(Whereabouts, person.id) if word.year == reader.year]
    may_act = person.alive and context.may("file_plot")
    if not (items or places or may_act):
        return None
    return {
        "person": person,
        "owned": items,
        "worn": next((item.id for item in items if worn and worn.covers(item)), None),
        "place": max(places, key=lambda word: word.since, default=None),
        "may_act": may_act,
        "own": plays(context.viewer, person),
        "mine": next((own.id for own in context.own_characters), None) if may_act else None,
    }
