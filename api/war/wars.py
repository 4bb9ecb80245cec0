"""Wars, armies and battles."""

from collections import defaultdict
from typing import Any

from fastapi import Response

from api.pages.posts import posts_page
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.facts import Mention
from domain.core.fields import MAX_ID
from domain.dynasty.control import plays
from domain.dynasty.people import Character
from domain.economy.books import Books
from domain.geography.module import GeographyRules
from domain.geography.places import Place
from domain.geography.routes import Route, days_in_words, roads_of, ways_from
from domain.realm.territories import Territory
from domain.war.armies import Army, mention_army
from domain.war.battles import SIDES, Battle
from domain.war.clash import ambush_chance, opening
from domain.war.leaders import Wound
from domain.war.marching import days_along, pace
from domain.war.module import WarRules
from domain.war.sieges import Siege, all_sieges, walls_of
from domain.war.wars import War, mention_war
from projections.dynasty.offers import OfferView, waiting_offers
from projections.dynasty.people import Person
from projections.reading import lookups
from projections.reading.chronicle import ChronicleQuery, lines_about
from projections.reading.listings import listing_named
from projections.reading.lookups import acts_for, player_for
from projections.reading.reader import Reader, shared
from projections.war.lists import ArmyQuery, ArmyView, marshals_among, prospects, story_of_battle
from projections.war.notices import players_of_side

router = PageRouter()

ROWS = 50
ARMIES_SHOWN = 30


def _story(context: PageContext, about: Mention) -> list[Any]:
    query = ChronicleQuery(until=context.reader.year, descending=True, limit=ROWS, standing=True)
    return lines_about(context.reader, [about], query)


def _offers_about(context: PageContext, about: Mention) -> list[OfferView]:
    """An offer of peace is left out, because it is shown beside its side's leader."""
    views = (view for _, view in waiting_offers(context.reader) if view.kind != War.KIND)
    return [view for view in views if any((word.kind, word.id) == (about.kind, about.id) for word in view.words)]


@shared
def _marshals_by_player(reader: Reader) -> dict[int | None, dict[int, int]]:
    """For each player, the territories whose levies they raise, each with its marshal."""
    found: defaultdict[int | None, dict[int, int]] = defaultdict(dict)
    for id, lord in marshals_among(reader, reader.all(Territory)).items():
        if lord:
            found[player_for(reader, lord)][id] = lord
    return dict(found)


@router.page("/wars")
def wars(context: PageContext) -> Response:
    reader, member = context.reader, context.viewer.member
    own = reader.ask((wars, member), lambda reader: _marshals_by_player(reader).get(member, {})) if member else {}
    armies, more_armies = context.paged("armies", ARMIES_SHOWN)
    found = lookups.newest(reader, War, ROWS + 1, (context.page - 1) * ROWS)
    return context.render(
        "war/wars.html",
        wars=sorted(found[:ROWS], key=lambda war: not war.raging),
        more=len(found) > ROWS or more_armies,
        armies=armies,
        battles=lookups.newest(reader, Battle, 10),
        sieges=reader.all(Siege),
        levies=[levy for id in own for levy in context.listed("levies", territory=id)],
        lord=next(iter(own.values()), None),
    )


@router.page("/wars/{id:number}")
def one_war(context: PageContext, id: int) -> Response:
    reader = context.reader
    war = reader.one(War, id)
    lords = [lord for side in war.sides for lord in side]
    people = reader.many(Character, lords)
    return context.render(
        "war/war.html",
        war=war,
        people=people,
        own=[lord for lord in lords if acts_for(reader, lord)],
        captives=[id for id, lord in people.items() if lord.captor and plays(context.viewer, lord)],
        armies=[army for army in context.listed("armies", limit=MAX_ID) if army.lord in lords and war.raging],
        battles=lookups.newest(reader, Battle, ROWS, owner=id),
        sieges=[siege for siege in all_sieges(reader.all(Siege)) if siege.war == id],
        offers=_offers_about(context, mention_war(id)),
        story=_story(context, mention_war(id)),
    )


@router.page("/armies/{id:number}")
def one_army(context: PageContext, id: int) -> Response:
    reader = context.reader
    fights = [fight for fight in reader.all(Battle) if any(id in force.armies for force in fight.forces)]
    story = _story(context, mention_army(id))
    # An army that came and went within one year has no row in any year, but the chronicle names it.
    if reader.get(Army, id) is None and (story or lookups.first_year(reader, Army, id) is not None):
        return context.render("war/gone.html", id=id, battles=fights, story=story)
    (army,) = context.listed("armies", id=reader.one(Army, id).id)
    commander, roads = reader.get(Character, army.commander), roads_of(reader.all(Route))
    is_lord = acts_for(reader, army.lord)
    gives_orders = is_lord or bool(commander and commander.player and commander.player == context.viewer.member)
    ways = {to: path for to, (_, path) in ways_from(roads, army.place).items() if path} if gives_orders else {}
    lands, speed = reader.many(Territory, ways), pace(reader.rules, commander)

    def days(path: tuple[int, ...]) -> int:
        return days_along(roads, army.place, path, army.progress * (path[:1] == army.path[:1]), speed)

    halt = [(army.place, f"{army.place_name} (halt there)")] if army.path else []
    return context.render(
        "war/army.html",
        army=army,
        is_lord=is_lord,
        lord=reader.one(Character, army.lord),
        gives_orders=gives_orders,
        faster=speed - 100,
        offers=_offers_about(context, mention_army(id)),
        guests=[rider for rider in army.named if rider not in {person.id for person in context.own_characters}],
        goals=[(to, f"{lands[to].name} ({days_in_words(days(path))})") for to, path in ways.items()] + halt,
        beside=[other for other in context.listed("armies", territory=army.place) if other.id != id],
        battle=next((fight for fight in fights if fight.waits_at), None),
        siege=reader.get(Siege, army.place),
        battles=fights,
        story=story,
    )


@router.page("/battles/{id:number}")
def one_battle(context: PageContext, id: int) -> Response:
    reader = context.reader
    fight, table = reader.one(Battle, id), WarRules.of(reader).war_tables.battles
    waits = fight.status == "waiting"
    return context.render(
        "war/battle.html",
        battle=fight,
        sides=SIDES,
        table=table,
        people=reader.many(Character, (force.leader for force in fight.forces)),
        edges=[opening(table, fight).edge(table, side) for side in (0, 1)],
        ambush=ambush_chance(fight),
        odds=prospects(reader, fight) if waits else [],
        own=[side for side in (0, 1) if waits and context.viewer.member in players_of_side(reader, fight, side)],
        story=story_of_battle(reader, fight),
    )


@router.page("/battles/{id:number}/posts")
def battle_posts(context: PageContext, id: int) -> Response:
    return posts_page(context, "battles", id)


def levy_of_territory(context: PageContext, id: int) -> dict[str, Any]:
    reader = context.reader
    marshal, place = marshals_among(reader, [reader.one(Territory, id)])[id], reader.get(Place, id) or Place(id)
    return {
        "levy": context.listed("levies", territory=id)[0],
        "own": marshal and acts_for(reader, marshal),
        "armies": context.listed("armies", territory=id),
        "siege": reader.get(Siege, id),
        "walls": walls_of(Books(reader), id),
        "defence": GeographyRules.of(reader).map_tables.ground(place.ground)[1].defence,
    }


def armies_of(context: PageContext, person: Person) -> dict[str, Any] | None:
    armies, wound = context.listed("armies", character=person.id), context.reader.get(Wound, person.id)
    healed = wound.healed if wound and person.alive and wound.healed > context.reader.year else None
    return {"armies": armies, "healed": healed} if armies or healed is not None else None


def own_armies(context: PageContext, _: object) -> dict[str, Any] | None:
    own = frozenset(person.id for person in context.own_characters)

    def among_all(reader: Reader) -> list[ArmyView]:
        every = listing_named("armies").answer(reader, ArmyQuery(limit=MAX_ID))
        return [army for army in every if own & {army.lord, *army.named}]

    # Asked this way, a change to one army does not have every player's page made again.
    armies = context.reader.ask((own_armies, own), among_all)
    return {"armies": armies, "healed": None} if armies else None
