"""Violet Flower at the terminal: a hero's sheet, and the encounter tracker."""

from typing import Annotated

from typer import Argument, Typer

from cli.app import AsJson, Campaign
from cli.printing import print_json, print_table
from cli.wiring import hosting
from domain.core.refusals import require
from domain.violet_flower.encounter.field import Encounter
from domain.violet_flower.fighters import Hero
from domain.violet_flower.gear import inventory
from projections.reading.names import lookup
from projections.violet_flower.encounters import EncounterQuery, Tracker, encounters, tracker_of
from projections.violet_flower.heroes import HeroSheet, sheets_of

commands = Typer()

FIGURES = ("id", "name", "condition", "hit_points", "max_hit_points", "armour_class", "weapon", "damage")


def _print_sheet(hero: HeroSheet) -> None:
    print(
        f"{hero.name}, born under the {str(hero.sign).title()}. {hero.fate or f'Stage: {hero.stage}, day {hero.day}'}"
    )
    print(f"  Brawn {hero.brawn}, Agility {hero.agility}, Body {hero.body}")
    print(f"  Hit Dice {hero.hit_dice}, hit points {hero.hit_points}/{hero.max_hit_points}, {hero.condition}")
    print(f"  Armour class {hero.armour_class}, Save {hero.save}+, acts first on {hero.initiative}+")
    print(f"  {hero.weapon or 'Unarmed'}: {hero.attack_bonus:+d} to hit, {hero.damage} damage")
    print(f"  Skills: {', '.join(f'{skill} {level}' for skill, level in hero.skills.items()) or 'not yet chosen'}")
    print(f"  Gear: {inventory({item.key: item.count for item in hero.gear}, hero.jade) or 'none'}")
    print(f"  Load {hero.load.items} of {hero.load.capacity}, {hero.load.burden}")
    if hero.followers:
        print_table(hero.followers, (*FIGURES, "sign", "fights", "debt", "days_owed"))
    if hero.visits:
        print_table(hero.visits, ("year", "day", "visitor_name", "guidestone_name", "status", "power"))


def _print_tracker(tracker: Tracker) -> None:
    if tracker.ended:
        print(f"{tracker.name} ended in round {tracker.round}.")
        print_table(tracker.tallies, ("name", "came", "dead", "withdrew", "surrendered", "morale"))
        return
    for band in tracker.bands:
        print(f"{band.label} (band {band.id}): strength {band.strength_left} of {band.strength}")
        print_table(band.members, (*FIGURES, "prone", "unaware", "absent"))
        print()
    print(f"{tracker.name}, round {tracker.round}. Waiting for {tracker.waiting_for}.")


@commands.command()
def hero(campaign: Campaign, name: Annotated[str, Argument(help="By name or id.")], as_json: AsJson = False) -> None:
    """Print a Violet Flower hero's sheet."""
    with hosting(campaign) as application, application.read(campaign) as reader:
        (sheet,) = sheets_of(reader, [reader.one(Hero, lookup(reader, Hero.KIND, name))])
    print_json(sheet) if as_json else _print_sheet(sheet)


@commands.command()
def encounter(
    campaign: Campaign,
    name: Annotated[str | None, Argument(help="By name or id. Left out, the latest.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print the state of a Violet Flower encounter, and what it is waiting for."""
    with hosting(campaign) as application, application.read(campaign) as reader:
        if name is None:
            found = encounters(reader, EncounterQuery(limit=1))
        else:
            found = [tracker_of(reader, reader.one(Encounter, lookup(reader, Encounter.KIND, name)))]
    require(found, "not_found", "There has been no encounter yet.")
    print_json(found[0]) if as_json else _print_tracker(found[0])


SUBJECT = commands
