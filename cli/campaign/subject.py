"""Opening and listing campaigns."""

import re
from typing import Annotated

from typer import Context, Option, Typer

from application.catalogue import summaries
from cli.app import AsJson, Campaign, pairs
from cli.printing import print_json, print_table
from cli.wiring import hosting
from cli.years import year_under
from domain.campaign.game import PRESET_MEANINGS
from domain.campaign.house_rules import SWITCHES, RuleChanges, amended
from domain.core.actors import HOST
from domain.core.refusals import require
from domain.game_file.unstated import unskilled_in_words
from domain.lifecycle.generating import MOST_AT_ONCE
from formats.game_files import game_called
from games import DEFAULT_GAME, game_names

commands = Typer()


@commands.command()
def new(
    context: Context,
    campaign: Campaign,
    year: Annotated[str, Option(help="The year that it opens in, such as 1200 or 262 AC.")],
    name: Annotated[str | None, Option(help="Its title. By default, its address.")] = None,
    game: Annotated[str, Option(help=f"A game file, or one of: {', '.join(game_names())}.")] = DEFAULT_GAME,
    preset: Annotated[str, Option(help="living_world or as_written.")] = "living_world",
    rules: Annotated[list[str] | None, Option("--set", metavar="RULE=VALUE", help="A house rule.")] = None,
    houses: Annotated[
        int, Option(min=0, max=MOST_AT_ONCE, help="Fill it with this many made-up houses, three generations deep.")
    ] = 0,
) -> None:
    """Open a campaign."""
    changes = pairs(rules, "--set")
    chosen = re.sub(r"[- ]", "_", str(changes.pop("preset", preset)).lower())
    played, source = game_called(game), context.get_parameter_source("preset")
    # A game's own rules stand, unless a preset is asked for.
    preset_applies = game == DEFAULT_GAME or chosen != "living_world" or (source and source.name != "DEFAULT")
    for rule in changes:
        require(rule in SWITCHES, "unknown_rule", f"There is no rule called {rule}. There are: {', '.join(SWITCHES)}.")
    if houses:
        families = amended(played, None, RuleChanges.parse(changes)).lifecycle
        require(families, "game_off", "Made-up houses need a game with births and old age.", "houses")
    opens = year_under(played, year)
    with hosting() as application:
        details = {"name": name or campaign, "year": opens, "game": played, "rules": changes}
        application.found(campaign, details | {"preset": chosen if preset_applies else None})
        if houses:
            application.act(campaign, "generate_houses", {"houses": houses})
        with application.read(campaign) as reader:
            in_force = reader.rules
    by_preset = in_force.lifecycle and preset_applies
    print(
        f"{campaign} opens in {in_force.words.year(opens)}.",
        f"Of the presets, it plays by {chosen}:" if by_preset else f"It plays {game}.",
    )
    for offered, meaning in PRESET_MEANINGS.items() if by_preset else ():
        print(f"  {'*' if offered == chosen else ' '} {offered}: {meaning}")
    if changes:
        print(f"It sets {', '.join(f'{rule}={value}' for rule, value in changes.items())} on top of that.")
    if unskilled := unskilled_in_words(in_force):
        print(unskilled)
    if houses:
        print(f"It has {houses} made-up {'house' if houses == 1 else 'houses'}: regnal list {campaign} dynasties")
    empty = in_force.dynasty and not houses
    print(f"Next: regnal import {campaign} FILE, or regnal serve." if empty else "Next: regnal serve.")


@commands.command()
def campaigns(as_json: AsJson = False) -> None:
    """List the campaigns."""
    with hosting() as application:
        found = summaries(application, HOST)
    print_json(found) if as_json else print_table(found, ("id", "name", "opened", "year", "private", "events"))


SUBJECT = commands
