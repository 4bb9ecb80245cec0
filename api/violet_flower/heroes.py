"""Making a hero step by step, their sheet, the shop, and each follower's pack."""

from collections.abc import Mapping
from typing import Any

from fastapi import Response

from api.problems import status_for
from api.web.forms import input_from
from api.web.routes import page
from api.web.slots import LINKS, NEXT_STEPS
from api.web.visit import Visit
from domain.core.actions import ACTIONS
from domain.core.facts import Mention
from domain.core.fields import MAX_ID
from domain.core.refusals import Refused
from domain.violet_flower.echoing import Guidestone
from domain.violet_flower.encounter.field import Band
from domain.violet_flower.fighters import GIFTED, Fighter, Hero, the_hero
from domain.violet_flower.signs import TEMPERS, get_along
from domain.violet_flower.skills import BASE, HIGHEST, PLAIN, POINTS, SPECIALISATIONS
from domain.violet_flower.wares import name_of
from projections.lists.chronicle import ChronicleQuery, Line, lines_about
from projections.lists.heroes import HeroSheet, profile_of, sheets_of

LINKS[Hero.KIND] = "/heroes/{id}"
LINKS[Fighter.KIND] = "/fighters/{id}"
NEXT_STEPS["roll_hero"] = Hero.KIND

LINES_A_PAGE = 40


def commands(visit: Visit, hero: HeroSheet) -> bool:
    own = visit.viewer.moderates or (hero.player is not None and hero.player == visit.viewer.member)
    return own and visit.may("roll_hero")


def story_of(visit: Visit, subject: Mention) -> tuple[list[Line], bool]:
    """The page of its chronicle that the address asks for, the latest first, and whether another follows."""
    offset = min((visit.page - 1) * LINES_A_PAGE, MAX_ID)
    query = ChronicleQuery(descending=True, until=visit.reader.year, limit=LINES_A_PAGE + 1, offset=offset)
    lines = lines_about(visit.reader, [subject], query)
    return lines[:LINES_A_PAGE], len(lines) > LINES_A_PAGE


def _about(visit: Visit, id: int) -> dict[str, Any]:
    (hero,) = sheets_of(visit.reader, [visit.reader.one(Hero, id)])
    assert hero.sign
    return {"hero": hero, "own": commands(visit, hero), "temper": TEMPERS[hero.sign], "gifted": GIFTED}


def _basket(typed: Mapping[str, Any]) -> dict[str, str]:
    wares = input_from(ACTIONS["buy_gear"], typed).get("wares", {})
    return {ware: count for ware, count in wares.items() if count.strip("0 ")}


@page("/heroes/{id:number}")
def hero(
    visit: Visit,
    id: int,
    basket: dict[str, str] | None = None,
    refusal: Refused | None = None,
    setting_out: bool = False,
) -> Response:
    about = _about(visit, id)
    if about["hero"].stage not in ("skills", "outfitting"):
        stones = [(stone.id, stone.name) for stone in visit.reader.all(Guidestone)]
        story, more = story_of(visit, the_hero(id))
        return visit.render("expedition/hero.html", **about, story=story, more=more, stones=stones)
    (rolled,) = lines_about(visit.reader, [the_hero(id)], ChronicleQuery(type="hero_rolled", standing=True))
    return visit.render(
        "expedition/making.html",
        status_for(refusal),
        **about,
        basket=basket or _basket(visit.query),
        setting_out=setting_out,
        refusal=refusal,
        rolls={roll.purpose: roll for roll in visit.listed("rolls", action=rolled.played_in) if not roll.struck},
        choosing=about["hero"].stage == "skills" or "skills" in visit.query,
        skills={"plain": PLAIN, "kinds": SPECIALISATIONS, "points": POINTS, "highest": HIGHEST, "base": BASE},
        wares=visit.listed("expedition_gear"),
    )


@page("/heroes/{id:number}/set-out", "POST", role="player")
def set_out(visit: Visit, id: int) -> Response:
    """Jade is lost on setting out, so what is in the basket is bought first, and an empty pack is questioned."""
    if visit.reader.one(Hero, id).stage != "outfitting":
        return visit.redirect(f"/heroes/{id}")
    basket = _basket(visit.form)
    try:
        if basket:
            visit.submit("buy_gear", {"hero": id, "wares": basket})
            basket = {}
        elif not visit.reader.one(Fighter, id).gear and "_empty_handed" not in visit.form:
            return visit.redirect(f"/heroes/{id}", pack="empty")
        return visit.after(visit.submit("set_out", {"hero": id}), f"{visit.root}/heroes/{id}")
    except Refused as refusal:
        visit.path = f"/heroes/{id}"
        return hero(visit, id, basket, refusal, setting_out=True)


@page("/heroes/{id:number}/shop")
def shop(visit: Visit, id: int, basket: dict[str, str] | None = None, refusal: Refused | None = None) -> Response:
    stock = {"wares": visit.listed("expedition_gear"), "basket": basket or {}, "refusal": refusal}
    return visit.render("expedition/shop.html", status_for(refusal), **_about(visit, id), **stock)


@page("/heroes/{id:number}/shop", "POST", role="player")
def trade(visit: Visit, id: int) -> Response:
    """Buy the basket, or return one item and keep the basket."""
    making, basket = visit.reader.one(Hero, id).stage == "outfitting", _basket(visit.form)
    visit.path = f"/heroes/{id}" if making else f"/heroes/{id}/shop"
    try:
        if making and (item := visit.form.get("_return")):
            visit.submit("drop_gear", {"fighter": id, "item": item})
            return visit.redirect(visit.path, **{f"wares.{ware}": count for ware, count in basket.items()})
        return visit.after(visit.submit("buy_gear", {"hero": id, "wares": basket}), f"{visit.root}{visit.path}")
    except Refused as refusal:
        return hero(visit, id, basket, refusal) if making else shop(visit, id, basket, refusal)


@page("/fighters/{id:number}")
def fighter(visit: Visit, id: int) -> Response:
    reader, found = visit.reader, visit.reader.one(Fighter, id)
    if found.hero is None:
        return visit.redirect(f"/encounters/{reader.one(Band, found.band or 0).encounter}")
    about = _about(visit, found.hero)
    company = [each for each in (about["hero"], *about["hero"].followers) if each.condition not in ("dead", "departed")]
    others = [hero for hero in reader.all(Hero) if hero.stage == "questing" and hero.id != found.hero]
    return visit.render(
        "expedition/fighter.html",
        **about,
        fighter=profile_of(reader.rules, found),
        readied=found,
        friendly=found.sign and get_along(found.sign, about["hero"].sign),
        items=[(key, name_of(key)) for key in found.gear],
        weapons=[(key, ware.name) for key, ware in visit.reader.rules.wares.items() if ware.heft and key in found.gear],
        armours=[
            (key, ware.name)
            for key, ware in visit.reader.rules.wares.items()
            if ware.armour_class and key in found.gear
        ],
        takers=[(each.id, each.name) for each in (*company, *others) if each.id != id],
    )
