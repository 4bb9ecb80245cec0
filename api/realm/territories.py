"""Territories, and the pyramid of those who hold them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.fields import MAX_ID
from domain.core.state import ONLY
from domain.dynasty.people import Character
from domain.realm.tax import Realm
from domain.realm.tenure import POWER_NAMES
from domain.realm.territories import POWERS, Grant, Territory
from domain.realm.treasury import Treasury
from projections.dynasty.people import Person
from projections.reading import lookups
from projections.reading.lookups import acts_for
from projections.realm.pyramid import GrantView, TaxShare

router = PageRouter()

ROWS = 100


class Rung(NamedTuple):
    depth: int
    lord: int
    name: str
    fiefs: list[GrantView]


def _pyramid(fiefs: list[GrantView]) -> Iterator[Rung]:
    """Depth first. Someone with two lieges stands under both, and their own vassals under the first."""
    held: defaultdict[int, dict[int, list[GrantView]]] = defaultdict(dict)
    for fief in fiefs:
        held[fief.liege].setdefault(fief.vassal, []).append(fief)
    vassals = {fief.vassal for fief in fiefs}
    tops = {fief.liege: Rung(0, fief.liege, fief.liege_name, []) for fief in fiefs if fief.liege not in vassals}
    waiting = list(tops.values())[::-1]
    while waiting:
        yield (rung := waiting.pop())
        below = held.pop(rung.lord, {}).items()
        waiting += [Rung(rung.depth + 1, id, own[0].vassal_name, own) for id, own in below][::-1]


@router.page("/territories")
def territories(context: PageContext) -> Response:
    lands, more = context.paged("territories", ROWS)
    shown = {land.id for land in lands}
    rungs = list(_pyramid([fief for fief in context.listed("grants", limit=MAX_ID) if fief.territory in shown]))
    lords = context.reader.many(Character, (rung.lord for rung in rungs))
    realm = context.reader.get(Realm, ONLY)
    return context.render("realm/territories.html", lands=lands, more=more, rungs=rungs, lords=lords, realm=realm)


def _acted_for(context: PageContext, lords: dict[int, Character]) -> set[int]:
    """Those whom the visitor plays, or is regent for."""
    return {id for id in lords if acts_for(context.reader, id)}


@router.page("/territories/{id:number}")
def territory(context: PageContext, id: int) -> Response:
    reader = context.reader
    (land,) = context.listed("territories", id=reader.one(Territory, id).id)
    grants: dict[int, Grant] = {grant.vassal: grant for grant in reader.owned(Grant, id)}
    chain = [land.overlord, *grants] if land.overlord else []
    lords = reader.many(Character, chain)
    flow: dict[int, TaxShare] = {portion.lord: portion for portion in context.listed("tax", territory=id, limit=MAX_ID)}
    history, more = context.paged("chronicle", 50, territory=id, until=reader.year, descending=True)
    return context.render(
        "realm/territory.html",
        land=land,
        first_year=lookups.first_year(reader, Territory, id),
        chain=[lords[lord] for lord in chain],
        grants=grants,
        flow=flow,
        own=_acted_for(context, lords),
        all_powers=POWERS,
        power_names=POWER_NAMES,
        realm=reader.get(Realm, ONLY),
        history=history,
        more=more,
    )


def holdings(context: PageContext, person: Person) -> dict[str, object] | None:
    purse = context.reader.get(Treasury, person.id)
    lands, fiefs = (context.listed(name, character=person.id) for name in ("territories", "grants"))
    granted = [fief for fief in fiefs if fief.liege == person.id]
    return {"id": person.id, "purse": purse, "lands": lands, "granted": granted} if purse or lands or granted else None
