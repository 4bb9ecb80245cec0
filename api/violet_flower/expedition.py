"""Violet Flower's front page, its Guidestones, and its place in the shared pages."""

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.campaign.game import HouseRules
from domain.core.fields import MAX_ID
from domain.violet_flower.echoing import Guidestone, Paragon, paragon_id
from domain.violet_flower.fighters import Hero
from domain.violet_flower.signs import SIGNS, TEMPERS, sisters_of
from projections.dynasty.people import Person
from projections.reading import lookups
from projections.violet_flower.heroes import HeroSheet, sheets_of

router = PageRouter()

RECENT_ENCOUNTERS = 10


@router.page("/expedition")
def expedition(context: PageContext) -> Response:
    reader = context.reader
    # A form that made a hero or began a fight leads on to it.
    for kind in ("hero", "encounter"):
        for id in context.just_done.created.get(kind, ()) if context.just_done else ():
            return context.redirect(context.links[kind].format(id=id))
    everyone, paragons = reader.all(Hero), {paragon.sign: paragon for paragon in reader.all(Paragon)}
    own = lookups.played_by(reader, context.viewer.member)
    return context.render(
        "violet_flower/front.html",
        heroes=sheets_of(reader, [hero for hero in everyone if hero.active]),
        former=[hero for hero in everyone if not hero.active],
        fights=context.listed("encounters", ended=False, limit=MAX_ID),
        fought=context.listed("encounters", ended=True, limit=RECENT_ENCOUNTERS),
        stones=reader.all(Guidestone),
        signs=[(sign, TEMPERS[sign], sisters_of(sign), paragons.get(sign)) for sign in SIGNS],
        characters=[(person.id, person.name) for person in own],
    )


@router.page("/guidestones/{id:number}")
def guidestone(context: PageContext, id: int) -> Response:
    stone = context.reader.one(Guidestone, id)
    visits, more = context.paged("guidestone_visits", 100, guidestone=id)
    return context.render(
        "violet_flower/guidestone.html",
        stone=stone,
        paragon=context.reader.get(Paragon, paragon_id(stone.sign)),
        visits=visits,
        more=more,
        heroes=[(hero.id, hero.name) for hero in context.reader.all(Hero) if hero.stage == "questing"],
    )


def quests_of(context: PageContext, person: Person) -> list[HeroSheet] | None:
    return context.listed("heroes", character=person.id) or None


def on_the_road(context: PageContext, _: object) -> list[HeroSheet] | None:
    return sheets_of(context.reader, [hero for hero in context.reader.all(Hero) if hero.active])


def own_heroes(context: PageContext, subject: object) -> list[HeroSheet] | None:
    heroes = on_the_road(context, subject)
    return heroes and [hero for hero in heroes if hero.player == context.viewer.member]


def readings(context: PageContext, rules: HouseRules) -> HouseRules | None:
    return rules
