"""Making a hero step by step, their sheet, the shop, and each follower's pack."""

from collections.abc import Mapping
from typing import Any

from fastapi import Response

from api.problems import status_for
from api.web.forms import input_from
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.actions import ACTIONS
from domain.core.facts import Mention
from domain.core.fields import MAX_ID
from domain.core.refusals import Refused
from domain.violet_flower.echoing import Guidestone
from domain.violet_flower.encounter.field import Band
from domain.violet_flower.fighters import GIFTED, Fighter, Hero, the_hero
from domain.violet_flower.module import ExpeditionRules
from domain.violet_flower.signs import TEMPERS, get_along
from domain.violet_flower.skills import BASE, HIGHEST, PLAIN, POINTS, SPECIALISATIONS
from domain.violet_flower.wares import name_of
from projections.reading.chronicle import ChronicleQuery, Line, lines_about
from projections.violet_flower.heroes import HeroSheet, profile_of, sheets_of

router = PageRouter()

LINES_A_PAGE = 40


def commands(context: PageContext, hero: HeroSheet) -> bool:
    own = context.viewer.moderates or (hero.player is not None and hero.player == context.viewer.member)
    return own and context.may("roll_hero")


def story_of(context: PageContext, subject: Mention) -> tuple[list[Line], bool]:
    """The page of its chronicle that the address asks for, the latest first, and whether another follows."""
    offset = min((context.page - 1) * LINES_A_PAGE, MAX_ID)
    query = ChronicleQuery(descending=True, until=context.reader.year, limit=LINES_A_PAGE + 1, offset=offset)
    lines = lines_about(context.reader, [subject], query)
    return lines[:LINES_A_PAGE], len(lines) > LINES_A_PAGE


def _about(context: PageContext, id: int) -> dict[str, Any]:
    (hero,) = sheets_of(context.reader, [context.reader.one(Hero, id)])
    assert hero.sign
    return {"hero": hero, "own": commands(context, hero), "temper": TEMPERS[hero.sign], "gifted": GIFTED}


def _basket(typed: Mapping[str, Any]) -> dict[str, str]:
    wares = input_from(ACTIONS["buy_gear"], typed).get("wares", {})
    return {ware: count for ware, count in wares.items() if count.strip("0 ")}


@router.page("/heroes/{id:number}")
def hero(
    context: PageContext,
    id: int,
    basket: dict[str, str] | None = None,
    refusal: Refused | None = None,
    setting_out: bool = False,
) -> Response:
    about = _about(context, id)
    if about["hero"].stage not in ("skills", "outfitting"):
        stones = [(stone.id, stone.name) for stone in context.reader.all(Guidestone)]
        story, more = story_of(context, the_hero(id))
        return context.render("violet_flower/hero.html", **about, story=story, more=more, stones=stones)
    (rolled,) = lines_about(context.reader, [the_hero(id)], ChronicleQuery(type="hero_rolled", standing=True))
    return context.render(
        "violet_flower/making.html",
        status_for(refusal),
        **about,
        basket=basket or _basket(context.query),
        setting_out=setting_out,
        refusal=refusal,
        rolls={roll.purpose: roll for roll in context.listed("rolls", action=rolled.played_in) if not roll.struck},
        choosing=about["hero"].stage == "skills" or "skills" in context.query,
        skills={"plain": PLAIN, "kinds": SPECIALISATIONS, "points": POINTS, "highest": HIGHEST, "base": BASE},
        wares=context.listed("expedition_gear"),
    )


@router.page("/heroes/{id:number}/set-out", "POST", role="player")
def set_out(context: PageContext, id: int) -> Response:
    """Sets out.

    Unspent jade is lost then, so the basket is bought first, and a hero with an empty pack is asked to confirm.
    """
    if context.reader.one(Hero, id).stage != "outfitting":
        return context.redirect(f"/heroes/{id}")
    basket = _basket(context.form)
    try:
        if basket:
            context.submit("buy_gear", {"hero": id, "wares": basket})
            basket = {}
        elif not context.reader.one(Fighter, id).gear and "_empty_handed" not in context.form:
            return context.redirect(f"/heroes/{id}", pack="empty")
        return context.after(context.submit("set_out", {"hero": id}), f"{context.root}/heroes/{id}")
    except Refused as refusal:
        context.path = f"/heroes/{id}"
        return hero(context, id, basket, refusal, setting_out=True)


@router.page("/heroes/{id:number}/shop")
def shop(
    context: PageContext, id: int, basket: dict[str, str] | None = None, refusal: Refused | None = None
) -> Response:
    stock = {"wares": context.listed("expedition_gear"), "basket": basket or {}, "refusal": refusal}
    return context.render("violet_flower/shop.html", status_for(refusal), **_about(context, id), **stock)


@router.page("/heroes/{id:number}/shop", "POST", role="player")
def trade(context: PageContext, id: int) -> Response:
    """Buy the basket, or return one item and keep the basket."""
    making, basket = context.reader.one(Hero, id).stage == "outfitting", _basket(context.form)
    context.path = f"/heroes/{id}" if making else f"/heroes/{id}/shop"
    try:
        if making and (item := context.form.get("_return")):
            context.submit("drop_gear", {"fighter": id, "item": item})
            return context.redirect(context.path, **{f"wares.{ware}": count for ware, count in basket.items()})
        return context.after(context.submit("buy_gear", {"hero": id, "wares": basket}), f"{context.root}{context.path}")
    except Refused as refusal:
        return hero(context, id, basket, refusal) if making else shop(context, id, basket, refusal)


@router.page("/fighters/{id:number}")
def fighter(context: PageContext, id: int) -> Response:
    reader, found = context.reader, context.reader.one(Fighter, id)
    if found.hero is None:
        return context.redirect(f"/encounters/{reader.one(Band, found.band or 0).encounter}")
    about = _about(context, found.hero)
    company = [each for each in (about["hero"], *about["hero"].followers) if each.condition not in ("dead", "departed")]
    others = [hero for hero in reader.all(Hero) if hero.stage == "questing" and hero.id != found.hero]
    return context.render(
        "violet_flower/fighter.html",
        **about,
        fighter=profile_of(ExpeditionRules.of(reader), found),
        readied=found,
        friendly=found.sign and get_along(found.sign, about["hero"].sign),
        items=[(key, name_of(key)) for key in found.gear],
        weapons=[
            (key, ware.name)
            for key, ware in ExpeditionRules.of(context.reader).wares.items()
            if ware.heft and key in found.gear
        ],
        armours=[
            (key, ware.name)
            for key, ware in ExpeditionRules.of(context.reader).wares.items()
            if ware.armour_class and key in found.gear
        ],
        takers=[(each.id, each.name) for each in (*company, *others) if each.id != id],
    )
