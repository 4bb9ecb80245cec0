"""The encounter tracker."""

from typing import Any

from fastapi import Response
from msgspec import structs

from api.pages.violet_flower.heroes import commands, story_of
from api.routing import Json
from api.web.routes import page
from api.web.slots import ASKS_FIRST, LINKS, NEXT_STEPS, panel
from api.web.visit import Visit
from domain.core.dice import Rolled
from domain.core.facts import Mention
from domain.core.fields import MAX_ID
from domain.core.refusals import Missing
from domain.violet_flower.encounter.field import Encounter
from domain.violet_flower.encounter.turns import Volley
from domain.violet_flower.fighters import Hero
from projections.lists.chronicle import Line
from projections.lists.encounters import damage_from, tracker_of
from projections.lists.heroes import sheets_of
from projections.lists.rolls import Roll

LINKS[Encounter.KIND] = "/encounters/{id}"
NEXT_STEPS["begin_encounter"] = Encounter.KIND


def _death_in_going_on(visit: Visit, input: dict[str, Any]) -> str | None:
    fight = tracker_of(visit.reader, visit.reader.one(Encounter, input["encounter"]))
    lost = [each.name for band in fight.bands for each in band.members if each.dies_after_round == fight.round]
    names = " and ".join(lost)
    return f"Nobody helped {names} in time. Let {names} die?" if lost and not fight.turn else None


ASKS_FIRST.update(begin_round=_death_in_going_on, end_encounter=_death_in_going_on)


def _without_heading(line: Line) -> Line:
    """The chronicle opens each line of a fight with its name, which its own page need not repeat."""
    if line.words[1].text != ": ":
        return line
    first, *rest = line.words[2:]
    opening = first if first.kind else structs.replace(first, text=first.text[:1].upper() + first.text[1:])
    return structs.replace(line, words=[opening, *rest])


@page("/encounters/{id:number}")
def encounter(visit: Visit, id: int) -> Response:
    reader = visit.reader
    fight = tracker_of(reader, reader.one(Encounter, id))
    heroes = sheets_of(reader, list(reader.many(Hero, (band.hero for band in fight.bands)).values()))
    own = {hero.id for hero in heroes if commands(visit, hero)}
    present = [each for band in fight.bands for each in band.members if each.condition not in ("dead", "departed")]
    story, more = story_of(visit, Mention(Encounter.KIND, id))
    return visit.render(
        "expedition/encounter.html",
        fight=fight,
        bands=[(band.id, band.label) for band in fight.bands],
        present=[(each.id, each.name) for each in present],
        unaware=[(each.id, each.name) for each in present if each.unaware],
        commanded=[band for band in fight.bands if band.hero in own or visit.may("add_foes")],
        story=list(map(_without_heading, story)),
        more=more,
        rounds=_rounds(visit, id),
        round_of={blow.roll: each.round for each in reader.owned(Volley, id) for blow in each.blows if blow.roll},
    )


def _rounds(visit: Visit, id: int) -> list[int]:
    """Those in which anyone attacked."""
    return sorted({volley.round for volley in visit.reader.owned(Volley, id)})


@page("/encounters/{id:number}/rounds/{round:number}")
def attacks_of_a_round(visit: Visit, id: int, round: int) -> Response:
    fight = visit.reader.one(Encounter, id)
    if not 1 <= round <= fight.round:
        raise Missing("not_found", f"{fight.name} has no round {round}.")
    attacks = visit.listed("attacks", encounter=id, round=round, limit=MAX_ID)
    return visit.render("expedition/round.html", fight=fight, round=round, rounds=_rounds(visit, id), attacks=attacks)


@page("/encounters/position")
def position(visit: Visit) -> Response:
    """An open tracker asks for this, to learn that someone else has acted."""
    return Json(visit.reader.position)


@panel("roll", 100, "expedition/damage.html")
def damage_of_a_hit(visit: Visit, roll: Roll) -> Rolled | None:
    hit = (roll.purpose, roll.outcome, roll.struck) == ("expedition_attack", "hits", None)
    return damage_from(visit.reader, roll) if hit else None


@panel("roll", 101, "expedition/other_attacks.html")
def round_of_an_attack(visit: Visit, roll: Roll) -> Volley | None:
    """The chronicle links a band's attacks to their first roll, which leads on to the rest."""
    if roll.purpose not in ("expedition_attack", "expedition_damage"):
        return None
    told = visit.listed("chronicle", action=roll.played_in)
    fights = {word.id for line in told for word in line.words if word.kind == Encounter.KIND}
    volleys = visit.reader.owned(Volley, *sorted(fights))
    return next((volley for volley in volleys if any(blow.roll == roll.id for blow in volley.blows)), None)
