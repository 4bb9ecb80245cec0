"""The encounter tracker."""

from fastapi import Response
from msgspec import structs

from api.routing import Json
from api.violet_flower.heroes import commands, story_of
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.dice import Rolled
from domain.core.facts import Mention
from domain.core.fields import MAX_ID
from domain.core.refusals import Missing
from domain.violet_flower.encounter.field import Encounter
from domain.violet_flower.encounter.turns import Volley
from domain.violet_flower.fighters import Hero
from projections.reading.chronicle import Line
from projections.reading.rolls import Roll
from projections.violet_flower.encounters import damage_from, tracker_of
from projections.violet_flower.heroes import sheets_of

router = PageRouter()


def _without_heading(line: Line) -> Line:
    """The chronicle opens each line of a fight with its name, which its own page need not repeat."""
    if line.words[1].text != ": ":
        return line
    first, *rest = line.words[2:]
    opening = first if first.kind else structs.replace(first, text=first.text[:1].upper() + first.text[1:])
    return structs.replace(line, words=[opening, *rest])


@router.page("/encounters/{id:number}")
def encounter(context: PageContext, id: int) -> Response:
    reader = context.reader
    fight = tracker_of(reader, reader.one(Encounter, id))
    heroes = sheets_of(reader, list(reader.many(Hero, (band.hero for band in fight.bands)).values()))
    own = {hero.id for hero in heroes if commands(context, hero)}
    present = [each for band in fight.bands for each in band.members if each.condition not in ("dead", "departed")]
    story, more = story_of(context, Mention(Encounter.KIND, id))
    return context.render(
        "violet_flower/encounter.html",
        fight=fight,
        bands=[(band.id, band.label) for band in fight.bands],
        present=[(each.id, each.name) for each in present],
        unaware=[(each.id, each.name) for each in present if each.unaware],
        commanded=[band for band in fight.bands if band.hero in own or context.may("add_foes")],
        story=list(map(_without_heading, story)),
        more=more,
        rounds=_rounds(context, id),
        round_of={blow.roll: each.round for each in reader.owned(Volley, id) for blow in each.blows if blow.roll},
    )


def _rounds(context: PageContext, id: int) -> list[int]:
    """The rounds in which anyone attacked."""
    return sorted({volley.round for volley in context.reader.owned(Volley, id)})


@router.page("/encounters/{id:number}/rounds/{round:number}")
def attacks_of_a_round(context: PageContext, id: int, round: int) -> Response:
    fight = context.reader.one(Encounter, id)
    if not 1 <= round <= fight.round:
        raise Missing("not_found", f"{fight.name} has no round {round}.")
    attacks = context.listed("attacks", encounter=id, round=round, limit=MAX_ID)
    return context.render(
        "violet_flower/round.html", fight=fight, round=round, rounds=_rounds(context, id), attacks=attacks
    )


@router.page("/encounters/position")
def position(context: PageContext) -> Response:
    """The log's position. An open tracker polls this to learn that someone else has acted."""
    return Json(context.reader.position)


def damage_of_a_hit(context: PageContext, roll: Roll) -> Rolled | None:
    hit = (roll.purpose, roll.outcome, roll.struck) == ("expedition_attack", "hits", None)
    return damage_from(context.reader, roll) if hit else None


def round_of_an_attack(context: PageContext, roll: Roll) -> Volley | None:
    """The chronicle links a band's attacks to their first roll, which leads on to the rest."""
    if roll.purpose not in ("expedition_attack", "expedition_damage"):
        return None
    told = context.listed("chronicle", action=roll.played_in)
    fights = {word.id for line in told for word in line.words if word.kind == Encounter.KIND}
    volleys = context.reader.owned(Volley, *sorted(fights))
    return next((volley for volley in volleys if any(blow.roll == roll.id for blow in volley.blows)), None)
