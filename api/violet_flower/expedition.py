"""Violet Flower's front page, its Guidestones, and its place in the shared pages."""

from fastapi import Response

from api.web.routes import page
from api.web.slots import LINKS, menu, panel
from api.web.visit import Visit
from domain.campaign.game import HouseRules
from domain.core.fields import MAX_ID
from domain.violet_flower.echoing import Guidestone, Paragon, paragon_id
from domain.violet_flower.fighters import Hero
from domain.violet_flower.signs import SIGNS, TEMPERS, sisters_of
from projections import lookups
from projections.lists.heroes import HeroSheet, sheets_of
from projections.lists.people import Person

LINKS[Guidestone.KIND] = "/guidestones/{id}"
menu("more", 400, "Expedition", "/expedition")

RECENT_ENCOUNTERS = 10


@page("/expedition")
def expedition(visit: Visit) -> Response:
    reader = visit.reader
    # A form that made a hero or began a fight leads on to it.
    for kind in ("hero", "encounter"):
        for id in visit.just_done.created.get(kind, ()) if visit.just_done else ():
            return visit.redirect(LINKS[kind].format(id=id))
    everyone, paragons = reader.all(Hero), {paragon.sign: paragon for paragon in reader.all(Paragon)}
    own = lookups.played_by(reader, visit.viewer.member)
    return visit.render(
        "expedition/front.html",
        heroes=sheets_of(reader, [hero for hero in everyone if hero.active]),
        former=[hero for hero in everyone if not hero.active],
        fights=visit.listed("encounters", ended=False, limit=MAX_ID),
        fought=visit.listed("encounters", ended=True, limit=RECENT_ENCOUNTERS),
        stones=reader.all(Guidestone),
        signs=[(sign, TEMPERS[sign], sisters_of(sign), paragons.get(sign)) for sign in SIGNS],
        characters=[(person.id, person.name) for person in own],
    )


@page("/guidestones/{id:number}")
def guidestone(visit: Visit, id: int) -> Response:
    stone = visit.reader.one(Guidestone, id)
    visits, more = visit.paged("guidestone_visits", 100, guidestone=id)
    return visit.render(
        "expedition/guidestone.html",
        stone=stone,
        paragon=visit.reader.get(Paragon, paragon_id(stone.sign)),
        visits=visits,
        more=more,
        heroes=[(hero.id, hero.name) for hero in visit.reader.all(Hero) if hero.stage == "questing"],
    )


@panel("character", 400, "expedition/panel.html")
def quests_of(visit: Visit, person: Person) -> list[HeroSheet] | None:
    return visit.listed("heroes", character=person.id) or None


@panel("front", 400, "expedition/panel.html")
def on_the_road(visit: Visit, _: object) -> list[HeroSheet] | None:
    return sheets_of(visit.reader, [hero for hero in visit.reader.all(Hero) if hero.active])


@panel("my_house", 400, "expedition/panel.html")
def own_heroes(visit: Visit, subject: object) -> list[HeroSheet] | None:
    heroes = on_the_road(visit, subject)
    return heroes and [hero for hero in heroes if hero.player == visit.viewer.member]


@panel("rules", 400, "expedition/rules.html")
def readings(visit: Visit, rules: HouseRules) -> HouseRules | None:
    return rules
