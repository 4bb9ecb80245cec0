"""Whom a lord can call to arms, and what coming would cost them."""

from msgspec import Struct

from domain.core.fields import MAX_ID, CharacterId
from domain.dynasty.offers import Offer
from domain.dynasty.people import Character, Dynasty
from domain.geography.routes import Route, roads_of, ways_from
from domain.realm.territories import Grant, Territory
from domain.war.armies import warriors
from domain.war.calling import Call
from projections.reading.listings import Query
from projections.reading.reader import Reader
from projections.titles.lists import OathQuery, fealty
from projections.war.lists import levies_by_marshal


class Vassal(Struct, frozen=True):
    character: int
    name: str
    # Ready in all the levies that they raise, and what those would cost them for a year.
    warriors: int
    upkeep: int


class VassalQuery(Query):
    liege: CharacterId


def war_vassals(reader: Reader, query: VassalQuery) -> list[Vassal]:
    """Those who owe a lord warriors: by a grant with military command, or by an oath that promises them."""
    ids = {grant.vassal for grant in reader.all(Grant) if grant.liege == query.liege and "command" in grant.powers}
    for oath in fealty(reader, OathQuery(limit=MAX_ID)) if "titles" not in reader.rules.subjects_off else ():
        if oath.binds and oath.command and oath.lord == query.liege and (head := reader.one(Dynasty, oath.id).head):
            ids.add(head)
    people, levies = reader.many(Character, ids - {query.liege}), levies_by_marshal(reader)
    return query.slice(
        Vassal(id, person.name, sum(levy.ready for levy in own), sum(levy.upkeep for levy in own))
        for id, person in sorted(people.items())
        if person.alive
        for own in [levies.get(id, [])]
    )


def cost_of_call(reader: Reader, call: Offer) -> str | None:
    """What answering in full would mean today."""
    if not isinstance(call, Call):
        return None
    name = reader.one(Character, call.vassal).name
    if not (ready := [levy for levy in levies_by_marshal(reader).get(call.vassal, []) if levy.ready]):
        return f"{name} has no warriors ready, so coming costs nothing."
    upkeep = reader.rules.words.money(sum(levy.upkeep for levy in ready))
    cost = f"Raising all {warriors(sum(levy.ready for levy in ready))} would cost {name} {upkeep} a year in upkeep."
    if call.rally:
        in_reach, rally = ways_from(roads_of(reader.all(Route)), call.rally), reader.one(Territory, call.rally).name
        if cut_off := ", ".join(levy.name for levy in ready if levy.territory not in in_reach):
            return f"{cost} No route leads to {rally} from {cut_off}, so the warriors raised there would stay at home."
    return cost
